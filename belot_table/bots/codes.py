"""The table of built-in bots, and a bot as one integer: its kind, its switches and its effort."""

import importlib
from typing import Any

from attrs import frozen

NAMES = ("random", "novice", "club", "expert", "master")
"""Each is a folder here. The kernel for a bot also holds all those before it."""
RANDOM, NOVICE, CLUB, EXPERT, MASTER = range(5)


@frozen(kw_only=True)
class Kind:
    """What a bot's folder declares as its `KIND`. Switches are numbered in the order given."""

    without: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    has_effort: bool = False
    infers: bool = True
    """It reads the notes of `kernel.inference`."""
    compiles: bool = False
    """It is compiled at the table too, and its `bot` module has `new_workspace()`."""


def declaration(kind: int) -> Kind:
    declared: Kind = importlib.import_module(f".{NAMES[kind]}", __package__).KIND
    return declared


def bot_module(kind: int) -> Any:
    """It has `choose(turn, workspace)` for the kernel, and `new_bot(code)` for the table."""
    return importlib.import_module(f".{NAMES[kind]}.bot", __package__)


def switch(number: int) -> int:
    return 256 << number


def with_effort(effort: int) -> int:
    return effort << 32


def kind_of(bot: int) -> int:
    return bot & 255


def uses(bot: int, part: int) -> bool:
    return not bot & switch(part)


def always(bot: int, habit: int) -> bool:
    return bot & switch(habit) != 0


def effort_of(bot: int) -> int:
    return bot >> 32
