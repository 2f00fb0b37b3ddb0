"""Collects scenario files as tests, once a project opts in."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .scenario.files import SUFFIXES, scan
from .scenario.model import Scenario
from .scenario.places import ScenarioError
from .scenario.runner import replay
from .table.errors import printable


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("belot_scenarios", "Files and folders of Belot scenarios to run.", type="paths")
    parser.addoption("--belot", action="store_true", help="Run YAML files as Belot scenarios.")


def pytest_configure(config: pytest.Config) -> None:
    if config.args_source is not pytest.Config.ArgsSource.TESTPATHS:
        return
    # Otherwise a folder that `testpaths` leaves out would be skipped in silence.
    walked = [Path(argument).resolve() for argument in config.args]
    for path in config.getini("belot_scenarios"):
        if not any(path.resolve().is_relative_to(folder) for folder in walked):
            config.args.append(str(path))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if file_path.suffix.lower() not in SUFFIXES or file_path.name.startswith("."):
        return None
    named = any(file_path.is_relative_to(path) for path in config.getini("belot_scenarios"))
    if named or config.getoption("--belot"):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        names = set()
        for found in scan([self.path]):
            title = found.title if isinstance(found, Scenario) else None
            name = printable(title or f"line {found.place.line}")
            name += f" (line {found.place.line})" if name in names else ""
            names.add(name)
            yield ScenarioTest.from_parent(self, name=name, found=found)


class ScenarioTest(pytest.Item):
    def __init__(self, *, found: Scenario | ScenarioError, **node: Any) -> None:
        super().__init__(**node)
        self._found = found

    def runtest(self) -> None:
        message = self._failure_message()
        if message:
            pytest.fail(message, pytrace=False)

    def _failure_message(self) -> str:
        if isinstance(self._found, ScenarioError):
            return str(self._found)
        try:
            result = replay(self._found)
        except ScenarioError as error:
            return str(error)
        if result.ok:
            return ""
        from .debug.fitting import fixes
        from .render.rulings import why_lines

        return "\n".join(line.plain for line in why_lines(result, fixes(self._found)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._found.place.line - 1, self.name
