"""From a bot's name to its class."""

import functools
import importlib
import importlib.util
import itertools
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from ..table.errors import printable, quoted
from .base import Bot, BotError
from .baseline import NoviceBot, RandomBot
from .names import built_in_code, is_command, read_player
from .policies.codes import CLUB, EXPERT, RANDOM, kind_of

_module_numbers = itertools.count()


def load_bot(name: str, *, seed: int = 0) -> Bot:
    """A new bot: a built-in one, `path/to/file.py:Class` or `package.module:Class`."""
    maker = bot_maker(name)
    try:
        bot = maker()
        bot.seed = seed
    except (Exception, SystemExit) as error:
        raise BotError(f"bot {quoted(name)} can't start: {describe(error)}") from error
    return bot


def bot_maker(name: str) -> Callable[[], Bot]:
    code = built_in_code(name)
    if code is not None:
        return functools.partial(_built_in, code)
    if is_command(name) or read_player(name).bidder != name:
        raise BotError(f"{quoted(name)} can play only in a match; name one Python or built-in bot")
    source, _, class_name = name.rpartition(":")
    try:
        module = _file_module(source) if source.endswith(".py") else _named_module(source)
    except (Exception, SystemExit) as error:
        raise BotError(f"bot {quoted(name)} can't be loaded: {describe(error)}") from error
    classes = {key: value for key, value in vars(module).items() if _is_bot(value)}
    if class_name not in classes:
        others = f"; it has {', '.join(classes)}" if classes else ""
        raise BotError(
            f"{printable(source)} has no class {quoted(class_name)} with the methods "
            f"bid(view) and play(view){others}"
        )
    maker: Callable[[], Bot] = classes[class_name]
    return maker


def _built_in(code: int) -> Bot:
    if kind_of(code) == EXPERT:
        from .expert import ExpertBot

        return ExpertBot(code)
    if kind_of(code) == CLUB:
        from .club import ClubBot

        return ClubBot(code)
    return RandomBot() if code == RANDOM else NoviceBot()


def describe(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}")[:500]


def _is_bot(value: object) -> bool:
    methods = all(callable(getattr(value, name, None)) for name in ("bid", "play"))
    return isinstance(value, type) and value is not Bot and methods


def _named_module(source: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return importlib.import_module(source)


def _file_module(source: str) -> ModuleType:
    path = Path(source).absolute()
    return _import_file(path, path.stat().st_mtime_ns)


@functools.cache
def _import_file(path: Path, _version: int) -> ModuleType:
    # Each file gets a name of its own: old/bot.py and new/bot.py often meet in one match.
    name = f"belot_bot_{next(_module_numbers)}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module
