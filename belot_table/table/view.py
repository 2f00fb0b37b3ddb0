"""A `View` is what one seat may know of a deal. It is all that a bot or a house rule is shown."""

from collections import Counter
from typing import Any, NamedTuple

from ..rules import belot, declarations, lay_down
from ..rules.cards import DECK, NOBODY, suit_of
from ..rules.options import Rules, options_of
from .events import (
    BelotAnnounced,
    BelotLost,
    BidMade,
    CardPlayed,
    ContractSet,
    DeclarationAnnounced,
    DeclarationWithheld,
    Event,
    event_records,
    plain,
)
from .notation.cards import Card, cards_of, mask_of
from .notation.points import Pair
from .notation.words import KINDS, Bid, Claim, Seat


class View(NamedTuple):
    """A View is a snapshot of a deal from one seat. It has no path to the deal or a hidden card.

    >>> from belot_table import Deal
    >>> deal = Deal(seed=7)
    >>> events = deal.bid("no-trumps")
    >>> view = deal.view("E")
    >>> len(view.hand), view.legal_moves
    (5, (Bid.PASS, Bid.ALL_TRUMPS, Bid.CONTRA))
    >>> deal.view("N").legal_moves
    ()
    """

    seat: Seat
    """The seat that looks. It is None for a spectator, who has no hand and no secret event."""
    hand: tuple[Card, ...]
    legal_moves: tuple[Bid | Card, ...]
    """The seat's legal calls or cards, which are none unless it is its turn."""
    dealer: Seat
    bids: tuple[BidMade, ...]
    contract: ContractSet | None
    """The contract, or None until the auction is over."""
    trick: tuple[CardPlayed, ...]
    """The cards on the table."""
    score: Pair
    """The score before this deal. `hanging` is from before it too."""
    hanging: int
    rules: Rules
    events: tuple[Event, ...]
    """The events of this deal that the seat has seen."""
    house_rules: tuple[str, ...] = ()
    """The class names of the deal's house rules."""
    usual_duties: bool = True
    """This is false if a house rule may have changed which calls and cards are legal."""
    usual_belots: bool = True
    """This is false if a house rule has taken the place of the `BelotTracker`."""
    usual_declarations: bool = True
    """This is false if a house rule has taken the place of the `DeclarationTracker`."""

    @property
    def announcements(self) -> dict[Card, tuple[Claim, ...]]:
        """The claims that may be made with each legal card. A card with no words makes them all.

        Under a house rule on their timing, these are the claims that are not settled yet. The rule
        may still refuse them.
        """
        if self.contract is None:
            return {}
        contract, hand = self.contract.contract.code, mask_of(self.hand)
        options = options_of(self.rules)
        claims: dict[Card, tuple[Claim, ...]] = {}
        held = declarations.declarable(contract, hand, options) if len(self.hand) == 8 else (0, 0)
        kinds = sorted(map(declarations.kind_of, declarations.each_of(held)), reverse=True)
        if not self.usual_declarations:
            kinds = _unsettled_kinds(self, contract)
        for card in map(Card, self.legal_moves):
            led = self.trick[0].card if self.trick else card
            manner = belot.manner_of(contract, card.code, not self.trick, suit_of(led.code))
            opens = belot.belot_cards(contract, hand) >> card.code & 1
            claims[card] = tuple(KINDS[kind] for kind in kinds)
            if self.usual_belots:
                may_claim = bool(opens) and belot.belot_stands(manner, options)
            else:
                may_claim = card in _unsettled_belot_cards(self, contract)
            if may_claim:
                claims[card] += (Claim.BELOT,)
        return claims

    @property
    def can_lay_down(self) -> bool:
        """This is true if the seat is to lead, after the first trick, and the rest is sure."""
        if not (is_late_lead(self) and self.usual_duties):
            return False
        return not house_rule_may_decide_a_belot(self) and threat_to(self)[0] == NOBODY

    def as_json(self) -> dict[str, Any]:
        """Return the view as the bot protocol sends it."""
        trick = [{"seat": plain(event.seat), "card": plain(event.card)} for event in self.trick]
        events = list(event_records(self.events))
        return unchanging_json(self) | {"hand": plain(self.hand), "trick": trick, "events": events}


def unchanging_json(view: View) -> dict[str, Any]:
    """Return the part of a view's JSON that no card changes."""
    contract = view.contract
    fields = {
        "seat": view.seat,
        "dealer": view.dealer,
        "contract": contract and contract.contract,
        "declarer": contract and contract.declarer,
        "multiplier": contract and contract.multiplier,
        "score": view.score,
        "hanging": view.hanging,
        "rules": view.rules.as_json(),
        "house_rules": view.house_rules,
        "usual_duties": view.usual_duties,
        "usual_belots": view.usual_belots,
        "usual_declarations": view.usual_declarations,
    }
    return {key: plain(value) for key, value in fields.items()}


def _dealt_to(view: View) -> int:
    """Return the mask of the seat's cards, both held and played."""
    played = (e.card for e in view.events if isinstance(e, CardPlayed) and e.seat is view.seat)
    return mask_of((*view.hand, *played))


def _unsettled_kinds(view: View, contract: int) -> list[int]:
    """Return the kind of each of the seat's declarations that is neither announced nor withheld."""
    held = declarations.declarable(contract, _dealt_to(view), options_of(view.rules))
    kinds = Counter(map(declarations.kind_of, declarations.each_of(held)))
    for event in view.events:
        if isinstance(event, DeclarationAnnounced | DeclarationWithheld):
            kinds[event.kind.code] -= event.seat is view.seat
    return sorted(kinds.elements(), reverse=True)


def _unsettled_belot_cards(view: View, contract: int) -> list[Card]:
    settled = {e.suit for e in view.events if isinstance(e, BelotAnnounced | BelotLost)}
    cards = cards_of(belot.belot_cards(contract, _dealt_to(view)))
    return [card for card in cards if card.suit not in settled]


def house_rule_may_decide_a_belot(view: View) -> bool:
    """Tell whether a house rule settles belots, and another seat may still hold a card of one.

    A hand laid down is played out with regard to the usual rule of belots, so it is refused then.
    """
    if view.usual_belots or view.contract is None:
        return False
    played = mask_of(event.card for event in view.events if isinstance(event, CardPlayed))
    return bool(belot.belot_cards(view.contract.contract.code, DECK & ~_dealt_to(view)) & ~played)


def is_late_lead(view: View) -> bool:
    """Tell whether the seat is to lead to a trick other than the first."""
    return bool(view.contract and view.legal_moves and not view.trick and len(view.hand) < 8)


def threat_to(view: View) -> tuple[int, int]:
    """Return a card of the hand that is not sure, and one that could take it, or `NOBODY` twice.

    This applies `rules.lay_down.threat` to what the seat has seen.
    """
    assert view.contract
    contract, hand = view.contract.contract.code, mask_of(view.hand)
    played = [event for event in view.events if isinstance(event, CardPlayed)]
    without_trumps = {
        event.seat
        for place, event in enumerate(played)
        if suit_of(played[place // 4 * 4].card.code) == contract != suit_of(event.card.code)
    }
    out = DECK & ~hand & ~mask_of(event.card for event in played)
    opponents = {view.seat.next, view.seat.next.partner}
    return lay_down.threat(contract, hand, out, opponents <= without_trumps)
