"""Finds the utility of each candidate card on one sampled deal, for `master`'s search.

The card is played, and then a rollout (or playout) takes the deal to its end, with each seat
following its opponent model. `win_probability.utility` values the ending.

A *utility* is what an ending of the deal is worth to the team, in about undoubled points, with the
state of the match allowed for. The `objective` says how it is worked out. An opponent model is one
way to choose cards, and `workspace.seat_models` has the one drawn for each seat. The solver finds
the best play with all hands open.

`workspace.inner` is the workspace of the bot `expert`. It holds that bot's network, the last sample
of the four hands, and the "trial", a scratch deal in which the sample is played.
"""

from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy
from ...kernel.inference import apply
from ...kernel.state import KernelState, Turn, is_over, observe
from ...rules.bits import count, lowest
from ..codes import uses
from ..expert import pimc, rollout
from . import MATCH_PLAY, SOLVER, policy, win_probability
from .opponent_models import CLUB_MODEL, EXPERT_MODEL, MASTER_MODEL, card_by_rules
from .workspace import MasterWorkspace

_SOLVED_TRICKS = 4


def is_solved(turn: Turn) -> bool:
    """Return whether so few tricks are left that the solver values each card too."""
    return count(turn.hand) <= _SOLVED_TRICKS and uses(turn.bot, SOLVER)


def objective_of(workspace: MasterWorkspace, turn: Turn) -> win_probability.Objective:
    """Return what the bot plays for at this turn: the match, or points if `match-play` is off."""
    public = turn.public
    if uses(turn.bot, MATCH_PLAY):
        return win_probability.match_objective(
            workspace.win_table, public, public.auction.multiplier, 0
        )
    return win_probability.points_objective(public)


@not_inlined
def play_out(workspace: MasterWorkspace, trial: KernelState, bot: int, first_model: int) -> None:
    """Play the rest of the trial's cards, with each seat following its model.

    `first_model` stands in for the models that are numbered before it.
    """
    while not is_over(trial):
        # The models are numbered: `master`'s network first, `expert`'s from `EXPERT_MODEL`, and
        # fixed rules from `CLUB_MODEL`.
        turn = observe(trial, bot, 0)
        model = max(workspace.seat_models[turn.seat], first_model)
        if count(turn.legal) == 1:
            apply(trial, lowest(turn.legal))
        elif model >= CLUB_MODEL:
            apply(trial, card_by_rules(model, turn))
        elif model >= EXPERT_MODEL:
            apply(trial, rollout.choose_card(workspace.inner.net, turn))
        else:
            apply(trial, policy.choose(workspace.net, workspace.win_table, turn))


@not_inlined
def try_cards(
    workspace: MasterWorkspace, turn: Turn, cards: int, objective: win_probability.Objective
) -> None:
    """Fill `workspace.utilities` for these cards, on the last sample.

    In the last tricks, a utility is the mean of the rollout's and the solver's.
    """
    inner, public, at = workspace.inner, turn.public, turn.public.at
    # `won` is the solver's first guess at the card points that the team will still win.
    solves, won = is_solved(turn), at.stake // 2
    if solves:
        pimc.start_solver(inner, turn)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        copy(public, inner.trial.public)
        apply(inner.trial, card)
        play_out(workspace, inner.trial, turn.bot, MASTER_MODEL)
        utility = win_probability.utility(workspace.win_table, inner.trial.public, objective)
        if solves:
            won = pimc.solve_out(inner, turn, card, won)
            solved = win_probability.utility(workspace.win_table, inner.trial.public, objective)
            utility = (utility + solved) / 2
        workspace.utilities[card] = utility
