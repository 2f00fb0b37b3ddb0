"""Find the condition under which a program is wrong, such as "a tie under contra".

A condition is a few traits, which are facts about a deal or a move. A beam search picks the one
that best tells the wrong answers ("cases") from the correct ones, by minimum description length:
each trait has to save more bits than it takes to name. Sets of answers are held as bit masks.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import trait_words as topics
from .findings import Case, Finding, shared_symptom
from .trait_words import Trait, Traits

_RELATED_TOPICS = {
    "declarations": (topics.CONTRACT, topics.DECLARATION),
    "belots": (topics.CONTRACT, topics.BELOT),
    "winner": (topics.OUTCOME, topics.MATCH, topics.SHEET),
    **dict.fromkeys(
        ("legal", "turn", "contract", "declarer", "multiplier"),
        (topics.CLAUSE, topics.CONTRACT, topics.MOVE),
    ),
}
_SHEET_TOPICS = topics.OUTCOME, topics.CLAUSE, topics.CONTRACT, topics.SHEET
_RELATED_BITS, _UNRELATED_BITS = 4, 9
"""It costs so many bits to name a trait whose topic bears on the figure, or any other trait."""
_LONGEST_CONDITION, _BEAM = 4, 12
_WRONG_PER_CORRECT = 3
"""A condition describes its cases well if they outnumber its correct answers so many times. Cases
that share a symptom need only outnumber them."""


class Holders(dict[Trait, int]):
    """Holders maps each trait to a bit mask of the answers that have it."""

    def __init__(self, answers: Sequence[Traits]) -> None:
        self.answers = answers

    def __missing__(self, trait: Trait) -> int:
        digits = "".join("1" if trait in traits else "0" for traits in reversed(self.answers))
        self[trait] = int(digits or "0", 2)
        return self[trait]

    def count(self, condition: Sequence[Trait]) -> int:
        """Count the answers that meet a condition."""
        return sum(traits.issuperset(condition) for traits in self.answers)


def as_one_finding(cases: Sequence[Case], correct: Holders) -> Finding:
    """Return the cases as one finding, under the best condition that all of them meet."""
    shared = frozenset.intersection(*(case.traits for case in cases))
    best = _best_condition(cases, correct, shared)
    return Finding(best.condition, tuple(cases), best.correct.bit_count())


def split_by_condition(cases: Sequence[Case], correct: Holders) -> Iterator[Finding]:
    """Split off a finding for each condition under which the program is mostly wrong.

    The cases stay together if one condition describes them all well, and those that are left over
    make one last finding.
    """
    while cases:
        whole = as_one_finding(cases, correct)
        best = _best_condition(cases, correct, frozenset().union(*(c.traits for c in cases)))
        is_mostly_wrong = best.wrong.bit_count() > max(best.correct.bit_count(), 1)
        ratio = 1 if shared_symptom(cases) else _WRONG_PER_CORRECT
        is_one = whole.condition and len(cases) > ratio * whole.correct
        if is_one or not (best.condition and is_mostly_wrong):
            yield whole
            return
        taken = tuple(case for case in cases if case.traits.issuperset(best.condition))
        yield Finding(best.condition, taken, best.correct.bit_count())
        cases = [case for case in cases if not case.traits.issuperset(best.condition)]


class _Candidate(NamedTuple):
    """A _Candidate is a condition, the bits that it saves, and the answers that meet it."""

    gain: float
    condition: tuple[Trait, ...]
    wrong: int
    correct: int


def _best_condition(cases: Sequence[Case], correct: Holders, traits: Traits) -> _Candidate:
    """Return the condition of these traits that saves the most bits. It may be the empty one."""
    wrong, related = Holders([c.traits for c in cases]), _RELATED_TOPICS.get(cases[0].figure)
    all_wrong, all_correct = len(cases), len(correct.answers)

    def gain(condition: Sequence[Trait], hits: int, misses: int) -> float:
        if hits * all_correct <= misses * all_wrong:  # it points at the correct answers
            return -math.inf
        left_to_say = _bits(hits, misses) + _bits(all_wrong - hits, all_correct - misses)
        are_related = (trait.topic in (related or _SHEET_TOPICS) for trait in condition)
        cost = sum(_RELATED_BITS if is_related else _UNRELATED_BITS for is_related in are_related)
        return _bits(all_wrong, all_correct) - left_to_say - cost

    best = _Candidate(0.0, (), (1 << all_wrong) - 1, (1 << all_correct) - 1)
    beam, ordered = [best], sorted(traits)
    for _ in range(_LONGEST_CONDITION):
        longer = {}
        for shorter in beam:
            for trait in ordered:
                hits, misses = shorter.wrong & wrong[trait], shorter.correct & correct[trait]
                if hits and misses != shorter.correct:
                    condition = tuple(sorted((*shorter.condition, trait)))
                    saved = gain(condition, hits.bit_count(), misses.bit_count())
                    longer[condition] = _Candidate(saved, condition, hits, misses)
        beam = sorted(longer.values(), key=lambda candidate: -candidate.gain)[:_BEAM]
        best = max([best, *beam], key=lambda candidate: candidate.gain)
    return best


def _bits(wrong: int, correct: int) -> float:
    """Return the bits that it takes to say which of so many answers are the wrong ones."""
    return sum(-part * math.log2(part / (wrong + correct)) for part in (wrong, correct) if part)
