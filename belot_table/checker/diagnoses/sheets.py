"""Diagnose a program's wrong outcome, points, hanging points or score for a deal.

Many faults give the same wrong points. So a symptom names one step of the scoring only where that
step is sure to be broken, and otherwise points to the sum that `facts.score_items` lists.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...rules import scoring
from ...rules.cards import NO_TRUMPS
from ...rules.options import Rules, options_of
from ...rules.scoring import Column
from ...table.events import DealScored
from ...table.notation.points import Pair
from ...table.notation.words import OUTCOMES, Outcome
from ...table.sheet import Sheet
from .base import Described, Diagnosis, Observation, offset

_SUM = "A deal's score adds up the items that the example lists."
_RAW = "A raw total is a team's cards and last ten, with its declarations, belots and capot."
_DECIDES = (
    "The raw totals decide the outcome, unrounded and with all their bonuses. Equal ones are a tie."
)
_OUTCOME = f"{_DECIDES} The fault may lie in a total, or in how the two are compared."
_INSIDE = "When the declarers go inside, the defenders write the whole pot."
_DOUBLED = "Under contra or recontra, the winners write the whole pot."
_MULTIPLIED = "A contra multiplies the pot by 2, and a recontra by 4."
_CAPOT = "All eight tricks are a capot, which adds {}."
_PILE = "When a second deal hangs, the points pile up."
_COLLECT = "Hanging points go, unmultiplied, to the winners of the next deal that is not a tie."
_CLEARED = "Once a deal is made or goes inside, no points hang any more."
_KEPT_BELOTS = {
    "inside-keeps-belots": (False, False),
    "inside-keeps-doubled-belots": (True, True),
    "inside-keeps-belots-from-pot": (False, True),
}
"""These say whether a contra multiplies what the declarers keep, and what the defenders lose."""
_BUGS = (
    ("no-trumps-single", "No trumps doubles the cards and the last ten.", "does not double them"),
    ("tie-is-made", _DECIDES, "takes a tie for made"),
    ("tie-is-inside", _DECIDES, "takes a tie for inside"),
    ("hanging-forgotten", _COLLECT, "forgets the points that hung"),
    ("hanging-to-declarers", _COLLECT, "pays the points that hung to the declarers"),
    ("hanging-multiplied", _COLLECT, "multiplies the points that hung"),
    ("hanging-unpaid", _COLLECT, "leaves the points hanging"),
    ("hanging-uncleared", _CLEARED, "pays the points that hung, and leaves them hanging too"),
    ("second-tie-pays", _PILE, "pays the points that hung to the defenders"),
    ("contra-ignored", _MULTIPLIED, "scores the deal as undoubled"),
    ("own-tens-multiplied", _DOUBLED, "lets each team write its own points, multiplied"),
    ("own-points-multiplied", _DOUBLED, "lets each team write its own points, multiplied"),
    ("own-totals-multiplied", _DOUBLED, "lets each team write its own points, multiplied"),
    *((name, _INSIDE, "lets the declarers keep their belots") for name in _KEPT_BELOTS),
    ("pot-rounded-down", "The pot is rounded to the nearest ten.", "rounds the pot down"),
)


class _Figures(NamedTuple):
    """_Figures are the outcome, what each side writes, and what hangs. Any may be unknown."""

    outcome: Outcome | None
    declarers: Any
    defenders: Any
    hanging: Any


def sheet_observation(
    scored: DealScored, before: Pair, rules: Rules, figure: str, answer: Mapping[str, Any]
) -> Observation:
    """Observe a program's `answer`. If any of its figures is wrong, `figure` is the first."""
    if scored.cause is None:
        rule = "When all four pass, nothing is written, and hanging points stay as they are."
        return Described("pass-is-scored", rule, "changes a figure on a passed deal")
    if scored.cause.amendments:
        rule = "The house rules say what is written."
        return Described("house-rule-sheet", rule, "writes other figures")
    if figure == "raw":
        return Described("other-raw", _RAW, "comes to another sum")
    if figure == "score" and "points" in answer:
        rule = "What is written for a deal is added to the score."
        return Described("other-score", rule, "comes to another sum")
    points = answer.get("points")
    if points is None and "score" in answer:
        points = Pair(answer["score"].NS - before.NS, answer["score"].EW - before.EW)
    teams = scored.cause.declarers, scored.cause.declarers.other
    written = (points.of(team) if points else None for team in teams)
    given = _Figures._make((answer.get("outcome"), *written, answer.get("hanging")))
    return ScoreSheet(scored.cause, rules, given)


