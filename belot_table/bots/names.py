"""The names of bots, and of teams made of them."""

import contextlib
import re
import shlex

from attrs import frozen

from ..table.errors import unknown
from .base import BotError
from .policies.codes import KINDS

COMMAND = "cmd:"
_FORMS = ("path/to/file.py:Class", "package.module:Class", "cmd:COMMAND")
_JOINED = re.compile(r"bid=(.+?),\s*play=(.+)", re.DOTALL)
_CLASS = re.compile(r".+:\w+")


def built_in_code(name: str) -> int | None:
    """The number by which compiled code knows a built-in bot, or None for any other bot."""
    kind = name.strip().casefold()
    return KINDS.index(kind) if kind in KINDS else None


def is_command(name: str) -> bool:
    return name.startswith(COMMAND)


def source_files(name: str) -> list[str]:
    """The Python and JavaScript files that a bot's name mentions."""
    words = [name.rpartition(":")[0]]
    if is_command(name):
        with contextlib.suppress(ValueError):
            words = shlex.split(name.removeprefix(COMMAND))
    return [word for word in words if word.endswith((".py", ".js", ".mjs"))]


def _is_name(text: str) -> bool:
    return is_command(text) or built_in_code(text) is not None or bool(_CLASS.fullmatch(text))


@frozen
class Player:
    """The bot that bids for a seat, and the bot that plays its cards."""

    bidder: str
    card_player: str


def read_player(text: str) -> Player:
    """A bot's name, or `bid=NAME,play=NAME`."""
    joined = _JOINED.fullmatch(text)
    player = Player(joined[1], joined[2]) if joined else Player(text, text)
    for name in (player.bidder, player.card_player):
        if not _is_name(name):
            raise BotError(str(unknown("bot", name, (*KINDS, *_FORMS))))
    return player


def read_team(text: str) -> tuple[Player, Player]:
    """One player for both seats, or `PLAYER+PLAYER`. After a command line, `+` needs spaces."""
    for plus in re.finditer(r"\s*\+\s*", text):
        halves = text[: plus.start()], text[plus.end() :]
        if COMMAND in halves[0] and plus[0] != " + ":
            continue
        if all(_is_name(half) or _JOINED.fullmatch(half) for half in halves):
            return read_player(halves[0]), read_player(halves[1])
    return read_player(text), read_player(text)
