"""The score sheet: from what each team took to what it writes, with every step kept as data."""

from typing import NamedTuple

from .bits import Table
from .cards import NO_TRUMPS, NOBODY
from .options import Options, choice

LAST_TRICK_POINTS, BELOT_POINTS, CAPOT_POINTS = 10, 20, 90
MADE, INSIDE, HANGING, PASSED = range(4)
BY_LAST_DIGIT, LOWER_UP, HANGING_UP, AS_POT = range(4)
"""How raw totals are turned into points."""
WON, SHORT, LEVEL, AFTER_CAPOT = range(4)
"""How the match stands after a played deal: over, or why it goes on."""

ROUNDS_UP_FROM = Table((7, 7, 7, 7, 6, 5))
"""By contract: the lowest last digit from which a team's own points round up."""

_CAPOT_POT_IS_SINGLE = choice("capot_cancels_contra", True)
_BONUSES_GO_IN_ONCE = choice("contra_multiplies_declarations", False)

Both = tuple[int, int]
"""NS's figure, then EW's."""


class Column(NamedTuple):
    """A team's raw total, item by item."""

    cards: int
    last_ten: int
    no_trumps: int
    """Those two once more, in no trumps."""
    declarations: int
    belots: int
    capot: int
    house: int
    """Bonuses of house rules."""
    raw: int


class Pot(NamedTuple):
    """Both raw totals together. `tens` × `multiplier` + `single` is `points`."""

    tens: int
    multiplier: int
    single: int
    points: int


class Sheet(NamedTuple):
    outcome: int
    rounding: int
    pot: Pot
    shares: Both
    """What this deal is worth to each team. In a tie, the declarers' share hangs."""
    collected: Both
    """Hanging points of earlier deals."""
    points: Both
    """What is written."""
    hanging: int
    """All that hangs after the deal."""
    because: int
    """The choices of options that have made a difference."""


def trick_factor(contract: int) -> int:
    return 2 if contract == NO_TRUMPS else 1


def column(
    contract: int,
    cards: int,
    last_ten: int,
    tricks: int,
    declarations: int,
    belots: int,
    house: int,
    options: Options,
) -> Column:
    """`tricks` is a count, and the other figures are points."""
    again = (cards + last_ten) * (trick_factor(contract) - 1)
    capot = CAPOT_POINTS if tricks == 8 else 0
    raw = cards + last_ten + again + declarations + belots + capot + house
    return Column(cards, last_ten, again, declarations, belots, capot, house, raw)


def bonuses_in(column: Column) -> int:
    return column.declarations + column.belots + column.house


def outcome_of(declarers: int, defenders: int) -> int:
    if declarers == defenders:
        return HANGING
    return MADE if declarers > defenders else INSIDE


def _nearest_ten(raw: int) -> int:
    return (raw + 5) // 10


def _own_points(contract: int, ours: int, theirs: int) -> tuple[int, int, int]:
    """The rounding, and the points of the declarers and the defenders, who have no more."""
    edge = ROUNDS_UP_FROM[contract] - 1
    if contract != NO_TRUMPS and ours % 10 == edge and theirs % 10 == edge:
        # To round both down would lose a point.
        if ours == theirs:
            return HANGING_UP, ours // 10 + 1, theirs // 10
        return LOWER_UP, ours // 10, theirs // 10 + 1
    return BY_LAST_DIGIT, (ours + 9 - edge) // 10, (theirs + 9 - edge) // 10


def _pot(ns: Column, ew: Column, multiplier: int, options: Options) -> tuple[Pot, int]:
    because = once = 0
    if multiplier > 1 and ns.capot + ew.capot and options.chosen & _CAPOT_POT_IS_SINGLE:
        because, multiplier = _CAPOT_POT_IS_SINGLE, 1
    bonuses = bonuses_in(ns) + bonuses_in(ew)
    if multiplier > 1 and bonuses and options.chosen & _BONUSES_GO_IN_ONCE:
        because, once = because | _BONUSES_GO_IN_ONCE, bonuses
    tens, single = _nearest_ten(ns.raw + ew.raw - once), _nearest_ten(once)
    return Pot(tens, multiplier, single, tens * multiplier + single), because


def _by_team(declarers: int, ours: int, theirs: int) -> Both:
    return (theirs, ours) if declarers else (ours, theirs)


def settle(
    contract: int,
    declarers: int,
    multiplier: int,
    ns: Column,
    ew: Column,
    hanging: int,
    options: Options,
) -> Sheet:
    """A played deal that the team `declarers` bid, with `hanging` points from before."""
    ours, theirs = _by_team(declarers, ns.raw, ew.raw)
    outcome = outcome_of(ours, theirs)
    pot, because = _pot(ns, ew, multiplier, options)
    if outcome == INSIDE:
        rounding, ours, theirs = AS_POT, 0, pot.points
    elif multiplier > 1:
        rounding, ours, theirs = AS_POT, pot.points, 0
    else:
        rounding, ours, theirs = _own_points(contract, ours, theirs)
    hung = ours if outcome == HANGING else 0
    to_us, to_them = hanging * (outcome == MADE), hanging * (outcome == INSIDE)
    return Sheet(
        outcome,
        rounding,
        pot,
        _by_team(declarers, ours, theirs),
        _by_team(declarers, to_us, to_them),
        _by_team(declarers, ours - hung + to_us, theirs + to_them),
        hanging + hung - to_us - to_them,
        because,
    )


def match_standing(score: Both, points: Both, capot: bool, options: Options) -> int:
    """After a played deal, whose `points` are in the `score`."""
    if max(score[0], score[1]) < options.target:
        return SHORT
    if capot:
        return AFTER_CAPOT
    return LEVEL if score[0] == score[1] else WON


def match_winner(score: Both, points: Both, capot: bool, options: Options) -> int:
    if match_standing(score, points, capot, options) != WON:
        return NOBODY
    return 0 if score[0] > score[1] else 1
