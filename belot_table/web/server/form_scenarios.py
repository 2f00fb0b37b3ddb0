"""Turn the form of the Ask page into a scenario.

The page takes a deal as declarations, as totals, as cards that are tapped in, or as pasted text.
The first three are turned into a scenario's keys, and go through the same reader as any file. A
`Draft` holds the cards and the declarations that have been tapped so far.

A "deal from memory", marked `partial`, is one that is not known well enough to replay. `possible`
lists the results that it may have had. Two tick boxes state that something did not happen:
`undeclared` says that nobody declared, and `no_belot` that no belot scored.
"""

import io
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve

from ...render.html.partial_frames import plays_of
from ...rules.options import Rules
from ...scenario.formats import documents, encoding_of
from ...scenario.model import PartialScript, Scenario
from ...scenario.nodes import Entries, Items, Node
from ...scenario.partial.possible import possible
from ...scenario.partial_model import RememberedTrick
from ...scenario.partial_text import trick_lines
from ...scenario.places import ScenarioError
from ...scenario.reader import names_rules, read_all, read_data
from ...scenario.runner import Replay, replay
from ...scenario.writer import record
from ...support.errors import BelotError
from ...support.language import _
from ...table.notation.phrases import Detail, phrase_text
from ...table.notation.words import SEATS, TEAMS, Claim, Rank, Suit
from .drafts import DeclaredRow, Draft
from .house_rules import chosen_in, classes_of

MOST_TEXT, MOST_DEALS = 100_000, 100
Form = Mapping[str, str]
_NO_POINTS = dict.fromkeys(TEAMS, "0")
_SLOTS = {
    **dict.fromkeys(("contract", "dealer"), "contract"),
    **dict.fromkeys(("score", "hanging"), "score"),
    "declared": "declared",
    "totals": "totals",
}
"""The part of the form that gives each key of a scenario. Any other key comes from the cards."""


class FieldError(BelotError):
    """A FieldError says why the input gives no ruling. `slot` is the part of the form at fault."""

    def __init__(self, slot: str, message: str) -> None:
        super().__init__(message)
        self.slot = slot


def in_form(error: ScenarioError) -> FieldError:
    """Return a scenario's error as an error of the part of the form that caused it."""
    if error.key is not None:
        return FieldError(_SLOTS.get(error.key, "cards"), error.message)
    template = _("Line {line}: {message}")
    return FieldError("text", template.format(line=error.place.line, message=error.message))


def _read(keys: Mapping[str, Any], rules: Rules) -> Scenario:
    """Read scenario keys as a file's would be, leaving out the empty ones."""
    return read_data({key: value for key, value in keys.items() if value}, rules)


def refuse_house_rules(form: Form) -> None:
    """Refuse to rule on less than a whole deal while any house rule is in force."""
    if names := chosen_in(form):
        template = _(
            "A deal from memory can't follow a house rule. Give the whole deal by its cards alone, "
            "or switch off {names}."
        )
        raise FieldError("house-rules", template.format(names=", ".join(names)))


def under_house_rules(scenario: Scenario, form: Form) -> Scenario:
    """Return the scenario under the house rules that it names, or else those of the form.

    The result names them, so that it is not replayed without them once it is downloaded.
    """
    names = scenario.house_rules or tuple(chosen_in(form))
    if not names:
        return scenario
    if isinstance(scenario.deals[0], PartialScript) and not scenario.house_rules:
        refuse_house_rules(form)
    try:
        classes = classes_of({name: f"FILE.py:{name}" for name in names})
    except BelotError as missing:
        raise FieldError("text", str(missing)) from None
    return evolve(scenario, house_rules=names).with_house_rules(*classes)


def pair_in(form: Form, name: str) -> dict[str, str]:
    """Return the texts of a field that has a box for each team, without the empty boxes."""
    return {team: text for team in TEAMS if (text := form.get(f"{name}_{team}", "").strip())}


def totals_in(form: Form) -> dict[str, Any]:
    """Return the form's figures as the value of a scenario's `totals`."""
    totals = {name: pair_in(form, name) for name in ("cards", "declarations", "belots")}
    return {key: value for key, value in (totals | {"capot": form.get("capot")}).items() if value}


def contract_in(form: Form) -> str:
    """Return the form's contract as a scenario's `contract` line, or "" if none is chosen."""
    contract, declarer, doubling = (
        form.get(key, "") for key in ("contract", "declarer", "doubling")
    )
    if (doubling or declarer) and not contract:
        raise FieldError("contract", _("Choose the contract too."))
    return " ".join(filter(None, (contract, declarer and f"by {declarer}", doubling)))


def _common_keys(form: Form) -> dict[str, Any]:
    return {
        "contract": contract_in(form),
        "dealer": form.get("dealer"),
        "score": pair_in(form, "score"),
        "hanging": form.get("hanging", "").strip(),
    }


def _declared(rows: Iterable[DeclaredRow]) -> dict[str, list[str]]:
    """Return the rows as the value of a scenario's `declared`."""
    declared: dict[str, list[str]] = {}
    for seat, kind, rank, suit in rows:
        detail = Detail(Rank(rank) if rank else None, Suit(suit) if suit else None)
        declared.setdefault(seat, []).append(phrase_text(Claim(kind), detail))
    return declared


def _announced_keys(form: Form, draft: Draft) -> dict[str, Any]:
    """Return the keys `declared` and `totals`, as far as the form gives them."""
    declared, totals = _declared(draft.declared), totals_in(form)
    if form.get("no_belot"):
        if any(text.strip("0") for text in totals.get("belots", {}).values()):
            raise FieldError("totals", _("Belots have points, but it is ticked that none scored."))
        totals["belots"] = _NO_POINTS
    return {"declared": declared or (form.get("undeclared") and "none"), "totals": totals}


