"""These functions read the scenarios that a command line names.

A path is a file, a folder, `-` for standard input, or `FILE:LINE` for one scenario of a file.
"""

import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from ..scenario.files import scan, scan_pipe
from ..scenario.model import Scenario
from ..scenario.places import Place, ScenarioError
from ..support.errors import BelotError
from ..support.language import _
from ..table.notation.names import naming
from .options import Override
from .output import Output

STANDARD_INPUT = Path("-")
_T = TypeVar("_T")


def each_scenario(
    paths: Iterable[Path], override: Override, work: Callable[[Scenario], _T], output: Output
) -> Iterator[_T]:
    """Yield the result of `work` for each scenario. A bad one is reported, and the rest go on."""
    scanned = itertools.chain.from_iterable(_scan_location(path, override) for path in paths)
    for scenario in scanned:
        try:
            if isinstance(scenario, ScenarioError):
                raise scenario
            with naming(scenario.players):
                result = work(override.add_house_rules(scenario))
        except ScenarioError as error:
            output.bad_scenario(error)
        else:
            yield result


def first_scenario(path: Path, override: Override, output: Output) -> Scenario:
    """Return the first scenario at a path. If there are more, say how to name the next."""
    first, *others = itertools.islice(_scan_location(path, override), 2)
    if isinstance(first, ScenarioError):
        raise first
    if others:
        template = _("Taking the first scenario. For the next, give {place}.")
        output.notice(template.format(place=_start(others[0])))
    return override.add_house_rules(first)


def split_location(path: Path) -> tuple[Path, tuple[int, int] | None]:
    """Split `FILE:LINE` or `FILE:LINE:COLUMN` into the file and its (line, column).

    Messages print places in this form, so a user can paste one to name a single scenario of a file.
    """
    parts = re.fullmatch(r"(.+?):([0-9]{1,9})(?::([0-9]{1,9}))?:?", str(path))
    if not parts or path.exists():
        return path, None
    return Path(parts[1]), (int(parts[2]), int(parts[3] or 1))


def _scan_location(path: Path, override: Override) -> Iterator[Scenario | ScenarioError]:
    """Read the scenarios at a path. One that can't be read comes as its error."""
    file, location = split_location(path)
    if file != STANDARD_INPUT:
        scenarios = scan([file], override.of, override.open_cards)
    elif sys.stdin is None:
        raise BelotError(_("standard input is closed; name a file in place of -"))
    else:
        scenarios = scan_pipe(sys.stdin.buffer, "<stdin>", override.of, override.open_cards)
    return scenarios if location is None else iter([_scenario_at(scenarios, *location)])


def _scenario_at(
    scenarios: Iterator[Scenario | ScenarioError], line: int, column: int
) -> Scenario | ScenarioError:
    """Return the last scenario that starts at or before this line and column.

    Column 1 stands for the first scenario on that line, wherever on the line it starts.
    """
    chosen = next(scenarios)
    for later in scenarios:
        start = _start(later)
        first_of_line = column == 1 and _start(chosen).line < start.line == line
        if (start.line, start.column) > (line, column) and not first_of_line:
            break
        chosen = later
    return chosen


def _start(scenario: Scenario | ScenarioError) -> Place:
    return scenario.start if isinstance(scenario, ScenarioError) else scenario.place
