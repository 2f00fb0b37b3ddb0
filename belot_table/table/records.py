"""The small values that events carry, and the causes that listeners record beside them."""

from collections.abc import Iterable

from attrs import field, frozen

from ..rules.declarations import points_of
from .notation.cards import Card, mask_of
from .notation.words import Claim, Decider, Manner, Seat, Team


def _cards(cards: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


@frozen
class Declaration:
    """A Declaration is a sequence or a four in a seat's hand.

    >>> Declaration("S", "tierce", "7H 8H 9H").points
    20
    """

    seat: Seat = field(converter=Seat)
    kind: Claim = field(converter=Claim)
    cards: tuple[Card, ...] = field(converter=_cards)
    """The cards of a sequence run from the lowest to the highest."""
    counts: bool = False
    """This is true once the comparison has let the declaration score."""
    points: int = field()

    @points.default
    def _usual_points(self) -> int:
        return points_of(mask_of(self.cards)) if self.cards else 0


@frozen
class Contest:
    """A Contest has each team's best declaration, what decided between them, and the winners."""

    best: tuple[Declaration, ...]
    decided_by: Decider
    winner: Team | None


@frozen
class BelotPlay:
    """A BelotPlay tells how the king or the queen of a belot was played."""

    trick: int
    seat: Seat
    card: Card
    lead: Card
    """The card that led the trick."""
    manner: Manner
    is_first: bool
    """This is true for the first of the belot's two cards to be played."""
    claims: tuple[Claim, ...] = ()
    """What the player said with the card. An event's `cause` leaves it out, as it is secret."""

    @property
    def silent(self) -> bool:
        """This is true if the player said `silent`, and did not claim the belot."""
        return Claim.SILENT in self.claims and Claim.BELOT not in self.claims


@frozen
class Grounds:
    """Grounds explain a refused or withheld claim: the card played, and the declarations held."""

    card: Card | None
    """The card is None for words that were said with no card."""
    held: tuple[tuple[Card, ...], ...] = ()
