"""From a bot's name to its class."""

import contextlib
import traceback
from collections.abc import Callable
from typing import Any

from attrs import frozen

from .. import usercode
from ..errors import printable, quoted
from .base import Bot, BotError
from .baseline import NoviceBot, RandomBot
from .names import built_in_code, is_command, read_player
from .policies.codes import CLUB, EXPERT, RANDOM, kind_of

Scope = contextlib.AbstractContextManager[Any]
"""What a bot is called inside: a user's code, with its own imports and working folder."""
NO_SCOPE: Scope = contextlib.nullcontext()


def load_bot(name: str, *, seed: int = 0) -> Bot:
    """A new bot: a built-in one, `path/to/file.py:Class` or `package.module:Class`."""
    return bot_maker(name).new(seed)


@frozen
class Maker:
    """A bot's class, as it was when it was loaded."""

    name: str
    _make: Callable[[], Bot]
    code: usercode.Code | None = None

    @property
    def scope(self) -> Scope:
        return self.code or NO_SCOPE

    def new(self, seed: int) -> Bot:
        try:
            with self.scope:
                bot = self._make()
                bot.seed = seed
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"bot {quoted(self.name)} can't start: {describe(error)}") from error
        return bot


def bot_maker(name: str, *, shared: bool = True) -> Maker:
    """`shared` is as for `usercode.find`."""
    number = built_in_code(name)
    if number is not None:
        return Maker(name, lambda: _built_in(number))
    if is_command(name) or read_player(name).bidder != name:
        raise BotError(f"{quoted(name)} can play only in a match; name one Python or built-in bot")
    source, _, class_name = name.rpartition(":")
    try:
        code = usercode.find(source, shared=shared)
        classes = {key: value for key, value in vars(code.load()).items() if _is_bot(value)}
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(f"bot {quoted(name)} can't be loaded: {describe(error)}") from error
    if class_name not in classes:
        others = f"; it has {', '.join(classes)}" if classes else ""
        raise BotError(
            f"{printable(source)} has no class {quoted(class_name)} with the methods "
            f"bid(view) and play(view){others}"
        )
    return Maker(name, classes[class_name], code)


def _built_in(code: int) -> Bot:
    if kind_of(code) == EXPERT:
        from .expert import ExpertBot

        return ExpertBot(code)
    if kind_of(code) == CLUB:
        from .club import ClubBot

        return ClubBot(code)
    return RandomBot() if code == RANDOM else NoviceBot()


def describe(error: BaseException) -> str:
    # Unlike str, this survives an error whose own __str__ raises.
    text = str(traceback.TracebackException(type(error), error, None, lookup_lines=False))
    return printable(f"{type(error).__name__}: {text}")[:500]


def _is_bot(value: object) -> bool:
    if not isinstance(value, type) or value is Bot:
        return False
    return all(callable(getattr(value, name, None)) for name in ("bid", "play"))
