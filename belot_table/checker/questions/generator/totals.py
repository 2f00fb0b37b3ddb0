"""Draw the `deal` questions about the play, and whole deals with each possible card total.

A "plain" deal has no declaration or belot. To get a total, the deck is cut into eight tricks, and
some of them are given to East and West. A "share" has a bit for each trick that they take.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from random import Random

from ....rules import belot, declarations
from ....rules.cards import (
    NO_TRUMPS,
    card_points,
)
from ....rules.scoring import LAST_TRICK_POINTS
from ..deal_builder import (
    calls_for,
    taken_by,
)
from ..kinds import DealState, Question
from ..positions import Numbers, Position
from .choices import (
    CONTRACT_KINDS,
    contract_of_kind,
    random_deals,
    seat_of,
)

_TRIES = 10
_CAPOTS = 4
"""Each kind of contract gets so many capots."""
_MOST_CUTS = 20_000
"""This bound is never met, since some hundred cuts of the deck give all the totals."""


def deal_questions(rng: Random, plain: Sequence[Position]) -> list[Question]:
    """Ask after each card of some deals, and at the end of each plain one, for either team."""
    found = []
    for number, deal in enumerate(random_deals(rng, 8)):
        at = _bid(deal, (deal.dealer + number) % 4, 1 + number // 6)
        found += [at.until(cards) for cards in range(33)]
    for deal in plain:
        sides = deal, deal.turned()
        ways = list(itertools.product(sides, (0, 1)))
        for at, team in ways if 0 in deal.taken()[0] else rng.sample(ways, 1):
            found.append(_bid(at, seat_of(rng, team), rng.choice((1, 1, 1, 2))))
    return list(map(DealState, found))


def _bid(at: Position, declarer: int, multiplier: int = 1) -> Position:
    return at._replace(calls=calls_for(at.dealer, at.bid.contract, declarer, multiplier))


def plain_deals(rng: Random) -> list[Position]:
    """Return each way to share the card points in each kind of contract, and some capots."""
    return [deal for kind in CONTRACT_KINDS for deal in _each_total(rng, kind)]


def _each_total(rng: Random, kind: int | None) -> Iterator[Position]:
    missing, capots = _lower_totals(kind or 0), _CAPOTS
    for _ in range(_MOST_CUTS):
        if not missing and not capots:
            return
        contract = contract_of_kind(rng, kind)
        cut = _cut(rng, _trick_worth(rng, contract, rng.choice(sorted(missing or [0]))))
        worths = [sum(card_points(contract, card) for card in cards) for cards in cut]
        worths[-1] += LAST_TRICK_POINTS
        sums = [0]  # by the set of tricks that East and West take
        for worth in worths:
            sums += [total + worth for total in sums]
        shares = [share for share in range(1, 255) if sums[share] in missing]
        for share in [0] if capots else rng.sample(shares, min(len(shares), 4)):
            deal = taken_by(rng, contract, cut, share)
            if deal and _is_plain(deal) and (not share or sums[share] in missing):
                missing -= {sums[share]} if share else set()
                capots -= not share
                yield deal
    raise AssertionError(f"no deal is found for the totals {missing}")


def _lower_totals(contract: int) -> set[int]:
    """Return each total up to half that a team can have. No cards make 1, for example."""
    worths = [LAST_TRICK_POINTS, *(card_points(contract, card) for card in range(32))]
    sums = functools.reduce(lambda bits, worth: bits | bits << worth, worths, 1)
    return {total for total in range(sum(worths) // 2 + 1) if sums >> total & 1}


def _cut(rng: Random, seventh: Sequence[int]) -> list[Numbers]:
    """Cut the deck into eight tricks. Only late ones mix suits, since there a hand can be void."""
    whole, odd = list[Numbers](), list[int]()
    for suit in range(4):
        cards = [
            card for card in rng.sample(range(8 * suit, 8 * suit + 8), 8) if card not in seventh
        ]
        whole += _fours(cards)
        odd += cards[len(cards) // 4 * 4 :]
    rng.shuffle(whole)
    *early, last = whole + _fours(odd)
    return [*early, *_fours(seventh), last]


def _fours(cards: Sequence[int]) -> list[Numbers]:
    return [tuple(cards[start : start + 4]) for start in range(0, len(cards) - 3, 4)]


def _trick_worth(rng: Random, contract: int, total: int) -> list[int]:
    """Return four cards that make the total, if any are soon found. A low total needs them."""
    cards = [card for card in range(32) if card_points(contract, card) <= total]
    drawn = (rng.sample(cards, 4) for _ in range(_TRIES))
    return next(
        (four for four in drawn if sum(card_points(contract, c) for c in four) == total), []
    )


def _is_plain(deal: Position) -> bool:
    contract = deal.bid.contract
    return contract == NO_TRUMPS or not any(
        declarations.runs_in(hand) | declarations.fours_in(hand) | belot.belot_cards(contract, hand)
        for hand in deal.hands
    )
