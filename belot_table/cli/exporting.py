"""`belot view` and `belot write`: commands that turn scenarios into a file."""

from pathlib import Path

import click

from ..scenario.files import save, write_whole
from .options import (
    Override,
    check_destination,
    each_scenario,
    house_rule_option,
    output_option,
    paths_argument,
    rules_option,
    set_option,
)
from .output import command_output


@click.command()
@paths_argument
@output_option
@click.option("--analyze", is_flag=True, help="Also mark the moves that cost points.")
@rules_option
@set_option
@house_rule_option
def view(
    paths: list[Path],
    destination: Path,
    analyze: bool,
    rules: str | None,
    settings: list[str],
    house_rules: list[str],
) -> None:
    """Write scenarios as one HTML page that needs no network."""
    from ..render.page import html_page, ruled
    from ..render.viewer import Remembered

    with command_output() as output:
        check_destination(destination, paths)
        override = Override(rules, settings, house_rules)
        games = list(each_scenario(paths, override, lambda each: ruled(each, analyze), output))
        if games:
            write_whole(destination, html_page(*games, analyze=analyze))
            output.wrote(destination)
        for game in games:
            if failures := (game.found if isinstance(game, Remembered) else game).failures:
                output.fail()
                output.notice(str(failures[0]))


@click.command()
@paths_argument
@output_option
@rules_option
@set_option
def write(paths: list[Path], destination: Path, rules: str | None, settings: list[str]) -> None:
    """Write scenarios out in the standard form, with every sketch completed."""
    with command_output() as output:
        check_destination(destination, paths)
        scenarios = list(each_scenario(paths, Override(rules, settings), lambda s: s, output))
        if not output.errors:
            save(destination, *scenarios)
            output.wrote(destination)
