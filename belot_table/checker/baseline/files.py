"""Read and write a baseline, which is the YAML file of differences that a developer has accepted.

The `_Stored` classes and `_File` declare its layout. The entries of an earlier format pass through
`migration` first. Reading never changes a file.
"""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import yaml
from attrs import asdict, frozen

from ...rules.options import OPTIONS, Rules
from ...scenario.formats import documents
from ...scenario.nodes import Entries, Items, Node, entries_of, is_null, items_of, one_of, text_of
from ...scenario.places import Place, ScenarioError
from ...support.errors import NotationError, quoted
from ...support.json_data import DataError, ReadAs, structure
from ..evidence import Tally
from ..findings import FIGURES
from ..trait_words import Trait, trait_with_id
from .migration import migrated_entry
from .model import FORMAT, Baseline, Entry, Games, Mark, Questions

HEADING = "# Differences from the rules that are known. Remove an entry, and it fails again."
_AGAIN = "write the file again with --save-accepted"
_LAYOUT = "`rules:` and `accepted:`"
_LIST_KEYS = ("undecided", "lacks", "accepted", "when", "only")
_KeyPath = tuple[str | int, ...]


def baseline_data(baseline: Baseline) -> dict[str, object]:
    """Return a baseline as the plain data of its file."""
    data: dict[str, object] = {"format": FORMAT, "rules": str(baseline.rules)}
    data["undecided"] = list(baseline.undecided)
    if isinstance(source := baseline.source, Questions):
        inferred = "all" if set(source.inferred) == set(OPTIONS) else list(source.inferred)
        data["questions"] = {"edition": source.edition, "seed": source.seed, "inferred": inferred}
        data["lacks"] = list(source.lacks)
    elif source:
        data["games"] = source._asdict()
    data["tested"] = {key: tally._asdict() for key, tally in baseline.tested.items()}
    data["accepted"] = list(map(_entry_data, baseline.entries))
    return data


def baseline_yaml(data: dict[str, object]) -> str:
    body = yaml.safe_dump(
        data, sort_keys=False, default_flow_style=None, width=100, allow_unicode=True
    )
    return f"{HEADING}\n{body}"


def _entry_data(entry: Entry) -> dict[str, object]:
    data = {"rule": entry.rule, "question": entry.question, "figure": entry.figure}
    data |= {"deed": entry.diagnosis_id, "example": entry.example}
    data |= {"yours": entry.yours, "correct": entry.correct}
    seen = ",".join(map(str, entry.seen))  # with no space, so that it stays on one line
    counts = {
        "when": [trait.id for trait in entry.when],
        "wrong": entry.wrong,
        "right": entry.right,
    }
    return {k: v for k, v in data.items() if v} | counts | {"seen": seen}


def _matching(pattern: str, what: str, text: str) -> str:
    if not re.fullmatch(pattern, text):
        raise NotationError(f"{quoted(text)} is not {what}; {_AGAIN}")
    return text


def _read_count(text: str) -> int:
    return int(_matching("[0-9]{1,12}", "a count", text))


def _read_seed(text: str) -> int:
    return int(_matching("-?[0-9]{1,4000}", "a seed", text))


def _read_mark(text: str) -> Mark:
    return Mark(*_matching("[0-9a-f]{8}-[0-9a-f]{8}", "a digest", text).split("-"))


# Every single value is read from its text, since YAML would take some digests for numbers.
_Count = Annotated[int, ReadAs(str, _read_count)]
_Option = Annotated[str, ReadAs(str, one_of("option", OPTIONS))]
_Figure = Annotated[str, ReadAs(str, one_of("figure", FIGURES))]
_When = tuple[Annotated[Trait, ReadAs(str, trait_with_id)], ...]
_Rules = Annotated[Rules, ReadAs(str, Rules.parse)]


class _StoredTally(NamedTuple):
    given: _Count
    right: _Count
    passed: _Count


class _StoredGames(NamedTuple):
    deals: _Count
    digest: str


class _StoredQuestions(NamedTuple):
    edition: _Count
    seed: Annotated[int, ReadAs(str, _read_seed)]
    inferred: Literal["all"] | tuple[_Option, ...]


