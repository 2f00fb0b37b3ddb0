"""Training auctions. At each of the learner's turns, its calls are played out on the same cards."""

from typing import Any, NamedTuple

import numpy as np
from attrs import Factory, define

from ....kernel import state as deal
from ....kernel.compiling import Compiled, Numbers
from ....kernel.inference import apply
from ....kernel.inlining import not_inlined
from ....kernel.records import copy, record, records
from ....kernel.state import BIDDING, Cells, Public, State, Turn, cells, is_over, observe
from ....kernel.vectors import Floats
from ....rules.auction import PASS
from ....rules.bits import Table, count
from ....rules.cards import NOBODY
from ....rules.chance import below, branch
from ....rules.options import Rules, options_of
from ...club import DOUBLES, OVERBIDS
from ...codes import CLUB, EXPERT, MASTER, NOVICE, RANDOM, kind_of, switch
from ...dispatch import chooser, new_workspaces
from ...expert import buffers, network, pimc, rollout
from ...expert.network import CHANCES, MOST_MOVES, Inputs, Net
from ...expert.policy import cautious_call
from .. import belief, bidding, winning

# Who bids at a seat, by lot. Strangers keep the learner from growing private conventions.
_DOUBLER, _OVERBIDDER = CLUB | switch(DOUBLES), CLUB | switch(OVERBIDS)
_PARTNERS = Table([MASTER] * 38 + [CLUB] * 9 + [EXPERT] * 3)
_OPPONENTS = Table(
    [EXPERT] * 24
    + [MASTER] * 12
    + [CLUB] * 5
    + [_DOUBLER] * 3
    + [_OVERBIDDER] * 4
    + [NOVICE, RANDOM]
)
_LOTS = 50
_stranger, _NO_WORKSPACES = chooser(CLUB), new_workspaces(CLUB)

AUCTIONS_A_DEAL = 4
_LESSONS_A_DEAL, _ENDINGS = 40, 64
_ALWAYS_TRIED = 0.04
"""A call with a smaller chance is played out only by lot, and then counts for more."""
GAIN_UNIT = 1024


@define
class Lesson:
    inputs: Inputs = Factory(Inputs)
    gains: Cells = cells(MOST_MOVES)  # over the network's own choice, times `GAIN_UNIT`


@define
class Auction:
    """For the belief: an auction, whole or in part, and the hands that made it."""

    hands: Cells = cells(4)
    stories: Cells = cells(16)
    sheet: Cells = cells(3)  # both teams' points, and whether it was a capot


@define
class Progress:
    bots: Cells = cells(4)
    lessons: int = 0
    endings: int = 0
    keys: Cells = cells(_ENDINGS)


class Room(NamedTuple):
    student: Net
    chances: Floats
    expert: pimc.Workspace
    state: State
    trial: State
    progress: Progress
    endings: Any
    """This deal as it has been played out so far, after different bids."""
    lessons: Any
    auctions: Any


def new_room(weights: Floats, chances: Floats, rules: Rules, deals: int) -> Room:
    state = State(Public(options_of(rules)))
    return Room(
        buffers.new_net(weights),
        chances,
        buffers.new_workspace(),
        record(state),
        record(state),
        record(Progress()),
        records(Public(), _ENDINGS),
        records(Lesson(), _LESSONS_A_DEAL * deals),
        records(Auction(), AUCTIONS_A_DEAL * deals),
    )


@not_inlined
def _call(room: Room, turn: Turn) -> int:
    if turn.bot == MASTER:
        return bidding.choose_call(room.student, room.chances, turn)
    if turn.bot == EXPERT:
        return cautious_call(turn, room.expert)
    return _stranger(turn, _NO_WORKSPACES)


@not_inlined
def _finish(room: Room, seed: int) -> None:
    """Bid and play the trial out. Auctions with the same bids share one play of the cards."""
    trial, public, progress = room.trial, room.trial.public, room.progress
    while public.phase == BIDDING:
        apply(trial, _call(room, observe(trial, progress.bots[public.seat], seed)))
    if is_over(trial):
        return
    key = 0
    for seat in range(4):
        key = key << PASS | public.calls[seat] & (1 << PASS) - 1
    for number in range(progress.endings):
        if progress.keys[number] == key:
            auction, score, hanging = (
                public.auction,
                (public.score[0], public.score[1]),
                public.hanging,
            )
            copy(room.endings[number], public)
            public.auction, public.hanging = auction, hanging
            public.score[0], public.score[1] = score
            return
    net = room.expert.net
    rollout.play_out(net, trial, rollout.choose_card(net, observe(trial, EXPERT, 0)))
    if progress.endings < _ENDINGS:
        copy(public, room.endings[progress.endings])
        progress.keys[progress.endings] = key
        progress.endings += 1


