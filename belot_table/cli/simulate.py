"""`belot simulate` plays many deals, to say how often things happen and which choice is better."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..rules.options import ARENA
from ..scenario.files import scan_pipe
from ..scenario.model import Scenario
from ..scenario.places import ScenarioError
from ..scenario.reader import OpenCards
from ..support.errors import BelotError, quoted
from ..support.output_files import FileKind
from .destinations import check_destination
from .inputs import first_scenario, split_location
from .match_setup import engine_options
from .options import FOLDER, PATH, Override, json_option, pass_output, rule_options
from .output import Output

if TYPE_CHECKING:
    from ..arena.simulation.run import Simulation


def _repeated(flag: str, name: str, metavar: str, purpose: str) -> Callable[[Any], Any]:
    return click.option(flag, name, metavar=metavar, multiple=True, help=purpose)


@click.command()
@click.argument("source", metavar="[SCENARIO]", required=False)
@click.option("--deals", default=10_000, type=click.IntRange(1), metavar="N", help="Deals to play.")
@click.option("--bot", default="club", metavar="X", help="NS's bot, as in `match`.")
@click.option("--opponent", metavar="Y", help="EW's bot. The same if not given.")
@_repeated("--count", "count", "PATTERN", "Say how often it happens.")
@_repeated("--given", "given", "PATTERN", "Keep only the deals in which it happens.")
@_repeated("--unless", "unless", "PATTERN", "Keep only the deals in which it does not.")
@click.option(
    "--natural-calls", is_flag=True, help="Keep only deals in which the bots make the same calls."
)
@_repeated("--by", "by", "MEASURE", "Split the figures by it, as by contract.")
@_repeated("--mean", "mean", "MEASURE", "Give its mean, as of 'team seat=declarers tricks'.")
@click.option("--whole-match", is_flag=True, help="Play on after each deal, to see who wins.")
@_repeated("--try", "try_", "MOVE", "Add an arm that makes this move where the script stops.")
@click.option("--versus", metavar="RULES", help="Add an arm under these rules.")
@_repeated("--with", "with_", "FILE.py:Class", "Add an arm under this house rule.")
@click.option(
    "--withhold", metavar="SEAT|TEAM", help="Add an arm in which they announce no declaration."
)
@click.option("--tables", type=FOLDER, metavar="DIR", help="Write the deals and events as Parquet.")
@click.option("-o", "--output", "page", type=PATH, metavar="FILE", help="Write a page with charts.")
@engine_options
@rule_options
@json_option
@pass_output
def simulate(
    output: Output,
    override: Override,
    source: str | None,
    deals: int,
    jobs: int,
    scheduler: str | None,
    tables: Path | None,
    page: Path | None,
    **keywords: Any,
) -> None:
    """Play many deals: say how often things happen, or compare choices on the same cards.

    SCENARIO fixes some cards and moves, and the rest is dealt at random. It is a file, or the text
    itself in braces, such as "{hands: {S: JC JD JH JS}}". A pattern is an event with conditions,
    such as "belot_lost reason=ruffed", or one of hand, first_five, team and play, as in
    "hand seat=defenders trumps>=4". The flags that take a pattern or a move may be repeated.
    """
    from ..arena.simulation.run import Simulation, is_inline, question_of

    is_text = source is not None and is_inline(source)
    if source and not is_text and source != "-" and not split_location(Path(source))[0].exists():
        raise BelotError(
            f"there is no file {quoted(source)}; a scenario's own text needs braces, as in "
            '"{hands: {S: JH 9H}}", and a pattern of several words needs quotes'
        )
    if page:
        if not page.absolute().parent.is_dir():
            raise BelotError(f"there is no folder {quoted(page.parent)} for the page")
        check_destination(page, FileKind.PAGE, [Path(source)] if source and not is_text else [])
    output.reserve_stdout()
    scenario = None if source is None else _scenario(source, is_text, override, output)
    rules = scenario.rules if scenario else override.of(ARENA)
    question = question_of(scenario, rules=rules, house_rules=override.house_rule_names, **keywords)
    if scenario and scenario.deals[0].expect:
        output.notice("A simulation does not check `expect`; to count an event, give --count.")
    simulation = Simulation(question)
    try:
        with output.progress("deals", deals) as progress:
            simulation.run(deals, jobs=jobs, scheduler=scheduler, tables=tables, progress=progress)
    except KeyboardInterrupt:
        if simulation.sums.kept:
            _print(simulation, output)
        unwritten = " No file is written." if page or tables else ""
        output.notice(f"Stopped after {simulation.sums.played:,} of {deals:,} deals.{unwritten}")
        raise
    _print(simulation, output)
    if tables:
        output.notice(f"Wrote deals.parquet and events.parquet to {tables}.")
    if page:
        from ..render.html.simulation_page import simulation_page

        output.write(page, simulation_page(simulation), FileKind.PAGE)
        output.wrote(page)


def _scenario(source: str, is_text: bool, override: Override, output: Output) -> Scenario:
    override.open_cards = OpenCards.ANY
    if not is_text:
        return first_scenario(Path(source), override, output)
    text = io.BytesIO(source.encode(errors="replace"))
    scenario = next(scan_pipe(text, "<scenario>", override.of, OpenCards.ANY))
    if isinstance(scenario, ScenarioError):
        raise scenario
    return scenario


def _print(simulation: "Simulation", output: Output) -> None:
    from ..render.simulation_figures import caveats
    from ..render.terminal.simulations import simulation_lines

    if not output.as_json:
        output.show(simulation_lines(simulation))
        return
    for arm in simulation.arms():
        output.json(arm.as_json())
    for caveat in caveats(simulation.question):
        output.notice(caveat)
