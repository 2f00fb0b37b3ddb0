"""The `belot` command: a thin front. Each command imports what it needs when it runs."""

import io
import os
import sys
import threading

import click

from ..version import __version__
from . import bots, debugging, exporting, matches, replaying, solving, starting
from .output import INTERRUPTED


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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        belot(prog_name="belot")
    except SystemExit as ending:
        if ending.code == INTERRUPTED and threading.active_count() > 1:
            # A thread is still in LLVM or in compiled code, and could crash a normal exit.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
