"""Samples the hidden cards during the auction, so that `expert` and `master` can value a call.

The other seats have called on only five of their cards, and `hidden_cards.draw` does not tell those
from the last three. So a Markov chain of swaps draws each seat's five, in proportion to how well
they explain its calls, and the rest are dealt at random.

This is compiled code, so a set of cards or calls is an integer with a bit for each. A `stream` or
`rng` is a random integer, from which `branch` derives others and `below` draws a number.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt

from ...kernel import inference, state
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy, record
from ...kernel.state import Cells, KernelState, Turn
from ...rules.auction import open_auction
from ...rules.bits import nth
from ...rules.cards import DECK, next_seat
from ...rules.random_numbers import below, branch
from ..move_values import FIGURES

_Workspace = TypeVar("_Workspace")
_HIDDEN, _HELD, _CHAINS = 27, 15, 40
"""In the auction a seat can't see 27 cards, and the other seats hold 15 of them. The samples are
drawn in about `_CHAINS` Markov chains."""
_FIRST_SWAPS, _LATER_SWAPS = 200, 16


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
def replay_calls(calls: Cells, first: int, end: int, replayed: KernelState) -> int:
    """Make the calls numbered from `first` up to `end` in a scratch deal, and return `end`."""
    for number in range(first, min(end, len(calls))):
        inference.note_call(replayed.public, calls[number])
        state.enter_call(replayed.public, calls[number])
    return end


def first_call_of(seat: int, five: int, turn: Turn, calls: Cells, replayed: KernelState) -> int:
    """Set a scratch deal to the seat's first turn in the auction, with these five cards.

    Return the number of that call. The seat's later calls follow at steps of four.
    """
    public = replayed.public
    copy(turn.public, public)
    public.seat, public.auction = next_seat(public.dealer), open_auction()
    for bidder in range(4):
        public.calls[bidder] = 0
    replayed.first_five[seat] = five
    return replay_calls(calls, 0, seat - public.seat & 3, replayed)


def _five_of(deck: Cells, later: int) -> int:
    """Return the five cards of one of the other seats, which `later` numbers from 0."""
    hand = 0
    for place in range(5 * later, 5 * later + 5):
        hand |= 1 << deck[place]
    return hand


def _shuffle(deck: Cells, first: int, stream: int) -> None:
    """Shuffle the hidden cards of the deck from the place `first` on."""
    for place in range(first, _HIDDEN):
        other = place + below(branch(stream, place), _HIDDEN - place)
        deck[place], deck[other] = deck[other], deck[place]


def _deal_out(deal: KernelState, turn: Turn, stream: int) -> None:
    """Give each seat its five cards of the deck, and three more at random."""
    _shuffle(deal.deck, _HELD, stream)
    for later in range(4):
        seat = turn.seat + 1 + later & 3
        five = _five_of(deal.deck, later) if later < 3 else turn.hand
        deal.hands[seat] = deal.first_five[seat] = five
        for place in range(_HELD + 3 * later, _HELD + 3 * later + 3):
            deal.hands[seat] |= 1 << deal.deck[place]


def fives_sampler(
    likelihood_of: Callable[[_Workspace, Turn, Cells, int, int], float],
) -> Callable[[_Workspace, Turn, Trials, int], None]:
    """Return a function that deals a turn's next sample, numbered from 0, into `trials.deal`.

    `likelihood_of(workspace, turn, calls, seat, five)` is the bot's model of the other seats. It
    gives the probability that a seat called as it did, had it held these five cards.
    """

    def likelihood(workspace: _Workspace, turn: Turn, trials: Trials, owner: int) -> float:
        # Owners 0 to 2 are the other seats, and owner 3 is the undealt rest of the deck.
        seat = turn.seat + 1 + owner & 3
        if owner >= 3 or not turn.public.calls[seat]:
            return 1.0
        return likelihood_of(workspace, turn, trials.calls, seat, _five_of(trials.deal.deck, owner))

    @not_inlined
    def draw(workspace: _Workspace, turn: Turn, trials: Trials, sample: int) -> None:
        deck, likelihoods = trials.deal.deck, trials.likelihoods
        stream, fresh = branch(turn.seed, sample), sample % trials.chain == 0
        if fresh:
            for place in range(_HIDDEN):
                deck[place] = nth(DECK & ~turn.hand, place)
            _shuffle(deck, 0, branch(stream, 0))
            for owner in range(len(likelihoods)):
                likelihoods[owner] = likelihood(workspace, turn, trials, owner)
        for swap in range(_FIRST_SWAPS if fresh else _LATER_SWAPS):
            rng = branch(stream, 2 + swap)
            one, other = below(branch(rng, 0), _HELD), below(branch(rng, 1), _HIDDEN)
            giver, taker = one // 5, min(3, other // 5)
            deck[one], deck[other] = deck[other], deck[one]
            for_giver = likelihood(workspace, turn, trials, giver)
            for_taker = likelihood(workspace, turn, trials, taker)
            before = likelihoods[giver] * likelihoods[taker]
            if for_giver * for_taker * 0x10000 > before * (rng & 0xFFFF):
                likelihoods[giver], likelihoods[taker] = for_giver, for_taker
            else:
                deck[one], deck[other] = deck[other], deck[one]
        _deal_out(trials.deal, turn, branch(stream, 1))

    return draw
