"""Perfect-information Monte Carlo: what each legal card is worth, as a mean over sampled deals."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ...compiler.compiling import Numbers, spliced
from ...compiler.inlining import not_inlined
from ...compiler.records import copy
from ...kernel import inference, search, state
from ...kernel.state import State, Turn, keeps_belot, observe, opens_belot, returns
from ...rules.belot import belot_cards
from ...rules.bits import count, lowest
from ...rules.chance import branch
from .. import sampling
from ..codes import uses
from . import LEANING, READING, features, network, rollout

WRITTEN, RAW = range(2)
"""The rows of `Workspace.values`. Each has a column for each card."""

_SOLVED_TRICKS = 5
_READ_SHARPNESS, _STRANGE_PLAY = 0.7, 0.15
"""Other players are taken to be a blurred network that now and then plays any card."""


class Workspace(NamedTuple):
    net: network.Net
    memory: Numbers
    """The solver's."""
    sample: sampling.Sample
    trial: State
    """An imagined deal, with the hands of the last sample."""
    values: npt.NDArray[np.float64]


def solves(turn: Turn) -> bool:
    """Whether sampled deals are also solved exactly. Before that they are only played out."""
    return count(turn.hand) <= _SOLVED_TRICKS


@not_inlined
def plausibility(net: network.Net, trial: State, turn: Turn) -> float:
    """How likely the other seats were to play as they did, had they held the trial's cards."""
    likelihood = 1.0
    copy(turn.public, trial.public)
    state.clear_play(trial.public)
    state.start_play(trial.public)
    for place in range(32 - count(turn.public.at.left)):
        card, then = turn.public.history[place], observe(trial, turn.bot, turn.seed)
        choices = count(then.legal)
        if then.seat != turn.seat and choices > 1:
            features.describe_cards(net, then)
            network.find_chances(net, network.evaluate(net), _READ_SHARPNESS)
            chance = net.layers[network.CHANCES, count(then.legal & (1 << card) - 1)]
            likelihood *= (1 - _STRANGE_PLAY) * chance + _STRANGE_PLAY / choices
        inference.apply(trial, card)
    return likelihood


@not_inlined
def enter_ending(trial: State, turn: Turn, card: int, won: int) -> None:
    """Close a deal in which the team in turn plays `card` and wins so much of the stake.

    The solver counts card points alone. So belots still held are taken as announced, unless this
    card loses one, and a team with no trick and no more points to come is taken to be capot.
    """
    public, at, ours = trial.public, turn.public.at, turn.seat & 1
    copy(turn.public, public)
    public.taken[ours] += won
    public.taken[ours ^ 1] += at.stake - won
    for seat in range(4):
        public.belots[seat & 1] += count(belot_cards(at.contract, trial.hands[seat] & at.left)) // 2
    if opens_belot(at, turn.hand, card) and not keeps_belot(at, card):
        public.belots[ours] -= 1
    for team in range(2):
        if public.taken[team] == 0 and turn.public.tricks[team] == 0:
            public.tricks[team ^ 1] = 8
    if not public.compared:
        state.compare_declarations(trial)


def _add_result(workspace: Workspace, team: int, card: int, weight: float) -> None:
    workspace.values[WRITTEN, card] += weight * returns(workspace.trial, team)
    workspace.values[RAW, card] += weight * rollout.raw_lead(workspace.trial.public, team)


@spliced
def add_sample(workspace: Workspace, turn: Turn, weight: float) -> None:
    """Solving takes all players to see the cards, and playing out takes them to be the network.

    Neither is true, and the mean of the two does better against a range of opponents.
    """
    trial, at, cards, won = workspace.trial, turn.public.at, turn.legal, turn.public.at.stake // 2
    if solves(turn):
        weight /= 2
        for seat in range(4):
            workspace.memory[seat] = trial.hands[seat]
        search.forget(workspace.memory, at)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if solves(turn):
            won = search.card_value(workspace.memory, at, card, won)
            enter_ending(trial, turn, card, won)
            _add_result(workspace, turn.seat & 1, card, weight)
        copy(turn.public, trial.public)
        rollout.play_out(workspace.net, trial, card)
        _add_result(workspace, turn.seat & 1, card, weight)


@not_inlined
def appraise(workspace: Workspace, turn: Turn, samples: int, stream: int) -> None:
    """Fill `workspace.values` with the team's mean leads."""
    values, trial, sample = workspace.values, workspace.trial, workspace.sample
    for card in range(32):
        values[WRITTEN, card] = values[RAW, card] = 0.0
    seen = weights = 0.0
    sample.leans = uses(turn.bot, LEANING)
    reads = uses(turn.bot, READING) and turn.public.usual_duties != 0
    for number in range(samples):
        if not sampling.draw(turn, sample, branch(stream, 2 * number)):
            return
        for seat in range(4):
            trial.hands[seat] = sample.hands[seat]
        weight = plausibility(workspace.net, trial, turn) if reads else 1.0
        seen += weight
        # A deal that is less likely than the mean so far is kept by lot, at the mean's weight.
        usual = seen / (number + 1)
        if weight * 0x10000 > usual * (branch(stream, 2 * number + 1) & 0xFFFF):
            add_sample(workspace, turn, max(weight, usual))
            weights += max(weight, usual)
    for card in range(32):
        values[WRITTEN, card] /= weights
        values[RAW, card] /= weights
