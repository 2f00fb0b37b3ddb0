"""`master` in the kernel and at the table, and its opinion of each legal move."""

import functools
from typing import NamedTuple

import numpy as np

from ...errors import BelotError
from ...kernel.compiling import spliced
from ...kernel.state import BIDDING, Public, Turn
from ...rules.bits import count, lowest
from ...rules.chance import branch
from ..base import Bot
from ..codes import MASTER
from ..view_state import PolicyBot
from ..workspaces import Worker
from . import bidding, racing, trials
from .guessing import CHAIN, guess
from .workspace import CHANCE, LEAD, Doubles, Workspace, new_workspace

__all__ = ["Appraisal", "appraise", "choose", "new_bot", "new_workspace"]

_NOTHING, _MOVE, _SAMPLES = range(3)
_NO_SAMPLES = np.zeros((0, CHANCE + 1, 32))


@spliced
def choose(turn: Turn, workspace: Workspace) -> int:
    if turn.public.phase == BIDDING:
        return bidding.choose_call(workspace.inner.net, workspace.chances, turn)
    return lowest(turn.legal) if count(turn.legal) == 1 else racing.choose_card(workspace, turn)


def _work(task: int, turn: Turn, workspace: Workspace, samples: Doubles) -> int:
    """One entry for every task, since each entry would compile the search anew."""
    if task == _MOVE:
        return choose(turn, workspace)
    for number in range(len(samples)):
        if not guess(workspace, turn, number, turn.seed):
            return number
        if turn.public.phase == BIDDING:
            trials.try_calls(workspace, turn, branch(turn.seed, -1 - number))
        else:
            trials.try_cards(workspace, turn, turn.legal)
        for row in range(CHANCE + 1):
            for move in range(32):
                samples[number, row, move] = workspace.results[row, move]
    return len(samples)


_worker = Worker(_work, "master", new_workspace)


@functools.cache
def _warm_up() -> None:
    """Compile or load now, so that no move has to wait for it."""
    _worker.run(_NOTHING, Turn(MASTER, 0, 0, 0, 0, Public()), _NO_SAMPLES)


def new_bot(code: int) -> Bot:
    _warm_up()
    return PolicyBot(code, lambda turn: _worker.run(_MOVE, turn, _NO_SAMPLES))


class Appraisal(NamedTuple):
    """Means over samples, for the team in turn. The errors are standard errors of sampling."""

    lead: float
    """On the sheet, in this deal."""
    error: float
    gap_error: float
    """Of the gap to the move with the highest lead. All moves meet the same samples."""
    chance: float
    """To win the match."""


def appraise(turn: Turn, samples: int) -> dict[int, Appraisal]:
    """Each legal call or card, by its number. `turn.seed` picks the samples, whose count is
    rounded up to whole chains, since only the chains are independent of each other."""
    chains = max(2, -(-samples // CHAIN))
    results = np.zeros((chains * CHAIN, CHANCE + 1, 32))
    if _worker.run(_SAMPLES, turn._replace(bot=MASTER), results) < len(results):
        raise BelotError("no deal gives this view: the hidden cards can't be dealt")
    moves = [move for move in range(32) if turn.legal >> move & 1]
    means = results[..., moves].reshape(chains, CHAIN, CHANCE + 1, -1).mean(axis=1)
    leads = means[:, LEAD]
    gaps = leads - leads[:, [leads.mean(axis=0).argmax()]]
    errors = (each.std(axis=0, ddof=1) / chains**0.5 for each in (leads, gaps))
    figures = np.column_stack([leads.mean(axis=0), *errors, means[:, CHANCE].mean(axis=0)])
    return {move: Appraisal(*row) for move, row in zip(moves, figures.tolist(), strict=True)}
