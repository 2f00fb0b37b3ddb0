"""Sequences, fours of a kind and their comparison.

A declaration is the mask of its cards. A seat's declarations are two masks, its fours and its
runs: runs never touch each other, so one mask holds them all.
"""

from .bits import Table, count, highest, lowest
from .cards import NO_TRUMPS, NOBODY, SEVENS, rank_cards, strength
from .options import Options

TIERCE, QUARTE, QUINTE, FOUR = range(4)
BY_TRUMP, BY_TOP_CARD, BY_RANK, BY_LENGTH, BY_POINTS, BY_FOUR, UNOPPOSED, TIE = range(8)
"""What decides a contest. The first six are also the bytes of a declaration's `power`."""

_RUN_POINTS = Table((20, 50, 100))
_FOUR_POINTS = Table((0, 0, 150, 100, 200, 100, 100, 100))
_SCORING_RANKS = sum(1 << rank for rank, points in enumerate(_FOUR_POINTS) if points)
_RUN_STARTS = 0x3F * SEVENS
_ABOVE_SEVENS = 0xFE * SEVENS


def fours_in(hand: int) -> int:
    return (hand & hand >> 8 & hand >> 16 & hand >> 24 & _SCORING_RANKS) * SEVENS


def runs_in(hand: int) -> int:
    starts = hand & hand >> 1 & hand >> 2 & _RUN_STARTS
    return starts | starts << 1 | starts << 2


def runs_beside(hand: int, fours: int, options: Options) -> int:
    """The runs that the hand may announce together with these fours."""
    return runs_in(hand if options.shared_cards else hand & ~fours)


def declarable(contract: int, hand: int, options: Options) -> tuple[int, int]:
    """The fours and the runs of a player who announces everything."""
    if contract == NO_TRUMPS:
        return 0, 0
    fours = fours_in(hand)
    return fours, runs_beside(hand, fours, options)


def first_four(fours: int) -> int:
    return rank_cards(lowest(fours))


def first_run(runs: int) -> int:
    start = runs & -runs
    # Adding a card carries through the cards above it, and stops at a gap or at the next suit.
    connected = runs & _ABOVE_SEVENS | start
    return connected & ~(connected + start)


def kind_of(declaration: int) -> int:
    if lowest(declaration) >> 3 != highest(declaration) >> 3:
        return FOUR
    return min(count(declaration), 5) - 3


def points_of(declaration: int) -> int:
    kind = kind_of(declaration)
    return _FOUR_POINTS[lowest(declaration)] if kind == FOUR else _RUN_POINTS[kind]


def power(contract: int, declaration: int, options: Options) -> int:
    """A number that is higher for the stronger declaration: one byte a line of the comparison."""
    top = highest(declaration)
    total = points_of(declaration) << 8 * BY_POINTS
    if kind_of(declaration) == FOUR:
        if options.rank_breaks_fours:
            total |= strength(NO_TRUMPS, top) << 8 * BY_RANK
        return total | 1 << 8 * BY_FOUR
    if options.longer_run_wins:
        total |= count(declaration) << 8 * BY_LENGTH
    if options.trump_breaks_tie and top >> 3 == contract:
        total |= 1 << 8 * BY_TRUMP
    return total | (top & 7) << 8 * BY_TOP_CARD


def contest_of(declaration: int, options: Options) -> int:
    """The contest that a declaration enters: 0, or 1 for a run that meets only other runs."""
    return 1 if options.separate_contests and kind_of(declaration) != FOUR else 0


def contest_winner(ns_power: int, ew_power: int) -> int:
    """The team that scores, given the power of each team's best entry (0 for none)."""
    if ns_power == ew_power:
        return NOBODY
    return 0 if ns_power > ew_power else 1


def deciding_line(ns_power: int, ew_power: int) -> int:
    if ns_power == 0 or ew_power == 0:
        return UNOPPOSED
    return TIE if ns_power == ew_power else highest(ns_power ^ ew_power) >> 3
