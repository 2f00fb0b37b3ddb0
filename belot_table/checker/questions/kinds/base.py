"""Question is the base class of every type of question that is put to a program.

An answer is made of figures, such as `points` and `winner`, and the readers here convert them from
JSON. A clue is a figure with the set of rules that would give it, and a "mix" is a rule set for one
stage of the deal.
"""

import functools
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from ....rules.option_fields import Stage
from ....rules.options import Options, Rules
from ....scenario.model import Scenario
from ....scenario.writer import record
from ....table.notation.cards import Card
from ....table.notation.points import Pair
from ....table.notation.words import Bid
from ...findings import with_offer
from ...fitting.rule_sets import RuleSets, only, partition
from ...trait_words import Traits
from ..positions import Position

Answer = Mapping[str, Any]
"""By figure. Moves are tuples in the order of their codes."""
Reader = tuple[Callable[[Any], object], str]
"""How a figure of an answer is read, and what a program is told that it should be."""
Clue = tuple[str, RuleSets]
"""A figure of an answer, and the rules that give it."""
NONE = "none"
"""In place of a seat or a team."""


def read_number(value: Any) -> int | float:
    """A fraction is a wrong figure, and is reported as one."""
    if isinstance(value, bool) or not math.isfinite(value):
        raise TypeError
    return int(value) if value == int(value) else float(value)


def _pair(value: Any) -> Pair:
    return Pair._make(read_number(value[team]) for team in Pair._fields)


def moves_reader(kind: Callable[[str], Bid | Card], example: str) -> Reader:
    def read(value: Any) -> object:
        if not isinstance(value, list):
            raise TypeError
        return tuple(sorted(set(map(kind, value)), key=lambda move: move.code))

    return read, f"a list such as {example}"


PAIR: Reader = _pair, 'a pair such as {"NS": 0, "EW": 20}'


@frozen(cache_hash=True)
class Question:
    type: ClassVar[str]
    subject: ClassVar[str]
    stage: ClassVar[Stage]
    figures: ClassVar[Mapping[str, Reader]]
    nullable: ClassVar[tuple[str, ...]] = ()
    """The figures in which null means nobody. Elsewhere it is an absent value, as in a scenario."""
    position: Position

    @property
    def asked(self) -> Collection[str]:
        """The figures that this question has."""
        return self.figures

    def message(self) -> dict[str, Any]:
        return {"type": self.type, **self._fields(), "deal": self.position.data()}

    def _fields(self) -> dict[str, Any]:
        return {}

    def correct(self, options: Options) -> Answer:
        raise NotImplementedError

    def traits(self, options: Options) -> Traits:
        raise NotImplementedError

    def describe(self) -> str:
        """The question in a line."""
        raise NotImplementedError

    def size(self) -> int:
        """How much a reader has to take in."""
        raise NotImplementedError

    def simpler(self, rng: Random, options: Options) -> Iterator["Question"]:
        """Questions like it that may be smaller."""
        raise NotImplementedError

    def bears_on(self, figure: str) -> bool:
        """Whether a right answer says anything of this figure."""
        return True

    def scenario(self, rules: Rules) -> Scenario:
        """It expects what the rules give."""
        deal = self.position.played(rules)
        return with_offer(record(deal), deal)

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        """The figures that differ, but for those that only follow from another."""
        correct = self.correct(options)
        return [figure for figure in answer if answer[figure] != correct[figure]]

    def clues(self, answer: Answer, base: Options) -> Iterator[Clue]:
        """For each figure, the rules that give it."""
        classes = self.outcomes(base)
        for figure, value in answer.items():
            mixes = sum(own for correct, own in classes if correct[figure] == value)
            yield figure, only(self.stage, mixes)

    def _figures(self, options: Options) -> Answer:
        """Those that depend on the options of the question's stage alone."""
        return self.correct(options)

    def outcomes(self, base: Options) -> list[tuple[Answer, int]]:
        classes = partition(self.stage, lambda options: (*self._figures(options).items(),), base)
        return [(dict(items), mixes) for items, mixes in classes.items()]


@functools.lru_cache(maxsize=16384)
def traits_of(question: Question, options: Options) -> Traits:
    """Return `question.traits(options)`, which is slow and is needed several times in a check."""
    return question.traits(options)
