"""Which rules make a scenario pass, and which rules fit many scenarios at once.

The clues only propose rules. Whatever is named has been replayed.
"""

import functools
from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import frozen

from ..rules.options import Rules, changes
from ..scenario.model import Scenario
from ..scenario.places import Place, ScenarioError
from ..scenario.runner import replay, require_playable
from .accepting import Accepted
from .election import Election, curing_target, held_to, nearest_rules
from .evidence import clues_in
from .exports import verdict_on
from .findings import Verdict
from .mixes import (
    ALL_RULES,
    Ways,
    common,
)

_FEWEST_DEALS = 3


@frozen
class Passing:
    """All the rules under which a scenario passes."""

    scenario: Scenario
    clues: tuple[Ways, ...]

    @functools.cached_property
    def ways(self) -> Ways:
        return functools.reduce(common, self.clues, ALL_RULES)

    @property
    def candidates(self) -> list[Rules]:
        own = self.scenario.rules
        return nearest_rules(self.ways, own, curing_target(own, self.ways))

    @property
    def fixes(self) -> list[dict[str, Any]]:
        own = self.scenario.rules
        others = (rules for rules in self.candidates if rules != own)
        return [changes(own, rules) for rules in others if _passes(self.scenario, rules)]


def _passes(scenario: Scenario, rules: Rules) -> bool:
    try:
        return replay(scenario, rules=rules).ok
    except ScenarioError:  # such as a deal that these rules leave unfinished
        return False


def passing(scenario: Scenario) -> Passing:
    require_playable(scenario)
    return Passing(scenario, tuple(clues_in(scenario)))


def fixes(scenario: Scenario) -> list[dict[str, Any]]:
    """The smallest sets of options that make a failing scenario pass. Empty if none does."""
    return passing(scenario).fixes


@frozen
class Suspect:
    """A condition, and how many faulty and sound deals meet it."""

    traits: tuple[str, ...]
    faulty: int
    sound: int


@frozen
class Fit:
    """The rules that explain the most of the scenarios."""

    scenarios: int
    rules: Rules
    """Of the rule sets that fit best, the one nearest to a profile."""
    undecided: tuple[str, ...]
    """The options whose value the scenarios leave open."""
    fit_other_rules: tuple[Place, ...]
    fit_no_rules: tuple[Place, ...]
    suspects: tuple[Suspect, ...]
    """What the deals that differ under `rules` have in common."""
    targets: tuple[int, int]
    """The lowest and the highest target under which the same scenarios fit."""

    @property
    def fitting(self) -> int:
        return self.scenarios - len(self.fit_other_rules) - len(self.fit_no_rules)


def fit_rules(scenarios: Iterable[Scenario]) -> Fit:
    """Learn which options another program plays by, and where it is wrong under any."""
    return best_fit(list(map(passing, scenarios)))[0]


def best_fit(results: list[Passing], accepted: Accepted | None = None) -> tuple[Fit, Verdict]:
    scenarios = [result.scenario for result in results]
    clues = Counter(clue for result in results for clue in result.clues)
    own = [target for target, _ in Counter(each.rules.target for each in scenarios).most_common()]
    if accepted:
        election = Election(
            clues, [accepted.rules.target], held_to(accepted.rules, accepted.undecided)
        )
    else:
        election = Election(clues, own)
    rules, undecided, targets = election.result()
    verdict, fits = verdict_on(scenarios, rules, undecided, targets, accepted)
    # A single deal has just been replayed. A match may still fail as a whole.
    left = [
        result
        for result, fit in zip(results, fits, strict=True)
        if not fit or (result.scenario.deals[1:] and not _passes(result.scenario, rules))
    ]
    curable = [bool(result.candidates) for result in left]
    fit = Fit(
        scenarios=len(results),
        rules=rules,
        undecided=undecided,
        fit_other_rules=tuple(r.scenario.place for r, ok in zip(left, curable, strict=True) if ok),
        fit_no_rules=tuple(r.scenario.place for r, ok in zip(left, curable, strict=True) if not ok),
        suspects=tuple(
            Suspect(tuple(trait.text for trait in each.condition), len(each.cases), each.sound)
            for each in verdict.findings
            if each.condition and len(each.cases) >= _FEWEST_DEALS
        ),
        targets=targets,
    )
    return fit, verdict
