"""Read a file as YAML or as JSON: by its suffix or, if it has no known suffix, by its start."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from ..support.language import _
from .json_nodes import json_documents
from .nodes import MOST_BYTES, TOO_BIG, Node
from .places import Place, ScenarioError
from .yaml_nodes import yaml_documents

YAML_SUFFIXES = (".yaml", ".yml")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
JSON_SUFFIXES = (".json", *JSON_LINES_SUFFIXES)
SUFFIXES = (*YAML_SUFFIXES, *JSON_SUFFIXES)
_SQLITE_START = b"SQLite format 3\0"
_JSON_START = re.compile(r'\s*(\[|\{\s*")|(?!\s*[-#%]).*\n\{"')
"""JSON starts with `[` or `{"`. A brace alone is not enough, since `{dealer: S}` is YAML. The
second line counts too, so that a damaged first line doesn't cost JSON Lines the others."""


def documents(stream: IO[bytes], file: str) -> Iterator[Node | ScenarioError]:
    """Yield the tree of each document in a stream, or an error in place of a bad document.

    The stream must be able to seek, and is closed afterwards. `file` is its name in messages.
    """
    if stream.seek(0, io.SEEK_END) > MOST_BYTES:
        yield ScenarioError(Place(file), _(TOO_BIG))
        return
    stream.seek(0)
    if stream.read(len(_SQLITE_START)) == _SQLITE_START:
        message = _(
            "this is a database, and no scenario. If it is a run of `belot match`, read it with "
            "`belot report`, or take a game or its tables from it with `belot export --game N` or "
            "`belot export --tables DIR`"
        )
        yield ScenarioError(Place(file), message)
        return
    stream.seek(0)
    suffix = PurePath(file).suffix.lower()
    with io.TextIOWrapper(stream, encoding_of(stream.read(2)), "surrogateescape") as text:
        try:
            text.seek(0)
            if suffix in JSON_SUFFIXES or (
                suffix not in YAML_SUFFIXES and _JSON_START.match(text.read(2**16))
            ):
                yield from json_documents(text, file)
            else:
                stream.seek(0)
                yield from yaml_documents(stream.read(), file)
        except UnicodeError:
            yield ScenarioError(Place(file), _("this is not text; save the file as UTF-8"))


def encoding_of(data: bytes) -> str:
    """Return UTF-16 for data that starts with its byte-order mark, and otherwise UTF-8."""
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
