"""The render modes, which Gymnasium and PettingZoo define alike."""

from collections.abc import Callable
from typing import Any

from ..errors import BelotError, quoted
from ..render.deals import deal_lines
from ..table.deal import Deal

_MODES = ("ansi", "human")
METADATA: dict[str, Any] = {"render_modes": list(_MODES), "render_fps": 1}


def checked(mode: str | None) -> str | None:
    if mode not in (None, *_MODES):
        raise BelotError(f"unknown render mode {quoted(mode)}; use ansi, human or None")
    return mode


def shown(mode: str | None, deal: Callable[[], Deal]) -> str | None:
    """The deal as text, which `ansi` returns and `human` prints."""
    if mode is None:
        return None
    text = "\n".join(line.plain for line in deal_lines(deal().events))
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None
