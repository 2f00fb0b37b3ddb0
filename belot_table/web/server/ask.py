"""These are the routes of the Ask page, which gives the ruling on a disputed deal.

The player taps the cards in, gives only the totals, or pastes a scenario. The server keeps nothing:
static/ask.js posts the whole form each time, and gets back the parts to redraw.

The field `mode` says which of the three it is: "cards", "totals" or "text". A `Draft` is the cards
and declarations tapped in so far. An `InForce` is the rules of the answer, which are the page's
unless a pasted scenario names its own. A "figure" is the points, the declarations or the belots.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, Response, render_template, request
from werkzeug.datastructures import MultiDict

from ...render.html.faces import fanned, move_face
from ...render.html.frame import Frame, LaidTrick, Picture
from ...render.html.partial_frames import plays_of
from ...rules.options import ARENA, Rules
from ...scenario.model import Scenario
from ...scenario.other_rules import under
from ...scenario.partial.descriptions import rank_text
from ...scenario.places import ScenarioError
from ...support.errors import BelotError, HouseRuleError
from ...support.language import _
from ...table.notation.words import KINDS, RANKS, SEATS, SUITS, Claim, Seat
from . import form_scenarios
from .answers import rule_on
from .drafts import TRICKS, Draft
from .form_scenarios import FieldError, under_house_rules
from .pages import as_file
from .rule_form import fields_of
from .rules_in_force import InForce, rules_in_force

routes = Blueprint("ask", __name__, url_prefix="/ask")
_DEFAULTS = {"mode": "cards", **fields_of(ARENA)}
_EDITS: dict[str, Callable[[Draft, str], None]] = {
    "tap": Draft.tap,
    "aim": Draft.aim,
    "choose": Draft.choose,
    "back": lambda draft, _value: draft.take_back(),
    "silent": lambda draft, _value: draft.toggle_silence(),
    "remove": lambda draft, _value: draft.remove_trick(),
    "declare": Draft.declare,
    "undeclare": Draft.undeclare,
}
"""This table maps the name of each editing button to what it does to the draft."""


class _Question(NamedTuple):
    """A _Question is the scenario that the player asks about."""

    scenario: Scenario
    scenarios: int = 1
    """This is the number of scenarios in the pasted text."""
    topic: str = "points"
    """The topic is the figure that the player seems to be asking about."""
    names_house_rules: bool = False
    """This is true if the pasted text names house rules, which replace the page's choice."""


@routes.get("")
def page() -> str:
    return render_template("ask.html", **_context(MultiDict()))


@routes.post("/restore")
def restore() -> str:
    """Draw the whole form anew from fields that the browser stored, or that a link brought."""
    return render_template("ask_form.html", **_context(request.form))


@routes.post("/edit")
def edit() -> str:
    """Apply one tap to the draft, and return the parts of the form that it may change."""
    draft, error = Draft.read(request.form), ""
    try:
        for name in _EDITS.keys() & request.form.keys():
            _EDITS[name](draft, request.form[name])
    except BelotError as refused:
        error = str(refused)
    return render_template("ask_edited.html", **_context(request.form, draft), error=error)


@routes.post("/open")
def open_file() -> str:
    """Decode an uploaded scenario file, and have the page put its text into the form."""
    try:
        # `fill` is the fields that the page must set. `number` picks a scenario of the text, and
        # `read` remembers the rules of the last one, so it is cleared.
        fill = {"text": form_scenarios.decoded(request.get_data()), "number": "1", "read": ""}
    except FieldError as error:
        return render_template("ask_ruling.html", error=error)
    return render_template("fill.html", fill=fill)


