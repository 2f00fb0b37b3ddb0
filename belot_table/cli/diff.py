"""`belot diff` plays scenarios on two sides, and shows all that the two rule differently."""

from pathlib import Path

import click

from ..debug.differences import compare, difference_records, sides_of
from ..render.terminal.differences import difference_lines
from ..table.events import record_of
from ..table.notation.names import naming
from .inputs import each_scenario
from .options import PATH, Override, house_rule_option, json_option, option_group, pass_output
from .output import Output
from .scenario_records import scenario_record

side_options = option_group(
    click.option(
        "--with",
        "right_with",
        metavar="FILE.py:Class",
        multiple=True,
        help="Play only side B under this house rule. May be repeated.",
    ),
    click.option(
        "--against",
        "left_with",
        metavar="FILE.py:Class",
        multiple=True,
        help="Play only side A under this house rule. May be repeated.",
    ),
)


@click.command()
@click.argument("file", type=PATH)
@click.argument("left", metavar="A")
@click.argument("right", metavar="B")
@side_options
@house_rule_option
@json_option
@pass_output
def diff(
    output: Output,
    override: Override,
    file: Path,
    left: str,
    right: str,
    left_with: tuple[str, ...],
    right_with: tuple[str, ...],
) -> None:
    """Show all that goes differently in a script under the rule sets A and B.

    Give each as `classic` or `arena,belot_on_ruff=counts`. To see what a house rule changes, give
    the same rules twice, and the house rule as --with.
    """
    sides = sides_of(left, right, override.house_rules, left_with, right_with)
    differences = each_scenario([file], override, lambda each: compare(each, sides), output)
    for difference in differences:
        if not difference.same:
            output.fail()
        if not output.as_json:
            with naming(difference.replays[0].scenario.players):
                output.paragraph(difference_lines(difference))
            continue
        output.json(
            scenario_record(difference.replays[1])
            | scenario_record(difference.replays[0])
            | {
                "same": difference.same,
                "sides": difference.names,
                "left": difference.left and record_of(difference.left, difference.seq or 0),
                "right": difference.right and record_of(difference.right, difference.seq or 0),
                "scores": [replay.match.score._asdict() for replay in difference.replays],
                "differences": list(difference_records(difference)),
            }
        )
