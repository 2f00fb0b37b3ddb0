"""This module takes a row from the Sheet page's form, and writes it into the evening.

A row is one deal or one penalty. If its score depends on something that was not typed, or no deal
gives it, the row is held back with a `Question` for the players.
"""

import json
from typing import NamedTuple

from flask import abort, request

from ...scenario.explanations.caveats import impossibility, open_capot
from ...support.errors import BelotError
from ...support.language import _
from ...table.deal import Deal
from ...table.inspection import capot_blocking_the_win
from ...table.notation.names import say
from ...table.notation.words import TEAMS, Team
from .evening import LONGEST_FIELD, MOST_ROWS, NO_CAPOT, Evening, Row, SheetMatch, WinnersInDoubt

_WON = "won-"
_TEAM_FIELDS = {
    "totals": ("cards", "declarations", "belots"),
    "written": ("written",),
    "penalty": ("penalty",),
    "passed": (),
}
"""Each kind of row has these fields once for each team, as in `cards_NS` and `cards_EW`."""
_SINGLE_FIELDS = {
    "totals": ("contract", "declarer", "doubling", "capot"),
    "written": ("hanging", "capot", "adds_hanging", "winners"),
    "penalty": (),
    "passed": (),
}


class Place(NamedTuple):
    """A Place is the index of a match and of a row in it. The row may be just past the last."""

    match: int
    row: int

    def __str__(self) -> str:
        return f"{self.match}-{self.row}"


class Answer(NamedTuple):
    """An Answer is a button under a question. `action` is the value that it sends in `do`."""

    id: str
    action: str
    label: str


class Question(BelotError):
    """A Question holds a row back until the players have chosen one of its answers."""

    def __init__(self, text: str, *answers: Answer) -> None:
        super().__init__(text)
        self.answers = answers


def answered(target: str) -> Row:
    """Return the field that an answer gives. `target` is what follows the colon in its action."""
    if target in (*TEAMS, NO_CAPOT):
        return {"capot": target}
    return {"winners": target.removeprefix(_WON)} if target.startswith(_WON) else {}


def row_text(sheet_match: SheetMatch, row: int) -> str:
    """Give the text by which a later tap names this row. The place after the last has one too."""
    return json.dumps(sheet_match.rows[row : row + 1])


def find_place(evening: Evening, text: str, seen: str | None = None) -> Place:
    """Find the place that a tap names, if it still has the row that the player saw there.

    Another tab, or a tap that waited, may have moved the rows meanwhile.
    """
    for number, sheet_match in enumerate(evening.matches):
        for row in range(len(sheet_match.rows) + 1):
            place = Place(number, row)
            if str(place) == text and (not seen or seen == row_text(sheet_match, row)):
                return place
    raise BelotError(_("That row is no longer on the sheet."))


def typed_row(action: str) -> Row:
    """Read from the form the fields that its kind of row has, and leave out the empty ones."""
    form = request.form.to_dict()
    kind = {"pass": "passed", "penalty": "penalty"}.get(action, form.get("kind", ""))
    if action == "penalty":  # The figures were typed into the fields of a deal.
        form |= {f"penalty_{team}": form.get(f"written_{team}", "") for team in TEAMS}
    if kind not in _TEAM_FIELDS:
        abort(400)
    names = [
        *_SINGLE_FIELDS[kind],
        *(f"{pair}_{team}" for pair in _TEAM_FIELDS[kind] for team in TEAMS),
    ]
    typed = {name: form.get(name, "").strip() for name in names}
    if any(len(text) > LONGEST_FIELD for text in typed.values()):
        raise BelotError(_("That is too much to send to the table."))
    return {"kind": kind} | {name: text for name, text in typed.items() if text}


def write(evening: Evening, row: Row, *, as_it_is: bool) -> Place:
    """Write a row at the place that the form names, or else at the end, and return that place.

    With `as_it_is`, the row is kept even if no deal could give its points.
    """
    place = Place(len(evening.matches) - 1, len(evening.matches[-1].rows))
    if named := request.form.get("place"):
        place = find_place(evening, named, request.form.get("corrected_row"))
    sheet_match = evening.matches[place.match]
    if place.row == MOST_ROWS:
        raise BelotError(_("A match has {most} deals at most.").format(most=MOST_ROWS))
    sheet_match.rows[place.row : place.row + 1] = [row]
    scored = [*sheet_match.scored_rows()][place.row]
    if isinstance(scored.fault, WinnersInDoubt):
        teams = (Answer(f"won-{team}", f"write:{_WON}{team}", evening.name(team)) for team in TEAMS)
        raise Question(str(scored.fault), *teams)
    if scored.fault:
        raise scored.fault
    if scored.deal and (team := _capot_to_ask_about(scored.deal)):
        if not as_it_is:
            raise Question(
                say(_("Was it a capot? {team} may have taken every trick."), team=team),
                Answer("was-capot", f"write:{team}", _("Yes, a capot")),
                Answer("no-capot", f"write:{NO_CAPOT}", _("No capot")),
            )
        # The players are offered "keep" only after they have answered that it was no capot.
        sheet_match.rows[place.row] = {**row, "capot": NO_CAPOT}
    if scored.deal and not as_it_is and (warning := impossibility(scored.deal)):
        raise Question(
            warning,
            Answer("keep", "keep", _("Keep it all the same")),
            Answer("as-penalty", "penalty", _("It is a penalty")),
        )
    return place


def _capot_to_ask_about(deal: Deal) -> Team | None:
    """Return the team about whose possible capot the players must be asked, or None.

    `open_capot` gives a team that may have taken every trick, as far as the row tells. With totals
    that always matters, since a capot changes the points. Written points are final, so there it
    matters only if it decides whether the match is won, as a capot can't end one.
    `capot_blocking_the_win` gives the team only in that case.
    """
    # A result's `cause` is the arithmetic behind it, which a written or a passed deal lacks.
    is_from_totals = deal.result and deal.result.cause
    return open_capot(deal) if is_from_totals else capot_blocking_the_win(deal)
