"""One training deal. At each of the learner's turns, every move is played out on the same cards,
and the network is pushed towards those that did better."""

import math
from typing import NamedTuple

from ...kernel import ledger as book
from ...kernel import notes
from ...kernel.inlining import not_inlined
from ...kernel.ledger import Cells
from ...kernel.position import Position, opening
from ...rules import auction as bidding
from ...rules import chance, scoring
from ...rules.auction import Auction
from ...rules.bits import Table, count
from ...rules.cards import NOBODY, next_seat
from ...rules.chance import below, branch
from ...rules.options import Options
from ..policies import club, codes, facts, instinct, network
from ..policies.codes import CLUB, EXPERT, NOVICE, RANDOM
from ..policies.network import CHANCES, SCORES, Net
from ..policies.turn import Turn
from .gradients import add_slopes

# Who sits at a seat, by lot. Strangers keep the learner from growing private conventions.
_DOUBLER, _OVERBIDDER = (CLUB | codes.switch(habit) for habit in (codes.DOUBLES, codes.OVERBIDS))
_BIDDERS = Table(
    [EXPERT] * 64 + [CLUB] * 29 + [NOVICE] * 3 + [_DOUBLER] * 2 + [_OVERBIDDER, RANDOM]
)
_PLAYERS = Table([EXPERT] * 78 + [CLUB] * 22)
_LOTS = 100

_RAW_POINT = 0.02
_WIN, _POINT = 60.0, 0.45
"""A bid's reward mixes the chance of winning the match with the points of this deal."""
_DOUBLING_FEE = 1.0
"""Taken off a contra's reward: strangers may bid more soundly than anyone here."""

# The cells of `Class.seats`
_FIRST_FIVE, _BIDDER, _PLAYER, SEAT_CELLS = 4, 8, 12, 16


class Class(NamedTuple):
    student: Net
    """Holds the position that is being learnt."""
    player: Net
    """The same weights, for playing moves out."""
    slopes: Net
    deck: Cells
    seats: Cells
    """It starts with the hands."""
    ledger: Cells
    trial: Cells


def _call_turn(room: Class, ledger: Cells, auction: Auction, seat: int, options: Options) -> Turn:
    hand, legal = room.seats[_FIRST_FIVE + seat], bidding.legal_calls(auction, seat, options)
    return Turn(room.seats[_BIDDER + seat], 0, seat, hand, legal, ledger, options)


@not_inlined
def _finish_play(room: Class, at: Position, options: Options) -> None:
    while at.left:
        turn = instinct.turn_at(room.seats[_PLAYER + at.seat], room.seats, room.trial, at, options)
        if turn.bot == EXPERT:
            card = instinct.choose_card(room.player, turn, at)
        else:
            card = club.choose_card(turn, at, 0)
        at = notes.play_card(room.trial, room.seats, at, card, options)


def _win_chance(ours: int, theirs: int, target: int) -> float:
    """A normal guess: a deal brings a team about 12 points, and shifts the lead by about 20."""
    deals_left = max(0.0, target - max(ours, theirs)) / 12 + 0.7
    return 1 / (1 + math.exp(-1.7 * (ours - theirs) / (20 * math.sqrt(deals_left))))


@not_inlined
def _call_reward(room: Class, auction: Auction, seat: int, call: int, options: Options) -> float:
    trial, team, lead, winner = room.trial, seat & 1, 0, NOBODY
    fee = _DOUBLING_FEE if call > bidding.PASS else 0.0
    notes.copy(room.ledger, trial)
    for calls in range(100):
        notes.note_call(trial, auction, seat, call)
        auction, seat = bidding.after_call(auction, seat, call), next_seat(seat)
        if bidding.auction_is_over(auction, options):
            break
        turn = _call_turn(room, trial, auction, seat, options)
        if turn.bot == EXPERT:
            call = instinct.choose_call(room.player, turn, auction)
        else:
            call = club.choose_call(turn, auction, calls, 0)
    if auction.contract != NOBODY:
        book.enter_contract(trial, auction)
        _finish_play(
            room, opening(auction.contract, next_seat(trial[book.DEALER]), options), options
        )
        lead = instinct.leads(trial, auction.contract, team, options)[0]
        book.write_score(trial, book.settlement(trial, auction.contract, options))
        ns, ew = trial[book.SCORES], trial[book.SCORES + 1]
        winner = scoring.match_winner((ns, ew), (1, 1), book.is_capot(trial), options)
    ours, theirs = trial[book.SCORES + team], trial[book.SCORES + (team ^ 1)]
    wins = _win_chance(ours, theirs, options.target) if winner == NOBODY else 1.0 * (winner == team)
    return _WIN * wins + _POINT * lead - fee


def _card_reward(room: Class, at: Position, card: int, options: Options) -> float:
    notes.copy(room.ledger, room.trial)
    _finish_play(room, notes.play_card(room.trial, room.seats, at, card, options), options)
    written, raw = instinct.leads(room.trial, at.contract, at.seat & 1, options)
    return written / room.trial[book.MULTIPLIER] + _RAW_POINT * raw


