"""Run `belot check-rules --ask`, which puts only the questions in a file to a Belot program.

Each answer is shown beside the correct one. The program has no time limit, so that a developer can
step through it in a debugger.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.text import Text

from ..checker.questions.ask_again import Repeated, repeat
from ..checker.questions.grade_answers import answer_text
from ..checker.questions.kinds import Question
from ..checker.questions.program import OutsideProgram, line_of
from ..checker.questions.question_files import written_in
from ..render.terminal.verdicts import answer_table
from ..rules.options import ARENA, Rules
from ..scenario.nodes import MOST_BYTES
from ..support.errors import BelotError, printable
from ..table.events import plain
from .options import Override
from .output import Output

_TIME_TO_LEAVE = 2.0
"""A debugger gets this many seconds to give the terminal back, or a profiler to write its file."""


def ask_again(
    command: str, file: Path, accepted: Rules | None, override: Override, output: Output
) -> None:
    """Start the program with `command`, and put each question in `file` to it.

    `accepted` is the rules of the `--accept` file, and `override` has `--rules` and `--set`. The
    whole file is checked first, so that no mistake in it interrupts a debugging session.
    """
    name = "<stdin>" if str(file) == "-" else str(file)
    questions = []
    for written in written_in(_read_bytes(file), name):
        rules = override.of(accepted or written.rules or ARENA)
        questions.append((written.place.line, written.question(rules), rules))
    program, answered, last_rules = OutsideProgram(command, attached=True), False, None
    try:
        for line, question, rules in questions:
            if not output.as_json:
                if rules != last_rules:
                    output.show([Text(f"Rules: {rules}")])
                    last_rules = rules
                heading = printable(f"{name}:{line}: {question.type}: {question.describe()}")
                output.show([Text(), Text(heading, "bold")])
            result = repeat(program, question, rules)
            answered |= bool(result.answer or result.error)
            if result.differing or result.error:
                output.fail()
            output.result(_result_record(line, question, rules, result), _result_lines(result))
        program.bot.close(_TIME_TO_LEAVE)
    finally:
        program.bot.close()
    if not answered:
        output.notice("The program declined every question, so nothing was checked.")
        output.fail()


def _read_bytes(file: Path) -> bytes:
    """Read the file, or standard input for `-`, and refuse it if it is too big."""
    if str(file) == "-":
        data = sys.stdin.buffer.read(MOST_BYTES + 1)
    else:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BelotError("the questions are over 64 MB; give --ask only those to put again")
    return data


def _result_record(line: int, question: Question, rules: Rules, result: Repeated) -> dict[str, Any]:
    """Return what `--json` prints for the question that starts on this line of the file."""
    record = {
        "line": line,
        "ok": not (result.differing or result.error),
        "rules": str(rules),
        "question": json.loads(line_of(question.message())),
        "answer": {figure: plain(value) for figure, value in result.answer.items()},
        "correct": {figure: plain(value) for figure, value in result.correct.items()},
        "differs": result.differing,
    }
    if result.error:
        record["error"] = result.error
    return record


def _result_lines(result: Repeated) -> Iterator[Text]:
    if result.error:
        yield Text(f"  {printable(result.error)}", "red")
    answers = {figure: answer_text(value) for figure, value in result.answer.items()}
    correct = {figure: answer_text(value) for figure, value in result.correct.items()}
    yield from answer_table(answers, correct, result.differing)
