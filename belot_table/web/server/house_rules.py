"""This module holds the house rules that `belot serve --house-rule` has loaded.

Code comes only from the command line. A form, a pasted scenario or a kept game has just the class
names of house rules, which are looked up here.
"""

import hashlib
import shlex
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import frozen
from flask import current_app

from ...support.errors import BelotError, printable
from ...support.language import _, ngettext
from ...table.deal import Deal
from ...table.listeners.base import Listener
from ...table.listeners.loader import load_house_rule


@frozen
class Origin:
    """An Origin tells where a house rule came from. It is only shown and compared, never loaded."""

    source: str
    """This is the rule as the command line named it."""
    digest: str
    """This is a digest of the rule's files."""


class LoadedRule(NamedTuple):
    code: type[Listener]
    origin: Origin


def load(sources: Iterable[str]) -> dict[str, LoadedRule]:
    """Load house rules that are named as `FILE.py:Class`, and return them by their class names."""
    rules = {}
    for source in sources:
        kind, code = load_house_rule(source)
        if kind.__name__ in rules:
            template = _("two house rules are called {name}; give each once, under its own name")
            raise BelotError(template.format(name=kind.__name__))
        digests = "".join(sorted(code.sources.digests().values()))
        digest = hashlib.sha256(digests.encode()).hexdigest()[:16]
        rules[kind.__name__] = LoadedRule(kind, Origin(source, digest))
    if rules:
        # Rules that can't play together, or that fail at once, are refused before any game.
        Deal(seed=0, house_rules=[rule.code for rule in rules.values()])
    return rules


def loaded() -> Mapping[str, LoadedRule]:
    """Return the running application's house rules, in the order of the command line."""
    rules: Mapping[str, LoadedRule] = current_app.extensions["house_rules"]
    return rules


def chosen_in(form: Mapping[str, str]) -> list[str]:
    """Return the names of the loaded house rules that a form has not switched off."""
    return [name for name in loaded() if form.get(f"house_rule_{name}") != "off"]


def classes_of(sources: Mapping[str, str]) -> list[type[Listener]]:
    """Return the loaded classes with the names that are the keys of `sources`.

    If one is not loaded, raise BelotError with a command that the values of `sources` go into.
    """
    if missing := [name for name in sources if name not in loaded()]:
        template = ngettext(
            "It is played under the house rule {names}, which this server has not loaded. "
            "Start it as: {command}",
            "It is played under the house rules {names}, which this server has not loaded. "
            "Start it as: {command}",
            len(missing),
        )
        flags = (f"--house-rule {shlex.quote(source)}" for source in sources.values())
        command = " ".join(["belot serve", *flags])
        raise BelotError(printable(template.format(names=", ".join(missing), command=command)))
    return [loaded()[name].code for name in sources]
