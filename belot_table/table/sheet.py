"""The score sheet of a played deal, in the table's words."""

from typing import NamedTuple

from attrs import frozen

from ..rules import scoring
from ..rules.options import Options
from ..rules.scoring import Pot
from .records import Pair
from .words import OUTCOMES, Bid, Outcome, Team


class Takings(NamedTuple):
    """All that each team has taken: the arguments of `rules.scoring.column`."""

    cards: Pair
    last_ten: Pair
    tricks: Pair
    declarations: Pair
    belots: Pair
    house: Pair


@frozen
class Sheet:
    """The items of `rules.scoring`, each with a figure for both teams."""

    contract: Bid
    declarers: Team
    multiplier: int
    cards: Pair
    last_ten: Pair
    no_trumps: Pair
    declarations: Pair
    belots: Pair
    capot: Pair
    house: Pair
    raw: Pair
    outcome: Outcome
    rounding: int
    pot: Pot
    shares: Pair
    collected: Pair
    points: Pair
    hanging_before: int
    hanging: int
    because: int


def write_sheet(
    contract: Bid,
    declarers: Team,
    multiplier: int,
    takings: Takings,
    hanging: int,
    options: Options,
) -> Sheet:
    cards, last_ten, tricks, declarations, belots, house = takings
    ns, ew = (
        scoring.column(
            contract.code,
            cards[t],
            last_ten[t],
            tricks[t],
            declarations[t],
            belots[t],
            house[t],
            options,
        )
        for t in (0, 1)
    )
    settled = scoring.settle(contract.code, declarers.code, multiplier, ns, ew, hanging, options)
    return Sheet(
        contract,
        declarers,
        multiplier,
        **dict(zip(ns._fields, map(Pair, ns, ew), strict=True)),
        outcome=OUTCOMES[settled.outcome],
        rounding=settled.rounding,
        pot=settled.pot,
        shares=Pair(*settled.shares),
        collected=Pair(*settled.collected),
        points=Pair(*settled.points),
        hanging_before=hanging,
        hanging=settled.hanging,
        because=settled.because,
    )
