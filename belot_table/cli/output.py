"""An `Output` takes all that a command prints or writes, and holds its exit status.

Results go to standard output, as text or as lines of JSON. Notices, errors and progress go to
standard error. `command_output` runs a command's body, and turns its errors into messages.
"""

import contextlib
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from ..scenario.files import text_for
from ..scenario.model import Scenario
from ..scenario.places import ScenarioError
from ..support.errors import BelotError, printable
from ..support.language import _
from ..support.output_files import FileKind, descriptor_of, write_output

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
"""These are the exit statuses other than 0."""


class _Console(Console):
    """This console raises on a closed pipe, where Rich's own would exit with status 1."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Output:
    """An Output prints one command's results, notices and errors, and keeps its exit status."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.status = 0
        self.errors = 0
        """This counts the errors that have been reported."""
        self.unreadable = Counter[str]()
        """This counts the scenarios that could not be read, by file."""
        self.on_error: Callable[[str], None] = lambda message: None
        self.on_end: Callable[[], None] = lambda: None
        """This is called once the status is settled, however the command has ended."""
        self._stdout = sys.stdout
        self._out = _Console(file=sys.stdout, soft_wrap=True)
        self._err = _Console(stderr=True, soft_wrap=True)

    def reserve_stdout(self) -> None:
        """Keep standard output for the results, even from a bot's child processes and C code.

        The results go to a copy of descriptor 1, which is then pointed at standard error. That is
        never undone, since C flushes its buffer only as the process exits.
        """
        original = sys.__stdout__
        if original and self._stdout is original and sys.__stderr__:
            self._stdout = self._out.file = os.fdopen(
                os.dup(1), "w", buffering=1, encoding=original.encoding, errors=original.errors
            )
            os.dup2(2, 1)

    def write(self, destination: Path, text: str, kind: FileKind | None) -> None:
        """Write one of the command's files. /dev/stdout means the stream of the other results."""
        if descriptor_of(destination) == 1:
            self._stdout.flush()
            self._stdout.buffer.write(text.encode())
            self._stdout.flush()
        else:
            write_output(destination, text, kind)

    def show_on_stderr(self) -> None:
        """Send the text for people to standard error, when a report takes standard output."""
        self._out = self._err

    def write_scenarios(self, destination: Path, *scenarios: Scenario) -> None:
        self.write(destination, text_for(destination, *scenarios), FileKind.SCENARIOS)

    def abandon_stdout(self) -> None:
        """Discard standard output after it has failed, or Python's flush at exit fails again."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stdout.fileno())

    def show(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self._out.print(line)

    def paragraph(self, lines: Iterable[Text]) -> None:
        self.show([*lines, Text()])

    def result(self, record: dict[str, Any], lines: Iterable[Text]) -> None:
        """Print the record under `--json`, and otherwise the lines."""
        if self.as_json:
            self.json(record)
        else:
            self.show(lines)

    def json(self, record: dict[str, Any], flush: bool = False) -> None:
        # A house rule's own event may hold any value.
        print(json.dumps(record, default=str), file=self._stdout, flush=flush)

    def notice(self, text: str) -> None:
        """Print a remark on standard error."""
        self._err.print(Text(printable(text)))

    def wrote(self, file: Path) -> None:
        self.notice(_("Wrote {file}.").format(file=file))

    def fail(self) -> None:
        """Record that a check has failed, so that the exit status is at least 1."""
        self.status = max(self.status, FAILED)

    def error(self, message: str, file: str | None = None) -> None:
        """Report bad input, which makes the exit status 2. The command may go on."""
        self.status = BAD_INPUT
        self.errors += 1
        self.on_error(message)
        self._err.print(Text(message, "red"))
        if self.as_json:
            self.json({"file": file, "ok": False, "error": message})

    def bad_scenario(self, error: ScenarioError) -> None:
        self.unreadable[error.place.file] += 1
        self.error(str(error), error.place.file)

    @contextlib.contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """Show a progress bar on standard error, if that is a terminal.

        The block gets a function, which it calls with the amount that is done so far.
        """
        from rich import progress

        columns = (
            progress.TextColumn(label, markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
        )
        with progress.Progress(
            *columns, console=self._err, transient=True, disable=not self._err.is_terminal
        ) as bar:
            task = bar.add_task("", total=total)
            yield lambda done: bar.update(task, completed=done)


@contextlib.contextmanager
def command_output(as_json: bool = False) -> Iterator[Output]:
    """Run a command's body, turn what goes wrong into a message, and exit with the status."""
    output = Output(as_json)
    with _ending_in_a_status(output):
        # Whatever else prints, such as a user's bot, must not get into the results.
        with contextlib.redirect_stdout(sys.stderr):
            yield output
        output._stdout.flush()
    with _ending_in_a_status(output):
        output.on_end()
    sys.exit(output.status)


@contextlib.contextmanager
def _ending_in_a_status(output: Output) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        output.notice(_("Interrupted."))
        output.status = INTERRUPTED
    except BrokenPipeError:
        output.abandon_stdout()
        output.status = PIPE_CLOSED
    except ScenarioError as error:
        output.bad_scenario(error)
    except BelotError as error:
        lines = [_("error: {error}").format(error=error), *getattr(error, "__notes__", ())]
        output.error("\n".join(lines))
    except OSError as error:
        if error.filename is None:
            output.abandon_stdout()
        name = error.filename or _("the output")
        message = _("error: can't use {file}: {why}").format(file=name, why=error.strerror)
        output.error(printable(message), error.filename)
