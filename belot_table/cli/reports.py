"""`--junit` and `-o` of a check: files that say how it ended, on every way out."""

import contextlib
import itertools
import os
from collections.abc import Iterable
from pathlib import Path

import click

from ..errors import describe
from ..render import junit
from ..scenario.files import write_whole
from ..verdicts.verdict import Verdict
from .output import BAD_INPUT, FAILED, Output

_UNFINISHED = "The check did not come to its end."


class Reports:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._files: dict[str, Path] = {}
        self._tests: list[junit.Test] = []
        self.errors: list[str] = []
        self.verdict: Verdict | None = None

    def open(self, kind: str, file: Path) -> None:
        """A run that is killed, or crashes, must not leave the report of an earlier one."""
        target = file
        if file.is_file() or not file.exists():  # a pipe or a device takes only one
            # /dev/stdout stops naming the file behind it once that is replaced.
            target = Path(os.path.realpath(file)) if file.is_symlink() else file
            write_whole(file, self._text(kind, [_UNFINISHED]))
        self._files[kind] = target
        self._output.on_error, self._output.on_end = self.errors.append, self._close

    def add(self, tests: Iterable[junit.Test]) -> None:
        """The status fails with any of them, so that it and the report can't disagree."""
        for test in tests:
            if test.result == "failure":
                self._output.fail()
            if "junit" in self._files:
                self._tests.append(test)

    def _close(self) -> None:
        if self._output.status not in (0, FAILED, BAD_INPUT):
            self.errors.append(_UNFINISHED)
        try:
            for kind, file in self._files.items():
                write_whole(file, self._text(kind, self.errors))
                self._output.wrote(file)
        except BaseException as error:  # it changes the status, after a report may have been green
            for kind, file in self._files.items():
                with contextlib.suppress(OSError):
                    if file.is_file():
                        write_whole(file, self._text(kind, [*self.errors, describe(error)]))
            raise

    def _text(self, kind: str, errors: list[str]) -> str:
        if kind == "junit":
            return junit.report([junit.run_test(errors), *self._tests])
        from ..render.verdict_page import page

        return page(self.verdict, errors)


class ReportingCommand(click.Command):
    """Gives a red JUnit report for a command line that is refused too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = args.copy()  # the parser uses them up
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            given = _junit_file(words)
            with contextlib.suppress(OSError):  # the usage is what has to be mended first
                if given and _holds_nothing_else(Path(given)):
                    write_whole(given, junit.report([junit.run_test([error.format_message()])]))
            raise


def _junit_file(words: list[str]) -> str | None:
    """Click's parser stops at the first fault, which may come before the flag."""
    parts = (word.split("=", 1) if word.startswith("--junit=") else [word] for word in words)
    value = dict(itertools.pairwise(itertools.chain.from_iterable(parts))).get("--junit", "-")
    return None if value.startswith("-") else value


def _holds_nothing_else(file: Path) -> bool:
    """In `belot why --junit games.yaml`, the file was meant as the input."""
    if not file.is_file():
        return not file.exists()
    with file.open("rb") as stream:
        return stream.read(len(junit.START)) in (junit.START.encode(), b"")
