"""What `why` and `check-rules` do with a verdict: show it, save it, and fail on what is new."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from attrs import evolve

from ..errors import BelotError
from ..render import verdicts
from ..scenario.files import save, write_whole
from ..verdicts.accepting import accepted_text, read_accepted
from ..verdicts.findings import Finding, Verdict
from .options import PATH, check_destination
from .output import Output

_F = TypeVar("_F", bound=Callable[..., Any])
_FILES = {
    "--accept": "Hold the program to this file's rules, and fail only on differences not in it.",
    "--save-accepted": "Write the rules and the differences, for --accept.",
    "--save-scenarios": "Write an example of each difference, with what the rules give.",
    "--junit": "Write a JUnit report.",
}


def verdict_options(command: _F) -> _F:
    """Their values are the keywords of `Delivery`."""
    for flag, text in reversed(_FILES.items()):
        command = click.option(flag, type=PATH, metavar="FILE", help=text)(command)
    page = "Write the verdict as one HTML page."
    command = click.option("-o", "--output", "page", type=PATH, metavar="FILE", help=page)(command)
    return click.option("--details", is_flag=True, help="List every difference.")(command)


class Delivery:
    def __init__(
        self, sources: Sequence[Path], *, details: bool, accept: Path | None, **files: Path | None
    ) -> None:
        self._details = details
        self._files = {name: path for name, path in files.items() if path}
        for name, path in self._files.items():
            kept = [accept] if accept and name != "save_accepted" else []
            check_destination(path, [*sources, *kept])
        self.accepted = read_accepted(accept) if accept else None
        self.is_asked_for = bool(details or accept or self._files)

    def deliver(self, verdict: Verdict, output: Output, *, can_fail: bool = True) -> None:
        """All but the line of JSON."""
        if not output.as_json:
            output.show(verdicts.verdict_lines(verdict, details=self._details))
        if "save_accepted" in self._files and (verdict.slips or verdict.stopped or output.errors):
            raise BelotError(
                "nothing is accepted from a check that did not run whole; mend it first"
            )
        for name, path in self._files.items():
            if name != "save_scenarios":
                write_whole(path, _text(name, verdict))
            elif findings := (*verdict.findings, *verdict.accepted):
                save(
                    path, *(evolve(f.example.scenario(), title=verdicts.title(f)) for f in findings)
                )
            else:
                continue
            output.notice(f"Wrote {path}.")
        if verdict.findings and can_fail and "save_accepted" not in self._files:
            output.fail()


def _text(name: str, verdict: Verdict) -> str:
    if name == "save_accepted":
        return accepted_text(verdict)
    from ..render import verdict_files

    return verdict_files.junit(verdict) if name == "junit" else verdict_files.page(verdict)


def verdict_record(verdict: Verdict) -> dict[str, Any]:
    return {
        "rules": str(verdict.rules),
        "undecided": verdict.undecided,
        "targets": verdict.targets,
        "checked": verdict.checked,
        "sound": verdict.sound,
        "differences": [_finding_record(each) for each in verdict.findings if each.count],
        "behind": [_finding_record(each) for each in verdict.findings if not each.count],
        "accepted": list(map(_finding_record, verdict.accepted)),
        "untested": verdict.untested,
        "slips": verdict.slips,
    } | ({"error": verdict.stopped} if verdict.stopped else {})


def _finding_record(finding: Finding) -> dict[str, Any]:
    case = finding.example
    if case.question:
        named = {"question": case.question, "figure": finding.figure, "count": finding.count}
    else:
        named = {"figure": finding.figure, "deals": finding.count}
    example = {"example": dict(case.record) or case.where}
    return named | {"when": finding.when, **example, "yours": case.yours, "correct": case.correct}
