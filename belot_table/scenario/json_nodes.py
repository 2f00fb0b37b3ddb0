"""Read JSON into trees of nodes. A file holds objects one after another, or an array of them.

The standard library's `raw_decode` reads every string and number, and judges the syntax. But it
doesn't say where a value stands, and it builds a whole array before any limit could be checked.
So this module steps through the brackets itself.
"""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from ..support.language import _, spoken
from ..support.typed_text import CURLY_QUOTES
from .nodes import Entries, Items, Node, Text, check_depth, check_values, is_null
from .places import Place, ScenarioError

SURROGATE = re.compile("[\ud800-\udfff]")
"""Half of a UTF-16 pair. Python also keeps a byte that it could not decode as one of these."""
_SPACE = re.compile("[ \t\n\ufeff]*")
_NEXT_ITEM = re.compile(r"[ \t\n,:]*+(?![\]}])")
_raw_decode = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode


def json_documents(stream: TextIO, file: str) -> Iterator[Node | ScenarioError]:
    """Yield each document's tree. An error ends its line in JSON Lines, and otherwise the file."""
    stream.seek(0)
    by_line = _is_json_lines(stream)
    stream.seek(0)
    for number, text in enumerate(stream if by_line else [stream.read()], 1):
        yield from _JsonReader(text.rstrip("\n"), file, number).documents()


def _is_json_lines(stream: Iterable[str]) -> bool:
    """Tell whether some line is a whole object that nothing encloses.

    The suffix can't tell, since a file of any JSON suffix may have any layout. Nor can the first
    line, which may be the damaged one.
    """
    lines = filter(None, map(str.rstrip, stream))
    first = next(lines, "")
    opens_an_array = re.match(r"\s*\[\s*(\{|$)", first)
    return not opens_an_array and any(
        line.startswith("{") and line.endswith("}") and not re.match(r"\s*[,\]}]", next_line)
        for line, next_line in itertools.pairwise(itertools.chain([first], lines, [""]))
    )


class _JsonReader:
    """A reader of one whole file, or of one line of JSON Lines. `at` is an index into the text."""

    def __init__(self, text: str, file: str, first_line: int) -> None:
        self._text, self._file = text, file
        self._line, self._line_start, self._line_end = first_line - 1, 0, -1
        self._first_line = first_line
        self._document_start = self._values = 0
        self._root: Node | None = None

    def documents(self) -> Iterator[Node | ScenarioError]:
        try:
            yield from itertools.filterfalse(is_null, self._roots())
            return
        except json.JSONDecodeError as broken:
            error = ScenarioError(self._place(broken.pos), self._syntax_message(broken))
        except ScenarioError as refusal:
            error = refusal
        error.start = self._place(self._document_start)
        yield error

    def _roots(self) -> Iterator[Node]:
        """Yield each top value, or the items of a top array one at a time."""
        text, at = self._text, self._skip_space(0)
        while at < len(text):
            if text[at] != "[":
                node, at = self._document(at, depth=1)
                yield node
                continue
            at = self._skip_space(at + 1)
            has_more = not text.startswith("]", at)
            while has_more:
                node, at = self._document(at, depth=2)
                yield node
                if has_more := text.startswith(",", at):
                    at = self._skip_space(at + 1)
            if not text.startswith("]", at):
                self._document_start = at
                raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
            at = self._skip_space(at + 1)

    def _document(self, start: int, depth: int) -> tuple[Node, int]:
        """Return the tree of the document at `start`, and the index of what follows it."""
        self._document_start, self._root, self._values = start, None, 0
        try:
            root, end = self._node(start, depth)
        except json.JSONDecodeError:
            _raw_decode(self._text, start)  # A comma or a colon may be wrong before this point.
            raise
        _raw_decode(self._text, start)
        if isinstance(root, Text) and self._text[end : end + 1] not in " \t\n,]":
            raise json.JSONDecodeError("Extra data", self._text, end)  # as in 12abc
        return root, self._skip_space(end)

    def _node(self, at: int, depth: int) -> tuple[Node, int]:
        """Return the value at `at` and its end. Commas and colons are skipped, not checked."""
        text = self._text
        while at > self._line_end:
            self._line += 1
            self._line_start = self._line_end + 1
            newline = text.find("\n", self._line_start)
            self._line_end = len(text) if newline < 0 else newline
        line, column, opening = self._line, at - self._line_start + 1, text[at : at + 1]
        if opening not in ("[", "{"):
            value, end = _raw_decode(text, at)
            if opening != '"':
                return Text(self._file, line, column, text[at:end], "", True), end
            if not value.isascii() and SURROGATE.search(value):
                raise self._surrogate_error(at, end)
            return Text(self._file, line, column, value, '"', len(value) == end - at - 2), end
        node = (Items if opening == "[" else Entries)(self._file, line, column, [])
        check_depth(node, depth)
        root = self._root = self._root or node
        end = at + 1
        while item_start := _NEXT_ITEM.match(text, end):
            item, end = self._node(item_start.end(), depth + 1)
            node.items.append(item)
            self._values += 1
            check_values(root, self._values)
        return node, self._skip_space(end) + 1

    def _skip_space(self, at: int) -> int:
        space = _SPACE.match(self._text, at)
        assert space
        return space.end()

    def _place(self, at: int) -> Place:
        line = self._first_line + self._text.count("\n", 0, at)
        return Place(self._file, line, at - self._text.rfind("\n", 0, at))

    def _surrogate_error(self, start: int, end: int) -> ScenarioError:
        if byte := SURROGATE.search(self._text, start, end):
            message = _("this is not text; save the file as UTF-8")
            return ScenarioError(self._place(byte.start()), message)
        message = _("this text holds half of a surrogate pair; write both, or neither")
        return ScenarioError(self._place(start), message)

    def _syntax_message(self, broken: json.JSONDecodeError) -> str:
        if "\0" in self._text:  # as in UTF-16 without its byte-order mark
            return _("this is not text; save the file as UTF-8")
        if self._text.startswith(tuple(CURLY_QUOTES), broken.pos):
            return _('broken JSON; put a straight quote (") for each curly one')
        if broken.pos == self._document_start and re.match(r"[\w#-]", self._text[broken.pos :]):
            return _(
                "broken JSON: a brace must open each object; if this is YAML, name the file "
                ".yaml, or start pasted or piped text with a line of ---"
            )
        cause = re.sub("( starting)? at$", "", broken.msg[0].lower() + broken.msg[1:])
        if spoken() != "en":  # the parser's own words are English
            cause = _("it can't be read from here on")
        return _(
            "broken JSON: {cause}; put keys and text in double quotes and commas only"
            " between items, and close each bracket"
        ).format(cause=cause)
