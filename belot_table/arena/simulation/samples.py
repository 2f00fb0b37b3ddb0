"""Plays a batch of a simulation's deals on every arm, and sums up what happened in them.

The sums are histograms of whole numbers. They add up exactly, so neither the size of the batches
nor the number of workers changes a figure, and they don't grow with the number of deals.
"""

import itertools
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from attrs import Factory, frozen

from ...table.notation.words import OUTCOMES
from ..fingerprints import Digests
from ..lineup import Lineup
from .deal_patterns import DealPattern
from .played import Played
from .question import ArmPlan, Question
from .subjects import NO_VALUE
from .table_play import play_at_table

EXAMPLES = 3
"""So many of the first deals that fit a pattern are noted."""


@frozen
class Sums:
    """Sums say what happened in some deals. The histograms are of the deals that were kept.

    A key is a name, then the index of an arm, and then what else `_histograms` says.
    """

    played: int = 0
    kept: int = 0
    met: Counter[str] = Factory(Counter)
    """The number of deals that meet each condition by itself."""
    histograms: dict[tuple[Any, ...], Counter[int]] = Factory(dict)
    examples: dict[tuple[int, int], list[int]] = Factory(dict)
    """The numbers of the first deals that fit, by the index of an arm and of a pattern."""

    def __add__(self, later: "Sums") -> "Sums":
        return Sums(
            self.played + later.played,
            self.kept + later.kept,
            self.met + later.met,
            self.histograms
            | {key: self.histograms.get(key, Counter()) + h for key, h in later.histograms.items()},
            {
                key: (self.examples.get(key, []) + numbers)[:EXAMPLES]
                for key, numbers in later.examples.items()
            },
        )


@frozen
class Sample:
    """A Sample is the outcome of a batch of consecutive deals."""

    sums: Sums
    tables: Any
    """The rows of the kept deals as `tables.Tables`, or None if they are not wanted."""
    seconds: float
    digests: Digests


def conditions_of(question: Question) -> list[str]:
    """Return each condition as its flag reads, in the order of `Sums.met`'s masks."""
    return [
        *(f"--given '{text}'" for text in question.given),
        *(f"--unless '{text}'" for text in question.unless),
        *(["--natural-calls"] if question.natural_calls else []),
    ]


def prepare(question: Question, lineup: Lineup) -> None:
    """Load the kernel and start the bots, so that failures come at once and timings are clean."""
    if any(arm.engine == "table" for arm in question.arms):
        lineup.house_rules()
        lineup.seated(0)
    play_sample(question, False, 0, 0, lineup)


def play_sample(
    question: Question, with_tables: bool, first: int, count: int, lineup: Lineup
) -> Sample:
    """Play `count` deals, from the one numbered `first`. Later arms play only those that are
    kept."""
    start, numbers = time.perf_counter(), np.arange(first, first + count, dtype=np.int64)
    deciding = _play(question, question.arms[0], numbers, lineup)
    tests = (
        deciding.matches.T[len(question.counted) :][: len(question.given) + len(question.unless)]
        > 0
    )
    meets = [*tests[: len(question.given)], *~tests[len(question.given) :]]
    meets = [*(mask & deciding.is_natural for mask in meets), deciding.is_natural]
    kept = np.logical_and.reduce(meets)
    later = [_play(question, arm, numbers[kept], lineup) for arm in question.arms[1:]]
    arms = [deciding.only(kept), *later]
    fitting = {
        (place, pattern): numbers[kept][np.flatnonzero(arm.matches[:, pattern])[:EXAMPLES]].tolist()
        for place, arm in enumerate(arms)
        for pattern in range(len(question.counted) + len(question.given))
    }
    met = Counter(dict(zip(conditions_of(question), map(int, map(np.sum, meets)), strict=False)))
    sums = Sums(count, int(kept.sum()), met, _histograms(question, arms), fitting)
    tables = None
    if with_tables:
        from ..tables import deal_by_deal

        everything = np.ones(sums.kept, bool)
        tables = deal_by_deal([deciding.tables(kept), *(arm.tables(everything) for arm in later)])
    return Sample(sums, tables, time.perf_counter() - start, lineup.digests())


def _play(question: Question, arm: ArmPlan, numbers: Any, lineup: Lineup) -> Played:
    if arm.engine == "table":
        played = play_at_table(question, arm, numbers, lineup)
    else:
        from .kernel_play import play_in_kernel

        played = play_in_kernel(question, arm, numbers)
    for column, pattern in enumerate(question.patterns):
        if isinstance(pattern, DealPattern):
            played.matches[:, column] = pattern.values(played)
    return played


def _histograms(question: Question, arms: list[Played]) -> dict[tuple[Any, ...], Counter[int]]:
    columns: dict[tuple[Any, ...], Any] = {}
    for place, arm in enumerate(arms):
        for part, chosen in _parts(question, arm):
            deals = arm.only(chosen) if part else arm
            if place and part:
                columns["part's difference", place, part] = (_leads(arm) - _leads(arms[0]))[chosen]
            columns["lead", place, part] = _leads(deals)
            columns["outcome", place, part] = deals.facts["outcome"]
            for pattern in range(len(question.counted)):
                columns["count", place, part, pattern] = deals.matches[:, pattern]
            for text in question.means:
                values = question.measure(text, deals)
                columns["mean", place, part, text] = values[values != NO_VALUE]
        if question.whole_match:
            columns["winner", place] = arm.winners
        if question.trying and (bid := question.arms[place].tried_contract):
            is_ours = arm.facts["declarer"] == question.trying.code
            columns["stands", place] = is_ours & (arm.facts["contract"] == bid.code)
        if place:
            columns["other points", place] = (arm.points != arms[0].points).any(axis=1)
            columns["outcomes", place] = (
                len(OUTCOMES) * arms[0].facts["outcome"] + arm.facts["outcome"]
            )
    for earlier, place in itertools.combinations(range(len(arms)), 2):
        columns["difference", place, earlier] = _leads(arms[place]) - _leads(arms[earlier])
        if question.whole_match:  # NS is team 0, so this is 1 where only the later arm wins it
            columns["more wins", place, earlier] = arms[earlier].winners - arms[place].winners
    return {key: _histogram(values.astype(np.int64)) for key, values in columns.items()}


def _parts(question: Question, arm: Played) -> Iterator[tuple[tuple[int, ...], Any]]:
    """Yield () for all the deals, and then each combination of the values of `by` with its mask."""
    yield (), None
    if question.by:
        values = np.column_stack([question.measure(text, arm) for text in question.by])
        for part in np.unique(values, axis=0):
            yield tuple(part.tolist()), (values == part).all(axis=1)


def _leads(played: Played) -> Any:
    return played.points[:, 0] - played.points[:, 1]


def _histogram(values: Any) -> Counter[int]:
    distinct, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
