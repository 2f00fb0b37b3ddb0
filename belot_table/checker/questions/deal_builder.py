"""Build real deals that show a wanted trick, hand or total, for the questions put to a program.

The cards are played by the strictest rules, so that the play is legal under every rule set. Cards,
seats and contracts are integer codes here, and a hand is a bit mask.
"""

import functools
import itertools
from collections.abc import Sequence
from random import Random

from ...rules import declarations, tricks
from ...rules.bits import count, nth
from ...rules.cards import DECK, suit_cards, suit_of
from ...rules.options import Rules, options_of
from ...scenario.auctions import shortest_auction
from ...table.events import ContractSet
from ...table.notation.words import BIDS, SEATS
from .positions import Numbers, Position, bonus_cards, codes_in

STRICTEST = options_of(Rules(must_undertrump=True))
"""A card that these rules allow is allowed by every rule set."""
_TRIES = 40


@functools.cache
def calls_for(
    dealer: int, contract: int, declarer: int, multiplier: int = 1, at_once: bool = False
) -> Numbers:
    """Return the contract's shortest auction. With `at_once`, no passes follow a recontra."""
    bid = ContractSet(BIDS[contract], SEATS[declarer], multiplier)
    moves = shortest_auction(SEATS[dealer], bid, Rules(recontra_ends_auction=at_once))
    return tuple(move.action.code for move in moves)


def opened(contract: int, leader: int, hands: Sequence[int], declarer: int) -> Position:
    dealer = (leader - 1) % 4
    return Position(dealer, tuple(hands), calls_for(dealer, contract, declarer))


def dealt_around(rng: Random, given: Sequence[int], *, quiet: bool = True) -> list[int]:
    """Fill up the given hands. With `quiet`, try for a while to add no bonus to theirs."""
    rest = codes_in(DECK & ~sum(given))
    for _ in range(_TRIES):
        rest.sort(key=lambda _: rng.random())
        cards = iter(rest)
        hands = [held + sum(1 << next(cards) for _ in range(8 - count(held))) for held in given]
        if not quiet or all(
            bonus_cards(a) == bonus_cards(b) for a, b in zip(hands, given, strict=True)
        ):
            break
    return hands


def dealt_apart(rng: Random, given: Sequence[int]) -> list[int]:
    """Fill up the given hands with no further declaration, or at least with no run made longer.

    Cards change hands one pair at a time, until none is in the way.
    """
    hands = dealt_around(rng, given, quiet=False)
    runs = [declarations.runs_in(held) for held in given]
    wanted = [run | declarations.fours_in(held) for run, held in zip(runs, given, strict=True)]
    for swaps in itertools.count():
        for seat, hand in enumerate(hands):
            extra = hand & declarations.neighbours(runs[seat])
            if swaps < _TRIES:
                extra |= (declarations.runs_in(hand) | declarations.fours_in(hand)) & ~wanted[seat]
            if extra := extra & ~given[seat]:
                other = rng.choice(codes_in(DECK & ~hand & ~sum(given)))
                pair = 1 << rng.choice(codes_in(extra)) | 1 << other
                hands = [held ^ pair if held & pair else held for held in hands]
                break
        else:
            break
    return hands


def played_out(rng: Random, start: Position) -> Position:
    """Play random cards from the start of a trick to the end of the deal."""
    contract, seat, cards = start.bid.contract, start.turn, list(start.cards)
    gone = sum(1 << card for card in cards)
    hands = [hand & ~gone for hand in start.hands]
    while hands[seat]:
        trick = tricks.NO_TRICK
        for place in range(4):
            hand = hands[seat]
            legal = tricks.legal_cards(contract, trick, seat, hand, STRICTEST) if place else hand
            cards.append(card := nth(legal, int(rng.random() * count(legal))))
            hands[seat] ^= 1 << card
            trick, seat = tricks.with_card(contract, trick, place, seat, card), (seat + 1) % 4
        seat = trick.winner
    return start._replace(cards=tuple(cards))


