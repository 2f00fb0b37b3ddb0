"""Check the names of users' own events in what a scenario expects.

Only a house rule gives such an event, and it may be loaded after the file is read. So the reader
refuses only what looks like a built-in name that is misspelt, and each replay checks the rest.
"""

import difflib
from collections.abc import Iterator

from attrs import evolve

from ..support.errors import NotationError, unknown
from ..support.language import N_, _
from ..table.events import EVENT_TYPES
from .counts import Count
from .model import Expectation, Scenario, code_of
from .patterns import Pattern, check_own_event, own_event_classes
from .places import ScenarioError

_NEARLY = 0.8
"""A name that is this similar to a built-in one, by `difflib`, is taken for a misspelling."""


def _own_pattern(wanted: Expectation) -> Pattern | None:
    """Return an expectation's pattern, if it has one that names a user's own event."""
    pattern = wanted.value.pattern if isinstance(wanted.value, Count) else wanted.value
    return pattern if isinstance(pattern, Pattern) and pattern.names_own_event else None


def own_event_expectations(scenario: Scenario) -> Iterator[tuple[Expectation, Pattern]]:
    """Yield each expectation that names a user's own event, with its pattern."""
    for expect in (*(script.expect for script in scenario.deals), scenario.expect):
        for wanted in expect:
            if pattern := _own_pattern(wanted):
                yield wanted, pattern


def refuse_misspelt_events(scenario: Scenario) -> None:
    """Refuse a name that is nearly a built-in one, unless a house rule may account for it."""
    for wanted, pattern in () if scenario.house_rules else own_event_expectations(scenario):
        is_near = difflib.get_close_matches(str(pattern.event), EVENT_TYPES, cutoff=_NEARLY)
        if is_near and not own_event_classes(pattern.event):
            hint = _("If it is a house rule's own event, name that rule under `house_rules`")
            raise _unknown_event(wanted, pattern, hint)


def with_checked_events(scenario: Scenario) -> Scenario:
    """Return the scenario with the exact name of each own event, or refuse a pattern of one."""
    if not any(own_event_expectations(scenario)):
        return scenario

    def checked(wanted: Expectation) -> Expectation:
        if not (pattern := _own_pattern(wanted)):
            return wanted
        if not code_of(scenario):
            hint = _(
                "If it is a house rule's own event, give that rule as --house-rule FILE.py:Class, "
                "or in Python as `house_rules`"
            )
            raise _unknown_event(wanted, pattern, hint)
        try:
            pattern = check_own_event(pattern)
        except NotationError as error:
            raise ScenarioError(wanted.place, str(error)) from None
        is_count = isinstance(wanted.value, Count)
        return evolve(wanted, value=Count(pattern, wanted.value.times) if is_count else pattern)

    scripts = (evolve(each, expect=tuple(map(checked, each.expect))) for each in scenario.deals)
    return evolve(scenario, deals=tuple(scripts), expect=tuple(map(checked, scenario.expect)))


def _unknown_event(wanted: Expectation, pattern: Pattern, hint: str) -> ScenarioError:
    error = unknown(N_("event"), pattern.event, EVENT_TYPES)
    return ScenarioError(pattern.place or wanted.place, f"{error}. {hint}")
