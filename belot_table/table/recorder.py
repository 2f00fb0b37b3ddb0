"""Play a deal again and record its transitions, its events and each call of a listener.

The recording is done by subclasses of `Flow` and `Log`, so a deal that is not traced pays nothing.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import Factory, define, frozen

from ..support.errors import BelotError, listed
from .deal import Deal
from .events import EVENT_TYPES, Event
from .flow import Flow
from .listeners.answers import checked_answers
from .listeners.attribute_values import as_data, attributes_of
from .listeners.base import Listener, Spoken, Tracker
from .listeners.decisions import DECISIONS
from .listeners.house_rules import name_of
from .log import Handler, Log, Route
from .machine import MOVE_TRIGGERS, TRANSITIONS, Phase
from .notation.moves import Move, Words

_CONDITIONS = {row["conditions"] for row in TRANSITIONS if "conditions" in row}


@frozen
class Decision:
    """A Decision is one question that a tracker was asked, such as `is_too_late`, as JSON data."""

    listener: str
    method: str
    arguments: list[Any]
    answer: Any


@frozen
class ListenerCall:
    """A ListenerCall is one listener hearing one event, or a player's words."""

    listener: str
    method: str
    event: Event
    place: int
    """The event's place in the deal's log. For words, it is that of the event before them."""
    answers: tuple[Event, ...]
    decisions: list[Decision]
    before: dict[str, Any]
    after: dict[str, Any]
    """The listener's attributes after the call, as JSON data."""

    @property
    def changed(self) -> dict[str, list[Any]]:
        """Each attribute that the call changed is mapped to its values before and after."""
        return {
            name: [self.before.get(name), self.after.get(name)]
            for name in self.before | self.after
            if self.before.get(name) != self.after.get(name)
        }


@define
class Transition:
    """A Transition is one trigger of the state machine. Within a state, `dest` is `source`."""

    trigger: str
    source: Phase
    dest: Phase
    place: int
    """The number of events that came before it."""
    trick: int | None
    move: Move | Words | None = None
    conditions: dict[str, bool] = Factory(dict)
    calls: list[ListenerCall] = Factory(list)
    """The listeners that heard what the player said."""
    decisions: list[Decision] = Factory(list)
    """What the machine asked next, such as whether the comparison is due."""


@frozen
class LoggedEvent:
    """A LoggedEvent is an event with its origin, and with the listeners that heard it."""

    event: Event
    place: int
    state: Phase
    trick: int | None
    by: str | None
    """The listener that gave the event, or None if the table did."""
    answers: int | None
    """The place of the event that it answers, or None if it answers words or no event."""
    calls: list[ListenerCall]
    decisions: list[Decision]
    """What the machine asked next."""


@frozen
class Recording:
    """A Recording is all that happened in a deal, in order."""

    entries: list[Transition | LoggedEvent]
    first_attributes: dict[str, dict[str, Any]]
    """Each listener's attributes before it heard anything, by its name."""

    @property
    def calls(self) -> list[ListenerCall]:
        return [call for entry in self.entries for call in entry.calls]


def recording_of(deal: Deal) -> Recording:
    """Return the recording of a deal so far. The deal itself is not touched."""
    flow = _RecordingFlow(deal._flow.setup, deal.moves)
    log = flow.recording_log
    if _outline(log.events) != _outline(deal.events):
        raise BelotError(
            f"{listed(deal.house_rules or ['the table'])} gives other events when the deal is "
            "played again. A rule's state must follow from the events: keep it on self, and set it "
            "in __init__, not in the class or the module"
        )
    entries: list[Transition | LoggedEvent] = []
    waiting, trick = log.transitions[::-1], None
    for place, event in enumerate(log.events):
        while waiting and waiting[-1].place == place:
            entries.append(transition := waiting.pop())
            trick = transition.trick
        origin = log.givers.get(place), log.answered.get(place)
        sequel = log.calls.get(place, []), log.decisions.get(place, [])
        entries.append(LoggedEvent(event, place, log.phases[place], trick, *origin, *sequel))
    return Recording(entries + waiting[::-1], log.first_attributes)


def _outline(events: Iterable[Event]) -> list[Event | str]:
    """Return the events, with only the name of a user's own, whose fields may never be equal."""
    return [event if event.event in EVENT_TYPES else event.event for event in events]


