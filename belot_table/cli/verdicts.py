"""Show and save a verdict, for the commands `belot why` and `belot check-rules`.

A verdict says which rules another Belot program plays, and lists its differences from them (the
"findings"). This module has the flags that both commands share, the `Delivery` that acts on them,
and the verdict's JSON. A baseline is the file of accepted differences that `--accept` reads.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from attrs import evolve

from ..checker.baseline.files import baseline_data, read_baseline
from ..checker.baseline.model import Entry
from ..checker.baseline.remarks import Remarks
from ..checker.findings import Finding
from ..checker.verdict import Verdict
from ..render.junit import difference_tests
from ..render.terminal import verdicts
from ..support.errors import BelotError
from ..support.output_files import FileKind, descriptor_of
from .check_reports import Reports
from .destinations import check_destination, check_distinct, check_not_first_of_a_list
from .options import PATH
from .output import Output

_F = TypeVar("_F", bound=Callable[..., Any])
_STDOUT = 1
_FILE_FLAGS = {
    "--accept": "Hold the program to this file's rules, and fail only on differences not in it.",
    "--save-accepted": "Write the rules and the differences, for --accept.",
    "--save-scenarios": "Write an example of each difference, with what the rules give.",
    "--junit": "Write a JUnit report.",
}


def verdict_options(command: _F) -> _F:
    """Add the shared flags to a command. Their values are the keyword arguments of `Delivery`."""
    for flag, help_text in reversed(_FILE_FLAGS.items()):
        command = click.option(flag, type=PATH, metavar="FILE", help=help_text)(command)
    page = "Write the verdict as one HTML page."
    command = click.option("-o", "--output", "page", type=PATH, metavar="FILE", help=page)(command)
    return click.option("--details", is_flag=True, help="List every case of every difference.")(
        command
    )


class Delivery:
    """A Delivery shows a verdict, and writes the files that the flags ask for.

    It is made before the check runs, so that a bad destination is refused at once. `sources` are
    the command's input files, which no output may replace. Only `--accept` and `--save-accepted`
    change the exit status, and the other flags just report.
    """

    def __init__(
        self,
        sources: Sequence[Path],
        output: Output,
        *,
        details: bool,
        accept: Path | None,
        junit: Path | None,
        page: Path | None,
        save_accepted: Path | None,
        save_scenarios: Path | None,
    ) -> None:
        self._output, self._details = output, details
        self._save_accepted, self._save_scenarios = save_accepted, save_scenarios
        self.reports = Reports(output)
        self.judges_by_fit = bool(accept or save_accepted)
        """True if deals are judged by the rules that fit best, as with `--fit`."""
        self.shows_verdict = bool(details or page or save_scenarios)
        """True if a flag needs the verdict shown, even for a single scenario."""
        self.is_asked_for = self.judges_by_fit or self.shows_verdict or bool(junit)
        """True if any of the flags is given."""
        inputs = [*sources, accept] if accept else list(sources)
        saved_files = [save_accepted, save_scenarios]
        if any(file and descriptor_of(file) == _STDOUT for file in (junit, page, *saved_files)):
            output.show_on_stderr()
        reports = (
            (FileKind.JUNIT_REPORT, junit, [page, *saved_files]),
            (FileKind.PAGE, page, saved_files),
        )
        for kind, file, other_outputs in reports:
            if file:
                check_distinct(file, other_outputs)
                check_destination(file, kind, inputs)
                self.reports.open(kind, file)
        if save_scenarios:
            check_distinct(save_scenarios, [save_accepted])
            check_destination(save_scenarios, FileKind.SCENARIOS, inputs)
            check_not_first_of_a_list(save_scenarios, sources)
        self.accepted = read_baseline(accept) if accept else None
        # A file that `--accept` has just read is a baseline, however it is laid out.
        renews = accept and save_accepted and accept.resolve() == save_accepted.resolve()
        self._baseline_kind = None if renews else FileKind.BASELINE
        if save_accepted:
            check_destination(save_accepted, self._baseline_kind, sources)

    def deliver(self, verdict: Verdict) -> None:
        """Show the verdict and save its files. Under `--json`, the caller prints the verdict."""
        output = self._output
        self.reports.verdict = verdict
        if not output.as_json:
            output.show(verdicts.verdict_lines(verdict, details=self._details))
        if self._save_accepted:
            if verdict.slips or verdict.stopped:
                raise BelotError(
                    "nothing is accepted from a check that did not run whole; mend it first"
                )
            self._save_baseline(self._save_accepted, verdict)
        if self._save_scenarios:
            self._save_examples(self._save_scenarios, (*verdict.findings, *verdict.accepted))

    def fail_on_differences(self, verdict: Verdict, excuse: str | None = None) -> None:
        """Fail the command for each new difference, and add a test for it to the JUnit report.

        The tests are only skipped if `--save-accepted` is accepting the differences, or if an
        `excuse` says why they do not count.
        """
        self.reports.add(difference_tests(verdict, "Accepted." if self._save_accepted else excuse))

    def _save_baseline(self, file: Path, verdict: Verdict) -> None:
        text, notices = Remarks.in_file(file).carried_into(baseline_data(verdict.baseline()))
        self._output.write(file, text, self._baseline_kind)
        for notice in notices:
            self._output.notice(notice)
        self._output.wrote(file)

    def _save_examples(self, file: Path, findings: Sequence[Finding]) -> None:
        if findings:
            examples = [
                evolve(finding.example.scenario(), title=verdicts.title(finding))
                for finding in findings
            ]
            self._output.write_scenarios(file, *examples)
            self._output.wrote(file)
        else:
            self._output.notice(f"There is no difference to save, so {file} is not written.")


def verdict_record(verdict: Verdict) -> dict[str, Any]:
    """Return the verdict as `--json` prints it. docs/reference/verdicts.md describes the keys."""
    record: dict[str, Any] = {
        "rules": str(verdict.rules),
        "judged_by": str(verdict.judged_by),
        "undecided": verdict.undecided,
        "targets": verdict.targets,
        "checked": verdict.checked,
        "sound": verdict.correct,
        "differences": [_finding_record(finding) for finding in verdict.findings if finding.count],
        "behind": [_finding_record(finding) for finding in verdict.findings if not finding.count],
        "accepted": list(map(_finding_record, verdict.accepted)),
        "fixed": list(map(_entry_record, verdict.fixed)),
        "lost": verdict.lost,
        "changed": verdict.changed,
        "notes": verdict.notes,
        "untested": verdict.untested,
        "slips": verdict.slips,
    }
    if verdict.stopped:
        record["error"] = verdict.stopped
    if verdict.stopped_at:
        record["stopped_at"] = json.loads(verdict.stopped_at)
    return record


def _entry_record(entry: Entry) -> dict[str, Any]:
    """Return a baseline's entry with the keys of a finding.

    It has no `example` and no `sum`, since a baseline keeps neither a question nor a deal.
    """
    return {
        **_subject_record(entry.question, entry.figure, entry.wrong),
        "rule": entry.rule,
        "when": entry.condition,
        "example": None,
        "yours": entry.yours,
        "correct": entry.correct,
        "bug": None,
        "sum": [],
    }


def _finding_record(finding: Finding) -> dict[str, Any]:
    example = finding.example
    return {
        **_subject_record(example.question, finding.figure, finding.count),
        "rule": finding.rule,
        "when": finding.when,
        "example": dict(example.record) or example.where,
        "yours": example.yours,
        "correct": example.correct,
        "bug": finding.bug and finding.bug.id,
        "sum": [item._asdict() for item in example.score_items],
    }


def _subject_record(question_type: str, figure: str, count: int) -> dict[str, Any]:
    """Return the keys that say what was wrong and how often. Exported deals have no question."""
    if question_type:
        return {"question": question_type, "figure": figure, "count": count}
    return {"figure": figure, "deals": count}
