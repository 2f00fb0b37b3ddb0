"""Find the condition under which a program is wrong, such as "a tie, under contra".

A condition is a few traits, which are facts about a deal or a move. A beam search picks the one
that best tells the wrong answers from the correct ("sound") ones, by minimum description length:
each trait has to save more bits than it takes to name.
"""

import math
from collections.abc import Iterator, Sequence

from . import trait_words as topics
from .findings import Case, Finding
from .trait_words import Trait, Traits

_TOPICS = {
    "declarations": (topics.CONTRACT, topics.DECLARATION),
    "belots": (topics.CONTRACT, topics.BELOT),
    "winner": (topics.OUTCOME, topics.MATCH, topics.SHEET),
    **dict.fromkeys(("legal", "turn"), (topics.CLAUSE, topics.CONTRACT, topics.MOVE)),
}
_OF_SHEET = topics.OUTCOME, topics.CLAUSE, topics.CONTRACT, topics.SHEET
_BITS_NEAR, _BITS_FAR = 4, 9
"""What it costs to name a trait that bears on the figure, and any other."""
_LONGEST_CONDITION, _BEAM = 4, 12


class Holders(dict[Trait, int]):
    """For each trait, the set of the rows that have it."""

    def __init__(self, rows: Sequence[Traits]) -> None:
        self.rows = rows

    def __missing__(self, trait: Trait) -> int:
        digits = "".join("1" if trait in row else "0" for row in reversed(self.rows))
        self[trait] = int(digits or "0", 2)
        return self[trait]


def united(cases: Sequence[Case], sound: Holders) -> Finding:
    """As one finding, under the best condition that all the cases meet."""
    shared = frozenset.intersection(*(case.traits for case in cases))
    return next(_Search(cases, sound, shared).findings())


def parted(cases: Sequence[Case], sound: Holders) -> list[Finding]:
    """Take the condition that best tells the faulty from the sound, for what it costs to state,
    and go on with the cases that it leaves."""
    return list(_Search(cases, sound, frozenset().union(*(c.traits for c in cases))).findings())


def _bits(faulty: int, sound: int) -> float:
    """What it takes to say which of so many are the faulty ones."""
    total = faulty + sound
    return sum(-part * math.log2(part / total) for part in (faulty, sound) if part)


class _Search:
    def __init__(self, cases: Sequence[Case], sound: Holders, traits: Traits) -> None:
        self._cases, self._all_sound, self._traits = cases, len(sound.rows), sorted(traits)
        self._faulty, self._sound = Holders([case.traits for case in cases]), sound
        self._near = _TOPICS.get(cases[0].figure, _OF_SHEET)

    def findings(self) -> Iterator[Finding]:
        left = (1 << len(self._cases)) - 1
        while left:
            gain, condition, faulty, sound = self._best(left)
            if gain <= 0:
                always = left.bit_count() > 4 * self._all_sound
                yield self._finding(() if always else None, left, self._all_sound)
                return
            yield self._finding(condition, faulty, sound.bit_count())
            left &= ~faulty

    def _finding(self, condition: tuple[Trait, ...] | None, faulty: int, sound: int) -> Finding:
        cases = tuple(case for place, case in enumerate(self._cases) if faulty >> place & 1)
        return Finding(condition, cases, sound)

    def _best(self, left: int) -> tuple[float, tuple[Trait, ...], int, int]:
        best = 0.0, tuple[Trait, ...](), left, (1 << self._all_sound) - 1
        beam = [best]
        for _ in range(_LONGEST_CONDITION):
            longer = {}
            for _, condition, faulty, sound in beam:
                for trait in self._traits:
                    hits, misses = faulty & self._faulty[trait], sound & self._sound[trait]
                    if hits and misses != sound:
                        traits = tuple(sorted((*condition, trait)))
                        gain = self._gain(traits, left, hits, misses)
                        longer[traits] = gain, traits, hits, misses
            beam = sorted(longer.values(), key=lambda each: -each[0])[:_BEAM]
            best = max([best, *beam], key=lambda each: each[0])
        return best

    def _gain(self, condition: Sequence[Trait], left: int, faulty: int, sound: int) -> float:
        all_faulty, hits, misses = left.bit_count(), faulty.bit_count(), sound.bit_count()
        if hits * self._all_sound <= misses * all_faulty:  # it points at the sound ones
            return -math.inf
        inside, outside = _bits(hits, misses), _bits(all_faulty - hits, self._all_sound - misses)
        cost = sum(_BITS_NEAR if each.topic in self._near else _BITS_FAR for each in condition)
        return _bits(all_faulty, self._all_sound) - inside - outside - cost
