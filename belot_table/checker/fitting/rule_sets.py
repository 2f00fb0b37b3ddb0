"""Hold and combine large sets of possible rules.

A mix is a rule set for one stage of a deal, such as the auction: a value for each of its options.
The stages combine into millions of rules, so a `RuleSets` is held as a few products, each with one
set of mixes for each stage. To learn which options matter to a piece of work, `partition` watches
which ones the rules read.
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


def _mixes_of(stage: Stage) -> list[int]:
    options = [each for each in OPTIONS.values() if each.stage is stage and each.choices]
    choices = [[choice(each.name, value) for value in each.choices] for each in options]
    return list(map(sum, itertools.product(*choices)))


MIXES = {stage: _mixes_of(stage) for stage in STAGES}
"""Each stage's mixes, as `Options.chosen`. A set of them has a bit for each place in the list."""
CHOICES = {stage: functools.reduce(operator.or_, mixes) for stage, mixes in MIXES.items()}
_ALL = {stage: (1 << len(mixes)) - 1 for stage, mixes in MIXES.items()}


def members(stage: Stage, mixes: int) -> Iterator[int]:
    return (mix for place, mix in enumerate(MIXES[stage]) if mixes >> place & 1)


def choices_of(names: Iterable[str]) -> int:
    return sum(choice(name, value) for name in set(names) for value in OPTIONS[name].choices)


def rules_of(chosen: int, target: int) -> Rules:
    return Rules(target=target).replace(**dict(settings_in(chosen)))


def with_rule_set(options: Options, stage: Stage, mix: int) -> Options:
    return Options(options.chosen & ~CHOICES[stage] | mix, options.target)


def places_of(rules: Rules) -> list[int]:
    chosen = options_of(rules).chosen
    return [MIXES[stage].index(chosen & CHOICES[stage]) for stage in STAGES]


class Product(NamedTuple):
    """All the rules that take a mix from each stage's set, and a target from the range."""

    sets: tuple[int, ...] = tuple(_ALL.values())
    targets: range = range(1, MOST_POINTS + 1)

    def only(self, stage: Stage, mixes: int) -> "Product":
        place = STAGES.index(stage)
        return Product((*self.sets[:place], mixes, *self.sets[place + 1 :]), self.targets)

    def holds(self, places: Sequence[int], target: int) -> bool:
        pairs = zip(self.sets, places, strict=True)
        return target in self.targets and all(mixes >> place & 1 for mixes, place in pairs)

    def nearest(self, rules: Rules) -> list[list[int]]:
        """For each stage, the mixes that take the fewest changes to these rules."""
        own, found = options_of(rules).chosen, []
        for stage, mixes in zip(STAGES, self.sets, strict=True):
            changes = {mix: (mix & ~own).bit_count() for mix in members(stage, mixes)}
            fewest = min(changes.values())
            found.append([mix for mix in changes if changes[mix] == fewest])
        return found


RuleSets = tuple[Product, ...]
ANY = Product()
ALL_RULES: RuleSets = (ANY,)


def only(stage: Stage, mixes: int) -> RuleSets:
    """All the rules that take one of these mixes for a stage."""
    return (ANY.only(stage, mixes),) if mixes else ()


def contains(allowed: RuleSets, places: Sequence[int], target: int) -> bool:
    return any(product.holds(places, target) for product in allowed)


def common(ours: Iterable[Product], theirs: Sequence[Product]) -> RuleSets:
    found = []
    for a, b in itertools.product(ours, theirs):
        if all(sets := tuple(map(operator.and_, a.sets, b.sets))):
            start, stop = max(a.targets.start, b.targets.start), min(a.targets.stop, b.targets.stop)
            found += [Product(sets, range(start, stop))] * (start < stop)
    return joined(found)


def joined(allowed: Sequence[Product]) -> RuleSets:
    """The same rules in fewer products: those that differ in only one stage become one."""
    for place, stage in enumerate(STAGES):
        if len(allowed) < 2:
            break
        merged = defaultdict[Product, int](int)
        for product in allowed:
            merged[product.only(stage, 0)] |= product.sets[place]
        allowed = [product.only(stage, mixes) for product, mixes in merged.items()]
    return tuple(allowed)


class Watched:
    """In its `options` it stands for `chosen`, and notes the choices that are asked of it."""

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
    return sum(1 << place for place, mix in enumerate(MIXES[stage]) if mix & read == answers)


def partition(stage: Stage, work: Callable[[Options], _T], base: Options) -> dict[_T, int]:
    """The results that `work` can give, each with the set of the stage's mixes that gives it.

    Mixes that would answer all its questions alike share one call.
    """
    left, found = _ALL[stage], defaultdict[_T, int](int)
    while left:
        mix = MIXES[stage][lowest(left)]
        watched = Watched(with_rule_set(base, stage, mix))
        result = work(watched.options)
        read = watched.read & CHOICES[stage]
        alike = _answering(stage, read, mix & read)
        found[result] |= alike
        left &= ~alike
    return found
