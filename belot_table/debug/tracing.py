"""`trace` tells what the machine and each listener did in a game, in order.

`traced_deals` gives the entries of each deal, cut down to what is asked for. `trace` turns them
into the records of `belot trace --json`.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from attrs import asdict, evolve, frozen

from ..scenario.explanations.rulings import deals_of
from ..scenario.patterns import Pattern, parse_pattern
from ..scenario.runner import Replay
from ..support.errors import BelotError, unknown
from ..support.language import N_
from ..table.deal import Deal
from ..table.events import record_of
from ..table.match import Match
from ..table.notation.moves import Move, Words
from ..table.notation.players import NO_PLAYERS, read_seat
from ..table.notation.words import Seat
from ..table.recorder import ListenerCall, LoggedEvent, Transition, recording_of

Entry = Transition | LoggedEvent


@frozen(kw_only=True)
class Narrowing:
    """A Narrowing says which part of a trace is wanted. An entry must fit all that is given."""

    seat: str | None = None
    deal: int | None = None
    trick: int | None = None
    listener: str | None = None
    pattern: str | None = None


def trace(
    game: Replay | Match | Deal,
    *,
    seat: str | None = None,
    deal: int | None = None,
    trick: int | None = None,
    listener: str | None = None,
    pattern: str | None = None,
) -> list[dict[str, Any]]:
    """Return a record for each transition and each event of a game, as JSON data.

    The keywords narrow it, as the flags of `belot trace` do.

    >>> from belot_table import loads, replay
    >>> [scenario] = loads("{sketch: true, contract: hearts by S, hands: {S: QH}, tricks: [KH]}")
    >>> card, belot = trace(replay(scenario), pattern="belot_announced")
    >>> belot["by"], belot["answers"] == card["seq"]
    ('BelotTracker', True)
    >>> belot["heard"][0]
    {'listener': 'BelotTracker', 'changed': {'open_belots': [{'hearts': 'S'}, {}]}}
    """
    wanted = Narrowing(seat=seat, deal=deal, trick=trick, listener=listener, pattern=pattern)
    return records_of(traced_deals(game, wanted))


def traced_deals(game: Replay | Match | Deal, wanted: Narrowing) -> dict[int, list[Entry]]:
    """Return the wanted entries of each deal, by the deal's number from 1.

    An event's `place` and `answers` are counted through the whole game, as its `seq` is.
    """
    deals = deals_of(game)
    players = game.scenario.players if isinstance(game, Replay) else NO_PLAYERS
    seat = None if wanted.seat is None else read_seat(wanted.seat, players)
    pattern = None if wanted.pattern is None else parse_pattern(wanted.pattern, players)
    if wanted.deal is not None and not 1 <= wanted.deal <= len(deals):
        raise BelotError(f"there is no deal {wanted.deal}; give 1 to {len(deals)}")
    traced, first_seq = {}, 0
    for number, deal in enumerate(deals, 1):
        if wanted.deal in (None, number):
            recording = recording_of(deal)
            entries = list(_as_seen(recording.entries, seat, first_seq))
            if pattern:
                entries = _around(entries, pattern)
            if wanted.listener is not None:
                name = listener_named(wanted.listener, [*recording.first_attributes])
                entries = list(_of_listener(entries, name))
            traced[number] = [entry for entry in entries if wanted.trick in (None, entry.trick)]
        first_seq += sum(seat is None or event.seen_by(seat) for event in deal.events)
    return traced


def listener_named(text: str, names: Sequence[str]) -> str:
    """Return the listener's class name as it is spelt among the names, or refuse an unknown one."""
    for name in names:
        if name.casefold() == text.casefold():
            return name
    raise unknown(N_("listener"), text, names)


def _as_seen(entries: list[Entry], seat: Seat | None, first_seq: int) -> Iterator[Entry]:
    """Yield the entries that a seat may know, or all for None, with the events numbered anew.

    A listener's state tells of all four hands, so a seat sees no call. Nor does it see what other
    players say, except as the events that follow.
    """
    seqs: dict[int | None, int] = {}
    for entry in entries:
        if isinstance(entry, LoggedEvent):
            if seat is None or entry.event.seen_by(seat):
                seqs[entry.place] = seq = first_seq + len(seqs)
                entry = evolve(entry, place=seq, answers=seqs.get(entry.answers))
                yield evolve(entry, calls=[], decisions=[]) if seat else entry
        elif seat is None:
            yield entry
        elif not isinstance(entry.move, Words):
            yield evolve(entry, move=entry.move and Move(entry.move.action), calls=[], decisions=[])
        elif entry.move.seat is seat:
            yield evolve(entry, calls=[], decisions=[])


def _around(entries: list[Entry], pattern: Pattern) -> list[Entry]:
    """Return the events that fit the pattern, with the events, words and decisions that led to
    them."""
    events = {entry.place: entry for entry in entries if isinstance(entry, LoggedEvent)}
    kept: set[int] = set()
    for entry in events.values():
        cause = entry if pattern.matches(entry.event, entry.place) else None
        while cause:
            kept.add(cause.place)
            cause = None if cause.answers is None else events[cause.answers]
    shown = {id(events[place].event) for place in kept}

    def is_wanted(entry: Entry, following: Entry | None) -> bool:
        if isinstance(entry, LoggedEvent):
            return entry.place in kept
        if entry.decisions and isinstance(following, LoggedEvent) and following.place in kept:
            return True
        return any(id(answer) in shown for call in entry.calls for answer in call.answers)

    return [entry for entry, after in zip_longest(entries, entries[1:]) if is_wanted(entry, after)]


def _of_listener(entries: list[Entry], name: str) -> Iterator[Entry]:
    """Yield what the listener heard or gave, without the other listeners' calls."""
    for entry in entries:
        calls = [call for call in entry.calls if call.listener == name]
        decisions = [decision for decision in entry.decisions if decision.listener == name]
        if calls or decisions or (isinstance(entry, LoggedEvent) and entry.by == name):
            yield evolve(entry, calls=calls, decisions=decisions)


def records_of(traced: dict[int, list[Entry]]) -> list[dict[str, Any]]:
    return [
        _transition_record(entry, number)
        if isinstance(entry, Transition)
        else _event_record(entry, number)
        for number, entries in traced.items()
        for entry in entries
    ]


def _transition_record(transition: Transition, deal: int) -> dict[str, Any]:
    return {
        "trigger": transition.trigger,
        "source": str(transition.source),
        "dest": str(transition.dest),
        "conditions": transition.conditions,
        "move": transition.move and str(transition.move),
        "heard": _heard(transition.calls),
        "decisions": _decisions(transition),
        "deal": deal,
    }


def _event_record(entry: LoggedEvent, deal: int) -> dict[str, Any]:
    record = record_of(entry.event, entry.place)
    added = {
        "state": str(entry.state),
        "by": entry.by or "table",
        "answers": entry.answers,
        "heard": _heard(entry.calls),
        "decisions": _decisions(entry),
        "deal": deal,
    }
    if clashes := record.keys() & {*added, "trigger"}:
        name = type(entry.event).__name__
        raise BelotError(f"a trace has a key `{min(clashes)}` of its own; rename it in {name}")
    return record | added


def _heard(calls: list[ListenerCall]) -> list[dict[str, Any]]:
    return [{"listener": call.listener, "changed": call.changed} for call in calls]


def _decisions(entry: Entry) -> list[dict[str, Any]]:
    within_calls = (decision for call in entry.calls for decision in call.decisions)
    return [asdict(decision) for decision in (*within_calls, *entry.decisions)]
