"""Gives the likelihood of the cards that a seat has played, for a guess at its hand.

A *model* is one way to choose a card, by a network or by fixed rules. A player *type* is a mixture
of models. A seat is taken to be of one unknown type for the whole deal, and to take each card from
one of that type's models at random. `opponent_models` lists both.

For each card that the seat chose, the models are asked how likely they were to play it from the
guessed hand. Each type's prior is multiplied by its probability of each card, and the sum over the
types is the hand's likelihood. The same figures give the posterior from which `draw_model` picks a
model for the seat's rollout. Both are cached by hand, since the sampler meets a hand many times.

This is compiled code: a set of cards has a bit for each, and all arrays are in the `workspace`.
`workspace.inner` is the workspace of the bot `expert`. It lends that bot's network, the last sample
of the four hands, and the "trial", a scratch deal in which to play them.
"""

import math

from ...kernel import inference
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy
from ...kernel.position import playable
from ...kernel.state import Turn
from ...rules.bits import count
from ..codes import uses
from ..expert import features, network, pimc
from ..expert.network import move_probability
from . import ALL_PLAYER_TYPES, PLAY_LIKELIHOOD, policy
from .opponent_models import (
    CLUB_MODEL,
    EXPERT_MODEL,
    LOOSE_EXPERT_MODEL,
    LOOSE_MASTER_MODEL,
    MASTER_MODEL,
    MODEL_COUNT,
    add_up_models,
    card_by_rules,
    pick_model,
    start_types,
    weigh_types,
)
from .workspace import CACHE_ROWS, LOG_LIKELIHOOD, MasterWorkspace

# Each network model has a softmax sharpness, and a rate at which it plays any card at random. That
# rate keeps any one card from ruling a deal out.
_MASTER_NOISE, _LOOSE_MASTER_NOISE = (1.0, 0.04), (0.25, 0.15)
_EXPERT_NOISE, _LOOSE_EXPERT_NOISE = (8.0, 0.01), (0.45, 0.15)


def _cards_to_explain(turn: Turn) -> int:
    """Return how many played cards the likelihood covers: all, or none if that part is off or a
    house rule may have changed the duties."""
    weighs_play = uses(turn.bot, PLAY_LIKELIHOOD) and turn.public.usual_duties != 0
    return (32 - count(turn.public.at.left)) * weighs_play


def replay(workspace: MasterWorkspace, turn: Turn) -> None:
    """Store the public state before each played card, once for all of a turn's samples, and empty
    the cache."""
    trial = workspace.inner.trial
    pimc.take_hands(workspace.inner)  # give the trial the hands of the last sample
    pimc.rewind(trial, turn)  # take it back to the opening lead
    for place in range(_cards_to_explain(turn)):
        copy(trial.public, workspace.past_states[place])
        inference.apply(trial, turn.public.history[place])
    for slot in range(CACHE_ROWS):
        workspace.cache_keys[slot] = 0


def _ask_models(workspace: MasterWorkspace, past_turn: Turn, is_partner: bool, card: int) -> None:
    """Fill `workspace.by_model` with each model's probability of playing the card.

    A model that no possible type of this seat follows is not asked.
    """
    # `number` is the card's index among the legal cards, which is how a network lists its moves.
    probabilities, number = workspace.by_model, count(past_turn.legal & ((1 << card) - 1))
    all_types = uses(past_turn.bot, ALL_PLAYER_TYPES)
    for model in range(MODEL_COUNT):
        # The models from `CLUB_MODEL` on follow fixed rules, so they give 1 or 0. Those before it
        # are networks, which get 0 here and their probabilities below.
        probabilities[model] = (
            model >= CLUB_MODEL and all_types and card_by_rules(model, past_turn) == card
        )
    if is_partner or all_types:
        net = workspace.net
        best = policy.score(net, workspace.win_table, past_turn, past_turn.legal)
        probabilities[MASTER_MODEL] = move_probability(
            net, best, number, _MASTER_NOISE[0], _MASTER_NOISE[1]
        )
        probabilities[LOOSE_MASTER_MODEL] = move_probability(
            net, best, number, _LOOSE_MASTER_NOISE[0], _LOOSE_MASTER_NOISE[1]
        )
    if not is_partner:
        net = workspace.inner.net
        features.describe_cards(net, past_turn)
        best = network.evaluate(net)
        probabilities[EXPERT_MODEL] = move_probability(
            net, best, number, _EXPERT_NOISE[0], _EXPERT_NOISE[1]
        )
        probabilities[LOOSE_EXPERT_MODEL] = move_probability(
            net, best, number, _LOOSE_EXPERT_NOISE[0], _LOOSE_EXPERT_NOISE[1]
        )


@not_inlined
def _cached_row(workspace: MasterWorkspace, turn: Turn, seat: int, hand: int) -> int:
    """Return the hand's row of `workspace.likelihood_cache`, and fill that row if it is not cached
    yet.

    The row has a column for each model, which holds the running sum of the posterior weights up to
    and including that model. The last of those sums is thus the hand's likelihood, and the column
    `LOG_LIKELIHOOD` holds its logarithm.
    """
    slot = ((hand * 0x1E3779B1) >> 20) & (CACHE_ROWS - 1)  # a multiplicative hash
    key = hand << 2 | seat
    if workspace.cache_keys[slot] == key:
        return slot
    is_partner = (seat ^ turn.seat) == 2
    types = workspace.player_types[int(uses(turn.bot, ALL_PLAYER_TYPES)), int(is_partner)]
    start_types(types, workspace.by_type)
    for place in range(_cards_to_explain(turn)):
        past = workspace.past_states[place]
        legal = playable(past.at, hand) if past.seat == seat else 0
        if count(legal) > 1:
            asked = Turn(turn.bot, 0, seat, hand & past.at.left, legal, past)
            _ask_models(workspace, asked, is_partner, turn.public.history[place])
            weigh_types(types, workspace.by_model, workspace.by_type)
    row = workspace.likelihood_cache[slot]
    add_up_models(types, workspace.by_type, row)
    workspace.cache_keys[slot] = key
    row[LOG_LIKELIHOOD] = math.log(row[MODEL_COUNT - 1])
    return slot


def play_log_likelihood(workspace: MasterWorkspace, turn: Turn, seat: int, hand: int) -> float:
    """Return the log probability that the seat played as it did, had it been dealt this hand."""
    if not _cards_to_explain(turn) or not turn.public.played[seat]:
        return 0.0
    return float(
        workspace.likelihood_cache[_cached_row(workspace, turn, seat, hand), LOG_LIKELIHOOD]
    )


def draw_model(workspace: MasterWorkspace, turn: Turn, seat: int, hand: int, rng: int) -> int:
    """Pick the model that plays the seat in a rollout, each as often as the seat's likely types
    follow it."""
    return pick_model(workspace.likelihood_cache[_cached_row(workspace, turn, seat, hand)], rng)
