"""`belot debug` opens a scenario in the debugger. The prompt and its commands are in prompt.py."""

from pathlib import Path

import click
from attrs import evolve

from .. import debug as api
from ..scenario.explanations.caveats import caveat
from ..scenario.model import Scenario
from ..scenario.runner import before_the_error
from ..scenario.writer import record
from ..support.errors import HouseRuleError
from ..support.language import _
from ..table.notation.names import naming
from .inputs import first_scenario, split_location
from .options import PATH, Override, pass_output, rule_options
from .output import Output


@click.command()
@click.argument("file", type=PATH)
@rule_options
@pass_output
def debug(output: Output, override: Override, file: Path) -> None:
    """Step through a scenario at a prompt, which also reads commands from a pipe."""
    from .prompt import Prompt

    scenario = first_scenario(file, override, output)
    with naming(scenario.players):
        if note := caveat(scenario):
            output.notice(note)
        Prompt(_debugger(scenario, output), scenario.players, split_location(file)[0], output).run()


def _debugger(scenario: Scenario, output: Output) -> api.Debugger:
    """Open the scenario. If a house rule raises an error, open it just before that move."""
    try:
        return api.Debugger(scenario)
    except HouseRuleError as error:
        if not (match := before_the_error(scenario)).deals:
            raise
        output.error(_("error: {error}").format(error=error))
    debugger = api.Debugger(evolve(record(match, title=scenario.title), players=scenario.players))
    debugger.goto(len(debugger.events))
    return debugger
