"""The four hands of a deal: shuffled from a seed or a secret key, or read from text and checked."""

import functools
import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from operator import itemgetter

from ..rules import random_numbers
from ..rules.bits import WORD
from ..rules.cards import DECK
from ..support.errors import NotationError
from ..support.language import _, ngettext
from ..support.typed_text import integer
from .notation.cards import CARDS, Card, cards_of, mask_of
from .notation.moves import read_bare, tokens
from .notation.names import seat_name
from .notation.words import SEATS, Seat

Hands = Mapping[Seat, tuple[Card, ...]]
"""Hands are eight cards a seat, of which the first five are held during the auction."""
TypedHands = Mapping[Seat, str | Iterable[str]] | Mapping[str, str | Iterable[str]]
KEY_BYTES = 32


class Misdeal(NotationError):
    """A Misdeal is hands that one deck can't give. `place` is `seat`'s card at fault, if one is."""

    def __init__(self, message: str, seat: Seat, place: int | None = None) -> None:
        super().__init__(message)
        self.seat = seat
        self.place = place


def stream_key(seed: int, purpose: str) -> int:
    """Return the key of the random numbers for one use of a seed, such as "cards".

    It is hashed, so that the key for one purpose does not betray another.
    """
    text = f"{purpose} {integer(seed, 'the seed'):d}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big") & WORD


_key_of_match = functools.lru_cache(maxsize=8, typed=True)(stream_key)


@functools.lru_cache(maxsize=64, typed=True)  # the second game of a pair has the same cards
def shuffled_hands(seed: int, game: int = 0, number: int = 0) -> Hands:
    """Return the hands of deal `number` in one game of a seed."""
    return hands_of_stream(random_numbers.deal_stream(_key_of_match(seed, "cards"), game, number))


def hands_of_stream(stream: int) -> Hands:
    deck = [0] * 32
    random_numbers.shuffle(deck, stream)
    return _dealt_from(deck)


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def secret_hands(key: bytes, number: int = 0) -> Hands:
    """Deal from a secret key. Places come from HMAC-SHA256, so seen cards tell of no other."""
    order = sorted(range(32), key=lambda c: hmac.digest(key, f"{number} {c}".encode(), "sha256"))
    return _dealt_from(order)


def _dealt_from(deck: list[int]) -> Hands:
    hands = {}
    for seat in SEATS:
        held = deck[8 * seat.code : 8 * seat.code + 8]
        hands[seat] = itemgetter(*sorted(held[:5]), *sorted(held[5:]))(CARDS)
    return hands


def read_hands(typed: TypedHands) -> Hands:
    hands = {
        Seat(seat): tuple(
            map(read_bare, tokens(cards)) if isinstance(cards, str) else map(Card, cards)
        )
        for seat, cards in typed.items()
    }
    check_hands(hands)
    return {seat: hands[seat] for seat in SEATS}


def check_hands(hands: Hands, *, complete: bool = True) -> None:
    """Raise `Misdeal` for a card dealt twice, a long hand, or a short one if they are
    `complete`."""
    holders: dict[Card, Seat] = {}
    for seat, cards in hands.items():
        for place, card in enumerate(cards):
            if card in holders:
                template = (
                    _("{card} is dealt twice: it is already in this hand; replace one")
                    if holders[card] is seat
                    else _("{card} is dealt twice: it is already in {seat}'s; replace one")
                )
                message = template.format(card=card, seat=seat_name(holders[card]))
                raise Misdeal(_with_cards_left(message, hands), seat, place)
            holders[card] = seat
    for seat in SEATS:
        size = len(hands.get(seat, ()))
        if size > 8 or (complete and size < 8):
            message = ngettext(
                "{seat} has {n} card; give each seat eight",
                "{seat} has {n} cards; give each seat eight",
                size,
            ).format(seat=seat_name(seat), n=size)
            raise Misdeal(_with_cards_left(message, hands), seat)


def _with_cards_left(advice: str, hands: Hands) -> str:
    left = cards_of(DECK & ~mask_of(card for cards in hands.values() for card in cards))
    return (
        _("{advice} (nobody holds {cards})").format(advice=advice, cards=" ".join(left))
        if 0 < len(left) <= 8
        else advice
    )
