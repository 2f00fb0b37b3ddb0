"""This package is the `belot` command, a thin front for the other packages.

Each command is in the file of its name, such as check_rules.py for `belot check-rules`. To add one,
write its file and list it below. Every command's file is imported at start-up, so a command imports
what is slow, such as the bots, only when it runs.

The other files are shared:

- options.py has the common flags, and inputs.py reads the scenarios that a command line names.
- output.py prints results and errors, and sets the exit status. signs.py spells out the signs that
  a console lacks. destinations.py checks the files to write.
- scenario_records.py has the JSON keys that describe a scenario.
- solver_answers.py and adviser.py serve `solve`, `hint` and `analyze`.
- match_setup.py and match_results.py serve `match`, `tournament`, `report` and `check-bot`.
- verdicts.py and check_reports.py serve `why` and `check-rules`.
- ask_again.py is `check-rules --ask`.
- prompt.py is the prompt of `debug`.
"""

import io
import os
import sys
import threading
from pathlib import Path

import click

from ..kernel.compiler import notices
from ..support.version import __version__
from . import (
    analyze,
    bot,
    check_bot,
    check_rules,
    compile,
    dataset,
    debug,
    diff,
    export,
    find,
    hint,
    init,
    match,
    referee,
    replay,
    report,
    rules,
    schema,
    score,
    serve,
    simulate,
    site,
    solve,
    tournament,
    trace,
    view,
    why,
    write,
)
from .options import with_lang_option
from .output import INTERRUPTED, command_output
from .signs import SPELL_OUT

_FOR_PLAYERS = (
    replay.replay,
    why.why,
    score.score,
    diff.diff,
    trace.trace,
    debug.debug,
    find.find,
    serve.serve,
    referee.referee,
    view.view,
    write.write,
    solve.solve,
    hint.hint,
    analyze.analyze,
    rules.rules,
    init.init,
)
"""These commands take `--lang`. The others are for programmers, and speak only English."""


@click.group(
    commands=[
        *map(with_lang_option, _FOR_PLAYERS),
        check_rules.check_rules,
        bot.bot,
        match.match,
        tournament.tournament,
        simulate.simulate,
        report.report,
        export.export,
        check_bot.check_bot,
        dataset.dataset,
        site.site,
        schema.schema,
        compile.compile_ahead,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="belot-table")
@click.pass_context
def belot(context: click.Context) -> None:
    """A referee for Bulgarian Belot.

    Exit status: 0 all is well, 1 a check failed, 2 bad usage or input that can't be read.
    """
    # A command says only once that it is compiling. In `debug`, each typed line is a command.
    if context.invoked_subcommand != "debug":
        context.with_resource(notices.at_most(1))


def main() -> None:
    """Run the command in `sys.argv`, and end the process with its exit status."""
    if sys.stdout is None:  # the caller has closed it, so nobody wants the output
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELL_OUT)
    try:
        # On its own, Click would end with status 1 after Ctrl-C.
        status = belot(prog_name="belot", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except OSError:  # from Click's own output, such as --help
        with command_output():
            raise
    except SystemExit as ending:
        status = ending.code
    if status == INTERRUPTED and threading.active_count() > 1:
        # A thread is still in LLVM or in compiled code, and could crash a normal exit.
        sys.stdout.flush()
        os._exit(INTERRUPTED)
    sys.exit(status)
