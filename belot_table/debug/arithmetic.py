"""A deal's score sheet, line by line, from what the scorekeeper recorded."""

from ..table.events import DealScored
from ..table.records import ZERO, Pair, Sheet
from ..table.words import Outcome, Team
from .narration import contract_name


def sheet_rows(scored: DealScored) -> list[tuple[str, Pair]]:
    sheet = scored.cause
    if sheet is None:
        return [("Score", scored.score)]
    taken = Pair(*(sheet.cards.of(team) + sheet.last_trick.of(team) for team in Team))
    optional = [
        ("Again for no trumps", taken if sheet.trick_factor > 1 else ZERO),
        ("Declarations", scored.declarations),
        ("Belots", scored.belots),
        ("Capot", sheet.capot),
        ("House rules", sheet.house),
    ]
    return [
        ("Cards", sheet.cards),
        ("Last trick", sheet.last_trick),
        *(row for row in optional if row[1] != ZERO),
        ("Raw total", scored.raw),
        ("Written", scored.points),
        ("Score", scored.score),
    ]


def outcome_line(scored: DealScored, sheet: Sheet) -> str:
    ours, theirs = scored.raw.of(sheet.declarers), scored.raw.of(sheet.declarers.other)
    return (
        f"{sheet.declarers} bid {contract_name(sheet.contract)} and took {ours} against "
        f"{theirs}: {scored.outcome}."
    )


def rounding_lines(scored: DealScored, sheet: Sheet) -> list[str]:
    """How the raw totals became the points written."""
    hangs = scored.hanging - sheet.hanging_before
    own = {team: scored.points.of(team) - sheet.collected.of(team) for team in Team}
    if scored.outcome is Outcome.HANGING:
        own[sheet.declarers] = hangs
    if sheet.multiplier > 1 or scored.outcome is Outcome.INSIDE:
        lines = _pot_lines(scored, sheet, own)
    else:
        lines = _own_lines(scored, sheet, own)
    for team in Team:
        if sheet.collected.of(team):
            lines.append(f"{team} also collect the {sheet.collected.of(team)} that hung.")
    if scored.outcome is Outcome.HANGING and sheet.hanging_before:
        lines.append(f"With the {sheet.hanging_before} from before, {scored.hanging} now hang.")
    return lines


def _own_lines(scored: DealScored, sheet: Sheet, own: dict[Team, int]) -> list[str]:
    hanging = scored.outcome is Outcome.HANGING
    rule = f"A total rounds up from a last digit of {sheet.rounds_up_from}"
    if sheet.on_the_edge:
        which = "hanging" if hanging else "lower"
        rule = f"Both totals end in {scored.raw.NS % 10}, so only the {which} one rounds up"
    lines = [f"{rule}: " + ", ".join(f"{t} {scored.raw.of(t)} → {own[t]}" for t in Team) + "."]
    if hanging:
        lines.append(f"The defenders write theirs, and the declarers' {own[sheet.declarers]} hang.")
    return lines


def _pot_lines(scored: DealScored, sheet: Sheet, own: dict[Team, int]) -> list[str]:
    pot, total, once = sum(own.values()), sum(scored.raw), sheet.unmultiplied
    tens = f"{pot}"
    if sheet.pot_multiplier > 1:
        multiplied = (pot - once // 10) // sheet.pot_multiplier
        tens = f"{multiplied} × {sheet.pot_multiplier}{f' + {once // 10}' if once else ''} = {pot}"
    lines = [f"The pot is {scored.raw.NS} + {scored.raw.EW} = {total} → {tens}."]
    if sheet.pot_multiplier > 1 and once:
        lines.append(
            f"The {once} of declarations and belots go in once "
            "(contra_multiplies_declarations: false)."
        )
    if sheet.pot_multiplier < sheet.multiplier:
        lines.append("The capot cancels the contra (capot_cancels_contra: true).")
    if scored.outcome is Outcome.HANGING:
        return [*lines, "The whole pot hangs."]
    return [*lines, f"{max(own, key=own.__getitem__)} write it."]
