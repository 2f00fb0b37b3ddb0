"""Training deals. At each of the learner's turns, its moves are played out on the same cards."""

from typing import Any, NamedTuple

import numpy as np
from attrs import Factory, define

from ....compiler.compiling import Compiled
from ....compiler.inlining import not_inlined
from ....compiler.records import copy, record, records
from ....compiler.vectors import Floats
from ....kernel import state as deal
from ....kernel.inference import apply
from ....kernel.state import BIDDING, Cells, Public, State, Turn, cells, is_over, observe
from ....rules.bits import count
from ....rules.cards import NOBODY
from ....rules.chance import below, branch
from ....rules.options import ARENA, Rules, options_of
from ...codes import CLUB, EXPERT, MASTER
from ...dispatch import chooser, new_workspaces
from ...expert import network, pimc, rollout
from ...expert.network import CHANCES, MOST_MOVES, Inputs, Net
from ...expert.policy import cautious_call
from .. import belief, policy, winning
from ..features import LAYOUT
from .seats import FOR_CHANCES, Population, take_seats

_stranger, _NO_WORKSPACES = chooser(CLUB), new_workspaces(CLUB)
_EXAMPLES_A_DEAL = 28
_ALWAYS_TRIED = 0.08
"""A move with a smaller chance is played out only by lot, and then counts for more."""
SCALE = 1 << 16
"""An example's figures are whole numbers: the true ones times this."""


@define
class Example:
    inputs: Inputs = Factory(Inputs)
    gains: Cells = cells(MOST_MOVES)  # over the network's own choice
    weights: Cells = cells(MOST_MOVES)  # 0 for a move that was not played out


@define
class Played:
    """A deal, for the belief and the chances to win."""

    hands: Cells = cells(4)
    stories: Cells = cells(16)  # of its auction, whole or in part
    sheet: Cells = cells(3)  # both teams' points, and whether it was a capot


@define
class Seating:
    bots: Cells = cells(4)
    handicap: int = 0
    examples: int = 0


class SelfPlay(NamedTuple):
    phase: int
    """The one that is learned. In any other, `expert`'s network moves for `master`."""
    population: Population
    student: Net
    chances: Floats
    expert: pimc.Workspace
    state: State
    trial: State
    ending: Public
    """How the deal ends if the learner makes its network's first choice from here on."""
    progress: Seating
    examples: Any
    played: Any


def new_self_play(
    phase: int, population: Population, weights: Floats, chances: Floats, rules: Rules, deals: int
) -> SelfPlay:
    state = State(Public(options_of(rules)))
    return SelfPlay(
        phase,
        population,
        network.new_net(weights),
        chances,
        pimc.new_workspace(),
        record(state),
        record(state),
        record(state.public),
        record(Seating()),
        records(Example(), _EXAMPLES_A_DEAL * deals * (phase != deal.OVER)),
        records(Played(), deals),
    )


def _learns(room: SelfPlay, turn: Turn) -> bool:
    return turn.bot == MASTER and turn.public.phase == room.phase


@not_inlined
def _move(room: SelfPlay, turn: Turn) -> int:
    if _learns(room, turn):
        return policy.choose(room.student, room.chances, turn)
    if turn.bot != MASTER and turn.bot != EXPERT:
        return _stranger(turn, _NO_WORKSPACES)
    if turn.public.phase == BIDDING:
        return cautious_call(turn, room.expert)
    return rollout.choose_card(room.expert.net, turn)


@not_inlined
def _finish(room: SelfPlay, seed: int) -> None:
    trial = room.trial
    while not is_over(trial):
        apply(trial, _move(room, observe(trial, room.progress.bots[trial.public.seat], seed)))


def _lot(stream: int) -> float:
    return below(stream, 1 << 20) / (1 << 20)


def _objective(room: SelfPlay, public: Public) -> winning.Objective:
    """Cards are learned for points, since their search sees to the match."""
    if public.phase == BIDDING:
        return winning.match_objective(room.chances, public, 1, room.progress.handicap)
    return winning.points_objective(public)


def _learn(room: SelfPlay, turn: Turn, sharpness: float, seed: int, stream: int) -> int:
    """Write an example, and return a move drawn by its chance."""
    net, example, objective = (
        room.student,
        room.examples[room.progress.examples],
        _objective(room, turn.public),
    )
    best = policy.score(net, room.chances, turn, policy.choices(turn))
    network.find_chances(net, best, sharpness)
    copy(net.inputs, example.inputs)
    for number in range(net.inputs.move_count):
        weight = net.layers[CHANCES, number]
        tried = weight > _ALWAYS_TRIED * _lot(branch(stream, number))
        example.weights[number] = int(SCALE * max(weight, _ALWAYS_TRIED)) * tried
        example.gains[number] = 0
    usual, drawn, whole = (
        winning.utility(room.chances, room.ending, objective),
        best,
        example.weights[best],
    )
    for number in range(example.inputs.move_count):
        if number != best and example.weights[number]:
            copy(room.state, room.trial)
            apply(room.trial, example.inputs.moves[number])
            _finish(room, seed)
            gain = winning.utility(room.chances, room.trial.public, objective) - usual
            example.gains[number], whole = int(SCALE * gain), whole + example.weights[number]
            # Half as often as by its chance, since the bot itself never strays.
            if 2 * whole * _lot(branch(stream, MOST_MOVES + number)) < example.weights[number]:
                drawn = number
                copy(room.trial.public, room.ending)
    room.progress.examples += whole > example.weights[best]
    move: int = example.inputs.moves[drawn]
    return move


def _play_deal(room: SelfPlay, played: Played, sharpness: float, stream: int) -> None:
    state, public, progress = room.state, room.state.public, room.progress
    deal.new_deal(state, branch(stream, 0), below(stream, 4))
    progress.handicap = take_seats(room.population, public, progress.bots, branch(stream, 1))
    copy(state, room.trial)
    _finish(room, stream)
    copy(room.trial.public, room.ending)
    noted_at, moves = below(branch(stream, 2), 16), 0
    while public.phase <= room.phase < deal.OVER:
        turn, moves = observe(state, progress.bots[public.seat], stream), moves + 1
        free = progress.examples < len(room.examples)
        if _learns(room, turn) and free and count(policy.choices(turn)) > 1:
            apply(state, _learn(room, turn, sharpness, stream, branch(stream, 2 + moves)))
        elif public.phase == BIDDING:
            apply(state, _move(room, turn))
        else:
            apply(state, room.ending.history[32 - count(public.at.left)])
        for place in range(16 if room.phase == BIDDING and moves <= noted_at + 1 else 0):
            played.stories[place] = belief.story(public, place >> 2, place & 3)


def _play(room: SelfPlay, sharpness: float, stream: int) -> int:
    """Fill `room.played`, and return the number of examples."""
    ending, room.progress.examples = room.ending, 0
    for number in range(len(room.played)):
        played = room.played[number]
        _play_deal(room, played, sharpness, branch(stream, number))
        for seat in range(4):
            played.hands[seat] = room.state.hands[seat]
        played.sheet[0] = played.sheet[1] = 0
        if ending.auction.contract != NOBODY:
            played.sheet[0], played.sheet[1] = deal.sheet(ending).points
            played.sheet[2] = ending.tricks[0] == 8 or ending.tricks[1] == 8
    return room.progress.examples


play = Compiled(_play, "the training loop")


def warm_up() -> None:
    arrays = LAYOUT.zeros(), np.zeros((1, 1), np.float32)
    play.load(new_self_play(deal.OVER, FOR_CHANCES, *arrays, ARENA, 1), 0.0, 0)
