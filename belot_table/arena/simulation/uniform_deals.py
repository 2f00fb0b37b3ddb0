"""Deals the open cards so that every deal which fits the known ones is equally likely.

The deals that fit are counted exactly, card by card, in a table of *ways*. A random number below
their count then names one of them. `deal_uniformly` is written so that Numba can compile it, and
the event table calls the same function. Sets of cards are bit masks.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.state import Cells
from ...rules.bits import WORD, count, lowest, nth
from ...rules.cards import DECK
from ...rules.random_numbers import below, branch

_AUCTION_CARDS = 5
_LATER_DEALS = 100
"""The branches of a deal's stream below this one deal its own cards."""
_NEEDS = 9**3
"""The cards that South, East and North still need are the three digits of a number in base 9.
West needs the rest."""
Masks = tuple[int, int, int, int]


class KnownCards(NamedTuple):
    """KnownCards are what a scenario says of each seat's hand."""

    held: Masks = (0, 0, 0, 0)
    barred: Masks = (0, 0, 0, 0)
    """The cards that a seat can't hold, since its scripted cards would then be illegal."""
    early: Masks = (0, 0, 0, 0)
    """The held cards that are known to be among the five of the auction."""
    late: Masks = (0, 0, 0, 0)
    """The held cards that are known to come after the auction."""


def _step(seat: int) -> int:
    """Return by how much the number of the needs falls when this seat gets a card."""
    return 81 if seat == 0 else 9 if seat == 1 else 1 if seat == 2 else 0


def _open_cards(known: KnownCards) -> int:
    return DECK ^ (known.held[0] | known.held[1] | known.held[2] | known.held[3])


def _first_needs(known: KnownCards) -> int:
    needs = 0
    for seat in range(3):
        needs += _step(seat) * (8 - count(known.held[seat]))
    return needs


@functools.lru_cache(maxsize=4)
def ways_to_deal(known: KnownCards) -> list[int]:
    """Return the table of ways. `ways[_NEEDS * n + needs]` counts those for the last n open
    cards."""
    cards = [card for card in range(32) if _open_cards(known) >> card & 1]
    digits = [(needs // 81, needs // 9 % 9, needs % 9) for needs in range(_NEEDS)]
    ways = [1] + [0] * (_NEEDS - 1)
    for left, card in enumerate(reversed(cards), 1):
        takers = [seat for seat in range(4) if not known.barred[seat] >> card & 1]
        earlier = _NEEDS * (left - 1)
        for needs, others in enumerate(digits):
            room = (*others, left - sum(others))
            ways.append(sum(ways[earlier + needs - _step(s)] for s in takers if room[s] > 0))
    return ways


def deals_that_fit(known: KnownCards) -> int:
    """Return in how many ways the four hands can be completed.

    >>> deals_that_fit(KnownCards(held=(0xFF, 0xFF00, 0, 0)))  # 8 of the other 16 cards
    12870
    """
    return ways_to_deal(known)[_NEEDS * count(_open_cards(known)) + _first_needs(known)]


def deal_uniformly(
    known: KnownCards, ways: Sequence[int], stream: int, hands: Cells, first_five: Cells
) -> None:
    """Fill `hands` with the deal that the random `stream` picks, and `first_five` with its
    start."""
    cards, needs = _open_cards(known), _first_needs(known)
    row = _NEEDS * count(cards)
    rank = _exactly_below(branch(stream, 0), ways[row + needs])
    for seat in range(4):
        hands[seat] = known.held[seat]
    while cards:
        card, taker = lowest(cards), 3
        cards &= cards - 1
        row -= _NEEDS
        for seat in range(3):
            if count(hands[seat]) < 8 and not known.barred[seat] >> card & 1:
                with_this_seat = ways[row + needs - _step(seat)]
                if rank < with_this_seat:
                    taker = seat
                    break
                rank -= with_this_seat
        hands[taker] |= 1 << card
        needs -= _step(taker)
    for seat in range(4):
        early, late = known.early[seat], known.late[seat]
        while count(late) < 8 - _AUCTION_CARDS:
            undecided = hands[seat] ^ early ^ late
            draw = branch(stream, 1 + 4 * count(late) + seat)
            late |= 1 << nth(undecided, below(draw, count(undecided)))
        first_five[seat] = hands[seat] ^ late


def later_stream(key: int, number: int, later: int) -> int:
    """Return the stream that shuffles a later deal of the match that follows deal `number`."""
    return branch(branch(branch(key, number), _LATER_DEALS), later)


def _exactly_below(stream: int, limit: int) -> int:
    """Return a number from 0 to `limit - 1`. A draw that would favour the low ones is made anew."""
    fair = WORD - WORD % limit
    while stream >= fair:
        stream = branch(stream, 0)
    return stream % limit
