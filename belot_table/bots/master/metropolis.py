"""Deals of the hidden cards, each as often as it explains what the other seats have done.

A chain starts from a deal that fits the view, and walks on by swaps (the Metropolis rule).
"""

import math
from typing import NamedTuple

from ...compiler.inlining import not_inlined
from ...compiler.records import copy
from ...kernel import inference
from ...kernel.position import playable
from ...kernel.state import Turn
from ...rules.bits import count
from ...rules.chance import below, branch
from .. import sampling
from ..codes import uses
from ..expert import features, network, pimc
from ..expert.network import chance_of
from . import BELIEF, READING, belief, policy
from .workspace import READINGS, MasterWorkspace

CHAIN = 8
"""Samples from one start."""
_FIRST_SWAPS, _SWAPS = 48, 24
_EIGHTH_OF_A_BIT = math.log(2) / 8
_PLAYED = 4


class _PlayerModel(NamedTuple):
    """A seat plays either much as a network does, or only roughly so. As either kind now and then
    slips into any card, no card can rule a deal out."""

    keen_share: float
    keen_sharpness: float
    keen_slips: float
    loose_sharpness: float


_PARTNER, _OPPONENT = _PlayerModel(0.7, 1.0, 0.04, 0.25), _PlayerModel(0.5, 8.0, 0.01, 0.45)
_LOOSE_SLIPS = 0.15


def _reads(turn: Turn) -> bool:
    return uses(turn.bot, READING) and turn.public.usual_duties != 0


def _replay(workspace: MasterWorkspace, turn: Turn) -> None:
    """Replay the deal once for all samples, and empty the cache."""
    trial = workspace.inner.trial
    pimc.take_hands(workspace.inner)
    pimc.rewind(trial, turn)
    for place in range(32 - count(turn.public.at.left)):
        copy(trial.public, workspace.pasts[place])
        inference.apply(trial, turn.public.history[place])
    for slot in range(READINGS):
        workspace.read_hands[slot] = 0


@not_inlined
def _played_fit(workspace: MasterWorkspace, turn: Turn, seat: int, hand: int) -> float:
    """The logarithm of the chance that the seat played as it did, had it been dealt this hand."""
    if not _reads(turn) or not turn.public.played[seat]:
        return 0.0
    slot = hand * 0x1E3779B1 >> 20 & READINGS - 1  # its played cards tell whose hand it is
    if workspace.read_hands[slot] != hand:
        partners = seat ^ turn.seat == 2
        net, model = (workspace.net, _PARTNER) if partners else (workspace.inner.net, _OPPONENT)
        keen, loose = model.keen_share, 1 - model.keen_share
        for place in range(32 - count(turn.public.at.left)):
            then, card = workspace.pasts[place], turn.public.history[place]
            legal = playable(then.at, hand) if then.seat == seat else 0
            if count(legal) > 1:
                asked = Turn(0, 0, seat, hand & then.at.left, legal, then)
                if partners:
                    best = policy.score(net, workspace.chances, asked, legal)
                else:
                    features.describe_cards(net, asked)
                    best = network.evaluate(net)
                number = count(legal & (1 << card) - 1)
                keen *= chance_of(net, best, number, model.keen_sharpness, model.keen_slips)
                loose *= chance_of(net, best, number, model.loose_sharpness, _LOOSE_SLIPS)
        workspace.read_hands[slot], workspace.readings[slot] = hand, math.log(keen + loose)
    return float(workspace.readings[slot])


@not_inlined
def _said_fit(table: belief.Belief, turn: Turn, seat: int, hand: int) -> float:
    fit = _EIGHTH_OF_A_BIT * sampling.spoken_fit(turn, seat, hand)
    if uses(turn.bot, BELIEF):
        fit += belief.fit(table, turn.public, seat, hand) / belief.UNIT
    return fit


def _allowed_loss(rng: int) -> float:
    return math.log((1 + below(rng, 1 << 24)) / (1 << 24))


def _swap(workspace: MasterWorkspace, turn: Turn, rng: int) -> None:
    """Most swaps that fail do so by what was said, which is much the cheaper test."""
    hands, fits = workspace.inner.sample.hands, workspace.fits
    one, other, moved = sampling.proposed_swap(turn, workspace.inner.sample, rng)
    if not moved:
        return
    one_said = _said_fit(workspace.belief, turn, one, hands[one] ^ moved)
    other_said = _said_fit(workspace.belief, turn, other, hands[other] ^ moved)
    if one_said + other_said < fits[one] + fits[other] + _allowed_loss(branch(rng, 2)):
        return
    least = fits[_PLAYED + one] + fits[_PLAYED + other] + _allowed_loss(branch(rng, 3))
    one_played = _played_fit(workspace, turn, one, hands[one] ^ moved)
    if one_played < least:
        return
    other_played = _played_fit(workspace, turn, other, hands[other] ^ moved)
    if one_played + other_played >= least:
        hands[one], fits[one], fits[_PLAYED + one] = hands[one] ^ moved, one_said, one_played
        hands[other], fits[other] = hands[other] ^ moved, other_said
        fits[_PLAYED + other] = other_played


@not_inlined
def draw(workspace: MasterWorkspace, turn: Turn, number: int, stream: int) -> bool:
    """Put a turn's next sample, numbered from 0, in the trial's hands. False if no deal fits."""
    sample, stream, starts = workspace.inner.sample, branch(stream, number), number % CHAIN == 0
    if starts:
        sample.leans = uses(turn.bot, BELIEF)
        if not sampling.draw(turn, sample, branch(stream, _FIRST_SWAPS)):
            return False
        if number == 0 and _reads(turn):
            _replay(workspace, turn)
        for later in range(1, 4):
            seat = turn.seat + later & 3
            workspace.fits[seat] = _said_fit(workspace.belief, turn, seat, sample.hands[seat])
            workspace.fits[_PLAYED + seat] = _played_fit(workspace, turn, seat, sample.hands[seat])
    for swap in range(_FIRST_SWAPS if starts else _SWAPS):
        _swap(workspace, turn, branch(stream, swap))
    pimc.take_hands(workspace.inner)
    return True
