"""This is `master`'s search for a card, by successive elimination.

Every candidate card is rolled out on the same sampled deals, and its utilities are summed. The
network's score of the card is the prior, and counts as a number of samples. A card is dropped once
it can't be expected to pass the leader, and the search ends when one card is left or the samples
run out. A card's penalty comes off its prior and off each sample.

A *utility* is what an ending of the deal is worth to the team, in about undoubled points, with the
state of the match allowed for. A rollout plays a sampled deal to its end. The penalty is for a card
that would look wrong to a human partner.

`sums[SUM, card]` is the sum of a card's utilities, and `sums[PRIOR, card]` its prior. `sums[card,
other]` is the sum of the products of two cards' utilities, which gives the variance of their gap.
This is compiled code, so a set of cards or calls is an integer with a bit for each.
"""

import math

from ...kernel.compiler.no_inline import not_inlined
from ...kernel.state import Turn
from ...rules.bits import Table, count, lowest
from ...rules.cards import beaters, card_points, suit_of
from ..codes import effort_of, uses
from ..expert.network import SCORES
from ..rng import card_rng_of
from . import EARLY_SEARCH, policy
from .card_penalties import penalised_cards, penalty
from .features import POINTS_PER_SCORE
from .metropolis import CHAIN, draw
from .opponent_models import Doubles
from .playouts import objective_of, try_cards
from .workspace import PRIOR, SUM, MasterWorkspace

_LATE_TRICKS = 5
_MOST_SAMPLES = Table((0, 0, 256, 256, 384, 512, 512, 384, 256))
"""This table and the next two are indexed by the number of cards held. The first tricks get fewer
samples because their rollouts cost the most."""
_PRIOR_SAMPLES = Table((1, 1, 1, 1, 3, 8, 22, 54, 128))
"""The network's score counts as this many samples: a sample's variance over that of the score's
error."""
_ASSUMED_VARIANCE, _ASSUMED_SAMPLES = Table((1, 1, 12, 16, 25, 46, 55, 65, 65)), 4
"""The gap between two cards is assumed to have this variance, with the weight of so many
samples."""
_STANDARD_ERRORS, _NEGLIGIBLE_GAIN = 2.3, 0.3
"""A card is dropped when its gap to the leader, plus a gain too small to matter, reaches so many
standard errors."""


def _equivalent(turn: Turn, card: int, other: int) -> bool:
    """Return whether the two cards win the same tricks and count for the same points."""
    at = turn.public.at
    between = beaters(at.contract, card) ^ beaters(at.contract, other)
    return (
        suit_of(card) == suit_of(other)
        and card_points(at.contract, card) == card_points(at.contract, other)
        and not between & (at.left & ~turn.hand | turn.public.on_table)
    )


def _candidates(workspace: MasterWorkspace, turn: Turn) -> int:
    """Clear the sums, set each card's prior, and return the cards to try.

    Of equivalent cards, only the one that the network prefers is tried.
    """
    net, sums, cards = workspace.net, workspace.sums, turn.legal
    policy.score(net, workspace.win_table, turn, cards)
    for number in range(net.inputs.move_count):
        card = net.inputs.moves[number]
        sums[SUM, card] = 0.0
        sums[PRIOR, card] = (
            _PRIOR_SAMPLES[count(turn.hand)] * POINTS_PER_SCORE * net.layers[SCORES, number]
        )
        for other in range(32):
            sums[card, other] = 0.0
        for earlier in range(number):
            other = net.inputs.moves[earlier]
            if _equivalent(turn, card, other):
                cards &= ~(1 << (other if sums[PRIOR, card] > sums[PRIOR, other] else card))
    return cards


def _total_utility(sums: Doubles, card: int) -> float:
    """Return the card's total utility, which includes its prior."""
    return float(sums[SUM, card] + sums[PRIOR, card])


def _leader(sums: Doubles, cards: int) -> int:
    best = lowest(cards)
    for card in range(32):
        if cards >> card & 1 and _total_utility(sums, card) > _total_utility(sums, best):
            best = card
    return best


def _survivors(sums: Doubles, turn: Turn, cards: int, drawn: int, most: int) -> int:
    """Return the cards that may still be best, after `drawn` samples of at most `most`."""
    best, prior_samples = _leader(sums, cards), _PRIOR_SAMPLES[count(turn.hand)]
    assumed = _ASSUMED_VARIANCE[count(turn.hand)] * _ASSUMED_SAMPLES
    for card in range(32):
        if cards >> card & 1 and card != best:
            squares = sums[card, card] + sums[best, best] - 2 * sums[card, best]
            spread = squares - (sums[SUM, best] - sums[SUM, card]) ** 2 / max(1, drawn)
            variance = (spread + assumed) / (drawn + _ASSUMED_SAMPLES)
            # How far the samples still to come may move the gap.
            error = math.sqrt(variance * (1 / (drawn + prior_samples) - 1 / (most + prior_samples)))
            gap = (_total_utility(sums, best) - _total_utility(sums, card)) / (
                drawn + prior_samples
            )
            if gap + _NEGLIGIBLE_GAIN / effort_of(turn.bot) >= _STANDARD_ERRORS * error:
                cards ^= 1 << card
    return cards


def _add_sample(sums: Doubles, utilities: Doubles, cards: int) -> None:
    """Add one sample's utilities to the sums, and their pairwise products, which give the
    variances."""
    for card in range(32):
        if cards >> card & 1:
            sums[SUM, card] += utilities[card]
            others = cards
            while others:
                sums[card, lowest(others)] += utilities[card] * utilities[lowest(others)]
                others &= others - 1


@not_inlined
def choose_card(workspace: MasterWorkspace, turn: Turn) -> int:
    """Search the turn's legal cards, and return the best."""
    held = count(turn.hand)
    searches = held <= _LATE_TRICKS or uses(turn.bot, EARLY_SEARCH)
    most, stream = _MOST_SAMPLES[held] * effort_of(turn.bot) * searches, card_rng_of(turn)
    cards, objective = _candidates(workspace, turn), objective_of(workspace, turn)
    penalised = penalised_cards(turn)
    for drawn in range(most):
        # The `CHAIN` samples of one Markov chain are alike, so cards are dropped only between
        # chains.
        if drawn % CHAIN == 0:
            cards = _survivors(workspace.sums, turn, cards, drawn, most)
        if count(cards) == 1 or not draw(workspace, turn, drawn, stream):
            break
        try_cards(workspace, turn, cards, objective)
        for card in range(32):
            workspace.utilities[card] -= penalty(penalised, card) * (cards >> card & 1)
        _add_sample(workspace.sums, workspace.utilities, cards)
    return _leader(workspace.sums, cards)
