"""A position as table.js draws it. Whatever the viewer may not see is left out here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..language import _
from ..notation.names import seat_name
from ..notation.words import SEATS, Seat
from ..render.frames import ALL_HANDS, Data, frames_of
from ..table.deal import Deal


class Picture(NamedTuple):
    table: Data
    auction: list[str]
    """The calls, four to a row from South."""
    sheet: list[Sequence[Any]]
    last_trick: list[tuple[Seat, str]]


def picture(deal: Deal, viewer: Seat | None, events: int | None = None) -> Picture:
    """After so many events, or all. Without a viewer every hand is open."""
    frames = frames_of([deal], None, ())[:events]
    state = {key: value for frame in frames for key, value in frame["set"].items()}
    marks = [m for f in frames for m in f.get("marks", ()) if (viewer or ALL_HANDS) in m["seen"]]
    number = state.get("trick", 0)
    trick = state.get(f"trick{number}", {"cards": []})
    seats = []
    for seat in from_seat(viewer or Seat.S):
        hand = state.get(f"hand{seat}", [])
        shown = hand if viewer in (None, seat) else [None] * len(hand)
        drawn = place(seat, shown, deal.dealer)
        drawn |= {"turn": frames[-1].get("seat") is seat, "call": state.get(f"call{seat}")}
        if card := dict(trick["cards"]).get(seat):
            won = trick.get("winner") is seat
            tags = [{"label": m["label"], "tone": m["tone"]} for m in marks if m["card"] == card]
            tags += [{"label": trick["tag"], "tone": "wins"}] if won else []
            drawn |= {"played": card, "winner": won, "marks": tags}
        seats.append(drawn)
    table = {"seats": seats, "corners": [state.get("contract", ""), state.get("corner", "")]}
    before = state.get(f"trick{number - 1}", {"cards": []})["cards"]
    last = [(seat, card.pretty) for seat, card in before]
    return Picture(table, state.get("auction", []), state["sheet"], last)


def from_seat(first: Seat) -> list[Seat]:
    return [SEATS[(first.code + n) % 4] for n in range(4)]


def place(seat: Seat, hand: Sequence[str | None], dealer: Seat | None) -> Data:
    button = [_("D"), _("Dealer")] if seat is dealer else None
    return {"seat": seat, "name": seat_name(seat), "hand": hand, "dealer": button}
