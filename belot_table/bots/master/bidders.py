"""Picks a way of bidding and playing for each seat, so that `master` can value a call.

The other players may be strangers, who don't bid as `master` does. So each of them is taken to be
one of the player types of `opponent_models`. A type is picked in proportion to its prior, and to
how well it explains the seat's calls so far with the five cards that the sample gives it.

`workspace.inner` is the workspace of the bot `expert`. It lends that bot's network, and the
"trial", a scratch deal in which the auction is replayed.
"""

from ...kernel import inference, state
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.state import Turn, observe
from ...rules.bits import count
from ...rules.random_numbers import branch
from ..codes import uses
from ..expert import rollout
from ..expert.trials import Trials, rewind_auction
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

_SLIP, _LOOSE_SLIP = 0.1, 0.3
"""A model is taken to make any legal call this often, so that no one call rules it out."""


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
    agrees = False
    for model in range(MODEL_COUNT):
        is_loose = model in (LOOSE_MASTER_MODEL, LOOSE_EXPERT_MODEL)
        if not is_loose:  # a loose model follows the network of the model before it
            agrees = call_by_model(workspace, model, turn) == call
        slip = _LOOSE_SLIP if is_loose else _SLIP
        workspace.by_model[model] = (1 - slip) * agrees + slip / count(turn.legal)


@not_inlined
def pick_bidders(workspace: MasterWorkspace, turn: Turn, trials: Trials, rng: int) -> None:
    """Fill `workspace.seat_models` for the sampled deal of `trials`. The seat in turn is
    `master`."""
    replayed = workspace.inner.trial
    workspace.seat_models[turn.seat] = MASTER_MODEL
    for later in range(1, 4):
        seat = turn.seat + later & 3
        types = workspace.player_types[int(uses(turn.bot, ALL_PLAYER_TYPES)), int(later == 2)]
        start_types(types, workspace.by_type)
        rewind_auction(turn, replayed.public)
        replayed.first_five[seat] = trials.deal.first_five[seat]
        for number in range(len(trials.calls)):
            call = trials.calls[number]
            if replayed.public.seat == seat:
                _ask_models(workspace, observe(replayed, turn.bot, 0), call)
                weigh_types(types, workspace.by_model, workspace.by_type)
            inference.note_call(replayed.public, call)
            state.enter_call(replayed.public, call)
        add_up_models(types, workspace.by_type, workspace.by_model)
        workspace.seat_models[seat] = pick_model(workspace.by_model, branch(rng, later))
