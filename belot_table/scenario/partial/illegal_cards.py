"""Find a remembered card that was illegal, by another card that its player is known to have held.

A card that is illegal beside some of a hand's cards is illegal beside all of them, so the unknown
cards don't matter. A `Memory` is all that the players remember of one deal, and a trick that is
`after_gap` need not come straight after the one listed before it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ...rules import tricks
from ...rules.options import Options
from ...support.language import _
from ...table.legality import duty_text
from ...table.notation.cards import Card, cards_of, mask_of
from ...table.notation.names import say
from ...table.notation.words import SEATS, Bid, Seat
from ..partial_model import Memory, RememberedTrick
from ..places import ScenarioError
from .descriptions import trick_text
from .known_tricks import placings


class _Revoke(NamedTuple):
    """A _Revoke is an illegal card, with the duty that it breaks and a card that would meet it."""

    row: int
    """This is the index of the card's trick among those that are listed."""
    is_numbered: bool
    """This is true if no trick may be left out before it, so that its number is known."""
    seat: Seat
    card: Card
    duty: str
    held: Card


def illegal_card(memory: Memory, options: Options) -> ScenarioError | None:
    """Return the error for the first card that is illegal in every possible contract, if any."""
    has_seats = memory.dealer or memory.hands or any(trick.leader for trick in memory.tricks)
    if memory.tricks and not has_seats:  # any leader will do, since no seat is then named
        memory = evolve(
            memory, tricks=(evolve(memory.tricks[0], leader=Seat.S), *memory.tricks[1:])
        )
    revokes = {
        next(_revokes(placed, contract, options), None)
        for contract, placed in placings(memory).items()
    }
    if len(revokes) > 1 or not (revoke := revokes.pop()):
        return None
    trick = _("trick {number}").format(number=revoke.row + 1)
    if not revoke.is_numbered:
        cards = trick_text(evolve(memory.tricks[revoke.row], leader=None))
        trick = _("the trick {cards}").format(cards=cards)
    template = _("In {trick}, {seat} can't play {card}: {duty}. {seat} held {held}.")
    if not has_seats:
        template = _("In {trick}, {card} can't be played: {duty}. Its player held {held}.")
    message = say(template, trick=trick, **revoke._asdict())
    return ScenarioError(memory.tricks[revoke.row].place, message)


def _plays(trick: RememberedTrick) -> dict[Seat, Card | None]:
    """Return each seat's card in the order of play, or nothing if the leader is not known."""
    if not trick.leader:
        return {}
    cards = (Card(move.action) if move else None for move in trick.moves)
    return {SEATS[(trick.leader.code + turn) % 4]: card for turn, card in enumerate(cards)}


def _is_numbered(memory: Memory, row: int) -> bool:
    return not any(trick.after_gap for trick in memory.tricks[: row + 1])


def _surely_held(memory: Memory, seat: Seat, row: int) -> int:
    """Return the cards that a seat still held as it played to the trick in this row."""
    held = [_plays(trick).get(seat) for trick in memory.tricks[row:]]
    earlier = [_plays(trick).get(seat) for trick in memory.tricks[:row]]
    if all(earlier) and _is_numbered(memory, row):
        held += (card for holder, card in memory.hands if holder is seat and card not in earlier)
    return mask_of(filter(None, held))


def _revokes(memory: Memory, contract: Bid, options: Options) -> Iterator[_Revoke]:
    for row, remembered in enumerate(memory.tricks):
        before: list[int] = []
        for seat, card in _plays(remembered).items():
            if card is None:
                break
            if before and remembered.leader:
                trick = tricks.trick_of(contract.code, remembered.leader.code, before)
                hand = _surely_held(memory, seat, row)
                legal = tricks.legal_cards(contract.code, trick, seat.code, hand, options)
                if not legal >> card.code & 1:
                    duty = tricks.broken_duty(contract.code, trick, hand, card.code)
                    why, held = duty_text(duty, trick), cards_of(legal)[0]
                    yield _Revoke(row, _is_numbered(memory, row), seat, card, why, held)
            before.append(card.code)
