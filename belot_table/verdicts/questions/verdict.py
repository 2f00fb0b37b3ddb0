"""From a program's answers to the verdict on it."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from ...errors import listed
from ...rules.options import ARENA, OPTIONS, Rules
from ..accepting import Accepted
from ..findings import Case, Finding, Verdict, findings_in, united
from ..traits import Traits
from .cases import ROUNDING, case_of, symptoms, traits_of
from .check import Check
from .interview import Interview
from .kinds import SHEET, TYPES, Bonuses, Question
from .program import Program, line_of
from .shrinking import shrunk

_MOST_SHRUNK = 12
_NAMES = {
    "calls": "legal calls",
    "trick": "a trick's winner",
    "cards": "legal cards",
    "bonuses": "bonuses",
    "score": "the score",
}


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
    marking = _Marking(interview, rules)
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
        name = f"{kind.type} questions ({_NAMES[kind.type]})"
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


class _Marking:
    def __init__(self, interview: Interview, rules: Rules) -> None:
        self._interview, self._rules = interview, rules
        self._answers = [
            (question, answer, question.wrong(answer, interview.options))
            for question, answer in interview.counted(*TYPES)
        ]
        self.checked = len(self._answers)
        self.cases: list[Case] = []
        self.asked: dict[str, Question] = {}
        """By digest, those that were answered wrongly."""
        for question, answer, wrong in self._answers:
            for figure in wrong:
                self.cases.append(case_of(question, figure, answer, rules))
                self.asked[self.cases[-1].digest] = question

    def _sound(self, kind: str, figure: str) -> list[Traits]:
        spoiling = SHEET if figure in SHEET else [figure]
        return [
            traits_of(question, self._rules)
            for question, answer, wrong in self._answers
            if question.type == kind
            and figure in answer
            and not any(each in spoiling for each in wrong)
            and (not isinstance(question, Bonuses) or question.bears_on(figure))
        ]

    def findings(self, cases: Sequence[Case]) -> list[Finding]:
        """A search for conditions may cut one fault in pieces, so like pieces are joined again."""
        found = [(each, self._symptoms(each)) for each in findings_in(cases, self._sound)]
        while pair := next((p for p in itertools.combinations(found, 2) if _alike(*p)), None):
            (larger, ours), (smaller, theirs) = pair
            sound = self._sound(larger.cases[0].question, larger.figure)
            both = united((*larger.cases, *smaller.cases), sound)
            found[found.index(pair[0])] = both, ours | theirs
            found.remove(pair[1])
        return sorted((finding for finding, _ in found), key=lambda each: -each.count)

    def _symptoms(self, finding: Finding) -> set[str]:
        questions = ((self.asked[case.digest], case.figure) for case in finding.cases)
        answers = self._interview.answers
        each = [symptoms(q, figure, answers[q], self._rules) for q, figure in questions]
        return set.union(*each) if all(each) else set()

    def with_simplest_example(self, finding: Finding) -> Finding:
        case, interview, rules = finding.example, self._interview, self._rules
        start = self.asked[case.digest]
        signs = symptoms(start, case.figure, interview.answers[start], rules)

        def shows(question: Question) -> bool:
            if not traits_of(question, rules).issuperset(finding.condition or ()):
                return False
            answer = interview.ask(question)
            return (
                case.figure in question.wrong(answer, interview.options)
                and symptoms(question, case.figure, answer, rules) <= signs
                and not interview.is_echo(question)
            )

        question = shrunk(start, interview.options, shows)
        simplest = case_of(question, case.figure, interview.answers[question], rules)
        # It stands in for the case that it came from, which a later run will meet again.
        simplest = evolve(simplest, digest=case.digest)
        return evolve(finding, cases=tuple(simplest if c is case else c for c in finding.cases))


def _alike(ours: tuple[Finding, set[str]], theirs: tuple[Finding, set[str]]) -> bool:
    (a, a_signs), (b, b_signs) = ours, theirs
    if a.cases[0].question != b.cases[0].question:
        return False
    if a.figure != b.figure:
        # A pot that is wrong is written in most deals, and hangs in a tie.
        one_pot = (a.figure, b.figure) == ("points", "hanging") and a.condition and not a.sound
        within = all(case.traits.issuperset(a.condition or ()) for case in b.cases)
        return bool(one_pot and within) or a_signs == b_signs == {ROUNDING}
    if a_signs and b_signs:
        return a_signs <= b_signs or b_signs <= a_signs
    return b.condition is None
