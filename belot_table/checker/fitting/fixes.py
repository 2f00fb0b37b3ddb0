"""Find the changes of options that make a failing scenario pass.

`fixes` is public, as part of `belot_table.debug`. A clue is the set of rules that one part of a
deal allows. The clues only propose a fix, and each one is replayed before it is returned. Where
clues can't be trusted to find every fix, `trials` looks for them.
"""

import functools
import itertools
from typing import Any

from attrs import frozen

from ...rules.options import Rules, changes
from ...scenario.model import Scenario, code_of, dealers_of
from ...scenario.places import ScenarioError
from ...scenario.runner import require_playable
from .clues import clues_in
from .given import GivenDeal
from .limits import beyond_fitting
from .rule_sets import ALL_RULES, RuleSets, common
from .search import curing_target, nearest_rules
from .trials import fixes_by_trial, replay_under


@frozen
class Passing:
    """A Passing holds the clues of a scenario, which give all the rules under which it passes."""

    scenario: Scenario
    clues_by_deal: tuple[tuple[RuleSets, ...], ...]
    deals: tuple[GivenDeal, ...]
    """These keep the replays that have been made, which a verdict uses again."""

    @functools.cached_property
    def allowed(self) -> RuleSets:
        return functools.reduce(common, itertools.chain(*self.clues_by_deal), ALL_RULES)

    @property
    def candidates(self) -> list[Rules]:
        original = self.scenario.rules
        return nearest_rules(self.allowed, original, curing_target(original, self.allowed))

    @property
    def fixes(self) -> list[dict[str, Any]]:
        if code_of(self.scenario) and (found := fixes_by_trial(self.scenario)):
            return found
        original = self.scenario.rules
        others = (rules for rules in self.candidates if rules != original)
        return [changes(original, rules) for rules in others if passes(self.scenario, rules)]


def passes(scenario: Scenario, rules: Rules) -> bool:
    result = replay_under(scenario, rules)
    return result is not None and result.ok


def require_fitting(scenario: Scenario) -> None:
    """Refuse a scenario that can't be played, or that no verdict can cover."""
    require_playable(scenario)
    if cause := beyond_fitting(scenario):
        message = f"no verdict can cover this scenario, since {cause}; `belot replay` checks it"
        raise ScenarioError(scenario.place, message)


def tries_every_rule_set(scenario: Scenario) -> bool:
    """Tell whether `fixes` is sure to find a fix for the scenario, if there is one."""
    return not (code_of(scenario) or beyond_fitting(scenario))


def passing(scenario: Scenario) -> Passing:
    """Work out the rules under which a scenario passes."""
    require_fitting(scenario)
    deals = tuple(GivenDeal(scenario, *deal) for deal in enumerate(dealers_of(scenario)))
    return Passing(scenario, tuple(clues_in(scenario, deals)), deals)


def fixes(scenario: Scenario) -> list[dict[str, Any]]:
    """Return the smallest sets of options that make a failing scenario pass.

    The list is empty if no option helps, and also if the scenario passes as it is. Here 85 is
    written as 9, where the arena rules round it down to 8:

    >>> from belot_table import loads
    >>> [scenario] = loads('''
    ... contract: hearts by S
    ... totals: {cards: {NS: 85}}
    ... expect: {points: {NS: 9, EW: 8}}
    ... ''')
    >>> fixes(scenario)
    [{'rounding': 'nearest'}]
    """
    return fixes_by_trial(scenario) if beyond_fitting(scenario) else passing(scenario).fixes
