"""What is remembered of a deal that is only partly known. All else is unknown."""

from collections.abc import Mapping

from attrs import field, frozen

from ..notation.cards import Card
from ..notation.moves import Move
from ..notation.phrases import Detail
from ..notation.words import CONTRACTS, Bid, Claim, Seat, Team
from .auctions import ContractLine
from .places import NOWHERE, Place


@frozen
class Declared:
    """A declaration, a belot or a silence, as exactly as it is remembered."""

    by: Seat | Team
    claim: Claim
    detail: Detail
    words: str = field(default="", eq=False)
    """As they were written."""
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class RememberedTrick:
    moves: tuple[Move | None, ...] = (None,) * 4
    """From the leader on. None is an unknown card."""
    leader: Seat | None = None
    after_gap: bool = False
    """Whether tricks that are not remembered may have come just before it."""
    place: Place = field(default=NOWHERE, eq=False)


@frozen(kw_only=True)
class Memory:
    bid: ContractLine | None = None
    calls: tuple[Move, ...] = ()
    contracts: tuple[Bid, ...] = CONTRACTS
    """Those that `bid` or the `calls` leave possible."""
    dealer: Seat | None = None
    hands: tuple[tuple[Seat, Card], ...] = ()
    declared: tuple[Declared, ...] | None = None
    """All the declarations that were announced, and any of the belots."""
    tricks: tuple[RememberedTrick, ...] = ()
    totals: Mapping[str, Mapping[Team, int]] = field(factory=dict, hash=False)
    """Any of `cards`, `declarations` and `belots`, each for one team or both."""
    capots: tuple[Team | None, ...] = (None, *Team)
    """The teams that may have taken every trick. None stands for neither."""
    places: Mapping[object, Place] = field(factory=dict, eq=False)
    """Of each card of `hands`, and of the other facts by their keys."""

    @property
    def moves(self) -> list[Move]:
        """The cards of the tricks that are remembered, with their words."""
        return [move for trick in self.tricks for move in trick.moves if move]
