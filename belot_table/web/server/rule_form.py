"""This module converts between Rules and the fields of a form, one field for each option."""

from collections.abc import Mapping

from attrs import asdict

from ...rules.option_fields import MOST_POINTS, Value, value_text
from ...rules.options import ARENA, OPTIONS, PROFILES, Rules
from ...support.errors import BelotError
from ...support.language import _


def fields_of(rules: Rules) -> dict[str, str]:
    return {name: value_text(value) for name, value in asdict(rules).items()}


def profiles() -> dict[str, dict[str, str]]:
    """Return the fields of each named set of rules, such as arena, for its button to fill in.

    The target is no part of any set, so a button leaves it as it was typed.
    """
    return {
        name: {field: value for field, value in fields_of(rules).items() if field != "target"}
        for name, rules in PROFILES.items()
    }


def read_rules(form: Mapping[str, str]) -> Rules:
    """Read the rules from a form. An option that is missing or empty is as in the arena rules."""
    given: dict[str, Value] = {}
    for name, option in OPTIONS.items():
        try:
            given |= {name: option.read(form[name])} if form.get(name) else {}
        except BelotError:
            if option.choices:
                raise
            template = _("The score that wins the match must be a number from 1 to {most}.")
            raise BelotError(template.format(most=MOST_POINTS)) from None
    return ARENA.replace(**given)
