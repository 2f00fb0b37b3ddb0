"""These are the routes of the Sheet page, which keeps the score of an evening of real play.

The server keeps nothing. Each request brings the whole evening, as the browser stores it, and one
action in the field `do`, such as `write` or `remove:0-3`. The response has the changed evening and
the parts of the page to redraw.

An evening is a list of matches, and a match has a "row" for each deal or penalty. A deal is entered
as `totals`, from which the table works out the score, as the points that were `written`, or as
`passed`. A "tap" is one press of a button. These are the actions, with what follows the colon:

- `write`, `pass` and `penalty` write a row. `write:NS` or `write:none` also answers the question of
  whose capot it was, `write:won-NS` that of who won a level deal, and `keep` writes a row that was
  refused as impossible.
- `open`, `correct` and `remove` take a row's place, as `match-row`. They show its details, put it
  into the form, or delete it.
- `dealer` takes the seat that deals next. `set` saves the teams' names and the rules, and `rescore`
  applies newly chosen rules to the match under way.
- `match` starts the next match, and `clear` a new evening.
- `look` changes nothing and only draws the page. So do `undo` and `redo`, which the browser has
  already carried out. They bring the evening that was there before in the field `replaced`.
"""

import contextlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request

from ...rules.declarations import QUARTE, QUINTE, TIERCE, points_of, shapes
from ...rules.options import Rules
from ...rules.scoring import BELOT_POINTS
from ...scenario.explanations.arithmetic import shown_rows
from ...scenario.explanations.rulings import explain
from ...support.errors import BelotError
from ...support.language import _
from ...table.notation.names import calling
from ...table.notation.words import CONTRACTS, TEAMS, Bid, Seat
from ...table.totals import all_card_points
from .evening import (
    LONGEST_NAME,
    MOST_MATCHES,
    Evening,
    ScoredRow,
    SheetMatch,
    is_penalty,
    plain_pot,
)
from .evening_file import evening_text
from .pages import yaml_file
from .rule_form import fields_of, read_rules
from .sheet_words import change_between, remarks_on, row_name, row_warning
from .sheet_writing import Question, answered, find_place, row_text, typed_row, write

routes = Blueprint("sheet", __name__, url_prefix="/sheet")
_WRITING = ("write", "keep", "pass", "penalty")
"""These actions write a row. static/sheet_taps.js names them too."""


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
            return _refusal(Evening(), error)
        evening = Evening()
    try:
        with calling(evening.teams):
            # Within `calling`, any message calls the teams by the names that the players gave them.
            news = _apply_action(evening, action, target)
    except BelotError as error:
        return _refusal(evening, error)
    return _render("sheet_parts.html", evening, **news)


@routes.post("/evening.yaml")
def download() -> Response:
    return yaml_file(evening_text(Evening.read(request.form.get("evening", ""))), "evening.yaml")


def _refusal(evening: Evening, error: BelotError) -> str:
    """Say why a tap is refused. A row that the browser has stored goes back into the form."""
    action, _colon, target = request.form.get("do", "").partition(":")
    # The browser stores a tap before it sends it, and the field `tap` has the key that it used.
    is_stored_row = action in _WRITING and request.form.get("tap")
    return _render(
        "sheet_error.html",
        evening,
        error=str(error),
        answers=error.answers if isinstance(error, Question) else (),
        entry={**request.form.to_dict(), **answered(target)} if is_stored_row else None,
    )


