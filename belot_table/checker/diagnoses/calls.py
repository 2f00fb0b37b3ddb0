"""Diagnose a program's wrong answers about the auction: the legal calls, and the standing bid."""

from collections.abc import Collection, Iterator

from ...rules import auction
from ...rules.options import options_of
from ...table.notation.words import CONTRACTS, Bid
from ...table.view import View
from .base import Described, Diagnosis, Observation, option_rule

_HIGHER = (
    "A bid must be higher than the standing one: clubs, diamonds, hearts, spades, no trumps, all "
    "trumps."
)
_OPEN = "Any higher contract may be bid: over partner, and by a player who has passed."
_END = "Three passes after a call end the auction, and four when nobody has bid."
_WIPED = "A higher bid wipes out a contra and a recontra."
_DOUBLES = {
    Bid.CONTRA: "Contra is open to both opponents of an undoubled bid, and to nobody else.",
    Bid.RECONTRA: "Recontra is open to both players of a doubled bid's side, and only once.",
}
STANDING_BID_RULES = {
    "contract": "The contract is the last one that was bid.",
    "declarer": "The declarer is the player who bid the contract, whoever doubles it.",
    "multiplier": (
        "A contra makes the multiplier 2, and a recontra 4. It is 1 without them, and a higher bid "
        "wipes them out."
    ),
}


def standing_bid(figure: str) -> Observation:
    """Return the observation of a wrong `contract`, `declarer` or `multiplier`."""
    return Described(f"other-{figure}", STANDING_BID_RULES[figure], f"has another {figure}")


class LegalCalls(Observation):
    """LegalCalls are those that a program offers. The correct ones are none after the auction."""

    def __init__(self, view: View, correct: Collection[Bid], given: Collection[Bid]) -> None:
        self._view, self.correct, self.given = view, set(correct), set(given)
        self._auction = auction.open_auction()
        for made in view.bids:
            self._auction = auction.after_call(self._auction, made.seat.code, made.bid.code)

    def symptoms(self) -> Iterator[Diagnosis]:
        if not (self.correct and self.given):
            yield self._wrong_end()
            return
        for call in Bid:
            if (call in self.correct) == (call in self.given):
                continue
            if call is Bid.PASS:
                yield Diagnosis("refuses-pass", "A player may always pass.", "refuses a pass")
            else:
                yield self._wrong_bid(call) if call in CONTRACTS else self._wrong_double(call)

    def _wrong_end(self) -> Diagnosis:
        passes, rule = self._auction.passes, _END
        if self._auction.multiplier == 4:
            rule = option_rule("recontra_ends_auction", self._view.rules)
        detail = f"after {passes} {'pass' if passes == 1 else 'passes'}"
        if self.given:
            return Diagnosis("auction-goes-on", rule, "lets the auction go on", detail=detail)
        return Diagnosis("auction-ends-early", rule, "offers no call", detail=detail)

    def _wrong_double(self, call: Bid) -> Diagnosis:
        state, verb = self._auction, "allows" if call in self.given else "refuses"
        detail = "before any bid"
        if any(made.bid in CONTRACTS for made in self._view.bids):
            doubling = ("an undoubled", "a doubled", "a redoubled")[state.multiplier // 2]
            side = "the other" if (state.declarer ^ self._view.seat.code) & 1 else "its own"
            detail = f"on {doubling} bid of {side} side"
        return Diagnosis(f"{verb}-{call}", _DOUBLES[call], f"{verb} {call}", detail=detail)

    def _wrong_bid(self, bid: Bid) -> Diagnosis:
        bids = [made.bid for made in self._view.bids if made.bid in CONTRACTS]
        detail = f"{bid} over {bids[-1]}" if bids else f"{bid} as the first"
        over_contra = option_rule("overcall_contra", self._view.rules)
        if bid not in self.given:
            rule = f"{_OPEN} {over_contra}" if self._auction.multiplier > 1 else _OPEN
            return Diagnosis("refuses-bid", rule, "refuses a higher bid", detail=detail)
        if bid.code > self._auction.contract:
            return Diagnosis("bid-over-contra", over_contra, "allows a bid over a contra")
        if bid.code == self._auction.contract:
            return Diagnosis("equal-bid", _HIGHER, "allows the standing contract to be bid again")
        return Diagnosis("lower-bid", _HIGHER, "allows a lower bid", detail=detail)

    def possible_bugs(self) -> Iterator[Diagnosis]:
        yield Diagnosis("contra-outlives-bid", _WIPED, "remembers a contra on an earlier bid")

    def answer_with(self, bug: Diagnosis) -> set[Bid]:
        doubles = [made.bid for made in self._view.bids if made.bid in _DOUBLES]
        if bug.name != "contra-outlives-bid" or not (doubles and self.correct):
            return set(self.correct)
        state = self._auction._replace(multiplier=2 if doubles[-1] is Bid.CONTRA else 4)
        calls = auction.legal_calls(state, self._view.seat.code, options_of(self._view.rules))
        return {call for call in Bid if calls >> call.code & 1}
