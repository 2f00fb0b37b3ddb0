"""A `calls` question asks a program which calls are legal at some point of an auction.

No call is legal once the auction is over. After its three closing passes, the question also asks
for the contract, its declarer and its multiplier.
"""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Any, ClassVar

from attrs import evolve, frozen

from ....rules.auction import PASS
from ....rules.cards import FIRST_DEALER, NOBODY
from ....rules.option_fields import Stage
from ....rules.options import Options
from ....table.notation.words import BIDS, SEATS, Bid, Seat
from ...trait_words import Traits, trait
from ...traits import move_traits
from ..positions import open_calls
from .base import Answer, Question, Reader, moves_reader, read_number


@frozen(cache_hash=True)
class Calls(Question):
    type: ClassVar[str] = "calls"
    subject: ClassVar[str] = "legal calls"
    stage: ClassVar[Stage] = Stage.AUCTION
    figures: ClassVar[Mapping[str, Reader]] = {
        "legal": moves_reader(Bid, '["spades", "pass"]'),
        "contract": (Bid, "a contract such as spades"),
        "declarer": (Seat, "S, E, N or W"),
        "multiplier": (read_number, "1, 2 or 4"),
    }
    unknown: int = 0
    """This is the bit set of the calls that the program says it lacks. They are not judged."""

    @property
    def result(self) -> Answer:
        """Return what the auction has come to, or nothing before its three closing passes."""
        at = self.position
        if at.bid.contract == NOBODY or at.calls[-3:] != (PASS,) * 3:
            return {}
        bid = at.contract
        return {"contract": bid.contract, "declarer": bid.declarer, "multiplier": bid.multiplier}

    @property
    def asked(self) -> Collection[str]:
        return ("legal", *self.result)

    @property
    def _seat(self) -> Seat:
        return SEATS[(self.position.dealer + 1 + len(self.position.calls)) % 4]

    def _fields(self) -> dict[str, Any]:
        bids = [BIDS[call] for call in self.position.calls]
        return {"dealer": SEATS[self.position.dealer], "bids": bids, "seat": self._seat}

    def correct(self, options: Options) -> Answer:
        calls = open_calls(self.position.dealer, self.position.calls, options) & ~self.unknown
        return {"legal": tuple(bid for bid in Bid if calls >> bid.code & 1), **self.result}

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        """Return the figures that differ. A wrong end or a wrong contract spoils the later ones."""
        wrong = super().wrong(answer, options)
        return wrong[:1] if "legal" in wrong or "contract" in wrong else wrong

    def traits(self, options: Options) -> Traits:
        view = (
            self.position.followed(options, watch=True)
            .views[-1]
            ._replace(seat=self._seat, contract=None)
        )
        state = "auction-open" if self.correct(options)["legal"] else "auction-over"
        return move_traits(view) | {trait(state)}

    def describe(self) -> str:
        bids = " ".join(self._fields()["bids"])
        if self.result:
            return f"the end of the auction {bids}, with {SEATS[self.position.dealer]} as dealer"
        return f"{self._seat} to call {f'after {bids}' if bids else 'first'}"

    def size(self) -> int:
        return len(self.position.calls)

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        at = self.position
        for length in (4, 2, 1):
            for start in range(len(at.calls) - length + 1):
                calls = at.calls[:start] + at.calls[start + length :]
                for dealer in (FIRST_DEALER, (at.dealer + length) % 4, at.dealer):
                    legal = (open_calls(dealer, calls[:n], options) for n in range(len(calls)))
                    if all(mask >> call & 1 for mask, call in zip(legal, calls, strict=True)):
                        yield evolve(self, position=at._replace(dealer=dealer, calls=calls))
