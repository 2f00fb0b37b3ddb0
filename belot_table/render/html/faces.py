"""This module says how a page writes cards, calls and rules, and in which order it shows a hand."""

from collections.abc import Collection, Iterable

from ...rules.cards import strength
from ...rules.options import Rules
from ...scenario.explanations.narration import rules_text
from ...support.errors import printable
from ...support.language import _, ngettext
from ...table.notation.cards import CARDS, Card, face_rank
from ...table.notation.names import bid_name, seat_name
from ...table.notation.words import SEATS, Bid, Suit

_FAN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_SUIT_BIDS = {suit: Bid(suit) for suit in Suit}
_SIGNS = {bid: suit.symbol for suit, bid in _SUIT_BIDS.items()}
DOUBLING_SIGNS: dict[object, str] = {Bid.CONTRA: "×2", Bid.RECONTRA: "×4", 2: "×2", 4: "×4"}
"""A double has its sign here both under its call and under its multiplier."""
FACES = {
    card: {"rank": face_rank(card), "sign": card.suit.symbol, "suit": card.suit} for card in CARDS
}


def table_words() -> dict[str, object]:
    """Return the words that static/table.js needs, with the players' names if they have any."""
    return {
        "names": {seat: seat_name(seat) for seat in SEATS},
        "dealer": [_("D"), _("Dealer")],
        "tricks": _("Tricks"),
        "better": _("better"),
        "wins": _("wins {points}"),
    }


def move_face(move: Card | Bid) -> str:
    """Return a card or a call as a page writes it: "K♠", "♥" for a bid of hearts, or "pass"."""
    return move.pretty if isinstance(move, Card) else _SIGNS.get(move) or bid_name(move)


def fanned(cards: Iterable[Card], size: int = 0, contract: Bid | None = None) -> list[Card | None]:
    """Sort cards as a player holds them: black and red suits in turn, each from its highest down.

    A `contract` puts its trumps first, and ranks the cards. Without one, they rank as in a
    sequence.

    The hand is filled up to `size` with None, which is a card that lies face down.
    """
    first = next((place for place, suit in enumerate(_FAN) if _SUIT_BIDS[suit] is contract), 0)

    def order(card: Card) -> tuple[int, int]:
        height = strength(contract.code, card.code) if contract else card.code
        return (_FAN.index(card.suit) - first) % len(_FAN), -height

    known = sorted(cards, key=order)
    return [*known, *[None] * (size - len(known))]


def house_rules_text(names: Collection[str]) -> str:
    template = ngettext("House rule: {names}", "House rules: {names}", len(names))
    return template.format(names=printable(", ".join(names)))


def rules_in_full(rules: Rules, house_rules: Collection[str]) -> str:
    """Describe the rules, and then name any house rules that are in force."""
    return ". ".join([rules_text(rules), *([house_rules_text(house_rules)] if house_rules else [])])
