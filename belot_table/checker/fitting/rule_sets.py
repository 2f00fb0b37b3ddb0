"""Hold and combine large sets of possible rules.

The options are divided among the stages of a deal, such as the auction. A stage's rule set has a
value for each of its options, and a set of those is a bit mask. The stages combine into millions of
rules, so `RuleSets` are held as a few products, each with one mask for each stage. To learn which
options matter to a piece of work, `partition` watches which ones the rules read.
"""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from ...rules.bits import lowest
from ...rules.option_fields import MOST_POINTS, Stage
from ...rules.options import OPTIONS, Options, Rules, choice, options_of, settings_in

STAGES = tuple(Stage)
_T = TypeVar("_T", bound=Hashable)


def _rule_sets_of(stage: Stage) -> list[int]:
    options = [option for option in OPTIONS.values() if option.stage is stage and option.choices]
    choices = [[choice(option.name, value) for value in option.choices] for option in options]
    return list(map(sum, itertools.product(*choices)))


RULE_SETS = {stage: _rule_sets_of(stage) for stage in STAGES}
"""These are each stage's rule sets, as `Options.chosen`. A mask has a bit for each of them."""
CHOICES = {stage: functools.reduce(operator.or_, mask) for stage, mask in RULE_SETS.items()}
_ALL = {stage: (1 << len(mask)) - 1 for stage, mask in RULE_SETS.items()}


def members(stage: Stage, mask: int) -> Iterator[int]:
    return (rule_set for place, rule_set in enumerate(RULE_SETS[stage]) if mask >> place & 1)


def choices_of(names: Iterable[str]) -> int:
    return sum(choice(name, value) for name in set(names) for value in OPTIONS[name].choices)


def rules_of(chosen: int, target: int) -> Rules:
    return Rules(target=target).replace(**dict(settings_in(chosen)))


def with_rule_set(options: Options, stage: Stage, rule_set: int) -> Options:
    return Options(options.chosen & ~CHOICES[stage] | rule_set, options.target)


def places_of(rules: Rules) -> list[int]:
    """Return, for each stage, the place of these rules' rule set in `RULE_SETS`."""
    chosen = options_of(rules).chosen
    return [RULE_SETS[stage].index(chosen & CHOICES[stage]) for stage in STAGES]


class Product(NamedTuple):
    """A Product is all the rules with a rule set from each stage's mask, and a target in range."""

    sets: tuple[int, ...] = tuple(_ALL.values())
    targets: range = range(1, MOST_POINTS + 1)

    def only(self, stage: Stage, mask: int) -> "Product":
        place = STAGES.index(stage)
        return Product((*self.sets[:place], mask, *self.sets[place + 1 :]), self.targets)

    def holds(self, places: Sequence[int], target: int) -> bool:
        pairs = zip(self.sets, places, strict=True)
        return target in self.targets and all(mask >> place & 1 for mask, place in pairs)

    def nearest(self, rules: Rules) -> list[list[int]]:
        """Return, for each stage, the rule sets that take the fewest changes to these rules."""
        chosen, found = options_of(rules).chosen, []
        for stage, mask in zip(STAGES, self.sets, strict=True):
            changes = {
                rule_set: (rule_set & ~chosen).bit_count() for rule_set in members(stage, mask)
            }
            fewest = min(changes.values())
            found.append([rule_set for rule_set in changes if changes[rule_set] == fewest])
        return found


RuleSets = tuple[Product, ...]
ANY = Product()
ALL_RULES: RuleSets = (ANY,)


def only(stage: Stage, mask: int) -> RuleSets:
    """Return all the rules that have one of these rule sets for a stage."""
    return (ANY.only(stage, mask),) if mask else ()


def contains(allowed: RuleSets, places: Sequence[int], target: int) -> bool:
    return any(product.holds(places, target) for product in allowed)


def common(ours: Iterable[Product], theirs: Sequence[Product]) -> RuleSets:
    """Return the rules that both sets allow."""
    found = []
    for a, b in itertools.product(ours, theirs):
        if all(sets := tuple(map(operator.and_, a.sets, b.sets))):
            start, stop = max(a.targets.start, b.targets.start), min(a.targets.stop, b.targets.stop)
            if start < stop:
                found.append(Product(sets, range(start, stop)))
    return joined(found)


def joined(allowed: Sequence[Product]) -> RuleSets:
    """Return the same rules in fewer products, by joining those that differ in one stage."""
    for place, stage in enumerate(STAGES):
        if len(allowed) < 2:
            break
        merged = defaultdict[Product, int](int)
        for product in allowed:
            merged[product.only(stage, 0)] |= product.sets[place]
        allowed = [product.only(stage, mask) for product, mask in merged.items()]
    return tuple(allowed)


class Watched:
    """A Watched stands in for `Options.chosen`, and notes the choices that the rules read."""

    __slots__ = ("chosen", "read", "target")

    def __init__(self, options: Options) -> None:
        self.chosen, self.target, self.read = options.chosen, options.target, 0

    @property
    def options(self) -> Options:
        return Options(cast(int, self), self.target)

    def __and__(self, choices: int) -> int:
        self.read |= choices
        return self.chosen & choices


@functools.cache
def _answering(stage: Stage, read: int, answers: int) -> int:
    return sum(
        1 << place for place, rule_set in enumerate(RULE_SETS[stage]) if rule_set & read == answers
    )


def partition(stage: Stage, work: Callable[[Options], _T], base: Options) -> dict[_T, int]:
    """Return each result that `work` can give, with the mask of the rule sets that give it.

    Rule sets that agree on all the options that it reads share one call.
    """
    left, found = _ALL[stage], defaultdict[_T, int](int)
    while left:
        rule_set = RULE_SETS[stage][lowest(left)]
        watched = Watched(with_rule_set(base, stage, rule_set))
        result = work(watched.options)
        read = watched.read & CHOICES[stage]
        alike = _answering(stage, read, rule_set & read)
        found[result] |= alike
        left &= ~alike
    return found