def _apply_action(evening: Evening, action: str, target: str) -> dict[str, Any]:
    """Change the evening, and return the `news` that tells sheet_parts.html what to redraw.

    All of its keys are optional:

    - `changed` sends the evening back for the browser to store.
    - `settings` redraws the teams' names and the rules.
    - `show` is the id of the element to bring into view.
    - `opened` is the place of the row whose details are shown.
    - `entry` has the fields to put into the form.
    - `undone` and `redone` name the change that Undo or Redo has made.
    """
    form, sheet_match = request.form, evening.matches[-1]
    if action in _WRITING:
        typed = {**typed_row(action), **answered(target)}
        written_at = write(evening, typed, as_it_is=action == "keep")
        return {"changed": True, "show": f"row-{written_at}" if form.get("place") else ""}
    match action:
        case "look":
            return {"settings": True}
        case "undo" | "redo":  # The browser has already put another evening in place.
            replaced = Evening()
            with contextlib.suppress(BelotError):  # a sheet that can't be read may be cleared
                replaced = Evening.read(form.get("replaced", ""))
            if action == "undo":
                return {"settings": True, "undone": change_between(evening, replaced)}
            return {"settings": True, "redone": change_between(replaced, evening)}
        case "open":
            place = find_place(evening, target) if target else None
            return {"opened": place, "show": "opened"}
        case "correct":
            place = find_place(evening, target)
            sheet_match = evening.matches[place.match]
            row = sheet_match.rows[place.row] if sheet_match.rows[place.row :] else {}
            heading = _("Match {match}, deal {deal}")
            if is_penalty(row):
                heading = _("Match {match}, a penalty")
            deal = sheet_match.deals_before(place.row) + 1
            hidden = {
                "place": str(place),
                "corrected_row": row_text(sheet_match, place.row),
                "heading": heading.format(match=place.match + 1, deal=deal),
            }
            return {"entry": {**row, **hidden}, "show": f"row-{place}"}
        case "remove":
            place = find_place(evening, target, form.get("opened_row"))
            del evening.matches[place.match].rows[place.row : place.row + 1]
        case "dealer":
            sheet_match.set_next_dealer(None if target == sheet_match.next_dealer else Seat(target))
        case "set":
            evening.choose_rules(read_rules(form))
            names = {team: form.get(f"name_{team}", "").strip()[:LONGEST_NAME] for team in TEAMS}
            evening.names = {team: name for team, name in names.items() if name}
        case "rescore":
            evening.choose_rules(Rules.parse(evening.chosen_rules), rescore=True)
        case "match":
            if len(evening.matches) == MOST_MATCHES:
                template = _("An evening has {most} matches at most. Download it, and start anew.")
                raise BelotError(template.format(most=MOST_MATCHES))
            rules = Rules.parse(evening.chosen_rules)
            if sheet_match.rows:
                sheet_match.close()
                evening.matches.append(SheetMatch(dealer=sheet_match.next_dealer))
            evening.choose_rules(rules)
        case "clear":
            evening.matches, evening.next_rules = [SheetMatch(evening.chosen_rules)], None
            return {"changed": True, "settings": True}
        case _:
            abort(400)
    return {"changed": True}


def _render(template: str, evening: Evening, **news: Any) -> str:
    with calling(evening.teams):
        return render_template(
            template,
            evening=evening,
            rule_fields=fields_of(Rules.parse(evening.chosen_rules)),
            match_rules=Rules.parse(evening.matches[-1].rules),
            row_text=row_text,
            longest_name=LONGEST_NAME,
            explain=explain,
            warning_of=row_warning,
            row_name=row_name,
            remarks_on=remarks_on,
            card_points={contract: all_card_points(contract) for contract in CONTRACTS},
            pots={"suit": plain_pot(Bid.CLUBS), "high": plain_pot(Bid.ALL_TRUMPS)},
            run_points=[points_of(shapes(kind)[0]) for kind in (TIERCE, QUARTE, QUINTE)],
            belot_points=BELOT_POINTS,
            shown_rows=shown_rows,
            ask_link=_ask_link,
            news=news,
        )


def _ask_link(scored: ScoredRow, evening: Evening) -> str:
    """Return a link that opens Ask with the row's totals, the score before it and the names."""
    assert scored.deal
    deal = scored.deal
    typed: Mapping[str, object] = scored.row if scored.row.get("kind") == "totals" else {}
    before = {f"score_{team}": deal.score.of(team) for team in TEAMS} | {"hanging": deal.hanging}
    names = {f"name_{team}": evening.name(team) for team in TEAMS}
    fields = {"mode": "totals", **typed, **before, **names, **fields_of(deal.rules)}
    return "/ask#?" + urlencode({name: value for name, value in fields.items() if value})
