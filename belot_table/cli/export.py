"""`belot export` writes one game between bots as a scenario, or many deals as Parquet tables."""

from collections.abc import Iterator
from pathlib import Path

import click

from ..rules.options import ARENA
from ..scenario.explanations.caveats import caveat
from ..scenario.runner import Replay, replay
from ..support.errors import BelotError, counted
from ..support.output_files import FileKind
from .destinations import check_destination
from .inputs import each_scenario
from .options import FOLDER, PATH, Override, pass_output, rule_options, seed_option
from .output import Output


@click.command()
@click.argument("source", metavar="RUN.db | A B | SCENARIOS...", nargs=-1, required=True)
@click.option("--game", type=click.IntRange(1, 10**10), metavar="N", help="From 1.")
@click.option("-o", "--output", "destination", type=PATH, metavar="FILE", help="The file to write.")
@seed_option
@rule_options
@click.option("--deal", type=click.IntRange(1), metavar="N", help="Only this deal, from 1.")
@click.option("--tables", type=FOLDER, metavar="DIR", help="Write all deals and events as Parquet.")
@pass_output
def export(
    output: Output,
    override: Override,
    source: list[str],
    game: int | None,
    deal: int | None,
    destination: Path | None,
    seed: int,
    tables: Path | None,
) -> None:
    """Write one game as a scenario, or all deals and events as tables.

    With --game and -o, the game comes from a stored run, or from two bots and a seed. With
    --tables, the deals come from a stored run or from scenarios.
    """
    if tables and not (game or deal or destination or seed):
        _export_tables(output, override, list(map(Path, source)), tables)
    elif game and destination and not tables:
        _export_game(output, override, source, game, deal, destination, seed)
    else:
        raise BelotError("give --game N and -o FILE for one game, or --tables DIR alone for all")


def _export_game(
    output: Output,
    override: Override,
    source: list[str],
    game: int,
    deal: int | None,
    destination: Path,
    seed: int,
) -> None:
    from ..arena import Run
    from ..arena.jobs import Settings
    from ..arena.played_games import played

    house_rules = override.house_rule_names
    if len(source) == 2:
        bots = source[0], source[1]
        settings = Settings(bots, seed, override.of(ARENA), house_rules=house_rules)
        check_destination(destination, FileKind.SCENARIOS)
        output.reserve_stdout()
        (replayed,) = played(settings, game, game)
        text = replayed.text(destination, deal)
    elif len(source) == 1 and not (seed or override.changes_rules):
        check_destination(destination, FileKind.SCENARIOS, [Path(source[0])])
        with Run(source[0], house_rules=house_rules) as run, run._game(game) as stored:
            text = stored.text(destination, deal)
    else:
        raise BelotError("give a run database alone, or two bots with their seed and rules")
    output.write(destination, text, FileKind.SCENARIOS)
    output.wrote(destination)


def _export_tables(output: Output, override: Override, paths: list[Path], folder: Path) -> None:
    from ..arena import Run
    from ..arena.run_file import is_database
    from ..arena.stored_tables import RunDeals, deals_of_replays, write_deals

    if not any(map(is_database, paths)):
        written = write_deals(folder, deals_of_replays(_replays(paths, override, output)))
    elif paths[1:] or override.changes_rules:
        raise BelotError("give a stored run alone; it has its own rules, and its own game numbers")
    else:
        with (
            Run(paths[0], house_rules=override.house_rule_names) as run,
            output.progress("games", run.results.games) as progress,
        ):
            deals = RunDeals(run, progress)
            written = write_deals(folder, iter(deals))
        if deals.repeats:
            output.notice(
                f"Left out {counted(deals.repeats, 'game')} that only repeated the first game of "
                "their pair, and would have doubled the counts."
            )
        if 2 * deals.repeats < deals.games:
            output.notice(
                "Games 1 and 2 have the same cards, as do 3 and 4 and so on. For a count that "
                "depends on the cards, take the odd games."
            )
    output.notice(f"Wrote the tables of {counted(written, 'deal')} to {folder}.")


def _replays(paths: list[Path], override: Override, output: Output) -> Iterator[Replay]:
    """Yield the scenarios' replays. If one can't be read, the tables must not look whole."""
    doubtful = stopped = 0
    for result in each_scenario(paths, override, replay, output):
        doubtful += bool(caveat(result.scenario))
        stopped += bool(result.illegal)
        yield result
    if output.errors:
        raise BelotError("no table is written, since a scenario can't be read")
    if doubtful:
        output.notice(
            f"In {counted(doubtful, 'scenario')} some cards or moves are not given facts, as in a "
            "sketch; `belot replay` tells which."
        )
    if stopped:
        output.notice(f"An illegal move stops {counted(stopped, 'scenario')} before the end.")
