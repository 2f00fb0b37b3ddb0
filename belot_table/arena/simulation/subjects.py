"""The subjects of the patterns that look at a whole deal: its hands, its teams and its cards.

A subject has several *items* in each deal, such as four hands. Each of its fields is a function
from the deals to an array, with a row for each deal and a column for each item.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...rules import belot
from ...rules.cards import NO_TRUMPS, NOBODY, rank_cards, suit_cards
from ...rules.scoring import LAST_TRICK_POINTS
from ...support.typed_text import truth, whole_number
from ...table.notation.cards import Card
from ...table.notation.words import SUITS, Manner, Rank, Suit
from .played import Played

NO_VALUE = -(2**40)
"""A field has this value where it does not apply, as `trumps` does outside a suit contract."""
_RANKS = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")
_Values = Callable[[Played], Any]


class Field(NamedTuple):
    values: _Values
    read: Callable[[str], int]
    """This turns a value of a pattern into a number."""

    @property
    def is_number(self) -> bool:
        return self.read is _signed


class Subject(NamedTuple):
    seats: _Values
    """This gives the set of the seats that each item belongs to, which is empty if it is
    missing."""
    cards: _Values
    """This gives the set of each item's cards."""
    fields: dict[str, Field]


def _signed(text: str) -> int:
    return -whole_number(text[1:]) if text.startswith("-") else whole_number(text)


def _contract(played: Played) -> Any:
    return played.facts["contract"][:, None]


def _size(cards: Any) -> Any:
    return sum(cards >> card & 1 for card in range(32))


def _holding(cards: _Values) -> dict[str, Field]:
    """Return the fields that count the cards of a suit or a rank."""

    def among(mask: int) -> Field:
        return Field(lambda played: _size(cards(played) & mask), _signed)

    def in_suit(played: Played, suit: Any) -> Any:
        return _size(cards(played) >> 8 * suit & suit_cards(0))

    def trumps(played: Played) -> Any:
        is_suit = (_contract(played) != NOBODY) & (_contract(played) < NO_TRUMPS)
        return np.where(is_suit, in_suit(played, _contract(played) % 4), NO_VALUE)

    def lengths(played: Played) -> Any:
        return np.array([in_suit(played, suit.code) for suit in SUITS])

    return {
        **{str(suit): among(suit_cards(suit.code)) for suit in SUITS},
        "trumps": Field(trumps, _signed),
        "longest": Field(lambda played: lengths(played).max(axis=0), _signed),
        "shortest": Field(lambda played: lengths(played).min(axis=0), _signed),
        **{name: among(rank_cards(rank)) for rank, name in enumerate(_RANKS)},
    }


def _hand(cards: _Values) -> Subject:
    return Subject(lambda played: 0 * played.hands + (1, 2, 4, 8), cards, _holding(cards))


def _both_hands(played: Played) -> Any:
    return played.hands[:, :2] | played.hands[:, 2:]


def _of_team(values: _Values) -> Field:
    """Return a field of the play, which a passed deal does not have."""
    return Field(lambda p: np.where(_contract(p) == NOBODY, NO_VALUE, values(p)), _signed)


def _tricks(played: Played) -> Any:
    return np.stack([(played.trick_winners % 2 == team).sum(axis=1) for team in (0, 1)], axis=1)


_TEAM_FIELDS = _holding(_both_hands) | {
    "tricks": _of_team(_tricks),
    "last_ten": _of_team(lambda p: LAST_TRICK_POINTS * (p.trick_winners[:, 7:] % 2 == (0, 1))),
    "declarations": _of_team(lambda played: played.declarations),
    "belots": _of_team(lambda played: played.belots),
    "raw": _of_team(lambda played: played.raw),
    "margin": _of_team(lambda played: played.raw - played.raw[:, ::-1]),
    "points": _of_team(lambda played: played.points),
    "lead": _of_team(lambda played: played.points - played.points[:, ::-1]),
}


def _players(played: Played) -> Any:
    """Return the seat that played each card."""
    return sum(seat * (played.hands[:, [seat]] >> played.cards & 1) for seat in range(4))


def _card_seats(played: Played) -> Any:
    return np.where(_contract(played) == NOBODY, 0, 1 << _players(played))


def _manners(played: Played) -> Any:
    suits = played.cards // 8
    off_suit = np.where(suits == _contract(played), belot.RUFFED, belot.DISCARDED)
    manners = np.where(suits == suits[:, ::4].repeat(4, axis=1), belot.FOLLOWED, off_suit)
    manners[:, ::4] = belot.LED
    return manners


def _in_a_ruffed_trick(played: Played) -> Any:
    return (_manners(played) == belot.RUFFED).reshape(-1, 8, 4).any(axis=2).repeat(4, axis=1)


_CARD_FIELDS = {
    "trick": Field(lambda played: 0 * played.cards + np.arange(32) // 4 + 1, _signed),
    "place": Field(lambda played: 0 * played.cards + np.arange(32) % 4 + 1, _signed),
    "card": Field(lambda played: played.cards, lambda text: Card(text).code),
    "rank": Field(lambda played: played.cards % 8, lambda text: Rank(text).code),
    "suit": Field(lambda played: played.cards // 8, lambda text: Suit(text).code),
    "trump": Field(lambda played: played.cards // 8 == _contract(played), truth),
    "manner": Field(_manners, lambda text: Manner(text).code),
    "wins": Field(lambda p: _players(p) == p.trick_winners.repeat(4, axis=1), truth),
    "ruffed": Field(_in_a_ruffed_trick, truth),
}
SUBJECTS = {
    "hand": _hand(lambda played: played.hands),
    "first_five": _hand(lambda played: played.first_five),
    "team": Subject(lambda played: 0 * played.points + (0b0101, 0b1010), _both_hands, _TEAM_FIELDS),
    "play": Subject(_card_seats, lambda played: 1 << played.cards, _CARD_FIELDS),
}
