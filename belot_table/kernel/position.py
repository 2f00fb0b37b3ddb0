"""The public state of the play as a few integers, and the move from one state to the next."""

from typing import NamedTuple

from ..rules import tricks
from ..rules.cards import DECK, next_seat
from ..rules.options import Options
from ..rules.scoring import LAST_TRICK_POINTS
from ..rules.tricks import Trick
from .suits import points_in


class Position(NamedTuple):
    contract: int
    left: int
    """The cards not yet played."""
    seat: int
    place: int
    """The cards on the table, 0 to 3. At 0, `trick` is the trick just won."""
    trick: Trick
    stake: int
    """The points not yet won: in hand, on the table and for the last trick."""
    options: Options


def opening(contract: int, leader: int, options: Options) -> Position:
    stake = points_in(contract, DECK) + LAST_TRICK_POINTS
    return Position(contract, DECK, leader, 0, tricks.NO_TRICK, stake, options)


def playable(at: Position, hand: int) -> int:
    """The legal cards of the seat in turn, whose hand may include cards already played."""
    hand &= at.left
    return (
        tricks.legal_cards(at.contract, at.trick, at.seat, hand, at.options) if at.place else hand
    )


def trick_with(at: Position, card: int) -> Trick:
    return tricks.with_card(at.contract, at.trick, at.place, at.seat, card)


def advance(at: Position, card: int) -> Position:
    """After the card. Whatever has left the stake has gone to the team now in turn."""
    trick, left = trick_with(at, card), at.left ^ 1 << card
    if at.place < 3:
        return Position(
            at.contract, left, next_seat(at.seat), at.place + 1, trick, at.stake, at.options
        )
    stake = at.stake - trick.points if left else 0
    return Position(at.contract, left, trick.winner, 0, trick, stake, at.options)