class ScoreSheet(Observation):
    """A ScoreSheet is all that a program writes for a played deal. The declarers come first."""

    def __init__(self, sheet: Sheet, rules: Rules, given: _Figures) -> None:
        self._sheet, self._options, self.given = sheet, options_of(rules), given
        self._columns = [
            Column(*(getattr(sheet, item).of(team) for item in Column._fields))
            for team in (sheet.declarers, sheet.declarers.other)
        ]
        self._settlement = self._settled(self._columns, sheet.multiplier)
        self.correct = self.answer_with(Diagnosis("no-bug", "", ""))

    def symptoms(self) -> Iterator[Diagnosis]:
        given, correct, sheet = self.given, self.correct, self._sheet
        if given.outcome != correct.outcome:
            name = "a tie" if given.outcome is Outcome.HANGING else given.outcome
            yield Diagnosis("other-outcome", _OUTCOME, f"takes the deal for {name}", given[:1])
            return
        rule = _SUM
        if given[:3] == correct[:3] and sheet.outcome is not Outcome.HANGING:
            rule = _CLEARED
        elif given.outcome is Outcome.INSIDE and given.declarers:
            rule = _INSIDE
        elif sheet.pot.multiplier > 1 and given.declarers and given.defenders:
            rule = _SUM if sheet.outcome is Outcome.HANGING else _DOUBLED
        names = "for the declarers", "for the defenders", "as hanging"
        errors = {n: (given[i] or 0) - (correct[i] or 0) for i, n in enumerate(names, 1)}
        yield offset("sheet-off", rule, "writes", errors)

    def possible_bugs(self) -> Iterator[Diagnosis]:
        yield from (Diagnosis(*bug) for bug in _BUGS)
        for times in (2, 3, 6, 8) if self._sheet.multiplier == 4 else ():
            text = f"multiplies by {times} for a recontra"
            yield Diagnosis("recontra-multiplies", _MULTIPLIED, text, (times,))
        if capot := sum(self._sheet.capot):
            for worth in range(0, 210, 10):
                text = f"counts a capot as {worth}" if worth else "adds nothing for a capot"
                yield Diagnosis("capot-worth", _CAPOT.format(capot), text, (worth,))

    def answer_with(self, bug: Diagnosis) -> _Figures:
        """Score the deal again, and keep only the figures that the program gives."""
        outcome, ours, theirs = self._shares(bug)
        to_us, to_them, left = self._hanging_points(bug, outcome)
        if outcome is Outcome.HANGING:
            ours, left = 0, left + ours
        figures = zip((outcome, ours + to_us, theirs + to_them, left), self.given, strict=True)
        return _Figures._make(None if given is None else figure for figure, given in figures)

    def _shares(self, bug: Diagnosis) -> tuple[Outcome, int, int]:
        """Return the outcome, and the deal's worth to each side before any hanging points."""
        columns, times = self._columns, self._sheet.multiplier
        if bug.name == "capot-worth":
            columns = [_changed(c, "capot", bug.values[0]) if c.capot else c for c in columns]
        elif bug.name == "no-trumps-single" and self._sheet.contract.code == NO_TRUMPS:
            columns = [_changed(column, "no_trumps", 0) for column in columns]
        elif bug.name == "contra-ignored":
            times = 1
        elif bug.name == "recontra-multiplies" and times == 4:
            times = bug.values[0]
        is_changed = (columns, times) != (self._columns, self._sheet.multiplier)
        settled = self._settled(columns, times) if is_changed else self._settlement
        outcome, (ours, theirs), pot = OUTCOMES[settled.outcome], settled.shares, settled.pot.points
        match bug.name, outcome:
            case "tie-is-inside", Outcome.HANGING:
                return Outcome.INSIDE, 0, pot
            case "tie-is-made", Outcome.HANGING:
                return (Outcome.MADE, pot, 0) if times > 1 else (Outcome.MADE, ours, theirs)
            case "own-points-multiplied", Outcome.MADE:
                ours, theirs = (times * share for share in self._settled(columns, 1).shares)
            case "own-totals-multiplied", Outcome.MADE if times > 1:
                ours, theirs = ((times * column.raw + 5) // 10 for column in columns)
            case "own-tens-multiplied", Outcome.MADE if times > 1:
                ours, theirs = ((column.raw + 5) // 10 * times for column in columns)
            case name, Outcome.INSIDE if name in _KEPT_BELOTS:
                kept, lost = (times if doubled else 1 for doubled in _KEPT_BELOTS[name])
                ours, theirs = columns[0].belots // 10 * kept, pot - columns[0].belots // 10 * lost
            case "pot-rounded-down", _ if settled.rounding == scoring.AS_POT:
                pot = sum(column.raw for column in columns) // 10 * times
                ours, theirs = (0, pot) if outcome is Outcome.INSIDE else (pot, 0)
        return outcome, ours, theirs

    def _settled(self, columns: list[Column], multiplier: int) -> scoring.Settlement:
        contract = self._sheet.contract.code
        return scoring.settle(contract, 0, multiplier, columns[0], columns[1], 0, self._options)

    def _hanging_points(self, bug: Diagnosis, outcome: Outcome) -> tuple[int, int, int]:
        """Return how much of what hung goes to the declarers, to the defenders, and to neither."""
        hung = self._sheet.hanging_before
        if bug.name == "hanging-forgotten":
            return 0, 0, 0
        if outcome is Outcome.HANGING or bug.name == "hanging-unpaid":
            return (0, hung, 0) if bug.name == "second-tie-pays" else (0, 0, hung)
        paid = hung * self._sheet.multiplier if bug.name == "hanging-multiplied" else hung
        left = hung if bug.name == "hanging-uncleared" else 0
        if outcome is Outcome.MADE or bug.name == "hanging-to-declarers":
            return paid, 0, left
        return 0, paid, left


def _changed(column: Column, item: str, points: int) -> Column:
    return column._replace(**{item: points, "raw": column.raw - getattr(column, item) + points})
