"""The events that tell what happens at the table, and their form in JSON.

Events are frozen, and each knows who may see it. Some have a `cause`, which records why the ruling
fell as it did, for the explanations. A house rule that makes such an event leaves it out.
docs/reference/events.md lists them all for users.
"""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

import attrs
from attrs import field, frozen

from ..support.errors import unknown
from ..support.typed_text import integer
from .notation.cards import Card
from .notation.points import Pair, as_pair
from .notation.words import (
    KINDS,
    Bid,
    Claim,
    Decider,
    LossReason,
    Outcome,
    RefusalReason,
    Seat,
    Suit,
    Team,
)
from .records import BelotPlay, Contest, Declaration, Grounds
from .sheet import Sheet


@frozen
class Event:
    """Event is the base of all events. A field that is left out of `repr` is left out of JSON
    too."""

    event: ClassVar[str]
    """The event's name in JSON and in patterns: `BelotLost` is `belot_lost`."""
    secret: ClassVar[bool] = False
    """A secret event is seen only by its own `seat`."""

    def __init_subclass__(cls) -> None:
        cls.event = re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()

    def seen_by(self, seat: Seat) -> bool:
        return not self.secret or getattr(self, "seat", None) == seat


@frozen
class DealStarted(Event):
    dealer: Seat


@frozen
class CardsDealt(Event):
    secret = True
    seat: Seat
    cards: tuple[Card, ...]


@frozen
class BidMade(Event):
    seat: Seat
    bid: Bid


@frozen
class ContractSet(Event):
    contract: Bid
    declarer: Seat
    multiplier: int


@frozen
class CardPlayed(Event):
    trick: int
    seat: Seat
    card: Card


@frozen
class HandLaidDown(Event):
    """The seat claims the rest, from this trick on. The cards then follow as usual."""

    trick: int
    seat: Seat
    cards: tuple[Card, ...]


def _kind(kind: str) -> Claim:
    if Claim(kind) not in KINDS:
        raise unknown("kind", kind, KINDS)
    return Claim(kind)


@frozen
class DeclarationAnnounced(Event):
    trick: int
    seat: Seat = field(converter=Seat)
    kind: Claim = field(converter=_kind)


@frozen
class DeclarationWithheld(Event):
    secret = True
    trick: int
    seat: Seat = field(converter=Seat)
    kind: Claim = field(converter=_kind)
    cause: Grounds | None = field(default=None, repr=False)


@frozen
class BelotAnnounced(Event):
    trick: int
    seat: Seat = field(converter=Seat)
    suit: Suit = field(converter=Suit)
    cause: BelotPlay | None = field(default=None, repr=False)


@frozen
class BelotLost(Event):
    secret = True
    trick: int
    seat: Seat = field(converter=Seat)
    suit: Suit = field(converter=Suit)
    reason: LossReason = field(converter=LossReason)
    cause: BelotPlay | None = field(default=None, repr=False)


@frozen
class ClaimRefused(Event):
    secret = True
    trick: int
    seat: Seat = field(converter=Seat)
    claim: Claim = field(converter=Claim)
    reason: RefusalReason = field(converter=RefusalReason)
    cause: Grounds | None = field(default=None, repr=False)


@frozen
class TrickWon(Event):
    trick: int
    seat: Seat
    points: int


def _declarations(given: Iterable[Declaration | Mapping[str, Any]]) -> tuple[Declaration, ...]:
    return tuple([item if isinstance(item, Declaration) else Declaration(**item) for item in given])


def _points(given: tuple[int, int] | Mapping[str, int]) -> Pair:
    return given if isinstance(given, Pair) else as_pair(given)


def _deciders(given: Iterable[str]) -> tuple[Decider, ...]:
    return tuple(map(Decider, [given] if isinstance(given, str) else given))


@frozen
class DeclarationsCompared(Event):
    trick: int
    declarations: tuple[Declaration, ...] = field(converter=_declarations)
    points: Pair = field(converter=_points)
    decided_by: tuple[Decider, ...] = field(converter=_deciders)
    cause: tuple[Contest, ...] = field(default=(), repr=False)


def _whole_points(points: int) -> int:
    return integer(points, "a bonus")


@frozen
class BonusAwarded(Event):
    """A house rule adds raw points to a seat's team. They count as a declaration's points do."""

    seat: Seat = field(converter=Seat)
    points: int = field(converter=_whole_points)
    reason: str


@frozen
class MoveAllowed(Event):
    """The move that follows is legal only by a house rule, which tells of the player's hand."""

    secret = True
    seat: Seat
    move: Bid | Card
    rule: str


@frozen
class DealScored(Event):
    """If the outcome is `written`, then `declarations`, `belots` and `raw` are unknown: None."""

    outcome: Outcome
    declarations: Pair
    belots: Pair
    raw: Pair
    points: Pair
    hanging: int
    score: Pair
    cause: Sheet | None = field(repr=False)

    @property
    def capot(self) -> Team | None:
        """The team that the sheet gives a capot, if the deal has a sheet."""
        return next((team for team in Team if self.cause and self.cause.capot.of(team)), None)


@frozen
class MatchWon(Event):
    team: Team
    score: Pair


EVENT_TYPES: dict[str, type[Event]] = {
    kind.event: kind
    for kind in globals().values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}

SHOWN_FIELDS = ("seat", "kind", "cards", "counts")
"""JSON shows these fields of each declaration in `declarations_compared`."""


def own_events() -> dict[str, list[type[Event]]]:
    """Map the name of each event that users have defined in this process to its classes."""
    found: dict[str, list[type[Event]]] = {}
    kinds = Event.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.event not in (*EVENT_TYPES, "spoken"):
            found.setdefault(kind.event, []).append(kind)
    return found


def field_names(kind: type[Event]) -> tuple[str, ...]:
    """Return the names of the fields that JSON shows for this kind of event."""
    fields: list[Any] = [*attrs.fields(kind)]
    if dataclasses.is_dataclass(kind):
        fields += dataclasses.fields(kind)
    return tuple([attribute.name for attribute in fields if attribute.repr])


def plain(value: object) -> Any:
    """Return a field's value in the types of JSON."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Pair):
        return value._asdict()
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Declaration):
        return {name: plain(getattr(value, name)) for name in SHOWN_FIELDS}
    return value


def record_of(event: Event, seq: int) -> dict[str, Any]:
    record = {"event": event.event, "seq": seq}
    for name in field_names(type(event)):
        record[name] = plain(getattr(event, name))
    return record


def event_text(event: Event) -> str:
    """Return an event on one line, in the style of a pattern: `bid_made seat=S bid=pass`."""
    words = [event.event]
    for name in field_names(type(event)):
        if isinstance(value := getattr(event, name), Pair):
            words += (f"{name}.{team}={value.of(team)}" for team in Team)
        else:
            words.append(f"{name}={text_of_field(value)}")
    return " ".join(words)


def text_of_field(value: object) -> str:
    """Return a field's value in short: a list has commas, and a declaration is its cards."""
    if isinstance(value, Declaration):
        return f"({value.seat} {value.kind} {text_of_field(value.cards)})"
    if isinstance(value, tuple | list):
        return ",".join(map(text_of_field, value)) or "[]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def event_records(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    """Yield events as JSON objects. `seq` counts the events given, so no gap betrays a hidden one.

    >>> list(event_records([BidMade(Seat.S, Bid.HEARTS)]))
    [{'event': 'bid_made', 'seq': 0, 'seat': 'S', 'bid': 'hearts'}]
    """
    return (record_of(event, seq) for seq, event in enumerate(events))
