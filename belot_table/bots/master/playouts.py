"""What each card comes to on the cards of one sample."""

from ...compiler.inlining import not_inlined
from ...compiler.records import copy
from ...kernel.inference import apply
from ...kernel.state import Turn, is_over, observe
from ...rules.bits import count, lowest
from ..codes import MASTER, uses
from ..expert import pimc, rollout
from . import MATCH_PLAY, SOLVER, policy, winning
from .workspace import MasterWorkspace

_SOLVED_TRICKS = 4


def objective_of(workspace: MasterWorkspace, turn: Turn) -> winning.Objective:
    public = turn.public
    if uses(turn.bot, MATCH_PLAY):
        return winning.match_objective(workspace.chances, public, public.auction.multiplier, 0)
    return winning.points_objective(public)


@not_inlined
def _play_out(workspace: MasterWorkspace, team: int, card: int) -> None:
    """The team plays by its own network, and the opponents by `expert`'s, which is quicker."""
    trial = workspace.inner.trial
    apply(trial, card)
    while not is_over(trial):
        turn = observe(trial, MASTER, 0)
        if turn.seat & 1 == team:
            apply(trial, policy.choose(workspace.net, workspace.chances, turn))
        else:
            apply(trial, rollout.choose_card(workspace.inner.net, turn))


@not_inlined
def try_cards(
    workspace: MasterWorkspace, turn: Turn, cards: int, objective: winning.Objective
) -> None:
    """Fill `workspace.utilities`. In the last tricks, half of each is the solver's."""
    inner, public, at = workspace.inner, turn.public, turn.public.at
    solves, won = count(turn.hand) <= _SOLVED_TRICKS and uses(turn.bot, SOLVER), at.stake // 2
    if solves:
        pimc.start_solver(inner, turn)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        copy(public, inner.trial.public)
        _play_out(workspace, objective.team, card)
        utility = winning.utility(workspace.chances, inner.trial.public, objective)
        if solves:
            won = pimc.solve_out(inner, turn, card, won)
            solved = winning.utility(workspace.chances, inner.trial.public, objective)
            utility = (utility + solved) / 2
        workspace.utilities[card] = utility
