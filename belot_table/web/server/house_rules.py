"""This module holds the house rules that `belot serve --house-rule` has loaded.

Code comes only from the command line. A form, a pasted scenario or a kept game has just the class
names of house rules, which are looked up here.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from flask import current_app

from ...support.errors import BelotError, printable
from ...support.language import _, ngettext
from ...table.deal import Deal
from ...table.listeners.base import Listener
from ...table.listeners.loader import load_house_rule


class LoadedRule(NamedTuple):
    """A LoadedRule is a house rule's class, with a digest of the files that it came from."""

    code: type[Listener]
    digest: str


def load(sources: Iterable[str]) -> dict[str, LoadedRule]:
    """Load house rules that are named as `FILE.py:Class`, and return them by their class names."""
    rules = {}
    for source in sources:
        kind, code = load_house_rule(source)
        if kind.__name__ in rules:
            template = _("two house rules are called {name}; give each once, under its own name")
            raise BelotError(template.format(name=kind.__name__))
        digests = "".join(sorted(code.sources.digests().values()))
        rules[kind.__name__] = LoadedRule(kind, hashlib.sha256(digests.encode()).hexdigest()[:16])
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


def classes_of(names: Iterable[str]) -> list[type[Listener]]:
    """Return the classes with these names, or raise BelotError with the command that loads them."""
    names = list(names)
    if missing := [name for name in names if name not in loaded()]:
        template = ngettext(
            "It is played under the house rule {names}, which this server has not loaded. "
            "Start it as: {command}",
            "It is played under the house rules {names}, which this server has not loaded. "
            "Start it as: {command}",
            len(missing),
        )
        command = " ".join(["belot serve", *(f"--house-rule FILE.py:{name}" for name in names)])
        raise BelotError(printable(template.format(names=", ".join(missing), command=command)))
    return [loaded()[name].code for name in names]
