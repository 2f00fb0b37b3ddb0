"""What one seat may know."""

from typing import NamedTuple

from ..rules.options import Rules
from .cards import Card, cards_of
from .events import BidMade, CardPlayed, ContractSet, Event
from .flow import Flow
from .legality import legal_moves
from .records import Pair
from .words import SEATS, Bid, Seat


class View(NamedTuple):
    """A snapshot of a deal from one seat. It holds no path to the deal or to a hidden card."""

    seat: Seat
    hand: tuple[Card, ...]
    legal_moves: tuple[Bid | Card, ...]
    """Empty unless it is this seat's turn."""
    dealer: Seat
    bids: tuple[BidMade, ...]
    contract: ContractSet | None
    """None until the auction is over."""
    trick: tuple[CardPlayed, ...]
    """The cards on the table."""
    score: Pair
    """The score sheet before this deal, as is `hanging`."""
    hanging: int
    rules: Rules
    events: tuple[Event, ...]
    """The events of this deal that the seat has seen."""


def view_of(flow: Flow, seat: int) -> View:
    setup = flow.setup
    fields = (
        SEATS[seat],
        cards_of(flow.hands[seat]),
        legal_moves(flow) if seat == flow.turn else (),
        setup.dealer,
        flow.bids,
        flow.contract,
        flow.table,
        setup.score,
        setup.hanging,
        setup.rules,
        tuple(flow.log.seen[seat]),
    )
    return tuple.__new__(View, fields)  # twice as fast as View(...), and a bot needs one a move
