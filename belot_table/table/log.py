"""A deal's log keeps its events, and passes each one to the listeners that hear it."""

import copy
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..support.errors import HouseRuleError
from .events import Event
from .listeners.answers import checked_answers
from .listeners.base import Listener, Spoken
from .machine import Phase
from .notation.words import SEATS

_LONGEST_CHAIN = 1000
Handler = Callable[[Any, Event], Iterable[Event] | None]
Route = tuple[tuple[int, Handler], ...]
"""A Route has the listeners that hear one kind of event: the place and the method of each."""


class _Routes(dict[type[Event], Route]):
    """_Routes maps each kind of event to its route. A subclass of an event is heard as that event,
    unless the listener has a method for the subclass."""

    def __init__(self, kinds: tuple[type[Listener], ...]) -> None:
        self._kinds = kinds

    def __missing__(self, event: type[Event]) -> Route:
        names = [f"on_{kind.event}" for kind in event.__mro__ if hasattr(kind, "event")]
        methods = [
            next((getattr(kind, name) for name in names if hasattr(kind, name)), None)
            for kind in self._kinds
        ]
        self[event] = tuple((place, method) for place, method in enumerate(methods) if method)
        return self[event]


_routes = functools.lru_cache(maxsize=64)(_Routes)


class Log:
    """A Log holds a deal's events in order, both all of them and those that each seat may see."""

    def __init__(self, listeners: Sequence[Listener]) -> None:
        self.listeners = listeners
        self.events: list[Event] = []
        self.phases: list[Phase] = []
        """The machine's state at each event."""
        self.givers: dict[int, str] = {}
        """The class name of the listener that gave an event, by the event's place in the log."""
        self.seen: tuple[list[Event], ...] = ([], [], [], [])
        """The events that each seat may see."""
        self.routes: Mapping[type[Event], Route] = _routes(tuple(map(type, listeners)))

    def emit(self, event: Event, phase: Phase) -> None:
        """Log an event, then the listeners' answers to it, first in, first out."""
        queue, first = [event], len(self.events)
        south, east, north, west = self.seen
        for event in queue:
            self.events.append(event)
            self.phases.append(phase)
            if not event.secret:
                south.append(event)
                east.append(event)
                north.append(event)
                west.append(event)
            elif seat := getattr(event, "seat", None):
                self.seen[SEATS.index(seat)].append(event)
            for place, method in self.routes[type(event)]:
                if answers := method(self.listeners[place], event):
                    self._enqueue(queue, first, answers, self.listeners[place])

    def emit_from(self, listener: Listener, events: Iterable[Event], phase: Phase) -> None:
        """Emit the events that a listener gave when it was asked, or in answer to words."""
        for event in checked_answers(listener, events):
            self.givers[len(self.events)] = type(listener).__name__
            self.emit(event, phase)

    def whisper(self, words: Spoken) -> list[tuple[Listener, list[Event]]]:
        """Tell the listeners what a player says, without logging it, and return their answers."""
        answered = []
        for place, method in self.routes[Spoken]:
            listener = self.listeners[place]
            if answers := method(listener, words):
                answered.append((listener, list(checked_answers(listener, answers))))
        return answered

    def fork(self, listeners: Sequence[Listener]) -> "Log":
        twin = copy.copy(self)
        twin.listeners = listeners
        twin.events = self.events.copy()
        twin.phases = self.phases.copy()
        twin.givers = self.givers.copy()
        twin.seen = tuple(seen.copy() for seen in self.seen)
        return twin

    def _enqueue(
        self, queue: list[Event], first: int, answers: Iterable[Event], listener: Listener
    ) -> None:
        """Add a listener's answers to the queue, whose head has the place `first` in the log."""
        name = type(listener).__name__
        for answer in checked_answers(listener, answers):
            if len(queue) == _LONGEST_CHAIN:
                raise HouseRuleError(
                    f"one event set off {_LONGEST_CHAIN} more; is {name} answering its own events?"
                )
            self.givers[first + len(queue)] = name
            queue.append(answer)
