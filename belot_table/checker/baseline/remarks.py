"""Keep the remarks that a user has added to a baseline, when that file is saved again.

A baseline is the YAML file of accepted differences. A remark is a comment in it, or a change to the
words under an entry's `rule` or `example`.
"""

import bisect
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ...support.errors import BelotError, printable
from ...support.output_files import is_stream
from .files import HEADING, baseline_yaml
from .migration import migrated_entry
from .model import FORMAT

_WORDS = ("rule", "example")
_IDENTITIES = (
    ("question", "figure", "deed", "when"),
    ("question", "figure", "deed"),
    ("question", "figure", "when"),
)
"""An entry is known again by these keys, the surest first. Other games may give a fault another
condition, and another release may diagnose it otherwise."""


class _Part(NamedTuple):
    """A _Part is a key at the top of a baseline, or one of its entries, named by its number."""

    name: str | int
    first_line: int


class Remarks:
    """Remarks holds the entries of a baseline's text, and the comments on each of its parts."""

    def __init__(self, text: str = "") -> None:
        data = yaml.safe_load(text)
        entries = data.get("accepted") if isinstance(data, dict) else None
        numbered = enumerate(entries if isinstance(entries, list) else [])
        self._entries = {number: entry for number, entry in numbered if isinstance(entry, dict)}
        if self._entries and data.get("format") != FORMAT:
            self._entries = {n: migrated_entry(entry) for n, entry in self._entries.items()}
        self._comments = defaultdict[str | int | None, list[str]](list)
        """The comments at the end of the file are under None."""
        parts = list(_parts(text))
        first_lines = [part.first_line for part in parts]
        for comment, line in _comments(text):
            part = None if line is None else parts[max(bisect.bisect(first_lines, line) - 1, 0)]
            if comment != HEADING:
                self._comments[part and part.name].append(comment)

    @classmethod
    def in_file(cls, file: Path) -> "Remarks":
        if is_stream(file) or not file.exists():
            return cls()
        try:
            return cls(file.read_text(encoding="utf-8-sig"))
        except (yaml.YAMLError, ValueError, RecursionError):
            message = (
                f"{file} is not YAML in UTF-8, so its remarks would be lost; mend or delete it"
            )
            raise BelotError(printable(message)) from None

    def carried_into(self, data: dict[str, Any]) -> tuple[str, list[str]]:
        """Return a new baseline's text with these remarks, and a notice for each dropped entry."""
        earlier = self._earlier_numbers(data["accepted"])
        entries = [
            entry | self._words(earlier[number]) if number in earlier else entry
            for number, entry in enumerate(data["accepted"])
        ]
        text = baseline_yaml(data | {"accepted": entries})
        lines, comments = text.split("\n"), dict(self._comments)
        for name, first_line in reversed(list(_parts(text))):
            old_name = earlier.get(name, -1) if isinstance(name, int) else name
            lines[first_line:first_line] = comments.pop(old_name, [])
        at_the_end = "".join(f"{line}\n" for line in itertools.chain(*comments.values()))
        dropped = (self._words(old) for old in self._entries if old not in earlier.values())
        notices = [f"Dropped the entry: {' '.join(w.values())}" for w in dropped if w]
        return "\n".join(lines) + at_the_end, notices

    def _words(self, number: int) -> dict[str, str]:
        entry = self._entries[number]
        return {key: entry[key] for key in _WORDS if isinstance(entry.get(key), str)}

    def _earlier_numbers(self, entries: list[dict[str, Any]]) -> dict[int, int]:
        """Map the number of each new entry to the number of the same entry in the old file."""
        unmatched = dict(self._entries)
        earlier: dict[int, int] = {}
        for keys, (number, entry) in itertools.product(_IDENTITIES, enumerate(entries)):
            for old_number, old in unmatched.items() if number not in earlier else ():
                if all(old.get(key) == entry.get(key) for key in keys):
                    earlier[number] = old_number
                    del unmatched[old_number]
                    break
        return earlier


def _parts(text: str) -> Iterator[_Part]:
    root = yaml.compose(text, yaml.SafeLoader)
    if not isinstance(root, yaml.MappingNode):
        yield _Part("", 0)
        return
    for key, value in root.value:
        yield _Part(str(key.value), key.start_mark.line)
        if key.value == "accepted" and isinstance(value, yaml.SequenceNode):
            yield from (_Part(n, entry.start_mark.line) for n, entry in enumerate(value.value))


def _comments(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield each comment with the line that it speaks of: its own, the next, or None at the end.

    PyYAML drops comments, so they are taken from the gaps between its tokens.
    """
    for before, after in itertools.pairwise(yaml.scan(text, yaml.SafeLoader)):
        gap = text[before.end_mark.index : after.start_mark.index]
        is_last = not text[after.start_mark.index :].strip()
        for comment in re.finditer("#.*", gap):
            if before.end_mark.column and "\n" not in gap[: comment.start()]:
                yield comment[0], before.end_mark.line
            else:
                yield comment[0], None if is_last else after.start_mark.line
