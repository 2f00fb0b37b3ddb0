"""A plain player that `master` has never met: no training, tuning or model may use it.

It bids by adding up card points. It works on its long suit, returns its partner's lead, saves its
top cards for tricks that have points in them, and plays high in third hand.
"""

from belot_table.bots.view_state import PolicyBot
from belot_table.kernel.state import BIDDING
from belot_table.kernel.suits import points_in, strongest, suit_points
from belot_table.rules.auction import CONTRA, PASS
from belot_table.rules.bits import count, lowest
from belot_table.rules.cards import (
    ACES,
    ALL_TRUMPS,
    NO_TRUMPS,
    NOBODY,
    beaters,
    card_points,
    strength,
    suit_cards,
    suit_of,
)


def _margin(turn, contract):
    hand = turn.hand
    if contract == NO_TRUMPS:
        return points_in(contract, hand) + 4 * count(hand & ACES) - 46
    if contract == ALL_TRUMPS:
        return points_in(contract, hand) + 12 * (turn.public.calls[turn.seat ^ 2] & 15 != 0) - 62
    trumps = hand & suit_cards(contract)
    side = 7 * count(hand & ACES & ~trumps)
    return suit_points(contract, hand, contract) + 7 * count(trumps) + side - 49


def _call(turn):
    auction, best = turn.public.auction, PASS
    most = 8 * (auction.contract != NOBODY and auction.declarer == turn.seat ^ 2)
    if turn.legal >> CONTRA & 1 and _margin(turn, auction.contract) >= 4:
        return CONTRA
    for contract in range(6):
        if turn.legal >> contract & 1 and _margin(turn, contract) >= most:
            best, most = contract, _margin(turn, contract)
    return best


def _is_highest(turn, card):
    at = turn.public.at
    suit = suit_cards(suit_of(card))
    return strongest(at.contract, at.left & ~turn.hand & suit | 1 << card) == card


def _lead_merit(turn, card):
    public, at, suit = turn.public, turn.public.at, suit_cards(suit_of(card))
    partner, merit = turn.seat ^ 2, 6 * count(turn.hand & suit)
    merit += 60 if _is_highest(turn, card) else -2 * card_points(at.contract, card)
    if suit_of(card) == at.contract:
        ours = not (public.auction.declarer ^ turn.seat) & 1
        return merit + (30 if ours and at.left & ~turn.hand & suit else -80)
    merit += 15 * (public.led & public.played[partner] & suit != 0)
    merit -= 15 * (public.thrown & public.played[partner] & suit != 0)
    return merit + 25 * (public.calls[partner] >> suit_of(card) & 1)


def _follow_merit(turn, card):
    at, best = turn.public.at, turn.public.at.trick.best
    points, highest = card_points(at.contract, card), _is_highest(turn, card)
    ruffs = suit_of(card) == at.contract and at.trick.suit != at.contract
    length = count(turn.hand & suit_cards(suit_of(card)))
    if at.trick.winner == turn.seat ^ 2 and (at.place == 3 or _is_highest(turn, best)):
        return points - 25 * highest - 50 * ruffs
    if beaters(at.contract, best) >> card & 1:
        if ruffs:
            return (-50 if at.trick.winner == turn.seat ^ 2 else 30) - strength(at.contract, card)
        if highest:
            return 25 if at.trick.points >= 3 or at.place > 1 else -5
        if at.place == 3 or (at.place == 2 and points < 10):
            return 26 + points
    return length - 3 * points - 25 * highest - 50 * ruffs


def choose(turn):
    if turn.public.phase == BIDDING:
        return _call(turn)
    cards, best, most = turn.legal, 0, -10_000
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        merit = _follow_merit(turn, card) if turn.public.at.place else _lead_merit(turn, card)
        merit = 8 * merit - strength(turn.public.at.contract, card)
        if merit > most:
            best, most = card, merit
    return best


class HeldOut(PolicyBot):
    def __init__(self):
        super().__init__(0, choose)
