"""Patterns on the cards that a seat is dealt, such as `hand seat=S hearts>=4 cards=JH,9H`.

The event `cards_dealt` comes twice for each seat, so no pattern of an event can speak of a whole
hand. These patterns are matched on the deals' cards, alike for both engines.
"""

from typing import Any

import numpy as np
from attrs import frozen

from ...rules.cards import NOBODY, TRUMPS, rank_cards, suit_cards
from ...scenario.patterns import CONDITION, OPERATORS, pattern_words, read_seats
from ...support.errors import NotationError, quoted, unknown
from ...support.typed_text import whole_number
from ...table.notation.cards import Card, mask_of
from ...table.notation.players import Players
from ...table.notation.words import SUITS
from .played import Played

NAMES = ("hand", "first_five")
_RANKS = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")
_COUNTED = {str(suit): suit_cards(suit.code) for suit in SUITS} | {
    name: rank_cards(rank) for rank, name in enumerate(_RANKS)
}
_ROLES = {"declarer": (0,), "partner": (2,), "declarers": (0, 2), "defenders": (1, 3)}
"""Each role is some seats, counted from the declarer in playing order."""
_FIELDS = ("seat", "cards", "trumps", *_COUNTED)


@frozen
class HandTest:
    """A HandTest is one condition on a hand. It holds if it does for any of its `values`."""

    field: str
    sign: str
    values: tuple[Any, ...]

    def holds(self, hands: Any, played: Played) -> Any:
        """Return whether it holds, for each seat of each deal."""
        contract, declarer = played.facts["contract"][:, None], played.facts["declarer"][:, None]
        compare = OPERATORS["=" if self.sign == "!=" else self.sign]
        seats = np.zeros_like(hands) + np.arange(4)
        if self.field == "seat":
            fits = [
                np.isin((seats - declarer) % 4, _ROLES[value]) & (contract != NOBODY)
                if value in _ROLES
                else seats == value.code
                for value in self.values
            ]
        elif self.field == "cards":
            fits = [hands & cards == cards for cards in self.values]
        else:
            trumps = np.where(contract == NOBODY, 0, np.array(TRUMPS)[contract])
            counted = hands & _COUNTED.get(self.field, trumps)
            number = sum(counted >> card & 1 for card in range(32))
            fits = [compare(number, value) for value in self.values]
        return np.logical_or.reduce(fits) != (self.sign == "!=")


@frozen
class HandPattern:
    """A HandPattern fits each seat whose eight cards, or first five, meet all its tests."""

    name: str
    tests: tuple[HandTest, ...]

    @property
    def needs_contract(self) -> bool:
        return any(test.field == "trumps" or _ROLES.keys() & test.values for test in self.tests)

    def count_matches(self, played: Played) -> Any:
        hands = played.hands if self.name == "hand" else played.first_five
        fits = np.ones(hands.shape, bool)
        for test in self.tests:
            fits &= test.holds(hands, played)
        return fits.sum(axis=1)


def parse_hand_pattern(text: str, players: Players) -> HandPattern | None:
    """Read a pattern on a hand, or return None if the text is a pattern of another kind."""
    name, *words = pattern_words(text)
    if name.casefold() not in NAMES:
        return None
    return HandPattern(name.casefold(), tuple(_read_test(word, players) for word in words))


def _read_test(word: str, players: Players) -> HandTest:
    parts = CONDITION.fullmatch(word)
    if parts is None or parts[2]:
        raise NotationError(f"{quoted(word)} is not FIELD=VALUE; write one such as hearts>=4")
    field, sign, choices = parts[1].casefold(), parts[3], parts[4].split("|")
    if field not in _FIELDS:
        raise unknown("field of a hand", field, _FIELDS)
    if field in ("seat", "cards") and sign not in ("=", "!="):
        raise NotationError(f"{field} is not a number; use = or !=")
    values: list[Any] = []
    for choice in choices:
        if field == "seat":
            values += [choice] if choice in _ROLES else read_seats(choice, players)
        elif field == "cards":
            values.append(mask_of(map(Card, choice.split(","))))
        else:
            values.append(whole_number(choice))
    return HandTest(field, sign, tuple(values))