@routes.post("/ruling")
def ruling() -> str:
    """Return the ruling on what the form holds, or an error beside the entry that causes it."""
    question = in_force = None
    try:
        question, in_force = _pasted()
        question = question or _entered(in_force.rules)
        answer = question and rule_on(question.scenario, in_force.scenario_rules, question.topic)
    except FieldError as error:
        return render_template("ask_ruling.html", error=error, in_force=in_force)
    except HouseRuleError as error:
        failure = FieldError("house-rules", str(error))
        return render_template("ask_ruling.html", error=failure, in_force=in_force)
    except ScenarioError as error:
        return render_template(
            "ask_ruling.html",
            error=form_scenarios.in_form(error),
            question=question,
            in_force=in_force,
        )
    return render_template("ask_ruling.html", ruling=answer, question=question, in_force=in_force)


@routes.post("/deal.<any(yaml, html, view):kind>")
def download(kind: str) -> Response:
    question, in_force = _pasted()
    question = question or _entered(in_force.rules)
    if question is None:
        raise BelotError(_("There is no deal to send yet."))
    return as_file(question.scenario, kind)


def _pasted() -> tuple[_Question | None, InForce]:
    """Read the pasted scenario, if that is what is asked about, and choose the answer's rules."""
    form = request.form
    if form.get("mode") != "text" or not form.get("text", "").strip():
        return None, rules_in_force(form)
    number = min(form.get("number", 1, int), form_scenarios.MOST_DEALS)
    scenario, count, names_rules = form_scenarios.from_text(form["text"], number)
    in_force = rules_in_force(form, scenario if names_rules else None)
    ruled = under_house_rules(under(scenario, in_force.rules), form)
    return _Question(ruled, count, names_house_rules=bool(scenario.house_rules)), in_force


def _entered(rules: Rules) -> _Question | None:
    """Read the deal that is tapped in or given by its totals, once there is enough of it."""
    form = request.form
    if form.get("mode") == "text":
        return None
    draft = Draft.read(form)
    read_scenario = (
        form_scenarios.from_totals if form.get("mode") == "totals" else form_scenarios.from_taps
    )
    scenario = read_scenario(form, draft, rules)
    return _Question(under_house_rules(scenario, form), topic=_topic(draft)) if scenario else None


def _topic(draft: Draft) -> str:
    """Guess what the player asks about from the announcements that were entered."""
    kinds = {row.kind for row in draft.declared}
    if kinds - {Claim.BELOT}:
        return "declarations"
    return "belots" if kinds else "points"


def _context(form: MultiDict[str, str], draft: Draft | None = None) -> dict[str, Any]:
    draft = draft or Draft.read(form)
    return {
        "form": _DEFAULTS | form.to_dict(),
        "draft": draft,
        "placed": draft.placed_tricks(),
        "frame": _frame(draft, form.get("declarer")),
        "kinds": (*KINDS, Claim.BELOT),
        "ranks": RANKS,
        "rank_text": lambda rank: rank_text(rank.code),
        "suits": SUITS,
        "most_text": form_scenarios.MOST_TEXT,
    }


def _frame(draft: Draft, declarer: str | None) -> Frame:
    """Draw the hands as they were dealt or, while tricks are entered, the last trick with cards."""
    playing = draft.target == TRICKS
    tricks = draft.placed_tricks() if playing else ()
    begun = [trick for trick in tricks if trick.moves]
    lying = plays_of(begun[-1]) if begun else []
    played = set(draft.played if playing else ())
    whole_tricks = sum(len(trick.moves) == 4 for trick in tricks)
    in_open_trick = dict(lying) if len(lying) < 4 else {}
    picture = Picture(
        dealer=draft.dealer,
        hands={
            seat: fanned({*draft.hands[seat]} - played, 8 - whole_tricks - (seat in in_open_trick))
            for seat in SEATS
        },
        calls={
            seat: move_face(draft.contract)
            for seat in SEATS
            if draft.contract and seat == declarer and not begun
        },
        tricks={1: LaidTrick(lying)},
    )
    if not playing:
        return Frame(picture=picture, seat=Seat(draft.target))
    leader, laid = tricks[-1].leader, len(tricks[-1].moves)
    return Frame(
        picture=picture, seat=SEATS[(leader.code + laid) % 4] if leader and laid < 4 else None
    )
