"""This module turns a deal's trace into the data that static/timeline.js draws.

The timeline is a sequence diagram. It has a "lane" for the machine, which is lane 0, and one for
each listener. A "point" is one row of it: an event, a player's words, or a change of the machine's
state. A "bar" shows how long a belot or a declaration was open.

A point does not repeat what its event's frame says (see `frame.py`), so the script is given the
deal's frames too. The data tells of all four hands: never send it to a seat in a deal under way.
"""

from collections.abc import Iterator
from typing import Any

from ...support.errors import BelotError, printable
from ...support.language import _, pgettext
from ...table import events as ev
from ...table.deal import Deal
from ...table.listeners.base import Spoken
from ...table.machine import Phase
from ...table.notation.names import say
from ...table.notation.phrases import NO_DETAIL, phrase_text
from ...table.notation.words import Claim
from ...table.recorder import LoggedEvent, Recording, Transition, recording_of
from ..terminal.traces import change_texts, decision_text, value_text
from .frame import ALL_HANDS
from .open_bonuses import OpenBonus, open_bonuses


def timeline_words() -> dict[str, Any]:
    """Return the words that static/timeline.js needs."""
    return {
        "machine": _("Machine"),
        "lanes": {
            "BelotTracker": _("Belots"),
            "DeclarationTracker": _("Declarations"),
            "Scorekeeper": _("Score"),
        },
        "states": {
            Phase.BIDDING: _("bidding"),
            Phase.FIRST_TRICK: _("first trick"),
            Phase.COMPARISON: _("comparison"),
            Phase.PLAY: pgettext("a state of the deal", "play"),
            Phase.SCORING: _("scoring"),
            Phase.FINISHED: _("finished"),
        },
        "open": _("Still open"),
        "gave": _("Given by {listener}, in answer to:"),
        "asked": _("Given by {listener}, when the machine asked for it."),
        "answered": _("Answers:"),
        "unchanged": _("Heard it, and changed nothing."),
        "unheard": _("No listener hears this."),
        "secret": _(
            "What a listener holds tells of all four hands, so a seat's view leaves it out."
        ),
    }


def timeline_of(deal: Deal) -> dict[str, Any]:
    """Return the deal's `lanes`, `points` and `bars`, or the `error` that keeps it from a trace."""
    try:
        recording = recording_of(deal)
    except BelotError as error:
        return {"error": str(error)}
    lanes = {name: lane for lane, name in enumerate(recording.first_attributes, 1)}
    return {
        "lanes": list(map(printable, lanes)),
        "points": list(_points(recording, lanes, len(deal.events))),
        "bars": [_bar(bonus, deal) for bonus in open_bonuses(deal.events, deal.rules)],
    }


def _points(recording: Recording, lanes: dict[str, int], events: int) -> Iterator[dict[str, Any]]:
    """Yield the points in order, each with only the keys that it needs:

    - `at` is the index of the frame that shows the table at the point.
    - An event that a listener gave has that lane as `by`, and as `cause` the index of the point
      that it answers.
    - Words have their `text`, and the views that may know them as `seen`.
    - A change of state has the new `state`.
    - `heard` has a list for each listener that was called: its lane, and a line for each change.
    - `decided` maps a lane to a line for each decision of its call.
    - `trigger` is the machine's trigger, with the conditions that it met.
    """
    count, trigger, last_change = 0, None, None
    point_of_event: dict[int | None, int] = {}
    point_of_words: dict[int, int] = {}  # by the identity of each event that answers them
    for entry in recording.entries:
        point: dict[str, Any]
        if isinstance(entry, LoggedEvent):
            point, point_of_event[entry.place] = {"at": entry.place}, count
            if entry.by:
                cause = point_of_words.pop(id(entry.event), last_change)
                point |= {"by": lanes[entry.by], "cause": point_of_event.get(entry.answers, cause)}
        elif entry.dest is not entry.source:
            # After a deal's last event comes its closing frame.
            at = entry.place if entry.place == events else entry.place - 1
            point, trigger, last_change = {"at": at, "state": entry.dest}, _trigger(entry), count
        elif entry.calls:
            point, trigger = _words(entry), _trigger(entry)
            point_of_words |= {id(event): count for call in entry.calls for event in call.answers}
        else:
            trigger = _trigger(entry)  # A call or a card shares the point of its event.
            continue
        more = {
            "heard": [[lanes[call.listener], *change_texts(call)] for call in entry.calls],
            "decided": {
                lanes[call.listener]: list(map(decision_text, call.decisions))
                for call in entry.calls
                if call.decisions
            },
            "trigger": trigger,
        }
        yield point | {key: value for key, value in more.items() if value}
        count, trigger = count + 1, None


def _trigger(transition: Transition) -> str:
    conditions = (
        f" [{name}: {value_text(holds)}]" for name, holds in transition.conditions.items()
    )
    return transition.trigger + "".join(conditions)


def _words(transition: Transition) -> dict[str, Any]:
    words = transition.calls[0].event
    assert isinstance(words, Spoken)
    template = _("{seat} says ({words}) with {card}")
    if words.card is None:
        template = _("{seat} says ({words}) with no card")
    said = "+".join(
        say(_("{kind}"), kind=claim) if detail == NO_DETAIL else phrase_text(claim, detail)
        for claim, detail in words.phrases
    )
    return {
        "at": transition.place - (words.card is None),
        "text": say(template, seat=words.seat, words=said, card=words.card),
        "seen": ALL_HANDS + words.seat,
    }


def _bar(bonus: OpenBonus, deal: Deal) -> dict[str, Any]:
    """Return a bar, whose `start` and `end` are indexes of frames. No other seat sees it."""
    is_belot = bonus.kind is Claim.BELOT
    name = say(_("{kind}"), kind=bonus.kind) + (f" {bonus.suit.symbol}" if is_belot else "")
    ending = None if bonus.end is None else deal.events[bonus.end]
    return {
        "label": say(_("{seat}: {bonus}"), seat=bonus.seat, bonus=name),
        "tone": "belot" if is_belot else "declaration",
        "start": bonus.start,
        "end": bonus.end,
        "lost": isinstance(ending, ev.BelotLost | ev.DeclarationWithheld),
        "seen": ALL_HANDS + bonus.seat,
    }
