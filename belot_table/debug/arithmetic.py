"""A deal's score sheet, line by line, from what the scorekeeper recorded."""

from ..rules import scoring
from ..rules.declaring import value_text
from ..rules.options import OPTIONS, settings_in
from ..table.events import DealScored
from ..table.records import ZERO, Pair
from ..table.sheet import Sheet
from ..table.words import Outcome, Team
from .narration import contract_name


def sheet_rows(scored: DealScored) -> list[tuple[str, Pair]]:
    sheet = scored.cause
    if sheet is None:
        return [("Score", scored.score)]
    optional = [
        ("Again for no trumps", sheet.no_trumps),
        ("Declarations", scored.declarations),
        ("Belots", scored.belots),
        ("Capot", sheet.capot),
        ("House rules", sheet.house),
    ]
    return [
        ("Cards", sheet.cards),
        ("Last trick", sheet.last_ten),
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
    lines = _pot_lines(sheet) if sheet.rounding == scoring.AS_POT else _own_lines(sheet)
    for team in Team:
        if sheet.collected.of(team):
            lines.append(f"{team} also collect the {sheet.collected.of(team)} that hung.")
    if scored.outcome is Outcome.HANGING and sheet.hanging_before:
        lines.append(f"With the {sheet.hanging_before} from before, {scored.hanging} now hang.")
    return lines


def _own_lines(sheet: Sheet) -> list[str]:
    rule = f"A total rounds up from a last digit of {scoring.ROUNDS_UP_FROM[sheet.contract.code]}"
    if sheet.rounding != scoring.BY_LAST_DIGIT:
        which = "hanging" if sheet.rounding == scoring.HANGING_UP else "lower"
        rule = f"Both totals end in {sheet.raw.NS % 10}, so only the {which} one rounds up"
    steps = ", ".join(f"{t} {sheet.raw.of(t)} → {sheet.shares.of(t)}" for t in Team)
    lines = [f"{rule}: {steps}."]
    if sheet.outcome is Outcome.HANGING:
        hang = sheet.shares.of(sheet.declarers)
        lines.append(f"The defenders write theirs, and the declarers' {hang} hang.")
    return lines


def _pot_lines(sheet: Sheet) -> list[str]:
    pot = sheet.pot
    tens = f"{pot.points}"
    if pot.multiplier > 1:
        tens = (
            f"{pot.tens} × {pot.multiplier}{f' + {pot.single}' * (pot.single > 0)} = {pot.points}"
        )
    lines = [f"The pot is {sheet.raw.NS} + {sheet.raw.EW} = {sum(sheet.raw)} → {tens}."]
    for name, value in settings_in(sheet.because):
        lines.append(f"{OPTIONS[name].sentence(value)} ({name}: {value_text(value)}).")
    if sheet.outcome is Outcome.HANGING:
        return [*lines, "The whole pot hangs."]
    return [*lines, f"{max(Team, key=sheet.shares.of)} write it."]
