"""This package is the `belot` command, a thin front for the other packages.

Each command is in the file of its name, such as check_rules.py for `belot check-rules`. To add one,
write its file and list it below. Every command's file is imported at start-up, so a command imports
what is slow, such as the bots, only when it runs. For the same reason the commands use Click, and
not Typer, whose imports slow every start.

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

_SECTIONS: dict[str, dict[click.Command, str]] = {
    "Replay a scripted deal": {
        init.init: "Write example files into the current folder.",
        replay.replay: "Replay scenarios, and check what they expect.",
        why.why: "Explain each ruling of a scenario.",
        view.view: "Write a page that steps through scenarios.",
        score.score: "Score a deal from its totals.",
        rules.rules: "List the options of a set of rules.",
        write.write: "Rewrite scenarios in the standard form.",
        schema.schema: "Print the scenario's schema, or TypeScript types.",
    },
    "Debug a timing rule": {
        trace.trace: "Show what the machine and each listener did.",
        debug.debug: "Step through a scenario at a prompt.",
        diff.diff: "Show what changes under other rules.",
        find.find: "Find deals in which given events happen.",
    },
    "Match bots, or ask a question of many deals": {
        match.match: "Play two bots against each other.",
        tournament.tournament: "Play a round robin, and rate the bots.",
        simulate.simulate: "Count events, or compare choices, over many deals.",
        report.report: "Show the results of a stored run.",
        export.export: "Write stored games as scenarios or as tables.",
        analyze.analyze: "List the calls and cards that cost points.",
        hint.hint: "Value each legal move from what a seat knows.",
        solve.solve: "Value each legal card exactly, with open hands.",
        check_bot.check_bot: "Test that a bot follows the protocol.",
        bot.bot: "Serve a built-in bot over the line protocol.",
        compile.compile_ahead: "Compile the bots and the solver ahead of use.",
    },
    "For players, apps and learning": {
        serve.serve: "Open the score sheet, disputes and play in a browser.",
        site.site: "Write the same pages as a static site for phones.",
        referee.referee: "Referee an app's tables over JSON lines.",
        check_rules.check_rules: "Find where another Belot program breaks the rules.",
        dataset.dataset: "Write bots' decisions as training data.",
    },
}
"""`belot --help` lists the commands under these headings, each with its summary."""
_IN_ENGLISH_ONLY = {
    *("bot", "check-bot", "check-rules", "compile", "dataset", "export", "match", "report"),
    *("schema", "simulate", "site", "tournament"),
}
"""These commands are for programmers. All others take `--lang`."""


class _SectionedGroup(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, summaries in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(f"{c.name:{width}}", text) for c, text in summaries.items()])


@click.group(
    cls=_SectionedGroup,
    commands=[
        command if command.name in _IN_ENGLISH_ONLY else with_lang_option(command)
        for section in _SECTIONS.values()
        for command in section
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="belot-table")
@click.pass_context
def belot(context: click.Context) -> None:
    """An event-driven table for Bulgarian Belot.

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
