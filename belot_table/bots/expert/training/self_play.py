"""One training deal. At each of the learner's turns, every move is played out on the same cards,
and the network is pushed towards those that did better."""

import math
from typing import NamedTuple

from ....kernel import state as deal
from ....kernel.inference import apply
from ....kernel.inlining import expanded, not_inlined
from ....kernel.records import copy
from ....kernel.state import BIDDING, Cells, State, Turn, is_over, observe, returns
from ....rules.auction import PASS
from ....rules.bits import Table, count, lowest
from ....rules.cards import NOBODY
from ....rules.chance import below, branch
from ...club import DOUBLES, OVERBIDS
from ...codes import CLUB, EXPERT, NOVICE, RANDOM, switch
from ...dispatch import chooser, new_workspaces
from .. import features, network, rollout
from ..network import CHANCES, SCORES, Net
from .gradients import add_gradients

# Who sits at a seat, by lot. Strangers keep the learner from growing private conventions.
_DOUBLER, _OVERBIDDER = CLUB | switch(DOUBLES), CLUB | switch(OVERBIDS)
_BIDDERS = Table(
    [EXPERT] * 64 + [CLUB] * 29 + [NOVICE] * 3 + [_DOUBLER] * 2 + [_OVERBIDDER, RANDOM]
)
_PLAYERS = Table([EXPERT] * 78 + [CLUB] * 22)
_LOTS = 100
_stranger, _NO_WORKSPACES = chooser(CLUB), new_workspaces(CLUB)

_RAW_POINT = 0.02
_WIN, _POINT = 60.0, 0.45
"""A bid's reward mixes the chance of winning the match with the points of this deal."""
_DOUBLING_FEE = 1.0
"""Taken off a contra's reward: strangers may bid more soundly than anyone here."""


class Workspace(NamedTuple):
    student: Net
    """Holds the position that is being learnt."""
    player: Net
    """The same weights, for playing moves out."""
    gradients: Net
    bots: Cells
    """Each seat's bidder, and then each seat's card player."""
    state: State
    trial: State


@expanded
def _turn(room: Workspace, state: State) -> Turn:
    return observe(state, room.bots[state.public.seat + 4 * (state.public.phase != BIDDING)], 0)


@not_inlined
def _choose(net: Net, turn: Turn) -> int:
    if turn.bot != EXPERT:
        return _stranger(turn, _NO_WORKSPACES)
    if turn.public.phase == BIDDING:
        return rollout.choose_call(net, turn)
    return rollout.choose_card(net, turn)


def _win_chance(ours: int, theirs: int, target: int) -> float:
    """A normal guess: a deal brings a team about 12 points, and shifts the lead by about 20."""
    deals_left = max(0.0, target - max(ours, theirs)) / 12 + 0.7
    return 1 / (1 + math.exp(-1.7 * (ours - theirs) / (20 * math.sqrt(deals_left))))


@not_inlined
def _reward(room: Workspace, move: int) -> float:
    trial, public, team = room.trial, room.trial.public, room.state.public.seat & 1
    copy(room.state, trial)
    public.calls_made = -1  # `random` draws by this count, so it does not foretell its real call
    apply(trial, move)
    while not is_over(trial):
        apply(trial, _choose(room.player, _turn(room, trial)))
    lead = returns(trial, team)
    if room.state.public.phase != BIDDING:
        return lead / public.auction.multiplier + _RAW_POINT * rollout.raw_lead(public, team)
    played = public.auction.contract != NOBODY
    winner = deal.write_score(public, deal.sheet(public)) if played else NOBODY
    wins = _win_chance(public.score[team], public.score[team ^ 1], public.options.target)
    wins = wins if winner == NOBODY else 1.0 * (winner == team)
    return _WIN * wins + _POINT * lead - (_DOUBLING_FEE if move > PASS else 0.0)


@not_inlined
def _learn_move(room: Workspace, best: int, temperature: float, rng: int) -> int:
    """Turn the rewards, which stand in the gradients' scores, into the gradient of the mean reward
    plus `temperature` times the entropy. Returns the number of a move drawn by its chance."""
    net, gains = room.student, room.gradients.layers
    moves, mean = net.inputs.move_count, 0.0
    network.find_chances(net, best, 1.0)
    for number in range(moves):
        gains[SCORES, number] -= temperature * math.log(net.layers[CHANCES, number])
        mean += net.layers[CHANCES, number] * gains[SCORES, number]
    drawn, lot = best, below(rng, 1 << 20) / (1 << 20)
    for number in range(moves):
        gains[SCORES, number] = net.layers[CHANCES, number] * (gains[SCORES, number] - mean)
        drawn = number if lot >= 0 else drawn
        lot -= net.layers[CHANCES, number]
    add_gradients(net, room.gradients)
    return drawn


def _learn_deal(room: Workspace, stream: int, temperatures: tuple[float, float]) -> None:
    # The best card now continues the line that was played out for the last card drawn.
    net, rewards, public = room.student, room.gradients.layers, room.state.public
    known, ns_reward = False, 0.0
    while not is_over(room.state):
        turn, playing = _turn(room, room.state), int(public.phase != BIDDING)
        moves = turn.legal if playing else rollout.natural_calls(turn)
        if turn.bot != EXPERT:
            move = _choose(room.player, turn)
        elif count(moves) == 1:
            move = lowest(moves)
        else:
            if playing:
                features.describe_cards(net, turn)
            else:
                features.describe_calls(net, turn, moves)
            best, sign = network.evaluate(net), -1.0 if turn.seat & 1 else 1.0
            for number in range(count(moves)):
                reuses = known and number == best
                reward = sign * ns_reward if reuses else _reward(room, net.inputs.moves[number])
                rewards[SCORES, number] = rewards[CHANCES, number] = reward
            step = public.at.left if playing else public.calls_made
            rng = branch(branch(stream, 20 + playing), step)
            drawn = _learn_move(room, best, temperatures[playing], rng)
            known, ns_reward = playing == 1, sign * rewards[CHANCES, drawn]
            move = net.inputs.moves[drawn]
        apply(room.state, move)


def _take_seats(room: Workspace, stream: int) -> None:
    public = room.state.public
    deal.new_deal(room.state, branch(stream, 0), below(branch(stream, 9), 4))
    for seat in range(4):
        room.bots[seat] = _BIDDERS[below(branch(stream, 1 + seat), _LOTS)]
        room.bots[4 + seat] = _PLAYERS[below(branch(stream, 5 + seat), _LOTS)]
    ahead, leading = below(branch(stream, 10), public.options.target), below(branch(stream, 11), 2)
    behind = max(below(branch(stream, 12), ahead + 1), below(branch(stream, 13), ahead + 1))
    public.score[leading], public.score[leading ^ 1] = ahead, behind
    public.hanging = max(0, below(branch(stream, 14), 1000) - 970)


def learn(room: Workspace, stream: int, deals: int, temperatures: tuple[float, float]) -> None:
    """Add the gradient of these deals to the gradients' weights."""
    for number in range(deals):
        _take_seats(room, branch(stream, number))
        _learn_deal(room, branch(stream, number), temperatures)
