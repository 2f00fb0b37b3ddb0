"""How `master` picks a card. The network's opinion counts as so many samples, and the cards are
tried on more until none can still be expected to pass the leader."""

import math

from ...compiler.inlining import not_inlined
from ...kernel.state import Turn
from ...rules.bits import Table, count, lowest
from ...rules.cards import beaters, card_points, suit_of
from ..codes import effort_of, uses
from ..expert.network import SCORES
from ..rng import card_rng_of
from . import EARLY_SEARCH, policy
from .features import POINTS_A_SCORE
from .guessing import CHAIN, guess
from .trials import aim_of, try_cards
from .workspace import PRIOR, SUM, Doubles, Workspace

_LATE_TRICKS = 5
_MOST_SAMPLES = Table((0, 0, 256, 256, 384, 512, 512, 384, 256))
"""By cards held, as are the next two. The first tricks are the dearest to play out."""
_TRUST = Table((1, 1, 1, 1, 3, 8, 22, 54, 128))
"""How many samples the network's opinion counts as: a sample's variance over that of its error."""
_USUAL_VARIANCE, _USUAL_SAMPLES = Table((1, 1, 12, 16, 25, 46, 55, 65, 65)), 4
"""What is assumed of the gap between two cards, until samples say more."""
_ERRORS, _NOT_WORTH_KNOWING = 2.3, 0.3


def _twins(turn: Turn, card: int, other: int) -> bool:
    """Whether the two cards win the same tricks and count the same."""
    at = turn.public.at
    between = beaters(at.contract, card) ^ beaters(at.contract, other)
    return (
        suit_of(card) == suit_of(other)
        and card_points(at.contract, card) == card_points(at.contract, other)
        and not between & (at.left & ~turn.hand | turn.public.on_table)
    )


def _enter(workspace: Workspace, turn: Turn) -> int:
    """Set the race up, and return its cards. Of twins, only the network's choice runs."""
    net, race, cards = workspace.net, workspace.race, turn.legal
    policy.score(net, workspace.chances, turn, cards)
    for number in range(net.inputs.move_count):
        card = net.inputs.moves[number]
        race[SUM, card] = 0.0
        race[PRIOR, card] = _TRUST[count(turn.hand)] * POINTS_A_SCORE * net.layers[SCORES, number]
        for other in range(32):
            race[card, other] = 0.0
        for earlier in range(number):
            other = net.inputs.moves[earlier]
            if _twins(turn, card, other):
                cards &= ~(1 << (other if race[PRIOR, card] > race[PRIOR, other] else card))
    return cards


def _merit(race: Doubles, card: int) -> float:
    return float(race[SUM, card] + race[PRIOR, card])


def _leader(race: Doubles, cards: int) -> int:
    best = lowest(cards)
    for card in range(32):
        if cards >> card & 1 and _merit(race, card) > _merit(race, best):
            best = card
    return best


def _in_the_running(race: Doubles, turn: Turn, cards: int, seen: int, most: int) -> int:
    best, trust = _leader(race, cards), _TRUST[count(turn.hand)]
    assumed = _USUAL_VARIANCE[count(turn.hand)] * _USUAL_SAMPLES
    for card in range(32):
        if cards >> card & 1 and card != best:
            squares = race[card, card] + race[best, best] - 2 * race[card, best]
            spread = squares - (race[SUM, best] - race[SUM, card]) ** 2 / max(1, seen)
            variance = (spread + assumed) / (seen + _USUAL_SAMPLES)
            # How far the samples still to come may move the gap.
            error = math.sqrt(variance * (1 / (seen + trust) - 1 / (most + trust)))
            gap = (_merit(race, best) - _merit(race, card)) / (seen + trust)
            if gap + _NOT_WORTH_KNOWING / effort_of(turn.bot) >= _ERRORS * error:
                cards ^= 1 << card
    return cards


def _add_sample(race: Doubles, worths: Doubles, cards: int) -> None:
    for card in range(32):
        if cards >> card & 1:
            race[SUM, card] += worths[card]
            others = cards
            while others:
                race[card, lowest(others)] += worths[card] * worths[lowest(others)]
                others &= others - 1


@not_inlined
def choose_card(workspace: Workspace, turn: Turn) -> int:
    held = count(turn.hand)
    searches = held <= _LATE_TRICKS or uses(turn.bot, EARLY_SEARCH)
    most, stream = _MOST_SAMPLES[held] * effort_of(turn.bot) * searches, card_rng_of(turn)
    cards, aim = _enter(workspace, turn), aim_of(workspace, turn)
    for seen in range(most):
        if seen % CHAIN == 0:
            cards = _in_the_running(workspace.race, turn, cards, seen, most)
        if count(cards) == 1 or not guess(workspace, turn, seen, stream):
            break
        try_cards(workspace, turn, cards, aim)
        _add_sample(workspace.race, workspace.worths, cards)
    return _leader(workspace.race, cards)
