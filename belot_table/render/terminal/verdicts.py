"""Write the verdict on another Belot program as lines for a terminal.

A verdict says which rules the program plays, and has a "finding" for each difference. A finding
is made of "cases", which are single wrong figures. The HTML page and the JUnit report take their
titles and sentences from here too, and `answer_table` serves `belot check-rules --ask`.
"""

import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence

from rich.text import Text

from ...checker.findings import Case, Finding
from ...checker.verdict import Verdict
from ...rules.option_fields import MOST_POINTS
from ...support.errors import counted, printable
from .tables import Cell, aligned, left

_WIDTH = 100
LOST = "Less is tested than when the accepted file was saved"
ON_LOST = "Give these again, or run --save-accepted again if they are meant to go."
FIXED = "Fixed, so delete these entries from the accepted file, or save it again"
_SUBJECTS = {
    ("calls", "legal"): "legal calls",
    ("cards", "legal"): "legal cards",
    ("trick", "winner"): "trick winner",
    ("trick", "points"): "trick points",
}
"""These pairs of a question's type and a figure have a longer name in a finding's title."""


def title(finding: Finding) -> str:
    """Return a finding's name, such as "points: a tie": what is wrong, and when."""
    question, figure = finding.cases[0].question, finding.figure
    return f"{_SUBJECTS.get((question, figure), figure)}: {finding.when}"


def headline(verdict: Verdict) -> str:
    """Return the verdict's first line, which names the rules and says how much they fit."""
    unit = "played deal" if verdict.unit == "deal" else verdict.unit
    share = "all" if verdict.correct == verdict.checked else f"{verdict.correct:,} of"
    line = f"Rules that fit {share} {counted(verdict.checked, unit)}: {verdict.rules}"
    return (
        f"{line}, but for the undecided {', '.join(verdict.assumed)}" if verdict.assumed else line
    )


def size_of(finding: Finding, unit: str) -> str:
    """Return how often the program is wrong, and right, under a finding's condition.

    A case is "behind" if an earlier figure of the same deal is wrong too.
    """
    typical = finding.typical_cases
    first = sum(case.first for case in typical)
    parts = [f"wrong in {counted(first, unit)}"] if first else []
    if behind := len(typical) - first:
        parts.append(f"{behind:,} {'more ' if first else ''}behind another difference")
    if mixed := len(finding.cases) - len(typical):
        parts.append(f"{mixed:,} more where it meets another difference")
    if finding.correct:
        parts.append(f"right in {finding.correct:,}")
    return ", ".join(parts)


def sum_lines(case: Case) -> list[Text]:
    """Return a table of the rules' sum for a wrong score, beside the program's figures."""
    rows: list[Sequence[Cell]] = [("", "the rules", "your program")] if case.score_items else []
    for item in case.score_items:
        rows.append([Text(cell, "red") for cell in (*item, "differs")] if item.differs else item)
    return aligned([left(), left(), left(), left()], rows, indent=5)


def footnotes(verdict: Verdict) -> Iterator[tuple[str, str]]:
    """Yield a label and a text for what is accepted, what is undecided, and what is untested."""
    if verdict.accepted:
        yield "Accepted", "; ".join(map(title, verdict.accepted)) + "."
    if verdict.undecided:
        yield "Undecided", ", ".join(_undecided_text(verdict, n) for n in verdict.undecided) + "."
    if verdict.untested:
        yield "Never tested", ", ".join(verdict.untested) + "."


def _undecided_text(verdict: Verdict, name: str) -> str:
    """Return an undecided option's name, with the range of a target and any value assumed."""
    low, high = verdict.targets
    remarks = []
    if name == "target" and (low, high) != (1, MOST_POINTS):
        remarks.append(f"{low} or more" if high == MOST_POINTS else f"{low} to {high}")
    if name in verdict.assumed:
        remarks.append(f"taken to be {str(verdict.assumed[name]).lower()}")
    return f"{name} ({', '.join(remarks)})" if remarks else name


