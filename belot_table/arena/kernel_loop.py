"""Whole games in compiled code. It makes the same games as the table, move for move."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..bots.policies.baseline import seat_seed
from ..bots.policies.turn import Turn
from ..kernel import ledger as book
from ..kernel import notes
from ..kernel.compiling import spliced
from ..kernel.ledger import Cells
from ..kernel.position import Position, opening, playable
from ..rules import auction as bidding
from ..rules import chance, scoring
from ..rules.cards import FIRST_DEALER, NOBODY, next_seat
from ..rules.options import Options
from . import tally
from .jobs import MOST_PASSED_DEALS
from .transcripts import END, place_among

OUT_OF_ROOM, ENDLESS = -2, -3
_ROOM_FOR_A_DEAL = 128

# The cells of `Desk.scratch`
_HANDS, _SEEDS, _MOVES_WRITTEN, _DEALS_WRITTEN = 0, 4, 8, 9
SCRATCH = 10


class Desk(NamedTuple):
    """The arrays that the loop works in, since compiled code allocates nothing."""

    deck: Cells
    scratch: Cells
    ledger: Cells
    moves: Cells
    """The transcripts, if it is not empty."""
    sheets: Cells
    """For tests, while it has room: both scores and the hanging points after each deal."""
    tools: Any
    """Whatever the bots work in."""


class Keys(NamedTuple):
    cards: int
    bots: int


def make_loop(
    choose_call: Callable[..., int], choose_card: Callable[..., int], takes_notes: bool
) -> Any:
    """The loop for one family of bots. Weak bots need not wait for strong ones to be compiled,
    nor for notes that they never read."""

    @spliced
    def hold_auction(desk: Desk, bots: Any, game: int, options: Options) -> bidding.Auction:
        auction, seat, calls = bidding.open_auction(), next_seat(desk.ledger[book.DEALER]), 0
        while not bidding.auction_is_over(auction, options):
            bot, seed = bots[_place_of(seat, game)], desk.scratch[_SEEDS + seat]
            hand, legal = desk.scratch[_HANDS + seat], bidding.legal_calls(auction, seat, options)
            turn = Turn(bot, seed, seat, hand, legal, desk.ledger, options)
            call = choose_call(turn, auction, calls, desk.tools)
            _write_move(desk, legal, call)
            if takes_notes:
                notes.note_call(desk.ledger, auction, seat, call)
            auction, seat = bidding.after_call(auction, seat, call), next_seat(seat)
            calls += 1
        return auction

    @spliced
    def play_cards(
        desk: Desk, row: tally.Row, bots: Any, game: int, at: Position, options: Options
    ) -> None:
        ledger = desk.ledger
        for _ in range(8):
            for _ in range(4):
                seat, side = at.seat, tally.side_of(at.seat, game)
                bot, seed = bots[_place_of(seat, game) + 1], desk.scratch[_SEEDS + seat]
                hand = desk.scratch[_HANDS + seat] & at.left
                turn = Turn(bot, seed, seat, hand, playable(at, hand), ledger, options)
                card = choose_card(turn, at, desk.tools)
                _write_move(desk, turn.legal, card)
                announces = False
                if book.opens_belot(at, hand, card):
                    announces = book.keeps_belot(at, card, options)
                    row[tally.column(tally.BELOTS if announces else tally.BELOTS_LOST, side)] += 1
                if takes_notes:
                    at = notes.play_card(ledger, desk.scratch, at, card, options)
                else:
                    at = book.enter_card(ledger, at, card, announces)

    @spliced
    def play_game(
        desk: Desk, row: tally.Row, bots: Any, keys: Keys, game: int, options: Options
    ) -> int:
        """Returns the winning team, or why the game was given up."""
        ledger = desk.ledger
        ledger[book.SCORES] = ledger[book.SCORES + 1] = ledger[book.HANGING] = 0
        for seat in range(4):
            desk.scratch[_SEEDS + seat] = seat_seed(keys.bots, game, seat)
        number, passed, winner = 0, 0, NOBODY
        while winner == NOBODY:
            if 0 < len(desk.moves) < desk.scratch[_MOVES_WRITTEN] + _ROOM_FOR_A_DEAL:
                return OUT_OF_ROOM
            chance.shuffle(desk.deck, chance.deal_stream(keys.cards, game >> 1, number))
            book.open_deal(ledger, (FIRST_DEALER + number) & 3)
            if takes_notes:
                notes.clear(ledger)
            _pick_up(desk, 5)
            auction = hold_auction(desk, bots, game, options)
            number += 1
            passed = passed + 1 if auction.contract == NOBODY else 0
            if passed == MOST_PASSED_DEALS:
                return ENDLESS
            if not passed:
                _pick_up(desk, 8)
                book.enter_contract(ledger, auction)
                at = opening(auction.contract, next_seat(ledger[book.DEALER]), options)
                play_cards(desk, row, bots, game, at, options)
                winner = _score(desk, row, game, auction.contract, options)
            _write_sheet(desk)
        row[tally.DEALS] += number
        row[tally.column(tally.WINS, tally.side_of(winner, game))] += 1
        return winner

    def play_pairs(
        desk: Desk, rows: Any, bots: Any, keys: Keys, first: int, options: Options
    ) -> tuple[int, int]:
        """Fill a row for each pair. Returns the moves written, or a failure and its game."""
        desk.scratch[_MOVES_WRITTEN] = desk.scratch[_DEALS_WRITTEN] = 0
        for pair in range(len(rows)):
            for game in range(2 * (first + pair), 2 * (first + pair + 1)):
                winner = play_game(desk, rows[pair], bots, keys, game, options)
                if winner < 0:
                    return winner, game
                _write(desk, END)
            tally.close_pair(rows[pair])
        return desk.scratch[_MOVES_WRITTEN], 0

    return play_pairs


def _place_of(seat: int, game: int) -> int:
    """Where `Settings.names` has the seat's bidder. Its card player comes next."""
    return 4 * tally.side_of(seat, game) + (seat & 2)


