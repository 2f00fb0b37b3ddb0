"""An Interview puts batches of questions to a program, and records the answers that count.

It always ends soon, however faulty the program is. Each question is asked once, and a batch may
cost only so many further questions. A batch ends at its first crash, so the program is restarted
at most twice for each. What that leaves out is `hidden`, and is reported as untested.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...bots.base import BotError, Fault
from ...rules.options import Options
from .kinds import Answer, Question, Score
from .knock_on import MOVES, KnockOnFilter, Step
from .program import Interrupted, Program, Refusal, answer_of, line_of
from .scope import Scope

MOST_PROBES = 4000
"""A probe is a further question, which is not graded. Each batch may take so many of them."""


class Stop(NamedTuple):
    """A Stop says why a check did not run whole, and has the question that was to blame, if any."""

    reason: str
    question_line: str = ""


class Interview:
    """`on_question` is called for each question of a batch, to show the progress."""

    def __init__(self, program: Program, options: Options, on_question: Callable[[], None]) -> None:
        self._program, self._on_question = program, on_question
        self.scope = Scope.of(getattr(program, "greeting", {}))
        self.options = options
        """These are the rules that the program is taken to play so far."""
        self.answers: dict[Question, Answer] = {}
        self.hidden: set[Question] = set()
        """An earlier fault has kept these questions from an answer, or may have spoiled it."""
        self.stopped: Stop | None = None
        self.is_over = False
        """This is true once nothing more is asked. An unexplained refusal does not go so far."""
        self._knock_ons = KnockOnFilter(self.probe, self.scope.unknown_calls)
        self._probed: dict[Question, Answer | None] = {}
        self._blocking_steps: list[Step] = []
        self._probes_left = MOST_PROBES

    @property
    def restarts(self) -> int:
        return max(getattr(self._program, "starts", 1) - 1, 0)

    def counted(self, *types: type[Question]) -> list[tuple[Question, Answer]]:
        """Return the questions of these types whose answers are graded, with the answers."""
        return [
            (question, answer)
            for question, answer in self.answers.items()
            if answer and type(question) in types and question not in self.hidden
        ]

    def ask_batch(self, kind: type[Question], questions: Sequence[Question]) -> None:
        """Ask questions of one type, and hide the answers that an earlier fault may spoil."""
        new = [q for q in questions if q not in self.answers and self.scope.allows(q)]
        self._ask_until_breakdown(new)
        self.note_failures(kind)
        self.prepare([question for question in new if self.answers.get(question)])
        for question in new:
            if self.answers.get(question) and not self.is_clear(question, self.answers[question]):
                self.hidden.add(question)
        if not self.hidden.isdisjoint(new):
            self._knock_ons.half_tested.update((kind, figure) for figure in kind.figures)
        self._probes_left = MOST_PROBES

    def _ask_until_breakdown(self, questions: Sequence[Question]) -> None:
        """Ask the shortest deals first, so that a fault is met before the deals that it blocks."""
        has_refused = has_broken_down = False
        for question in sorted(
            questions, key=lambda q: (len(q.position.cards), len(q.position.calls))
        ):
            self._on_question()
            if self.is_over:
                return
            if has_broken_down:
                self.hidden.add(question)
                continue
            try:
                self.answers[question] = answer_of(self._program, question, self.scope)
                self.hidden.discard(question)
            except BotError as error:
                has_broken_down = not isinstance(error, Refusal)
                if has_broken_down or not has_refused:
                    self._account_for(question, error)
                if not self.is_over:
                    self.hidden.add(question)
                has_refused = True

    def _account_for(self, question: Question, error: BotError) -> None:
        """Find the wrong answer that keeps the program from playing a deal, or blame `error`."""
        if not _is_fatal(error):
            self._probes_left = MOST_PROBES
            for step in self._knock_ons.steps_to(question, MOVES, self.options):
                if (answer := self.probe(step.question)) is None:
                    break
                if not step.is_taken(answer, self.options):
                    self._blocking_steps.append(step)
                    return
        self._stop(question, error)

    def grade_blocking_steps(self) -> None:
        """Count each wrong answer that blocked a deal, if no batch has shown a fault like it."""
        for question, figure, _ in self._blocking_steps:
            is_new = (type(question), figure) not in self._knock_ons.failed
            if is_new and (answer := self.confirmed_answer(question)):
                self.answers[question] = answer
                self.hidden.discard(question)
                self.note_failures(type(question))

    def _stop(self, question: Question, error: BotError) -> None:
        if self.is_over or (self.stopped and isinstance(error, Refusal)):
            return
        self.is_over = not isinstance(error, Refusal)
        if isinstance(error, Interrupted):
            self.stopped = Stop("The check was interrupted, so these are the findings so far.")
        else:
            line = line_of(question.message())
            self.stopped = Stop(f"The program {error}, at this question: {line}", line)

    def note_failures(self, kind: type[Question]) -> None:
        """Record which figures of this type of question are wrong under the present options."""
        if kind is not Score:  # nothing builds on a score
            failed = {figure for figure in self._knock_ons.failed if figure[0] is not kind}
            for question, answer in self.counted(kind):
                failed.update((kind, figure) for figure in question.wrong(answer, self.options))
            self._knock_ons.failed = failed

    def prepare(self, questions: Sequence[Question]) -> None:
        """Get ready to call `is_clear` for these questions, with a new allowance of probes."""
        self._probes_left = MOST_PROBES
        scores = [question for question in questions if isinstance(question, Score)]
        self._knock_ons.learn_trusted_inputs(scores, self.options)

    def is_clear(self, question: Question, answer: Answer) -> bool:
        """Return whether no earlier fault can have played a part in this answer."""
        return self._knock_ons.is_clear(question, answer, self.options)

    def probe(self, question: Question) -> Answer | None:
        """Ask a question that is not graded. Return None if it is refused, or can't be afforded."""
        if question in self.answers:
            return self.answers[question]
        if not self.scope.allows(question):
            return {}
        if question not in self._probed and self._probes_left and not self.is_over:
            self._probes_left -= 1
            self._probed[question] = None
            try:
                self._probed[question] = answer_of(self._program, question, self.scope)
            except Refusal:
                pass
            except BotError as error:
                self._probes_left = 0
                if _is_fatal(error):
                    self._stop(question, error)
        return self._probed.get(question)

    def confirmed_answer(self, question: Question) -> Answer:
        """Probe for an answer. It is empty if there is none, or an earlier fault may spoil it."""
        answer = self.probe(question)
        return answer if answer and self.is_clear(question, answer) else {}


def _is_fatal(error: BotError) -> bool:
    """Return whether the program hangs or does not start again, or the user has interrupted."""
    if isinstance(error, Fault):
        return error.reason == "timeout"
    return not isinstance(error, Refusal)
