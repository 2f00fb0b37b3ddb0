"""Send a question to the program that is being checked, and read the figures of its answer.

`Program` is all that a check needs of it. `OutsideProgram` is one that runs as a command, and
exchanges lines of JSON as an outside bot does. A figure is one field of an answer.
"""

import difflib
import functools
import json
import math
from typing import Any, NamedTuple, Protocol

from ...bots.base import BotError, Fault
from ...bots.outside.bot import OutsideBot
from ...bots.outside.process import LineProcess
from ...bots.outside.protocol import read_object
from ...support.errors import BelotError, listed, quoted
from .kinds import Answer, Calls, Question
from .scope import Scope

line_of = json.JSONEncoder(separators=(",", ":")).encode
_KEPT_BYTES, _KEPT_LINES = 16_000, 60
_ALIKE = 0.8
"""A key this similar to a missing figure, as `point` is to `points`, is taken for a slip."""


class BadFigure(Fault):
    """A BadFigure is raised for an answer that is a JSON object, but has an unreadable or a
    misnamed figure."""

    def __init__(self, detail: str) -> None:
        super().__init__("rubbish", detail)


class Refusal(BotError):
    """A Refusal is raised when the program answers that it won't play a move of the deal."""


class Interrupted(BotError):
    """Interrupted is raised in place of an answer, once the user has pressed Ctrl-C."""


class Program(Protocol):
    """A Program answers questions.

    It may also have `greeting`, its answer to hello, and `starts`, how often it was started.
    """

    def reply(self, line: str) -> dict[str, Any]:
        """Return the answer, or raise a `Fault`. The program may be asked again after that."""


class Breakdown(NamedTuple):
    """A Breakdown is a crash, a hang or a line of rubbish, with the program's standard error."""

    question_line: str
    fault: Fault
    errors: str


class OutsideProgram:
    """An OutsideProgram runs a command, and starts it again after a breakdown.

    An `attached` one is for a debugger: it has no time limit, and shares our terminal.
    """

    def __init__(self, command: str, *, attached: bool = False) -> None:
        spawn = functools.partial(LineProcess, attached=attached, kept=_KEPT_BYTES)
        self.bot = (
            OutsideBot(command, math.inf, spawn) if attached else OutsideBot(command, spawn=spawn)
        )
        self.is_interrupted = False
        self._breakdowns: list[Breakdown] = []

    @property
    def greeting(self) -> dict[str, Any]:
        self.bot.start()
        return self.bot.greeting

    @property
    def starts(self) -> int:
        return self.bot.starts

    def reply(self, line: str) -> dict[str, Any]:
        if self.is_interrupted:
            raise Interrupted("was interrupted")
        try:
            return read_object(self.bot.exchange(f"{line}\n".encode()))
        except Fault as fault:
            self.bot.close()
            self._breakdowns.append(Breakdown(line, fault, self.bot.error_tail))
            raise

    def errors_at(self, question_line: str) -> list[str]:
        """Return the lines that show the standard error of the process that got this question."""
        for breakdown in self._breakdowns:
            if breakdown.question_line == question_line:
                return _error_lines(breakdown.errors)
        return _error_lines(self.bot.error_tail)

    def survived_lines(self, stopped_at: str) -> list[str]:
        """Return the lines that show the first breakdown after which the check went on."""
        for line, fault, errors in self._breakdowns:
            if line != stopped_at:
                text = f"The program {fault}, and the check went on. The question was: {line}"
                return [text, *_error_lines(errors)]
        return []


def _error_lines(errors: str) -> list[str]:
    lines = errors.rstrip().splitlines()
    if not lines:
        return []
    whole = len(lines) <= _KEPT_LINES and len(errors.encode()) < _KEPT_BYTES
    head = "Its standard error:" if whole else "Its standard error ends (--ask shows all of it):"
    return [head, *(f"    {line.expandtabs(4)}" for line in lines[-_KEPT_LINES:])]


def _refuse_misspelt_keys(reply: dict[str, Any], question: Question) -> None:
    """An answer may leave out any figure, so a misspelt key would leave its figure untested."""
    others = [key for key in reply if key not in question.figures and key != "refused"]
    if not others:
        return
    missing = [figure for figure in question.asked if figure not in reply]
    for figure in missing:
        for key in others:
            if difflib.get_close_matches(figure, [key.lower()], cutoff=_ALIKE):
                raise BadFigure(f"gave {quoted(key)}, but no `{figure}`; rename that key")
    if missing and reply.keys().isdisjoint(question.figures):
        wanted = listed(f"`{figure}`" for figure in missing)
        raise BadFigure(f"gave {quoted(others[0])}, but no {wanted}; to skip a question, give {{}}")


def answer_of(program: Program, question: Question, scope: Scope) -> Answer:
    """Ask a question, and return those of its figures that the program gives."""
    reply, answer = program.reply(line_of(question.message())), dict[str, Any]()
    if move := reply.get("refused"):
        raise Refusal(f"refused the legal move {quoted(str(move))}")
    _refuse_misspelt_keys(reply, question)
    for figure in scope.judged(question.asked, type(question)):
        if reply.get(figure) is not None or (figure in reply and figure in question.nullable):
            read, wanted = question.figures[figure]
            try:
                answer[figure] = read(reply[figure])
            except (BelotError, TypeError, KeyError, OverflowError):
                given = quoted(line_of(reply[figure]))
                raise BadFigure(f"gave {given} as `{figure}`, not {wanted}") from None
    if isinstance(question, Calls) and question.unknown and "legal" in answer:
        answer["legal"] = tuple(c for c in answer["legal"] if not question.unknown >> c.code & 1)
    return answer
