"""`belot hint` and `belot analyze`."""

import atexit
import gc
import os
from pathlib import Path

import click
from attrs import asdict

from .. import debug
from ..errors import BelotError, printable
from ..notation.words import TEAMS
from ..render import analyses
from ..render.replays import heading, scenario_heading
from ..scenario.runner import Replay
from .options import (
    Override,
    json_option,
    pass_output,
    paths_argument,
    rules_option,
    seed_option,
    set_option,
)
from .output import Output
from .solving import Answer, answer_each

_SAMPLES, _RUN_SAMPLES, _RUN_GAMES = 1000, 200, 10


@click.command()
@paths_argument
@seed_option
@rules_option
@set_option
@json_option
@pass_output
def hint(output: Output, override: Override, paths: list[Path], seed: int) -> None:
    """Value each legal call or card where a script stops, from what the seat in turn knows.

    For a call, that seat's five cards are enough.
    """
    atexit.register(gc.freeze)  # or a fifth of the command's time goes to freeing Numba's objects

    def advise(result: Replay) -> Answer:
        advice = debug.hint(result, seed=seed)
        record = asdict(advice, filter=lambda field, _: field.name != "leads")
        return record, [*scenario_heading(result.scenario), *analyses.hint_lines(advice)]

    override.sketchy = True
    answer_each(paths, override, advise, "advised", output)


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
@pass_output
def analyze(
    output: Output,
    override: Override,
    paths: list[Path],
    samples: int | None,
    seed: int,
    games: int | None,
) -> None:
    """Mark the calls and cards that cost points. For a stored run, add up each bot's losses.

    `belot view --analyze` puts the same marks on a page.
    """
    from ..arena.store import is_database

    # Of a file that can't be read, the reader of scenarios says why, and goes on with the rest.
    if runs := [path for path in paths if os.access(path, os.R_OK) and is_database(path)]:
        if len(runs) < len(paths) or override.changes_rules:
            raise BelotError("give stored runs without scenarios, --rules or --set")
        for file in runs:
            _analyze_run(file, games or _RUN_GAMES, samples or _RUN_SAMPLES, seed, output)
        return
    if games:
        raise BelotError("--games is for a stored run; leave it out, or name a run database")

    def examine(result: Replay) -> Answer:
        cards = debug.analyze(result, samples=samples or _SAMPLES, seed=seed)
        calls = debug.analyze_calls(result, samples=samples or _SAMPLES, seed=seed)
        record = {"mistakes": list(map(asdict, cards)), "calls": list(map(asdict, calls))}
        lines = analyses.mistake_lines(calls, cards, by_deal=len(result.match.deals) > 1)
        return record, [*heading(result), *lines]

    answer_each(paths, override, examine, "analyzed", output)


def _analyze_run(file: Path, most: int, samples: int, seed: int, output: Output) -> None:
    from ..advice import losses
    from ..arena import Run, tally
    from ..kernel.solving import refuse_house_rules
    from ..render.losses import loss_lines

    hands: tuple[list[losses.MarkedHand], ...] = [], []
    with Run(file) as run:
        results = run.results
        refuse_house_rules(results.house_rules)
        games = min(most, results.games)
        with output.progress("games", games) as progress:
            for game in range(1, games + 1):
                judged = losses.judged_hands(run.game(game), game, samples, seed)
                for team in TEAMS:
                    hands[tally.side_of(team.code, game - 1)].extend(judged[team])
                progress(game)
    sides = list(map(losses.add_up, hands))
    if output.as_json:
        named = {"file": printable(str(file)), "bots": results.bots, "games": games}
        output.json(named | {"samples": samples, "losses": list(map(asdict, sides))})
    else:
        output.paragraph(loss_lines(results, games, samples, sides))
