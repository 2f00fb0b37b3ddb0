"""`belot check-rules`."""

from typing import Any

import click

from ..errors import BelotError, quoted
from ..rules.options import ARENA
from .options import Override, json_option, seed_option, set_option
from .output import command_output
from .reports import ReportingCommand
from .verdicts import Delivery, verdict_options, verdict_record


@click.command("check-rules", cls=ReportingCommand)
@click.argument("program", metavar='"cmd:COMMAND"')
@click.option("--rules", metavar="NAME", help="Hold the program to these rules, and infer none.")
@set_option
@seed_option
@json_option
@verdict_options
def check_rules(
    program: str, rules: str | None, settings: list[str], seed: int, as_json: bool, **wishes: Any
) -> None:
    """Ask a Belot program about each rule: which rules does it play, and where is it wrong?

    `belot init` writes an adapter to start from, in Python and in JavaScript.
    """
    from ..verdicts.questions import verdict as asking
    from ..verdicts.questions.check import STEPS
    from ..verdicts.questions.program import OutsideProgram

    with command_output(as_json) as output:
        delivery = Delivery([], output, **wishes)
        if not program.startswith("cmd:"):
            raise BelotError(
                f'{quoted(program)} is not a command; write it as "cmd:python3 rules_adapter.py"'
            )
        accepted = delivery.accepted
        base = accepted.rules if accepted else ARENA
        held = Override(rules, settings).of(base) if rules is not None or settings else None
        asked = OutsideProgram(program.removeprefix("cmd:"))
        try:
            asked.bot.start()
            with output.progress("asking", STEPS) as progress:
                verdict = asking.check_rules(
                    asked, held, accepted=accepted, seed=seed, progress=progress
                )
        finally:
            asked.bot.close()
        if verdict.stopped:
            output.fail()
            tail = (f"    {line}" for line in asked.bot.error_tail.splitlines())
            for line in (verdict.stopped, *tail):
                output.notice(line)
                delivery.reports.errors.append(line)
        delivery.fail_on_differences(verdict)
        if as_json:
            output.json(verdict_record(verdict))
        delivery.deliver(verdict)