def verdict_lines(verdict: Verdict, *, details: bool) -> Iterator[Text]:
    """Yield the whole verdict. With `details`, each finding lists all its cases.

    A slip is a mistake in the export itself, such as swapped teams. It is shown in place of the
    verdict, unless `details` is true.
    """
    if verdict.slips:
        yield Text("The export has a slip, which hides what the program really does:", "bold red")
        for slip in verdict.slips:
            yield from _wrapped(slip, "    ")
        if not details:
            yield Text("Mend it and run this again. --details gives the verdict as it is.", "dim")
            return
    yield Text(headline(verdict), "bold")
    for note in verdict.notes:
        yield from _wrapped(note, style="dim")
    yield Text()
    for number, finding in enumerate(verdict.findings, 1):
        yield from _finding_lines(number, finding, verdict.unit, details=details)
    yield from _baseline_lines(verdict)
    if verdict.stopped:
        yield Text("The check did not run whole.", "bold red")
    elif not (verdict.findings or verdict.lost):
        yield Text("No new difference." if verdict.accepted else "No difference.", "bold green")
    yield Text()
    for label, text in footnotes(verdict):
        yield from _wrapped(f"{label}: {text}")
    if verdict.failed and not verdict.findings:
        yield Text(own_rules_line(verdict), "bold red")
    if verdict.findings and not details:
        yield Text(
            "--details lists every case, and -o writes a page that shows the examples.", "dim"
        )


def _finding_lines(number: int, finding: Finding, unit: str, *, details: bool) -> Iterator[Text]:
    """Yield the broken rule, the condition, an example and, with `details`, every other case."""
    for line in textwrap.wrap(f"{number}. {finding.rule}", _WIDTH, subsequent_indent="   "):
        yield Text(printable(line), "bold red")
    yield Text(f"   {title(finding)} ({size_of(finding, unit)})")
    example = finding.example
    others = [case for case in finding.cases if details and case is not example]
    for case in (example, *others):
        yield Text(printable(f"   your program: {case.yours}; the rules: {case.correct}"))
        yield Text(f"   at {printable(case.where)}", "dim")
        if case.shown:
            yield Text(f"   {case.shown}", "dim")
        yield from sum_lines(case) if case is example else ()


def _baseline_lines(verdict: Verdict) -> Iterator[Text]:
    """Yield what has changed, is no longer tested, or is fixed since the `--accept` file."""
    for change in verdict.changed:
        yield from _wrapped(change, style="red")
    if verdict.lost:
        yield Text(f"{LOST}:", "bold red")
        for loss in verdict.lost:
            yield from _wrapped(loss, "  ")
        yield Text(ON_LOST, "dim")
    if verdict.fixed:
        yield Text(f"{FIXED}:", "green")
        for entry in verdict.fixed:
            yield from _wrapped(f"{entry.title}. {entry.rule}", "  ")


def _wrapped(text: str, margin: str = "", style: str = "") -> Iterator[Text]:
    lines = textwrap.wrap(printable(text), _WIDTH, initial_indent=margin, subsequent_indent="    ")
    return (Text(line, style) for line in lines)


def own_rules_line(verdict: Verdict) -> str:
    """Return the warning for scenarios that fail under their own rules, but fit other ones."""
    return (
        "FAILED under the rules given. "
        f"To check against those that fit, add --rules {verdict.judged_by}"
    )


def answer_table(
    answers: Mapping[str, str], correct: Mapping[str, str], differing: Collection[str]
) -> list[Text]:
    """Return a table with each figure of a program's answer beside the correct one."""
    rows: list[Sequence[Cell]] = [("", "your program", "the rules")]
    for figure in correct:
        cells = (figure, answers.get(figure, "(no answer)"), correct[figure])
        if figure in differing:
            rows.append([Text(cell, "red") for cell in (*cells, "differs")])
        else:
            rows.append(cells)
    return aligned([left(), left(), left(), left()], rows, indent=2)
