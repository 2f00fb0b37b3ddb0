"""An Observation is one figure that a program has given, and a Diagnosis is a statement about it.

A diagnosis is either a symptom or a suspected bug. A symptom only describes a wrong answer, so it
is certain. A suspected bug is a wrong rule, which predicts an answer to every question.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...rules.options import Rules
from ...scenario.explanations.narration import rule_line
from ...support.errors import listed


class Diagnosis(NamedTuple):
    name: str
    rule: str
    """This states the rule that the answer breaks, in whole sentences."""
    text: str
    """This says what the program does, and goes on from "Your program"."""
    values: tuple[Any, ...] = ()
    """These tell apart the diagnoses of one name, such as the worth that a capot is given."""
    detail: str = ""
    """This is what may differ among the answers that share a symptom."""
    is_exact: bool = False
    """This is true of a symptom that tells the whole wrong answer, as a bug does."""

    @property
    def id(self) -> str:
        """Return the text by which a baseline knows the diagnosis, such as `capot-worth:100`."""
        return ":".join(map(str, (self.name, *self.values)))


class Observation:
    """An Observation holds what a program gave for one figure, and what the rules give.

    A subclass keeps the facts that the figure follows from, so that it can be worked out again.
    """

    given: Any = None
    correct: Any = None

    def symptoms(self) -> Iterable[Diagnosis]:
        """Describe a wrong answer. There is one symptom, but a list of moves may have several."""
        raise NotImplementedError

    def possible_bugs(self) -> Iterable[Diagnosis]:
        """List the bugs that are worth trying on a wrong answer."""
        return ()

    def answer_with(self, bug: Diagnosis) -> Any:
        """Return the answer that a program would give if this were its only bug."""
        return self.correct


class Described(Observation):
    """A Described observation has a fixed symptom, and no bug is ever suspected of it."""

    def __init__(self, name: str, rule: str, text: str) -> None:
        self._symptom = Diagnosis(name, rule, text)

    def symptoms(self) -> Iterable[Diagnosis]:
        return [self._symptom]


def option_rule(option: str, rules: Rules) -> str:
    """Return the sentence that states an option's value in these rules."""
    return str(rule_line(option, rules))


def offset(name: str, rule: str, verb: str, errors: dict[str, float]) -> Diagnosis:
    """Return the symptom of figures that are off, such as "writes 1 more for the declarers"."""
    parts = [
        f"{abs(n):g} {'more' if n > 0 else 'less'} {whose}" for whose, n in errors.items() if n
    ]
    text = f"{verb} {listed(parts, 'and') if parts else 'other figures'}"
    return Diagnosis(name, rule, text, tuple(f"{n:g}" for n in errors.values()), is_exact=True)
