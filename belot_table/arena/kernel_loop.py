"""Whole games in compiled code. It makes the same games as the table, move for move."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import define

from ..bots.rng import seat_seed
from ..kernel import state as deal
from ..kernel.state import BIDDING, PLAYING, Cells, State, Turn, cells, new_deal, observe
from ..rules.cards import FIRST_DEALER, NOBODY
from ..rules.chance import deal_stream
from . import tally
from .jobs import MOST_PASSED_DEALS
from .transcripts import END, place_among

OUT_OF_ROOM, ENDLESS = -2, -3
_ROOM_FOR_A_DEAL = 128


@define
class Progress:
    cards_key: int = 0
    bots_key: int = 0
    seeds: Cells = cells(4)
    moves_written: int = 0
    deals_written: int = 0


class Desk(NamedTuple):
    """What the loop works in, since compiled code allocates nothing."""

    state: State
    progress: Progress
    moves: Cells
    """The transcripts, if it is not empty."""
    sheets: Cells
    """For tests, while it has room: both scores and the hanging points after each deal."""


def make_loop(choose: Callable[[Turn, Any], int], apply: Callable[[State, int], None]) -> Any:
    """The loop for one family of bots. Weak bots need not wait for strong ones to be compiled,
    nor for notes that they never read."""

    def play_game(desk: Desk, workspaces: Any, row: tally.Row, bots: Cells, game: int) -> int:
        """Returns the winning team, or why the game was given up."""
        state, public, progress = desk.state, desk.state.public, desk.progress
        public.score[0] = public.score[1] = public.hanging = 0
        for seat in range(4):
            progress.seeds[seat] = seat_seed(progress.bots_key, game, seat)
        number, passed, winner = 0, 0, NOBODY
        while winner == NOBODY:
            if 0 < len(desk.moves) < progress.moves_written + _ROOM_FOR_A_DEAL:
                return OUT_OF_ROOM
            stream = deal_stream(progress.cards_key, game >> 1, number)
            new_deal(state, stream, (FIRST_DEALER + number) & 3)
            # A loop for each phase lets the compiler drop the other phase's code from it.
            while public.phase == BIDDING:
                seat = deal.in_turn(public)
                turn = observe(state, bots[_place_of(seat, game)], progress.seeds[seat])
                call = choose(turn, workspaces)
                apply(state, call)
                _write(desk, place_among(turn.legal, call))
            while public.phase == PLAYING:
                seat = deal.in_turn(public)
                turn = observe(state, bots[_place_of(seat, game) + 1], progress.seeds[seat])
                card = choose(turn, workspaces)
                apply(state, card)
                _write(desk, place_among(turn.legal, card))
            number += 1
            passed = passed + 1 if public.auction.contract == NOBODY else 0
            if passed == MOST_PASSED_DEALS:
                return ENDLESS
            if not passed:
                winner = _score(state, row, game)
            _write_sheet(desk)
        row[tally.DEALS] += number
        row[tally.column(tally.WINS, tally.side_of(winner, game))] += 1
        return winner

    def play_pairs(desk: Desk, spaces: Any, rows: Any, bots: Cells, first: int) -> tuple[int, int]:
        """Fill a row for each pair. Returns the moves written, or a failure and its game."""
        for pair in range(len(rows)):
            for game in range(2 * (first + pair), 2 * (first + pair + 1)):
                winner = play_game(desk, spaces, rows[pair], bots, game)
                if winner < 0:
                    return winner, game
                _write(desk, END)
            tally.close_pair(rows[pair])
        return desk.progress.moves_written, 0

    return play_pairs


def _place_of(seat: int, game: int) -> int:
    """Where `Settings.names` has the seat's bidder. Its card player comes next."""
    return 4 * tally.side_of(seat, game) + (seat & 2)


def _score(state: State, row: tally.Row, game: int) -> int:
    """Score and count a played deal. Returns the team that has won the match, if any."""
    public, bid, settled = state.public, state.public.auction, deal.sheet(state.public)
    for team in range(2):
        side = tally.side_of(team, game)
        announced = public.announced[team] + public.announced[team + 2]
        for kind in range(4):
            row[tally.column(tally.DECLARATIONS, side)] += deal.number_of(kind, announced)
        row[tally.column(tally.DECLARATION_POINTS, side)] += public.declared[team]
        row[tally.column(tally.CAPOTS, side)] += public.tricks[team] == 8
        row[tally.column(tally.BELOTS, side)] += public.belots[team]
        row[tally.column(tally.BELOTS_LOST, side)] += state.belots_lost[team]
    side, team = tally.side_of(bid.declarer, game), bid.declarer & 1
    ours, theirs = settled.points[team], settled.points[team ^ 1]
    tally.count_deal(row, side, bid.contract, bid.multiplier, settled.outcome, ours, theirs)
    return deal.write_score(public, settled)


def _write(desk: Desk, number: int) -> None:
    if len(desk.moves):
        desk.moves[desk.progress.moves_written] = number
        desk.progress.moves_written += 1


def _write_sheet(desk: Desk) -> None:
    start, public = 3 * desk.progress.deals_written, desk.state.public
    if start < len(desk.sheets):
        desk.sheets[start], desk.sheets[start + 1] = public.score[0], public.score[1]
        desk.sheets[start + 2] = public.hanging
        desk.progress.deals_written += 1
