"""Cards as users meet them, and their translation to and from masks."""

from collections.abc import Iterable

from ..errors import NotationError, quoted
from ..language import _
from ..typed import folded
from .words import SUITS, Bid, Suit

RANK_FORMS = ("7", "8", "9", "t 10 т", "j в", "q д", "k к п", "a а")
SUIT_LETTERS = ("cс", "d", "hн", "s")
SUIT_SIGNS = ("♣♧", "♦♢", "♥♡❤", "♠♤")


class Card(str):
    """One of the 32 cards. `Card("10♥") == "TH"`."""

    __slots__ = ("code", "rank", "suit")
    code: int
    rank: str
    suit: Suit

    def __new__(cls, text: str) -> "Card":
        card = _BY_FORM.get(text) or _BY_FORM.get(folded(str(text)))
        if card is None:
            raise NotationError(
                _(
                    "{text} is not a card; write a rank (7 8 9 10 J Q K A) and then a suit (C"
                    " D H S or ♣ ♦ ♥ ♠) with no space between, as in KH or 10♥"
                ).format(text=quoted(text))
            )
        return card

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card can't be changed")

    @property
    def pretty(self) -> str:
        """As on the card's face: `10♥`."""
        return face_rank(self) + self.suit.symbol


def face_rank(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def _print_card(code: int) -> Card:
    rank = "789TJQKA"[code & 7]
    card = str.__new__(Card, rank + "CDHS"[code >> 3])
    for name, value in (("code", code), ("rank", rank), ("suit", SUITS[code >> 3])):
        object.__setattr__(card, name, value)
    return card


def _forms(card: Card) -> Iterable[str]:
    yield card
    for rank in RANK_FORMS[card.code & 7].split():
        for suit in SUIT_LETTERS[card.suit.code]:
            yield rank + suit
        for suit in SUIT_SIGNS[card.suit.code]:
            yield from (rank + suit, suit + rank)


CARDS = tuple(map(_print_card, range(32)))
_BY_FORM = {form: card for card in CARDS for form in _forms(card)}
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (
    [tuple(CARDS[8 * suit + rank] for rank in range(8) if held >> rank & 1) for held in range(256)]
    for suit in range(4)
)


def cards_of(mask: int) -> tuple[Card, ...]:
    """By suit from clubs, and within a suit from the seven."""
    return (
        _CLUBS[mask & 255]
        + _DIAMONDS[mask >> 8 & 255]
        + _HEARTS[mask >> 16 & 255]
        + _SPADES[mask >> 24]
    )


def mask_of(cards: Iterable[Card | Bid]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card.code
    return mask


def pretty(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)
