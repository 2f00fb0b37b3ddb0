"""Lists the events of deals that the kernel has played, written to be compiled by Numba.

The events are those of the event table, in the same order. Each is a row of numbers. The fields of
an event that a deal has only once, such as `deal_scored`, are in the deal's own row.
"""

from typing import Any

from attrs import define

from ...kernel.position import Position, advance, opening, trick_with
from ...kernel.state import keeps_belot, number_of, opens_belot, tally_of
from ...rules import belot, declarations
from ...rules.cards import NOBODY, next_seat, suit_of
from ...rules.options import Options
from .kernel_deals import CALLS, CARDS, CONTRACT, DEALER, FIRST_FIVE, HANDS, IS_NATURAL, WINNER

NAMES = (
    *("deal_started", "cards_dealt", "bid_made", "contract_set", "card_played"),
    *("declaration_announced", "belot_announced", "belot_lost", "trick_won"),
    *("declarations_compared", "deal_scored", "match_won"),
)
"""These are the events that can happen where the players say nothing of their own."""
STARTED, DEALT, BID, CONTRACT_SET, PLAYED, DECLARED, BELOT, BELOT_LOST, TRICK_WON = range(9)
COMPARED, SCORED, MATCH_WON, SHOWN = range(9, 13)
"""A row of SHOWN is no event. It is one of the declarations of the comparison before it."""
DEAL, SEQ, EVENT, TRICK, SEAT, VALUE, MORE, WIDTH = range(8)
"""DEAL is the index of the deal's row. VALUE is the cards, call, card, kind, suit or points that
the event tells of, or the deciders as digits in base 16, each one higher than its code. MORE is the
manner of a lost belot. For SHOWN, it is the kind, and 4 more if the declaration counts."""
MOST_ROWS_A_DEAL = 150


@define
class Cursor:
    """A Cursor is where the next event goes."""

    wanted: int = 0
    """Only the events whose bits are set here are written."""
    written: int = 0
    deal: int = 0
    seq: int = 0


def list_events(cursor: Cursor, options: Options, rows: Any, moves: Any, events: Any) -> int:
    """Write the wanted events of the deals into `events`, and return how many there are."""
    for place in range(len(rows)):
        cursor.deal, cursor.seq = place, 0
        if rows[place][IS_NATURAL]:
            _list_deal(cursor, options, rows[place], moves[place], events)
    return cursor.written


def _add(
    cursor: Cursor, events: Any, event: int, trick: int, seat: int, value: int, more: int
) -> None:
    if cursor.wanted >> event & 1:
        row = events[cursor.written]
        row[DEAL], row[SEQ], row[EVENT] = cursor.deal, cursor.seq, event
        row[TRICK], row[SEAT], row[VALUE], row[MORE] = trick, seat, value, more
        cursor.written += 1
    cursor.seq += event != SHOWN


def _list_deal(cursor: Cursor, options: Options, row: Any, moves: Any, events: Any) -> None:
    first = next_seat(row[DEALER])
    _add(cursor, events, STARTED, 0, NOBODY, 0, 0)
    for turn in range(4):
        seat = (first + turn) & 3
        _add(cursor, events, DEALT, 0, seat, row[FIRST_FIVE + seat], 0)
    for turn in range(row[CALLS]):
        _add(cursor, events, BID, 0, (first + turn) & 3, int(moves[turn]), 0)
    if row[CONTRACT] != NOBODY:
        _add(cursor, events, CONTRACT_SET, 0, NOBODY, 0, 0)
        for turn in range(4):
            seat = (first + turn) & 3
            _add(cursor, events, DEALT, 0, seat, row[HANDS + seat] ^ row[FIRST_FIVE + seat], 0)
        at = opening(row[CONTRACT], first, options)
        for turn in range(32):
            card = row[CARDS + turn]
            _list_card(cursor, events, row, at, card, turn // 4 + 1)
            at = advance(at, card)
    _add(cursor, events, SCORED, 0, NOBODY, 0, 0)
    if row[WINNER] != NOBODY:
        _add(cursor, events, MATCH_WON, 0, NOBODY, 0, 0)


def _list_card(cursor: Cursor, events: Any, row: Any, at: Position, card: int, trick: int) -> None:
    seat, hand = at.seat, row[HANDS + at.seat]
    _add(cursor, events, PLAYED, trick, seat, card, 0)
    if trick == 1:
        tally = tally_of(declarations.declarable(at.contract, hand, at.options))
        for kind in range(declarations.FOUR, -1, -1):
            for _ in range(number_of(kind, tally)):
                _add(cursor, events, DECLARED, trick, seat, kind, 0)
    if opens_belot(at, hand, card):
        manner = belot.manner_of(at.contract, card, at.place == 0, at.trick.suit)
        event = BELOT if keeps_belot(at, card) else BELOT_LOST
        _add(cursor, events, event, trick, seat, suit_of(card), manner)
    if at.place == 3:
        won = trick_with(at, card)
        _add(cursor, events, TRICK_WON, trick, won.winner, won.points, 0)
        if declarations.comparison_due(at.contract, trick, at.options):
            _list_comparison(cursor, events, row, at.options, trick)


def _list_comparison(cursor: Cursor, events: Any, row: Any, options: Options, trick: int) -> None:
    contract, deciders, scoring = row[CONTRACT], 0, 0
    if not cursor.wanted >> COMPARED & 1:
        cursor.seq += 1
        return
    held = (
        declarations.declarable(contract, row[HANDS], options),
        declarations.declarable(contract, row[HANDS + 1], options),
        declarations.declarable(contract, row[HANDS + 2], options),
        declarations.declarable(contract, row[HANDS + 3], options),
    )
    for contest in range(declarations.CONTESTS):
        showdown = declarations.hold_contest(contract, held, contest, options)
        ns, ew = showdown.powers
        if ns | ew:
            deciders = 16 * deciders + declarations.deciding_line(ns, ew) + 1
        # `scoring` has a bit for each team in each contest.
        scoring |= ((showdown.points[0] > 0) + 2 * (showdown.points[1] > 0)) << 2 * contest
    _add(cursor, events, COMPARED, trick, NOBODY, deciders, 0)
    for seat in range(4):
        left = held[seat]
        while left[0] | left[1]:
            cards, left = declarations.take_first(left)
            counts = scoring >> 2 * declarations.contest_of(cards, options) + (seat & 1) & 1
            _add(
                cursor, events, SHOWN, trick, seat, cards, declarations.kind_of(cards) + 4 * counts
            )
