"""YAML as a tree of texts with their places, within the limits on size and depth.

The tree is built from the parser's events because PyYAML's own loaders would read `no` as False
and `16:10` as 970, keep the last of two equal keys, and crash the process on deep nesting.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import yaml
from attrs import define

from ..table.errors import NotationError, quoted, unknown
from ..table.words import folded
from .places import Place, ScenarioError

MOST_BYTES = 64 * 1024 * 1024
DEEPEST = 32
MOST_VALUES = 2_000_000
"""In one scenario, which is held whole: 64 MB of one-letter values would take gigabytes."""
TOO_BIG = "the file is over 64 MB, aliases counted as expanded; split it into smaller files"
_TOO_DEEP = f"nesting is over {DEEPEST} levels deep; a scenario needs fewer than ten"
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_PLAIN_TAGS = {None, "!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "null", "seq", "map")
}
_T = TypeVar("_T")


@define(eq=False)
class Node:
    file: str
    line: int
    column: int

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)

    def error(self, message: str) -> ScenarioError:
        return ScenarioError(self.place, message)


@define(eq=False)
class Text(Node):
    value: str
    style: str
    """Empty for a plain scalar, else its quote or block sign."""
    one_line: bool

    def place_at(self, offset: int) -> Place:
        if not self.one_line:
            return self.place
        return Place(self.file, self.line, self.column + len(self.style) + offset)


@define(eq=False)
class Items(Node):
    items: list[Node]


@define(eq=False)
class Entries(Node):
    items: list[Node]
    """Keys and values in turn."""


def is_null(node: Node) -> bool:
    return isinstance(node, Text) and not node.style and node.value in _NULLS


def text_of(node: Node, read: Callable[[str], _T]) -> _T:
    """A single value, with its place put on any complaint of `read`."""
    if not isinstance(node, Text):
        shape = "a list" if isinstance(node, Items) else "a mapping"
        raise node.error(f"found {shape} where one value belongs; if it is text, put it in quotes")
    try:
        return read(node.value)
    except NotationError as error:
        raise node.error(str(error)) from None


def items_of(node: Node) -> list[Node]:
    """A list's items. Anything else stands for a list of one."""
    return node.items if isinstance(node, Items) else [node]


def entries_of(node: Node, read_key: Callable[[str], _T], example: str) -> dict[_T, Node]:
    """A mapping's values by key, with merge keys (`<<`) applied."""
    if not isinstance(node, Entries):
        found = quoted(node.value) if isinstance(node, Text) else "a list"
        if ":\u00a0" in found:
            example = "`key: value`, with a plain space in place of the no-break space"
        raise node.error(f"found {found} where a mapping belongs; write it as {example}")
    entries: dict[_T, Node] = {}
    merged: dict[_T, Node] = {}
    first_lines: dict[object, int] = {}
    for key, value in zip(node.items[::2], node.items[1::2], strict=True):
        merge = isinstance(key, Text) and key.value == "<<"
        name: Any = "<<" if merge else text_of(key, read_key)
        if name in first_lines:
            raise key.error(
                f"duplicate key {quoted(name)}, first given on line {first_lines[name]}; "
                "remove one, or put a line of --- between two scenarios"
            )
        first_lines[name] = key.line
        if merge:
            for source in items_of(value):
                merged = entries_of(source, read_key, example) | merged
        else:
            entries[name] = value
    return merged | entries


def one_of(what: str, names: Iterable[str]) -> Callable[[str], str]:
    """A reader for one of these names, in any letter case."""
    by_form = {form: name for name in names for form in (name, folded(name))}

    def read(text: str) -> str:
        name = by_form.get(text) or by_form.get(folded(text))
        if name is None:
            raise unknown(what, text, dict.fromkeys(by_form.values()))
        return name

    return read


