"""From wrong answers to findings, each with the simplest question that shows it."""

import functools
import itertools
import json
from collections.abc import Callable, Sequence
from random import Random

from attrs import evolve

from ...notation.points import Pair
from ...rules.options import Options, Rules, options_of
from ...table.events import plain
from ..findings import Case, Finding, digest_of, findings_in, united
from ..traits import Traits
from .interview import Interview
from .kinds import TYPES, Answer, Question
from .kinds.scores import ROUNDING, SHEET
from .program import line_of


class Marking:
    def __init__(self, interview: Interview, rules: Rules) -> None:
        self._interview, self._rules, self._options = interview, rules, options_of(rules)
        self._answers = [
            (question, answer, question.wrong(answer, self._options))
            for question, answer in interview.counted(*TYPES)
        ]
        self.checked = len(self._answers)
        self.cases: list[Case] = []
        self.asked: dict[str, Question] = {}
        """By digest, those that were answered wrongly."""
        for question, answer, wrong in self._answers:
            for figure in wrong:
                self.cases.append(_case_of(question, figure, answer, rules))
                self.asked[self.cases[-1].digest] = question

    def _sound(self, kind: str, figure: str) -> list[Traits]:
        spoiling = SHEET if figure in SHEET else [figure]
        return [
            _traits(question, self._options)
            for question, answer, wrong in self._answers
            if question.type == kind
            and figure in answer
            and not any(each in spoiling for each in wrong)
            and question.bears_on(figure)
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
        each = [q.symptoms(figure, answers[q], self._options) for q, figure in questions]
        return set.union(*each) if all(each) else set()

    def with_simplest_example(self, finding: Finding) -> Finding:
        case, interview, options = finding.example, self._interview, self._options
        start = self.asked[case.digest]
        signs = start.symptoms(case.figure, interview.answers[start], options)

        def shows(question: Question) -> bool:
            if not _traits(question, options).issuperset(finding.condition or ()):
                return False
            answer = interview.ask(question)
            return (
                case.figure in question.wrong(answer, options)
                and question.symptoms(case.figure, answer, options) <= signs
                and not interview.is_echo(question)
            )

        question = _shrunk(start, options, shows)
        simplest = _case_of(question, case.figure, interview.answers[question], self._rules)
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


def _shrunk(question: Question, options: Options, shows: Callable[[Question], bool]) -> Question:
    rng = Random(0)
    while True:
        smaller = (each for each in question.simpler(rng, options) if each.size() < question.size())
        if (found := next(filter(shows, smaller), None)) is None:
            return question
        question = found


@functools.lru_cache(maxsize=16384)
def _traits(question: Question, options: Options) -> Traits:
    return question.traits(options)


def _text(value: object) -> str:
    if isinstance(value, tuple) and not isinstance(value, Pair):
        return " ".join(value) or "nothing"
    return str(value)


def _case_of(question: Question, figure: str, answer: Answer, rules: Rules) -> Case:
    correct, line = question.correct(options_of(rules)), line_of(question.message())
    return Case(
        figure,
        _traits(question, options_of(rules)),
        _text(answer[figure]),
        _text(correct[figure]),
        question.told(),
        question.size(),
        digest_of(line),
        functools.partial(question.scenario, rules),
        question=question.type,
        record={
            "question": json.loads(line),
            "answer": {name: plain(answer[name]) for name in answer},
            "correct": {name: plain(correct[name]) for name in answer},
        },
    )
