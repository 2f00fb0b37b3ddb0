"""`belot analyze` of a stored run judges its games, and prints each bot's losses and habits.

A stored run is the database of a match between two bots, which are called A and B.
"""

import functools
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict, evolve, frozen

from ..advice import losses
from ..advice.habits import Habit, habits_of
from ..advice.marks import Mark
from ..advice.mistake_order import fragment
from ..arena import Run, pools, tally
from ..arena.batches import Work
from ..arena.jobs import Settings
from ..arena.lineup import Lineup
from ..bots.move_values import load_adviser
from ..kernel.solver import refuse_house_rules
from ..render.terminal.losses import loss_lines
from ..rules.options import ARENA
from ..support.errors import printable
from ..support.output_files import FileKind
from ..table.deal import Deal
from ..table.notation.words import TEAMS
from .output import Output

_Hands = list[losses.MarkedHand]


class _Judged(NamedTuple):
    """This is a batch of games that have been judged, with A's hands and then B's."""

    hands: tuple[_Hands, _Hands]
    games: int
    seconds: float


@frozen
class RunAnalysis:
    """A RunAnalysis says which run is judged, and by which adviser on how many samples."""

    file: Path
    samples: int
    seed: int
    bot: str

    def report(self, most_games: int, jobs: int, page: Path | None, output: Output) -> None:
        """Judge the run's first games and print the result. A `page` gets each habit's example."""
        with Run(self.file) as run:
            results = run.results
        refuse_house_rules(results.house_rules)
        games = min(most_games, results.games)
        hands = self._judge_all(games, jobs, output)
        sides, habits = [*map(losses.add_up, hands)], [*map(habits_of, hands)]
        every_habit = [habit for side in habits for habit in side]
        examples = self._examples(every_habit) if page else []
        links = {
            habit: printable(f"{page}{fragment(marks[0], number)}")
            for number, (habit, (_deal, marks)) in enumerate(
                zip(every_habit, examples, strict=False), 1
            )
        }
        if output.as_json:
            record: dict[str, Any] = {"file": printable(str(self.file)), "bots": results.bots}
            record |= {"games": games, "samples": self.samples, "bot": self.bot}
            record["losses"] = [*map(asdict, sides)]
            record["habits"] = [
                [asdict(h) | {"link": links.get(h)} for h in side] for side in habits
            ]
            output.json(record)
        else:
            output.paragraph(
                loss_lines(results, games, self.samples, self.bot, sides, habits, links)
            )
        if page and examples:
            from ..render.html.viewer import marked_page

            titles = [
                f"{letter}: {habit.lesson} (game {habit.example.game}, deal "
                f"{habit.example.mark.deal})"
                for letter, side in zip("AB", habits, strict=True)
                for habit in side
            ]
            output.write(page, marked_page(examples, titles), FileKind.PAGE)
            output.wrote(page)
        elif page:
            output.notice(f"No mistake was found, so {printable(str(page))} is not written.")

    def _judge_all(self, games: int, jobs: int, output: Output) -> tuple[_Hands, _Hands]:
        no_players = Settings(("random", "random"), self.seed, ARENA)  # the work seats no bot
        prepare = functools.partial(_load_adviser, self.bot)
        work = Work(no_players, prepare, self._judge, compiles=True, largest_batch=1)
        hands: tuple[_Hands, _Hands] = [], []
        done = 0
        with pools.pool_for(work, jobs, None, {}) as pool, output.progress("games", games) as show:
            for batch in pool.in_order(0, games):
                for side, more in zip(hands, batch.hands, strict=True):
                    side.extend(more)
                done += batch.games
                show(done)
        return hands

    def _judge(self, first: int, games: int, _lineup: Lineup) -> _Judged:
        """Judge so many games, from the one with the number `first`, counted from 0."""
        start = time.perf_counter()
        hands: tuple[_Hands, _Hands] = [], []
        with Run(self.file) as run:
            for game in range(first, first + games):
                match = run.game(game + 1)
                judged = losses.judged_hands(match, game + 1, self.samples, self.seed, self.bot)
                for team in TEAMS:
                    hands[tally.side_of(team.code, game)].extend(judged[team])
        return _Judged(hands, games, time.perf_counter() - start)

    def _examples(self, habits: Sequence[Habit]) -> list[tuple[Deal, list[Mark]]]:
        """Return the deal of each habit's example, with its mark numbered as in that deal alone."""
        examples = []
        with Run(self.file) as run:
            for habit in habits:
                mark = habit.example.mark
                *earlier, deal = run.game(habit.example.game).deals[: mark.deal]
                seq = mark.seq - sum(len(each.events) for each in earlier)
                examples.append((deal, [evolve(mark, deal=1, seq=seq)]))
        return examples


def _load_adviser(bot: str, _lineup: Lineup) -> None:
    load_adviser(bot)
