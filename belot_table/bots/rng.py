"""Derives the built-in bots' random numbers from their seeds.

A "stream" is a random integer, from which `branch` derives further ones. Each stream depends only
on the seed and on what the seat can see, so the event table and the kernel draw the same numbers.

The event table and the kernel are the two engines: the ordinary one, and the compiled one for fast
matches. The shifts below only pack several small numbers into one key for `branch`.
"""

from ..kernel.state import Turn
from ..rules.bits import count
from ..rules.random_numbers import branch

_SEED_BITS = (1 << 53) - 1  # a JSON number holds this many in any language


def seat_seed(key: int, game: int, seat: int) -> int:
    """Return the seed of one seat's bot for one game.

    `key` is a separate hash of the match's seed, so a bot can't work out the cards from its seed.
    """
    return branch(branch(key, game), seat) & _SEED_BITS


def call_rng(seed: int, hand: int, calls: int) -> int:
    """Return the stream for one call. The hand tells the deals of a game apart."""
    return branch(seed, hand << 10 | calls << 4)


def card_rng(seed: int, cards_held: int, points: int) -> int:
    """Return the stream for one card.

    `points` is the sum of those written and hanging. It rises with each played deal, and so tells
    the deals apart.
    """
    return branch(seed, points << 4 | cards_held)


def card_rng_of(turn: Turn) -> int:
    """Return the stream for the card that is to be played at this turn."""
    score = turn.public.score
    return card_rng(turn.seed, count(turn.hand), score[0] + score[1] + turn.public.hanging)
