"""Question is the base class of every type of question that is put to a program.

An answer is made of figures, such as `points` and `winner`, and the readers here convert them from
JSON. The options of the rules belong to stages of the deal, such as the auction, and each type of
question depends on those of one `stage`.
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
"""An Answer maps figures to their values. Moves are tuples in the order of their codes."""
Reader = tuple[Callable[[Any], object], str]
"""A Reader is the function that reads a figure, and the words for what it should be."""
Clue = tuple[str, RuleSets]
"""A Clue is a figure of an answer, with all the rules that give it."""
NONE = "none"
"""This stands for nobody, in place of a seat or a team."""


def read_number(value: Any) -> int | float:
    """Read a number. A fraction is let through, and is then reported as a wrong figure."""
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
    """In these figures null means nobody. Elsewhere it is an absent value, as in a scenario."""
    position: Position

    @property
    def asked(self) -> Collection[str]:
        """Return the figures that this question has."""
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
        """Return the question as one line of a report."""
        raise NotImplementedError

    def size(self) -> int:
        """Rate how much a reader has to take in. A small question makes a good example."""
        raise NotImplementedError

    def simpler(self, rng: Random, options: Options) -> Iterator["Question"]:
        """Yield questions like this one that may be smaller."""
        raise NotImplementedError

    def bears_on(self, figure: str) -> bool:
        """Return whether a right answer says anything about this figure."""
        return True

    def scenario(self, rules: Rules) -> Scenario:
        """Return a scenario of the question, which expects what the rules give."""
        deal = self.position.played(rules)
        return with_offer(record(deal), deal)

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        """Return the figures that differ, but for those that only follow from another."""
        correct = self.correct(options)
        return [figure for figure in answer if answer[figure] != correct[figure]]

    def clues(self, answer: Answer, base: Options) -> Iterator[Clue]:
        """Yield each figure of the answer, with the rules that give it."""
        outcomes = self.outcomes(base)
        for figure, value in answer.items():
            rule_sets = sum(giving for correct, giving in outcomes if correct[figure] == value)
            yield figure, only(self.stage, rule_sets)

    def _figures(self, options: Options) -> Answer:
        """Return the correct figures that depend on the options of the question's stage alone."""
        return self.correct(options)

    def outcomes(self, base: Options) -> list[tuple[Answer, int]]:
        """Return each answer that some options give, with the bit set of those choices."""
        found = partition(self.stage, lambda options: (*self._figures(options).items(),), base)
        return [(dict(items), giving) for items, giving in found.items()]


@functools.lru_cache(maxsize=16384)
def traits_of(question: Question, options: Options) -> Traits:
    """Return `question.traits(options)`, which is slow and is needed several times in a check."""
    return question.traits(options)
