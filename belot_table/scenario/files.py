"""Load scenarios from files, folders, texts and pipes, and save them to files."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ..support.language import _
from ..support.output_files import AnyPath, write_output
from ..table.deal import Deal
from ..table.match import Match
from .formats import JSON_LINES_SUFFIXES, JSON_SUFFIXES, SUFFIXES
from .model import Scenario
from .nodes import MOST_BYTES
from .places import Place, ScenarioError
from .reader import OpenCards, Override, read_all
from .writer import dumps, json_text

_CHUNK = 2**20


def load(path: AnyPath) -> list[Scenario]:
    """Return the scenarios of a file, or of every scenario file under a folder.

    Raise `ScenarioError` for the first one that can't be read.

    >>> save("deal.yaml", Deal(seed=1, dealer="N"))
    >>> [str(scenario.dealer) for scenario in load("deal.yaml")]
    ['N']
    """
    return _all_or_error(scan([path]))


def loads(text: str) -> list[Scenario]:
    """Return the scenarios of a text in YAML or JSON.

    Raise `ScenarioError` for the first one that can't be read.

    >>> (scenario,) = loads('{"title": "Nobody bids", "bids": "pass pass pass pass"}')
    >>> scenario.title
    'Nobody bids'
    """
    return _all_or_error(read_all(io.BytesIO(text.encode(errors="replace")), "<text>"))


def save(path: AnyPath, *games: Scenario | Deal | Match) -> None:
    """Write scenarios, deals or matches to one file, in place of what it held.

    The file's suffix chooses JSON or JSON Lines. Any other name gets YAML.

    >>> save("deals.jsonl", Deal(seed=1), Deal(seed=2))
    >>> len(Path("deals.jsonl").read_text().splitlines())
    2
    """
    write_output(path, text_for(path, *games), kind=None)


def names_json(path: AnyPath) -> bool:
    """Tell whether the path has the suffix of JSON or of JSON Lines."""
    return Path(path).suffix.lower() in JSON_SUFFIXES


def text_for(path: AnyPath, *games: Scenario | Deal | Match) -> str:
    """Return the games in the format that the file's suffix names, and otherwise as YAML."""
    if names_json(path):
        return json_text(games, lines=Path(path).suffix.lower() in JSON_LINES_SUFFIXES)
    return dumps(*games)


def scan(
    paths: Iterable[AnyPath],
    override: Override | None = None,
    open_cards: OpenCards = OpenCards.NONE,
) -> Iterator[Scenario | ScenarioError]:
    """Yield every scenario under these paths, with an error in place of each bad one.

    `override` and `open_cards` are passed on to `read_all`.
    """
    for path in map(Path, paths):
        try:
            files = scenario_files(path)
        except OSError as error:
            yield _unreadable(Path(error.filename), error)
            continue
        if not files:
            kinds = ", ".join(SUFFIXES)
            yield ScenarioError(
                Place(str(path)),
                _("the folder has no scenario; add one ({suffixes})").format(suffixes=kinds),
            )
        for file in files:
            yield from _read_file(file, override, open_cards)


def scenario_files(path: Path) -> list[Path]:
    """Return a folder's scenario files in order, or else the path itself.

    Hidden files, hidden folders and links to folders are left out.
    """
    return sorted(_files_under(path)) if path.is_dir() else [path]


def _files_under(folder: Path) -> Iterator[Path]:
    for entry in folder.iterdir():
        if not entry.is_dir():
            yield from filter(is_scenario_name, [entry])
        elif not (entry.name.startswith(".") or entry.is_symlink()):
            yield from _files_under(entry)


def is_scenario_name(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES and not file.name.startswith(".")


def _read_file(
    file: Path, override: Override | None, open_cards: OpenCards
) -> Iterator[Scenario | ScenarioError]:
    try:
        with file.open("rb") as stream:
            read = read_all if file.is_file() else scan_pipe
            yield from read(stream, str(file), override, open_cards)
    except OSError as error:
        yield _unreadable(file, error)


def scan_pipe(
    pipe: IO[bytes],
    name: str,
    override: Override | None = None,
    open_cards: OpenCards = OpenCards.NONE,
) -> Iterator[Scenario | ScenarioError]:
    """Yield the scenarios of a stream that can't seek, with an error in place of each bad one."""
    try:
        with tempfile.SpooledTemporaryFile(_CHUNK) as copy:
            while copy.tell() <= MOST_BYTES and (chunk := pipe.read(_CHUNK)):
                copy.write(chunk)
            yield from read_all(copy, name, override, open_cards)
    except OSError as error:
        yield _unreadable(Path(name), error)


def _unreadable(path: Path, error: OSError) -> ScenarioError:
    return ScenarioError(
        Place(str(path)), _("can't be read: {cause}; check the path").format(cause=error.strerror)
    )


def _all_or_error(results: Iterable[Scenario | ScenarioError]) -> list[Scenario]:
    scenarios = []
    for result in results:
        if isinstance(result, ScenarioError):
            raise result
        scenarios.append(result)
    return scenarios
