"""`master` in the kernel and at the table."""

from ...kernel.state import BIDDING, Turn
from ...rules.bits import count
from ..base import Bot
from ..compiled_bot import CompiledPolicy
from ..view_state import PolicyBot
from . import elimination, policy
from .workspace import MasterWorkspace, new_workspace

__all__ = ["choose", "new_bot", "new_workspace"]


def choose(turn: Turn, workspace: MasterWorkspace) -> int:
    if turn.public.phase == BIDDING or count(turn.legal) == 1:
        return policy.choose(workspace.net, workspace.chances, turn)
    return elimination.choose_card(workspace, turn)


_policy = CompiledPolicy(choose, "master", new_workspace)


def new_bot(code: int) -> Bot:
    return PolicyBot(code, _policy.loaded())
