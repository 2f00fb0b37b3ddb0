"""A pytest plugin that runs each scenario of a YAML or JSON file as a test.

It collects nothing until a project opts in, with the flag `--belot` or the setting
`belot_scenarios`.
"""

import fnmatch
import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .scenario.files import is_scenario_name, scan, scenario_files
from .scenario.model import Scenario
from .scenario.places import ScenarioError
from .scenario.runner import replay
from .support.errors import BelotError, printable
from .table.listeners.base import Listener
from .table.listeners.loader import house_rules_of

_NAMED = pytest.StashKey[dict[Path, Path]]()
"""The files that `belot_scenarios` names, each under its real path."""
_WALKED = pytest.StashKey[set[Path]]()
"""The real paths of the scenario files that have been collected so far."""
_HOUSE_RULES = pytest.StashKey[tuple[type[Listener], ...]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("belot_scenarios", "Files, folders and globs of Belot scenarios.", type="args")
    parser.addini(
        "belot_house_rules", "House rules for every scenario, as FILE.py:Class.", type="args"
    )
    parser.addoption(
        "--belot-house-rule", action="append", default=[], help="One more. May be repeated."
    )
    parser.addoption(
        "--belot", action="store_true", help="Run YAML and JSON files as Belot scenarios."
    )


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    entries = config.getini("belot_scenarios")
    files = (file for entry in entries for file in _files_named(entry, _home(config)))
    config.stash[_NAMED] = {file.resolve(): file for file in files}
    config.stash[_WALKED] = set()
    # A file in the settings is found from their folder, wherever pytest is run.
    named = config.getini("belot_house_rules")
    named = [str(_home(config) / name) if ".py:" in name else name for name in named]
    try:
        rules = house_rules_of([*named, *config.getoption("--belot-house-rule")])
    except BelotError as error:
        raise pytest.UsageError(str(error)) from None
    config.stash[_HOUSE_RULES] = rules


def _home(config: pytest.Config) -> Path:
    """Return the folder of pytest's settings file, or else the one where pytest was started."""
    return config.inipath.parent if config.inipath else config.invocation_params.dir


def _files_named(entry: str, home: Path) -> list[Path]:
    """Return the scenario files of one entry of `belot_scenarios`: a file, a folder or a glob."""
    if (home / entry).exists():
        paths = [home / entry]
    else:
        matches = glob.glob(entry, root_dir=home, recursive=True)  # noqa: PTH207
        paths = [home / match for match in sorted(matches)]
        paths = [path for path in paths if path.is_dir() or is_scenario_name(path)]
    try:
        files = [Path(os.path.normpath(file)) for path in paths for file in scenario_files(path)]
    except OSError as error:
        raise pytest.UsageError(printable(f"belot_scenarios: {error}")) from None
    if not files:
        raise pytest.UsageError(
            printable(f"belot_scenarios: no scenario file is at {home / entry}; check the path")
        )
    return files


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    named = config.stash[_NAMED] and file_path.resolve() in config.stash[_NAMED]
    # pytest also walks the links to folders, which `scenario_files` leaves out.
    folders = (_home(config) / entry for entry in config.getini("belot_scenarios"))
    opted_in = config.getoption("--belot") or any(map(file_path.is_relative_to, folders))
    if named or (opted_in and is_scenario_name(file_path)):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(tryfirst=True)  # so that -k and -m see what is added
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    """Add the named files that pytest's own walk misses, such as those outside `testpaths`."""
    config = session.config
    for real, file in config.stash[_NAMED].items():
        if real not in config.stash[_WALKED] and _is_asked_for(file, config):
            name = Path(os.path.relpath(file, config.rootpath)).as_posix()
            items += session.genitems(ScenarioFile.from_parent(session, path=file, nodeid=name))


def _is_asked_for(file: Path, config: pytest.Config) -> bool:
    """Tell whether the command line's paths and its `--ignore` flags leave this file in the run."""
    here, places = config.invocation_params.dir, (file, *file.parents)
    ignored = [glob.escape(path) for path in config.getoption("ignore") or ()]
    for pattern in (*ignored, *(config.getoption("ignore_glob") or ())):
        if fnmatch.filter(map(str, places), os.path.normpath(here / pattern)):
            return False
    if config.args_source is not pytest.Config.ArgsSource.ARGS:
        return True
    asked = [(here / argument).resolve() for argument in config.args]
    return any(
        path.resolve().is_relative_to(argument_path)
        for path in (file, _home(config))
        for argument_path in asked
    )


class ScenarioFile(pytest.File):
    """A ScenarioFile collects one test for each scenario, named by its title or its line."""

    def collect(self) -> Iterator[pytest.Item]:
        self.config.stash[_WALKED].add(self.path.resolve())
        names = set()
        for scenario in scan([self.path]):
            title = scenario.title if isinstance(scenario, Scenario) else None
            name = printable(title or f"line {scenario.place.line}")
            name += f" (line {scenario.place.line})" if title and name in names else ""
            name += f" (column {scenario.place.column})" if name in names else ""
            names.add(name)
            yield ScenarioTest.from_parent(self, name=name, scenario=scenario)


class ScenarioTest(pytest.Item):
    """A ScenarioTest replays one scenario. One that can't be read fails with the reason."""

    def __init__(self, *, scenario: Scenario | ScenarioError, **node: Any) -> None:
        super().__init__(**node)
        self._scenario = scenario

    def runtest(self) -> None:
        message = self._failure_message()
        if message:
            pytest.fail(message, pytrace=False)

    def _failure_message(self) -> str:
        """Return the text of `belot why` or of an error if the scenario fails, and otherwise ""."""
        if isinstance(self._scenario, ScenarioError):
            return str(self._scenario)
        try:
            result = replay(self._scenario, house_rules=self.config.stash[_HOUSE_RULES])
        except ScenarioError as error:
            # The error names the flag of `belot replay`, which pytest does not have.
            return str(error).replace(" --house-rule ", " --belot-house-rule ")
        if result.ok:
            return ""
        from .checker.fitting.fixes import fixes
        from .render.terminal.explanations import why_lines

        return "\n".join(line.plain for line in why_lines(result, fixes(result.scenario)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._scenario.place.line - 1, self.name
