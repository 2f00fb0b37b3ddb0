"""Plays every legal move out on each of many sampled deals, to give `expert`'s hints and analysis.

Cards are tried on the samples of `pimc`. Calls need a sampler of their own, `draw_fives`, since the
other seats have bid on only five of their cards. `move_values.mean_values` averages the results.

`trials.figures` is indexed by sample, by legal move and by figure. `WEIGHT` is the sample's weight,
and `LEAD` the team's points on the sheet less the other team's. `OURS` says that the team took the
trick or, after a call, declared. `STANDS` says that nobody bid higher, and `MADE` and `INSIDE` how
the contract then ended.

This is compiled code, so a set of cards or calls is an integer with a bit for each. A `stream` or
`rng` is a random integer, from which `branch` derives others and `below` draws a number.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ...kernel import inference, state
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy, record
from ...kernel.position import advance
from ...kernel.state import BIDDING, Cells, KernelState, Public, Turn, is_over, observe, returns
from ...rules import scoring
from ...rules.auction import open_auction
from ...rules.bits import count, lowest, nth
from ...rules.cards import DECK, next_seat
from ...rules.random_numbers import below, branch
from ..move_values import FIGURES, INSIDE, LEAD, MADE, OURS, STANDS, WEIGHT
from . import features, network, pimc, rollout
from .policy import cautious_call

_HIDDEN, _HELD, _CHAINS = 27, 15, 40
"""In the auction a seat can't see 27 cards, and the other seats hold 15 of them. The samples are
drawn in about `_CHAINS` Markov chains."""
_FIRST_SWAPS, _LATER_SWAPS = 200, 16
_MODEL_SHARPNESS, _RANDOM_CALL_RATE = 0.7, 0.05
"""The opponent model takes the others to follow the network loosely, and now and then to make any
call."""


class Trials(NamedTuple):
    """Trials hold the results of trying every move on every sample, and the state of the auction's
    sampler."""

    figures: npt.NDArray[np.float64]
    chain: int
    """`figures` and `chain` are the arguments of the same names to `move_values.mean_values`."""
    calls: Cells
    """These are the calls of the auction so far."""
    likelihoods: npt.NDArray[np.float64]
    """This holds the likelihood of each other seat's calls, given the five cards that it has in
    `deal`."""
    deal: KernelState
    """This is the sampled deal. In the auction, its deck has the other seats' five cards, and then
    those still to come."""


def new_trials(samples: int, moves: int, calls: list[int]) -> Trials:
    """Return empty trials for so many samples and legal moves, after these calls."""
    made: Any = np.array(calls, np.int64)
    figures, chain = np.zeros((samples, moves, FIGURES)), max(1, samples // _CHAINS)
    return Trials(figures, chain, made, np.ones(4), record(KernelState()))


@not_inlined
def takes_trick(turn: Turn, card: int, ended: KernelState) -> bool:
    """Return whether the team took the card's trick, in a deal that was played out from that
    card."""
    at = advance(turn.public.at, card)
    while at.place:  # until the trick is complete; its winner is then in turn
        at = advance(at, ended.public.history[32 - count(at.left)])
    return (at.seat ^ turn.seat) & 1 == 0


def _note_ending(trials: Trials, ended: KernelState, sample: int, place: int) -> None:
    outcome = state.sheet(ended.public).outcome
    trials.figures[sample, place, MADE] = outcome == scoring.MADE
    trials.figures[sample, place, INSIDE] = outcome == scoring.INSIDE


@not_inlined
def try_cards(workspace: pimc.Workspace, turn: Turn, trials: Trials) -> None:
    """Fill `trials.figures` with each legal card's result on each sample."""
    trial, figures, likelihood_sum = workspace.trial, trials.figures, 0.0
    for sample in range(len(figures)):
        weight, likelihood_sum = pimc.draw(workspace, turn, sample, turn.seed, likelihood_sum)
        if likelihood_sum == pimc.NO_DEAL:
            return
        for place in range(count(turn.legal) if weight else 0):
            card = nth(turn.legal, place)
            workspace.values[pimc.WRITTEN, card] = 0.0
            only = Turn(turn.bot, turn.seed, turn.seat, turn.hand, 1 << card, turn.public)
            pimc.add_sample(workspace, only, 1.0)
            figures[sample, place, WEIGHT] = weight
            figures[sample, place, LEAD] = workspace.values[pimc.WRITTEN, card]
            figures[sample, place, OURS] = takes_trick(turn, card, trial)
            figures[sample, place, STANDS] = 1.0
            _note_ending(trials, trial, sample, place)


def rewind_auction(turn: Turn, public: Public) -> None:
    """Set `public` to the turn's deal as it was before the first call."""
    copy(turn.public, public)
    public.seat, public.auction = next_seat(public.dealer), open_auction()
    for bidder in range(4):
        public.calls[bidder] = 0


def _five_of(deck: Cells, later: int) -> int:
    """Return the five cards of one of the other seats, which `later` numbers from 0."""
    hand = 0
    for place in range(5 * later, 5 * later + 5):
        hand |= 1 << deck[place]
    return hand


