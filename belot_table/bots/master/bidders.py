"""Samples the other seats' cards and ways of bidding, so that `master` can value a call.

The other players may be strangers, who don't bid as `master` does. So each of them is taken to be
one of the player types of `opponent_models`. `draw_fives` gives a seat five cards as often as all
the types together would have made its calls with them. `pick_bidders` then picks a type in
proportion to its prior, and to how well it explains those calls with those cards.

`workspace.inner` is the workspace of the bot `expert`. It lends that bot's network, and the
"trial", a scratch deal in which the auction is replayed.
"""

from ...kernel.compiler.no_inline import not_inlined
from ...kernel.state import Cells, Turn, observe
from ...rules.bits import count
from ...rules.random_numbers import branch
from ..codes import uses
from ..expert import rollout
from ..expert.auction_samples import Trials, first_call_of, fives_sampler, replay_calls
from ..expert.network import move_probability
from ..expert.trials import call_probability
from . import ALL_PLAYER_TYPES, policy
from .opponent_models import (
    CLUB_MODEL,
    EXPERT_MODEL,
    LOOSE_EXPERT_MODEL,
    LOOSE_MASTER_MODEL,
    MASTER_MODEL,
    MODEL_COUNT,
    add_up_models,
    call_by_rules,
    pick_model,
    start_types,
    weigh_types,
)
from .workspace import MasterWorkspace

_SLIP, _LOOSE_SLIP = 0.01, 0.05
"""A model is taken to make any legal call this often, so that no one call rules it out."""
_MASTER_SHARPNESS, _LOOSE_MASTER_SHARPNESS = 2.0, 0.4
_EXPERT_SHARPNESS, _LOOSE_EXPERT_SHARPNESS = 8.0, 0.7
"""A network's scores are multiplied by this before the softmax."""


@not_inlined
def call_by_model(workspace: MasterWorkspace, model: int, turn: Turn) -> int:
    """Return the call that a model makes at this turn."""
    if model >= CLUB_MODEL:
        return call_by_rules(model, turn)
    if model >= EXPERT_MODEL:
        return rollout.choose_call(workspace.inner.net, turn)
    return policy.choose(workspace.net, workspace.win_table, turn)


def _ask_models(workspace: MasterWorkspace, turn: Turn, call: int) -> None:
    """Fill `workspace.by_model` with each model's probability of making the call."""
    by_model, net, allowed = workspace.by_model, workspace.net, policy.choices(turn)
    any_call = 1 / count(turn.legal)
    by_model[MASTER_MODEL], by_model[LOOSE_MASTER_MODEL] = _SLIP * any_call, _LOOSE_SLIP * any_call
    if allowed >> call & 1:
        best = policy.score(net, workspace.win_table, turn, allowed)
        number = count(allowed & (1 << call) - 1)
        closely = move_probability(net, best, number, _MASTER_SHARPNESS, 0.0)
        loosely = move_probability(net, best, number, _LOOSE_MASTER_SHARPNESS, 0.0)
        by_model[MASTER_MODEL] += (1 - _SLIP) * closely
        by_model[LOOSE_MASTER_MODEL] += (1 - _LOOSE_SLIP) * loosely
    net = workspace.inner.net
    by_model[EXPERT_MODEL] = call_probability(net, turn, call, _EXPERT_SHARPNESS, _SLIP)
    by_model[LOOSE_EXPERT_MODEL] = call_probability(
        net, turn, call, _LOOSE_EXPERT_SHARPNESS, _LOOSE_SLIP
    )
    for model in range(CLUB_MODEL, MODEL_COUNT):
        by_model[model] = (1 - _SLIP) * (call_by_rules(model, turn) == call) + _SLIP * any_call


@not_inlined
def _likelihood(
    workspace: MasterWorkspace, turn: Turn, calls: Cells, seat: int, five: int
) -> float:
    """Return the probability that a seat called as it did, had it held these five cards.

    The running sum of the models' posterior weights is left in `workspace.by_model`.
    """
    is_partner, replayed = seat ^ turn.seat == 2, workspace.inner.trial
    types = workspace.player_types[int(uses(turn.bot, ALL_PLAYER_TYPES)), int(is_partner)]
    start_types(types, workspace.by_type)
    number = first_call_of(seat, five, turn, calls, replayed)
    while number < len(calls):
        _ask_models(workspace, observe(replayed, turn.bot, 0), calls[number])
        weigh_types(types, workspace.by_model, workspace.by_type)
        number = replay_calls(calls, number, number + 4, replayed)
    add_up_models(types, workspace.by_type, workspace.by_model)
    return float(workspace.by_model[MODEL_COUNT - 1])


draw_fives = fives_sampler(_likelihood)


def pick_bidders(workspace: MasterWorkspace, turn: Turn, trials: Trials, rng: int) -> None:
    """Fill `workspace.seat_models` for the sampled deal of `trials`. The seat in turn is
    `master`."""
    workspace.seat_models[turn.seat] = MASTER_MODEL
    for later in range(1, 4):
        seat = turn.seat + later & 3
        _likelihood(workspace, turn, trials.calls, seat, trials.deal.first_five[seat])
        workspace.seat_models[seat] = pick_model(workspace.by_model, branch(rng, later))
