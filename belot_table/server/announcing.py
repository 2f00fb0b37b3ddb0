"""What a player may say with a card. Words beyond the usual are tried on a copy of the deal."""

from collections.abc import Sequence

from ..errors import BelotError
from ..explanations.narration import narrate
from ..notation.cards import Card
from ..notation.moves import Move
from ..notation.words import KINDS, Claim
from ..table import events as ev
from ..table.deal import Deal
from ..table.inspection import view_in_turn


def _heard(deal: Deal, move: Move) -> list[Claim]:
    return [
        event.kind if isinstance(event, ev.DeclarationAnnounced) else Claim.BELOT
        for event in deal.fork().push(move)
        if isinstance(event, ev.DeclarationAnnounced | ev.BelotAnnounced)
    ]


def offers(deal: Deal) -> list[tuple[Claim, bool]]:
    """Each claim that is open to the seat in turn, and whether it is made unless withheld."""
    announcements = view_in_turn(deal).announcements
    cards, usual = list(announcements), max(announcements.values(), key=len, default=())
    # A run that shares a card with a four may be named in the four's place.
    others = [
        kind
        for kind in (KINDS if Claim.FOUR in usual else ())
        if kind not in usual and kind in _heard(deal, Move(cards[0], (kind,)))
    ]
    return [(claim, True) for claim in usual] + [(claim, False) for claim in others]


def spoken_move(deal: Deal, card: Card, wanted: Sequence[Claim]) -> Move:
    """A legal card, with the words that announce just what is wanted."""
    usual = view_in_turn(deal).announcements[card]
    said = [claim for claim in wanted if claim in KINDS or claim in usual]
    if sorted(said) == sorted(usual):
        return Move(card)
    move = Move(card, (*said, Claim.SILENT))
    for event in deal.fork().push(move):
        if isinstance(event, ev.ClaimRefused):
            raise BelotError(f"{narrate(event)}.")
    return move
