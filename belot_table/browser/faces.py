"""Cards as static/table.js draws them."""

from collections.abc import Iterable

from ..notation.cards import CARDS, Card, face_rank
from ..notation.words import Suit

_FAN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def card_faces() -> dict[Card, dict[str, str]]:
    return {
        card: {
            "rank": face_rank(card),
            "sign": card.suit.symbol,
            "suit": card.suit,
            "label": card.pretty,
        }
        for card in CARDS
    }


def fanned(cards: Iterable[Card]) -> list[Card]:
    """As a player holds them: black and red suits in turn, each from its ace down."""
    return sorted(cards, key=lambda card: (_FAN.index(card.suit), -card.code))
