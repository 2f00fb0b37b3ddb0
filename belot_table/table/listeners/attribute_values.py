"""Copy a listener's attributes as JSON data, so that a trace can tell what each call changed."""

import dataclasses
import functools
import inspect
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

import attrs

from ..events import Event, event_text
from ..notation.points import Pair
from ..records import BelotPlay, Declaration
from .base import Listener
from .decisions import DECISIONS

_FIXED = ("rules", "options", *DECISIONS)
_DEEPEST = 8
"""A value that is nested deeper than this, as one that holds itself is, is cut off."""


def attributes_of(listener: Listener) -> dict[str, Any]:
    """Return a copy of the listener's attributes, with those that its classes hold for it."""
    kind: type = type(listener)
    values = {name: getattr(listener, name) for name in _held_by(kind) if hasattr(listener, name)}
    values |= vars(listener)
    return {name: _copied(value, 0) for name, value in values.items() if name not in _FIXED}


def as_data(value: object) -> Any:
    """Return a copy of any value as JSON data."""
    return _copied(value, 0)


def shared_attributes(kind: type) -> dict[str, Any]:
    """Return a copy of the attributes that a listener's class holds, which all deals share."""
    return {name: as_data(getattr(kind, name)) for name in _held_by(kind)}


@functools.lru_cache(maxsize=64)
def _held_by(kind: type) -> list[str]:
    return [
        name
        for parent in reversed(kind.__mro__)
        for name, value in vars(parent).items()
        if not name.startswith("__") and _is_data(value)
    ]


def _is_data(value: object) -> bool:
    """Tell whether a class's attribute is a value or a slot for one, and no method or property."""
    return inspect.ismemberdescriptor(value) or not (callable(value) or hasattr(value, "__get__"))


def _copied(value: object, depth: int) -> Any:
    """Return the value in the types of JSON. The table's own records become short texts."""
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return str(value)
    if depth == _DEEPEST:
        return "..."
    if type(value) is tuple or type(value) is list:  # the commonest, so they are tried first
        return [_copied(item, depth + 1) for item in value]
    if text := _short_text(value):
        return text
    if isinstance(value, Pair):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {_key_text(key): _copied(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | deque | Set):
        items = [_copied(item, depth + 1) for item in value]
        return sorted(items, key=str) if isinstance(value, Set) else items
    if attrs.has(type(value)):
        return _copied(attrs.asdict(value, recurse=False), depth)  # type: ignore[arg-type]
    if dataclasses.is_dataclass(value):
        return _copied({f.name: getattr(value, f.name) for f in dataclasses.fields(value)}, depth)
    if type(value).__repr__ is object.__repr__:  # that would show only an address
        return _copied(getattr(value, "__dict__", type(value).__name__), depth)
    return repr(value)


def _short_text(value: object) -> str | None:
    if isinstance(value, Event):
        return event_text(value)
    if isinstance(value, Declaration):
        return " ".join((value.seat, value.kind, *value.cards))
    if isinstance(value, BelotPlay):
        said = f"({'+'.join(value.claims)})" if value.claims else ""
        return f"{value.seat}:{value.card}{said} {value.manner} in trick {value.trick}"
    return type(value).__name__ if isinstance(value, Listener) else None


def _key_text(key: object) -> str:
    return ",".join(map(_key_text, key)) if isinstance(key, tuple) else str(key)
