"""This module makes an observation from a seat's `View` of a `Deal`.

The view is first turned into a `Turn`, which is the fast engine's form of what a seat sees: its
hand and legal moves as bit masks, and the `Public` state of the deal. So the observation is the
same as the one that a batch of tables makes in compiled code.
"""

import numpy as np

from ..bots.view_state import read_play, read_view
from ..kernel.state import Public, Turn
from ..table.deal import Deal
from ..table.events import Event
from ..table.notation.cards import mask_of
from ..table.notation.words import Seat
from ..table.view import View
from .bit_rows import Row
from .observation import ACTIONS, put_mask, put_observation, width


def encode(view: View, *, with_score: bool = False) -> dict[str, Row]:
    """Return the `observation` and `action_mask` that the environments give for this view.

    The first bidder may bid any of the six contracts, or pass.

    >>> from belot_table import Deal
    >>> deal = Deal(seed=1)
    >>> seen = encode(deal.view(deal.turn))
    >>> seen["observation"].shape, int(seen["action_mask"].sum())
    ((478,), 7)
    """
    return arrays_of(read_view(view), with_score)


def arrays_of(turn: Turn, with_score: bool = False) -> dict[str, Row]:
    """Return the `observation` and `action_mask` of a turn, as new arrays."""
    observation, mask = np.empty(width(with_score), np.float32), np.empty(len(ACTIONS), np.int8)
    put_observation(observation, turn.public, turn.seat, turn.hand)
    put_mask(mask, turn.public, turn.legal)
    return {"observation": observation, "action_mask": mask}


class ViewReader:
    """A ViewReader does what `read_view` does, but during a deal's play it reads only the new
    events."""

    def __init__(self) -> None:
        self._deal: Deal | None = None
        self._events: tuple[Event, ...] = ()
        self._public = Public()

    def turn(self, deal: Deal, seat: Seat) -> Turn:
        """Return what the seat sees as a `Turn`, which is valid only until the next call."""
        view, events, known = deal.view(seat), deal.events, len(self._events)
        if deal is self._deal and events[:known] == self._events:
            public_events = [event for event in events[known:] if not event.secret]
            read_play(public_events, self._public, view.usual_belots)
            hand, legal = mask_of(view.hand), mask_of(view.legal_moves)
            # The two zeros are a bot's code and its seed, which an observation does not use.
            turn = Turn(0, 0, seat.code, hand, legal, self._public)
        else:
            turn = read_view(view)
        self._deal = deal if view.contract else None
        self._events, self._public = events, turn.public
        return turn
