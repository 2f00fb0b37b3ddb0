"""`belot solve`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click

from .. import kernel
from ..errors import BelotError
from ..render.replays import heading
from ..render.solutions import contract_lines, solution_lines
from ..scenario.model import Scenario
from ..scenario.places import ScenarioError
from ..scenario.runner import Replay, replay
from .options import Override, each_scenario, json_option, paths_argument, rules_option, set_option
from .output import Output, command_output
from .replaying import scenario_record


@click.command()
@paths_argument
@click.option("--line", is_flag=True, help="Add the best line to the JSON.")
@click.option(
    "--contracts", is_flag=True, help="Value each contract from the opening lead instead."
)
@rules_option
@set_option
@json_option
def solve(
    paths: list[Path],
    line: bool,
    contracts: bool,
    rules: str | None,
    settings: list[str],
    as_json: bool,
) -> None:
    """Give the exact value of each legal card where a script stops, with all hands open."""
    with command_output(as_json) as output:

        def answer(scenario: Scenario) -> Replay:
            with replayed_for_solver(scenario) as result:
                if contracts:
                    _value_contracts(result, output)
                else:
                    _value_cards(result, line, output)
            return result

        for result in each_scenario(paths, Override(rules, settings), answer, output):
            output.stopped_early(result, "solved")


@contextlib.contextmanager
def replayed_for_solver(scenario: Scenario) -> Iterator[Replay]:
    """What the solver refuses in the block is an error of this scenario alone."""
    from ..kernel.solving import refuse_house_rules

    try:
        refuse_house_rules(scenario.house_rules)
        yield replay(scenario)
    except ScenarioError:
        raise
    except BelotError as error:
        raise ScenarioError(scenario.place, str(error)) from None


def _value_cards(result: Replay, with_line: bool, output: Output) -> None:
    deal = result.deal
    found = kernel.solve(deal)
    line = kernel.best_line(deal) if with_line or not output.as_json else ()
    if output.as_json:
        answer = {"seat": found.seat, "cards": found.cards, "seconds": found.seconds}
        output.json(scenario_record(result) | answer | ({"line": line} if with_line else {}))
    else:
        output.paragraph([*heading(result), *solution_lines(deal, found.cards, found.best, line)])


def _value_contracts(result: Replay, output: Output) -> None:
    values = kernel.contract_values(result.deal)
    if output.as_json:
        output.json(scenario_record(result) | {"contracts": values})
    else:
        output.paragraph([*heading(result), *contract_lines(values)])
