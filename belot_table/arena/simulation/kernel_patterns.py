"""Counts the events that fit a pattern, in the rows of `kernel_events`.

A field has few values. So each condition is asked once about each value, as it would be about an
event, and NumPy looks the rows up in its answers.
"""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ...rules.cards import NOBODY
from ...scenario.patterns import Condition, Pattern, ShownCondition
from ...table.notation.cards import CARDS, mask_of
from ...table.notation.points import Pair
from ...table.notation.words import (
    BIDS,
    KINDS,
    OUTCOMES,
    SEATS,
    SUITS,
    TEAMS,
    Decider,
    LossReason,
    Manner,
)
from . import kernel_deals as deals
from . import kernel_events as events


class Field(NamedTuple):
    """A Field says where an event's field is kept, and what its number stands for."""

    column: int
    meaning: Callable[[int], Any] = int
    of_deal: bool = False
    """This is true if the column is one of the deal's row, and not of the event's."""


def _deciders(digits: int) -> tuple[Decider, ...]:
    return tuple(tuple(Decider)[digit - 1] for digit in divmod(digits, 16) if digit)


def _both(points: int) -> Pair:
    """Return a pair that has these points for whichever team a condition asks about."""
    return Pair(points, points)


def loss_reason(manner: int) -> LossReason:
    return LossReason(tuple(Manner)[manner])


_FIELDS: dict[str | tuple[int, str], Field] = {
    "seq": Field(events.SEQ),
    "trick": Field(events.TRICK),
    "seat": Field(events.SEAT, SEATS.__getitem__),
    "bid": Field(events.VALUE, BIDS.__getitem__),
    "card": Field(events.VALUE, CARDS.__getitem__),
    "kind": Field(events.VALUE, KINDS.__getitem__),
    "suit": Field(events.VALUE, SUITS.__getitem__),
    "reason": Field(events.MORE, loss_reason),
    "decided_by": Field(events.VALUE, _deciders),
    (events.TRICK_WON, "points"): Field(events.VALUE),
    (events.SHOWN, "kind"): Field(events.MORE, lambda more: KINDS[more % 4]),
    (events.SHOWN, "counts"): Field(events.MORE, lambda more: more >= 4),
    "dealer": Field(deals.DEALER, SEATS.__getitem__, of_deal=True),
    "contract": Field(deals.CONTRACT, BIDS.__getitem__, of_deal=True),
    "declarer": Field(deals.DECLARER, SEATS.__getitem__, of_deal=True),
    "multiplier": Field(deals.MULTIPLIER, of_deal=True),
    "outcome": Field(deals.OUTCOME, OUTCOMES.__getitem__, of_deal=True),
    "hanging": Field(deals.HANGING, of_deal=True),
    "team": Field(deals.WINNER, TEAMS.__getitem__, of_deal=True),
    "capot": Field(deals.CAPOT, lambda team: None if team == NOBODY else TEAMS[team], of_deal=True),
    "declarations": Field(deals.DECLARATIONS, _both, of_deal=True),
    (events.COMPARED, "points"): Field(deals.DECLARATIONS, _both, of_deal=True),
    "belots": Field(deals.BELOTS, _both, of_deal=True),
    "raw": Field(deals.RAW, _both, of_deal=True),
    "points": Field(deals.POINTS, _both, of_deal=True),
    "score": Field(deals.SCORE, _both, of_deal=True),
}
"""A field is found by its event and its name, or else by its name alone."""


def events_wanted(patterns: list[Pattern]) -> int:
    """Return the set of the kinds of row that these patterns look at."""
    names = {pattern.event for pattern in patterns}
    wanted = sum(1 << code for code, name in enumerate(events.NAMES) if name in names)
    return wanted | (wanted >> events.COMPARED & 1) << events.SHOWN


def count_matches(pattern: Pattern, listed: Any, rows: Any) -> Any:
    """Return the number of events that fit the pattern, for each of the deals' `rows`."""
    if pattern.event not in events.NAMES:
        return np.zeros(len(rows), np.int64)
    return _count(events.NAMES.index(pattern.event), pattern.conditions, listed, rows)


def _count(event: int, conditions: tuple[Condition, ...], listed: Any, rows: Any) -> Any:
    places = np.flatnonzero(listed[:, events.EVENT] == event)
    for condition in conditions:
        if len(places):
            places = places[_holds(condition, event, listed, places, rows)]
    return np.bincount(listed[places, events.DEAL], minlength=len(rows))


def _holds(condition: Condition, event: int, listed: Any, places: Any, rows: Any) -> Any:
    """Return whether the condition holds, for the event at each of these places."""
    if isinstance(condition, ShownCondition):
        shown = _count(events.SHOWN, condition.values, listed, rows)
        return shown[listed[places, events.DEAL]] > 0
    if condition.field == "cards":
        return _has_cards(condition, listed[places, events.VALUE])
    field = _FIELDS.get((event, condition.field)) or _FIELDS[condition.field]
    column = field.column + (condition.team.code if condition.team else 0)
    values = rows[listed[places, events.DEAL], column] if field.of_deal else listed[places, column]
    answers = np.zeros(values.max() - (lowest := values.min()) + 1, bool)
    for offset in np.flatnonzero(np.bincount(values - lowest)).tolist():
        answers[offset] = _holds_for(condition, field, int(lowest) + offset)
    return answers[values - lowest]


@functools.lru_cache(maxsize=2**14)
def _holds_for(condition: Condition, field: Field, number: int) -> bool:
    return condition.holds(SimpleNamespace(**{condition.field: field.meaning(number)}), number)


def _has_cards(condition: Condition, masks: Any) -> Any:
    """Test a field of cards, which has too many values to be asked about one by one."""
    fits = np.zeros(len(masks), bool)
    for wanted in condition.values:
        if not isinstance(wanted, tuple):
            fits |= masks >> wanted.code & 1 == 1
        elif len(set(wanted)) == len(wanted):
            fits |= masks == mask_of(wanted)
    return fits == (condition.sign == "=")
