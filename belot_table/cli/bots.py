"""`belot analyze` and `belot bot`: the built-in bots at the user's service."""

import sys
from pathlib import Path

import click
from attrs import asdict

from .. import debug
from ..render.analyses import mistake_lines
from ..render.replays import heading
from ..scenario.model import Scenario
from ..scenario.runner import Replay
from .options import (
    Override,
    each_scenario,
    json_option,
    paths_argument,
    rules_option,
    seed_option,
    set_option,
)
from .output import command_output
from .replaying import scenario_record
from .solving import replayed_for_solver


@click.command()
@paths_argument
@click.option(
    "--samples", default=1000, type=click.IntRange(1, 10**4), metavar="N", help="Deals for a card."
)
@seed_option
@rules_option
@set_option
@json_option
def analyze(
    paths: list[Path],
    samples: int,
    seed: int,
    rules: str | None,
    settings: list[str],
    as_json: bool,
) -> None:
    """Mark the cards that cost points, with open hands and from what the player could know.

    `belot view --analyze` puts the same marks on a page.
    """
    with command_output(as_json) as output:

        def examine(scenario: Scenario) -> tuple[Replay, list[debug.Mistake]]:
            with replayed_for_solver(scenario) as result:
                return result, debug.analyze(result, samples=samples, seed=seed)

        for result, mistakes in each_scenario(paths, Override(rules, settings), examine, output):
            if as_json:
                output.json(scenario_record(result) | {"mistakes": list(map(asdict, mistakes))})
            else:
                by_deal = len(result.match.deals) > 1
                output.paragraph([*heading(result), *mistake_lines(mistakes, by_deal)])
            output.stopped_early(result, "analyzed")


@click.command()
@click.argument("name")
@click.option("--seed", default=0, metavar="S", help="For requests that carry no seed.")
def bot(name: str, seed: int) -> None:
    """Serve a built-in bot over the line protocol, on standard input and output."""
    from ..bots.outside.serving import serve

    with command_output() as output:
        for answer in serve(name, sys.stdin.buffer, seed=seed):
            output.json(answer, flush=True)
            if "error" in answer:
                output.error(f"error: {answer['error']}")
