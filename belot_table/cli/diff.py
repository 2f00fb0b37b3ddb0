"""`belot diff` plays scenarios under two rule sets, and shows where the two first differ."""

from pathlib import Path

import click

from .. import debug as api
from ..render.terminal.differences import difference_lines
from ..rules.options import Rules
from ..table.events import record_of
from ..table.notation.names import naming
from .inputs import each_scenario
from .options import PATH, Override, house_rule_option, json_option, pass_output
from .output import Output
from .scenario_records import scenario_record


@click.command()
@click.argument("file", type=PATH)
@click.argument("left", metavar="RULES")
@click.argument("right", metavar="RULES")
@house_rule_option
@json_option
@pass_output
def diff(output: Output, override: Override, file: Path, left: str, right: str) -> None:
    """Show where a script goes differently under two rule sets.

    Give each as `classic` or `arena,belot_on_ruff=counts`.
    """
    rule_sets = Rules.parse(left), Rules.parse(right)
    differences = each_scenario(
        [file], override, lambda scenario: api.diff(scenario, *rule_sets), output
    )
    for difference in differences:
        if not difference.same:
            output.fail()
        if not output.as_json:
            with naming(difference.replays[0].scenario.players):
                output.paragraph(difference_lines(difference))
            continue
        output.json(
            scenario_record(difference.replays[0])
            | {
                "same": difference.same,
                "left": difference.left and record_of(difference.left, difference.seq or 0),
                "right": difference.right and record_of(difference.right, difference.seq or 0),
                "scores": [replay.match.score._asdict() for replay in difference.replays],
            }
        )
