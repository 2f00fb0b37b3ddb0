"""`contract: hearts by E contra`, and the shortest auction that it stands for."""

import re
from collections.abc import Callable, Iterable

from ..errors import NotationError, quoted
from ..language import _
from ..rules import auction as bidding
from ..rules.cards import NOBODY
from ..rules.options import Rules, options_of
from ..table.events import ContractSet
from ..table.moves import Move
from ..table.words import BIDS, Bid, Seat
from ..typed import folded
from .patterns import read_contract

_WITH = ("with", "and", "с", "със", "и")


def read_contract_line(text: str, read_declarer: Callable[[str], Seat] = Seat) -> ContractSet:
    contract, *rest = re.split(r"\b(?:by|от|на)\b", text, maxsplit=1, flags=re.IGNORECASE)
    tail = rest[0][:200] if rest else ""
    words = list(re.finditer(r"[^\s,;]+", tail))
    # A player's name may have several words.
    ends = (n for n in range(len(words), 1, -1) if Seat._find(tail[: words[n - 1].end()]))
    end = next(ends, 1)
    doubles = [
        Bid(word[0]) for word in words[end:] if word is words[-1] or folded(word[0]) not in _WITH
    ]
    if not words or doubles not in ([], [Bid.CONTRA], [Bid.RECONTRA], [Bid.CONTRA, Bid.RECONTRA]):
        raise NotationError(
            _("{text} is not a contract; write `hearts by E` or `hearts by E contra`").format(
                text=quoted(text)
            )
        )
    multiplier = 4 if Bid.RECONTRA in doubles else 2 if doubles else 1
    declarer = tail[words[0].start() : words[end - 1].end()]
    return ContractSet(read_contract(contract.strip()), read_declarer(declarer), multiplier)


def shortest_auction(dealer: Seat, bid: ContractSet, rules: Rules) -> list[Move]:
    waiting = (bid.declarer.code - dealer.next.code) % 4
    calls = [
        *[Bid.PASS] * waiting,
        bid.contract,
        *[Bid.CONTRA, Bid.RECONTRA][: bid.multiplier // 2],
    ]
    auction = bidding.Auction(bid.contract.code, bid.declarer.code, bid.multiplier, 0)
    while not bidding.auction_is_over(auction, options_of(rules)):
        calls.append(Bid.PASS)
        auction = bidding.after_call(auction, NOBODY, bidding.PASS)
    return list(map(Move, calls))


def last_contract(moves: Iterable[Move]) -> Bid | None:
    named = [move.action.code for move in moves if move.action in BIDS[: bidding.PASS]]
    return BIDS[named[-1]] if named else None
