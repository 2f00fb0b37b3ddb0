"""The auction. A call is a contract's number, or one of the three below."""

from typing import NamedTuple

from .cards import NOBODY
from .options import Options, choice

PASS, CONTRA, RECONTRA = 6, 7, 8
_CONTRACTS = (1 << 6) - 1
_CONTRA_CLOSES_BIDDING = choice("overcall_contra", False)
_RECONTRA_ENDS_AUCTION = choice("recontra_ends_auction", True)


class Auction(NamedTuple):
    contract: int
    declarer: int
    multiplier: int
    passes: int
    """Passes since the last other call."""


def open_auction() -> Auction:
    return Auction(NOBODY, NOBODY, 1, 0)


def legal_calls(auction: Auction, seat: int, options: Options) -> int:
    calls = 1 << PASS | (_CONTRACTS & -1 << auction.contract + 1)
    if auction.contract == NOBODY:
        return calls
    if auction.multiplier > 1 and options.chosen & _CONTRA_CLOSES_BIDDING:
        calls = 1 << PASS
    defending = (seat ^ auction.declarer) & 1
    if defending and auction.multiplier == 1:
        return calls | 1 << CONTRA
    if not defending and auction.multiplier == 2:
        return calls | 1 << RECONTRA
    return calls


def possible_calls(auction: Auction) -> int:
    """All that a house rule may allow: any call, but for a double that has nothing to double."""
    doubles = 1 << CONTRA if auction.multiplier == 1 else (auction.multiplier == 2) << RECONTRA
    return 1 << PASS | _CONTRACTS | (0 if auction.contract == NOBODY else doubles)


def after_call(auction: Auction, seat: int, call: int) -> Auction:
    if call == PASS:
        return Auction(auction.contract, auction.declarer, auction.multiplier, auction.passes + 1)
    if call > PASS:
        return Auction(auction.contract, auction.declarer, auction.multiplier * 2, 0)
    return Auction(call, seat, 1, 0)


def auction_is_over(auction: Auction, options: Options) -> bool:
    if auction.multiplier == 4 and options.chosen & _RECONTRA_ENDS_AUCTION:
        return True
    return auction.passes == (4 if auction.contract == NOBODY else 3)
