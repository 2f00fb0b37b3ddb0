"""A `deal` question asks a program how a deal stands after some move.

It asks whose turn it is. After the eighth trick it also asks for each team's card points, with the
last ten, and whether there is a capot.
"""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, ClassVar

from ....rules.cards import NOBODY, next_seat
from ....rules.option_fields import Stage
from ....rules.options import Options
from ....rules.scoring import LAST_TRICK_POINTS
from ....table.notation.cards import CARDS
from ....table.notation.words import BIDS, SEATS, TEAMS, Seat, Team
from ...trait_words import Trait, Traits, trait, traits_that_hold
from ...traits import deal_traits
from ..positions import Position
from .base import NONE, PAIR, Answer, Clue, Question


def _or_none(kind: type[Seat] | type[Team]) -> Any:
    return lambda value: NONE if value in (None, NONE) else kind(value)


class DealState(Question):
    type, stage = "deal", Stage.AUCTION
    subject = "whose turn it is, the last ten, and what makes a capot"
    figures: ClassVar = {
        "turn": (_or_none(Seat), "S, E, N, W or none"),
        "cards": PAIR,
        "capot": (_or_none(Team), "NS, EW or null"),
    }
    nullable = ("turn", "capot")

    @property
    def asked(self) -> Collection[str]:
        return self.figures if self.position.is_whole else ("turn",)

    def correct(self, options: Options) -> Answer:
        at = self.position
        if at.is_whole:
            return {"turn": NONE, "cards": at.taken()[0], "capot": at.capot or NONE}
        if at.is_bidding(options):
            return {"turn": SEATS[(at.dealer + 1 + len(at.calls)) % 4]}
        return {"turn": NONE if at.bid.contract == NOBODY else SEATS[at.turn]}

    def clues(self, answer: Answer, base: Options) -> Iterator[Clue]:
        """Only the turn after a recontra depends on an option."""
        if self.position.bid.multiplier == 4 and not self.position.cards:
            yield from super().clues(answer, base)

    def traits(self, options: Options) -> Traits:
        at = self.position
        if at.is_bidding(options):
            found = [trait("auction-open")]
            found += [trait("last-call", BIDS[call]) for call in at.calls[-1:]]
        elif at.bid.contract == NOBODY:
            found = [trait("passed")]
        else:
            found = [*(_of_totals(at) if at.is_whole else _of_turn(at))]
        contract = deal_traits([at.contract], 0) if at.bid.contract != NOBODY else frozenset()
        return contract.union(found, [trait("dealer", SEATS[at.dealer].full_name)])

    def describe(self) -> str:
        at = self.position
        if not at.cards:
            return f"{SEATS[at.dealer]} deals, after {' '.join(BIDS[call] for call in at.calls)}"
        bid, last = f"{at.contract.contract} by {at.contract.declarer}", at.tricks()[-1]
        if not at.is_whole:
            cards = " ".join(f"{SEATS[at.holder(card)]}:{CARDS[card]}" for card in last)
            return f"{bid}, after {cards} in trick {len(at.tricks())}"
        cards_taken, tricks = at.taken()
        in_tricks = (cards_taken[t] - LAST_TRICK_POINTS * (t == at.turn & 1) for t in (0, 1))
        held = " : ".join(f"{team} {points}" for team, points in zip(TEAMS, in_tricks, strict=True))
        return f"{bid}, tricks {tricks} that hold {held}, and {SEATS[at.turn]} takes the last"

    def size(self) -> int:
        return len(self.position.calls) + len(self.position.cards)

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        at = self.position
        yield from (DealState(at.until_call(n)) for n in range(1, len(at.calls)))
        yield from (DealState(at.until(n)) for n in range(len(at.cards)))


def _of_turn(at: Position) -> Iterator[Trait]:
    if at.table:
        yield trait("within-trick")
    elif not at.cards:
        yield trait("first-lead")
        if at.bid.declarer != at.turn:
            yield trait("declarer-not-first")
    else:
        yield trait("trick-ended")
        leader = at.holder(at.cards[-4])
        if leader != at.turn:
            yield trait("leader-lost")
        if next_seat(leader) != at.turn:
            yield trait("second-card-lost")
    yield trait("trick", len(at.cards) // 4 + 1)


def _of_totals(at: Position) -> Iterator[Trait]:
    cards, tricks = at.taken()
    last, declarers = at.turn & 1, at.bid.declarer & 1
    yield from (trait("whole-deal"), trait("capot" if 8 in tricks else "no-capot"))
    yield trait("last-trick-for", "declarers" if last == declarers else "defenders")
    yield trait("last-trick-team", TEAMS[last])
    if 8 in tricks:
        yield trait("capot-for", "declarers" if tricks[declarers] else "defenders")
    facts = {
        "last-trick-for-weaker": cards[last] < cards[1 - last],
        "last-trick-changes-sides": at.holder(at.cards[-4]) & 1 != last,
        "one-trick": 1 in tricks,
        "empty-tricks": 0 in cards and 8 not in tricks,
    }
    yield from traits_that_hold(facts)
