"""Fills the rows of a dataset, one for each decision: what the mover saw, what it did and what came
of it.

`put_deal` reads a `Deal` of the event table. `put_game` is compiled, and reads a game's transcript.

A game is one match, and its transcript lists the moves without the deals' cards, which are drawn
again from its seed. A `Turn` is what the seat in turn sees. Seats are 0 to 3 from South, so `seat &
1` is the team, and a hand is a bit mask of cards.
"""

from typing import NamedTuple

import numpy as np

from ..kernel import inference
from ..kernel import state as kernel
from ..kernel.compiler.jit import Compiled
from ..kernel.position import opening
from ..kernel.state import BIDDING, KernelState, Turn
from ..rules.bits import count, nth
from ..rules.cards import FIRST_DEALER, NOBODY
from ..rules.random_numbers import deal_stream
from ..table.deal import Deal
from ..table.inspection import chosen_moves, restarted, take
from ..table.notation.cards import mask_of
from ..table.notation.moves import Move
from ..table.notation.words import SEATS
from .bit_rows import Row
from .encoding import ViewReader
from .observation import ACTIONS, first_action, put_cards, put_mask, put_observation

DAMAGED = -1
"""`put_game` returns this in place of a row if the transcript has a move that can't be made."""


class Rows(NamedTuple):
    """Rows hold the dataset's arrays, each with a row for each decision.

    `lead`, which the files call `return`, is the points that the mover's team wrote in the deal
    less the opponents'. `hands` has all four true hands, from the mover's on. `deal` and `game` are
    their numbers. `side` is 0 if the mover is a match's first bot, or NS where there are no bots,
    and otherwise 1. `win` is 1 or -1 by whether the mover's team won the game, or 0 if nobody did.
    The caller fills `game`, `side` and `win`.
    """

    observation: Row
    action_mask: Row
    action: Row
    seat: Row
    lead: Row
    hands: Row
    deal: Row
    game: Row
    side: Row
    win: Row


def new_rows(size: int, width: int) -> Rows:
    return Rows(
        observation=np.empty((size, width), np.float32),
        action_mask=np.empty((size, len(ACTIONS)), np.int8),
        action=np.empty(size, np.int64),
        seat=np.empty(size, np.int8),
        lead=np.empty(size, np.float32),
        hands=np.empty((size, 4, 32), np.int8),
        deal=np.empty(size, np.int32),
        game=np.empty(size, np.int64),
        side=np.empty(size, np.int8),
        win=np.empty(size, np.int8),
    )


def _put_decision(rows: Rows, row: int, turn: Turn, move: int) -> None:
    put_observation(rows.observation[row], turn.public, turn.seat, turn.hand)
    put_mask(rows.action_mask[row], turn.public, turn.legal)
    rows.action[row], rows.seat[row] = move + first_action(turn.public), turn.seat


def _put_hand(rows: Rows, row: int, seat: int, hand: int) -> None:
    """Write the cards that a seat truly holds. Seats are counted from the row's mover."""
    put_cards(rows.hands[row, (seat - rows.seat[row]) & 3], 0, hand)


def _close_deal(rows: Rows, start: int, end: int, number: int, lead: int) -> None:
    """Give a finished deal's rows its number and their rewards. `lead` is that of NS."""
    for row in range(start, end):
        rows.deal[row], rows.lead[row] = number, -lead if rows.seat[row] & 1 else lead


def put_deal(rows: Rows, start: int, played: Deal, number: int) -> int:
    """Write a finished deal from the row `start` on, and return the next free row.

    The deal is replayed with all that its players announced or kept quiet.
    """
    deal, reader, result = restarted(played), ViewReader(), played.result
    end = start
    for move in chosen_moves(played):
        if isinstance(move, Move):  # words with no card are no action of the environment
            assert deal.turn
            _put_decision(rows, end, reader.turn(deal, deal.turn), move.action.code)
            hands = deal.hands
            for seat in range(4):
                _put_hand(rows, end, seat, mask_of(hands[SEATS[seat]]))
            end += 1
        take(deal, move)
    assert result
    _close_deal(rows, start, end, number, result.points.NS - result.points.EW)
    return end


def _put_game(
    rows: Rows, start: int, state: KernelState, key: int, pair: int, moves: Row
) -> tuple[int, int]:
    """Write the finished deals of a game in which no move had explicit announcements.

    `moves` gives each move as its place among the legal ones, and `key` and `pair` give the cards.
    Return the next free row, and the team that has won or `NOBODY`.

    `key` is the key of the random stream of cards. `pair` is the number of the pair of games that
    are dealt the same cards.
    """
    public, row, number, winner = state.public, start, 0, NOBODY
    public.score[0] = public.score[1] = public.hanging = 0
    public.at = opening(0, 0, public.options)  # the last game may have stopped in a trick
    kernel.new_deal(state, deal_stream(key, pair, 0), FIRST_DEALER)
    for place in moves:
        turn = kernel.observe(state, 0, 0)
        if winner != NOBODY or place >= count(turn.legal):
            return DAMAGED, NOBODY
        move = nth(turn.legal, place)
        _put_decision(rows, row, turn, move)
        for seat in range(4):
            held = state.hands[seat] & public.at.left
            _put_hand(rows, row, seat, state.first_five[seat] if public.phase == BIDDING else held)
        inference.apply(state, move)
        row += 1
        if kernel.is_over(state):
            number += 1
            _close_deal(rows, start, row, number, kernel.returns(state, 0))
            start = row
            if public.auction.contract != NOBODY:
                winner = kernel.write_score(public, kernel.sheet(public))
            kernel.new_deal(state, deal_stream(key, pair, number), (FIRST_DEALER + number) & 3)
    return start, winner


put_game = Compiled(_put_game, "the dataset's writer")
