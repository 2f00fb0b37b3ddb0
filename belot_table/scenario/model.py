"""A scenario as data."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from ..rules.options import ARENA, Rules
from ..table.cards import Card
from ..table.dealing import Hands
from ..table.moves import Move
from ..table.records import ZERO, Pair
from ..table.words import Seat
from .places import NOWHERE, Place

FORMAT = 1


@frozen
class Step:
    move: Move
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class Expectation:
    """One key of `expect`. Each entry of `events` and `never` is an expectation of its own."""

    key: str
    value: Any
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class Script:
    """One deal of a scenario."""

    hands: Hands
    steps: tuple[Step, ...] = ()
    expect: tuple[Expectation, ...] = ()
    place: Place = field(default=NOWHERE, eq=False)
    sketch: Mapping[Seat, Sequence[tuple[Card, Place]]] | None = field(default=None, eq=False)
    """If `hands` were completed from a sketch: the cards that it listed."""
    meta: Any = field(default=None, hash=False)


@frozen(kw_only=True, repr=False)
class Scenario:
    """A scripted deal or match. Make one with `load`, `loads` or `record`."""

    title: str | None = None
    rules: Rules = ARENA
    house_rules: tuple[str, ...] = ()
    """The names of those that it was recorded under. A file never runs code."""
    score: Pair = ZERO
    hanging: int = 0
    dealer: Seat = Seat.W
    deals: tuple[Script, ...]
    expect: tuple[Expectation, ...] = ()
    """What is expected of a match as a whole."""
    meta: Any = field(default=None, hash=False)
    """A program's own fields, as JSON gives them."""
    place: Place = field(default=NOWHERE, eq=False)

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r} at {self.place}>"
