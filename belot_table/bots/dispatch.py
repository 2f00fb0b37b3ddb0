"""One compiled `choose` for a kind of bot and all those before it in the table."""

from collections.abc import Callable
from typing import Any

from ..kernel.state import Turn
from .codes import bot_module, declaration, kind_of


def chooser(last: int) -> Callable[[Turn, Any], int]:
    own: Callable[[Turn, Any], int] = bot_module(last).choose
    if last == 0:
        return own
    earlier = chooser(last - 1)

    def choose(turn: Turn, workspaces: Any) -> int:
        if kind_of(turn.bot) == last:
            return own(turn, workspaces[0])
        return earlier(turn, workspaces[1])

    return choose


def new_workspaces(last: int) -> Any:
    """What `chooser(last)` works in. One thread needs one."""
    own = bot_module(last).new_workspace() if declaration(last).compiles else 0
    return (own, new_workspaces(last - 1)) if last else own
