"""Turns the kernel's rows of numbers into the tables of deals and events."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...rules.belot import DISCARDED, RUFFED
from ...rules.cards import NOBODY
from ...table.notation.cards import CARDS
from ...table.notation.words import BIDS, KINDS, OUTCOMES, SEATS, SUITS, TEAMS
from ..tables import DEALS, EVENTS, Tables, pa
from . import kernel_deals as deals
from . import kernel_events as events
from .kernel_patterns import loss_reason

_PAIRS = {
    "declarations": deals.DECLARATIONS,
    "belots": deals.BELOTS,
    "raw": deals.RAW,
    "points": deals.POINTS,
    "score": deals.SCORE,
}
_CARD_LETTERS = np.array([f"{card} ".encode() for card in CARDS], "S3")
_HAND_LENGTH = 8 * 3 - 1


def tables_of_rows(arm: str, bots: Sequence[str], numbers: Any, rows: Any, listed: Any) -> Tables:
    """Return the tables of the deals with these numbers, from their rows and their events."""
    is_played, everywhere = rows[:, deals.CONTRACT] != NOBODY, np.zeros(len(rows), np.int64)
    columns = {
        "arm": _words([arm], everywhere),
        "game": everywhere + 1,
        "deal": numbers + 1,
        "bot_ns": _words(bots[:1], everywhere),
        "bot_ew": _words(bots[1:], everywhere),
        "dealer": _words(SEATS, rows[:, deals.DEALER]),
        "contract": _words(BIDS, rows[:, deals.CONTRACT], is_played),
        "declarer": _words(SEATS, rows[:, deals.DECLARER], is_played),
        "multiplier": pa.array(rows[:, deals.MULTIPLIER], mask=~is_played),
        "outcome": _words(OUTCOMES, rows[:, deals.OUTCOME]),
        "capot": _words(TEAMS, rows[:, deals.CAPOT], rows[:, deals.CAPOT] != NOBODY),
        "hanging": rows[:, deals.HANGING],
    }
    for name, column in _PAIRS.items():
        columns |= {f"{name}_{team.lower()}": rows[:, column + team.code] for team in TEAMS}
    for seat in SEATS:
        hand, five = rows[:, deals.HANDS + seat.code], rows[:, deals.FIRST_FIVE + seat.code]
        columns[f"hand_{seat.lower()}"] = _hands(five, hand ^ five)
    return Tables(_table(DEALS, columns), _table(EVENTS, _event_columns(arm, numbers, listed)))


def _event_columns(arm: str, numbers: Any, listed: Any) -> dict[str, Any]:
    deal, seq, event, trick, seat, value, more = np.ascontiguousarray(listed.T)
    everywhere, is_lost = np.zeros(len(listed), np.int64), event == events.BELOT_LOST
    return {
        "arm": _words([arm], everywhere),
        "game": everywhere + 1,
        "deal": numbers[deal] + 1,
        "seq": seq,
        "event": _words(events.NAMES, event),
        "trick": pa.array(trick, mask=trick == 0),
        "seat": _words(SEATS, seat, seat != NOBODY),
        "bid": _words(BIDS, value, event == events.BID),
        "card": _words(CARDS, value, event == events.PLAYED),
        "kind": _words(KINDS, value, event == events.DECLARED),
        "suit": _words(SUITS, value, is_lost | (event == events.BELOT)),
        "reason": _words([loss_reason(RUFFED), loss_reason(DISCARDED)], more - RUFFED, is_lost),
        "points": pa.array(value, mask=event != events.TRICK_WON),
    }


def _table(schema: Any, columns: dict[str, Any]) -> Any:
    """Return a table of the schema. A column that is not given is null."""
    size = len(columns["game"])
    arrays = [columns.get(field.name, pa.nulls(size, field.type)) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def _words(words: Sequence[str], codes: Any, where: Any = None) -> Any:
    """Return the column of the words with these codes. It is null outside `where`."""
    indices = pa.array(codes.astype(np.int32), mask=None if where is None else ~where)
    return pa.DictionaryArray.from_arrays(indices, pa.array(map(str, words)), safe=False)


def _hands(first: Any, last: Any) -> Any:
    """Return each hand as text, from the masks of its first five cards and its last three."""
    both = (first | last << 32).astype("<i8").view(np.uint8)
    cards = np.flatnonzero(np.unpackbits(both, bitorder="little")) % 32
    letters = _CARD_LETTERS[cards].view(np.uint8).reshape(len(first), _HAND_LENGTH + 1)[:, :-1]
    return pa.array(np.ascontiguousarray(letters).view(f"S{_HAND_LENGTH}").ravel(), pa.string())
