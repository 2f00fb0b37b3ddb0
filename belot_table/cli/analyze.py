"""`belot analyze` finds the mistakes in played games.

For scenarios, it ranks each player's mistakes. For a stored run, which is the database of a match
between two bots, it leaves the work to `run_analysis`. A mark is a call or a card that the
analysis has found to be a mistake.
"""

from pathlib import Path
from typing import Any

import click
from attrs import asdict

from .. import debug
from ..advice.marks import Mark
from ..advice.mistake_order import dearest_first, fragment
from ..render.terminal import analyses
from ..render.terminal.replays import heading
from ..scenario.runner import Replay
from ..support.errors import BelotError, printable
from ..support.language import N_
from ..support.output_files import FileKind
from .adviser import adviser_option, checked_adviser
from .destinations import check_destination
from .options import (
    PATH,
    Override,
    json_option,
    pass_output,
    paths_argument,
    rules_option,
    seed_option,
    set_option,
)
from .output import Output
from .solver_answers import Answer, answer_each

_SAMPLES, _RUN_SAMPLES, _RUN_GAMES = 1000, 200, 10
_STOPPED_EARLY = N_("{place}: analyzed up to here. {refusal}")


@click.command()
@paths_argument
@click.option(
    "--samples",
    type=click.IntRange(1, 10**4),
    metavar="N",
    help=f"Deals for a move. {_SAMPLES:,} if not given, or {_RUN_SAMPLES} for a run.",
)
@seed_option
@rules_option
@set_option
@json_option
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help=f"Of a run, the first N games. {_RUN_GAMES} if not given.",
)
@click.option("--jobs", type=int, metavar="J", help="Local processes that judge a run.")
@adviser_option
@click.option(
    "-o",
    "--output",
    "page",
    type=PATH,
    metavar="FILE",
    help="Also write a page with the marks, and link each mistake or habit to it.",
)
@pass_output
def analyze(
    output: Output,
    override: Override,
    paths: list[Path],
    samples: int | None,
    seed: int,
    games: int | None,
    jobs: int | None,
    bot: str | None,
    page: Path | None,
) -> None:
    """Rank the calls and cards that cost points. For a stored run, name each bot's habits."""
    from ..arena.run_file import is_database

    if page:
        check_destination(page, FileKind.PAGE, paths)
    # An unreadable file is left to the reader of scenarios, which says why and goes on.
    if runs := [path for path in paths if is_database(path)]:
        if len(runs) < len(paths) or override.changes_rules:
            raise BelotError("give stored runs without scenarios, --rules or --set")
        if page and runs[1:]:
            raise BelotError("-o writes the page of one run; give one at a time")
        from .run_analysis import RunAnalysis

        adviser = checked_adviser(bot)
        for file in runs:
            analysis = RunAnalysis(file, samples or _RUN_SAMPLES, seed, adviser)
            analysis.report(games or _RUN_GAMES, 1 if jobs is None else jobs, page, output)
        return
    if games or jobs is not None:
        flag = "--games" if games else "--jobs"
        raise BelotError(f"{flag} is for a stored run; leave it out, or name a run database")
    adviser = checked_adviser(bot)
    marked_games: list[tuple[Replay, list[Mark]]] = []

    def examine(result: Replay) -> Answer:
        cards = debug.analyze(result, samples=samples or _SAMPLES, seed=seed, bot=adviser)
        calls = debug.analyze_calls(result, samples=samples or _SAMPLES, seed=seed, bot=adviser)
        bonuses = debug.analyze_bonuses(result)
        marks: list[Mark] = [*calls, *cards, *bonuses]
        marked_games.append((result, marks))
        game_number = len(marked_games)
        by_deal = len(result.match.deals) > 1
        ranks = {
            mark: rank
            for seat_marks in dearest_first(marks).values()
            for rank, mark in enumerate(seat_marks, 1)
        }

        def mark_record(mark: Mark) -> dict[str, Any]:
            link = printable(f"{page}{fragment(mark, game_number)}") if page else None
            return asdict(mark) | {"rank": ranks.get(mark), "link": link}

        record = {
            "mistakes": [*map(mark_record, cards)],
            "calls": [*map(mark_record, calls)],
            "bonuses": [*map(mark_record, bonuses)],
            "bot": adviser,
        }
        ranking = analyses.ranking_lines(marks, by_deal, page, game_number)
        tables = analyses.mistake_lines(calls, cards, bonuses, by_deal)
        return record, [*heading(result), *ranking, *tables]

    answer_each(paths, override, examine, _STOPPED_EARLY, output)
    if page and marked_games:
        from ..render.html.viewer import marked_page

        output.write(page, marked_page(marked_games), FileKind.PAGE)
        output.wrote(page)
