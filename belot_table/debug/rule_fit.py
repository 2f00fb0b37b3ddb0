"""Which rules make a scenario pass, and which rules fit many scenarios at once.

The clues only propose rules. Whatever is named has been replayed.
"""

import functools
import itertools
import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from ..rules.declaring import MOST_POINTS
from ..rules.options import OPTIONS, PROFILES, Rules, changes, options_of, settings_in
from ..scenario.model import Scenario
from ..scenario.places import Place, ScenarioError
from ..scenario.runner import Replay, replay
from .evidence import Clue, clues_in
from .mixes import ALL_RULES, ANY, MIXES, STAGES, Way, Ways, common, members, places_of, rules_of
from .suspects import Suspect, Traits, suspects, traits_of

_USUAL_TARGETS = (151, 101, 201, 301, 501, 1001)
_FEWEST_MATCHES = 3
"""That must be won by an unusual target, before it is taken for a rule and not for a fault."""


@frozen
class Passing:
    """All the rules under which a scenario passes."""

    scenario: Scenario
    clues: tuple[Clue, ...]
    ways: Ways
    sound: tuple[Traits, ...]
    faulty: tuple[Traits, ...]
    """The first deal that no rules get through, if there is one. `sound` are those before it."""

    @property
    def fixes(self) -> list[dict[str, Any]]:
        own = self.scenario.rules
        found = _nearest(self.ways, own, _curing_target(own, self.ways))
        passing = [rules for rules in found if rules != own and _passes(self.scenario, rules)]
        return [changes(own, rules) for rules in passing]


def _passes(scenario: Scenario, rules: Rules) -> bool:
    try:
        return replay(scenario, rules=rules).ok
    except ScenarioError:  # such as a deal that these rules leave unfinished
        return False


def _nearest(ways: Ways, rules: Rules, target: int) -> list[Rules]:
    """Those of the ways' rules that take the fewest changes to these."""
    own = options_of(rules).chosen
    nearest = (way.nearest(rules) for way in ways if target in way.targets)
    found = sorted({sum(mixes) for each in nearest for mixes in itertools.product(*each)})
    fewest = min(((chosen & ~own).bit_count() for chosen in found), default=0)
    return [rules_of(chosen, target) for chosen in found if (chosen & ~own).bit_count() == fewest]


def _ends_match(way: Way, target: int) -> bool:
    return target in way.targets and MOST_POINTS not in way.targets


def _curing_target(own: Rules, ways: Ways) -> int:
    """Some target hides almost any fault in ending a match. So another one is a cure only if
    tables play to it, and the scenario shows a match being won by it."""
    if any(own.target in way.targets for way in ways):
        return own.target
    return next((t for t in _USUAL_TARGETS for way in ways if _ends_match(way, t)), own.target)


def passing(result: Replay) -> Passing:
    scenario, deals = result.scenario, result.match.deals
    traits = tuple(traits_of(deal, result.illegal if deal is deals[-1] else None) for deal in deals)
    clues = tuple(clues_in(scenario))
    left = list(itertools.accumulate((clue.ways for clue in clues), common, initial=ALL_RULES))
    target = _curing_target(scenario.rules, left[-1])
    for clue, ways in zip(clues, left[1:], strict=True):
        if not any(target in way.targets for way in ways):
            stuck = min(clue.deal, len(deals))
            return Passing(
                scenario, clues, left[-1], traits[: stuck - 1], traits[stuck - 1 : stuck]
            )
    return Passing(scenario, clues, left[-1], traits, ())


def fixes(scenario: Scenario) -> list[dict[str, Any]]:
    """The smallest sets of options that make a failing scenario pass. Empty if none does."""
    return passing(replay(scenario)).fixes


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
    """What the deals that fit no rules have in common."""
    targets: tuple[int, int]
    """The lowest and the highest target under which the same scenarios fit."""

    @property
    def fitting(self) -> int:
        return self.scenarios - len(self.fit_other_rules) - len(self.fit_no_rules)


def fit_rules(scenarios: Iterable[Scenario]) -> Fit:
    """Learn which options another program plays by, and where it is wrong under any."""
    return best_fit([passing(replay(scenario)) for scenario in scenarios])


