"""Cut a deal's script down to the fewest moves and words that still show what was looked for."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from ..scenario.auctions import shortest_auction
from ..scenario.model import Expectation, Scenario, hands_of, script_of
from ..scenario.patterns import Pattern, one_each, pattern_of
from ..scenario.runner import replay
from ..scenario.writer import record
from ..table.events import ContractSet, Event
from ..table.notation.moves import Move, Words, details_of, move_with
from ..table.notation.phrases import NO_DETAIL, Detail, Phrase
from ..table.notation.points import ZERO
from ..table.notation.words import Bid

Moves = Sequence[Move | Words]
Shows = Callable[[Scenario], bool]
"""This tells whether a scenario still shows what was looked for."""


def playing(scenario: Scenario, moves: Moves) -> Scenario:
    """Return the scenario of one deal with these moves in place of its own, and no expectations."""
    return evolve(scenario, deals=(script_of(hands_of(scenario.deals[0]), None, moves),))


def is_call(move: Move | Words) -> bool:
    return isinstance(move, Move) and isinstance(move.action, Bid)


def with_direct_auction(
    scenario: Scenario, moves: Moves, contract: ContractSet, shows: Shows
) -> Moves:
    """Return the moves with the fewest calls that give this contract, if they still show it."""
    calls = shortest_auction(scenario.dealer, contract, scenario.rules)
    direct = [*calls, *(move for move in moves if not is_call(move))]
    return direct if shows(playing(scenario, direct)) else moves


def shortest_start(scenario: Scenario, moves: Moves, kept: int, shows: Shows) -> Moves:
    """Return the moves up to the one that shows it. The first `kept` of them always stay."""
    ends = range(len(moves))
    end = bisect.bisect_left(ends, True, kept, key=lambda n: shows(playing(scenario, moves[:n])))
    return moves[:end]


def with_earlier_words(scenario: Scenario, moves: Moves, kept: int, shows: Shows) -> Moves:
    """Return the moves without the cards that the closing words, if any, need not wait for."""
    cards = [n for n, move in enumerate(moves) if isinstance(move, Move) and not is_call(move)]
    for place in cards if moves and isinstance(moves[-1], Words) else ():
        if place >= kept and shows(playing(scenario, fewer := [*moves[:place], moves[-1]])):
            return fewer
    return moves


def without_idle_words(
    scenario: Scenario, moves: Moves, kept: int, shows: Shows, *, in_part: bool
) -> Moves:
    """Return the moves without the words that are not needed, after the first `kept` moves.

    With `in_part`, words that can't go whole may lose a claim or a detail.
    """
    place = kept
    while place < len(moves):
        for quieter in _quieter(moves[place], in_part):
            fewer = [*moves[:place], *quieter, *moves[place + 1 :]]
            if shows(playing(scenario, fewer)):
                moves = fewer
                break
        else:
            place += 1
    return moves


def _quieter(move: Move | Words, in_part: bool) -> Iterator[Moves]:
    """Yield what could stand in place of a move, with less said. The least said comes first."""
    details = move.details if isinstance(move, Words) else details_of(move)
    phrases = list(zip(move.claims, details, strict=True))
    if phrases:
        yield _saying(move, [])
    for place, (claim, detail) in enumerate(phrases if in_part else ()):
        if len(phrases) > 1:
            yield _saying(move, [*phrases[:place], *phrases[place + 1 :]])
        for vaguer in (NO_DETAIL, Detail(detail.rank)):
            if vaguer != detail:
                yield _saying(move, [*phrases[:place], (claim, vaguer), *phrases[place + 1 :]])


def _saying(move: Move | Words, phrases: list[Phrase]) -> Moves:
    if isinstance(move, Move):
        return [move_with(move.action, phrases)]
    claims = tuple(claim for claim, _detail in phrases)
    return [Words(move.seat, claims, tuple(detail for _claim, detail in phrases))] if claims else []


def matched(wanted: Sequence[Pattern], events: Sequence[Event]) -> list[int]:
    """Return the places of the earliest events that give each pattern one of its own, or none."""
    if not all(any(map(p.matches, events, itertools.count())) for p in wanted):
        return []
    return one_each(len(wanted), len(events), lambda n, at: wanted[n].matches(events[at], at))


def on_a_blank_sheet(scenario: Scenario, shows: Shows) -> Scenario:
    """Return the scenario without a score or hanging points, unless it needs them."""
    return fresh if shows(fresh := evolve(scenario, score=ZERO, hanging=0)) else scenario


def with_expectations(scenario: Scenario, wanted: list[Pattern], title: str) -> Scenario:
    """Return the scenario with a title, and expecting its results and what the patterns fit."""
    result = replay(scenario)
    events = result.events
    expect = list(record(result.deal).deals[0].expect)
    expect += (Expectation("events", pattern_of(events[at])) for at in matched(wanted, events))
    if refused := result.illegal:
        expect.append(Expectation("illegal", {"move": refused.move, "reason": refused.reason}))
    return evolve(scenario, title=title, deals=(evolve(scenario.deals[0], expect=tuple(expect)),))
