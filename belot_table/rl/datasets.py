"""Turns matches, stored runs and scenarios into a dataset: arrays with a row for each move, to
learn from.

This module picks the deals. `decisions` fills their rows, and `shards` writes the files.

A game is one match. A `Run` is a stored series of games between two bots, the two "sides", and
keeps each game as a transcript: a byte for each move, which gives its place among the legal ones. A
"sketch" is a scenario whose hands were partly made up. `shards.rows` is the buffer that rows are
written into, and `shards.used` is its first free row.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from ..arena import arguments, tally, transcripts
from ..arena.jobs import MOST_GAMES, Settings
from ..arena.played_games import PlayedGame, played
from ..arena.store import Run, RunError
from ..kernel.compiler.records import record
from ..kernel.state import KernelState, Public
from ..rules.cards import NOBODY
from ..rules.options import Rules, options_of
from ..scenario.model import (
    Scenario,
    Script,
    SketchScript,
    finish_of,
)
from ..scenario.runner import Replay, replay
from ..support.errors import BelotError, quoted
from ..support.output_files import AnyPath
from ..table.deal import Deal
from ..table.hands import stream_key
from ..table.inspection import setup_of
from ..table.listeners.loader import HouseRules
from ..table.match import Match
from .decisions import DAMAGED, put_deal, put_game
from .observation import width
from .shards import Dataset, Shards

Source = Run | Scenario | Replay | Match | Deal
_UNFINISHED = "unfinished"


def write_dataset(
    folder: AnyPath,
    sources: Source | Iterable[Source] = (),
    *,
    match: tuple[str, str] | None = None,
    games: int = 1000,
    seed: int = 0,
    rules: Rules | str = "arena",
    house_rules: HouseRules = (),
    with_score: bool = False,
    compress: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Dataset:
    """Write a row for each move of the `sources`, or of a `match` as `play_match` would play it.

    `progress` is called with the number of games read so far.

    >>> from belot_table import Deal
    >>> deal = Deal(seed=1)
    >>> for _ in range(4):
    ...     events = deal.bid("pass")
    >>> write_dataset("passed", deal).decisions
    4
    """
    arguments.check_path(folder, "the folder")
    arguments.check_progress(progress)
    if isinstance(sources, Source | str) or not isinstance(sources, Iterable):
        sources = [sources]
    shards = Shards(Path(folder), width(with_score), compress)
    writer = _Writer(shards, progress)
    if match is None:
        if (games, seed, rules) != (1000, 0, "arena") or house_rules:
            raise BelotError("games, seed, rules and house_rules are for a match; give its bots")
        for source in sources:
            writer.add(source)
    else:
        bots, games = arguments.several(match, "match"), arguments.count(games, "games", MOST_GAMES)
        if sources or len(bots) != 2:
            raise BelotError("give a match two bots, and no sources")
        settings = Settings((bots[0], bots[1]), seed, rules, house_rules=house_rules)
        writer.add_games(settings, played(settings, 1, games))
    if not shards.used and not shards.written:
        raise BelotError(
            f"there is no decision to write. {describe_left_out(writer.left_out)}".strip()
        )
    return shards.finish(writer.games, dict(writer.left_out))


def describe_left_out(left_out: Mapping[str, int]) -> str:
    """Return a sentence that counts the deals left out by their reasons, or "" if there are
    none."""
    counts = "; ".join(f"{reason}: {deals:,}" for reason, deals in left_out.items())
    return counts and f"Deals left out ({counts})."


def _why_left_out(deal: Deal, script: Script | None) -> str | None:
    """Return why a deal must be left out, since its rows would have to be made up, or None if it is
    whole."""
    if setup_of(deal).totals or not all(deal.dealt.values()):
        return "no cards, as with totals"
    # Even a sketch that plays every card does not say which five were held in the auction.
    if isinstance(script, SketchScript) and sum(map(len, script.listed.values())) < 32:
        return "a sketch, with hands filled in"
    if script and finish_of(script):
        return "played on by the bot of `finish`"
    if script and script.contract:
        return "a contract without its calls"
    return None if deal.result else _UNFINISHED


class _Writer:
    """A _Writer adds games to the shards, and counts them and the deals that it leaves out."""

    def __init__(self, shards: Shards, progress: Callable[[int], object] | None) -> None:
        self._shards, self._progress = shards, progress
        self.games = 0
        self.left_out = Counter[str]()

    def add(self, source: Source) -> None:
        if isinstance(source, Scenario):
            source = replay(source)
        if isinstance(source, Run):
            results = source.results
            self.add_games(results._settings, source._games(1, results.games))
        elif isinstance(source, Replay) and not source.ok:
            self.left_out["in a scenario that fails"] += len(source.scenario.deals)
            self._close_game(self._shards.used, NOBODY)
        elif isinstance(source, Replay):
            self._add_deals(source.match.deals, source.scenario.deals)
        elif isinstance(source, Match | Deal):
            self._add_deals(source.deals if isinstance(source, Match) else [source])
        else:
            raise BelotError(
                f"{quoted(source)} is no source; give a Run, Match or Deal, or what load() returns"
            )

    def add_games(self, settings: Settings, games: Iterable[PlayedGame]) -> None:
        """Add games from their transcripts: in compiled code if possible, and otherwise at the
        event table."""
        shards, key = self._shards, stream_key(settings.seed, "cards")
        state = record(KernelState(Public(options_of(settings.rules))))
        for game in games:
            places = np.frombuffer(game.moves, np.uint8)
            # The kernel's players announce all that they may, and know no house rule.
            # A byte from FIRST_CLAIM up records an announcement, and not a plain move.
            if settings.house_rules or (places >= transcripts.FIRST_CLAIM).any():
                self._add_deals(game.match().deals, game=game.number - 1)
                continue
            shards.make_room(len(places))
            # Games come in pairs that are dealt the same cards, with the sides' seats swapped.
            pair = (game.number - 1) // 2
            end, winner = put_game(shards.rows, shards.used, state, key, pair, places)
            if end == DAMAGED:
                raise RunError(f"the moves of game {game.number} are damaged")
            if winner == NOBODY:
                self.left_out[_UNFINISHED] += 1
            self._close_game(end, winner, game.number - 1)

    def _add_deals(
        self, deals: Sequence[Deal], scripts: Sequence[Script] = (), game: int = 0
    ) -> None:
        self._shards.make_room(sum(len(deal.moves) for deal in deals))
        end = self._shards.used
        for number, deal in enumerate(deals):
            if reason := _why_left_out(deal, scripts[number] if scripts else None):
                self.left_out[reason] += 1
            else:
                end = put_deal(self._shards.rows, end, deal, number + 1)
        winner = deals[-1].winner if deals else None
        self._close_game(end, winner.code if winner else NOBODY, game)

    def _close_game(self, end: int, winner: int, game: int = 0) -> None:
        """Fill in the columns that are known only at a game's end, for its rows up to `end`.

        `game` is its place in its match, which says where each side sits.
        """
        rows, game_rows = self._shards.rows, slice(self._shards.used, end)
        teams = rows.seat[game_rows] & 1
        self.games += 1
        rows.game[game_rows] = self.games
        rows.side[game_rows] = teams ^ tally.side_of(0, game)
        rows.win[game_rows] = 0 if winner == NOBODY else np.where(teams == winner, 1, -1)
        self._shards.used = end
        if self._progress:
            self._progress(self.games)
