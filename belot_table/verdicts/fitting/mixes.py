"""Sets of rule mixes. There are millions, so a set is held as products of one set for each stage.

Nothing here knows an option by name. To learn which ones matter, it watches what the rules read.
"""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from ...rules.bits import lowest
from ...rules.declaring import MOST_POINTS, Stage
from ...rules.options import OPTIONS, Options, Rules, choice, options_of, settings_in

STAGES = tuple(Stage)
_T = TypeVar("_T", bound=Hashable)


def _mixes_of(stage: Stage) -> list[int]:
    options = [each for each in OPTIONS.values() if each.stage is stage and each.choices]
    choices = [[choice(each.name, value) for value in each.choices] for each in options]
    return list(map(sum, itertools.product(*choices)))


MIXES = {stage: _mixes_of(stage) for stage in STAGES}
"""Each stage's mixes, as `Options.chosen`. A set of them has a bit for each place in the list."""
_CHOICES = {stage: functools.reduce(operator.or_, mixes) for stage, mixes in MIXES.items()}
_ALL = {stage: (1 << len(mixes)) - 1 for stage, mixes in MIXES.items()}


def members(stage: Stage, mixes: int) -> Iterator[int]:
    return (mix for place, mix in enumerate(MIXES[stage]) if mixes >> place & 1)


def rules_of(chosen: int, target: int) -> Rules:
    return Rules(target=target).replace(**dict(settings_in(chosen)))


def with_mix(options: Options, stage: Stage, mix: int) -> Options:
    return options._replace(chosen=options.chosen & ~_CHOICES[stage] | mix)


def places_of(rules: Rules) -> list[int]:
    chosen = options_of(rules).chosen
    return [MIXES[stage].index(chosen & _CHOICES[stage]) for stage in STAGES]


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


MixSet = tuple[Product, ...]
ANY = Product()
ALL_RULES: MixSet = (ANY,)


def common(ours: Iterable[Product], theirs: Sequence[Product]) -> MixSet:
    found = []
    for a, b in itertools.product(ours, theirs):
        if all(sets := tuple(map(operator.and_, a.sets, b.sets))):
            start, stop = max(a.targets.start, b.targets.start), min(a.targets.stop, b.targets.stop)
            found += [Product(sets, range(start, stop))] * (start < stop)
    return joined(found)


def joined(allowed: Sequence[Product]) -> MixSet:
    """The same rules in fewer products: those that differ in only one stage become one."""
    for place, stage in enumerate(STAGES):
        if len(allowed) < 2:
            break
        merged = defaultdict[Product, int](int)
        for product in allowed:
            merged[product.only(stage, 0)] |= product.sets[place]
        allowed = [product.only(stage, mixes) for product, mixes in merged.items()]
    return tuple(allowed)


class _Watched:
    """Stands for `Options.chosen`, and notes the choices that are asked of it."""

    __slots__ = ("chosen", "read")

    def __init__(self, chosen: int) -> None:
        self.chosen, self.read = chosen, 0

    def __and__(self, choices: int) -> int:
        self.read |= choices
        return self.chosen & choices


@functools.cache
def _answering(stage: Stage, read: int, answers: int) -> int:
    return sum(1 << place for place, mix in enumerate(MIXES[stage]) if mix & read == answers)


def partitions(
    stages: Sequence[Stage], work: Callable[[Options], Sequence[_T]], base: Options
) -> list[dict[_T, int]]:
    """For each stage, the results that `work` can give, and the set of mixes that gives each.

    `work` has a result for each of the stages, which depends on that stage's options alone. Mixes
    that would answer all its questions alike share one run.
    """
    left = {stage: _ALL[stage] for stage in stages}
    found = [defaultdict[_T, int](int) for _ in stages]
    fixed = base.chosen & ~sum(_CHOICES[stage] for stage in stages)
    while any(left.values()):
        tried = sum(MIXES[stage][lowest(mixes or 1)] for stage, mixes in left.items())
        watched = _Watched(fixed | tried)
        results = work(Options(cast(int, watched), base.target))
        for stage, result, classes in zip(stages, results, found, strict=True):
            read = watched.read & _CHOICES[stage]
            alike = _answering(stage, read, tried & read)
            classes[result] |= alike
            left[stage] &= ~alike
    return list(found)


def partition(stage: Stage, work: Callable[[Options], _T], base: Options) -> dict[_T, int]:
    return partitions([stage], lambda options: [work(options)], base)[0]
