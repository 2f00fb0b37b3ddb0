"""A real deal up to some point, in the numbers of `rules`. Every question is about one."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...notation.cards import CARDS, cards_of
from ...notation.moves import Move
from ...notation.points import ZERO, Pair
from ...notation.words import BIDS, SEATS
from ...rules import auction, belot, declarations, tricks
from ...rules.cards import SEVENS, card_points, next_seat, suit_cards, suit_of
from ...rules.options import Options, Rules
from ...rules.scoring import BELOT_POINTS, LAST_TRICK_POINTS
from ...table.deal import Deal
from ...table.sheet import Takings

Numbers = tuple[int, ...]


@functools.lru_cache(maxsize=4096)
def auction_after(dealer: int, calls: Numbers) -> auction.Auction:
    state = auction.open_auction()
    for place, call in enumerate(calls):
        state = auction.after_call(state, (dealer + 1 + place) % 4, call)
    return state


def open_calls(dealer: int, calls: Numbers, options: Options) -> int:
    state = auction_after(dealer, calls)
    if auction.auction_is_over(state, options):
        return 0
    return auction.legal_calls(state, (dealer + 1 + len(calls)) % 4, options)


@functools.lru_cache(maxsize=4096)
def trick_of(contract: int, leader: int, cards: Numbers) -> tricks.Trick:
    trick = tricks.lead(contract, leader, cards[0])
    for place in range(1, len(cards)):
        trick = tricks.follow(contract, trick, (leader + place) % 4, cards[place])
    return trick


def codes_in(mask: int) -> list[int]:
    return [card.code for card in cards_of(mask)]


def bonus_cards(hand: int) -> int:
    """Those that would make a bonus in some contract."""
    return declarations.runs_in(hand) | declarations.fours_in(hand) | belot.marriages(hand)


class Position(NamedTuple):
    dealer: int
    hands: Numbers
    """As they were dealt."""
    calls: Numbers
    cards: Numbers = ()
    score: Pair = ZERO
    hanging: int = 0

    @property
    def bid(self) -> auction.Auction:
        return auction_after(self.dealer, self.calls)

    @property
    def table(self) -> Numbers:
        """The cards of a trick that is not yet whole."""
        return self.cards[len(self.cards) // 4 * 4 :]

    @property
    def turn(self) -> int:
        """The seat that plays the next card."""
        if self.table:
            return next_seat(self.holder(self.cards[-1]))
        return self.trick(self.cards[-4:]).winner if self.cards else next_seat(self.dealer)

    @property
    def hand(self) -> int:
        return self.hands[self.turn] & ~sum(1 << card for card in self.cards)

    def holder(self, card: int) -> int:
        _, east, north, west = self.hands
        return (east >> card & 1) + 2 * (north >> card & 1) + 3 * (west >> card & 1)

    def trick(self, cards: Numbers) -> tricks.Trick:
        return trick_of(self.bid.contract, self.holder(cards[0]), cards)

    def tricks(self) -> list[Numbers]:
        return [self.cards[start : start + 4] for start in range(0, len(self.cards), 4)]

    def winners(self) -> list[int]:
        """Of a whole deal."""
        return [*map(self.holder, self.cards[4::4]), self.turn]

    def until(self, cards: int) -> "Position":
        return Position(self.dealer, self.hands, self.calls, self.cards[:cards])

    def bonus_cards(self) -> list[int]:
        """For each seat, with its sevens or eights if it has all four."""
        return [bonus_cards(h) | (h & h >> 8 & h >> 16 & h >> 24) * SEVENS for h in self.hands]

    def declarations(self, options: Options) -> Pair:
        contract = self.bid.contract
        south, east, north, west = (
            declarations.declarable(contract, hand, options) for hand in self.hands
        )
        return Pair(*declarations.declared_points(contract, (south, east, north, west), options))

    def belots(self, options: Options) -> Pair:
        contract, points = self.bid.contract, [0, 0]
        pending = sum(belot.belot_cards(contract, hand) for hand in self.hands)
        for place, card in enumerate(self.cards if pending else ()):
            if pending >> card & 1:
                pending &= ~suit_cards(suit_of(card))
                led = self.cards[place // 4 * 4]
                manner = belot.manner_of(contract, card, card == led, suit_of(led))
                points[self.holder(card) & 1] += BELOT_POINTS * belot.belot_stands(manner, options)
        return Pair(*points)

    def takings(self, winners: Sequence[int], declared: Pair, belots: Pair) -> Takings:
        """Of a whole deal. The last ten are among the cards."""
        contract, points, taken = self.bid.contract, [0, 0], [0, 0]
        for place, card in enumerate(self.cards):
            points[winners[place // 4] & 1] += card_points(contract, card)
        for seat in winners:
            taken[seat & 1] += 1
        points[winners[-1] & 1] += LAST_TRICK_POINTS
        return Takings(Pair(*points), ZERO, Pair(*taken), declared, belots, ZERO)

    def data(self) -> dict[str, Any]:
        """As a scenario in JSON."""
        return {
            "dealer": SEATS[self.dealer],
            "score": self.score._asdict(),
            "hanging": self.hanging,
            "hands": {seat: cards_of(self.hands[seat.code]) for seat in SEATS},
            "bids": [BIDS[call] for call in self.calls],
            "tricks": [[CARDS[card] for card in cards] for cards in self.tricks()],
        }

    def played(self, rules: Rules) -> Deal:
        """At the table. Passes after a recontra are made as these rules want them."""
        hands = {seat: cards_of(self.hands[seat.code]) for seat in SEATS}
        dealer = SEATS[self.dealer]
        deal = Deal(hands, dealer=dealer, rules=rules, score=self.score, hanging=self.hanging)
        for call in self.calls:
            if not deal.contract:
                deal.push(Move(BIDS[call]))
        while self.cards and not deal.contract:
            deal.push(Move(BIDS[auction.PASS]))
        for card in self.cards:
            deal.push(Move(CARDS[card]))
        return deal
