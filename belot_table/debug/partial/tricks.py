"""What follows from the remembered tricks alone: their leaders, their cards' holders, and what
became of each belot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from ...kernel.position import advance, opening
from ...rules import belot
from ...rules.bits import lowest
from ...rules.cards import suit_cards, suit_of
from ...rules.options import Options
from ...scenario.memory import Memory, Spoken, Trick, spoken
from ...table.moves import Move, details_of
from ...table.words import KINDS, SEATS, Claim, Seat
from .hands import Holdings


def placed(memory: Memory, contract: int, options: Options) -> Memory:
    """With each leader that is known. A trick follows the one before, or is the first, unless its
    seats say that it can't be, or are all that says where it belongs."""
    holders: dict[str, Seat] = {card: seat for seat, card in memory.hands}
    due = memory.dealer.next if memory.dealer else None
    tricks: list[Trick] = []
    for trick in memory.tricks:
        seats = [(n, holders.get(move.action)) for n, move in enumerate(trick.moves) if move]
        by_hands = next((SEATS[(seat.code - n) % 4] for n, seat in seats if seat), None)
        leader = trick.leader or by_hands
        adrift = leader is not due if due and leader else not tricks and not memory.dealer
        gap = len(memory.tricks) < 8 and (trick.after_gap or adrift)
        leader = leader or (None if gap else due)
        tricks.append(evolve(trick, leader=leader, after_gap=gap))
        due = None
        if leader and all(trick.moves):
            at = opening(contract, leader.code, options)
            for move in filter(None, trick.moves):
                at = advance(at, move.action.code)
            due = SEATS[at.seat]
    return evolve(memory, tricks=tuple(tricks), declared={**_said_first(tricks), **memory.declared})


def _said_first(tricks: Sequence[Trick]) -> dict[Seat, tuple[Spoken, ...]]:
    """Declarations that are named with a card of the first trick."""
    if not tricks or tricks[0].after_gap or not (leader := tricks[0].leader):
        return {}
    return {
        SEATS[(leader.code + n) % 4]: tuple(
            spoken(claim, detail, tricks[0].place)
            for claim, detail in zip(move.claims, details_of(move), strict=True)
            if claim in KINDS
        )
        for n, move in enumerate(tricks[0].moves)
        if move and {*move.claims} & {*KINDS, Claim.SILENT}
    }


def holdings_in(memory: Memory, contract: int) -> Holdings:
    known = Holdings()
    for seat, card in memory.hands:
        known = known.told(seat.code, 1 << card.code)
    for trick in memory.tricks:
        for n, move in enumerate(trick.moves):
            if move and trick.leader:
                known = known.told((trick.leader.code + n) % 4, cards_shown(move, contract))
    return known


def cards_shown(move: Move, contract: int) -> int:
    """The card, and the other of its pair if a belot is claimed with it."""
    pair = pair_of(contract, suit_of(move.action.code))
    return (
        pair
        if Claim.BELOT in move.claims and pair >> move.action.code & 1
        else 1 << move.action.code
    )


def pair_of(contract: int, suit: int) -> int:
    return belot.belot_cards(contract, suit_cards(suit))


def keeps_quiet(move: Move | None) -> bool:
    return move is not None and Claim.SILENT in move.claims and Claim.BELOT not in move.claims


class Fate(NamedTuple):
    """Of one suit's king and queen in one hand."""

    seat: int
    manner: int
    scores: bool
    move: Move | None
    """The first of the two, if it is remembered."""


def fates(
    memory: Memory, contract: int, suit: int, known: Holdings, options: Options
) -> set[Fate | None]:
    """None stands for the two cards in different hands."""
    pair = pair_of(contract, suit)
    holders = [s for s in range(4) if known.told(s, pair).can_be_dealt()]
    found: set[Fate | None] = {
        Fate(seat, manner, belot.belot_stands(manner, options) and not keeps_quiet(move), move)
        for seat in holders
        for manner, move in _first_plays(memory, contract, pair, seat)
    }
    queen = 1 << lowest(pair)
    if any(known.told(seat, queen, pair ^ queen).can_be_dealt() for seat in range(4)):
        found.add(None)
    return found


def _first_plays(
    memory: Memory, contract: int, pair: int, seat: int
) -> Iterator[tuple[int, Move | None]]:
    """Each way in which the seat may have played the first card of the pair."""
    card, suits = lowest(pair), range(4)
    anyhow = [
        (belot.manner_of(contract, card, leads, s), None) for leads in (True, False) for s in suits
    ]
    remembered = [m for t in memory.tricks for m in t.moves if m and pair >> m.action.code & 1]
    for trick in memory.tricks:
        if trick.after_gap and len(remembered) < 2:
            yield from anyhow
        lead = trick.moves[0]
        for n, move in enumerate(trick.moves):
            theirs = trick.leader is None or (trick.leader.code + n) % 4 == seat
            if theirs and (move in remembered if move else len(remembered) < 2):
                for led in [suit_of(lead.action.code)] if lead else suits:
                    yield belot.manner_of(contract, card, n == 0, led), move
        if any(move in remembered for move in trick.moves):
            return
    if len(memory.tricks) < 8:
        yield from anyhow
