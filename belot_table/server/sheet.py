"""The evening's score sheet. Each request brings all of it, and the server keeps nothing."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request

from ..errors import BelotError
from ..explanations.arithmetic import shown_rows
from ..explanations.caveats import impossibility
from ..explanations.rulings import explain
from ..language import _
from ..notation.names import calling
from ..notation.words import TEAMS, Seat
from ..rules.options import Rules
from .evening import LONGEST_FIELD, LONGEST_NAME, MOST_MATCHES, MOST_ROWS, Evening, Line, Paper, Row
from .pages import yaml_file
from .rule_form import fields_of, read_rules

routes = Blueprint("sheet", __name__, url_prefix="/sheet")
_PAIRS = {"totals": ("cards", "declarations", "belots"), "written": ("written",), "passed": ()}
_SINGLES = {
    "totals": ("contract", "declarer", "doubling", "capot"),
    "written": ("hanging", "capot"),
    "passed": (),
}


class _Place(NamedTuple):
    """A match and a row of it, from 0. The row may be the one after the last."""

    match: int
    row: int

    def __str__(self) -> str:
        return f"{self.match}-{self.row}"


@routes.get("")
def page() -> str:
    return _render("sheet.html", Evening())


@routes.post("")
def act() -> str:
    form = request.form
    action, _colon, target = form.get("do", "").partition(":")
    try:
        evening = Evening.read(form.get("evening", ""))
    except BelotError as error:
        if action != "clear":
            return render_template("sheet_error.html", error=str(error), keeping=None)
        evening = Evening()
    try:
        with calling(evening.teams):
            news = _take(evening, action, target)
    except BelotError as error:
        keeping = isinstance(error, _Impossible)
        return render_template("sheet_error.html", error=str(error), keeping=keeping)
    return _render("sheet_parts.html", evening, **news)


@routes.post("/evening.yaml")
def download() -> Response:
    return yaml_file(Evening.read(request.form.get("evening", "")).scenarios(), "evening.yaml")


class _Impossible(BelotError):
    """Written points that no deal gives. The players may still keep them."""


def _take(evening: Evening, action: str, target: str) -> dict[str, Any]:
    """Changes the evening, and returns what the page needs to know of that."""
    form, paper = request.form, evening.matches[-1]
    match action:
        case "look":
            return {"settings": True, "entry": {} if form.get("place") else None}
        case "cancel":
            return {"entry": {}}
        case "open":
            place = _place(evening, target) if target else None
            return {"opened": place, "show": "opened"}
        case "correct":
            place = _place(evening, target)
            rows = evening.matches[place.match].rows
            return {
                "entry": rows[place.row] if rows[place.row :] else {},
                "place": place,
                "show": "entry",
            }
        case "write" | "keep" | "pass":
            row = _row("passed" if action == "pass" else form.get("kind", ""))
            _write(evening, row, as_it_is=action == "keep")
            return {"changed": True, "entry": {}, "show": "standing"}
        case "remove":
            place = _place(evening, target)
            del evening.matches[place.match].rows[place.row : place.row + 1]
            return {"changed": True, "entry": {} if form.get("place") else None}
        case "dealer":
            paper.let_deal(None if target == paper.next_dealer else Seat(target))
        case "set":
            paper.rules = str(read_rules(form))
            names = {team: form.get(f"name_{team}", "").strip()[:LONGEST_NAME] for team in TEAMS}
            evening.names = {team: name for team, name in names.items() if name}
        case "match":
            if len(evening.matches) == MOST_MATCHES:
                template = _("An evening has {most} matches at most. Download it, and start anew.")
                raise BelotError(template.format(most=MOST_MATCHES))
            if paper.rows:
                evening.matches.append(Paper(paper.rules, paper.next_dealer))
            return {"changed": True, "entry": {}, "show": "standing"}
        case "clear":
            evening.matches = [Paper(paper.rules)]
            return {"changed": True, "entry": {}, "settings": True}
        case _:
            abort(400)
    return {"changed": True}


def _place(evening: Evening, text: str) -> _Place:
    for number, paper in enumerate(evening.matches):
        for row in range(len(paper.rows) + 1):
            if str(place := _Place(number, row)) == text:
                return place
    raise BelotError(_("That row is no longer on the sheet."))


def _row(kind: str) -> Row:
    if kind not in _PAIRS:
        abort(400)
    names = [*_SINGLES[kind], *(f"{pair}_{team}" for pair in _PAIRS[kind] for team in TEAMS)]
    typed = {name: request.form.get(name, "").strip() for name in names}
    if any(len(text) > LONGEST_FIELD for text in typed.values()):
        abort(413)
    return {"kind": kind} | {name: text for name, text in typed.items() if text}


def _write(evening: Evening, row: Row, *, as_it_is: bool) -> None:
    """In the place that the form names, or else at the end."""
    end = _Place(len(evening.matches) - 1, len(evening.matches[-1].rows))
    place = _place(evening, request.form.get("place") or str(end))
    paper = evening.matches[place.match]
    if place.row == MOST_ROWS:
        raise BelotError(_("A match has {most} deals at most.").format(most=MOST_ROWS))
    paper.rows[place.row : place.row + 1] = [row]
    _typed, deal, fault = [*paper.lines()][place.row]
    if deal is None:
        raise BelotError(fault)
    if not as_it_is and (warning := impossibility(deal)):
        raise _Impossible(warning)


def _render(template: str, evening: Evening, **news: Any) -> str:
    with calling(evening.teams):
        return render_template(
            template,
            evening=evening,
            rule_fields=fields_of(Rules.parse(evening.matches[-1].rules)),
            longest_name=LONGEST_NAME,
            explain=explain,
            warning_of=impossibility,
            shown_rows=shown_rows,
            ask_link=_ask_link,
            news=news,
        )


def _ask_link(line: Line) -> str:
    """Ask with what the row knows: its totals if it has any, and the sheet before it."""
    assert line.deal
    deal = line.deal
    typed: Mapping[str, object] = line.row if line.row.get("kind") == "totals" else {}
    before = {f"score_{team}": deal.score.of(team) for team in TEAMS} | {"hanging": deal.hanging}
    fields = {"mode": "totals", **typed, **before, **fields_of(deal.rules)}
    return "/ask#?" + urlencode({name: value for name, value in fields.items() if value})
