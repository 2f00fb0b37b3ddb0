"""This module gives the Ask page's open question the buttons that answer it.

A button either sets one field of the form, or leads to the part of the form where the fact is
entered. A `Draft` is the cards and the declarations that have been tapped in so far.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ...render.html.faces import move_face
from ...rules import declarations
from ...rules.bits import highest
from ...scenario.partial.descriptions import declared_text, rank_text
from ...scenario.partial.questions import Question
from ...scenario.partial_model import Declared
from ...support.language import _, pgettext
from ...table.notation.names import seat_name, team_name
from ...table.notation.words import CONTRACTS, KINDS, RANKS, SEATS, SUITS, TEAMS, Claim
from .drafts import DeclaredRow, Draft

_PLACES = {
    "card_points": "[name=cards_NS]",
    "declared": "#declare-tierce",
    "belots": "#declare-belot",
    "cards": "#aim-tricks",
}
"""A fact that takes more than one tap is entered at this element."""


class Reply(NamedTuple):
    """A Reply is a button. With a `value` it sets the element that `target` selects, and without
    one it only leads there."""

    label: str
    target: str
    value: str | None = None


def rank_choices(kind: str) -> list[tuple[str, str]]:
    """Return each rank that a declaration of this kind can have as its highest, with its label."""
    shapes = declarations.shapes(Claim(kind).code) if kind in KINDS else ()
    codes = sorted({highest(cards) & 7 for cards in shapes}, reverse=True)
    return [(RANKS[code], rank_text(code)) for code in codes]


def field_choices() -> dict[str, list[tuple[str, str]]]:
    """Return the values and the labels of each field that one tap sets."""
    return {
        "contract": [(bid, move_face(bid)) for bid in CONTRACTS],
        "dealer": [(seat, seat_name(seat)) for seat in SEATS],
        "declarer": [(team, team_name(team)) for team in TEAMS],
        "capot": [*((team, team_name(team)) for team in TEAMS), ("none", _("No capot"))],
        "belot_played": [
            ("led", pgettext("a belot's first card", "It was led")),
            ("followed", pgettext("a belot's first card", "It followed its suit")),
            ("thrown", pgettext("a belot's first card", "On another suit")),
        ],
        "belot_said": [("yes", _("Yes")), ("no", _("No"))],
    }


def as_a_choice(question: str) -> str:
    """Reword a question on a declaration, to fit the buttons that offer each rank or each suit."""
    if not (isinstance(question, Question) and question.declared):
        return question
    template = _("Up to which card was {declaration}?")
    if question.fact == "suit":
        template = _("In which suit was {declaration}?")
    elif question.declared.claim is Claim.FOUR:
        template = _("Which cards made {declaration}?")
    return template.format(declaration=declared_text(question.declared))


def replies_to(question: str, draft: Draft) -> list[Reply]:
    if not isinstance(question, Question):
        return []
    fact = question.fact
    row = _row_of(question.declared, draft.declared) if question.declared else None
    if choices := field_choices().get(fact):
        return _setting(f"[name={fact}]", choices)
    if fact == "rank" and row is not None:
        return _setting(f"#rank-of-{row}", rank_choices(draft.declared[row].kind))
    if fact == "suit" and row is not None:
        return _setting(f"#suit-of-{row}", [(suit, suit.symbol) for suit in SUITS])
    replies = [Reply(_("Enter it"), _PLACES.get(fact, _PLACES["declared"]))]
    if fact == "belots" and all(said.kind != Claim.BELOT for said in draft.declared):
        replies.append(Reply(_("Nobody did"), "#no-belot", "on"))
    if fact == "declared" and not draft.declared:
        replies.append(Reply(_("Nobody did"), "#undeclared", "on"))
    return replies


def _setting(target: str, choices: Iterable[tuple[str, str]]) -> list[Reply]:
    return [Reply(label, target, value) for value, label in choices]


def _row_of(declared: Declared, rows: list[DeclaredRow]) -> int | None:
    """Return the index of the form's row from which a remembered declaration was read."""
    detail = declared.detail
    wanted = declared.by, declared.claim, detail.rank or "", detail.suit or ""
    return next((number for number, row in enumerate(rows) if row == wanted), None)