def best_fit(results: list[Passing]) -> Fit:
    clues = Counter(clue.ways for result in results for clue in result.clues if clue.ways)
    own = Counter(result.scenario.rules.target for result in results)
    election = Election(clues, [target for target, _ in own.most_common()])
    rules, undecided, targets = election.result()
    left = [result for result in results if not _passes(result.scenario, rules)]
    faulty = (deal for result in left for deal in result.faulty)
    sound = (deal for result in results for deal in result.sound)
    return Fit(
        scenarios=len(results),
        rules=rules,
        undecided=undecided,
        fit_other_rules=tuple(result.scenario.place for result in left if not result.faulty),
        fit_no_rules=tuple(result.scenario.place for result in left if result.faulty),
        suspects=tuple(suspects(faulty, sound)),
        targets=targets,
    )


class Election:
    """Each clue votes for the rules that it allows."""

    def __init__(self, clues: Counter[Ways], own_targets: Sequence[int]) -> None:
        self._clues = clues
        odd = sorted({way.targets[0] for ways in clues for way in ways})
        self._targets = [
            *(own_targets or [Rules().target]),
            *filter(self._matches_won, _USUAL_TARGETS),
            *(target for target in odd if self._matches_won(target) >= _FEWEST_MATCHES),
        ]

    def result(self) -> tuple[Rules, tuple[str, ...], tuple[int, int]]:
        """The winning rules, the options that are left open, and the range of the target."""
        starts = [*PROFILES.values(), *self._unanimous()]
        places, target = max(map(self._climb, starts), key=lambda end: self._merit(*end))
        held = [ways for ways in self._clues if any(way.holds(places, target) for way in ways)]
        agreed = functools.reduce(common, held, ALL_RULES)
        nearest = [(_nearest(agreed, base, target)[0], base) for base in PROFILES.values()]
        rules, _ = min(nearest, key=lambda pair: len(changes(*pair)))
        places = places_of(rules)
        tied = [self._best(place, places, target) for place in range(len(STAGES))]
        others = 0
        for sets in (tied, *(way.sets for way in agreed if target in way.targets)):
            for stage, mixes in zip(STAGES, sets, strict=True):
                others = functools.reduce(operator.or_, members(stage, mixes), others)
        undecided = {name for name, _ in settings_in(others & ~options_of(rules).chosen)}
        spans = [way.targets for way in agreed if way.holds(places, way.targets[0])]
        low, high = min(span[0] for span in spans), max(span[-1] for span in spans)
        undecided |= {"target"} if low < high else set()
        return rules, tuple(name for name in OPTIONS if name in undecided), (low, high)

    def _matches_won(self, target: int) -> int:
        clues = self._clues.items()
        return sum(n for ways, n in clues if any(_ends_match(way, target) for way in ways))

    def _unanimous(self) -> list[Rules]:
        """Rules that all the clues allow, if any do: a climb can miss those."""
        agreed = ALL_RULES
        for ways, _ in self._clues.most_common():
            agreed = common(agreed, ways) or agreed
        return [rules for t in self._targets for rules in _nearest(agreed, Rules(), t)[:1]][:1]

    def _climb(self, rules: Rules) -> tuple[list[int], int]:
        """Take the best mix for one stage at a time, until none gains a vote."""
        places, target, before = places_of(rules), rules.target, None
        while before != (places, target):
            before = places.copy(), target
            for place, stage in enumerate(STAGES):
                best = ANY.only(stage, self._best(place, places, target))
                if not best.holds(places, target):
                    places[place] = MIXES[stage].index(best.nearest(rules)[place][0])
            target = max(self._targets, key=lambda target: self._votes(places, target))
        return places, target

    def _merit(self, places: Sequence[int], target: int) -> tuple[int, int]:
        return self._votes(places, target), -self._targets.index(target)

    def _votes(self, places: Sequence[int], target: int) -> int:
        clues = self._clues.items()
        return sum(n for ways, n in clues if any(way.holds(places, target) for way in ways))

    def _best(self, place: int, places: Sequence[int], target: int) -> int:
        """The set of one stage's mixes that get the most votes, with the other stages fixed."""
        stage, sets = STAGES[place], Counter[int]()
        for ways, number in self._clues.items():
            open_ways = (w for w in ways if w.only(stage, -1).holds(places, target))
            sets[functools.reduce(operator.or_, (w.sets[place] for w in open_ways), 0)] += number
        votes = [
            sum(number for mixes, number in sets.items() if mixes >> mix & 1)
            for mix in range(len(MIXES[stage]))
        ]
        most = max(votes)
        return sum(1 << mix for mix, count in enumerate(votes) if count == most)