def from_declarations(form: Form, draft: Draft, rules: Rules) -> Scenario | None:
    """Return the scenario of the contract and the declarations alone, or None if there are none."""
    rows = [row for row in draft.declared if row.kind != Claim.BELOT]
    keys = {"partial": "true", "contract": form.get("contract"), "declared": _declared(rows)}
    return _read(keys, rules) if rows else None


def from_totals(form: Form, draft: Draft, rules: Rules) -> Scenario | None:
    """Return the scenario of the totals, or None until there is enough to score.

    Declarations that are named must still be compared, so they make it a deal from memory.
    """
    said = _announced_keys(form, draft)
    totals = said["totals"]
    if draft.declared or (said["declared"] and "declarations" in totals):
        if all(row.kind != Claim.BELOT for row in draft.declared):
            totals["belots"] = _NO_POINTS | totals.get("belots", {})
        return _read({"partial": "true", **_common_keys(form), **said}, rules)
    if not (form.get("contract") and form.get("declarer") and totals.keys() & {"cards", "capot"}):
        return None
    return _read({**_common_keys(form), "totals": totals}, rules)


def from_taps(form: Form, draft: Draft, rules: Rules) -> Scenario | None:
    """Return the scenario of the tapped cards, or None if nothing has been entered.

    A deal that is known to its end, or to an illegal card, can be replayed. Any other is a deal
    from memory.
    """
    said = _announced_keys(form, draft)
    known = {
        "hands": {seat: " ".join(cards) for seat, cards in draft.hands.items() if cards},
        "tricks": [line for trick in draft.tricks if trick.moves for line in trick_lines(trick)],
    }
    if not (any((known | said).values()) or draft.contract):
        return None
    placed, common = [trick for trick in draft.placed_tricks() if trick.moves], _common_keys(form)
    hands = _whole_hands(draft, placed)
    remembered = {"partial": "true", **common, **known, **said}
    if hands and draft.contract and form.get("declarer") and draft.dealer:
        whole = _read({**common, "hands": hands, "tricks": known["tricks"]}, rules)
        result = replay(under_house_rules(whole, form))
        if result.illegal or (result.deal.result and not any(said.values())):
            return result.scenario
        if result.deal.result:
            return _with_facts(result, under_house_rules(_read(remembered, rules), form))
    return _read(remembered, rules)


def _with_facts(whole: Replay, remembered: Scenario) -> Scenario:
    """Combine a deal whose cards are all known with the declarations and totals that are given.

    The deal stays whole if these facts agree with it, or settle who kept silent. A fact that can't
    be true of it is an error.
    """
    possibilities, scored = possible(remembered), whole.deal.result
    assert scored
    if (possibilities.declarations, possibilities.belots) == (
        [scored.declarations],
        [scored.belots],
    ):
        return whole.scenario
    results = possibilities.points or []
    example = possibilities.example("points", results[0]) if len(results) == 1 else None
    return record(example) if example else remembered


def _whole_hands(draft: Draft, placed: list[RememberedTrick]) -> dict[str, str] | None:
    """Return the four hands if all their cards are known and the play has no gap, or else None."""
    if any(trick.after_gap or not all(trick.moves) for trick in draft.tricks):
        return None
    hands = {seat: list(cards) for seat, cards in draft.hands.items()}
    for seat, card in itertools.chain.from_iterable(map(plays_of, placed)):
        if card and not draft.holder(card):
            hands[seat].append(card)
    whole = all(len(hands[seat]) == 8 for seat in SEATS)
    return {seat: " ".join(cards) for seat, cards in hands.items()} if whole else None


def decoded(data: bytes) -> str:
    """Return the text of a file that the user opens on the page."""
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise FieldError("text", _("this is not text; save the file as UTF-8")) from None


def from_text(text: str, number: int) -> tuple[Scenario, int, Rules | None]:
    """Return one scenario of a pasted text, how many the text has, and the rules that it names.

    `number` counts from 1. The rules are None if the scenario names none.
    """
    if len(text) > MOST_TEXT:
        raise _too_much()
    data = text.encode()
    roots = list(itertools.islice(documents(io.BytesIO(data), "text"), MOST_DEALS + 1))
    if sum(max([1, *_list_sizes(root)]) for root in roots) > MOST_DEALS:
        raise _too_much()
    *earlier, scenario = itertools.islice(read_all(io.BytesIO(data), "text"), max(1, number))
    if isinstance(scenario, ScenarioError):
        raise scenario
    root = roots[len(earlier)]
    assert not isinstance(root, ScenarioError)
    return scenario, len(roots), scenario.rules if names_rules(root) else None


def _list_sizes(root: Node | ScenarioError) -> Iterator[int]:
    """Yield the number of mappings in each top-level list, since any such list may be `deals`.

    They are counted before any sketch is filled in, so that too many are refused quickly.
    """
    # `Entries` is a YAML mapping, whose items are keys and values in turn. `Items` is a list.
    for value in root.items[1::2] if isinstance(root, Entries) else ():
        if isinstance(value, Items):
            yield sum(isinstance(item, Entries) for item in value.items)


def _too_much() -> FieldError:
    template = _("The table takes {size} characters and {deals} deals. For more, use `belot why`.")
    return FieldError("text", template.format(size=f"{MOST_TEXT:,}", deals=MOST_DEALS))