def _pick_up(desk: Desk, cards: int) -> None:
    for seat in range(4):
        book.pick_up(desk.deck, desk.scratch, _HANDS + seat, seat, cards)


def _score(desk: Desk, row: tally.Row, game: int, contract: int, options: Options) -> int:
    """Score and count a played deal. Returns the team that has won the match, if any."""
    ledger = desk.ledger
    announced = book.compare_declarations(ledger, contract, desk.scratch, options)
    settled = book.settlement(ledger, contract, options)
    book.write_score(ledger, settled)
    for team in range(2):
        side = tally.side_of(team, game)
        row[tally.column(tally.DECLARATIONS, side)] += announced[team]
        row[tally.column(tally.DECLARATION_POINTS, side)] += ledger[book.DECLARED + team]
        row[tally.column(tally.CAPOTS, side)] += ledger[book.TRICKS + team] == 8
    side, multiplier = tally.side_of(ledger[book.DECLARER], game), ledger[book.MULTIPLIER]
    team, points = ledger[book.DECLARER] & 1, settled.points
    tally.count_deal(
        row, side, contract, multiplier, settled.outcome, points[team], points[team ^ 1]
    )
    ns, ew = ledger[book.SCORES], ledger[book.SCORES + 1]
    return scoring.match_winner((ns, ew), settled.points, book.is_capot(ledger), options)


def _write(desk: Desk, number: int) -> None:
    if len(desk.moves):
        desk.moves[desk.scratch[_MOVES_WRITTEN]] = number
        desk.scratch[_MOVES_WRITTEN] += 1


def _write_move(desk: Desk, legal: int, move: int) -> None:
    _write(desk, place_among(legal, move))


def _write_sheet(desk: Desk) -> None:
    start = 3 * desk.scratch[_DEALS_WRITTEN]
    if start < len(desk.sheets):
        for cell in range(3):
            desk.sheets[start + cell] = desk.ledger[book.SCORES + cell]
        desk.scratch[_DEALS_WRITTEN] += 1
