"""This module has the flags that several commands share, and the decorators that add them.

`pass_output` gives a command its `Output` and, if it has flags for the rules, their `Override`.
"""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from ..rules.options import Rules, read_setting
from ..scenario.model import Scenario
from ..scenario.reader import OpenCards
from ..support.language import LANGUAGES, _, speaking
from ..table.listeners.base import Listener
from ..table.listeners.loader import changed_class_attributes, house_rules_of
from .output import Output, command_output

# Click is not to check that a path is readable, since the reader's own errors say more.
PATH = click.Path(readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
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
house_rule_option = click.option(
    "--house-rule",
    "house_rules",
    metavar="FILE.py:Class",
    multiple=True,
    help="Play under a house rule in Python. May be repeated.",
)
seed_option = click.option(
    "--seed", default=0, metavar="S", help="The same seed gives the same result."
)
output_option = click.option(
    "-o",
    "--output",
    "destination",
    required=True,
    type=PATH,
    metavar="FILE",
    help="The file to write.",
)

_Decorator = Callable[[Any], Any]


def option_group(*options: _Decorator) -> _Decorator:
    """Return one decorator that adds all these options. The help lists them in this order."""

    def add(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add


rule_options = option_group(rules_option, set_option, house_rule_option)


def pass_output(command: Callable[..., None]) -> Callable[..., None]:
    """Decorate a command so that it runs inside `command_output`, with the `Output` passed first.

    The `Output` takes the value of `--json`. If the command has `--rules`, `--set` or
    `--house-rule`, it gets them as one keyword, `override`.
    """

    @functools.wraps(command)
    def run(as_json: bool = False, **arguments: Any) -> None:
        rule_flags = arguments.keys() & {"rules", "settings", "house_rules"}
        with command_output(as_json) as output:
            if rule_flags:
                arguments["override"] = Override(
                    **{name: arguments.pop(name) for name in rule_flags}
                )
            try:
                command(output, **arguments)
            finally:
                _warn_of_shared_state(output)

    return run


def _warn_of_shared_state(output: Output) -> None:
    for name in changed_class_attributes():
        template = _(
            "{name} is kept in the class, so each deal has seen what the others did to it. If that "
            "is not meant, set it in __init__."
        )
        output.notice(template.format(name=name))


def with_lang_option(command: click.Command) -> click.Command:
    """Give the command `--lang`, and run it in that language."""
    run = command.callback
    assert run

    @functools.wraps(run)
    def run_speaking(lang: str, **arguments: Any) -> None:
        with speaking(lang):
            run(**arguments)

    command.callback = run_speaking
    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default=LANGUAGES[0],
        envvar="BELOT_LANG",
        show_envvar=True,
        help="English, or български.",
    )(command)


class Override:
    """An Override holds the changes to the rules from `--rules`, `--set` and `--house-rule`."""

    def __init__(
        self,
        rules: str | None = None,
        settings: Iterable[str] = (),
        house_rules: Iterable[str] = (),
    ) -> None:
        self.open_cards = OpenCards.NONE
        self.house_rule_names = tuple(house_rules)
        self._rules = None if rules is None else Rules.parse(rules)
        self._changes = dict(
            read_setting(setting) for text in settings for setting in text.split(",")
        )
        self.changes_rules = bool(self._rules or self._changes)

    @functools.cached_property
    def house_rules(self) -> tuple[type[Listener], ...]:
        """The house rules are loaded at their first use, since a match leaves that to workers."""
        return house_rules_of(self.house_rule_names)

    def of(self, rules: Rules) -> Rules:
        """Return the rules to play by: `--rules` if given, or else these, changed by `--set`."""
        rules = self._rules or rules
        return rules.replace(**self._changes) if self._changes else rules

    def add_house_rules(self, scenario: Scenario) -> Scenario:
        return scenario.with_house_rules(*self.house_rules) if self.house_rules else scenario
