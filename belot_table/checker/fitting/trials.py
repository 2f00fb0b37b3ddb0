"""Find the options that make a scenario pass by replaying it under each in turn.

This is slower than the search by clues, and tries fewer rule sets. But it holds for any scenario,
also under a house rule that reads the options for itself.
"""

import itertools
from collections.abc import Iterator
from typing import Any

from ...rules.options import CHOICES, Rules, changes
from ...scenario.model import Scenario
from ...scenario.runner import Replay, replay
from ...support.errors import BelotError
from .search import USUAL_TARGETS


def replay_under(scenario: Scenario, rules: Rules) -> Replay | None:
    """Return the replay under these rules, or None if they make it impossible."""
    try:
        return replay(scenario, rules=rules)
    except BelotError:  # such as a deal that these rules leave unfinished
        return None


def fixes_by_trial(scenario: Scenario) -> list[dict[str, Any]]:
    """Return each single option that makes a failing scenario pass or, failing that, each pair.

    A pair is tried only if one of its options changes the events by itself.
    """
    original, played = scenario.rules, replay(scenario)
    if played.ok:
        return []
    singles = {rules: replay_under(scenario, rules) for rules in _neighbours(original)}
    found = [rules for rules, result in singles.items() if _is_cure(result, original)]
    if not found:
        telling = [rules for rules, result in singles.items() if _differs(result, played)]
        pairs = dict.fromkeys(itertools.chain.from_iterable(map(_neighbours, telling)))
        new = (rules for rules in pairs if len(changes(original, rules)) == 2)
        found = [rules for rules in new if _is_cure(replay_under(scenario, rules), original)]
    return [changes(original, rules) for rules in found]


def _neighbours(rules: Rules) -> Iterator[Rules]:
    """Yield the rules that differ from these in one option."""
    for name, value in (*CHOICES, *(("target", target) for target in USUAL_TARGETS)):
        if getattr(rules, name) != value:
            yield rules.replace(**{name: value})


def _differs(result: Replay | None, played: Replay) -> bool:
    return result is None or result.events != played.events


def _is_cure(result: Replay | None, original: Rules) -> bool:
    """Tell whether a replay passes. Another target counts only if a match is won by it."""
    if result is None or not result.ok:
        return False
    return result.match.rules.target == original.target or result.match.winner is not None
