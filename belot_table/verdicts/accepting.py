"""The file of differences that a developer accepts, so that only new ones fail."""

from collections.abc import Iterable
from pathlib import Path

import yaml
from attrs import frozen

from ..rules.options import OPTIONS, Rules
from ..scenario.formats import documents
from ..scenario.nodes import Node, entries_of, items_of, one_of, text_of
from ..scenario.places import Place, ScenarioError
from .findings import FIGURES, Case, Finding, Verdict

_HEAD = "# Differences from the rules that are known. Remove an entry, and it fails again.\n"
_read_key = one_of("key", ("rules", "undecided", "accepted"))
_read_entry_key = one_of("key of an entry", ("question", "figure", "when", "only", "example"))
_read_option, _read_figure = one_of("option", OPTIONS), one_of("figure", FIGURES)


@frozen
class Entry:
    figure: str
    question: str
    when: frozenset[str]
    only: frozenset[str] | None
    """Where the cases share no condition: their digests."""

    def covers(self, case: Case) -> bool:
        if (case.figure, case.question) != (self.figure, self.question):
            return False
        listed = self.only is None or case.digest in self.only
        return listed and self.when <= {trait.text for trait in case.traits}


@frozen
class Accepted:
    rules: Rules
    undecided: tuple[str, ...]
    """The program is held to `rules`, but for these options."""
    entries: tuple[Entry, ...] = ()

    def covers(self, case: Case) -> bool:
        return any(entry.covers(case) for entry in self.entries)


def accepted_text(verdict: Verdict) -> str:
    entries = list(map(_entry_data, (*verdict.accepted, *verdict.findings)))
    data = {"rules": str(verdict.rules), "undecided": list(verdict.undecided), "accepted": entries}
    return _HEAD + yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=100)


def _entry_data(finding: Finding) -> dict[str, object]:
    case = finding.example
    data: dict[str, object] = {"question": case.question} if case.question else {}
    data["figure"] = finding.figure
    # A condition that sound deals often meet too would hide new faults.
    if finding.condition is None or finding.sound > len(finding.cases):
        data["only"] = sorted({case.digest for case in finding.cases})
    data["when"] = [trait.text for trait in finding.condition or ()]
    return data | {"example": f"{case.yours}, where the rules give {case.correct}"}


def read_accepted(path: Path) -> Accepted:
    with path.open("rb") as stream:
        root = next(documents(stream, str(path)), None)
    if not isinstance(root, Node):
        raise root or ScenarioError(Place(str(path)), "the file is empty; save it again")
    keys = entries_of(root, _read_key, "`rules:` and `accepted:`")
    if "rules" not in keys:
        raise root.error("`rules` is missing; give the rules that the program is held to")
    return Accepted(
        text_of(keys["rules"], Rules.parse),
        tuple(text_of(each, _read_option) for each in _listed(keys, "undecided")),
        tuple(map(_read_entry, _listed(keys, "accepted"))),
    )


def _listed(keys: dict[str, Node], key: str) -> Iterable[Node]:
    items = items_of(keys[key]) if key in keys else []
    return (item for item in items if getattr(item, "value", None) != "")


def _read_entry(node: Node) -> Entry:
    keys = entries_of(node, _read_entry_key, "{figure: belots, when: [all trumps]}")
    if not keys.keys() >= {"figure", "when"}:
        raise node.error("an entry needs `figure` and `when`; `when: []` accepts it always")
    when, only = (frozenset(text_of(e, str) for e in _listed(keys, k)) for k in ("when", "only"))
    question = text_of(keys["question"], str) if "question" in keys else ""
    return Entry(
        text_of(keys["figure"], _read_figure), question, when, only if "only" in keys else None
    )
