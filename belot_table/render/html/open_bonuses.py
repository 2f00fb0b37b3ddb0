"""This module works out, from a deal's events alone, how long each belot and declaration was open.

One is open from the event that completes its holder's hand to the event that settles it, whichever
listener gave that. Sets of cards are bit masks, as in `rules`.
"""

from collections.abc import Iterator, Sequence

from attrs import define

from ...rules import belot, declarations
from ...rules.options import Rules, options_of
from ...table import events as ev
from ...table.notation.cards import cards_of, mask_of
from ...table.notation.words import KINDS, SEATS, Bid, Claim, Seat, Suit


@define
class OpenBonus:
    """An OpenBonus is a belot or a declaration, with the places in the log that bound its time."""

    seat: Seat
    kind: Claim
    cards: int
    start: int
    end: int | None = None
    """This is None if no event has settled it."""

    @property
    def suit(self) -> Suit:
        return cards_of(self.cards)[0].suit


def open_bonuses(events: Sequence[ev.Event], rules: Rules) -> list[OpenBonus]:
    """Return each belot and declaration that was dealt, in the order of the dealing."""
    bonuses: list[OpenBonus] = []
    hands, contract = dict.fromkeys(SEATS, 0), None
    for place, event in enumerate(events):
        match event:
            case ev.ContractSet():
                contract = event.contract
            case ev.CardsDealt():
                hands[event.seat] |= mask_of(event.cards)
                held = _held(hands[event.seat], contract, rules) if contract else ()
                bonuses += (OpenBonus(event.seat, kind, cards, place) for kind, cards in held)
            case ev.BelotAnnounced() | ev.BelotLost():
                for bonus in _unsettled(bonuses, event.seat):
                    if bonus.kind is Claim.BELOT and bonus.suit is event.suit:
                        bonus.end = place
            case ev.DeclarationAnnounced() | ev.DeclarationWithheld():
                unsettled = _unsettled(bonuses, event.seat)
                if settled := _declaration_in(event, unsettled, hands[event.seat]):
                    settled.kind, settled.end = event.kind, place
    return bonuses


def _held(hand: int, contract: Bid, rules: Rules) -> Iterator[tuple[Claim, int]]:
    held = declarations.declarable(contract.code, hand, options_of(rules))
    for cards in declarations.each_of(held):
        yield KINDS[declarations.kind_of(cards)], cards
    pairs = cards_of(belot.belot_cards(contract.code, hand))
    for queen, king in zip(pairs[::2], pairs[1::2], strict=True):
        yield Claim.BELOT, mask_of((queen, king))


def _unsettled(bonuses: Sequence[OpenBonus], seat: Seat) -> list[OpenBonus]:
    return [bonus for bonus in bonuses if bonus.seat is seat and bonus.end is None]


def _declaration_in(
    event: ev.DeclarationAnnounced | ev.DeclarationWithheld, unsettled: list[OpenBonus], hand: int
) -> OpenBonus | None:
    """Return the declaration that an event settles. The event tells only its kind."""
    for bonus in unsettled:
        if bonus.kind is event.kind:
            return bonus
    # A whole run may be named in place of the shorter one that a four has left of it.
    for run in declarations.each_of((0, declarations.runs_in(hand))):
        for bonus in unsettled if KINDS[declarations.kind_of(run)] is event.kind else ():
            if bonus.kind is not Claim.BELOT and bonus.cards & run == bonus.cards:
                return bonus
    return None
