"""Training deals. At each of the learner's turns, its moves are played out on the same cards."""

from typing import Any, NamedTuple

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
from ....rules.options import Rules, options_of
from ...codes import CLUB, EXPERT, MASTER
from ...dispatch import chooser, new_workspaces
from ...expert import buffers, network, pimc, rollout
from ...expert.network import CHANCES, MOST_MOVES, Inputs, Net
from ...expert.policy import cautious_call
from .. import belief, policy, winning
from .seats import Company, take_seats

_stranger, _NO_WORKSPACES = chooser(CLUB), new_workspaces(CLUB)
_LESSONS_A_DEAL = 28
_ALWAYS_TRIED = 0.08
"""A move with a smaller chance is played out only by lot, and then counts for more."""
SCALE = 1 << 16
"""A lesson's figures are whole numbers: the true ones times this."""


@define
class Lesson:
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
class Progress:
    bots: Cells = cells(4)
    handicap: int = 0
    lessons: int = 0


class Room(NamedTuple):
    phase: int
    """The one that is learned. In any other, `expert`'s network moves for `master`."""
    company: Company
    student: Net
    chances: Floats
    expert: pimc.Workspace
    state: State
    trial: State
    ending: Public
    """How the deal ends if the learner makes its network's first choice from here on."""
    progress: Progress
    lessons: Any
    played: Any


def new_room(
    phase: int, company: Company, weights: Floats, chances: Floats, rules: Rules, deals: int
) -> Room:
    state = State(Public(options_of(rules)))
    return Room(
        phase,
        company,
        network.new_net(weights),
        chances,
        buffers.new_workspace(),
        record(state),
        record(state),
        record(state.public),
        record(Progress()),
        records(Lesson(), _LESSONS_A_DEAL * deals * (phase != deal.OVER)),
        records(Played(), deals),
    )


def _learns(room: Room, turn: Turn) -> bool:
    return turn.bot == MASTER and turn.public.phase == room.phase


@not_inlined
def _move(room: Room, turn: Turn) -> int:
    if _learns(room, turn):
        return policy.choose(room.student, room.chances, turn)
    if turn.bot != MASTER and turn.bot != EXPERT:
        return _stranger(turn, _NO_WORKSPACES)
    if turn.public.phase == BIDDING:
        return cautious_call(turn, room.expert)
    return rollout.choose_card(room.expert.net, turn)


@not_inlined
def _finish(room: Room, seed: int) -> None:
    trial = room.trial
    while not is_over(trial):
        apply(trial, _move(room, observe(trial, room.progress.bots[trial.public.seat], seed)))


def _lot(stream: int) -> float:
    return below(stream, 1 << 20) / (1 << 20)


def _aim(room: Room, public: Public) -> winning.Aim:
    """Cards are learned for points, since their search sees to the match."""
    if public.phase == BIDDING:
        return winning.aim_at_match(room.chances, public, 1, room.progress.handicap)
    return winning.aim_at_points(public)


def _learn(room: Room, turn: Turn, sharpness: float, seed: int, stream: int) -> int:
    """Write a lesson, and return a move drawn by its chance."""
    net, lesson, aim = room.student, room.lessons[room.progress.lessons], _aim(room, turn.public)
    best = policy.score(net, room.chances, turn, policy.choices(turn))
    network.find_chances(net, best, sharpness)
    copy(net.inputs, lesson.inputs)
    for number in range(net.inputs.move_count):
        weight = net.layers[CHANCES, number]
        tried = weight > _ALWAYS_TRIED * _lot(branch(stream, number))
        lesson.weights[number] = int(SCALE * max(weight, _ALWAYS_TRIED)) * tried
        lesson.gains[number] = 0
    usual, drawn, whole = winning.worth(room.chances, room.ending, aim), best, lesson.weights[best]
    for number in range(lesson.inputs.move_count):
        if number != best and lesson.weights[number]:
            copy(room.state, room.trial)
            apply(room.trial, lesson.inputs.moves[number])
            _finish(room, seed)
            gain = winning.worth(room.chances, room.trial.public, aim) - usual
            lesson.gains[number], whole = int(SCALE * gain), whole + lesson.weights[number]
            # Half as often as by its chance, since the bot itself never strays.
            if 2 * whole * _lot(branch(stream, MOST_MOVES + number)) < lesson.weights[number]:
                drawn = number
                copy(room.trial.public, room.ending)
    room.progress.lessons += whole > lesson.weights[best]
    move: int = lesson.inputs.moves[drawn]
    return move


def _play_deal(room: Room, played: Played, sharpness: float, stream: int) -> None:
    state, public, progress = room.state, room.state.public, room.progress
    deal.new_deal(state, branch(stream, 0), below(stream, 4))
    progress.handicap = take_seats(room.company, public, progress.bots, branch(stream, 1))
    copy(state, room.trial)
    _finish(room, stream)
    copy(room.trial.public, room.ending)
    noted_at, moves = below(branch(stream, 2), 16), 0
    while public.phase <= room.phase < deal.OVER:
        turn, moves = observe(state, progress.bots[public.seat], stream), moves + 1
        free = progress.lessons < len(room.lessons)
        if _learns(room, turn) and free and count(policy.choices(turn)) > 1:
            apply(state, _learn(room, turn, sharpness, stream, branch(stream, 2 + moves)))
        elif public.phase == BIDDING:
            apply(state, _move(room, turn))
        else:
            apply(state, room.ending.history[32 - count(public.at.left)])
        for place in range(16 if room.phase == BIDDING and moves <= noted_at + 1 else 0):
            played.stories[place] = belief.story(public, place >> 2, place & 3)


def _play(room: Room, sharpness: float, stream: int) -> int:
    """Fill `room.played`, and return the number of lessons."""
    ending, room.progress.lessons = room.ending, 0
    for number in range(len(room.played)):
        played = room.played[number]
        _play_deal(room, played, sharpness, branch(stream, number))
        for seat in range(4):
            played.hands[seat] = room.state.hands[seat]
        played.sheet[0] = played.sheet[1] = 0
        if ending.auction.contract != NOBODY:
            played.sheet[0], played.sheet[1] = deal.sheet(ending).points
            played.sheet[2] = ending.tricks[0] == 8 or ending.tricks[1] == 8
    return room.progress.lessons


play = Compiled(_play, "the training loop")
