"""Read the keys of a scenario's `expect`, and check them against the events of a replay.

An offer is an entry of the key `legal`: the moves that should be legal at one step.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import field, frozen

from ..support.errors import NotationError, listed
from ..support.language import N_, _
from ..support.typed_text import folded
from ..table.events import DealScored, Event, MatchWon
from ..table.inspection import known_bonuses
from ..table.notation.cards import Card
from ..table.notation.moves import (
    LAY_DOWN,
    IllegalMove,
    Words,
    is_lay_down,
    read_move,
    read_play_token,
    tokens,
)
from ..table.notation.players import (
    NO_PLAYERS,
    Players,
    read_seat,
    read_team,
)
from ..table.notation.points import Pair, agrees
from ..table.notation.words import Bid, IllegalReason, Outcome, Seat, Team
from .counts import Count, read_count, times_text
from .lines import read_figures, read_moves, read_points, read_signed_points
from .model import Expectation, Offer, Script
from .nodes import (
    Items,
    Node,
    all_entries_of,
    entries_of,
    is_absent,
    is_empty,
    is_null,
    items_of,
    one_of,
    text_of,
)
from .patterns import Pattern, pattern_of, read_pattern
from .places import Place, ScenarioError
from .players import NOBODY


def _read_refused_move(text: str, players: Players = NO_PLAYERS) -> str | Words:
    if is_lay_down(text):
        return LAY_DOWN
    found = list(itertools.islice(tokens(text, players), 2))
    if len(found) == 1 and isinstance(words := read_play_token(found[0], players, None), Words):
        return words
    return read_move(text, None, players).action


ILLEGAL_READERS: dict[str, Callable[[str], Any]] = {
    "move": _read_refused_move,
    "reason": IllegalReason,
    "seat": Seat,
}
_read_illegal_key = one_of(N_("key of illegal"), ILLEGAL_READERS)


def _read_illegal(node: Node, players: Players) -> dict[str, Any]:
    example = "{move: 7C, reason: must_trump}"
    entries = entries_of(node, _read_illegal_key, example)
    if is_empty(node):
        raise node.error(
            _("illegal names no move or reason; write it as {example}").format(example=example)
        )
    readers: dict[str, Callable[[str], Any]] = ILLEGAL_READERS | {
        "move": partial(_read_refused_move, players=players),
        "seat": partial(read_seat, players=players),
    }
    return {key: text_of(value, readers[key]) for key, value in entries.items()}


def _read_offers(node: Node, players: Players) -> tuple[Offer | None, ...]:
    if not isinstance(node, Items):
        raise node.error(_("`legal` is a list, with an entry for each call and card"))
    return tuple(
        None if is_null(item) else Offer(read_moves(item, players), item.place)
        for item in node.items
    )


def offers_in(script: Script) -> Sequence[Offer | None]:
    """Return the offer for each step of a script, or None for a step that has none.

    Calls that follow from a `contract` line need no entries, so entries are matched from the end.
    """
    given = next((wanted.value for wanted in script.expect if wanted.key == "legal"), ())
    cards = sum(isinstance(step.move.action, Card) for step in script.steps)
    if len(given) != len(script.steps):
        given = given[max(0, len(given) - cards) :]
    return (*[None] * (len(script.steps) - len(given)), *given)


def check_offers(script: Script) -> None:
    """Refuse a `legal` list whose entries don't line up with the script's calls and cards."""
    given = next((wanted for wanted in script.expect if wanted.key == "legal"), None)
    if given is None:
        return
    steps, cards = script.steps, sum(isinstance(step.move.action, Card) for step in script.steps)
    if len(given.value) != len(steps) and not (script.contract and len(given.value) >= cards):
        raise ScenarioError(
            given.place,
            _(
                "`legal` has {entries} entries for {calls} calls and {cards} cards; give "
                "one for each, or null to skip one"
            ).format(entries=len(given.value), calls=len(steps) - cards, cards=cards),
        )
    for step, offer in zip(steps, offers_in(script), strict=True):
        if offer and any(type(move) is not type(step.move.action) for move in offer.moves):
            raise ScenarioError(
                offer.place,
                _("this entry of `legal` stands for {move}; check their order").format(
                    move=step.move
                ),
            )


def offer_failure(offer: Offer, legal: Sequence[Bid | Card]) -> "Failure | None":
    """Return a failure if the offer's moves are not just the legal ones."""
    if set(offer.moves) == set(legal):
        return None
    return Failure(offer.place, "legal", " ".join(offer.moves) or "none", " ".join(legal) or "none")


