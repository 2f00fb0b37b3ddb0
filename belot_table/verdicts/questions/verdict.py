"""From a program's answers to the verdict on it."""

from collections.abc import Callable

from ...rules.options import ARENA, OPTIONS, Rules
from ..accepting import Accepted
from ..findings import Verdict
from . import coverage
from .check import Check
from .marking import Marking
from .program import Program, line_of

_MOST_SHRUNK = 12


def check_rules(
    program: Program,
    rules: Rules | None = None,
    *,
    accepted: Accepted | None = None,
    seed: int = 0,
    progress: Callable[[int], None] = lambda done: None,
) -> Verdict:
    """Hold a program to the rules that are given or accepted, or else to those that fit it best."""
    held = accepted or Accepted(ARENA, tuple(OPTIONS))
    free = () if rules else held.undecided
    check = Check(program, rules or held.rules, free, seed, progress)
    check.run()
    interview, rules = check.interview, check.rules
    marking = Marking(interview, rules)
    untested = tuple(coverage.untested(interview))
    known = marking.findings([case for case in marking.cases if held.covers(case)])
    new = marking.findings([case for case in marking.cases if not held.covers(case)])
    new[:_MOST_SHRUNK] = map(marking.with_simplest_example, new[:_MOST_SHRUNK])
    stopped = ""
    if interview.stopped:
        question, fault = interview.stopped.question, interview.stopped.fault
        stopped = f"The program {fault}, at this question: {line_of(question.message())}"
    elif not marking.checked:
        stopped = "The program passed every question, so nothing was checked."
    return Verdict(
        rules=rules,
        undecided=check.undecided,
        targets=check.targets,
        unit="question",
        checked=marking.checked,
        sound=marking.checked - len(set(marking.asked.values())),
        findings=tuple(new),
        accepted=tuple(known),
        untested=untested,
        notes=tuple(coverage.notes(interview, rules, free)),
        stopped=stopped,
    )
