"""The `belot` command: a thin front. Each command imports what it needs when it runs."""

import io
import sys
from typing import Annotated

import typer

from .. import __version__
from . import matches, replaying

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (replaying.replay, matches.match):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"belot-table {__version__}")
        raise typer.Exit


@app.callback()
def _belot(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee for Bulgarian Belot.

    Exit status: 0 all is well, 1 a check failed, 2 bad usage or input that can't be read.
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="belot")
