"""From tricks and bonuses to the figures on the score sheet."""

from typing import NamedTuple

from .bits import Table
from .cards import NO_TRUMPS, NOBODY
from .options import Options

LAST_TRICK_POINTS = 10
CAPOT_POINTS = 90
MADE, INSIDE, HANGING, PASSED = range(4)

ROUNDS_UP_FROM = Table((7, 7, 7, 7, 6, 5))
"""By contract: the lowest last digit from which a team's own points round up."""


class Settlement(NamedTuple):
    outcome: int
    declarers: int
    defenders: int
    hanging: int
    """All that hangs after the deal, earlier deals' points included."""


def trick_factor(contract: int) -> int:
    return 2 if contract == NO_TRUMPS else 1


def raw_total(contract: int, trick_points: int, tricks: int, bonuses: int) -> int:
    """A team's total. `trick_points` includes the last ten, `bonuses` declarations and belots."""
    return trick_points * trick_factor(contract) + bonuses + (CAPOT_POINTS if tricks == 8 else 0)


def both_on_the_edge(contract: int, raw: int, other: int) -> bool:
    """Whether rounding both totals down would lose a point, so that one must round up."""
    edge = ROUNDS_UP_FROM[contract] - 1
    return contract != NO_TRUMPS and raw % 10 == edge and other % 10 == edge


def own_points(contract: int, raw: int, other: int, hangs: bool) -> int:
    if both_on_the_edge(contract, raw, other):
        return raw // 10 + (1 if raw < other or hangs else 0)
    return raw // 10 + (1 if raw % 10 >= ROUNDS_UP_FROM[contract] else 0)


def pot_multiplier(multiplier: int, capot: bool, options: Options) -> int:
    return 1 if capot and options.capot_cancels_contra else multiplier


def unmultiplied(bonuses: int, options: Options) -> int:
    """The part of both raw totals that goes into the pot only once."""
    return 0 if options.contra_multiplies_declarations else bonuses


def nearest_ten(raw: int) -> int:
    return (raw + 5) // 10


def pot(total: int, bonuses: int, multiplier: int, capot: bool, options: Options) -> int:
    once = unmultiplied(bonuses, options)
    multiplied = nearest_ten(total - once) * pot_multiplier(multiplier, capot, options)
    return multiplied + nearest_ten(once)


def outcome_of(declarers: int, defenders: int) -> int:
    if declarers == defenders:
        return HANGING
    return MADE if declarers > defenders else INSIDE


def settle(
    contract: int,
    multiplier: int,
    declarers: int,
    defenders: int,
    bonuses: int,
    capot: bool,
    hanging: int,
    options: Options,
) -> Settlement:
    """What each side writes, given both raw totals and the `bonuses` of both teams in them."""
    outcome = outcome_of(declarers, defenders)
    if multiplier > 1 or outcome == INSIDE:
        whole = pot(declarers + defenders, bonuses, multiplier, capot, options)
        ours, theirs = (0, whole) if outcome == INSIDE else (whole, 0)
    else:
        ours = own_points(contract, declarers, defenders, outcome == HANGING)
        theirs = own_points(contract, defenders, declarers, False)
    if outcome == HANGING:
        return Settlement(outcome, 0, theirs, hanging + ours)
    if outcome == MADE:
        return Settlement(outcome, ours + hanging, theirs, 0)
    return Settlement(outcome, ours, theirs + hanging, 0)


def match_winner(ns_score: int, ew_score: int, capot: bool, options: Options) -> int:
    """The team that has won after a played deal, if any."""
    if capot or ns_score == ew_score or max(ns_score, ew_score) < options.target:
        return NOBODY
    return 0 if ns_score > ew_score else 1
