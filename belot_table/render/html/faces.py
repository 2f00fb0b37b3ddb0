"""This module says how a page writes cards, calls and rules, and in which order it shows a hand."""

from collections.abc import Collection, Iterable

from ...rules.options import Rules
from ...scenario.explanations.narration import rules_text
from ...support.errors import printable
from ...support.language import _, ngettext
from ...table.notation.cards import CARDS, Card, face_rank
from ...table.notation.names import bid_name, seat_name
from ...table.notation.words import SEATS, Bid, Suit

_FAN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_SIGNS = {Bid(suit): suit.symbol for suit in Suit}
FACES = {
    card: {"rank": face_rank(card), "sign": card.suit.symbol, "suit": card.suit} for card in CARDS
}


def table_words() -> dict[str, object]:
    """Return the words that static/table.js needs, with the players' names if they have any."""
    return {
        "names": {seat: seat_name(seat) for seat in SEATS},
        "dealer": [_("D"), _("Dealer")],
        "wins": _("wins {points}"),
    }


def move_face(move: Card | Bid) -> str:
    """Return a card or a call as a page writes it: "K♠", "♥" for a bid of hearts, or "pass"."""
    return move.pretty if isinstance(move, Card) else _SIGNS.get(move) or bid_name(move)


def fanned(cards: Iterable[Card], size: int = 0) -> list[Card | None]:
    """Sort cards as a player holds them: black and red suits in turn, each from its ace down.

    The hand is filled up to `size` with None, which is a card that lies face down.
    """
    known = sorted(cards, key=lambda card: (_FAN.index(card.suit), -card.code))
    return [*known, *[None] * (size - len(known))]


def house_rules_text(names: Collection[str]) -> str:
    template = ngettext("House rule: {names}", "House rules: {names}", len(names))
    return template.format(names=printable(", ".join(names)))


def rules_in_full(rules: Rules, house_rules: Collection[str]) -> str:
    """Describe the rules, and then name any house rules that are in force."""
    return ". ".join([rules_text(rules), *([house_rules_text(house_rules)] if house_rules else [])])
