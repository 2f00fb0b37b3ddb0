"""Replay a deal's moves under trial options, and go on past the moves that those options refuse.

The checker uses this to judge another program's deals, which may follow other rules. A move that
breaks a duty is noted and then made anyway. Only an impossible one, such as a card that is not in
hand, stops the replay.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from ..rules.auction import possible_calls
from ..rules.options import Options
from .events import DealScored, Event, MatchWon
from .flow import Flow, Setup
from .legality import refusal, refusal_to_lay_down
from .machine import Phase
from .notation.moves import IllegalMove, Move
from .notation.points import Pair
from .notation.words import DUTIES, Bid, IllegalReason, Seat
from .sheet import TeamTotals
from .view import View

_FOLLOWED = (
    *DUTIES,
    IllegalReason.BID_TOO_LOW,
    IllegalReason.BIDDING_CLOSED,
    IllegalReason.HOUSE_RULE,
)
"""A move that is refused for one of these reasons could still be made at a table."""


class LayDown(NamedTuple):
    """A LayDown may end a list of moves. Its cards depend on the options; if refused it has
    none."""

    seat: Seat | None
    silent: bool


class LenientReplay:
    """A LenientReplay is the result of `follow`: the deal as far as it got, and each refusal on the
    way."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self.legal: list[int] = []
        """The mask of the legal moves before each move, and after the last."""
        self.views: list[View] = []
        """The view of the seat in turn at the same points, if `watch` asked for them."""
        self.stopped = False
        """This is true if a move could not be made at all."""
        self.refusals: dict[int, IllegalMove] = {}
        """The refusal of each illegal move, by its place in the list."""
        self.laid_down: list[Move] = []
        """The cards that the table played for a hand laid down."""
        self.not_laid_down: IllegalMove | None = None
        """The refusal of a `LayDown`, if there was one."""

    @property
    def playing(self) -> bool:
        return self._flow.contract is not None

    @property
    def over(self) -> bool:
        return self._flow.phase is Phase.FINISHED

    @functools.cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._flow.log.events)

    @functools.cached_property
    def before_scoring(self) -> tuple[Event, ...]:
        return self.events[: self._flow.log.phases.index(Phase.SCORING) if self.over else None]

    @property
    def takings(self) -> TeamTotals:
        return self._flow.scorekeeper.takings

    def refusal(self, move: Move) -> IllegalMove | None:
        return refusal(self._flow, move)

    def scored(
        self, takings: TeamTotals, score: Pair, hanging: int, options: Options
    ) -> DealScored:
        """Return the deal's score as it would be with these figures."""
        return self._flow.scorekeeper.scored(takings, score, hanging, options)

    def won(self, scored: DealScored, options: Options) -> MatchWon | None:
        return self._flow.scorekeeper.won(scored, options)[0]


def follow(
    setup: Setup, moves: Iterable[Move | LayDown], options: Options, *, watch: bool = False
) -> LenientReplay:
    """Make the moves in a new deal, and note those that the options refuse.

    A pass after the end of the auction is noted and skipped.
    """
    flow = Flow(setup, options=options)
    followed = LenientReplay(flow)
    for place, move in enumerate(moves):
        if isinstance(move, LayDown):
            followed.not_laid_down = refusal_to_lay_down(flow, move.seat)
            if not followed.not_laid_down:
                followed.laid_down = flow.rest_of_the_cards(silent=move.silent)
                for card in followed.laid_down:
                    flow.take(card)
            break
        followed.legal.append(flow.legal)
        if watch:
            followed.views.append(flow.view(flow.turn))
        if refused := refusal(flow, move):
            followed.refusals[place] = refused
            if refused.reason is IllegalReason.WRONG_PHASE and move.action is Bid.PASS:
                continue
            if not _can_be_made(flow, refused):
                followed.stopped = True
                return followed
        flow.take(move)
    followed.legal.append(flow.legal)
    if watch:
        followed.views.append(flow.view(flow.turn))
    return followed


def _can_be_made(flow: Flow, refused: IllegalMove) -> bool:
    if refused.reason in (IllegalReason.CANNOT_CONTRA, IllegalReason.CANNOT_RECONTRA):
        return bool(possible_calls(flow.auction) >> Bid(str(refused.move)).code & 1)
    return refused.reason in _FOLLOWED
