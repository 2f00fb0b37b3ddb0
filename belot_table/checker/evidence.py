"""Evidence is all that a check has seen of a program: its wrong answers and its correct ones."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .conditions import Holders
from .diagnoses.base import Observation
from .findings import Case
from .trait_words import Traits


class CorrectAnswer(NamedTuple):
    traits: Traits
    observe: Callable[[], Observation] | None = None
    """This makes the observation on which suspected bugs are tested, if it can refute any."""
    is_telling: bool = True
    """This is false if there was nothing to get wrong, such as the belots of a deal with none."""


class Tally(NamedTuple):
    """A Tally counts how often one figure was given, was right, and was passed."""

    given: int
    right: int
    passed: int = 0


class Evidence:
    """An answer is looked up by its type of question, which is "" in an export, and its figure."""

    def __init__(
        self,
        cases: Sequence[Case],
        correct_answers: Callable[[str, str], Sequence[CorrectAnswer]],
        tested: Mapping[str, Tally],
    ) -> None:
        self.cases, self.correct_answers, self.tested = cases, correct_answers, tested
        self._holders: dict[tuple[str, str], Holders] = {}

    def correct_traits(self, question: str, figure: str) -> Holders:
        """Return the traits of the correct answers in which there was something to get wrong."""
        if (question, figure) not in self._holders:
            answers = self.correct_answers(question, figure)
            self._holders[question, figure] = Holders([a.traits for a in answers if a.is_telling])
        return self._holders[question, figure]
