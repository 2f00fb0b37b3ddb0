"""Parses the names by which users choose bots, players and teams.

A bot's name is a built-in one with any settings (`expert:effort=4`), a Python class
(`file.py:Class`), or a command (`cmd:...`). A player is one bot, or one that bids and another that
plays. A team is one player for both seats, or two joined by `+`.
"""

import contextlib
import re
import shlex

from attrs import frozen

from ..support.errors import quoted, unknown
from . import codes
from .base import BotError
from .codes import NAMES

COMMAND = "cmd:"
_FORMS = ("path/to/file.py:Class", "package.module:Class", "cmd:COMMAND")
_JOINED = re.compile(r"bid=(.+?),\s*play=(.+)", re.DOTALL)
_CLASS = re.compile(r".+:\w+")
MOST_EFFORT = 1000
REVISION = 1
"""Raise this when any move of `club` or `expert` changes, so that no stored run mixes two
versions. After raising this or `MASTER_CHANGES`, add the new revision's games to
tests/promises/master_games.jsonl."""
MASTER_CHANGES = 2
"""Raise this when only `master`'s moves change. It is added to the revision of a run that seats
`master`."""


def built_in_code(name: str) -> int | None:
    """Return the code by which compiled code knows a built-in bot, or None for any other bot."""
    kind, colon, settings = "".join(name.casefold().split()).partition(":")
    if kind not in NAMES or (colon and "=" not in settings):
        return None
    code, effort = NAMES.index(kind), 1
    declared = codes.declaration(code)
    switches = {"without": declared.without, "always": declared.always}
    keys = ["effort"] if declared.has_effort else []
    keys += [key for key in switches if switches[key]]
    for setting in settings.split(",") if colon else ():
        key, _, value = setting.partition("=")
        if key not in keys:
            raise BotError(
                str(unknown(f"setting of {kind}", key, keys)) if keys else f"{kind} has no settings"
            )
        if key == "effort":
            effort = _read_effort(value)
        elif value in switches[key]:
            code |= codes.switch((declared.without + declared.always).index(value))
        else:
            raise BotError(str(unknown(f"value of {key}", value, switches[key])))
    return code | codes.with_effort(effort) if declared.has_effort else code


def _read_effort(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text) or int(text) > MOST_EFFORT:
        raise BotError(f"the effort is {quoted(text)}; give a whole number from 0 to {MOST_EFFORT}")
    return int(text)


def is_command(name: str) -> bool:
    return name.startswith(COMMAND)


def python_source(name: str) -> str | None:
    """Return the file or module of a bot that is a user's Python class, or None for any other
    bot."""
    if is_command(name) or built_in_code(name) is not None:
        return None
    return name.rpartition(":")[0]


def source_files(name: str) -> list[str]:
    """Return the Python and JavaScript files that a bot's name mentions."""
    words = [name.rpartition(":")[0]]
    if is_command(name):
        with contextlib.suppress(ValueError):
            words = shlex.split(name.removeprefix(COMMAND))
    return [word for word in words if word.endswith((".py", ".js", ".mjs"))]


def _is_name(text: str) -> bool:
    return is_command(text) or built_in_code(text) is not None or bool(_CLASS.fullmatch(text))


@frozen
class Player:
    """A Player names the bot that bids for a seat, and the bot that plays its cards."""

    bidder: str
    card_player: str


def read_player(text: str) -> Player:
    """Parse a bot's name, or `bid=NAME,play=NAME`."""
    joined = _JOINED.fullmatch(text)
    player = Player(joined[1], joined[2]) if joined else Player(text, text)
    for name in (player.bidder, player.card_player):
        if not _is_name(name):
            raise BotError(str(unknown("bot", name, (*NAMES, *_FORMS))))
    return player


def read_team(text: str) -> tuple[Player, Player]:
    """Parse one player for both seats, or `PLAYER+PLAYER`. After a command line, `+` needs
    spaces."""
    for plus in re.finditer(r"\s*\+\s*", text):
        halves = text[: plus.start()], text[plus.end() :]
        if COMMAND in halves[0] and plus[0] != " + ":
            continue
        if all(_is_name(half) or _JOINED.fullmatch(half) for half in halves):
            return read_player(halves[0]), read_player(halves[1])
    return read_player(text), read_player(text)
