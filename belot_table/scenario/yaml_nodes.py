"""Read YAML into trees of nodes, within the limits on size, depth and number of values.

The trees are built from the parser's events. PyYAML's `load` would read `no` as False and `16:10`
as 970, and keep the last of two equal keys. Its `compose_all` has none of those faults, but it
gives up the whole file at an alias with no anchor, refuses an anchor that is defined again, and
keeps no limits: with the libyaml of PyYAML 6.0.1, deep nesting crashes the process.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from ..support.errors import quoted
from ..support.language import _, spoken
from ..support.typed_text import CURLY_QUOTES
from .nodes import (
    MOST_BYTES,
    TOO_BIG,
    TOO_DEEP,
    Entries,
    Items,
    Node,
    Text,
    check_depth,
    check_values,
    is_null,
)
from .places import Place, ScenarioError
from .yaml_loader import LOADER

_PLAIN_TAGS = {None, "!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "null", "seq", "map")
}
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)


def yaml_documents(data: bytes, file: str) -> Iterator[Node | ScenarioError]:
    """Yield the tree of each document that is not empty, or an error in place of a bad one.

    Broken syntax or an exceeded limit ends the file.
    """
    builder = _TreeBuilder(data, file)
    try:
        yield from builder.documents()
        return
    except ScenarioError as refusal:
        error = refusal
    except yaml.MarkedYAMLError as broken:
        error = _syntax_error(broken, file, data)
    except yaml.reader.ReaderError as unreadable:
        before = data[: unreadable.position]
        place = Place(file, before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        template = _("this is not text ({cause}); save the file as UTF-8")
        error = ScenarioError(place, template.format(cause=unreadable.reason))
    error.start = builder.document_start or error.place
    yield error


def _syntax_error(error: yaml.MarkedYAMLError, file: str, data: bytes) -> ScenarioError:
    """Turn the parser's complaint into an error that names the likely cause and its fix."""
    # A line with no space after its dash or colon is found out only on the next one.
    mark = error.context_mark if "simple key" in str(error.context) else error.problem_mark
    place = Place(file, mark.line + 1, mark.column + 1) if mark else Place(file)
    if "nesting depth" in str(error.problem):
        # The scanner reads ahead, so it can meet its own limit before the builder meets ours.
        return ScenarioError(place, _(TOO_DEEP))
    if ":\u00a0".encode() in data:
        return ScenarioError(place, _("broken YAML; put a plain space for each no-break space"))
    first = error.context_mark.line if error.context_mark else place.line - 1
    near = b"".join(data.splitlines()[first : place.line])
    if any(quote.encode() in near for quote in CURLY_QUOTES):
        return ScenarioError(place, _('broken YAML; put a straight quote (") for each curly one'))
    cause = error.problem
    if spoken() != "en":  # the parser's own words are English
        cause = _("what starts on line {line} can't be read").format(line=first + 1)
    elif error.context and error.context_mark:
        cause = f"{error.problem} {error.context} that starts on line {first + 1}"
    return ScenarioError(
        place,
        _(
            "broken YAML: {cause}; indent with spaces and not tabs, put a space after"
            " each - and :, close each bracket and quote, and quote text that holds "
            "': '"
        ).format(cause=cause),
    )


class _Anchored(NamedTuple):
    """A node that has an anchor, with the size and the levels of nesting that an alias adds."""

    node: Node
    size: int
    levels: int


class _TreeBuilder:
    """A builder of one file's trees. An alias shares its anchor's node, but counts as a copy."""

    def __init__(self, data: bytes, file: str) -> None:
        self._events: Iterator[Any] = yaml.parse(data, Loader=LOADER)
        self._file = file
        self._expanded_size = len(data)
        self._anchors: dict[str, _Anchored] = {}
        self._values = 0
        self._error: ScenarioError | None = None
        """The first fault that spoils only the document which is being built."""
        self.document_start: Place | None = None

    def documents(self) -> Iterator[Node | ScenarioError]:
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            mark: Any = event.start_mark
            self.document_start = Place(self._file, mark.line + 1, mark.column + 1)
            root, _levels = self._node(event, depth=1)
            if self._error:
                self._error.start = root.place
            if self._error or not is_null(root):
                yield self._error or root
            self._anchors, self._values, self._error, self.document_start = {}, 0, None, None

    def _node(self, event: Any, depth: int) -> tuple[Node, int]:
        """Return the node that starts with this event, and how many levels of nesting it has."""
        start, end, kind = event.start_mark, event.end_mark, type(event)
        file, line, column = self._file, start.line + 1, start.column + 1
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, Text(file, line, column, "", "", False), depth)
        if event.tag not in _PLAIN_TAGS and not self._error:
            message = _("the tag {tag} has no meaning here; remove it")
            place = Place(file, line, column)
            self._error = ScenarioError(place, message.format(tag=quoted(event.tag)))
        size_before, levels = self._expanded_size, 0
        if kind is yaml.ScalarEvent:
            one_line = start.line == end.line and not event.anchor and not event.tag
            node: Node = Text(file, line, column, event.value, event.style or "", one_line)
        else:
            node = (Items if kind is yaml.SequenceStartEvent else Entries)(file, line, column, [])
            check_depth(node, depth)
            while type(inner := next(self._events)) not in _ENDS:
                item, item_levels = self._node(inner, depth + 1)
                node.items.append(item)
                self._values += 1
                check_values(item, self._values)
                levels = max(levels, item_levels)
            end, levels = inner.end_mark, levels + 1
        if event.anchor:
            size = end.index - start.index + self._expanded_size - size_before
            self._anchors[event.anchor] = _Anchored(node, size, levels)
        return node, levels

    def _alias(self, name: str, alias: Node, depth: int) -> tuple[Node, int]:
        if name not in self._anchors:
            message = _("the alias {alias} has no anchor; define it earlier in the same scenario")
            self._error = self._error or alias.error(message.format(alias=quoted(name)))
            return alias, 0
        node, size, levels = self._anchors[name]
        self._expanded_size += size
        if self._expanded_size > MOST_BYTES:
            raise alias.error(_(TOO_BIG))
        check_depth(alias, depth - 1 + levels)
        return node, levels
