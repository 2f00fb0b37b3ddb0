"""From a seat's view to the integers that the built-in bots work on."""

from typing import NamedTuple

from ..errors import BelotError
from ..kernel import ledger as book
from ..kernel import notes
from ..kernel.ledger import Cells
from ..kernel.position import Position, opening
from ..rules import auction as bidding
from ..rules.bits import count
from ..rules.cards import NOBODY, next_seat
from ..rules.options import options_of
from ..table import events as ev
from ..table.cards import mask_of
from ..table.view import View
from ..table.words import Claim
from .base import not_a_view
from .policies.turn import Turn

_MOST_DECLARATIONS = 3


class Reading(NamedTuple):
    turn: Turn
    auction: bidding.Auction
    calls: int
    at: Position | None
    """None until the auction is over."""

    @property
    def contract(self) -> int:
        return self.at.contract if self.at else NOBODY


def _require(holds: object, otherwise: str) -> None:
    """Compiled code checks no index, so a view that no deal gives must stop here."""
    if not holds:
        raise BelotError(f"no deal gives this view: {otherwise}")


def read_view(view: View, bot: int = 0, seed: int = 0) -> Reading:
    if not isinstance(view, View):
        raise not_a_view(view)
    options = options_of(view.rules)
    ledger, auction, seat = [0] * notes.SIZE, bidding.open_auction(), view.dealer.next.code
    ledger[book.SCORES], ledger[book.SCORES + 1] = view.score
    ledger[book.HANGING], ledger[book.DEALER] = view.hanging, view.dealer.code
    for made in view.bids:
        legal = (
            0
            if bidding.auction_is_over(auction, options)
            else bidding.legal_calls(auction, seat, options)
        )
        _require(made.seat.code == seat and legal >> made.bid.code & 1, "a call is not legal")
        notes.note_call(ledger, auction, seat, made.bid.code)
        auction, seat = bidding.after_call(auction, seat, made.bid.code), next_seat(seat)
    at, hand = None, mask_of(view.hand)
    if view.contract:
        named = view.contract
        auction = bidding.Auction(named.contract.code, named.declarer.code, named.multiplier, 3)
        book.enter_contract(ledger, auction)
        at = _read_play(view, ledger, opening(auction.contract, view.dealer.next.code, options))
        seat = at.seat
        _require(not hand & ~at.left, "the hand holds a card that has been played")
    dealt = count(hand | ledger[notes.PLAYED + view.seat.code])
    _require(dealt == (8 if at else 5), f"the seat has been dealt {dealt} cards")
    legal = mask_of(view.legal_moves)
    if legal:
        _require(seat == view.seat.code, "it is another seat's turn")
        _require(not at or not legal & ~hand, "a legal card is not in the hand")
    turn = Turn(bot, seed, view.seat.code, hand, legal, ledger, options_of(view.rules))
    return Reading(turn, auction, len(view.bids), at)


def _read_play(view: View, ledger: Cells, at: Position) -> Position:
    options = options_of(view.rules)
    belots = {(e.trick, e.seat) for e in view.events if isinstance(e, ev.BelotAnnounced)}
    announced = [0, 0, 0, 0]
    for event in view.events:
        if isinstance(event, ev.CardPlayed):
            _require(at.left >> event.card.code & 1, "a card is played twice")
            _require(event.seat.code == at.seat, "a card is played out of turn")
            announces = (event.trick, event.seat) in belots
            at = notes.note_card(ledger, at, event.card.code, announces, options)
        elif isinstance(event, ev.DeclarationAnnounced):
            announced[event.seat.code] += 1
            ledger[notes.ANNOUNCED + event.seat.code] += notes.one_of(event.kind.code)
        elif isinstance(event, ev.DeclarationsCompared):
            ledger[notes.COMPARED] = 1
            ledger[book.DECLARED], ledger[book.DECLARED + 1] = event.points
            for shown in event.declarations:
                cards = mask_of(shown.cards)
                fours, runs = (cards, 0) if shown.kind is Claim.FOUR else (0, cards)
                notes.note_shown(ledger, shown.seat.code, fours, runs)
    _require(max(announced) <= _MOST_DECLARATIONS, "a seat announces too many declarations")
    return at
