"""`master` in the kernel and at the table."""

import functools

from ...compiler.compiling import spliced
from ...kernel.state import BIDDING, Public, Turn
from ...rules.bits import count
from ..base import Bot
from ..codes import MASTER
from ..view_state import PolicyBot
from ..workspaces import Worker
from . import policy, racing
from .workspace import Workspace, new_workspace

__all__ = ["choose", "new_bot", "new_workspace"]

_NOTHING, _MOVE = range(2)


@spliced
def choose(turn: Turn, workspace: Workspace) -> int:
    if turn.public.phase == BIDDING or count(turn.legal) == 1:
        return policy.choose(workspace.net, workspace.chances, turn)
    return racing.choose_card(workspace, turn)


def _work(task: int, turn: Turn, workspace: Workspace, _: int) -> int:
    return choose(turn, workspace) if task == _MOVE else 0


_worker = Worker(_work, "master", new_workspace)


@functools.cache
def _warm_up() -> None:
    """Compile or load now, so that no move has to wait for it."""
    _worker.run(_NOTHING, Turn(MASTER, 0, 0, 0, 0, Public()), 0)


def new_bot(code: int) -> Bot:
    _warm_up()
    return PolicyBot(code, lambda turn: _worker.run(_MOVE, turn, 0))