def _barred(contract: int, leader: int, cards: Sequence[int]) -> list[int]:
    """Return for each seat the cards that it can't hold, given its card in the trick."""
    barred = [0] * 4
    for place in range(1, len(cards)):
        trick, seat = tricks.trick_of(contract, leader, cards[:place]), (leader + place) % 4
        played = 1 << cards[place]
        for card in range(32):
            if not played & tricks.legal_cards(
                contract, trick, seat, played | 1 << card, STRICTEST
            ):
                barred[seat] |= 1 << card
    return barred


def reaching(
    rng: Random, contract: int, leader: int, cards: Sequence[int], hand: int = 0
) -> Position | None:
    """Return a deal that stops with these cards on the table, and with this hand in turn.

    Without a hand it is the first trick. None means that no such deal was found.
    """
    given, size = [0] * 4, count(hand) or 8
    given[(leader + len(cards)) % 4] = hand
    for place, card in enumerate(cards):
        given[(leader + place) % 4] |= 1 << card
    barred = _barred(contract, leader, cards)
    for _ in range(_TRIES // 4 if size == 8 else _TRIES):
        hands = _filled(rng, given, barred, size)
        if hands and (found := _with_past(rng, contract, leader, hands, tuple(cards))):
            return found
    return None


def _filled(rng: Random, given: list[int], barred: list[int], size: int) -> list[int] | None:
    hands = given.copy()
    for seat in sorted(range(4), key=lambda seat: -count(barred[seat])):
        free = codes_in(DECK & ~sum(hands) & ~barred[seat])
        # First go the cards that the fewest others could take.
        free.sort(key=lambda card: rng.random() - sum(mask >> card & 1 for mask in barred) / 2)
        hands[seat] += sum(1 << card for card in free[: size - count(hands[seat])])
    return hands if count(sum(hands)) == 4 * size else None


def _with_past(
    rng: Random, contract: int, leader: int, hands: list[int], cards: Numbers
) -> Position | None:
    """Put earlier tricks in front, the latest first, until all the cards are dealt."""
    while rest := codes_in(DECK & ~sum(hands)):
        for _ in range(_TRIES):
            led = suit_cards(suit_of(rng.choice(rest)))
            rest.sort(key=lambda card: rng.random() - 0.8 * (led >> card & 1))
            first = (leader - tricks.trick_of(contract, 0, rest[:4]).winner) % 4
            before = [hands[seat] | 1 << rest[(seat - first) % 4] for seat in range(4)]
            if _is_legal(contract, first, rest[:4], before):
                leader, hands, cards = first, before, (*rest[:4], *cards)
                break
        else:
            return None
    return opened(contract, leader, hands, leader)._replace(cards=cards)


def taken_by(rng: Random, contract: int, cut: Sequence[Numbers], share: int) -> Position | None:
    """Return a whole deal whose tricks hold these cards in some order, or None if none is found.

    East and West take the tricks that have a bit in `share`. The deal is built from its end.
    """
    hands, cards = [0] * 4, Numbers()
    leader = (share >> 7) + 2 * rng.randrange(2)
    for number in reversed(range(8)):
        orders = list(itertools.permutations(cut[number]))
        start = rng.randrange(len(orders))
        for order in orders[start:] + orders[:start]:
            first = (leader - tricks.trick_of(contract, 0, order).winner) % 4
            if number and first & 1 != share >> number - 1 & 1:
                continue
            before = [hands[seat] | 1 << order[(seat - first) % 4] for seat in range(4)]
            if _is_legal(contract, first, order, before):
                leader, hands, cards = first, before, (*order, *cards)
                break
        else:
            return None
    return opened(contract, leader, hands, leader)._replace(cards=cards)


def _is_legal(contract: int, leader: int, cards: Sequence[int], hands: Sequence[int]) -> bool:
    trick = tricks.lead(contract, leader, cards[0])
    for place in range(1, 4):
        seat = (leader + place) % 4
        legal = tricks.legal_cards(contract, trick, seat, hands[seat], STRICTEST)
        if not legal >> cards[place] & 1:
            return False
        trick = tricks.follow(contract, trick, seat, cards[place])
    return True
