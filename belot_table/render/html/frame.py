"""This module defines a Frame, which is what a page shows at one moment of a deal.

Python makes the frames, and static/table.js draws them, in the viewer and in the server's pages. A
"view" is one seat's knowledge, named by the seat's letter, or all hands, named by `*`. Whatever may
be secret has a field `seen`, with the letter of each view that shows it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from attrs import Factory, asdict, define, evolve, frozen, has

from ...scenario.explanations.rulings import Tone
from ...support.errors import printable
from ...table.machine import Phase
from ...table.notation.cards import Card
from ...table.notation.citations import Cited
from ...table.notation.words import SEATS, Bid, Seat

ALL_HANDS = "*"
"""This is the letter of the view that hides nothing."""
PUBLIC = ALL_HANDS + "".join(SEATS)


@frozen
class LaidTrick:
    """A LaidTrick is a trick as it lies on the table, whole or in part."""

    cards: Sequence[tuple[Seat, Card | None]]
    """The leader's card comes first. Here and in a hand, None is a card that lies face down."""
    numbered: bool = True
    """A remembered trick has no number if tricks before it are left out."""
    winner: Seat | None = None
    points: int | None = None
    loose: str | None = None
    """This has the cards as text, if it is not known which seat played which."""


@frozen(kw_only=True)
class Picture:
    """A Picture holds all that lies on the table and stands on the score sheet."""

    dealer: Seat | None = None
    hands: dict[Seat, Sequence[Card | None]] = Factory(dict)
    calls: dict[Seat, str] = Factory(dict)
    """A seat's speech bubble shows while it has no card in the trick."""
    tricks: dict[int, LaidTrick] = Factory(dict)
    """The tricks are keyed by their row in the list, from 1. The last one is on the table."""
    contract: str = ""
    corner: str = ""
    """This text stands in the table's right corner, such as "Trick 3"."""
    auction: Sequence[str] = ()
    """The auction has the calls, four to a row from South, with blanks before the first."""
    sheet: Sequence[Sequence[object]] = ()
    open_sheet: Sequence[Sequence[object]] = ()
    """These further rows of the sheet show only in the view of all hands."""
    sums: Sequence[str] = ()
    """These sentences stand under the sheet, and explain its arithmetic."""
    scored: bool = False


@frozen
class Note:
    """A Note is a ruling with its causes, shown beside the table. Its tone sets its colour."""

    tone: Tone | Literal["heading"]
    ruling: str
    causes: Sequence[str] = ()
    seen: str = ALL_HANDS
    code: Sequence[str] = ()
    """These lines show only when the viewer's switch "For programmers" is on."""


@frozen
class Tag:
    """A Tag is a label that is pinned on a card or a seat, such as "belot lost"."""

    tone: Tone
    label: str
    card: Card | Bid | None
    seen: str = PUBLIC
    seat: Seat | None = None
    played: int | None = None
    """A tag with no card stands at its `seat`, for as long as just so many cards are played."""


@define
class Headline:
    """A Headline is a line at the top of the viewer. A click on it leads to its frame."""

    tone: Tone
    text: str
    more: str = ""
    seen: str = PUBLIC
    kind: Literal["ruling", "minor", "figure", "failure"] = "ruling"
    """The viewer never opens at a minor headline."""
    everywhere: bool = False
    """If this is true, the other deals of a match show the headline too."""


@define(kw_only=True)
class Frame:
    """A Frame is one step of a deal: the picture, a sentence on what happened, and any rulings."""

    picture: Picture
    text: str = ""
    deal: int = 0
    """This is the index of the frame's deal in the game, from 0."""
    event: str | None = None
    """This is the event's name. It is empty in a deal from memory, and None in a deal's closing
    frame, which takes no number in the timeline."""
    phase: Phase | None = None
    seen: str = PUBLIC
    seat: Seat | None = None
    """This seat's name is lit."""
    card: Card | None = None
    stop: Literal["card", "trick"] | None = None
    """The viewer stops at this frame when it steps by this unit."""
    tone: Tone | None = None
    refused: Tag | None = None
    better: Card | None = None
    """This card would have been better than the one just played. A seat's view does not show it."""
    loose: Sequence[Card | None] = ()
    """These cards lie beside the table, since it is not known who played them."""
    notes: list[Note] = Factory(list)
    tags: list[Tag] = Factory(list)
    headlines: list[Headline] = Factory(list)


def for_script(frames: Iterable[Frame]) -> Iterator[dict[str, Any]]:
    """Yield the frames as JSON data for static/table.js.

    Each frame has only what changes in its deal's picture, so a page grows in step with its log.
    """
    pictures: dict[int, Picture] = {}
    for frame in frames:
        before = asdict(pictures.get(frame.deal, Picture()), recurse=False)
        changes = _changes(before, asdict(frame.picture, recurse=False))
        pictures[frame.deal] = frame.picture
        yield _as_json(evolve(frame, picture=Picture())) | {"picture": _as_json(changes)}


def _changes(old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    return {
        key: _changes(old[key], value) if isinstance(value, dict) else value
        for key, value in new.items()
        if old.get(key) != value
    }


def _as_json(value: Any) -> Any:
    """Convert a value to JSON data, and leave out the empty fields of each record.

    A sentence that cites rules becomes a pair: without its citations, and with them.
    """
    if has(type(value)):
        fields = asdict(value, recurse=False).items()
        return {name: _as_json(item) for name, item in fields if item not in (None, [], ())}
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    if isinstance(value, Cited):
        return [printable(value.plain), printable(value)]
    return printable(value) if isinstance(value, str) else value