def read_winner(text: str, players: Players = NO_PLAYERS) -> Team | None:
    return None if folded(text) in NOBODY else read_team(text, players)


def read_team_or_nobody(node: Node, players: Players) -> Team | None:
    return text_of(node, partial(read_winner, players=players))


READERS: dict[str, Callable[[Node, Players], Any]] = {
    "outcome": lambda node, _players: text_of(node, Outcome),
    **dict.fromkeys(("declarations", "belots", "raw", "points"), read_figures),
    "hanging": lambda node, _players: text_of(node, read_points),
    "score": partial(read_figures, read=read_signed_points),  # a penalty may leave it below zero
    "winner": read_team_or_nobody,
    "events": read_pattern,
    "never": read_pattern,
    "counts": read_count,
    "illegal": _read_illegal,
    "legal": _read_offers,
}
"""The function that reads each key of `expect`."""
LISTS = ("events", "never", "counts")
"""The keys that hold a list of patterns. Each pattern becomes an expectation of its own."""
ANYWHERE = "anywhere"
"""A key that only code uses, and no file has. Its value is a pattern that some event must match, in
no order with `events`, or else a `Failure` that is reported under any rules."""
_MOST_SHOWN = 3
_read_key = one_of(N_("key of expect"), READERS)


def read_expect(node: Node, players: Players) -> tuple[Expectation, ...]:
    expectations = []
    for key, value in all_entries_of(node, _read_key, "{outcome: made}").items():
        # As the winner, null says that nobody has won.
        if (is_absent(value) and key != "winner") or (key == "legal" and is_null(value)):
            continue
        items = [value] if key not in LISTS else [] if is_null(value) else items_of(value)
        expectations += [
            Expectation(key, READERS[key](item, players), item.place) for item in items
        ]
    return tuple(wanted for wanted in expectations if wanted.value != {})


@frozen
class Failure:
    """A Failure is an expectation that does not hold, or an illegal move that was not expected.

    >>> from belot_table import loads, replay
    >>> (scenario,) = loads("{bids: pass pass pass pass, expect: {outcome: made}}")
    >>> (failure,) = replay(scenario).failures
    >>> failure.key, failure.expected, failure.actual
    ('outcome', 'made', 'passed')
    """

    place: Place
    key: str
    expected: str
    actual: str
    deal: int | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The number of the deal, from 1, or None for an expectation of a match as a whole."""
    seq: int | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The index in the match's log of the event at fault, if there is one."""

    def __str__(self) -> str:
        return _("{place}: {key}: expected {expected}; got {actual}").format(
            place=self.place, key=self.key, expected=self.expected, actual=self.actual
        )


def check(
    expect: Sequence[Expectation],
    deal: Sequence[Event] | None,
    events: Sequence[tuple[int, Event]],
    illegal: IllegalMove | None,
) -> Iterator[Failure]:
    """Yield the failures of one `expect`.

    `deal` has the events of the last deal that it covers, or is None if that deal was not reached.
    `events` has all the events that it covers, each with its index in the match's log. `illegal` is
    the refusal of the script's last move.
    """
    start = 0
    for wanted in expect:
        actual: str | None
        seq = None
        if wanted.key == "legal":  # it is checked as the moves are made
            continue
        if isinstance(wanted.value, Failure):
            yield wanted.value
            continue
        if deal is None:
            actual = _("nothing: the script stops before this deal")
        elif wanted.key in (*LISTS, ANYWHERE):
            try:
                start, actual, seq = _events_mismatch(wanted, events, start)
            except NotationError as error:  # a value that a user's own event can't have
                raise ScenarioError(wanted.place, str(error)) from None
        elif wanted.key == "illegal":
            actual = _refusal_mismatch(wanted.value, illegal)
        else:
            actual = _figure_mismatch(wanted, deal)
        if actual is not None:
            expected = (
                _("no {event}").format(event=wanted.value)
                if wanted.key == "never"
                else expected_text(wanted.value)
            )
            yield Failure(wanted.place, wanted.key, expected, actual, seq=seq)


def holds(
    expect: Sequence[Expectation], events: Sequence[Event], illegal: IllegalMove | None = None
) -> bool:
    """Tell whether one deal's events meet all these expectations."""
    has_patterns = any(wanted.key in LISTS or wanted.key == ANYWHERE for wanted in expect)
    numbered = list(enumerate(events)) if has_patterns else []
    return not any(check(expect, events, numbered, illegal))


