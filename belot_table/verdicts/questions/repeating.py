"""Putting single questions again, to a program that may be under a debugger."""

import functools
import math
from collections.abc import Mapping
from typing import NamedTuple

from ...bots.base import Fault
from ...bots.outside.bot import OutsideBot
from ...bots.outside.process import LineProcess
from ...rules.options import Rules, options_of
from .kinds import Answer, Question
from .program import OutsideProgram, answer_of

_FIRST_TYPES = ("calls", "trick", "cards", "bonuses", "score")
"""Any other is put only to a program that asks for it."""


class AttachedProgram(OutsideProgram):
    """It has no time limit, and shares our terminal."""

    def __init__(self, command: str) -> None:
        self.bot = OutsideBot(command, math.inf, functools.partial(LineProcess, attached=True))


class Repeated(NamedTuple):
    answer: Answer
    correct: Answer
    error: str = ""
    """Why there is no answer."""

    @property
    def differing(self) -> list[str]:
        return [figure for figure, value in self.answer.items() if value != self.correct[figure]]


def repeat(program: OutsideProgram, question: Question, rules: Rules) -> Repeated:
    correct = question.correct(options_of(rules))
    if not _takes(program.greeting, question.type):
        told = f'The answer to the greeting has no "asks": ["{question.type}"], so this is not put.'
        return Repeated({}, correct, told)
    try:
        return Repeated(answer_of(program, question), correct)
    except Fault as fault:
        told = f"The program {fault}."
        if fault.detail.startswith("wrote"):
            told += " Its standard output is for answers, so a debugger has to use /dev/tty."
        return Repeated({}, correct, told)


def _takes(greeting: Mapping[str, object], kind: str) -> bool:
    asks = greeting.get("asks")
    return kind in _FIRST_TYPES or (isinstance(asks, list) and kind in asks)