class _RecordingLog(Log):
    """A _RecordingLog wraps each listener's method, to note what a call answers and changes."""

    def __init__(self, listeners: Sequence[Listener]) -> None:
        super().__init__(listeners)
        self.first_attributes = {name_of(each): attributes_of(each) for each in listeners}
        self.transitions: list[Transition] = []
        self.calls: dict[int, list[ListenerCall]] = {}
        self.answered: dict[int, int] = {}
        """The place of each answer is mapped to that of the event which it answers."""
        self.decisions: dict[int, list[Decision]] = {}
        """The decisions that were asked outside any call, by the place of the event before."""
        self._decisions_of_call: list[Decision] | None = None
        for listener in listeners:
            for name in DECISIONS if isinstance(listener, Tracker) else ():
                if hasattr(listener, name):
                    setattr(listener, name, self._recorded_decision(listener, name))
        self._next_place = 0
        self._plain_routes, self.routes = self.routes, _RecordedRoutes(self)

    def emit(self, event: Event, phase: Phase) -> None:
        self._next_place = len(self.events) + 1
        super().emit(event, phase)

    def recorded_route(self, kind: type[Event]) -> Route:
        return tuple((place, self._recorded(method)) for place, method in self._plain_routes[kind])

    def _recorded(self, method: Handler) -> Handler:
        def record(listener: Listener, event: Event) -> Iterable[Event]:
            before, place = attributes_of(listener), len(self.events) - 1
            decisions = self._decisions_of_call = []
            answers = tuple(checked_answers(listener, method(listener, event) or ()))
            self._decisions_of_call = None
            after = attributes_of(listener)
            names = name_of(listener), f"on_{event.event}"
            call = ListenerCall(*names, event, place, answers, decisions, before, after)
            if isinstance(event, Spoken):
                self.transitions[-1].calls.append(call)
                return answers
            self.calls.setdefault(place, []).append(call)
            for _answer in answers:
                self.answered[self._next_place] = place
                self._next_place += 1
            return answers

        return record

    def _recorded_decision(self, listener: Listener, name: str) -> Callable[..., Any]:
        decide = getattr(listener, name)

        def record(*arguments: Any, **keywords: Any) -> Any:
            asked = as_data([*arguments, *keywords.values()])
            answer = decide(*arguments, **keywords)
            self._current_decisions().append(
                Decision(name_of(listener), name, asked, as_data(answer))
            )
            return answer

        return record

    def _current_decisions(self) -> list[Decision]:
        """Return the list of the call under way, or else of the latest transition or event."""
        if self._decisions_of_call is not None:
            return self._decisions_of_call
        if self.transitions and self.transitions[-1].place == len(self.events):
            return self.transitions[-1].decisions
        return self.decisions.setdefault(len(self.events) - 1, [])


class _RecordedRoutes(dict[type[Event], Route]):
    def __init__(self, log: _RecordingLog) -> None:
        self._log = log

    def __missing__(self, kind: type[Event]) -> Route:
        self[kind] = self._log.recorded_route(kind)
        return self[kind]


class _RecordingFlow(Flow):
    """A _RecordingFlow notes each trigger, the conditions that it meets and the state it enters."""

    def new_log(self, listeners: Sequence[Listener]) -> Log:
        self.recording_log = _RecordingLog(listeners)
        self._under_way: list[Transition] = []
        """An action may fire a further trigger, so several transitions can be under way."""
        return self.recording_log

    def take(self, move: Move | Words) -> None:
        self._begin("say" if isinstance(move, Words) else MOVE_TRIGGERS[self.phase], move)
        super().take(move)
        self._under_way.pop()

    def fire(self, trigger: str) -> None:
        self._begin(trigger, None)
        super().fire(trigger)
        self._under_way.pop()

    def _begin(self, trigger: str, move: Move | Words | None) -> None:
        trick = (self.tricks_won + bool(move)) if self.contract else None
        transition = Transition(trigger, self.phase, self.phase, len(self.log.events), trick, move)
        self.recording_log.transitions.append(transition)
        self._under_way.append(transition)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "phase" and getattr(self, "_under_way", None):
            self._under_way[-1].dest = value
        super().__setattr__(name, value)

    def _noted(self, condition: str) -> bool:
        holds: bool = getattr(super(), condition)()
        transition = self._under_way[-1]
        if transition.move is None:  # within a move, the flow asks for itself
            transition.conditions[condition] = holds
        return holds


for _name in _CONDITIONS:
    setattr(_RecordingFlow, _name, functools.partialmethod(_RecordingFlow._noted, _name))
