"""Load a house rule that is named as `file.py:Class` or `package.module:Class`."""

import functools
import inspect
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from attrs.exceptions import FrozenInstanceError

from ...rules.options import Rules
from ...support.errors import (
    BelotError,
    HouseRuleError,
    blaming,
    describe,
    listed,
    printable,
    quoted,
)
from ...support.language import N_, _
from ..events import Event, event_text
from .attribute_values import shared_attributes
from .base import Listener, Tracker
from .belots import BelotTracker
from .declarations import DeclarationTracker
from .house_rules import HouseRule

if TYPE_CHECKING:
    from ...support.usercode import Code

HouseRules = Iterable[type[Listener] | str]
_BASES = (Listener, HouseRule, Tracker, BelotTracker, DeclarationTracker)
_ASKED_BY_THE_TABLE = ("__init__", "compare", "compares_after", *vars(HouseRule))
"""The table calls these methods, besides those that hear events."""
_CLASS_ATTRIBUTES = weakref.WeakKeyDictionary[type, dict[str, Any]]()


def rules_label(rules: Rules, house_rules: Iterable[type[Listener]]) -> str:
    """Name a rule set with its house rules, as in `arena with Rebelot`."""
    if not (names := [rule.__name__ for rule in house_rules]):
        return str(rules)
    return _("{rules} with {house_rules}").format(rules=rules, house_rules=listed(names, N_("and")))


def house_rules_of(given: HouseRules) -> tuple[type[Listener], ...]:
    """Return the classes of house rules that are given as classes or by name."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BelotError(f"house_rules is {quoted(given)}; give a list of them")
    return tuple(load_house_rule(rule)[0] if isinstance(rule, str) else rule for rule in given)


def load_house_rule(name: str, *, shared: bool = True) -> tuple[type[Listener], "Code"]:
    """Return the class that the name stands for, and the user's code that it comes from.

    The class runs with its own imports, and whatever it raises becomes a `BelotError` that names
    it.
    """
    from ...support import usercode

    source, _, class_name = name.rpartition(":")
    if not source or not class_name.isidentifier():
        raise BelotError(f"{quoted(name)} is no house rule; write FILE.py:Class or module:Class")
    with blaming(f"house rule {quoted(name)} can't be loaded:"):
        code = usercode.find(source, shared=shared)
        namespace = vars(code.load())
    classes = {key: value for key, value in namespace.items() if _is_house_rule(value)}
    if class_name not in classes:
        others = f"; it has {', '.join(classes)}" if classes else ""
        raise BelotError(f"{printable(source)} has no house rule {quoted(class_name)}{others}")
    rule = classes[class_name]
    if rule not in _CLASS_ATTRIBUTES:
        _CLASS_ATTRIBUTES[rule] = shared_attributes(rule)
    return _guarded(rule, code), code


def changed_class_attributes() -> Iterator[str]:
    """Yield `Class.attribute` for each one of a loaded rule that has changed since it was last
    seen.

    Such state outlives its deal, so it makes a result depend on the deals before.
    """
    for rule, before in list(_CLASS_ATTRIBUTES.items()):
        now = _CLASS_ATTRIBUTES[rule] = shared_attributes(rule)
        yield from (f"{rule.__name__}.{name}" for name in now if now[name] != before.get(name))


def _is_house_rule(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Listener) and value not in _BASES


@functools.lru_cache(maxsize=64)
def _guarded(kind: type[Listener], code: "Code") -> type[Listener]:
    """Return a subclass whose hooks run within the user's code, and blame it for their errors."""

    def guard(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def guarded(*arguments: Any, **keywords: Any) -> Any:
            try:
                with code:
                    answer = method(*arguments, **keywords)
                    return list(answer) if isinstance(answer, Iterator) else answer
            except (KeyboardInterrupt, HouseRuleError):
                raise
            except BaseException as error:
                raise _failure(kind, method.__name__, arguments, error) from error

        return guarded

    hooks = {
        name: guard(method)
        for name, method in inspect.getmembers(kind, inspect.isfunction)
        if name.startswith("on_") or name in _ASKED_BY_THE_TABLE
        if method is not getattr(HouseRule, name, None)
    }
    return type(kind.__name__, (kind,), hooks)


def _failure(
    kind: type[Listener], method: str, arguments: tuple[Any, ...], error: BaseException
) -> HouseRuleError:
    """Return the error that names the rule's last line to run, and the event that it heard."""
    files = {
        inspect.unwrap(function).__code__.co_filename
        for parent in kind.__mro__
        if parent not in _BASES
        for function in vars(parent).values()
        if inspect.isfunction(function)
    }
    lines = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    name = lines[-1][0].co_qualname if lines else f"{kind.__name__}.{method}"
    if not name.startswith(f"{kind.__name__}."):
        name = f"{kind.__name__}, in {name},"
    message = f"house rule {name} raised {describe(error)}"
    if isinstance(error, FrozenInstanceError):
        message += " (an event can't be changed, so declare its fields under attrs' @frozen)"
    if lines:
        message += f", at {lines[-1][0].co_filename}:{lines[-1][1]}"
    elif files:
        message += f", in the table's own code; see what {min(files)} returns or overwrites"
    if isinstance(event := arguments[-1], Event):
        message += f", on {event.event if event.secret else event_text(event)}"
    return HouseRuleError(printable(message))
