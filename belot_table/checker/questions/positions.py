"""A Position is a real deal up to some move: the hands, the calls and the cards played so far.

Every question that is put to a program is about one. Seats, calls and cards are integer codes, and
a hand is a bit mask. What the moves come to is worked out by `rules`, or by replaying them at the
table.
"""

import functools
from typing import Any, NamedTuple

from ...rules import auction, belot, declarations, scoring, tricks
from ...rules.cards import SEVENS, next_seat
from ...rules.options import ARENA, Options, Rules
from ...table.deal import Deal, start_deal
from ...table.events import ContractSet
from ...table.flow import Setup
from ...table.lenient_replay import LenientReplay, follow
from ...table.notation.cards import CARDS, cards_of
from ...table.notation.moves import Move
from ...table.notation.points import ZERO, Pair
from ...table.notation.words import BIDS, SEATS, TEAMS, Bid, Team

Numbers = tuple[int, ...]
_trick_of = functools.lru_cache(maxsize=4096)(tricks.trick_of)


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


def codes_in(mask: int) -> list[int]:
    return [card.code for card in cards_of(mask)]


def bonus_cards(hand: int) -> int:
    """Return the cards of a hand that would make a bonus in some contract."""
    return declarations.runs_in(hand) | declarations.fours_in(hand) | belot.marriages(hand)


class Position(NamedTuple):
    dealer: int
    hands: Numbers
    """These are the four hands as they were dealt."""
    calls: Numbers
    cards: Numbers = ()
    score: Pair = ZERO
    hanging: int = 0

    @property
    def bid(self) -> auction.Auction:
        return auction_after(self.dealer, self.calls)

    @property
    def contract(self) -> ContractSet:
        return ContractSet(BIDS[self.bid.contract], SEATS[self.bid.declarer], self.bid.multiplier)

    @property
    def table(self) -> Numbers:
        """Return the cards of a trick that is not yet whole."""
        return self.cards[len(self.cards) // 4 * 4 :]

    @property
    def turn(self) -> int:
        """Return the seat that plays the next card."""
        if self.table:
            return next_seat(self.holder(self.cards[-1]))
        return self.trick(self.cards[-4:]).winner if self.cards else next_seat(self.dealer)

    @property
    def hand(self) -> int:
        return self.hands[self.turn] & ~sum(1 << card for card in self.cards)

    @property
    def is_whole(self) -> bool:
        return len(self.cards) == 32

    @property
    def capot(self) -> Team | None:
        """Return the team that has taken all eight tricks of a whole deal, if any has."""
        _, tricks_won = self.taken()
        return next((team for team in TEAMS if tricks_won[team.code] == 8), None)

    def is_bidding(self, options: Options) -> bool:
        return not self.cards and bool(open_calls(self.dealer, self.calls, options))

    def holder(self, card: int) -> int:
        _, east, north, west = self.hands
        return (east >> card & 1) + 2 * (north >> card & 1) + 3 * (west >> card & 1)

    def trick(self, cards: Numbers) -> tricks.Trick:
        return _trick_of(self.bid.contract, self.holder(cards[0]), cards)

    def tricks(self) -> list[Numbers]:
        return [self.cards[start : start + 4] for start in range(0, len(self.cards), 4)]

    def taken(self) -> tuple[Pair, Pair]:
        """Return each team's card points in a whole deal, with the last ten, and its tricks."""
        cards, won = [0, 0], [0, 0]
        contract, leader = self.bid.contract, next_seat(self.dealer)
        for trick in self.tricks():
            _, _, leader, points = _trick_of(contract, leader, trick)
            cards[leader & 1] += points
            won[leader & 1] += 1
        cards[leader & 1] += scoring.LAST_TRICK_POINTS
        return Pair(*cards), Pair(*won)

    def turned(self) -> "Position":
        """Return the same deal with every player one seat on, so that the teams change places."""
        return self._replace(dealer=next_seat(self.dealer), hands=(self.hands[3], *self.hands[:3]))

    def until_call(self, calls: int) -> "Position":
        return Position(self.dealer, self.hands, self.calls[:calls])

    def until(self, cards: int) -> "Position":
        return Position(self.dealer, self.hands, self.calls, self.cards[:cards])

    def bonus_cards(self) -> list[int]:
        """Return each seat's bonus cards, with its sevens or eights if it has all four."""
        return [bonus_cards(h) | (h & h >> 8 & h >> 16 & h >> 24) * SEVENS for h in self.hands]

    def data(self) -> dict[str, Any]:
        """Return the deal as a scenario in JSON."""
        return {
            "dealer": SEATS[self.dealer],
            "score": self.score._asdict(),
            "hanging": self.hanging,
            "hands": {seat: cards_of(self.hands[seat.code]) for seat in SEATS},
            "bids": [BIDS[call] for call in self.calls],
            "tricks": [[CARDS[card] for card in cards] for cards in self.tricks()],
        }

    def followed(self, options: Options, *, watch: bool = False) -> LenientReplay:
        return follow(*_script(self), options, watch=watch)

    def played(self, rules: Rules) -> Deal:
        """Play the deal at a table. Passes after a recontra are made as these rules want them."""
        setup, moves = _script(self)
        deal = start_deal(setup._replace(rules=rules))
        for move in moves:
            if not (deal.contract and move.action is Bid.PASS):
                deal.push(move)
        return deal


def _script(at: Position) -> tuple[Setup, list[Move]]:
    """Return the setup and the moves. A recontra gets the passes that some rules want."""
    hands = {seat: cards_of(at.hands[seat.code]) for seat in SEATS}
    passes = [auction.PASS] * 3 if at.cards and at.calls[-1] == auction.RECONTRA else []
    moves = [Move(BIDS[call]) for call in (*at.calls, *passes)]
    moves += (Move(CARDS[card]) for card in at.cards)
    return Setup(hands, SEATS[at.dealer], ARENA, at.score, at.hanging, ()), moves
