"""Search for the rules that explain the most of what a program does.

Each clue is the set of rules that one of the program's moves or figures allows, and is a vote for
them. Of the rules with the most votes, those nearest to a profile win.
"""

import functools
import itertools
import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...rules.option_fields import MOST_POINTS
from ...rules.options import OPTIONS, PROFILES, Rules, changes, options_of, settings_in
from .rule_sets import (
    ALL_RULES,
    ANY,
    RULE_SETS,
    STAGES,
    Product,
    RuleSets,
    choices_of,
    common,
    contains,
    members,
    places_of,
    rules_of,
)

USUAL_TARGETS = (151, 101, 201, 301, 501, 1001)
_FEWEST_MATCHES = 3
"""An unusual target is taken for a rule, and not for a fault, once it has won so many matches."""


def nearest_rules(allowed: RuleSets, rules: Rules, target: int) -> list[Rules]:
    """Return those of the allowed rules that take the fewest changes to these."""
    base = options_of(rules).chosen
    nearest = (product.nearest(rules) for product in allowed if target in product.targets)
    found = sorted({sum(mask) for stages in nearest for mask in itertools.product(*stages)})
    fewest = min(((chosen & ~base).bit_count() for chosen in found), default=0)
    return [rules_of(chosen, target) for chosen in found if (chosen & ~base).bit_count() == fewest]


def _ends_match(product: Product, target: int) -> bool:
    return target in product.targets and MOST_POINTS not in product.targets


def curing_target(rules: Rules, allowed: RuleSets) -> int:
    """Return the target under which a scenario may pass, which is its own one if possible.

    Some target hides almost any fault in ending a match. So another one is a cure only if tables
    play to it, and the scenario shows a match being won by it.
    """
    if any(rules.target in product.targets for product in allowed):
        return rules.target
    return next(
        (t for t in USUAL_TARGETS for product in allowed if _ends_match(product, t)), rules.target
    )


def held_to(rules: Rules, undecided: Iterable[str] = ()) -> RuleSets:
    """Return these rules, with any value for the options that are left open."""
    fixed = options_of(rules).chosen | choices_of(undecided)
    sets = (
        sum(1 << n for n, rule_set in enumerate(RULE_SETS[s]) if not rule_set & ~fixed)
        for s in STAGES
    )
    targets = ANY.targets if "target" in undecided else range(rules.target, rules.target + 1)
    return (Product(tuple(sets), targets),)


class BestRules(NamedTuple):
    """BestRules are the rules that won a search, with what the clues leave open about them."""

    rules: Rules
    undecided: tuple[str, ...]
    targets: tuple[int, int]
    """These are the lowest and the highest target that fit as well."""


class RuleSearch:
    """A RuleSearch finds the rules that most clues allow, by coordinate ascent over the stages."""

    def __init__(
        self, clues: Counter[RuleSets], given_targets: Sequence[int], within: RuleSets = ALL_RULES
    ) -> None:
        self._clues = Counter({allowed: number for allowed, number in clues.items() if allowed})
        clues = self._clues.copy()
        self._clues[within] += clues.total() + 1
        odd = sorted({product.targets[0] for allowed in clues for product in allowed})
        targets = [
            *(given_targets or [Rules().target]),
            *filter(self._matches_won, USUAL_TARGETS),
            *(target for target in odd if self._matches_won(target) >= _FEWEST_MATCHES),
        ]
        self._targets = list(dict.fromkeys(targets))

    def result(self) -> BestRules:
        """Return the winning rules, the options that are left open, and the range of the target."""
        starts = [*PROFILES.values(), *self._unanimous()]
        places, target = max(map(self._climb, starts), key=lambda end: self._merit(*end))
        held = [allowed for allowed in self._clues if contains(allowed, places, target)]
        agreed = functools.reduce(common, held, ALL_RULES)
        nearest = [(nearest_rules(agreed, base, target)[0], base) for base in PROFILES.values()]
        rules, _ = min(nearest, key=lambda pair: len(changes(*pair)))
        places = places_of(rules)
        tied = [self._best(place, places, target) for place in range(len(STAGES))]
        others = 0
        for sets in (tied, *(product.sets for product in agreed if target in product.targets)):
            for stage, mask in zip(STAGES, sets, strict=True):
                others = functools.reduce(operator.or_, members(stage, mask), others)
        undecided = {name for name, _ in settings_in(others & ~options_of(rules).chosen)}
        spans = [product.targets for product in agreed if product.holds(places, product.targets[0])]
        low, high = min(span[0] for span in spans), max(span[-1] for span in spans)
        undecided |= {"target"} if low < high else set()
        return BestRules(rules, tuple(name for name in OPTIONS if name in undecided), (low, high))

    def _matches_won(self, target: int) -> int:
        clues = self._clues.items()
        return sum(
            n for allowed, n in clues if any(_ends_match(product, target) for product in allowed)
        )

    def _unanimous(self) -> list[Rules]:
        """Return rules that all the clues allow, if any do, since a climb can miss those."""
        agreed = ALL_RULES
        for allowed, _ in self._clues.most_common():
            agreed = common(agreed, allowed) or agreed
        return [rules for t in self._targets for rules in nearest_rules(agreed, Rules(), t)[:1]][:1]

    def _climb(self, rules: Rules) -> tuple[list[int], int]:
        """Take the best rule set for one stage at a time, until none gains a vote."""
        places, target, before = places_of(rules), rules.target, None
        while before != (places, target):
            before = places.copy(), target
            for place, stage in enumerate(STAGES):
                best = ANY.only(stage, self._best(place, places, target))
                if not best.holds(places, target):
                    places[place] = RULE_SETS[stage].index(best.nearest(rules)[place][0])
            target = self._best_target(places)
        return places, target

    def _best_target(self, places: Sequence[int]) -> int:
        spans = Counter[tuple[range, ...]]()
        for allowed, number in self._clues.items():
            spans[tuple(w.targets for w in allowed if w.holds(places, w.targets[0]))] += number
        return max(
            self._targets,
            key=lambda target: sum(
                n for span, n in spans.items() if any(target in r for r in span)
            ),
        )

    def _merit(self, places: Sequence[int], target: int) -> tuple[int, int]:
        votes = sum(n for allowed, n in self._clues.items() if contains(allowed, places, target))
        return votes, -self._targets.index(target)

    def _best(self, place: int, places: Sequence[int], target: int) -> int:
        """Return the mask of one stage's rule sets that get most votes, with the others fixed."""
        stage, sets = STAGES[place], Counter[int]()
        for allowed, number in self._clues.items():
            fitting = (w for w in allowed if w.only(stage, -1).holds(places, target))
            sets[functools.reduce(operator.or_, (w.sets[place] for w in fitting), 0)] += number
        votes = [
            sum(number for mask, number in sets.items() if mask >> rule_set & 1)
            for rule_set in range(len(RULE_SETS[stage]))
        ]
        most = max(votes)
        return sum(1 << rule_set for rule_set, count in enumerate(votes) if count == most)