@not_inlined
def _call_likelihood(workspace: pimc.Workspace, turn: Turn, trials: Trials, later: int) -> float:
    """Return the probability that one of the other seats called as it did, with its five cards of
    the deck.

    `later` numbers those seats from 0. A 3 stands for the 12 cards still to come, whose likelihood
    is always 1.
    """
    seat, likelihood = turn.seat + 1 + later & 3, 1.0
    if later >= 3 or not turn.public.calls[seat]:
        return likelihood
    net, replayed, public = workspace.net, workspace.trial, workspace.trial.public
    rewind_auction(turn, public)
    replayed.first_five[seat] = _five_of(trials.deal.deck, later)
    for number in range(len(trials.calls)):
        call = trials.calls[number]
        if public.seat == seat:
            asked, probability = observe(replayed, turn.bot, 0), 0.0
            natural = rollout.natural_calls(asked)
            if natural >> call & 1:
                features.describe_calls(net, asked, natural)
                network.fill_probabilities(net, network.evaluate(net), _MODEL_SHARPNESS)
                probability = net.layers[network.PROBABILITIES, count(natural & (1 << call) - 1)]
            likelihood *= (1 - _RANDOM_CALL_RATE) * probability + _RANDOM_CALL_RATE / count(
                asked.legal
            )
        inference.note_call(public, call)
        state.enter_call(public, call)
    return likelihood


def _shuffle(deck: Cells, first: int, stream: int) -> None:
    """Shuffle the hidden cards of the deck from the place `first` on."""
    for place in range(first, _HIDDEN):
        other = place + below(branch(stream, place), _HIDDEN - place)
        deck[place], deck[other] = deck[other], deck[place]


@not_inlined
def draw_fives(workspace: pimc.Workspace, turn: Turn, trials: Trials, sample: int) -> None:
    """Sample the other seats' first five cards by Metropolis swaps, and deal the rest at random.

    `hidden_cards.draw` won't do, since it does not tell a hand's first five cards from its last
    three.
    """
    deal, deck, likelihoods = trials.deal, trials.deal.deck, trials.likelihoods
    stream, fresh = branch(turn.seed, sample), sample % trials.chain == 0
    if fresh:
        for place in range(_HIDDEN):
            deck[place] = nth(DECK & ~turn.hand, place)
        _shuffle(deck, 0, branch(stream, 0))
        for later in range(len(likelihoods)):
            likelihoods[later] = _call_likelihood(workspace, turn, trials, later)
    for swap in range(_FIRST_SWAPS if fresh else _LATER_SWAPS):
        rng = branch(stream, 2 + swap)
        one, other = below(branch(rng, 0), _HELD), below(branch(rng, 1), _HIDDEN)
        # Places 0 to 14 of the deck are the three other seats' fives. Owner 3 is the undealt rest.
        giver, taker = one // 5, min(3, other // 5)
        deck[one], deck[other] = deck[other], deck[one]
        for_giver = _call_likelihood(workspace, turn, trials, giver)
        for_taker = _call_likelihood(workspace, turn, trials, taker)
        before = likelihoods[giver] * likelihoods[taker]
        if for_giver * for_taker * 0x10000 > before * (rng & 0xFFFF):
            likelihoods[giver], likelihoods[taker] = for_giver, for_taker
        else:
            deck[one], deck[other] = deck[other], deck[one]
    _shuffle(deck, _HELD, branch(stream, 1))
    for later in range(4):
        seat = turn.seat + 1 + later & 3
        deal.hands[seat] = deal.first_five[seat] = _five_of(deck, later) if later < 3 else turn.hand
        for place in range(_HELD + 3 * later, _HELD + 3 * later + 3):
            deal.hands[seat] |= 1 << deck[place]


@not_inlined
def try_calls(workspace: pimc.Workspace, turn: Turn, trials: Trials) -> None:
    """Fill `trials.figures` with each legal call's result on each sample.

    After the call, all four seats bid on as `expert` does, and its network plays the cards.
    """
    deal, public, figures = trials.deal, trials.deal.public, trials.figures
    for sample in range(len(figures)):
        draw_fives(workspace, turn, trials, sample)
        calls = turn.legal
        for place in range(count(calls)):
            copy(turn.public, public)
            inference.apply(deal, lowest(calls))
            calls &= calls - 1
            standing = public.auction.contract
            while public.phase == BIDDING:
                inference.apply(deal, cautious_call(observe(deal, turn.bot, 0), workspace))
            figures[sample, place, WEIGHT] = 1.0
            figures[sample, place, STANDS] = public.auction.contract == standing
            if not is_over(deal):
                lead = rollout.choose_card(workspace.net, observe(deal, turn.bot, 0))
                rollout.play_out(workspace.net, deal, lead)
                figures[sample, place, LEAD] = returns(deal, turn.seat & 1)
                figures[sample, place, OURS] = (public.auction.declarer ^ turn.seat) & 1 == 0
                if public.auction.contract == standing:
                    _note_ending(trials, deal, sample, place)
