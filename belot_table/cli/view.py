"""`belot view` writes scenarios as one HTML page, on which a reader can step through each deal."""

from pathlib import Path

import click

from ..support.output_files import FileKind
from .destinations import check_destination
from .inputs import each_scenario
from .options import (
    Override,
    output_option,
    pass_output,
    paths_argument,
    rule_options,
)
from .output import Output


@click.command()
@paths_argument
@output_option
@click.option("--analyze", is_flag=True, help="Also mark the moves that cost points.")
@rule_options
@pass_output
def view(
    output: Output, override: Override, paths: list[Path], destination: Path, analyze: bool
) -> None:
    """Write scenarios as one HTML page that needs no network.

    If an expectation fails, the page shows where, and the exit status is 1.
    """
    from ..render.html.viewer import Remembered, html_page, ruled

    check_destination(destination, FileKind.PAGE, paths)
    games = list(each_scenario(paths, override, lambda scenario: ruled(scenario, analyze), output))
    if games:
        output.write(destination, html_page(*games, analyze=analyze), FileKind.PAGE)
        output.wrote(destination)
    for game in games:
        if failures := (game.found if isinstance(game, Remembered) else game).failures:
            output.fail()
            output.notice(str(failures[0]))
