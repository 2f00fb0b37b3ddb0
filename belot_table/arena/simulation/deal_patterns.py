"""Patterns that look at a whole deal, such as `hand seat=defenders trumps>=4`.

They say what no single event can: the shape of a hand, a team's figures, or how a card fared. They
are matched on the arrays of `Played`, alike for both engines. `subjects` has their fields.
"""

from typing import Any

import numpy as np
from attrs import frozen

from ...rules.cards import NO_TRUMPS, NOBODY
from ...scenario.patterns import CONDITION, OPERATORS, pattern_words, read_seats
from ...support.errors import NotationError, listed, quoted, unknown
from ...table.notation.cards import Card, mask_of
from ...table.notation.players import Players
from ...table.notation.words import SEATS, TEAMS, Rank
from .played import Played
from .subjects import NO_VALUE, SUBJECTS, Subject

_ROLES = {
    "declarer": ("declarer", (0,)),
    "partner": ("declarer", (2,)),
    "declarers": ("declarer", (0, 2)),
    "defenders": ("declarer", (1, 3)),
    "dealer": ("dealer", (0,)),
    "leader": ("dealer", (1,)),
}
"""Each role is some seats, counted in playing order from the seat that one of the `FACTS` names."""
_OF_ANY_SUBJECT = ("seat", "cards", "trump_ranks")
_DEALT_FIELDS = {"seat", "cards", *SUBJECTS["hand"].fields} - {"trumps"}


@frozen
class Test:
    """A Test is one condition on an item. It holds if it does for any of its `values`."""

    field: str
    sign: str
    values: tuple[Any, ...]

    def holds(self, subject: Subject, played: Played) -> Any:
        """Return whether it holds, for each item of each deal."""
        applies = True
        if self.field == "seat":
            fits = [subject.seats(played) & _seats(value, played) > 0 for value in self.values]
        elif self.field == "cards":
            fits = [subject.cards(played) & cards == cards for cards in self.values]
        elif self.field == "trump_ranks":
            contract = played.facts["contract"][:, None]
            trumps = subject.cards(played) >> 8 * (contract % 4)
            fits = [trumps & ranks == ranks for ranks in self.values]
            applies = (contract != NOBODY) & (contract < NO_TRUMPS)
        else:
            actual = subject.fields[self.field].values(played).astype(np.int64)
            compare = OPERATORS["=" if self.sign == "!=" else self.sign]
            fits, applies = [compare(actual, value) for value in self.values], actual != NO_VALUE
        return (np.logical_or.reduce(fits) != (self.sign == "!=")) & applies


def _seats(value: Any, played: Played) -> Any:
    """Return the set of the seats that a seat or a role stands for, in each deal."""
    if value not in _ROLES:
        return 1 << value.code
    fact, steps = _ROLES[value]
    seat = played.facts[fact][:, None]
    return np.where(seat == NOBODY, 0, sum(1 << (seat + step) % 4 for step in steps))


@frozen
class DealPattern:
    """A DealPattern fits each item of its subject that meets all its tests."""

    subject: str
    tests: tuple[Test, ...]
    measured: str | None = None
    """A field that is named last with no value, for `--by` and `--mean`."""

    @property
    def is_on_the_play(self) -> bool:
        """This is true if the pattern depends on how the cards are played."""
        fields = {test.field for test in self.tests}
        return self.subject == "play" or not fields <= {*_DEALT_FIELDS, "trumps", "trump_ranks"}

    @property
    def is_on_the_contract(self) -> bool:
        """This is true if the pattern depends on the trumps, or on who declares."""
        roles = (_ROLES.get(value, ("",))[0] for test in self.tests for value in test.values)
        fields = {test.field for test in self.tests}
        return "declarer" in roles or not fields.isdisjoint(("trumps", "trump_ranks"))

    def values(self, played: Played) -> Any:
        """Return the number of items that fit in each deal, or else the sum of their `measured`."""
        subject = SUBJECTS[self.subject]
        fits = subject.seats(played) > 0
        for test in self.tests:
            fits &= test.holds(subject, played)
        if self.measured is None:
            return fits.sum(axis=1)
        numbers = subject.fields[self.measured].values(played)
        fits &= numbers != NO_VALUE
        return np.where(fits.any(axis=1), (numbers * fits).sum(axis=1), NO_VALUE)


def parse_deal_pattern(text: str, players: Players, *, may_measure: bool) -> DealPattern | None:
    """Read a pattern on a whole deal, or return None if the text is a pattern of another kind."""
    name, *words = pattern_words(text)
    if not (subject := SUBJECTS.get(name.casefold())):
        return None
    measured, numbers = None, [key for key, field in subject.fields.items() if field.is_number]
    if may_measure and words and words[-1].isidentifier():
        measured = words.pop().casefold()
        if measured not in numbers:
            raise NotationError(
                f"only a number can be measured: {listed(numbers)}; to ask about "
                f"{quoted(measured)}, give it a value"
            )
    tests = (_read_test(word, name.casefold(), players) for word in words)
    return DealPattern(name.casefold(), tuple(tests), measured)


def _read_test(word: str, subject: str, players: Players) -> Test:
    parts, fields = CONDITION.fullmatch(word), SUBJECTS[subject].fields
    if parts is None or parts[2]:
        raise NotationError(f"{quoted(word)} is not FIELD=VALUE; write one such as seat=S")
    field, sign, choices = parts[1].casefold(), parts[3], parts[4].split("|")
    if field not in (*_OF_ANY_SUBJECT, *fields):
        raise unknown(f"field of {subject}", field, (*_OF_ANY_SUBJECT, *fields))
    if sign not in ("=", "!=") and not (field in fields and fields[field].is_number):
        raise NotationError(f"{field} is not a number; use = or !=")
    values: list[Any] = []
    for choice in choices:
        if field == "seat":
            values += _read_seats(choice, players)
        elif field == "cards":
            values.append(mask_of(map(Card, choice.split(","))))
        elif field == "trump_ranks":
            values.append(sum({1 << Rank(rank).code for rank in choice.split(",")}))
        else:
            values.append(int(fields[field].read(choice)))
    return Test(field, sign, tuple(values))


def _read_seats(text: str, players: Players) -> tuple[str, ...]:
    try:
        return (text.casefold(),) if text.casefold() in _ROLES else read_seats(text, players)
    except NotationError:
        raise unknown("seat, team or role", text, (*SEATS, *TEAMS, *_ROLES)) from None
