"""What the hands may be: who holds or can't hold a card, and which cards were declared."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import declarations as rule
from ...rules.belot import belot_cards
from ...rules.bits import count, highest
from ...rules.cards import DECK, NO_TRUMPS, suit_cards, suit_of
from ...rules.options import Options
from ...scenario.memory import Memory, Spoken
from ...table.cards import cards_of, mask_of
from ...table.words import SEATS, Claim

_MOST_WORLDS = 3000


class Holdings(NamedTuple):
    held: tuple[int, ...] = (0, 0, 0, 0)
    barred: tuple[int, ...] = (0, 0, 0, 0)

    def told(self, seat: int, holds: int, lacks: int = 0) -> "Holdings":
        """With more that is known of one seat."""
        held, barred = list(self.held), [cards | holds for cards in self.barred]
        held[seat] |= holds
        barred[seat] = self.barred[seat] | lacks
        return Holdings(tuple(held), tuple(barred))

    def allows(self, seat: int, cards: int) -> bool:
        return not cards & self.barred[seat] and count(cards | self.held[seat]) <= 8

    def can_be_dealt(self) -> bool:
        """Hall's condition: any set of seats has enough cards open to it."""
        free, sets = DECK & ~sum(self.held), [(0, 0)]
        for held, barred in zip(self.held, self.barred, strict=True):
            if held & barred or (room := 8 - count(held)) < 0:
                return False
            sets += [(need + room, cards | free & ~barred) for need, cards in sets]
        return all(need <= cards.bit_count() for need, cards in sets)


class World(NamedTuple):
    """One way in which the declarations may have been."""

    holdings: Holdings
    announced: tuple[rule.Held, ...] = ()
    """By seat, or empty if too little is known."""
    spoken: tuple[int, ...] = ()
    """The cards of each thing that is remembered as declared, seat by seat."""


def worlds(memory: Memory, contract: int, known: Holdings, options: Options) -> list[World]:
    """If there are too many, just one that says nothing of the declarations."""
    found = [World(known)]
    # The exact ones go first, since they narrow the others.
    ways = {s: list(_ways_of_seat(memory, s, contract, known, options)) for s in range(4)}
    parts: list[tuple[Holdings, dict[int, _Way]]] = [(known, {})]
    for seat in sorted(ways, key=lambda seat: len(ways[seat])):
        if len(ways[seat]) > _MOST_WORLDS or len(parts) * len(ways[seat]) > 8 * _MOST_WORLDS:
            return found
        parts = [
            (holdings.told(seat, way.holds, way.lacks), chosen | {seat: way})
            for holdings, chosen in parts
            for way in ways[seat]
            if holdings.allows(seat, way.holds) and not way.lacks & holdings.held[seat]
        ]
        if len(parts) > _MOST_WORLDS:
            return found
    return [
        World(
            holdings,
            tuple(chosen[seat].announced for seat in range(4)),
            tuple(cards for seat in range(4) for cards in chosen[seat].spoken),
        )
        for holdings, chosen in parts
        if holdings.can_be_dealt()
    ]


class _Way(NamedTuple):
    holds: int = 0
    lacks: int = 0
    announced: rule.Held = (0, 0)
    spoken: tuple[int, ...] = ()


def _ways_of_seat(
    memory: Memory, seat: int, contract: int, known: Holdings, options: Options
) -> Iterator[_Way]:
    """It stops once there are too many."""
    if SEATS[seat] in memory.declared:
        ways = _spoken_ways(memory.declared[SEATS[seat]], seat, contract, known, options)
        yield from itertools.islice(ways, _MOST_WORLDS + 1)
    elif contract == NO_TRUMPS:
        yield _Way()
    else:
        free = cards_of(DECK & ~known.barred[seat] & ~known.held[seat])
        room = max(0, 8 - count(known.held[seat]))
        if math.comb(len(free), room) > _MOST_WORLDS:
            yield from [_Way()] * (_MOST_WORLDS + 1)
            return
        for cards in itertools.combinations(free, room):
            hand = known.held[seat] | mask_of(cards)
            yield _Way(hand, 0, rule.declarable(contract, hand, options))


def _spoken_ways(
    spoken: Sequence[Spoken], seat: int, contract: int, known: Holdings, options: Options
) -> Iterator[_Way]:
    def extended(chosen: tuple[int, ...], holds: int) -> Iterator[_Way]:
        if len(chosen) < len(spoken):
            for cards in _cards_for(spoken[len(chosen)], contract):
                if cards not in chosen and known.allows(seat, holds | cards):
                    yield from extended((*chosen, cards), holds | cards)
            return
        declared = [cards for cards in chosen if count(cards) > 2]
        fours = sum(cards for cards in declared if rule.kind_of(cards) == rule.FOUR)
        runs = [cards for cards in declared if rule.kind_of(cards) != rule.FOUR]
        # A run is announced whole: all that the hand has in a row, less what a four has taken.
        beside = rule.runs_beside(holds, fours, options)
        taken = fours & ~rule.runs_beside(DECK, fours, options)
        lacks = sum({1 << card.code for run in runs for card in cards_of(rule.neighbours(run))})
        apart = count(sum(runs)) == sum(map(count, runs)) and not lacks & ~taken & holds
        if apart and all(run & beside == run and not run & taken for run in runs):
            yield _Way(holds, lacks & ~taken, (fours, sum(runs)), chosen)

    return extended((), 0)


def _cards_for(spoken: Spoken, contract: int) -> list[int]:
    if spoken.kinds == (Claim.BELOT,):
        found = [belot_cards(contract, suit_cards(suit)) for suit in range(4)]
    else:
        found = [cards for kind in spoken.kinds for cards in _SHAPES[kind.code]]
    return [
        cards
        for cards in (found if contract != NO_TRUMPS else ())
        if cards
        and (spoken.rank is None or highest(cards) & 7 == spoken.rank.code)
        and (spoken.suit is None or suit_of(highest(cards)) == spoken.suit.code)
        and (spoken.points is None or rule.points_of(cards) == spoken.points)
    ]


_SHAPES = [rule.shapes(kind) for kind in range(4)]
_SHAPES[rule.QUINTE] = [
    (1 << length) - 1 << start
    for length in range(5, 9)
    for start in range(32)
    if start % 8 + length <= 8
]
