"""The calls of a game's listeners, as the debugger steps through them and breaks on them."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from ..support.errors import unknown
from ..support.language import N_
from ..table.deal import Deal
from ..table.listeners.base import Spoken
from ..table.recorder import ListenerCall, recording_of
from .tracing import listener_named


@frozen
class ListenerBreakpoint:
    """A ListenerBreakpoint stops at a listener's calls: at all of them, at those of one `on_`
    method, or at those that change one attribute."""

    listener: str
    member: str | None = None

    def stops_at(self, call: ListenerCall) -> bool:
        return call.listener == self.listener and (
            self.member in (None, call.method) or self.member in call.changed
        )

    def __str__(self) -> str:
        return f"{self.listener}.{self.member}" if self.member else self.listener


class ListenerCalls:
    """ListenerCalls holds a game's calls in order. Their `place` counts through the whole game."""

    def __init__(self, deals: Sequence[Deal]) -> None:
        self.calls: list[ListenerCall] = []
        self._deal_starts: list[tuple[int, dict[str, dict[str, Any]]]] = []
        """Each deal has the index of its first call, and its listeners' attributes before that."""
        first_seq = 0
        for deal in deals:
            recording = recording_of(deal)
            self._deal_starts.append((len(self.calls), recording.first_attributes))
            calls = [evolve(call, place=first_seq + call.place) for call in recording.calls]
            self.calls += calls
            first_seq += len(deal.events)

    def members_of(self, listener: str) -> list[str]:
        """Return the listener's attributes, and those of its methods that this game calls."""
        members = dict.fromkeys(self._deal_starts[0][1][listener])
        for call in self.calls:
            if call.listener == listener:
                members |= dict.fromkeys([*call.after, call.method])
        return list(members)

    def breakpoint(self, text: str) -> ListenerBreakpoint:
        """Read `Listener`, `Listener.on_event` or `Listener.attribute`."""
        name, _dot, member = text.strip().partition(".")
        listener = listener_named(name, [*self._deal_starts[0][1]])
        if member and member not in self.members_of(listener):
            raise unknown(N_("attribute or method"), member, self.members_of(listener))
        return ListenerBreakpoint(listener, member or None)

    def made_by(self, seq: int) -> int:
        """Return how many calls have been made once every listener has heard this event."""
        return sum(
            call.place < seq or (call.place == seq and not isinstance(call.event, Spoken))
            for call in self.calls
        )

    def attributes(self, deal: int, calls_made: int) -> dict[str, dict[str, Any]]:
        """Return each listener's attributes in the deal with this index, after so many calls."""
        first_call, attributes = self._deal_starts[deal]
        return attributes | {c.listener: c.after for c in self.calls[first_call:calls_made]}
