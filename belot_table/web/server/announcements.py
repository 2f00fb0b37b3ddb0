"""This module lists what the Play page offers to announce, and turns the choice into a move.

`offers` lists the tick boxes, and `spoken_move` joins the ticked ones to the card that is played.
`offers_without_card` lists what a house rule lets the player say between cards. Words are first
tried on a copy of the deal. That shows what a house rule accepts, and a refusal changes nothing.

A `Phrase` is one thing that is said: a `Claim`, such as "tierce", with a detail such as its top
card. A card without words announces all that it may, and the claim `SILENT` withholds whatever is
not named. Sets of cards are bit masks, and `KINDS` is the kinds of declaration.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...rules import declarations
from ...rules.options import options_of
from ...scenario.explanations.narration import narrate
from ...support.errors import BelotError, HouseRuleError
from ...support.language import _
from ...table import events as ev
from ...table.deal import Deal
from ...table.inspection import view_in_turn
from ...table.notation.cards import Card, cards_of, face_rank, mask_of
from ...table.notation.moves import Move, Words, move_with
from ...table.notation.names import say
from ...table.notation.phrases import NO_DETAIL, Phrase, phrase_for, phrase_text
from ...table.notation.words import KINDS, Claim, Seat

_BELOT, _SILENT = (Claim.BELOT, NO_DETAIL), (Claim.SILENT, NO_DETAIL)


class Offer(NamedTuple):
    """An Offer is one declaration, or the belot, that a player may announce."""

    phrase: Phrase
    label: str
    usual: bool
    """A usual offer is one that the table announces by default, so its box starts ticked."""

    @property
    def words(self) -> str:
        return phrase_text(*self.phrase)


def offers(deal: Deal) -> list[Offer]:
    """Return an offer for each announcement that the seat in turn may make with a card."""
    view, offered = view_in_turn(deal), []
    cards = view.announcements
    if any(claim in KINDS for claims in cards.values() for claim in claims):
        offered = held = _declarations_of(deal, view.seat)
        if not view.usual_declarations:
            moves = {
                offer: [move_with(card, _plainly([offer], held)) for card in cards]
                for offer in held
            }
            offered = [offer for offer in held if _may_announce(deal, moves[offer])]
    if any(_belot_is_offered(deal, card) for card in cards):
        offered.append(_belot_offer())
    return offered


def offers_without_card(deal: Deal, seat: Seat) -> list[Offer]:
    """Return an offer for each announcement that the house rules would now take with no card."""
    if not (deal.house_rules and deal.contract and deal.turn):
        return []
    held, offered = [*_declarations_of(deal, seat), _belot_offer()], []
    for offer in held:
        [(claim, detail)] = _plainly([offer], held)
        words = Words(seat, (claim,), (detail,))
        if not deal.why_illegal(words) and _announces(_tried(deal, words) or ()):
            offered.append(offer._replace(phrase=(claim, detail)))
    return offered


def spoken_move(deal: Deal, card: Card, ticked: Sequence[str]) -> Move:
    """Return the move that plays a legal card and announces just the ticked offers.

    `ticked` holds the `words` of those offers. Raise BelotError if the table would refuse one.
    """
    view, has_belot = view_in_turn(deal), _belot_is_offered(deal, card)
    offered = [offer for offer in offers(deal) if has_belot or offer.phrase != _BELOT]
    chosen = [offer for offer in offered if offer.words in ticked]
    as_usual = chosen == [offer for offer in offered if offer.usual]
    # Under a house rule on timing, a card without words may announce less than is ticked.
    if not offered or (as_usual and view.usual_belots and view.usual_declarations):
        return Move(card)
    phrases = _plainly(chosen, offered)
    if not has_belot and _keeps_belot_open(deal, card):
        phrases.append(_BELOT)
    move = move_with(card, phrases if as_usual and phrases else [*phrases, _SILENT])
    for event in deal.fork().push(move):
        if isinstance(event, ev.ClaimRefused) and event.seat is view.seat:
            raise BelotError(f"{narrate(event)}.")
    return move


def withholds_belot(deal: Deal, ticked: Sequence[str]) -> bool:
    """Tell whether the belot is offered, and the player has unticked it."""
    return any(offer.phrase == _BELOT and offer.words not in ticked for offer in offers(deal))


def _declarations_of(deal: Deal, seat: Seat) -> list[Offer]:
    """Return an offer for each declaration among the cards that the seat was dealt."""
    assert deal.contract
    hand, contract = mask_of(deal.dealt[seat]), deal.contract.contract.code
    usual = [*declarations.each_of(declarations.declarable(contract, hand, options_of(deal.rules)))]
    # A run that shares a card with a four may be named in the four's place.
    runs = declarations.each_of((0, declarations.runs_in(hand))) if usual else ()
    return [_offer(cards, cards in usual) for cards in dict.fromkeys([*usual, *runs])]


def _offer(cards: int, usual: bool) -> Offer:
    phrase, top = phrase_for(cards), cards_of(cards)[-1]
    template = _("four of {rank}") if phrase[0] is Claim.FOUR else _("{kind} to {top}")
    return Offer(phrase, say(template, kind=phrase[0], top=top, rank=face_rank(top)), usual)


def _belot_offer() -> Offer:
    return Offer(_BELOT, say(_("{kind}"), kind=Claim.BELOT), True)


def _plainly(chosen: Sequence[Offer], offered: Sequence[Offer]) -> list[Phrase]:
    """Return the phrases of the chosen offers, each as its bare kind wherever that is clear.

    A house rule may punish a player who tells more than the kind.
    """
    unclear = {offer.phrase[0] for offer in offered if offer not in chosen}
    phrases = (offer.phrase for offer in chosen)
    return [(claim, detail if claim in unclear else NO_DETAIL) for claim, detail in phrases]


def _belot_is_offered(deal: Deal, card: Card) -> bool:
    """Tell whether this legal card of the seat in turn can announce a belot."""
    view = view_in_turn(deal)
    if Claim.BELOT not in view.announcements[card]:
        return False
    return view.usual_belots or _may_announce(deal, [move_with(card, [_BELOT])])


def _keeps_belot_open(deal: Deal, card: Card) -> bool:
    """Tell whether the card is of a belot that a later card settles.

    Silence about the declarations must then not count as silence about the belot.
    """
    if Claim.BELOT not in view_in_turn(deal).announcements[card]:
        return False
    events = _tried(deal, move_with(card, [_BELOT])) or ()
    return not any(isinstance(event, ev.ClaimRefused) for event in events)


def _may_announce(deal: Deal, moves: Sequence[Move]) -> bool:
    """Tell whether any of these moves announces what it claims, or makes a house rule fail.

    The offer stays in that case, and the player sees the error on making the move.
    """
    for move in moves:
        events = _tried(deal, move)
        kind = ev.BelotAnnounced if Claim.BELOT in move.claims else ev.DeclarationAnnounced
        if events is None or any(isinstance(e, kind) and e.seat is deal.turn for e in events):
            return True
    return False


def _announces(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.BelotAnnounced | ev.DeclarationAnnounced) for event in events)


def _tried(deal: Deal, move: Move | Words) -> Sequence[ev.Event] | None:
    """Return the events that a move would set off, or None if a house rule would fail at it."""
    try:
        return deal.fork().push(move)
    except HouseRuleError:
        return None
