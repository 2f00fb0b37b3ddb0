"""Single games of a match: played from the seed, rebuilt with their events, or written as
scenarios."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from ..rules.options import Rules
from ..scenario.files import names_json, text_for
from ..scenario.model import Scenario
from ..scenario.writer import dumps, record
from ..support.errors import BelotError, printable
from ..support.output_files import ERRORS_HEADING, AnyPath
from ..table.listeners.loader import HouseRules
from ..table.match import Match
from ..table.notation.words import TEAMS
from . import arguments, pools, tally, transcripts
from .batches import match_work
from .jobs import Forfeit, Job, Settings, pick_engine


@frozen
class PlayedGame:
    """A PlayedGame is one game of a match, held as the transcript of its moves."""

    settings: Settings
    number: int
    """The game's number, from 1."""
    moves: bytes
    forfeit: Forfeit | None

    def match(self) -> Match:
        """Replay the moves at the table. This runs the house rules that the settings name."""
        rules, house_rules = self.settings.rules, self.settings.house_rules
        return transcripts.decode(
            self.moves, self.settings.seed, self.number - 1, rules, house_rules
        )

    def text(self, path: AnyPath = "", deal: int | None = None) -> str:
        """Return the whole game, or one `deal` of it (from 1), as the text of a scenario.

        The suffix of `path` chooses between JSON and YAML. Nothing is written.
        """
        match = self.match()
        if deal is None:
            return self._text_with_forfeit(record(match, title=self._title), path)
        if deal > len(match.deals):
            raise BelotError(f"game {self.number} has no deal {deal}; give 1 to {len(match.deals)}")
        scenario = record(match.deals[deal - 1], title=f"Deal {deal}. {self._title}")
        if deal == len(match.deals):
            return self._text_with_forfeit(scenario, path)
        return text_for(path, scenario)

    def last_deal_text(self) -> str:
        return self._text_with_forfeit(record(self.match().deals[-1], title=self._title), "")

    @property
    def _title(self) -> str:
        bots, game = self.settings.bots, self.number
        teams = (f"{team} {bots[tally.side_of(team.code, game - 1)]}" for team in TEAMS)
        return printable(f"Game {game} of seed {self.settings.seed}: {', '.join(teams)}")

    def _text_with_forfeit(self, scenario: Scenario, path: AnyPath) -> str:
        """Return the scenario's text. If it stops at a forfeit, a note in it says why."""
        if (fault := self.forfeit) is None:
            return text_for(path, scenario)
        notes = [f"{fault.seat.full_name} forfeits here ({fault.reason}): it {fault.detail}"]
        if fault.error_tail.strip():
            notes += [ERRORS_HEADING, *fault.error_tail.splitlines()]
        if names_json(path):
            return text_for(path, evolve(scenario, meta={"forfeit": notes}))
        # A comment can't hold what YAML does not count as printable.
        lines = ["".join(c if c.isprintable() else "?" for c in printable(note)) for note in notes]
        text = dumps(evolve(scenario, meta={"forfeit": lines[:1]}))
        return text + "".join(f"# {line}\n" for line in lines[1:])


def games_in(
    settings: Settings, first_pair: int, transcript: bytes, forfeits: Iterable[Forfeit]
) -> list[PlayedGame]:
    """Split a batch's transcript into its games, each with its forfeit if it has one."""
    by_game = {forfeit.game: forfeit for forfeit in forfeits}
    numbered = enumerate(transcripts.split_games(transcript), 2 * first_pair + 1)
    return [PlayedGame(settings, game, moves, by_game.get(game)) for game, moves in numbered]


def played(settings: Settings, first: int, last: int) -> Iterator[PlayedGame]:
    """Play games `first` to `last`, from 1, in this process, holding one batch at a time.

    A single game is played at the table, since it is not worth waiting for the compiler.
    """
    job = Job(settings, pick_engine(settings, None, prefer_table=first == last), transcribe=True)
    with pools.own_process(match_work(job)) as pool:
        for batch in pool.in_order((first - 1) // 2, (last + 1) // 2):
            games = games_in(settings, batch.first, batch.transcript, batch.forfeits)
            yield from (game for game in games if first <= game.number <= last)


def play_game(
    a: str,
    b: str,
    game: int,
    *,
    seed: int = 0,
    rules: Rules | str = "arena",
    house_rules: HouseRules = (),
) -> Match:
    """Return game number `game`, from 1, of the match between two bots, with all its events.

    Games 1 and 2 are a pair, so they have the same cards:

    >>> first, second = (play_game("novice", "random", game, seed=5) for game in (1, 2))
    >>> first.deals[0].dealt == second.deals[0].dealt
    True
    >>> max(first.score) >= 151
    True
    """
    settings = Settings((a, b), seed, rules, house_rules=house_rules)
    game = arguments.count(game, "the game's number")
    if game < 1:
        raise BelotError(f"there is no game {game}; games count from 1")
    (played_game,) = played(settings, game, game)
    return played_game.match()
