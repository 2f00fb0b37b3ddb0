"""What one seat may know."""

from typing import NamedTuple

from ..notation.cards import Card
from ..notation.points import Pair
from ..notation.words import Bid, Seat
from ..rules.options import Rules
from .events import BidMade, CardPlayed, ContractSet, Event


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
    house_rules: tuple[str, ...] = ()
    """The names of their classes."""
    usual_duties: bool = True
    """False if a house rule may have changed which calls and cards are legal."""
