"""Runs a bot's compiled entry from Python, each call in a workspace of its own."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ..compiler.compiling import Compiled, interruptibly
from ..compiler.records import record
from ..kernel.state import Turn

_Workspace = TypeVar("_Workspace")
_Results = TypeVar("_Results")


class Worker(Generic[_Workspace, _Results]):
    def __init__(
        self,
        work: Callable[[int, Turn, _Workspace, _Results], int],
        name: str,
        new_workspace: Callable[[], _Workspace],
    ) -> None:
        self._work = Compiled(work, name)
        self._new_workspace = new_workspace
        self._spare: list[_Workspace] = []

    def run(self, task: int, turn: Turn, results: _Results) -> int:
        """Interrupted work runs on, so it keeps its workspace."""
        try:
            workspace = self._spare.pop()
        except IndexError:
            workspace = self._new_workspace()
        turn = turn._replace(public=record(turn.public))
        answer = interruptibly(self._work, task, turn, workspace, results)
        self._spare.append(workspace)
        return answer
