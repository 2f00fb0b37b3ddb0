"""The options that commands share, and the scenarios that they name."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from attrs import evolve

from ..scenario.files import scan
from ..scenario.model import Scenario
from ..scenario.places import ScenarioError
from ..table.options import Rules, read_setting
from .output import Output

PATH = click.Path(readable=False, path_type=Path)  # the reader's own errors say more than Click's
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON Lines and nothing else."
)
rules_option = click.option(
    "--rules", metavar="NAME", help="arena or classic, in place of a file's rules."
)
set_option = click.option(
    "--set",
    "settings",
    metavar="OPTION=VALUE",
    multiple=True,
    help="Change one option. May be repeated.",
)
seed_option = click.option(
    "--seed", default=0, metavar="S", help="The same seed gives the same result."
)
_T = TypeVar("_T")


class Override:
    """What `--rules` and `--set` do to a rule set."""

    def __init__(self, name: str | None, settings: Iterable[str]) -> None:
        self._rules = None if name is None else Rules.parse(name)
        self._changes = dict(read_setting(s) for text in settings for s in text.split(","))

    def of(self, rules: Rules) -> Rules:
        rules = self._rules or rules
        return rules.replace(**self._changes) if self._changes else rules


def each_scenario(
    paths: Iterable[Path], override: Override, work: Callable[[Scenario], _T], output: Output
) -> Iterator[_T]:
    """The result of `work` for each scenario. A bad one is reported, and the rest go on."""
    for found in scan(paths):
        try:
            if isinstance(found, ScenarioError):
                raise found
            result = work(evolve(found, rules=override.of(found.rules)))
        except ScenarioError as error:
            output.bad_scenario(error)
        else:
            yield result
