"""This module words the Sheet page's rows, and the change that Undo or Redo has made.

An evening is a list of matches, and a match has a "row" for each deal or penalty.
"""

from ...render.html.faces import DOUBLING_SIGNS, move_face
from ...scenario.explanations.caveats import impossibility
from ...support.language import _, ngettext
from ...table.deal import Deal
from ...table.inspection import capot_blocking_the_win
from ...table.notation.names import outcome_name, say
from ...table.notation.words import CONTRACTS, Outcome, Team
from .evening import Evening, Row, ScoredRow, SheetMatch, is_penalty


def row_name(row: Row) -> str:
    """Return what stands in a row's first column: its contract and any contra, or its kind."""
    if is_penalty(row):
        return _("Penalty")
    if row.get("kind") == "passed":
        return _("pass")
    contracts = [move_face(bid) for bid in CONTRACTS if bid == row.get("contract")]
    return " ".join([*contracts, DOUBLING_SIGNS.get(row.get("doubling", ""), "")]).strip()


def remarks_on(scored: ScoredRow, team: Team) -> str:
    """Return what stands under a team's figure: that it went inside, had a capot, left points
    hanging or collected them."""
    if not (scored.deal and (result := scored.deal.result)):
        return ""
    remarks, hung = [], scored.deal.hanging
    # Of a deal that is only written, the declarers of a tie are the team that wrote less.
    declarers = result.cause.declarers if result.cause else min(Team, key=result.points.of)
    if team is declarers and result.outcome is Outcome.INSIDE:
        remarks.append(outcome_name(result.outcome))
    if scored.row.get("capot") == team:
        remarks.append(_("capot"))
    if team is declarers and (hangs := result.hanging - hung) > 0:
        remarks.append(ngettext("{n} hangs", "{n} hang", hangs).format(n=hangs))
    if hung and not result.hanging and _collects(scored, team):
        remarks.append(_("with {n} that hung").format(n=hung))
    return ", ".join(remarks)


def _collects(scored: ScoredRow, team: Team) -> bool:
    """Tell whether the sheet has added the points that hung to this team's figure."""
    if scored.deal and scored.deal.result and (sheet := scored.deal.result.cause):
        return bool(sheet.collected.of(team))
    return bool(scored.row.get("adds_hanging")) and max(Team, key=scored.points.of) is team


def row_warning(deal: Deal) -> str | None:
    """Return the warning under a row: a capot that would keep the match going, or impossible
    points."""
    if team := capot_blocking_the_win(deal):
        template = _(
            "This wins the match, unless {team} took every trick. Correct it to say which."
        )
        return say(template, team=team)
    return impossibility(deal)


def change_between(before: Evening, after: Evening) -> str:
    """Name the change that one tap made of an evening, as in "deal 3, ♥, We 10 : They 6"."""
    if len(after.matches) > len(before.matches):
        return _("the start of match {number}").format(number=len(after.matches))
    rows = [sum(len(match.rows) for match in evening.matches) for evening in (before, after)]
    if len(after.matches) < len(before.matches) or rows[0] > rows[1] + 1:
        return _("the clearing of the sheet")
    for number, (old, new) in enumerate(zip(before.matches, after.matches, strict=True), 1):
        if old.rows != new.rows:
            change = _change_of_rows(old, new)
            if number == len(after.matches):
                return change
            return _("{change}, in match {number}").format(change=change, number=number)
    if before.names != after.names:
        return _("the change of names")
    if before.matches[-1].dealer != after.matches[-1].dealer:
        return _("the change of dealer")
    return _("the change of rules")


def _change_of_rows(old: SheetMatch, new: SheetMatch) -> str:
    pairs = enumerate(zip(old.rows, new.rows, strict=False))
    place = next((n for n, (was, now) in pairs if was != now), min(len(old.rows), len(new.rows)))
    if len(new.rows) < len(old.rows):
        return _("the removal of {row}").format(row=_row_in_full(old, place))
    if len(new.rows) == len(old.rows):
        return _("the correction to {row}").format(row=_row_in_full(new, place))
    return _row_in_full(new, place)


def _row_in_full(match: SheetMatch, place: int) -> str:
    scored = [*match.scored_rows()][place]
    if is_penalty(scored.row):
        return say(_("a penalty ({points})"), points=scored.points)
    facts = [row_name(scored.row), say("{points}", points=scored.points)]
    shown = ", ".join(filter(None, facts[: 1 if scored.row.get("kind") == "passed" else 2]))
    return _("deal {number} ({facts})").format(number=match.deals_before(place) + 1, facts=shown)
