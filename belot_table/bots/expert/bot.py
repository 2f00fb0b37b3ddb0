"""`expert` at the table."""

import functools
from typing import Any

import numpy as np
import numpy.typing as npt

from ...compiler.records import record
from ...kernel.state import BIDDING, Public, State, Turn
from ...table.view import View
from ..base import Bot
from ..codes import EXPERT
from ..view_state import PolicyBot, read_view
from ..workspaces import Worker
from . import pimc
from .buffers import new_workspace
from .policy import choose
from .trials import FIGURES, Trials, try_calls, try_cards

__all__ = ["choose", "new_bot", "new_workspace", "try_moves"]

_NOTHING, _MOVE, _TRIALS = range(3)


def _work(task: int, turn: Turn, workspace: pimc.Workspace, trials: Trials) -> int:
    """One entry for every task, since each entry would compile the search anew."""
    if task == _MOVE:
        return choose(turn, workspace)
    if task == _TRIALS and turn.public.phase == BIDDING:
        try_calls(workspace, turn, trials)
    elif task == _TRIALS:
        try_cards(workspace, turn, trials)
    return 0


_worker = Worker(_work, "expert", new_workspace)


def _new_trials(samples: int, moves: int, chain: int, calls: list[int]) -> Trials:
    made: Any = np.array(calls, np.int64)
    return Trials(np.zeros((samples, moves, FIGURES)), chain, made, np.ones(4), record(State()))


_NO_TRIALS = _new_trials(0, 0, 1, [])


@functools.cache
def _warm_up() -> None:
    """Compile or load now, so that no move has to wait for it."""
    _worker.run(_NOTHING, Turn(EXPERT, 0, 0, 0, 0, Public()), _NO_TRIALS)


def new_bot(code: int) -> Bot:
    _warm_up()
    return PolicyBot(code, lambda turn: _worker.run(_MOVE, turn, _NO_TRIALS))


def try_moves(view: View, samples: int, chain: int, stream: int) -> npt.NDArray[np.float64]:
    """`Trials.figures` for the seat in turn."""
    calls = [made.bid.code for made in view.bids]
    trials = _new_trials(samples, len(view.legal_moves), chain, calls)
    _worker.run(_TRIALS, read_view(view, EXPERT, stream), trials)
    return trials.figures
