"""`belot match`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..table.options import ARENA
from .options import Json, Override, RulesName, Seed, Settings
from .output import command_output


def match(
    a: Annotated[str, typer.Argument(metavar="A", help="random, novice or file.py:Class.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Matches to 151.")] = 1000,
    seed: Seed = 0,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write one scenario a game.")
    ] = None,
    rules: RulesName = None,
    settings: Settings = None,
    as_json: Json = False,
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
                a, b, games=games, seed=seed, rules=chosen, record=record, progress=progress
            )
        if as_json:
            output.json(results.as_json())
        else:
            output.show(match_lines(results))
