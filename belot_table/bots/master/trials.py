"""What each card comes to on the cards of one sample."""

from ...compiler.inlining import not_inlined
from ...compiler.records import copy
from ...kernel import search
from ...kernel.inference import apply
from ...kernel.state import Turn, is_over, observe
from ...rules.bits import count, lowest
from ..codes import MASTER, uses
from ..expert import pimc, rollout
from . import MATCH_PLAY, SOLVER, policy, winning
from .workspace import Workspace

_SOLVED_TRICKS = 4


def aim_of(workspace: Workspace, turn: Turn) -> winning.Aim:
    public = turn.public
    if uses(turn.bot, MATCH_PLAY):
        return winning.aim_at_match(workspace.chances, public, public.auction.multiplier, 0)
    return winning.aim_at_points(public)


@not_inlined
def _play_out(workspace: Workspace, team: int, card: int) -> None:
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
def try_cards(workspace: Workspace, turn: Turn, cards: int, aim: winning.Aim) -> None:
    """Fill `workspace.worths`. In the last tricks, half of each is the solver's."""
    inner, public, at = workspace.inner, turn.public, turn.public.at
    solves, won = count(turn.hand) <= _SOLVED_TRICKS and uses(turn.bot, SOLVER), at.stake // 2
    if solves:
        for seat in range(4):
            inner.memory[seat] = inner.trial.hands[seat]
        search.forget(inner.memory, at)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        copy(public, inner.trial.public)
        _play_out(workspace, aim.team, card)
        worth = winning.worth(workspace.chances, inner.trial.public, aim)
        if solves:
            won = search.card_value(inner.memory, at, card, won)
            pimc.enter_ending(inner.trial, turn, card, won)
            worth = (worth + winning.worth(workspace.chances, inner.trial.public, aim)) / 2
        workspace.worths[card] = worth
