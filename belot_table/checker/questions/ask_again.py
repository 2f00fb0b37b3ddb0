"""Put a single question to a program again, and compare its answer with the correct one.

This serves `belot check-rules --ask`. The program may be under a debugger, so it has no time limit
and shares the terminal.
"""

from typing import NamedTuple

from ...bots.base import Fault
from ...rules.options import Rules, options_of
from .kinds import Answer, Calls, Question
from .program import BadFigure, OutsideProgram, Refusal, answer_of
from .scope import Scope


class Repeated(NamedTuple):
    """A Repeated holds the program's answer to a question, and the correct one."""

    answer: Answer
    correct: Answer
    error: str = ""
    """This says why there is no answer."""

    @property
    def differing(self) -> list[str]:
        return [figure for figure, value in self.answer.items() if value != self.correct[figure]]


def repeat(program: OutsideProgram, question: Question, rules: Rules) -> Repeated:
    scope = Scope.of(program.greeting)
    if isinstance(question, Calls):
        question = Calls(question.position, scope.unknown_calls)
    ruled = question.correct(options_of(rules))
    correct = {figure: ruled[figure] for figure in scope.judged(question.asked, type(question))}
    if not scope.allows(question):
        reason = "This is not put: `asks` or `lacks` in the answer to the greeting rules it out."
        return Repeated({}, correct, reason)
    try:
        return Repeated(answer_of(program, question, scope), correct)
    except Refusal as refusal:
        return Repeated({}, correct, f"The program {refusal}.")
    except Fault as fault:
        reason = f"The program {fault}."
        if fault.reason in ("rubbish", "flood") and not isinstance(fault, BadFigure):
            reason += " Its standard output is for answers, so a debugger has to use /dev/tty."
        return Repeated({}, correct, reason)