def documents(data: bytes, file: str) -> Iterator[Node | ScenarioError]:
    """Each document that is not empty. Broken YAML or a broken limit ends the file."""
    try:
        yield from _Builder(file, len(data)).build(yaml.parse(data, Loader=yaml.CSafeLoader))
    except ScenarioError as error:
        yield error
    except yaml.MarkedYAMLError as error:
        yield _broken(error, file, data)
    except yaml.reader.ReaderError as error:
        before = data[: error.position]
        place = Place(file, before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        yield ScenarioError(place, f"this is not text ({error.reason}); save the file as UTF-8")


def _broken(error: yaml.MarkedYAMLError, file: str, data: bytes) -> ScenarioError:
    # A line with no space after its dash or colon is found out only on the next one.
    mark = error.context_mark if "simple key" in str(error.context) else error.problem_mark
    place = Place(file, mark.line + 1, mark.column + 1) if mark else Place(file)
    if "nesting depth" in str(error.problem):
        # The scanner reads ahead, so it can meet its own limit before the builder meets ours.
        return ScenarioError(place, _TOO_DEEP)
    if ":\u00a0".encode() in data:
        return ScenarioError(place, "broken YAML; put a plain space for each no-break space")
    context = ""
    if error.context and error.context_mark:
        context = f" {error.context} that starts on line {error.context_mark.line + 1}"
    return ScenarioError(
        place,
        f"broken YAML: {error.problem}{context}; indent with spaces and not tabs, put a space "
        "after each - and :, close each bracket and quote, and quote text that holds ': '",
    )


@define
class _Open:
    """A node with what an alias to it would add: its length as expanded, and its depth."""

    node: Node
    anchor: str | None
    size: int
    height: int = 0


class _Builder:
    def __init__(self, file: str, size: int) -> None:
        self._file = file
        self._size = size
        self._anchors: dict[str, _Open] = {}
        self._stack: list[_Open] = []
        self._fault: ScenarioError | None = None

    def build(self, events: Iterable[Any]) -> Iterator[Node | ScenarioError]:
        stack, values = self._stack, 0
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                done = self._scalar(event)
            elif kind is yaml.AliasEvent:
                done = self._alias(event)
            elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
                done = stack.pop()
                done.size += event.end_mark.index + self._size
                done.height += 1
            else:
                if kind is yaml.SequenceStartEvent or kind is yaml.MappingStartEvent:
                    self._open(event, Items if kind is yaml.SequenceStartEvent else Entries)
                continue
            if done.anchor:
                self._anchors[done.anchor] = done
            if stack:
                parent = stack[-1]
                assert isinstance(parent.node, Items | Entries)
                parent.node.items.append(done.node)
                values += 1
                if values > MOST_VALUES:
                    raise done.node.error(
                        f"one scenario has over {MOST_VALUES:,} values; split it with lines of ---"
                    )
                parent.height = max(parent.height, done.height)
                continue
            if self._fault or not is_null(done.node):
                yield self._fault or done.node
            self._anchors, self._fault, values = {}, None, 0

    def _at(self, event: Any) -> tuple[str, int, int]:
        place = self._file, event.start_mark.line + 1, event.start_mark.column + 1
        if getattr(event, "tag", None) not in _PLAIN_TAGS and not self._fault:
            self._fault = ScenarioError(
                Place(*place), f"the tag {quoted(event.tag)} has no meaning here; remove it"
            )
        return place

    def _scalar(self, event: Any) -> _Open:
        start, end = event.start_mark, event.end_mark
        exact = start.line == end.line and not event.anchor and not event.tag
        node = Text(*self._at(event), event.value, event.style or "", exact)
        return _Open(node, event.anchor, end.index - start.index)

    def _open(self, event: Any, kind: type[Items] | type[Entries]) -> None:
        node = kind(*self._at(event), [])
        if len(self._stack) == DEEPEST:
            raise node.error(_TOO_DEEP)
        self._stack.append(_Open(node, event.anchor, -event.start_mark.index - self._size))

    def _alias(self, event: Any) -> _Open:
        here = Text(*self._at(event), "", "", False)
        target = self._anchors.get(event.anchor)
        if target is None:
            self._fault = self._fault or here.error(
                f"the alias {quoted(event.anchor)} has no anchor; "
                "define it earlier in the same scenario"
            )
            return _Open(here, None, 0)
        self._size += target.size
        if self._size > MOST_BYTES:
            raise here.error(TOO_BIG)
        if len(self._stack) + target.height > DEEPEST:
            raise here.error(_TOO_DEEP)
        return _Open(target.node, None, target.size, target.height)
