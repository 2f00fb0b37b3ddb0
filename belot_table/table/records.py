"""The small values that events carry, and the causes that listeners record beside them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import frozen

from .cards import Card
from .errors import NotationError, quoted
from .options import MOST_POINTS
from .words import Bid, Claim, Decider, Manner, Seat, Team, integer


class Pair(NamedTuple):
    """One figure for each team."""

    NS: int = 0
    EW: int = 0

    def of(self, team: Team) -> int:
        return self[Team(team).code]

    def __str__(self) -> str:
        return f"NS {self.NS} : EW {self.EW}"


ZERO = Pair()


def plus(pair: Pair, team: Team, points: int) -> Pair:
    return Pair(pair.NS, pair.EW + points) if team.code else Pair(pair.NS + points, pair.EW)


def checked_points(points: int) -> int:
    if isinstance(points, bool) or not 0 <= integer(points, "a figure") <= MOST_POINTS:
        raise NotationError(f"{quoted(points)} can't stand on the sheet; give 0 to {MOST_POINTS}")
    return int(points)


def as_pair(figures: tuple[int, int] | Mapping[str, int]) -> Pair:
    if isinstance(figures, Mapping):
        return Pair(**{Team(team).value: checked_points(n) for team, n in figures.items()})
    points = [*map(checked_points, figures)] if isinstance(figures, Iterable) else None
    if points is None or len(points) > len(Team):
        raise NotationError(f"the score is {quoted(figures)}; give a figure for each team")
    return Pair(*points)


@frozen
class Declaration:
    """A declaration as the comparison shows it."""

    seat: Seat
    kind: Claim
    cards: tuple[Card, ...]
    counts: bool
    points: int


@frozen
class Contest:
    """Each team's best entry, the line that parted them, and the team that scores."""

    best: tuple[Declaration, ...]
    decided_by: Decider
    winner: Team | None


@frozen
class BelotPlay:
    """The card that settled a belot, and the card that led its trick."""

    card: Card
    lead: Card
    manner: Manner


@frozen
class Grounds:
    """What a refused claim was held against: the card, and what the player could have claimed."""

    card: Card
    held: tuple[tuple[Card, ...], ...] = ()


class Sheet(NamedTuple):
    """The arithmetic behind a played deal's score."""

    contract: Bid
    declarers: Team
    multiplier: int
    tricks: Pair
    cards: Pair
    last_trick: Pair
    trick_factor: int
    """2 in no trumps, where cards and the last trick are doubled."""
    capot: Pair
    house: Pair
    """Points from house rules."""
    pot_multiplier: int
    unmultiplied: int
    """The raw points that go into the pot only once."""
    on_the_edge: bool
    """Whether both totals end in the digit at which only one of them rounds up."""
    rounds_up_from: int
    hanging_before: int
    collected: Pair
    """Hanging points of earlier deals that this one paid out."""
