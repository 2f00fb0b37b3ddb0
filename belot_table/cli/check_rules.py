"""`belot check-rules` questions another Belot program, and gives a verdict on its rules.

The questions and the verdict come from the package `checker`. This file starts the program, and
hands the verdict to a `Delivery`, which shows it, saves it and sets the exit status.
"""

import contextlib
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..rules.options import ARENA
from ..support.errors import BelotError, listed, quoted
from .check_reports import ReportingCommand
from .options import PATH, Override, json_option, seed_option, set_option
from .output import Output, command_output
from .verdicts import Delivery, verdict_options, verdict_record

if TYPE_CHECKING:
    from ..checker.questions.program import OutsideProgram


@click.command("check-rules", cls=ReportingCommand)
@click.argument("program", metavar='"cmd:COMMAND"')
@click.option("--rules", metavar="NAME", help="Hold the program to these rules, and infer none.")
@set_option
@click.option(
    "--ask",
    type=PATH,
    metavar="FILE",
    help="Put only the questions in this file (- for standard input), with no time limit.",
)
@seed_option
@json_option
@verdict_options
def check_rules(
    program: str,
    rules: str | None,
    settings: list[str],
    ask: Path | None,
    seed: int,
    as_json: bool,
    **verdict_flags: Any,
) -> None:
    """Ask a Belot program about each rule: which rules does it play, and where is it wrong?

    `belot init` writes adapters to start from, in Python and in JavaScript.
    """
    from ..checker.questions import verdict as asking
    from ..checker.questions.check import STEPS
    from ..checker.questions.program import OutsideProgram
    from .ask_again import ask_again

    with command_output(as_json) as output:
        if ask:
            delivery = _delivery_for(ask, output, verdict_flags)
        else:
            delivery = Delivery([], output, **verdict_flags)
        if not program.startswith("cmd:"):
            raise BelotError(
                f"{quoted(program)} is not a command; start with cmd: and name the interpreter, "
                'as in "cmd:python3 FILE.py" or "cmd:node FILE.js"'
            )
        accepted = delivery.accepted
        command, override = program.removeprefix("cmd:"), Override(rules, settings)
        if ask:
            ask_again(command, ask, accepted.rules if accepted else None, override, output)
            return
        base_rules = accepted.rules if accepted else ARENA
        fixed_rules = override.of(base_rules) if rules is not None or settings else None
        seed_source = click.get_current_context().get_parameter_source("seed")
        given_seed = None if seed_source is click.core.ParameterSource.DEFAULT else seed
        outside = OutsideProgram(command)
        try:
            outside.bot.start()
            with _stopping_at_ctrl_c(outside), output.progress("asking", STEPS) as progress:
                verdict = asking.check_rules(
                    outside, fixed_rules, accepted=accepted, seed=given_seed, progress=progress
                )
        finally:
            outside.bot.close()
        for line in outside.survived_lines(verdict.stopped_at):
            output.notice(line)
        if verdict.stopped:
            output.fail()
            errors = [] if outside.is_interrupted else outside.errors_at(verdict.stopped_at)
            for line in (verdict.stopped, *errors):
                output.notice(line)
                delivery.reports.errors.append(line)
        delivery.fail_on_differences(verdict)
        if as_json:
            output.json(verdict_record(verdict))
        try:
            delivery.deliver(verdict)
        finally:
            if outside.is_interrupted:
                raise KeyboardInterrupt


@contextlib.contextmanager
def _stopping_at_ctrl_c(program: "OutsideProgram") -> Iterator[None]:
    """Let Ctrl-C end the questions, so that the findings are shown. A second one ends all."""

    def stop_asking(*_: object) -> None:
        program.is_interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, stop_asking)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _delivery_for(ask: Path, output: Output, verdict_flags: dict[str, Any]) -> Delivery:
    """Make the `Delivery` for `--ask`, and refuse the flags that need a verdict.

    Single questions give no verdict. The `Delivery` is made before the refusal, so that a JUnit
    report that was asked for shows the refusal as an error.
    """
    no_page: dict[str, Any] = {**verdict_flags, "page": None}
    delivery = Delivery([ask], output, **no_page)
    given = [name for name, value in verdict_flags.items() if value and name != "accept"]
    if flags := ["-o" if name == "page" else f"--{name.replace('_', '-')}" for name in given]:
        raise BelotError(f"--ask gives no verdict, so it can't take {listed(flags)}")
    return delivery