@not_inlined
def _learn(room: Class, best: int, temperature: float, luck: int) -> int:
    """Turn the rewards, which stand in the slopes' scores, into the gradient of the mean reward
    plus `temperature` times the entropy. Returns the number of a move drawn by its chance."""
    net, gains = room.student, room.slopes.layers
    moves, mean = net.inputs[network.MOVE_COUNT], 0.0
    network.find_chances(net, best, 1.0)
    for number in range(moves):
        gains[SCORES, number] -= temperature * math.log(net.layers[CHANCES, number])
        mean += net.layers[CHANCES, number] * gains[SCORES, number]
    drawn, lot = best, below(luck, 1 << 20) / (1 << 20)
    for number in range(moves):
        gains[SCORES, number] = net.layers[CHANCES, number] * (gains[SCORES, number] - mean)
        drawn = number if lot >= 0 else drawn
        lot -= net.layers[CHANCES, number]
    add_slopes(net, room.slopes)
    return drawn


@not_inlined
def _learn_auction(room: Class, stream: int, temperature: float, options: Options) -> Auction:
    auction, seat, calls = bidding.open_auction(), next_seat(room.ledger[book.DEALER]), 0
    while not bidding.auction_is_over(auction, options):
        turn, net = _call_turn(room, room.ledger, auction, seat, options), room.student
        if turn.bot != EXPERT:
            call = club.choose_call(turn, auction, calls, 0)
        elif count(instinct.natural_calls(turn)) == 1:
            call = bidding.PASS
        else:
            facts.describe_calls(net, turn, auction, instinct.natural_calls(turn))
            best = network.evaluate(net)
            for number in range(net.inputs[network.MOVE_COUNT]):
                reward = _call_reward(room, auction, seat, network.move_at(net, number), options)
                room.slopes.layers[SCORES, number] = reward
            call = network.move_at(net, _learn(room, best, temperature, branch(stream, calls)))
        notes.note_call(room.ledger, auction, seat, call)
        auction, seat, calls = bidding.after_call(auction, seat, call), next_seat(seat), calls + 1
    return auction


@not_inlined
def _learn_play(
    room: Class, at: Position, stream: int, temperature: float, options: Options
) -> None:
    # The best move now continues the line that was played out for the last move drawn.
    net, known, ns_reward = room.student, False, 0.0
    while at.left:
        turn = instinct.turn_at(room.seats[_PLAYER + at.seat], room.seats, room.ledger, at, options)
        if turn.bot != EXPERT or count(turn.legal) == 1:
            card = club.choose_card(turn, at, 0)
        else:
            facts.describe_cards(net, turn, at)
            best, sign = network.evaluate(net), -1.0 if at.seat & 1 else 1.0
            for number in range(count(turn.legal)):
                if known and number == best:
                    reward = sign * ns_reward
                else:
                    reward = _card_reward(room, at, network.move_at(net, number), options)
                room.slopes.layers[SCORES, number] = room.slopes.layers[CHANCES, number] = reward
            drawn = _learn(room, best, temperature, branch(stream, at.left))
            known, ns_reward = True, sign * room.slopes.layers[CHANCES, drawn]
            card = network.move_at(net, drawn)
        at = notes.play_card(room.ledger, room.seats, at, card, options)


def _take_seats(room: Class, stream: int, target: int) -> None:
    chance.shuffle(room.deck, branch(stream, 0))
    for seat in range(4):
        book.pick_up(room.deck, room.seats, _FIRST_FIVE + seat, seat, 5)
        book.pick_up(room.deck, room.seats, seat, seat, 8)
        room.seats[_BIDDER + seat] = _BIDDERS[below(branch(stream, 1 + seat), _LOTS)]
        room.seats[_PLAYER + seat] = _PLAYERS[below(branch(stream, 5 + seat), _LOTS)]
    book.open_deal(room.ledger, below(branch(stream, 9), 4))
    notes.clear(room.ledger)
    ahead, leading = below(branch(stream, 10), target), below(branch(stream, 11), 2)
    behind = max(below(branch(stream, 12), ahead + 1), below(branch(stream, 13), ahead + 1))
    room.ledger[book.SCORES + leading], room.ledger[book.SCORES + (leading ^ 1)] = ahead, behind
    room.ledger[book.HANGING] = max(0, below(branch(stream, 14), 1000) - 970)


def learn(
    room: Class, stream: int, deals: int, temperatures: tuple[float, float], options: Options
) -> None:
    """Add the gradient of these deals to the slopes' weights."""
    for number in range(deals):
        deal = branch(stream, number)
        _take_seats(room, deal, options.target)
        auction = _learn_auction(room, branch(deal, 20), temperatures[0], options)
        if auction.contract != NOBODY:
            book.enter_contract(room.ledger, auction)
            at = opening(auction.contract, next_seat(room.ledger[book.DEALER]), options)
            _learn_play(room, at, branch(deal, 21), temperatures[1], options)
