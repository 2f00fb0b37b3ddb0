"""Single games of a run, back at the table and as scenarios."""

import textwrap
from collections.abc import Iterator

from attrs import evolve

from ..errors import BelotError, printable
from ..notation.words import TEAMS
from ..rules.options import Rules
from ..scenario.files import AnyPath, names_json, text_for
from ..scenario.writer import dumps, record
from ..table.listeners.loading import HouseRules
from ..table.match import Match
from . import arguments, table_games, tally, transcripts
from .jobs import Batch, Forfeit, Job, Settings
from .lineup import Lineup


def play_game(
    a: str,
    b: str,
    game: int,
    *,
    seed: int = 0,
    rules: Rules | str = "arena",
    house_rules: HouseRules = (),
) -> Match:
    """Game number `game`, from 1, of the match between these bots, with all its events."""
    settings = Settings((a, b), seed, rules, house_rules=house_rules)
    game = arguments.count(game, "the game's number")
    moves, _ = game_of(replayed_pair(settings, game), game)
    return decoded(settings, game, moves)


def decoded(settings: Settings, game: int, moves: bytes) -> Match:
    """It runs the house rules that the settings name."""
    return transcripts.decode(moves, settings.seed, game - 1, settings.rules, settings.house_rules)


def replayed_pair(settings: Settings, game: int) -> Batch:
    if game < 1:
        raise BelotError(f"there is no game {game}; games count from 1")
    with Lineup(settings) as lineup:
        job = Job(settings, "table", transcribe=True)
        return table_games.play_batch(job, (game - 1) // 2, 1, lineup)


def games_of(batch: Batch) -> Iterator[tuple[int, bytes, Forfeit | None]]:
    """Each game's number from 1, its moves and its forfeit."""
    forfeits = {forfeit.game: forfeit for forfeit in batch.forfeits}
    for game, moves in enumerate(transcripts.split_games(batch.transcript), 2 * batch.first + 1):
        yield game, moves, forfeits.get(game)


def game_of(batch: Batch, game: int) -> tuple[bytes, Forfeit | None]:
    return next((moves, forfeit) for number, moves, forfeit in games_of(batch) if number == game)


def title_of(settings: Settings, game: int) -> str:
    teams = (f"{team} {settings.bots[tally.side_of(team.code, game - 1)]}" for team in TEAMS)
    return printable(f"Game {game} of seed {settings.seed}: {', '.join(teams)}")


def scenario_text(
    settings: Settings,
    game: int,
    moves: bytes,
    forfeit: Forfeit | None,
    *,
    whole: bool = True,
    path: AnyPath = "",
) -> str:
    """The game, or only its last deal. A forfeited one stops where the bot was asked to move."""
    match = decoded(settings, game, moves)
    scenario = record(match if whole else match.deals[-1], title=title_of(settings, game))
    if forfeit is None:
        return text_for(path, scenario)
    notes = [f"{forfeit.seat.full_name} forfeits here ({forfeit.reason}): it {forfeit.detail}"]
    if forfeit.error_tail.strip():
        notes += ["The end of its standard error:", *forfeit.error_tail.splitlines()]
    if names_json(path):
        return text_for(path, evolve(scenario, meta={"forfeit": notes}))
    # A comment can't hold what YAML does not count as printable.
    comments = ("".join(c if c.isprintable() else "?" for c in printable(note)) for note in notes)
    return dumps(scenario) + textwrap.indent("\n".join(comments), "# ", lambda _: True) + "\n"
