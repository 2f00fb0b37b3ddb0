"""`belot trace` shows what the state machine and each listener did in a scenario."""

from pathlib import Path

import click
from rich.text import Text

from ..debug.tracing import Narrowing, records_of, traced_deals
from ..render.terminal.traces import trace_lines
from ..scenario import runner
from ..scenario.model import Scenario
from ..support.errors import HouseRuleError, printable
from ..table.match import Match
from .inputs import each_scenario
from .options import Override, json_option, pass_output, paths_argument, rule_options
from .output import Output


@click.command()
@paths_argument
@click.option("--trick", type=click.IntRange(1, 8), metavar="N", help="Show only this trick.")
@click.option("--deal", type=click.IntRange(1), metavar="N", help="Show only this deal of a match.")
@click.option("--listener", metavar="CLASS", help="Show only what this listener heard and gave.")
@click.option("--pattern", metavar="PATTERN", help="Show only such events, and their causes.")
@click.option("--seat", metavar="S", help="Show only what this seat sees, and so no listener.")
@rule_options
@json_option
@pass_output
def trace(
    output: Output,
    override: Override,
    paths: list[Path],
    trick: int | None,
    deal: int | None,
    listener: str | None,
    pattern: str | None,
    seat: str | None,
) -> None:
    """Show each transition and event, and what each listener answered and changed."""
    wanted = Narrowing(seat=seat, deal=deal, trick=trick, listener=listener, pattern=pattern)

    def show(scenario: Scenario, game: runner.Replay | Match) -> None:
        traced = traced_deals(game, wanted)
        if output.as_json:
            for record in records_of(traced):
                output.json(record)
        else:
            title = Text(printable(scenario.title or str(scenario.place)), "bold")
            output.paragraph([title, *trace_lines(traced, is_match=len(scenario.deals) > 1)])

    def replayed(scenario: Scenario) -> runner.Replay:
        try:
            return runner.replay(scenario)
        except HouseRuleError:
            if (match := runner.before_the_error(scenario)).deals[(deal or 1) - 1 :]:
                show(scenario, match)
            raise

    for result in each_scenario(paths, override, replayed, output):
        show(result.scenario, result)
        if not result.ok:
            output.fail()
        if seat is None:  # a refusal or a failure may tell of any hand
            expected_refusal = [result.illegal] if result.ok and result.illegal else []
            for problem in (*expected_refusal, *result.failures):
                output.notice(str(problem))
