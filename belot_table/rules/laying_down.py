"""Laying the hand down: whether the rest is sure, and how the table plays it out.

`out` is the set of the cards that are neither played nor in the hand that is laid down.
"""

from collections.abc import Sequence

from . import belot
from .bits import count
from .cards import NO_TRUMPS, NOBODY, TRUMPS, beaters, strength, suit_cards, suit_of
from .options import Options


def _from_the_top(contract: int, cards: int) -> list[int]:
    """Trumps first, and each suit from the top."""
    held = (card for card in range(32) if cards >> card & 1)
    return sorted(held, key=lambda c: (suit_of(c) != contract, suit_of(c), -strength(contract, c)))


def threat(contract: int, hand: int, out: int, opponents_lack_trumps: bool) -> tuple[int, int]:
    """A card of the hand that is not sure, and a card out that could take it; or `NOBODY` twice."""
    for suit in range(4):
        ours, theirs = (_from_the_top(contract, each & suit_cards(suit)) for each in (hand, out))
        for card in ours[: len(theirs)]:
            if beaters(contract, card) >> theirs[0] & 1:
                return card, theirs[0]
    trumps = TRUMPS[contract]
    if contract < NO_TRUMPS and hand & ~trumps and not opponents_lack_trumps:
        left = _from_the_top(contract, out & trumps)[count(hand & trumps) :]
        if left:
            return _from_the_top(contract, hand & ~trumps)[0], left[0]
    return NOBODY, NOBODY


def leads(contract: int, hand: int) -> list[int]:
    return _from_the_top(contract, hand)


def following(contract: int, hand: int, legal: int, leads: Sequence[int], options: Options) -> int:
    """The card for a trick that `leads[0]` has led, with the other leads to come.

    The first choice announces a belot. A ruff comes after any plain card, and the last choice
    loses a belot: that of the suit which will be led last, or never.
    """
    suits, pending = [*map(suit_of, leads)], belot.belot_cards(contract, hand)

    def reluctance(card: int) -> tuple[int, ...]:
        manner = belot.manner_of(contract, card, False, suits[0])
        ruffs = suit_of(card) == contract != suits[0]
        if not pending >> card & 1:
            return ruffs, 1, strength(contract, card)
        if belot.belot_stands(manner, options):
            return ruffs, 0
        return ruffs, 2, -[*suits, suit_of(card)].index(suit_of(card))

    return min(_from_the_top(contract, legal), key=reluctance)
