"""Grade a program's answers to the questions, and find a small example of each difference.

`Grading` makes a "case" of each wrong figure of an answer, and keeps the correct answers as the
evidence against which a suspected bug is tested.
"""

import functools
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve

from ...rules.options import OPTIONS, Options, Rules, options_of
from ...table.events import DealScored, plain
from ...table.notation.points import Pair
from ...table.notation.words import Seat, Team
from ..baseline.compare import key_of
from ..diagnoses import belots, calls, declarations, endings, facts, play, sheets, turns
from ..diagnoses.base import Observation
from ..diagnoses.deals import cards_played
from ..evidence import CorrectAnswer, Evidence, Tally
from ..findings import SHEET, Case, Finding, digest_of, family
from ..trait_words import CLAUSE
from . import coverage
from .check import DECIDES
from .interview import Interview
from .kinds import TYPES, Answer, Question, Score, traits_of
from .program import line_of


class Grading:
    """A Grading judges the answers of a finished interview by the given rules."""

    def __init__(self, interview: Interview, rules: Rules) -> None:
        self._interview, self._rules, self._options = interview, rules, options_of(rules)
        self._graded = [
            (question, answer, question.wrong(answer, self._options))
            for question, answer in interview.counted(*TYPES)
        ]
        self._questions = {
            _case_of(question, figure, answer, rules): question
            for question, answer, wrong in self._graded
            for figure in wrong
        }
        self.checked = len(self._graded)
        self.correct = sum(not wrong for _, _, wrong in self._graded)
        correct_answers = functools.cache(lambda *subject: list(self._correct_answers(*subject)))
        self.evidence = Evidence(list(self._questions), correct_answers, self._tallies())

    def _correct_answers(self, kind: str, figure: str) -> Iterator[CorrectAnswer]:
        """Yield the answers in which this figure, and any other of its family, is right."""
        for question, answer, wrong in self._graded:
            if question.type == kind and figure in answer and not {*wrong} & {*family(figure)}:
                observe = functools.partial(_observation, question, figure, answer, self._rules)
                traits = traits_of(question, self._options)
                yield CorrectAnswer(traits, functools.cache(observe), question.bears_on(figure))

    def _tallies(self) -> dict[str, Tally]:
        wrong = Counter(
            key_of(case.question, figure)
            for case in self._questions
            for figure in family(case.figure)
        )
        passed = Counter(
            key_of(question.type, figure)
            for question, answer in self._interview.answers.items()
            for figure in question.asked
            if figure not in answer
        )
        return {
            key: Tally(given, max(given - wrong[key], 0), passed[key])
            for key, given in coverage.tested(self._interview).items()
        }

    def with_simplest_example(self, finding: Finding) -> Finding:
        """Ask simpler and simpler questions, for as long as they show the same difference."""
        original = simplest = finding.example
        question, rng = self._questions[original], Random(0)
        diagnosis_id = finding.diagnosis_id or min(original.symptoms)
        while True:
            for simpler in question.simpler(rng, self._options):
                case = (
                    self._case_like(finding, simpler) if simpler.size() < question.size() else None
                )
                if case and case.shows(diagnosis_id):
                    question, simplest = simpler, case
                    self._questions[case] = simpler
                    break
            else:
                cases = (simplest if case is original else case for case in finding.cases)
                return evolve(finding, cases=tuple(cases))

    def with_doubts(self, finding: Finding, undecided: Sequence[str]) -> Finding:
        """Note the undecided options by which the example would have another correct answer."""
        question, figure = self._questions[finding.example], finding.figure

        def answers(name: str) -> set[object]:
            rivals = (self._rules.replace(**{name: value}) for value in OPTIONS[name].choices)
            return {question.correct(options_of(rival))[figure] for rival in rivals}

        stages = DECIDES.get(type(question), ())
        shown = [name for name in undecided if name != "target" and OPTIONS[name].stage in stages]
        return evolve(finding, rests_on=tuple(name for name in shown if len(answers(name)) > 1))

    def _case_like(self, finding: Finding, question: Question) -> Case | None:
        """Ask a question under the finding's condition, and return its case if it has one."""
        if not traits_of(question, self._options).issuperset(finding.condition):
            return None
        answer = self._interview.confirmed_answer(question)
        if finding.figure not in question.wrong(answer, self._options):
            return None
        return _case_of(question, finding.figure, answer, self._rules)


