"""Read an entry of `expect.counts`, which is a pattern with the number of events that fit it."""

import re
from functools import partial

from attrs import evolve, frozen

from ..support.errors import NotationError
from ..support.language import _, ngettext
from ..support.typed_text import whole_number
from ..table.notation.players import Players
from .keys import forms_of
from .nodes import Entries, Node, Text, entries_of, text_of
from .patterns import Pattern, parse_unchecked, read_pattern

TIMES = "times"
_EXAMPLE = "{event: belot_announced, seat: S, times: 1}"
_ENDS_IN_TIMES = re.compile(rf" (?:{'|'.join(forms_of(TIMES))}) ?= ?(\S+)$", re.IGNORECASE)


@frozen
class Count:
    """A Count says that exactly so many events fit a pattern."""

    pattern: Pattern
    times: int

    def __str__(self) -> str:
        return f"{times_text(self.times)}: {self.pattern}"


def times_text(times: int) -> str:
    return ngettext("{n} time", "{n} times", times).format(n=times)


def read_count(node: Node, players: Players) -> Count:
    """Read a pattern's mapping with the key `times`, or its text with `times=N` at the end."""
    if isinstance(node, Text):
        return text_of(node, partial(_parse_count, players=players))
    entries = entries_of(node, _read_key, _EXAMPLE)
    if TIMES not in entries:
        message = _("`times` is missing; say how many events fit, as in {example}")
        raise node.error(message.format(example=_EXAMPLE))
    times = text_of(entries.pop(TIMES), whole_number)
    assert isinstance(node, Entries)
    pairs = zip(node.items[::2], node.items[1::2], strict=True)
    others = [part for pair in pairs if text_of(pair[0], _read_key) != TIMES for part in pair]
    return Count(read_pattern(evolve(node, items=others), players), times)


def _read_key(key: str) -> str:
    return TIMES if key.strip().casefold() in forms_of(TIMES) else key


def _parse_count(text: str, players: Players) -> Count:
    line = " ".join(text.split())
    if not (ending := _ENDS_IN_TIMES.search(line)):
        message = _("a count ends with the number of events that fit, as in {example}")
        raise NotationError(message.format(example="'belot_announced seat=S times=1'"))
    return Count(parse_unchecked(line[: ending.start()], players), whole_number(ending[1]))
