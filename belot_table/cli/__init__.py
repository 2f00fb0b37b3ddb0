"""The `belot` command: a thin front. Each command imports what it needs when it runs."""

import io
import os
import sys
import threading
from pathlib import Path

import click

from ..version import __version__
from . import bots, debugging, exporting, matches, replaying, solving, starting
from .output import INTERRUPTED, command_output


@click.group(
    commands=[
        replaying.replay,
        debugging.why,
        debugging.diff,
        debugging.debug,
        debugging.find,
        exporting.view,
        exporting.write,
        solving.solve,
        bots.analyze,
        bots.bot,
        matches.match,
        matches.tournament,
        matches.report,
        matches.export,
        matches.check_bot,
        starting.init,
        starting.schema,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="belot-table")
def belot() -> None:
    """A referee for Bulgarian Belot.

    Exit status: 0 all is well, 1 a check failed, 2 bad usage or input that can't be read.
    """


def main() -> None:
    if sys.stdout is None:  # closed by the caller, so nobody wants it
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        belot(prog_name="belot")
    except OSError:  # from Click's own output, such as --help
        with command_output():
            raise
    except SystemExit as ending:
        if isinstance(ending.__context__, click.Abort):  # Ctrl-C, as a command was being imported
            ending.code = INTERRUPTED
        if ending.code == INTERRUPTED and threading.active_count() > 1:
            # A thread is still in LLVM or in compiled code, and could crash a normal exit.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
