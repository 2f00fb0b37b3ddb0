"""These are the random choices that questions on several subjects share.

Cards, seats and contracts are integer codes, and a set of cards is a bit mask.
"""

import functools
from collections.abc import Iterator, Sequence
from random import Random

from ....rules import belot
from ....rules.bits import count
from ....rules.cards import (
    ALL_TRUMPS,
    DECK,
    NO_TRUMPS,
    QUEEN,
    rank_cards,
)
from ..deal_builder import (
    dealt_apart,
    dealt_around,
    opened,
    played_out,
)
from ..positions import Position

CONTRACT_KINDS = (None, NO_TRUMPS, ALL_TRUMPS)
"""These are the three kinds of contract. None stands for any suit."""
Shapes = list[tuple[int, int]]
"""Each shape is a seat, with some cards that it is to hold."""


def any_contract(rng: Random) -> int:
    return rng.choice((*range(6), rng.randrange(4), ALL_TRUMPS))


def contract_of_kind(rng: Random, kind: int | None) -> int:
    return rng.randrange(4) if kind is None else kind


def seat_of(rng: Random, team: int) -> int:
    return team + 2 * rng.randrange(2)


def _start(rng: Random, contract: int, hands: Sequence[int]) -> Position:
    return opened(contract, rng.randrange(4), hands, rng.randrange(4))


def random_deals(rng: Random, number: int) -> Iterator[Position]:
    for _ in range(number):
        yield played_out(
            rng, _start(rng, any_contract(rng), dealt_around(rng, [0] * 4, quiet=False))
        )


def run_of(rng: Random, length: int, suit: int | None = None, top: int | None = None) -> int:
    """Return a run of cards in one suit. `top` is the rank of its highest card."""
    suit = rng.randrange(4) if suit is None else suit
    top = rng.randrange(length - 1, 8) if top is None else top
    return (1 << length) - 1 << 8 * suit + top + 1 - length


def marriage(rng: Random, contract: int) -> int:
    """Return a king and queen: those of trumps, or of any suit if the contract names none."""
    suit = contract if contract < NO_TRUMPS else rng.randrange(4)
    return belot.marriages(DECK) & 3 << 8 * suit + QUEEN


def any_declaration(rng: Random) -> int:
    """Return four cards of a rank, or a run."""
    if rng.random() < 0.35:
        return rank_cards(rng.randrange(8))
    return run_of(rng, rng.choice((3, 3, 3, 4, 4, 5, 5, 6)))


def holding(
    rng: Random, contract: int, shapes: Shapes, *, exactly: bool = False
) -> Position | None:
    """Return an unplayed deal in which each seat, counted from a random one, holds its shape.

    With `exactly`, no other card makes a run longer. None means that the shapes can't be dealt.
    """
    given, first = [0] * 4, rng.randrange(4)
    for seat, cards in shapes:
        given[(first + seat) % 4] |= cards
    shared = count(functools.reduce(int.__or__, given)) < sum(map(count, given))
    if shared or max(map(count, given)) > 8:
        return None
    return _start(rng, contract, (dealt_apart if exactly else dealt_around)(rng, given))
