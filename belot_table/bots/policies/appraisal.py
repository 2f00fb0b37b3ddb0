"""What each legal card is worth to a seat, as a mean over sampled deals."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ...kernel import ledger as book
from ...kernel import notes, search
from ...kernel.compiling import Numbers, spliced
from ...kernel.inlining import not_inlined
from ...kernel.ledger import Cells
from ...kernel.position import Position, opening
from ...rules.belot import belot_cards
from ...rules.bits import count, lowest
from ...rules.cards import next_seat
from ...rules.chance import branch
from . import codes, facts, instinct, network, sampling
from .network import Net
from .turn import Turn

WRITTEN, RAW = range(2)
"""The rows of `Tools.values`. Each has a column for each card."""

_READ_SHARPNESS, _STRANGE_PLAY = 0.7, 0.15
"""Other players are taken to be a blurred network that now and then plays any card."""


class Tools(NamedTuple):
    net: Net
    memory: Numbers
    """The solver's."""
    sample: Cells
    trial: Cells
    """A ledger for imagined deals."""
    values: npt.NDArray[np.float64]


@not_inlined
def _plausibility(tools: Tools, turn: Turn, now: Position) -> float:
    """How likely the other seats were to play as they did, had they held the sample's cards."""
    trial, net, likelihood = tools.trial, tools.net, 1.0
    notes.copy(turn.ledger, trial)
    notes.rewind(trial)
    at = opening(now.contract, next_seat(trial[book.DEALER]), turn.options)
    for place in range(32 - count(now.left)):
        card = turn.ledger[notes.HISTORY + place]
        then = instinct.turn_at(codes.EXPERT, tools.sample, trial, at, turn.options)
        choices = count(then.legal)
        if at.seat != turn.seat and choices > 1:
            facts.describe_cards(net, then, at)
            network.find_chances(net, network.evaluate(net), _READ_SHARPNESS)
            chance = net.layers[network.CHANCES, count(then.legal & (1 << card) - 1)]
            likelihood *= (1 - _STRANGE_PLAY) * chance + _STRANGE_PLAY / choices
        at = notes.play_card(trial, tools.sample, at, card, turn.options)
    return likelihood


@not_inlined
def _enter_ending(
    trial: Cells, hands: Cells, turn: Turn, at: Position, card: int, won: int
) -> None:
    """Close a deal in which the team in turn plays `card` and wins so much of the stake.

    The solver counts card points alone. So belots still held are taken as announced, unless this
    card loses one, and a team with no trick and no more points to come is taken to be capot.
    """
    notes.copy(turn.ledger, trial)
    ours = at.seat & 1
    trial[book.TAKEN + ours] += won
    trial[book.TAKEN + (ours ^ 1)] += at.stake - won
    for seat in range(4):
        trial[book.BELOTS + (seat & 1)] += (
            count(belot_cards(at.contract, hands[seat] & at.left)) // 2
        )
    if book.opens_belot(at, turn.hand, card) and not book.keeps_belot(at, card, turn.options):
        trial[book.BELOTS + ours] -= 1
    for team in range(2):
        if trial[book.TAKEN + team] == 0 and turn.ledger[book.TRICKS + team] == 0:
            trial[book.TRICKS + (team ^ 1)] = 8
    if not trial[notes.COMPARED]:
        book.compare_declarations(trial, at.contract, hands, turn.options)


def _add_result(tools: Tools, turn: Turn, at: Position, card: int, weight: float) -> None:
    written, raw = instinct.leads(tools.trial, at.contract, at.seat & 1, turn.options)
    tools.values[WRITTEN, card] += weight * written
    tools.values[RAW, card] += weight * raw


@spliced
def _add_sample(tools: Tools, turn: Turn, at: Position, solves: bool, weight: float) -> None:
    """Solving takes all players to see the cards, and playing out takes them to be the network.

    Neither is true, and the mean of the two does better against a range of opponents.
    """
    sample, trial, cards, won = tools.sample, tools.trial, turn.legal, at.stake // 2
    if solves:
        weight /= 2
        for seat in range(4):
            tools.memory[seat] = sample[seat]
        search.forget(tools.memory, at)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if solves:
            won = search.card_value(tools.memory, at, card, won)
            _enter_ending(trial, sample, turn, at, card, won)
            _add_result(tools, turn, at, card, weight)
        notes.copy(turn.ledger, trial)
        after = notes.play_card(trial, sample, at, card, turn.options)
        instinct.play_out(tools.net, sample, trial, after, turn.options)
        _add_result(tools, turn, at, card, weight)


@not_inlined
def appraise(
    tools: Tools, turn: Turn, at: Position, samples: int, solves: bool, stream: int
) -> None:
    """Fill `tools.values` with the team's mean leads. Deals are played out, and may be solved."""
    for card in range(32):
        tools.values[WRITTEN, card] = tools.values[RAW, card] = 0.0
    seen = weights = 0.0
    for number in range(samples):
        if not sampling.draw(turn, at.contract, tools.sample, branch(stream, 2 * number)):
            return
        weight = _plausibility(tools, turn, at) if codes.uses(turn.bot, codes.READING) else 1.0
        seen += weight
        # A deal that is less likely than the mean so far is kept by lot, at the mean's weight.
        usual = seen / (number + 1)
        if weight * 0x10000 > usual * (branch(stream, 2 * number + 1) & 0xFFFF):
            _add_sample(tools, turn, at, solves, max(weight, usual))
            weights += max(weight, usual)
    for card in range(32):
        tools.values[WRITTEN, card] /= weights
        tools.values[RAW, card] /= weights
