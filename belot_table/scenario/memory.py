"""What is remembered of a deal that is only partly known. All else is unknown."""

from collections.abc import Mapping

from attrs import field, frozen

from ..table.cards import Card
from ..table.moves import Move
from ..table.records import Pair
from ..table.speech import Detail
from ..table.words import Bid, Claim, Rank, Seat, Suit, Team
from .places import NOWHERE, Place


@frozen
class Spoken:
    """A declaration or a belot, as exactly as it is remembered."""

    kinds: tuple[Claim, ...]
    """Two for "a hundred", which may be a quinte or a four."""
    rank: Rank | None = None
    """A four's own, or a sequence's top one."""
    suit: Suit | None = None
    points: int | None = None
    place: Place = field(default=NOWHERE, eq=False)


def spoken(claim: Claim, detail: Detail, place: Place) -> Spoken:
    kinds = (claim, Claim.FOUR) if detail.hundred and not detail.suit else (claim,)
    return Spoken(kinds, detail.rank, detail.suit, 100 if detail.hundred else None, place)


@frozen
class Trick:
    moves: tuple[Move | None, ...] = (None,) * 4
    """From the leader on. None is an unknown card."""
    leader: Seat | None = None
    after_gap: bool = False
    """Whether tricks that are not remembered may have come just before it."""
    place: Place = field(default=NOWHERE, eq=False)


@frozen(kw_only=True)
class Memory:
    contract: Bid | None = None
    declarer: Seat | None = None
    multiplier: int = 1
    dealer: Seat | None = None
    calls: tuple[Move, ...] = ()
    hands: tuple[tuple[Seat, Card], ...] = ()
    declared: Mapping[Seat, tuple[Spoken, ...]] = field(factory=dict, hash=False)
    """All that these seats announced. Any other seat announces whatever it holds."""
    tricks: tuple[Trick, ...] = ()
    cards: Mapping[Team, int] = field(factory=dict, hash=False)
    """This and the next three are the totals."""
    capot: Team | None = None
    declarations: Pair | None = None
    belots: Pair | None = None
    places: Mapping[object, Place] = field(factory=dict, eq=False)
    """Of each card of `hands`, and of the totals by their keys."""
