"""Scenarios on disk."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..table.deal import Deal
from ..table.match import Match
from .model import Scenario
from .nodes import MOST_BYTES, TOO_BIG
from .places import Place, ScenarioError
from .reader import read_all
from .writer import dumps

SUFFIXES = (".yaml", ".yml", ".json")
AnyPath = str | os.PathLike[str]


def load(path: AnyPath) -> list[Scenario]:
    """The scenarios of a file, or of every scenario file under a folder."""
    return _all_or_error(scan([path]))


def loads(text: str) -> list[Scenario]:
    return _all_or_error(_read_within_limit(text.encode(errors="replace"), "<text>"))


def save(path: AnyPath, *games: Scenario | Deal | Match) -> None:
    """Write scenarios, deals or matches to one file, in place of what it held."""
    write_whole(path, dumps(*games))


def scan(paths: Iterable[AnyPath]) -> Iterator[Scenario | ScenarioError]:
    """Every scenario under these paths, one at a time, with errors in the place of bad ones."""
    for path in map(Path, paths):
        try:
            files = scenario_files(path)
        except OSError as error:
            yield _unreadable(Path(error.filename), error)
            continue
        if not files:
            kinds = ", ".join(SUFFIXES)
            yield ScenarioError(Place(str(path)), f"the folder has no scenario; add one ({kinds})")
        for file in files:
            yield from _read_file(file)


def scenario_files(path: Path) -> list[Path]:
    return sorted(_files_under(path)) if path.is_dir() else [path]


def _files_under(folder: Path) -> Iterator[Path]:
    for entry in folder.iterdir():
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            if not entry.is_symlink():
                yield from _files_under(entry)
        elif entry.suffix.lower() in SUFFIXES:
            yield entry


def _read_file(file: Path) -> Iterator[Scenario | ScenarioError]:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        return iter([_unreadable(file, error)])
    return _read_within_limit(data, str(file))


def _read_within_limit(data: bytes, file: str) -> Iterator[Scenario | ScenarioError]:
    if len(data) > MOST_BYTES:
        return iter([ScenarioError(Place(file), TOO_BIG)])
    return read_all(data, file)


def _unreadable(path: Path, error: OSError) -> ScenarioError:
    return ScenarioError(Place(str(path)), f"can't be read: {error.strerror}; check the path")


def _all_or_error(found: Iterable[Scenario | ScenarioError]) -> list[Scenario]:
    scenarios = []
    for each in found:
        if isinstance(each, ScenarioError):
            raise each
        scenarios.append(each)
    return scenarios


def write_whole(path: AnyPath, text: str) -> None:
    """Write a file so that a failure leaves the old one as it was."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe, such as /dev/stdout, must not be replaced.
        Path(path).write_text(text, encoding="utf-8")
        return
    target = Path(path).resolve()
    draft = target.with_name(f".belot-{secrets.token_hex(4)}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
