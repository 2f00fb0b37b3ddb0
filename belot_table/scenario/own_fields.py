"""Read what a pattern says of the fields of a user's own event.

A file may be read before the class of such an event is loaded, so the pattern keeps each value as
text. The text is read when an event comes, by the type that the class declares for the field. If
that is only `str`, or no type that is known here, the type of the field's value decides. A text
that can't be such a value is an error, so that a misspelling never passes for a difference.
"""

import contextlib
import enum
import functools
import re
import types
import typing
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..support.errors import NotationError, quoted, unknown
from ..support.language import N_, _
from ..support.typed_text import folded, truth
from ..table.notation.cards import Card
from ..table.notation.moves import bid_or_card, read_bare, tokens
from ..table.notation.players import Players, read_seat, read_team
from ..table.notation.points import Pair
from ..table.notation.words import Bid, Seat, Team, Word

LIST_TYPES = (tuple, list, set, frozenset)
_NOTHING = ("none", "null")
_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,20}(\.[0-9]{1,20})?\s*")
Reader = Callable[[str], Any]


class Declared(NamedTuple):
    """A Declared is what an event's class says of one field. It may say nothing that helps."""

    kinds: tuple[Any, ...] = ()
    """The types that the value may have or, for a list, its items."""
    is_list: bool = False
    is_optional: bool = False


@functools.lru_cache(maxsize=1024)
def declared(event: type, field: str) -> Declared:
    """Return what the annotation of this field tells, if it has one that can be resolved."""
    try:
        annotation = typing.get_type_hints(event).get(field)
    except (NameError, TypeError):  # such as a name that is imported only for a type checker
        return Declared()
    members = _members(annotation) if annotation else ()
    kinds = tuple(kind for kind in members if kind is not types.NoneType)
    is_optional = kinds != members
    is_list = len(kinds) == 1 and typing.get_origin(kinds[0]) in LIST_TYPES
    if is_list:
        items = (item for item in typing.get_args(kinds[0]) if item is not Ellipsis)
        kinds = tuple(dict.fromkeys(kind for item in items for kind in _members(item)))
    if kinds == (str,) or not all(kind is Pair or _reader(kind, {}) for kind in kinds):
        kinds = ()
    return Declared(kinds, is_list, is_optional)


def _members(annotation: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return typing.get_args(annotation) if is_union else (annotation,)


def _reader(kind: Any, players: Players) -> Reader | None:
    """Return the function that reads a value of this type, or None if there is none."""
    if typing.get_origin(kind) is typing.Literal:
        return functools.partial(_read_choice, choices=typing.get_args(kind))
    if kind in (Seat, Team):
        return functools.partial(read_seat if kind is Seat else read_team, players=players)
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return kind if issubclass(kind, Word) else functools.partial(_read_choice, choices=kind)
    readers: dict[Any, Reader] = {
        Card: Card,
        bool: truth,
        int: read_number,
        float: read_number,
        str: str,
    }
    return readers.get(kind)


def read_number(text: str) -> int | float:
    if not (number := _NUMBER.fullmatch(text)):
        raise NotationError(_("{text} is not a number").format(text=quoted(text)))
    return float(text) if number[1] else int(text)


def _read_choice(text: str, choices: Iterable[object]) -> object:
    """Read one of an enum's members or of a `Literal`'s values."""
    by_text = {text_of_value(choice): choice for choice in choices}
    for name, choice in by_text.items():
        if folded(name) == folded(text):
            return choice
    raise unknown(N_("value"), text, by_text)


def text_of_value(value: object) -> str:
    """Return a single value as a pattern writes it."""
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value.value, str) else value.name
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _read_declared(text: str, field: Declared, players: Players) -> object:
    """Read the text as the first of the declared types that it can be."""
    *others, last = (_reader(kind, players) or read_number for kind in field.kinds)
    for read in others:
        with contextlib.suppress(NotationError):
            return read(text)
    return last(text)


def _items(text: str, kinds: Iterable[Any]) -> Iterator[str]:
    """Split the text of a list at its commas, and a list of cards at its spaces too."""
    if text.strip() == "[]":
        return iter(())
    if set(kinds) == {Card}:
        return map(read_bare, tokens(text))
    return map(str.strip, text.split(","))


def check_value(wanted: str | tuple[str, ...], field: Declared, players: Players) -> None:
    """Refuse a value that no event can have in a field which is declared so."""
    if not field.kinds or (field.is_optional and _says_nothing(wanted)):
        return
    if isinstance(wanted, tuple) and not field.is_list:
        raise _not_a_list()
    texts = [wanted] if isinstance(wanted, str) else wanted
    for text in texts:
        for item in _items(text, field.kinds) if field.is_list else [text]:
            _read_declared(item, field, players)


def _says_nothing(wanted: str | tuple[str, ...]) -> bool:
    return isinstance(wanted, str) and folded(wanted) in _NOTHING


def _not_a_list() -> NotationError:
    return NotationError(_("this field is not a list; give one value"))


def fits(wanted: str | tuple[str, ...], actual: object, field: Declared, players: Players) -> bool:
    """Tell whether a field has the wanted value.

    One value fits a list that holds it, and a list must match the whole list. Cards, and the items
    of a set, may come in any order.
    """
    if actual is None:
        return _says_nothing(wanted)
    if not isinstance(actual, LIST_TYPES):
        if isinstance(wanted, tuple):
            raise _not_a_list()
        return _is_value(wanted, actual, field, players)
    items = list(actual)
    if isinstance(wanted, str):
        if wanted in map(text_of_value, items):
            return True
        wanted = tuple(_items(wanted, field.kinds or map(type, items)))
        if len(wanted) == 1:
            return any(_is_value(wanted[0], item, field, players) for item in items)
    equal = [[_is_value(text, item, field, players) for item in items] for text in wanted]
    if len(wanted) != len(items):
        return False
    if isinstance(actual, set | frozenset) or all(isinstance(item, Card) for item in items):
        return all(map(any, equal)) and all(map(any, zip(*equal, strict=True)))
    return all(row[place] for place, row in enumerate(equal))


def _is_value(text: str, actual: object, field: Declared, players: Players) -> bool:
    """Tell whether the text, which must be readable as such a value, is this one."""
    if text == text_of_value(actual):
        return True
    if actual is None or _says_nothing(text):
        return actual is None and _says_nothing(text)
    if field.kinds:
        return _read_declared(text, field, players) == actual
    read = bid_or_card if isinstance(actual, Bid | Card) else _reader(type(actual), players)
    return read is not None and read(text) == actual
