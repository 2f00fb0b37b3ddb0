"""Gives the probability of winning the match from a score, and from that the utility of a deal's
ending.

The probabilities come from `win_table`, which `training.win_table` works out. An `Objective` says
how a team values endings at one turn, and `utility` applies it to a finished deal.

Teams are 0 and 1, so `team ^ 1` is the other one. To *write* points is to put them on the score
sheet. *Hanging* points are left over from a tie, and go to the winner of a later deal. `Public` is
what the whole table knows: its `taken` has each team's card points, and `at.stake` the card points
still to be won.
"""

import math
from typing import NamedTuple

from ...kernel import state as deal
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.vectors import Floats
from ...kernel.state import BIDDING, Public
from ...rules.bits import Table, count
from ...rules.cards import NOBODY
from ...rules.scoring import match_winner
from ..expert.rollout import raw_lead

MOST_NEED, MOST_LEAD = 160, 255
"""The table has a row for each number of points that the leader still needs, and a column for each
lead."""

# A typical deal writes so many points in all, of which the defenders get a share if the contract is
# made. The first figure is for a suit, and the second for no trumps or all trumps.
_POTS, _SHARES = Table((18, 28)), Table((5, 8))
_POT = 26
"""The worth of a point is measured between winning and losing a deal of this many points."""
_LEAST_SLOPE, _POINT = 0.001, 0.05
"""Points count a little for their own sake, so that play stays sound in a match that is decided."""
_RAW_POINT = 0.02
"""A card point counts a little too, to break ties."""


class Objective(NamedTuple):
    """An Objective says how a team values the endings of a deal."""

    team: int
    slope: float
    """This is the win probability that one point stands for, or 0 to play for the points on the
    sheet."""
    handicap: int
    """The other team is taken to have so many points less if the match goes on, as a weaker team
    would."""
    blur: int
    """An ending's utility is averaged over endings with up to so many card points more or less."""


@not_inlined
def _look_up(win_table: Floats, ours: int, theirs: int, target: int) -> float:
    """Return our win probability at this score, interpolated from the table."""
    need = max(0, target - max(ours, theirs))
    # Further from the target, luck has grown with the root of the number of deals.
    lead = (ours - theirs) * math.sqrt(MOST_NEED / max(need, MOST_NEED))
    place, row = MOST_LEAD + max(-MOST_LEAD, min(lead, MOST_LEAD - 1)), min(need, MOST_NEED)
    column = int(place)
    low, high = float(win_table[row, column]), float(win_table[row, column + 1])
    return low + (place - column) * (high - low)


def probability_before_deal(
    win_table: Floats, ours: int, theirs: int, hanging: int, target: int
) -> float:
    """Return our win probability before a new deal. Either team may collect the hanging points."""
    if not hanging:
        return _look_up(win_table, ours, theirs, target)
    collected = _look_up(win_table, ours + hanging, theirs, target)
    return (collected + _look_up(win_table, ours, theirs + hanging, target)) / 2


def typical_points(high: int, times: int, ours: bool, made: bool) -> tuple[int, int]:
    """Return the points that we and they write for a typical deal.

    The contract is `ours` or theirs, is a suit or `high` (no trumps or all trumps), and has the
    multiplier `times`.
    """
    share = _SHARES[high] if made and times == 1 else 0
    most = _POTS[high] * times - share
    return (most, share) if ours == made else (share, most)


def _score_if(public: Public, team: int, won: int, lost: int) -> tuple[int, int]:
    """Return the score, with the team's own first, after it writes `won` and the other team
    `lost`."""
    won, lost = won + public.hanging * (won > lost), lost + public.hanging * (lost > won)
    return public.score[team] + won, public.score[team ^ 1] + lost


def winner_if(public: Public, team: int, won: int, lost: int) -> int:
    """Return who would win the match if the team wrote `won` and the other team `lost`.

    The answer is 0 for the team, 1 for the other, or `NOBODY`.
    """
    score = _score_if(public, team, won, lost)
    written = score[0] - public.score[team], score[1] - public.score[team ^ 1]
    return match_winner(score, written, False, public.options) if won + lost else NOBODY


@not_inlined
def probability_if(win_table: Floats, public: Public, team: int, won: int, lost: int) -> float:
    """Return the team's win probability if this deal wrote `won` for it and `lost` for the other
    team."""
    score, winner = _score_if(public, team, won, lost), winner_if(public, team, won, lost)
    if winner != NOBODY:
        return 1.0 - winner
    return _look_up(win_table, score[0], score[1], public.options.target)


@not_inlined
def outcome(win_table: Floats, public: Public, team: int, handicap: int) -> tuple[float, int]:
    """Return the team's win probability after a finished deal, and its lead on that deal's
    sheet."""
    score, hanging, lead = (public.score[0], public.score[1]), public.hanging, 0
    if public.auction.contract != NOBODY:
        sheet = deal.sheet(public)
        score, hanging = (score[0] + sheet.points[0], score[1] + sheet.points[1]), sheet.hanging
        lead = sheet.points[team] - sheet.points[team ^ 1]
        capot = public.tricks[0] == 8 or public.tricks[1] == 8
        winner = match_winner(score, sheet.points, capot, public.options)
        if winner != NOBODY:
            return 1.0 * (winner == team), lead
    ours, theirs = score[team], score[team ^ 1] - handicap
    return probability_before_deal(win_table, ours, theirs, hanging, public.options.target), lead


def points_objective(public: Public) -> Objective:
    """Return the objective of playing for points, for the seat in turn.

    A few card points decide whether a contract is made, and early in the deal they are luck.
    Blurring them away lets fewer samples tell two moves apart.
    """
    stake, tricks = 162, 8
    if public.phase != BIDDING:
        stake, tricks = public.at.stake, (count(public.at.left) + 3) // 4
    # The blur is a share of the stake that shrinks with each trick, to none in the last three.
    return Objective(public.seat & 1, 0.0, 0, stake * max(0, tricks - 3) // 45)


def match_objective(win_table: Floats, public: Public, multiplier: int, handicap: int) -> Objective:
    """Return the objective of playing for the match, for the seat in turn."""
    team, pot = public.seat & 1, _POT * multiplier
    at_stake = probability_if(win_table, public, team, pot, 0) - probability_if(
        win_table, public, team, 0, pot
    )
    return Objective(
        team, at_stake / (2 * _POT) + _LEAST_SLOPE, handicap, points_objective(public).blur
    )


def worth(objective: Objective, probability: float, points: float) -> float:
    """Return what a win probability and a lead on the sheet are worth together to the objective."""
    return probability / objective.slope + _POINT * points if objective.slope else points


@not_inlined
def utility(win_table: Floats, ended: Public, objective: Objective) -> float:
    """Return what a finished deal is worth to the objective's team, in units of about an undoubled
    point."""
    taken, total = (ended.taken[0], ended.taken[1]), 0.0
    step = min(objective.blur, taken[0], taken[1]) // 3
    shifts = 4 if step else 1
    for number in range(shifts):
        # The endings have -3, -1, 1 and 3 steps of card points moved from one team to the other.
        shift = step * (2 * number - 3)
        ended.taken[0], ended.taken[1] = taken[0] + shift, taken[1] - shift
        probability, lead = outcome(win_table, ended, objective.team, objective.handicap)
        total += worth(objective, probability, lead / ended.auction.multiplier)
    ended.taken[0], ended.taken[1] = taken
    played = ended.auction.contract != NOBODY
    return total / shifts + (_RAW_POINT * raw_lead(ended, objective.team) if played else 0.0)