@frozen
class _StoredEntry:
    figure: _Figure
    when: _When
    wrong: _Count
    right: _Count
    seen: tuple[Annotated[Mark, ReadAs(str, _read_mark)], ...]
    question: str = ""
    rule: str = ""
    example: str = ""
    yours: str = ""
    correct: str = ""
    deed: str = ""
    """This is the file's name for `Entry.diagnosis_id`."""

    def __attrs_post_init__(self) -> None:
        if not self.wrong or len(self.seen) not in (1, self.wrong):
            raise NotationError(f"an entry needs a `seen` that agrees with `wrong`; {_AGAIN}")


@frozen
class _File:
    format: str
    rules: _Rules
    tested: dict[str, _StoredTally]
    undecided: tuple[_Option, ...] = ()
    questions: _StoredQuestions | None = None
    lacks: tuple[str, ...] = ()
    games: _StoredGames | None = None
    accepted: tuple[_StoredEntry, ...] = ()


class _Format1Entry(NamedTuple):
    figure: _Figure
    when: _When
    question: str = ""
    example: Any = ""
    yours: str = ""
    correct: str = ""
    only: frozenset[str] | None = None


class _Format1File(NamedTuple):
    rules: _Rules
    undecided: tuple[_Option, ...] = ()
    accepted: tuple[_Format1Entry, ...] = ()


def read_baseline(path: Path) -> Baseline:
    """Read a baseline of any format. An error names the line that has the fault."""
    with path.open("rb") as stream:
        root = next(documents(stream, str(path)), None)
    if not isinstance(root, Node):
        raise root or ScenarioError(Place(str(path)), "the file is empty; save it again")
    version = entries_of(root, str.lower, _LAYOUT).get("format")
    if version and text_of(version, str) not in ("2", str(FORMAT)):
        raise version.error(f"this release reads formats up to {FORMAT}; upgrade, or {_AGAIN}")
    nodes: dict[_KeyPath, Node] = {}
    data = _plain_data(root, (), nodes)
    if data.get("format") != str(FORMAT):
        entries = data.get("accepted", [])
        data["accepted"] = [migrated_entry(e) if isinstance(e, dict) else e for e in entries]
    try:
        if not version:
            return _from_format_1(structure(data, _Format1File, "the file"))
        return _from_file(structure(data, _File, "the file"))
    except DataError as error:
        is_missing = error.fault == "missing_key"
        node = nodes.get(error.path) or nodes.get(error.path[:-1], root)
        raise node.error(f"{error}; {_AGAIN}" if is_missing else str(error)) from None


def _plain_data(node: Node, path: _KeyPath, nodes: dict[_KeyPath, Node]) -> Any:
    """Return a node as dicts, lists and texts, and put each node in `nodes` under its path.

    Where a list belongs, a blank stands for an empty list, and a single value for a list of one.
    """
    nodes[path] = node
    if path[-1:] == ("seen",) and not isinstance(node, Items):
        return text_of(node, str).split(",")
    if isinstance(node, Items) or (path and path[-1] in _LIST_KEYS):
        items = (item for item in items_of(node) if not is_null(item))
        return [_plain_data(item, (*path, n), nodes) for n, item in enumerate(items)]
    if isinstance(node, Entries):
        entries = entries_of(node, str.lower, _LAYOUT).items()
        return {key: _plain_data(value, (*path, key), nodes) for key, value in entries}
    return text_of(node, str)


def _from_file(file: _File) -> Baseline:
    source: Questions | Games
    if file.games:
        source = Games(*file.games)
    elif file.questions:
        edition, seed, inferred = file.questions
        options = tuple(OPTIONS) if inferred == "all" else inferred
        source = Questions(edition=edition, seed=seed, inferred=options, lacks=file.lacks)
    else:
        raise DataError("missing_key", "needs `questions` or `games`", "", "questions")
    stored = (asdict(entry, recurse=False) for entry in file.accepted)
    entries = tuple(Entry(diagnosis_id=fields.pop("deed"), **fields) for fields in stored)
    tested = {key: Tally(*tally) for key, tally in file.tested.items()}
    return Baseline(file.rules, file.undecided, entries, source, tested, int(file.format))


def _from_format_1(file: _Format1File) -> Baseline:
    """Return the baseline of a file with no `format`, which has no source, counts or marks."""
    stored = (entry._replace(example=str(entry.example)) for entry in file.accepted)
    entries = tuple(Entry(**entry._asdict()) for entry in stored)
    return Baseline(file.rules, file.undecided, entries, format=1)
