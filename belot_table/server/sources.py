"""From the form to a scenario. Taps and totals go through the same reader as any file."""

import io
import itertools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import BelotError
from ..language import _
from ..notation.words import SEATS, TEAMS
from ..render.remembered import plays_of
from ..rules.options import Rules
from ..scenario.formats import documents
from ..scenario.memory import RememberedTrick
from ..scenario.memory_text import trick_lines
from ..scenario.model import Scenario
from ..scenario.nodes import Entries, Items, Node
from ..scenario.places import ScenarioError
from ..scenario.reader import read_all, read_data
from ..scenario.runner import replay
from .drafts import Draft

MOST_TEXT, MOST_DEALS = 100_000, 100
Form = Mapping[str, str]
_SLOTS = {
    **dict.fromkeys(("contract", "dealer"), "contract"),
    **dict.fromkeys(("score", "hanging"), "score"),
    "declared": "declared",
    "totals": "totals",
}
"""By a scenario's key, the part of the form that has it. Any other is among the cards."""


class FieldError(BelotError):
    """Input that gives no ruling. `slot` is the part of the form that has the cause."""

    def __init__(self, slot: str, message: str) -> None:
        super().__init__(message)
        self.slot = slot


def in_form(error: ScenarioError) -> FieldError:
    if error.key is not None:
        return FieldError(_SLOTS.get(error.key, "cards"), error.message)
    template = _("Line {line}: {message}")
    return FieldError("text", template.format(line=error.place.line, message=error.message))


def _read(keys: Mapping[str, Any], rules: Rules) -> Scenario:
    return read_data({key: value for key, value in keys.items() if value}, rules)


def _pair(form: Form, name: str) -> dict[str, str]:
    return {team: text for team in TEAMS if (text := form.get(f"{name}_{team}", "").strip())}


def _totals(form: Form, *names: str) -> dict[str, Any]:
    totals = {name: _pair(form, name) for name in names} | {"capot": form.get("capot")}
    return {key: value for key, value in totals.items() if value}


def _common(form: Form) -> dict[str, Any]:
    contract, declarer, doubling = (form.get(k, "") for k in ("contract", "declarer", "doubling"))
    if (doubling or declarer) and not contract:
        raise FieldError("contract", _("Choose the contract too."))
    return {
        "contract": " ".join(filter(None, (contract, declarer and f"by {declarer}", doubling))),
        "dealer": form.get("dealer"),
        "score": _pair(form, "score"),
        "hanging": form.get("hanging", "").strip(),
    }


def from_totals(form: Form, rules: Rules) -> Scenario | None:
    """None until there is enough to score."""
    totals = _totals(form, "cards", "declarations", "belots")
    if not (form.get("contract") and form.get("declarer") and totals.keys() & {"cards", "capot"}):
        return None
    return _read({**_common(form), "totals": totals}, rules)


def from_taps(form: Form, draft: Draft, rules: Rules) -> Scenario | None:
    """A deal that is known to its end, or to an illegal card, is replayed. Any other is partial."""
    declared: dict[str, list[str]] = {}
    for seat, kind, rank, suit in draft.declared:
        declared.setdefault(seat, []).append(
            f"{kind} {rank and 'to'} {rank} {suit and 'in'} {suit}"
        )
    known = {
        "hands": {seat: " ".join(cards) for seat, cards in draft.hands.items() if cards},
        "tricks": [line for trick in draft.tricks if trick.moves for line in trick_lines(trick)],
        "declared": declared or (form.get("undeclared") and "none"),
        "totals": _totals(form, "cards"),
    }
    if not (any(known.values()) or draft.contract):
        return None
    placed, common = [trick for trick in draft.placed_tricks() if trick.moves], _common(form)
    hands = _whole_hands(draft, placed)
    settled = draft.contract and form.get("declarer") and draft.dealer
    if hands and settled and not (known["declared"] or known["totals"]):
        whole = _read({**common, "hands": hands, "tricks": known["tricks"]}, rules)
        result = replay(whole)
        if result.illegal or result.deal.result:
            return whole
    return _read({"partial": "true", **common, **known}, rules)


def _whole_hands(draft: Draft, placed: list[RememberedTrick]) -> dict[str, str] | None:
    """If all four are known, and the play has no gap."""
    if any(trick.after_gap or not all(trick.moves) for trick in draft.tricks):
        return None
    hands = {seat: list(cards) for seat, cards in draft.hands.items()}
    for seat, card in itertools.chain.from_iterable(map(plays_of, placed)):
        if card and not draft.holder(card):
            hands[seat].append(card)
    whole = all(len(hands[seat]) == 8 for seat in SEATS)
    return {seat: " ".join(cards) for seat, cards in hands.items()} if whole else None


def decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise FieldError("text", _("this is not text; save the file as UTF-8")) from None


def from_text(text: str, number: int) -> tuple[Scenario, int]:
    """The scenario with this number, from 1, and how many the text has."""
    if len(text) > MOST_TEXT:
        raise _too_much()
    data = text.encode()
    roots = list(itertools.islice(documents(io.BytesIO(data), "text"), MOST_DEALS + 1))
    if sum(max([1, *_list_sizes(root)]) for root in roots) > MOST_DEALS:
        raise _too_much()
    *_earlier, found = itertools.islice(read_all(io.BytesIO(data), "text"), max(1, number))
    if isinstance(found, ScenarioError):
        raise found
    if found.house_rules:
        raise FieldError(
            "text",
            _(
                "This scenario names house rules, which are Python code. The table runs none: "
                "use `belot why` with --house-rule."
            ),
        )
    return found, len(roots)


def _list_sizes(root: Node | ScenarioError) -> Iterator[int]:
    """Of the lists that may be deals. They are counted before any sketch is filled in."""
    for value in root.items[1::2] if isinstance(root, Entries) else ():
        if isinstance(value, Items):
            yield sum(isinstance(item, Entries) for item in value.items)


def _too_much() -> FieldError:
    template = _("The table takes {size} characters and {deals} deals. For more, use `belot why`.")
    return FieldError("text", template.format(size=f"{MOST_TEXT:,}", deals=MOST_DEALS))
