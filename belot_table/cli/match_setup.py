"""This module has the flags and the setup that `belot match` and `belot tournament` share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..rules.options import ARENA
from .options import (
    PATH,
    Override,
    json_option,
    option_group,
    rule_options,
    seed_option,
)
from .output import Output

USUAL_GAMES = 1000
move_time_option = click.option(
    "--move-time", default=5.0, metavar="SECONDS", help="The limit on a cmd: bot's answer."
)
engine_options = option_group(
    seed_option,
    click.option("--engine", type=click.Choice(["table", "kernel"]), help="Force an engine."),
    click.option("--jobs", default=1, metavar="J", help="Local processes."),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    move_time_option,
)
match_options = option_group(
    click.option(
        "--games", type=click.IntRange(1), metavar="N", help="Matches to 151. 1,000 if not given."
    ),
    engine_options,
    click.option(
        "--forfeits", default="forfeits", type=PATH, metavar="DIR", help="Where forfeits are saved."
    ),
    rule_options,
    json_option,
)


@contextlib.contextmanager
def match_keywords(
    output: Output, override: Override, games: int, matches: int, out: Path | None
) -> Iterator[dict[str, Any]]:
    """Yield the keywords that `play_match` and `play_tournament` share, and show a progress bar.

    `games` is the number in each of the `matches`. After Ctrl-C, the user is told how to resume.
    """
    output.reserve_stdout()
    if games % 2:
        games += 1
        output.notice(f"Games are played in pairs, so there will be {games}.")
    rules = {"rules": override.of(ARENA), "house_rules": override.house_rule_names}
    try:
        with output.progress("games", games * matches) as progress:
            yield {"games": games, "out": out, "progress": progress, **rules}
    except KeyboardInterrupt:
        if out is not None:
            output.notice(f"The games so far are in {out}. Run the same command to go on.")
        raise
