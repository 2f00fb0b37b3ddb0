"""Turn a program's wrong answers into findings, one for each bug.

`Marking` makes a "case" of each wrong figure, with the diagnoses that may explain it, and has the
cases grouped. It then asks simpler and simpler questions, to give each finding a small example.
"Sound" means correct. An echo is a knock-on error: an answer that is wrong only because of an
earlier bug.
"""

import functools
import json
from collections.abc import Callable, Iterable, Sequence
from random import Random

from attrs import evolve

from ...rules.options import Options, Rules, options_of
from ...table.events import DealScored, plain
from ...table.notation.points import Pair
from ...table.notation.words import Seat, Team
from ..diagnoses import belots, calls, declarations, endings, facts, play, sheets, turns
from ..diagnoses.base import Diagnosis
from ..diagnoses.deals import cards_played
from ..findings import Case, Finding, digest_of
from ..group_cases import SHEET, findings_in
from ..trait_words import Traits
from .interview import Interview
from .kinds import TYPES, Answer, Question, Score, traits_of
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
            traits_of(question, self._options)
            for question, answer, wrong in self._answers
            if question.type == kind
            and figure in answer
            and not any(each in spoiling for each in wrong)
            and question.bears_on(figure)
        ]

    def findings(self, cases: Sequence[Case]) -> list[Finding]:
        return findings_in(cases, self._sound)

    def with_simplest_example(self, finding: Finding) -> Finding:
        case, interview, options = finding.example, self._interview, self._options
        start = self.asked[case.digest]

        def shows(question: Question) -> bool:
            if not traits_of(question, options).issuperset(finding.condition or ()):
                return False
            answer = interview.confirmed_answer(question)
            if case.figure not in question.wrong(answer, options):
                return False
            return bool(finding.diagnosis(_case_of(question, case.figure, answer, self._rules)))

        question = _shrunk(start, options, shows)
        simplest = _case_of(question, case.figure, interview.probe(question) or {}, self._rules)
        # It stands in for the case that it came from, which a later run will meet again.
        simplest = evolve(simplest, digest=case.digest)
        return evolve(finding, cases=tuple(simplest if c is case else c for c in finding.cases))


def _diagnoses(
    question: Question, figure: str, answer: Answer, rules: Rules
) -> Iterable[Diagnosis]:
    at, options = question.position, options_of(rules)
    given, right = answer[figure], question.correct(options)[figure]
    if isinstance(question, Score):
        scored = _scored(question, options)
        if figure != "winner":
            return sheets.of_sheet(scored, at.score, rules, figure, answer)
        score = question.program_score(answer).get("score", scored.score)
        points = Pair(score.NS - at.score.NS, score.EW - at.score.EW)
        return endings.of_ending(scored, score, points, rules, _team(given))
    run = at.followed(options, watch=figure == "legal")
    match question.type, figure:
        case "calls", _:
            return calls.of_calls(run.views[-1]._replace(rules=rules), right, given)
        case "cards", _:
            return play.of_cards(run.views[-1]._replace(rules=rules), given)
        case "trick", "winner":
            return play.of_winner(at.contract.contract, cards_played(run.events)[-4:], given)
        case "trick", _:
            cards = [each.card for each in cards_played(run.events)[-4:]]
            return play.of_card_points(at.contract.contract, cards, given)
        case _, "declarations":
            return declarations.of_declarations(run.events, rules, right, given)
        case _, "belots":
            return belots.of_belots(run.events, rules, right, given)
        case _, "turn":
            seats = (each if isinstance(each, Seat) else None for each in (right, given))
            return turns.of_turn(run.events, *seats)
        case _, "cards":
            return turns.of_totals(run.events, right, given)
    return turns.of_capot(_team(right), _team(given))


def _team(value: object) -> Team | None:
    return value if isinstance(value, Team) else None


def _scored(question: Score, options: Options) -> DealScored:
    sheet = question.sheet(options)
    figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points, sheet.hanging
    return DealScored(sheet.outcome, *figures, question.correct(options)["score"], sheet)


def _shown(question: Question, figure: str, options: Options) -> str:
    """The facts that the question's own line leaves out."""
    at = question.position
    if isinstance(question, Score):
        return facts.of_figure(figure, [at.contract, _scored(question, options)], at.score)
    if figure in ("declarations", "belots"):
        return facts.of_figure(figure, at.followed(options).events, at.score)
    return ""


def _shrunk(question: Question, options: Options, shows: Callable[[Question], bool]) -> Question:
    rng = Random(0)
    while True:
        smaller = (each for each in question.simpler(rng, options) if each.size() < question.size())
        if (found := next(filter(shows, smaller), None)) is None:
            return question
        question = found


def answer_text(value: object) -> str:
    if isinstance(value, tuple) and not isinstance(value, Pair):
        return " ".join(value) or "nothing"
    return "none" if value is None else str(value)


def _case_of(question: Question, figure: str, answer: Answer, rules: Rules) -> Case:
    correct, line = question.correct(options_of(rules)), line_of(question.message())
    return Case(
        figure,
        traits_of(question, options_of(rules)),
        answer_text(answer[figure]),
        answer_text(correct[figure]),
        question.describe(),
        question.size(),
        digest_of(line),
        functools.partial(question.scenario, rules),
        tuple(_diagnoses(question, figure, answer, rules)),
        _shown(question, figure, options_of(rules)),
        question=question.type,
        record={
            "question": json.loads(line),
            "answer": {name: plain(answer[name]) for name in answer},
            "correct": {name: plain(correct[name]) for name in answer},
        },
    )
