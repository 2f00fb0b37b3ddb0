"""Draw the `bonuses` questions, whose deals hold chosen declarations and belots.

A layout is a contract, with the cards that some seats are to hold. Those that can't be dealt are
dropped.
"""

import itertools
from collections.abc import Iterator
from random import Random

from ....rules.cards import (
    ALL_TRUMPS,
    NO_TRUMPS,
    rank_cards,
)
from ..deal_builder import played_out
from ..kinds import Bonuses, Question
from .choices import (
    CONTRACT_KINDS,
    Shapes,
    any_contract,
    any_declaration,
    contract_of_kind,
    holding,
    marriage,
    run_of,
)

_LENGTHS = range(3, 9)
_RUNS = [(length, top) for length in _LENGTHS for top in range(length - 1, 8)]
_Layout = tuple[int, Shapes]


def bonus_questions(rng: Random, pairs_rng: Random) -> list[Question]:
    """Return random mixtures of bonuses, and then each declaration alone and against each other."""
    starts = [holding(rng, *layout) for layout in _mixtures(rng)]
    deals = [played_out(rng, start) for start in starts if start]
    for layout in (*_single_declarations(pairs_rng), *_pairs_of_declarations(pairs_rng)):
        if start := holding(pairs_rng, *layout, exactly=True):
            deals.append(played_out(pairs_rng, start))
    return list(map(Bonuses, deals))


def _mixtures(rng: Random) -> Iterator[_Layout]:
    """Yield runs, fours and belots, alone and together, in hands that may hold more."""

    def scoring() -> int:
        return rng.choice((rng.randrange(4), rng.randrange(4), ALL_TRUMPS))

    for length, _ in itertools.product(_LENGTHS, range(2)):
        yield from (
            (scoring(), [(0, run_of(rng, length, top=top))]) for top in range(length - 1, 8)
        )
        yield from (
            (contract, [(0, run_of(rng, length))]) for contract in (0, NO_TRUMPS, ALL_TRUMPS)
        )
    for rank in range(8):
        four = rank_cards(rank)
        yield from ((c, [(0, four)]) for c in (scoring(), scoring(), NO_TRUMPS, ALL_TRUMPS))
        yield from ((scoring(), [(0, four), (1, rank_cards(other))]) for other in range(2, 8))
        for seat, length, _ in itertools.product((0, 1), (3, 4, 5), range(3)):
            yield scoring(), [(0, four), (seat, run_of(rng, length))]
    for ours, theirs in itertools.product(_LENGTHS, repeat=2):
        for _ in range(10 if ours == theirs < 6 else 2):
            suit, other = rng.sample(range(4), 2)
            top = rng.randrange(max(ours, theirs) - 1, 8)
            level = run_of(rng, ours, suit, top), run_of(rng, theirs, other, top)
            seat = rng.choice((1, 1, 3, 3, 2))
            extra = [(rng.randrange(4), run_of(rng, 3))] * (rng.random() < 0.3)
            yield rng.choice((suit, scoring())), [(0, level[0]), (seat, level[1]), *extra]
            yield scoring(), [(0, level[0]), (seat, run_of(rng, theirs, other))]
    for suit, (low, high) in itertools.product(range(4), ((3, 3), (3, 4), (4, 3))):
        yield scoring(), [(0, run_of(rng, low, suit, low - 1) | run_of(rng, high, suit, 7))]
    for _ in range(450):
        yield (
            scoring(),
            [(rng.randrange(4), any_declaration(rng)) for _ in range(rng.randint(2, 4))],
        )
    for _ in range(240):
        contract = any_contract(rng)
        pairs = [marriage(rng, rng.choice((contract, contract, contract, ALL_TRUMPS)))]
        pairs += [marriage(rng, contract) for _ in range(rng.randrange(4) * (contract > 3))]
        others = [(rng.randrange(4), any_declaration(rng))] * (rng.random() < 0.4)
        yield contract, [*((rng.choice((0, 0, 1, 2)), pair) for pair in set(pairs)), *others]


def _single_declarations(rng: Random) -> Iterator[_Layout]:
    for length, top in _RUNS:
        suit, other = rng.sample(range(4), 2)
        for contract in (suit, other, NO_TRUMPS, ALL_TRUMPS):
            yield contract, [(0, run_of(rng, length, suit, top))]
    for rank, kind in itertools.product(range(8), CONTRACT_KINDS):
        yield contract_of_kind(rng, kind), [(0, rank_cards(rank))]


def _pairs_of_declarations(rng: Random) -> Iterator[_Layout]:
    """Yield each two declarations in opposite teams, and each four with a run in one hand."""
    for ours, theirs in itertools.combinations_with_replacement(_RUNS, 2):
        suit, other, third = rng.sample(range(4), 3)
        runs = run_of(rng, ours[0], suit, ours[1]), run_of(rng, theirs[0], other, theirs[1])
        contracts = [suit, other, third, ALL_TRUMPS]
        is_close = ours[1] == theirs[1] and min(ours[0], 5) == min(theirs[0], 5)
        for contract in contracts if is_close else rng.sample(contracts, 1):
            yield contract, [(0, runs[0]), (rng.choice((1, 3)), runs[1])]
    for rank in range(2, 8):
        four, scoring = rank_cards(rank), (*range(4), ALL_TRUMPS, ALL_TRUMPS)
        others = [(1, rank_cards(other)) for other in range(2, rank)]
        others += [(seat, run_of(rng, n, top=top)) for n, top in _RUNS for seat in (0, 1)]
        yield from ((rng.choice(scoring), [(0, four), other]) for other in others)
