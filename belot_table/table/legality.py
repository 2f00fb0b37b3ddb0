"""Which moves are open, and why another one is refused."""

import functools

from ..rules import tricks
from ..rules.auction import PASS
from .cards import CARDS, Card, cards_of
from .flow import Flow
from .machine import MOVE_TRIGGERS
from .moves import IllegalMove, Move
from .words import BIDS, DUTIES, SEATS, SUITS, Bid, IllegalReason, Seat


@functools.cache
def bids_of(mask: int) -> tuple[Bid, ...]:
    """Pass first, then the others as they rise."""
    return tuple(
        sorted((bid for bid in BIDS if mask >> bid.code & 1), key=lambda bid: bid.code != PASS)
    )


def legal_moves(flow: Flow) -> tuple[Bid | Card, ...]:
    return cards_of(flow.legal) if flow.contract else bids_of(flow.legal)


def seat_in_turn(flow: Flow) -> Seat | None:
    return SEATS[flow.turn] if flow.phase in MOVE_TRIGGERS else None


def refusal(flow: Flow, move: Move) -> IllegalMove | None:
    action = move.action
    if MOVE_TRIGGERS.get(flow.phase) != ("card" if type(action) is Card else "bid"):
        reason, cause = IllegalReason.WRONG_PHASE, _wrong_phase(flow)
    elif move.seat is not None and move.seat is not SEATS[flow.turn]:
        reason, cause = IllegalReason.OUT_OF_TURN, _out_of_turn(flow)
    elif flow.legal >> action.code & 1:
        return None
    elif isinstance(action, Card):
        reason, cause = _illegal_card(flow, action)
    else:
        reason, cause = _illegal_bid(flow, action)
    return refuse(move, move.seat or seat_in_turn(flow), reason, cause, legal_moves(flow))


def refuse(
    move: Move, seat: Seat | None, reason: IllegalReason, cause: str, legal: tuple[Bid | Card, ...]
) -> IllegalMove:
    verb = "play" if isinstance(move.action, Card) else "call"
    who = f"{seat.full_name} can't" if seat else "Nobody can"
    message = f"{who} {verb} {move.action}: {cause} ({reason})."
    if legal and reason is not IllegalReason.OUT_OF_TURN:
        message += f" Legal: {' '.join(legal)}."
    return IllegalMove(message, seat, move.action, reason, legal)


def _wrong_phase(flow: Flow) -> str:
    if flow.phase not in MOVE_TRIGGERS:
        return "the deal is over" if flow.contract else "all four passed, so the deal is over"
    return "the auction is over" if flow.contract else "the auction is not over"


def _out_of_turn(flow: Flow) -> str:
    name = SEATS[flow.turn].full_name
    if flow.tricks_won and not flow.table:
        return f"{name} won trick {flow.tricks_won} with {CARDS[flow.trick.best]}, and leads"
    return f"it is {name}'s turn"


def _illegal_card(flow: Flow, card: Card) -> tuple[IllegalReason, str]:
    hand = flow.hands[flow.turn]
    if not hand >> card.code & 1:
        played = card in flow.setup.hands[SEATS[flow.turn]]
        return IllegalReason.NOT_IN_HAND, "it has been played" if played else "it is not in hand"
    duty = tricks.broken_duty(flow.trick, hand, card.code)
    suit, best = SUITS[flow.trick.suit], CARDS[flow.trick.best]
    return DUTIES[duty], {
        tricks.MUST_FOLLOW: f"{suit} were led, and must be followed",
        tricks.MUST_RAISE: f"{suit} rank as trumps, so {best} must be beaten",
        tricks.MUST_TRUMP: f"an opponent is winning with {best}, so a void hand must ruff",
        tricks.MUST_OVERTRUMP: f"an opponent has ruffed with {best}, which must be overruffed",
    }[duty]


def _illegal_bid(flow: Flow, bid: Bid) -> tuple[IllegalReason, str]:
    if bid is Bid.CONTRA:
        return IllegalReason.CANNOT_CONTRA, "contra answers only the opponents' undoubled bid"
    if bid is Bid.RECONTRA:
        return IllegalReason.CANNOT_RECONTRA, "recontra answers only a contra on one's own side"
    return IllegalReason.BID_TOO_LOW, f"a bid must be higher than {BIDS[flow.auction.contract]}"
