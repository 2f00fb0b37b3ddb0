"""`belot match`."""

import sys
from pathlib import Path
from typing import Any

import click

from ..table.options import ARENA
from .options import PATH, Override, json_option, rules_option, seed_option, set_option
from .output import command_output


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", default=1000, type=click.IntRange(1), metavar="N", help="Matches to 151.")
@seed_option
@click.option("--record", type=PATH, metavar="DIR", help="Write one scenario a game.")
@click.option("--engine", type=click.Choice(["table", "kernel"]))
@rules_option
@set_option
@json_option
def match(
    a: str,
    b: str,
    games: int,
    seed: int,
    record: Path | None,
    engine: Any,
    rules: str | None,
    settings: list[str],
    as_json: bool,
) -> None:
    """Play two bots against each other, in pairs of games on the same cards."""
    from ..arena import play_match
    from ..render.matches import match_lines

    sys.path.append(str(Path.cwd()))
    with command_output(as_json) as output:
        if games % 2:
            games += 1
            output.notice(f"Games are played in pairs, so there will be {games}.")
        chosen = Override(rules, settings).of(ARENA)
        with output.progress("games", games) as progress:
            results = play_match(
                a,
                b,
                games=games,
                seed=seed,
                rules=chosen,
                record=record,
                engine=engine,
                progress=progress,
            )
        if as_json:
            output.json(results.as_json())
        else:
            output.show(match_lines(results))