@not_inlined
def _reward(room: Room, call: int, seed: int) -> float:
    public, team = room.state.public, room.state.public.seat & 1
    copy(room.state, room.trial)
    apply(room.trial, call)
    _finish(room, seed)
    # Wild bidders lose ground as a match goes on, so against them it pays to keep the stakes low.
    opponent, need = (
        room.progress.bots[team ^ 1],
        public.options.target - max(public.score[0], public.score[1]),
    )
    handicap = 0 if kind_of(opponent) >= EXPERT else 5 + max(0, need) // 4
    chance, lead = winning.outcome(room.chances, room.trial.public, team, handicap)
    return winning.worth(chance, lead, winning.slope(room.chances, public, team, 1))


def _lot(stream: int) -> float:
    return below(stream, 1 << 20) / (1 << 20)


def _learn_call(room: Room, turn: Turn, stream: int) -> int:
    """Write a lesson, and return a call drawn by its chance."""
    net, lesson = room.student, room.lessons[room.progress.lessons]
    bidding.describe(net, room.chances, turn, rollout.natural_calls(turn))
    best = network.evaluate(net)
    network.find_chances(net, best, 1.0)
    copy(net.inputs, lesson.inputs)
    room.progress.lessons += 1
    drawn, lot = best, _lot(branch(stream, MOST_MOVES))
    usual = _reward(room, lesson.inputs.moves[best], stream)
    for number in range(lesson.inputs.move_count):
        chance = net.layers[CHANCES, number]
        drawn = number if lot >= 0 else drawn
        lot -= chance
        tried, gain = min(1.0, chance / _ALWAYS_TRIED), 0.0
        if number != best and _lot(branch(stream, number)) < tried:
            gain = (_reward(room, lesson.inputs.moves[number], stream) - usual) / tried
        lesson.gains[number] = int(GAIN_UNIT * gain)
    call: int = lesson.inputs.moves[drawn]
    return call


def _take_seats(room: Room, stream: int) -> None:
    public, bots, seat = room.state.public, room.progress.bots, below(branch(stream, 0), 4)
    bots[seat], bots[seat ^ 2] = MASTER, _PARTNERS[below(branch(stream, 1), _LOTS)]
    bots[seat ^ 1] = bots[seat ^ 3] = _OPPONENTS[below(branch(stream, 2), _LOTS)]
    ahead, leading = (
        below(branch(stream, 3), public.options.target + 6),
        below(branch(stream, 4), 2),
    )
    behind = max(below(branch(stream, 5), ahead + 1), below(branch(stream, 6), ahead + 1))
    public.score[leading], public.score[leading ^ 1] = ahead, behind
    public.hanging = max(0, below(branch(stream, 7), 1500) - 1470)


def _bid(room: Room, auction: Auction, stream: int, learns: bool) -> None:
    state, public = room.state, room.state.public
    noted_at = below(branch(stream, 8), 16)
    while public.phase == BIDDING:
        turn = observe(state, room.progress.bots[public.seat] if learns else EXPERT, stream)
        free = room.progress.lessons < len(room.lessons)
        if turn.bot == MASTER and free and count(rollout.natural_calls(turn)) > 1:
            apply(state, _learn_call(room, turn, branch(stream, 9 + public.calls_made)))
        else:
            apply(state, _call(room, turn))
        if public.calls_made <= noted_at + 1:
            for place in range(16):
                auction.stories[place] = belief.story(public, place >> 2, place & 3)
    for seat in range(4):
        auction.hands[seat] = state.hands[seat]


def _play(room: Room, stream: int, learns: bool) -> int:
    """Fill the auctions, and return the number of lessons. If nobody `learns`, `expert`'s network
    bids at every seat, and the sheets are filled."""
    room.progress.lessons = 0
    for number in range(len(room.auctions)):
        cards = branch(stream, -1 - (number // AUCTIONS_A_DEAL if learns else number))
        if number % AUCTIONS_A_DEAL == 0 or not learns:
            room.progress.endings = 0
        auction, public = room.auctions[number], room.trial.public
        deal.new_deal(room.state, cards, below(cards, 4))
        _take_seats(room, branch(stream, number))
        _bid(room, auction, branch(stream, number), learns)
        auction.sheet[0] = auction.sheet[1] = 0
        if not learns and room.state.public.auction.contract != NOBODY:
            copy(room.state, room.trial)
            _finish(room, stream)
            auction.sheet[0], auction.sheet[1] = deal.sheet(public).points
            auction.sheet[2] = public.tricks[0] == 8 or public.tricks[1] == 8
    return room.progress.lessons


play = Compiled(_play, "the training loop")


def sheets(room: Room, stream: int) -> Numbers:
    """The sheets of played deals: both teams' points, and whether it was a capot."""
    play(room, stream, False)
    found: Numbers = np.asarray(room.auctions["sheet"])
    return found[found[:, :2].any(axis=1)]
