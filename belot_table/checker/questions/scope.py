"""A Scope says which questions a program may be asked.

The program sets it in its answer to the greeting: `asks` lists the optional types of question that
it wants, and `lacks` lists the parts of the game that it does not have, such as the recontra.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import frozen

from ...rules.auction import CONTRA, RECONTRA
from ...support.errors import BelotError, listed, quoted
from .kinds import TYPES, Bonuses, DealState, Question, Score

FEATURES = ("contra", "recontra", "declarations", "belots")
"""A program may lack these parts of the game."""
_DOUBLES = {"contra": CONTRA, "recontra": RECONTRA}


@frozen
class Scope:
    asks: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()

    @staticmethod
    def of(greeting: Mapping[str, Any]) -> "Scope":
        asks = _words(greeting, "asks", [kind.type for kind in TYPES])
        lacks = _words(greeting, "lacks", FEATURES)
        return Scope(asks, lacks | {"recontra"} if "contra" in lacks else lacks)

    @property
    def unknown_calls(self) -> int:
        """Return the bit set of the calls that the program lacks."""
        return sum(1 << call for name, call in _DOUBLES.items() if name in self.lacks)

    def takes(self, kind: type[Question]) -> bool:
        if kind is DealState:  # an older adapter may break down at a type that it does not know
            return kind.type in self.asks
        return bool(self.judged(kind.figures, kind))

    def judged(self, figures: Collection[str], kind: type[Question]) -> list[str]:
        return [name for name in figures if not (kind is Bonuses and name in self.lacks)]

    def allows(self, question: Question) -> bool:
        if not self.lacks:
            return type(question) is not DealState or self.takes(DealState)
        if isinstance(question, Score):
            bonuses = self.lacks.intersection(Bonuses.figures)
            if any(any(getattr(question.totals, name)) for name in bonuses):
                return False
        unknown = self.unknown_calls
        calls = question.position.calls
        return self.takes(type(question)) and not any(unknown >> call & 1 for call in calls)


def _words(greeting: Mapping[str, Any], key: str, known: Sequence[str]) -> frozenset[str]:
    words = greeting.get(key)
    if words is None:
        return frozenset()
    where = f"`{key}` in the program's answer to the greeting"
    if not isinstance(words, list):
        raise BelotError(f"{where} is {quoted(words)}; give a list of any of {listed(known)}")
    for word in words:
        if word not in known:
            raise BelotError(f"{where} has the unknown word {quoted(word)}; use {listed(known)}")
    return frozenset(words)