def _observation(question: Question, figure: str, answer: Answer, rules: Rules) -> Observation:
    at, options = question.position, options_of(rules)
    given, correct = answer[figure], question.correct(options)[figure]
    if isinstance(question, Score):
        scored = _scored(question, options)
        if figure != "winner":
            return sheets.sheet_observation(scored, at.score, rules, figure, answer)
        score = question.program_score(answer).get("score", scored.score)
        points = Pair(score.NS - at.score.NS, score.EW - at.score.EW)
        return endings.wrong_winner(scored, score, points, rules, _team(given))
    if figure in calls.STANDING_BID_RULES:
        return calls.standing_bid(figure)
    run = at.followed(options, watch=figure == "legal")
    last_trick = cards_played(run.events)[-4:]
    match question.type, figure:
        case "calls", _:
            return calls.LegalCalls(run.views[-1]._replace(rules=rules), correct, given)
        case "cards", _:
            return play.LegalCards(run.views[-1]._replace(rules=rules), given)
        case "trick", "winner":
            return play.WinningCard(at.contract.contract, last_trick, given)
        case "trick", _:
            return play.TrickPoints(at.contract.contract, [p.card for p in last_trick], given)
        case _, "declarations":
            return declarations.Declarations(run.events, rules, correct, given)
        case _, "belots":
            return belots.Belots(run.events, rules, correct, given)
        case _, "turn":
            seats = (seat if isinstance(seat, Seat) else None for seat in (correct, given))
            return turns.Turn(run.events, *seats)
        case _, "cards":
            return turns.CardTotals(run.events, correct, given)
    return turns.wrong_capot(_team(correct), _team(given))


def _team(value: object) -> Team | None:
    return value if isinstance(value, Team) else None


def _scored(question: Score, options: Options) -> DealScored:
    sheet = question.sheet(options)
    figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points, sheet.hanging
    return DealScored(sheet.outcome, *figures, question.correct(options)["score"], sheet)


def answer_text(value: object) -> str:
    """Return one figure of an answer as a report shows it."""
    if isinstance(value, tuple) and not isinstance(value, Pair):
        return " ".join(value) or "nothing"
    return "none" if value is None else str(value)


def _case_of(question: Question, figure: str, answer: Answer, rules: Rules) -> Case:
    at, options, line = question.position, options_of(rules), line_of(question.message())
    correct, shown, score_items = question.correct(options), "", tuple[facts.ScoreItem, ...]()
    traits = traits_of(question, options)
    if figure in calls.STANDING_BID_RULES:  # who would call next has no bearing on these
        traits = frozenset(t for t in traits if t.topic == CLAUSE or t.id == "contra-overcalled")
    elif figure in ("declarations", "belots"):
        shown = facts.deal_text(figure, at.followed(options).events, at.score)
    elif isinstance(question, Score):
        shown_figures = SHEET if figure in ("score", "winner") else SHEET[:-1]
        yours = {name: answer_text(answer[name]) for name in shown_figures if name in answer}
        score_items = tuple(facts.score_items(_scored(question, options), yours))
    return Case(
        figure=figure,
        traits=traits,
        observation=_observation(question, figure, answer, rules),
        yours=answer_text(answer[figure]),
        correct=answer_text(correct[figure]),
        value=line_of(plain(answer[figure])),
        digest=digest_of(line),
        where=question.describe(),
        size=question.size(),
        scenario=functools.partial(question.scenario, rules),
        shown=shown,
        score_items=score_items,
        question=question.type,
        record={
            "question": json.loads(line),
            "answer": {name: plain(answer[name]) for name in answer},
            "correct": {name: plain(correct[name]) for name in answer},
        },
    )