def expected_text(value: object) -> str:
    if isinstance(value, dict):
        between = " : " if any(isinstance(key, Team) for key in value) else ", "
        return between.join(f"{key} {item}" for key, item in value.items())
    return "none" if value is None else str(value)


def known_figure(key: str, deal: Sequence[Event]) -> Any:
    """Return a field of `deal_scored`, or None if the deal has not come far enough to know it."""
    for event in reversed(deal):
        if isinstance(event, DealScored):
            return getattr(event, key)
    return known_bonuses(deal).get(key)


def _figure_mismatch(wanted: Expectation, deal: Sequence[Event]) -> str | None:
    """Return the actual figure as text if it is not the expected one, and otherwise None."""
    if wanted.key == "winner":
        winner = next((event.team for event in deal if type(event) is MatchWon), None)
        return None if winner is wanted.value else expected_text(winner)
    actual = known_figure(wanted.key, deal)
    if actual is None:
        if wanted.key == "declarations":
            return _("nothing: the script stops before the comparison")
        return _("nothing: the script stops before the deal is scored")
    is_met = agrees(wanted.value, actual) if isinstance(actual, Pair) else actual == wanted.value
    return None if is_met else str(actual)


def _refusal_mismatch(wanted: dict[str, Any], illegal: IllegalMove | None) -> str | None:
    """Return what happened as text if it is not the expected refusal, and otherwise None."""
    if illegal is None:
        return _("no refusal of the script's last move")
    if all(getattr(illegal, key) == value for key, value in wanted.items()):
        return None
    return str(illegal)


def _events_mismatch(
    wanted: Expectation, events: Sequence[tuple[int, Event]], start: int
) -> tuple[int, str | None, int | None]:
    """Check an expectation that has a pattern, and answer as `_seek` does."""
    if wanted.key == "events":
        return _seek(wanted.value, events, start)
    if wanted.key == ANYWHERE:
        return start, *_seek(wanted.value, events, 0)[1:]
    if wanted.key == "counts":
        return start, *_count_mismatch(wanted.value, events)
    matches = ((at, event) for at, event in events if wanted.value.matches(event, at))
    seq, forbidden = next(matches, (None, None))
    return start, None if forbidden is None else str(pattern_of(forbidden)), seq


def _count_mismatch(
    count: Count, events: Sequence[tuple[int, Event]]
) -> tuple[str | None, int | None]:
    """Describe the events that fit, unless their number is right.

    Also return the `seq` of the first event too many or, if none fits, of the nearest miss.
    """
    found = [(seq, event) for seq, event in events if count.pattern.matches(event, seq)]
    if len(found) == count.times:
        return None, None
    if not found:
        _start, nearest, seq = _seek(count.pattern, events, 0)
        if seq is None:
            return times_text(0), None
        return _("{times}; nearest: {events}").format(times=times_text(0), events=nearest), seq
    shown = [str(pattern_of(event)) for _seq, event in found[:_MOST_SHOWN]]
    shown += ["..."] * (len(found) > _MOST_SHOWN)
    seq = found[count.times][0] if len(found) > count.times else None
    return f"{times_text(len(found))}: {'; '.join(shown)}", seq


def _seek(
    pattern: Pattern, events: Sequence[tuple[int, Event]], start: int
) -> tuple[int, str | None, int | None]:
    """Look for a matching event from the index `start` on, and return three things.

    The first is the index from which to look for the next pattern. The others are None if there is
    a match. If not, they describe what was found instead, and give that event's `seq` if it has
    one.
    """
    for index in range(start, len(events)):
        seq, event = events[index]
        if pattern.matches(event, seq):
            return index + 1, None, None
    if early := [seq for seq, event in events[:start] if pattern.matches(event, seq)]:
        last = pattern_of(events[start - 1][1])
        return start, _("it, but not after {event}").format(event=last), early[0]
    alike = [(seq, event) for seq, event in events if pattern.event in (None, event.event)]
    if not alike:
        return start, _("no {event} at all").format(event=pattern.event), None
    fits = [sum(test.holds(event, seq) for test in pattern.conditions) for seq, event in alike]
    nearest = [entry for entry, fit in zip(alike, fits, strict=True) if fit == max(fits)][:2]
    return start, listed((pattern_of(event) for _seq, event in nearest), N_("and")), nearest[0][0]
