"""`expert` at the table."""

import functools

from ...kernel.compiling import Compiled, interruptibly
from ...kernel.records import record
from ...kernel.state import Public, Turn
from ...table.cards import Card, cards_of
from ...table.view import View
from ..base import Bot
from ..codes import EXPERT
from ..view_state import PolicyBot, read_view
from . import pimc
from .buffers import new_workspace
from .policy import choose

__all__ = ["choose", "expected_leads", "new_bot", "new_workspace"]

_NOTHING, _MOVE, _APPRAISAL = range(3)
_spare_workspaces: list[pimc.Workspace] = []


def _work(task: int, turn: Turn, workspace: pimc.Workspace, samples: int) -> int:
    """One entry for every task, since each entry would compile the search anew."""
    if task == _MOVE:
        return choose(turn, workspace)
    if task == _APPRAISAL:
        pimc.appraise(workspace, turn, samples, turn.seed)
    return 0


_compiled_work = Compiled(_work, "expert")


def _run(task: int, turn: Turn, samples: int = 0) -> tuple[int, list[float]]:
    """The move, and each card's value. Interrupted work runs on, so it keeps its workspace."""
    try:
        workspace = _spare_workspaces.pop()
    except IndexError:
        workspace = new_workspace()
    turn = turn._replace(public=record(turn.public))
    move = interruptibly(_compiled_work, task, turn, workspace, samples)
    values = workspace.values[pimc.WRITTEN].tolist()
    _spare_workspaces.append(workspace)
    return move, values


@functools.cache
def _warm_up() -> None:
    """Compile or load now, so that no move has to wait for it."""
    _run(_NOTHING, Turn(EXPERT, 0, 0, 0, 0, Public()))


def new_bot(code: int) -> Bot:
    _warm_up()
    return PolicyBot(code, lambda turn: _run(_MOVE, turn)[0])


def expected_leads(view: View, samples: int, stream: int) -> dict[Card, float]:
    """For each legal card, the lead on the sheet that the seat's team can expect of this deal."""
    turn = read_view(view, EXPERT, stream)
    _, values = _run(_APPRAISAL, turn, samples)
    return {card: values[card.code] for card in cards_of(turn.legal)}
