"""Defines the actions and the observation that all environments and datasets share.

An observation is one row of figures from 0 to 1: a group of blocks for each seat, one for the deal,
one for each team, and perhaps the score. docs/reference/learning.md describes each block. The same
functions run in plain Python and compiled.

`public` is what the whole table knows of the deal, and `public.at` is the position of the card
play. Seats and cards are numbers, `seat & 1` is the team, and a set of cards or calls is a bit
mask. `writer(n)` makes a function that writes `n` bits into a row as zeros and ones.
"""

import itertools
from collections.abc import Mapping
from types import MappingProxyType

from ..bots.knowledge import has_contract, holdings
from ..kernel.compiler.no_inline import not_inlined
from ..kernel.state import BIDDING, Public, number_of
from ..table.notation.cards import CARDS, Card
from ..table.notation.words import BIDS, Bid
from .bit_rows import Row, writer

ACTIONS: tuple[Card | Bid, ...] = (*CARDS, *BIDS)
"""This gives the move that each action's number stands for: the 32 cards, and then the calls."""
FIRST_CALL = len(CARDS)

# These give the number of figures in each block: for a seat, for the deal and for a team.
_SEAT = {"possible": 32, "played": 32, "on_table": 32, "calls": 10, "announced": 4, "role": 2}
_DEAL = {"contract": 6, "multiplier": 3, "passes": 4, "playing": 1, "suit_led": 4, "place": 4}
_TEAM = {"tricks": 1, "belots": 1, "card_points": 1, "declarations": 1}
_SIZES = {
    **{f"{s}.{name}": n for s in ("own", "next", "partner", "last") for name, n in _SEAT.items()},
    **_DEAL,
    **{f"{team}.{name}": n for team in ("ours", "theirs") for name, n in _TEAM.items()},
    "score": 3,
}
BLOCKS: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(
            _SIZES.items(), itertools.accumulate(_SIZES.values()), strict=True
        )
    }
)
"""This gives the slice of an observation that each block fills. Only some observations have
`score`."""

# These are the blocks' sizes and offsets as plain integers, which compiled code can read.
_SEAT_WIDTH, _TEAM_WIDTH = sum(_SEAT.values()), sum(_TEAM.values())
_PLAYED, _ON_TABLE, _CALLS, _ANNOUNCED, _ROLE = (BLOCKS[f"own.{n}"].start for n in [*_SEAT][1:])
_CONTRACT, _TEAMS, _SCORE = (BLOCKS[name].start for name in ("contract", "ours.tricks", "score"))
_MULTIPLIER, _PASSES, _PLAYING, _SUIT_LED, _PLACE = (
    BLOCKS[name].start - _CONTRACT for name in [*_DEAL][1:]
)
_ROLE_SHIFT = _ROLE - _CALLS
_FULL_SCALE = 500
"""Points are divided by this, to bring them between 0 and 1."""

put_cards, _put_calls = writer(len(CARDS)), writer(len(BIDS))
_put_calls_and_role, _put_deal = writer(_SEAT_WIDTH - _CALLS), writer(sum(_DEAL.values()))


def width(with_score: bool) -> int:
    """Return the number of figures in an observation."""
    return int(BLOCKS["score"].stop if with_score else _SCORE)


@not_inlined
def put_observation(row: Row, public: Public, me: int, hand: int) -> None:
    """Fill a row with what the seat `me`, which holds `hand`, sees.

    Seats and teams come in order from the observer's. A row with room for the score also gets that.
    """
    auction, at, possible = public.auction, public.at, holdings(public, me, hand)
    for later in range(4):
        seat, start = (me + later) & 3, later * _SEAT_WIDTH
        played, announced = public.played[seat], public.announced[seat]
        put_cards(row, start, possible[later])
        put_cards(row, start + _PLAYED, played)
        put_cards(row, start + _ON_TABLE, played & public.on_table)
        role = (seat == public.dealer) + 2 * (seat == auction.declarer)
        _put_calls_and_role(row, start + _CALLS, public.calls[seat] | role << _ROLE_SHIFT)
        for kind in range(4 if announced else 0):
            row[start + _ANNOUNCED + kind] = _share(number_of(kind, announced), 2)
    # The deal's blocks are packed into one integer, with one bit set in each that has a value. No
    # contract is -1, which sets none, and a multiplier of 1, 2 or 4 is already a single bit.
    stage = (1 << auction.contract + 1) >> 1 | auction.multiplier << _MULTIPLIER
    stage |= (1 << auction.passes & 15) << _PASSES | (1 if has_contract(public) else 0) << _PLAYING
    stage |= (1 << at.trick.suit if at.place else 0) << _SUIT_LED | 1 << at.place + _PLACE
    _put_deal(row, _CONTRACT, stage)
    for later in range(2):
        team, start = (me + later) & 1, _TEAMS + later * _TEAM_WIDTH
        row[start] = _share(public.tricks[team], 8)
        row[start + 1] = _share(public.belots[team], 4)
        row[start + 2] = _share(public.taken[team], _FULL_SCALE)
        row[start + 3] = _share(public.declared[team], _FULL_SCALE)
    if len(row) > _SCORE:
        scale = 2 * public.options.target  # a match may go on past its target
        row[_SCORE] = _share(public.score[me & 1], scale)
        row[_SCORE + 1] = _share(public.score[me & 1 ^ 1], scale)
        row[_SCORE + 2] = _share(public.hanging, scale)


def _share(figure: int, scale: int) -> float:
    """Return `figure / scale`, but at most 1."""
    return figure / scale if figure < scale else 1.0


def first_action(public: Public) -> int:
    """Return the action for the move that `rules` numbers 0 in this phase: the first call or the
    first card."""
    return FIRST_CALL if public.phase == BIDDING else 0


def put_mask(row: Row, public: Public, legal: int) -> None:
    """Fill a row with a 1 for each legal action, and a 0 for each other."""
    bidding = public.phase == BIDDING
    put_cards(row, 0, 0 if bidding else legal)
    _put_calls(row, FIRST_CALL, legal if bidding else 0)
