"""Plays every legal move out on each of many sampled deals, to give `expert`'s hints and analysis.

Cards are tried on the samples of `pimc`. Calls have a sampler of their own, in `auction_samples`.
`move_values.mean_values` averages the results.

`trials.figures` is indexed by sample, by legal move and by figure. `WEIGHT` is the sample's weight,
and `LEAD` the team's points on the sheet less the other team's. `OURS` says that the team took the
trick or, after a call, declared. `STANDS` says that nobody bid higher, and `MADE` and `INSIDE` how
the contract then ended.

This is compiled code, so a set of cards or calls is an integer with a bit for each. A `stream` or
`rng` is a random integer, from which `branch` derives others and `below` draws a number.
"""

from ...kernel import inference, state
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy
from ...kernel.position import advance
from ...kernel.state import BIDDING, Cells, KernelState, Turn, is_over, observe, returns
from ...rules import scoring
from ...rules.bits import count, lowest, nth
from ..move_values import INSIDE, LEAD, MADE, OURS, STANDS, WEIGHT
from . import features, network, pimc, rollout
from .auction_samples import Trials, first_call_of, fives_sampler, replay_calls
from .policy import cautious_call

_MODEL_SHARPNESS, _RANDOM_CALL_RATE = 0.7, 0.05
"""The opponent model takes the others to follow the network loosely, and now and then to make any
call."""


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


@not_inlined
def call_probability(
    net: network.Net, turn: Turn, call: int, sharpness: float, random_rate: float
) -> float:
    """Return the probability of a call, for a player who follows the network's softmax but at
    `random_rate` makes any legal call."""
    natural, probability = rollout.natural_calls(turn), 0.0
    if natural >> call & 1:
        features.describe_calls(net, turn, natural)
        number = count(natural & (1 << call) - 1)
        probability = network.move_probability(net, network.evaluate(net), number, sharpness, 0.0)
    return (1 - random_rate) * probability + random_rate / count(turn.legal)


@not_inlined
def _likelihood(workspace: pimc.Workspace, turn: Turn, calls: Cells, seat: int, five: int) -> float:
    """Return the probability that a seat called as it did, had it held these five cards."""
    replayed, likelihood = workspace.trial, 1.0
    number = first_call_of(seat, five, turn, calls, replayed)
    while number < len(calls):
        asked = observe(replayed, turn.bot, 0)
        likelihood *= call_probability(
            workspace.net, asked, calls[number], _MODEL_SHARPNESS, _RANDOM_CALL_RATE
        )
        number = replay_calls(calls, number, number + 4, replayed)
    return likelihood


_draw_fives = fives_sampler(_likelihood)


@not_inlined
def try_calls(workspace: pimc.Workspace, turn: Turn, trials: Trials) -> None:
    """Fill `trials.figures` with each legal call's result on each sample.

    After the call, all four seats bid on as `expert` does, and its network plays the cards.
    """
    deal, public, figures = trials.deal, trials.deal.public, trials.figures
    for sample in range(len(figures)):
        _draw_fives(workspace, turn, trials, sample)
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
