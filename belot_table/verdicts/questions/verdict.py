"""From a program's answers to the verdict on it."""

from collections.abc import Callable, Iterator

from ...errors import listed
from ...rules.options import ARENA, OPTIONS, Rules
from ..accepting import Accepted
from ..findings import Verdict
from .check import Check
from .interview import Interview
from .kinds import TYPES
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
    untested = tuple(_untested(interview))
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
        notes=tuple(_target_note(rules) if "target" in free else ()),
        stopped=stopped,
    )


def _target_note(rules: Rules) -> Iterator[str]:
    if rules.target == ARENA.target + 1:
        yield f"If you mean to play to {ARENA.target}: a score of exactly that should win too."


def _untested(interview: Interview) -> Iterator[str]:
    for kind in TYPES:
        name = f"{kind.type} questions ({kind.subject})"
        answers = [answer for q, answer in interview.answers.items() if type(q) is kind]
        given = {figure for answer in answers for figure in answer}
        if not given:
            yield name
        elif lacking := [figure for figure in kind.figures if figure not in given]:
            yield f"{listed(lacking, 'and')} in {kind.type} questions"
        if given and (passed := sum(answer.keys() != given for answer in answers)):
            yield f"{passed:,} {kind.type} questions that were passed in whole or part"
        if echoes := sum(type(question) is kind for question in interview.echoes):
            yield f"{echoes:,} {kind.type} questions that an earlier difference spoils"
    if interview.stopped:
        yield "all that was still to be asked"
