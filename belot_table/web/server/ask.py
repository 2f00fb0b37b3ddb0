"""These are the routes of the Ask page, which gives the ruling on a disputed deal.

The server keeps nothing: static/ask.js posts the whole form each time, and gets back the parts to
redraw.

The field `mode` is the player's question: "declarations", "belot", "totals" for what is written,
"cards" for a whole deal, or "text" for a pasted scenario. It is empty until one is chosen. Each
reads only the fields that it shows. A `Draft` is the cards and declarations tapped in so far. An
`InForce` is the rules of the answer, which are the page's unless a pasted scenario names its own. A
"figure" is the points, the declarations or the belots.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, Response, g, render_template, request
from werkzeug.datastructures import MultiDict

from ...render.html.faces import fanned, move_face
from ...render.html.frame import Frame, LaidTrick, Picture
from ...render.html.partial_frames import plays_of
from ...rules.options import ARENA, Rules
from ...scenario.lead import Lead
from ...scenario.model import Scenario
from ...scenario.other_rules import under
from ...scenario.partial import questions
from ...scenario.places import ScenarioError
from ...support.errors import BelotError, HouseRuleError
from ...support.language import _
from ...table.notation.names import calling
from ...table.notation.words import KINDS, SEATS, SUITS, TEAMS, Claim, Seat
from . import form_scenarios
from .answers import Ruling, rule_on
from .belot_question import rule_on_belot
from .drafts import TRICKS, Draft
from .evening import LONGEST_NAME
from .form_scenarios import FieldError, under_house_rules
from .pages import as_file
from .replies import as_a_choice, field_choices, rank_choices, replies_to
from .rule_form import fields_of
from .rules_in_force import InForce, rules_in_force

routes = Blueprint("ask", __name__, url_prefix="/ask")
_DEFAULTS = {"mode": "", **fields_of(ARENA)}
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
    topic: str | None = None
    """The topic is the figure that the player asks about, if that is known."""
    names_house_rules: bool = False
    """This is true if the pasted text names house rules, which replace the page's choice."""


@routes.before_request
def use_the_teams_names() -> None:
    """Call the teams by the names that a row of the Sheet has brought along, if any."""
    if request.endpoint == "ask.open_file" or request.form.get("mode") == "text":
        return
    names = {team: request.form.get(f"name_{team}", "")[:LONGEST_NAME] for team in TEAMS}
    if all(names.values()):
        g.scope.enter_context(calling(names))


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
        if question:
            alone = request.form.get("mode") == "declarations"
            answer = rule_on(
                question.scenario, in_force.scenario_rules, question.topic, alone=alone
            )
        else:
            answer = _without_a_scenario(in_force.rules)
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
    replies = []
    if request.form.get("mode") != "text":
        draft, lead = Draft.read(request.form), answer.lead
        if request.form.get("mode") == "cards" and lead.question and not _has_facts(draft):
            lead = _without_a_scenario(in_force.rules).lead  # it is too early to ask for more
        replies = replies_to(lead.question, draft)
        answer = answer._replace(lead=lead._replace(question=as_a_choice(lead.question)))
    return render_template(
        "ask_ruling.html", ruling=answer, replies=replies, question=question, in_force=in_force
    )


def _has_facts(draft: Draft) -> bool:
    """Tell whether any card, announcement or figure of the deal has been entered."""
    cards = draft.played or any(draft.hands.values())
    return bool(cards or draft.declared or form_scenarios.totals_in(request.form))


def _without_a_scenario(rules: Rules) -> Ruling:
    """Rule on a belot from its three facts, or else ask for the first thing that is needed."""
    form = request.form
    match form.get("mode", "cards"):
        case "belot":
            form_scenarios.refuse_house_rules(form)
            return rule_on_belot(form, rules)
        case "declarations":
            return Ruling(Lead(_("Tap each declaration that was announced.")))
        case "totals" if not form.get("contract"):
            return Ruling(Lead("", question=questions.contract_question()))
        case "totals" if not form.get("declarer"):
            return Ruling(Lead("", question=questions.declarer_question()))
        case "totals":
            return Ruling(Lead("", question=questions.card_points_question()))
        case "cards":
            return Ruling(Lead(_("Enter what you know. Nothing else is made up.")))
        case "text":
            return Ruling(Lead(_("Open or paste a scenario.")))
    return Ruling(Lead(_("Choose your question.")))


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
    """Read the deal that is entered in the form's own fields, once there is enough of it."""
    form, draft = request.form, Draft.read(request.form)
    match form.get("mode", "cards"):
        case "declarations":
            scenario, topic = form_scenarios.from_declarations(form, draft, rules), "declarations"
        case "totals":
            scenario, topic = form_scenarios.from_totals(form, draft, rules), "points"
        case "cards":
            scenario, topic = form_scenarios.from_taps(form, draft, rules), _topic(draft)
        case _:
            return None
    return _Question(under_house_rules(scenario, form), topic=topic or None) if scenario else None


def _topic(draft: Draft) -> str:
    """Guess what a whole deal is entered to settle, or return "" if the form gives no sign."""
    kinds = {row.kind for row in draft.declared}
    if form_scenarios.pair_in(request.form, "cards"):
        return "points"
    if kinds - {Claim.BELOT}:
        return "declarations"
    return "belots" if kinds else ""


def _context(form: MultiDict[str, str], draft: Draft | None = None) -> dict[str, Any]:
    draft = draft or Draft.read(form)
    return {
        "form": _DEFAULTS | form.to_dict(),
        "draft": draft,
        "placed": draft.placed_tricks(),
        "frame": _frame(draft, form.get("declarer")),
        "kinds": (*KINDS, Claim.BELOT),
        "rank_choices": rank_choices,
        "field_choices": field_choices(),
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
