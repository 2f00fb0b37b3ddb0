"""Writes the tables of deals and events for a stored run or for scenarios."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from ..scenario.runner import Replay
from ..support.output_files import AnyPath
from ..table.deal import Deal
from . import tally
from .played_games import PlayedGame
from .run_file import reporting_errors
from .store import Run
from .tables import DealLabel, tables_of_deals, writing_tables

_DEALS_A_BATCH = 200
Labelled = Iterator[tuple[DealLabel, Deal]]


def write_deals(folder: AnyPath, deals: Labelled) -> int:
    """Write the tables, and return the number of deals in them."""
    written = 0
    with writing_tables(folder) as write:
        while batch := list(itertools.islice(deals, _DEALS_A_BATCH)):
            write(tables_of_deals(batch))
            written += len(batch)
    return written


class RunDeals:
    """RunDeals yields the deals of a stored run, without any game that only repeats another.

    The two games of a pair have the same cards. If a bot meets itself, it may play both alike, and
    the second would then double every count.
    """

    def __init__(self, run: Run, progress: Callable[[int], object]) -> None:
        self._run, self._progress = run, progress
        self.games = run.results.games
        self.repeats = 0
        """The number of games that have been left out."""

    def __iter__(self) -> Labelled:
        previous = None
        for game in self._run._games(1, self.games):
            self._progress(game.number)
            if previous and _repeats(game, previous):
                self.repeats += 1
                continue
            previous, settings = game, game.settings
            bots = [settings.bots[tally.side_of(team, game.number - 1)] for team in (0, 1)]
            with reporting_errors(self._run._file):
                deals = game.match().deals
            for number, deal in enumerate(deals, 1):
                yield DealLabel(str(settings.rules), game.number, number, *bots), deal


def _repeats(game: PlayedGame, previous: PlayedGame) -> bool:
    names = game.settings.names
    is_second_of_pair = game.number % 2 == 0 and previous.number == game.number - 1
    return is_second_of_pair and names[:4] == names[4:] and game.moves == previous.moves


def deals_of_replays(replays: Iterable[Replay]) -> Labelled:
    """Yield the deals of scenarios. Each scenario is a game, and its rules are the arm."""
    for game, replay in enumerate(replays, 1):
        for number, deal in enumerate(replay.match.deals, 1):
            yield DealLabel(str(deal.rules), game, number), deal
