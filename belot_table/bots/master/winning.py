"""The chance to win the match from a score, and so what a deal's result is worth."""

import math

from ...kernel import state as deal
from ...kernel.inlining import not_inlined
from ...kernel.state import Public
from ...kernel.vectors import Floats
from ...rules.cards import NOBODY
from ...rules.scoring import match_winner

MOST_NEED, MOST_LEAD = 160, 255
"""The table of chances has a row for what the leader still needs, and a column for the lead."""

_POT = 26
_LEAST_SLOPE, _POINT = 0.001, 0.05
"""Points count a little for their own sake, so that play stays sound in a match that is decided."""


@not_inlined
def _looked_up(chances: Floats, ours: int, theirs: int, target: int) -> float:
    need = max(0, target - max(ours, theirs))
    # Further from the target, luck has grown with the root of the number of deals.
    lead = (ours - theirs) * math.sqrt(MOST_NEED / max(need, MOST_NEED))
    place, row = MOST_LEAD + max(-MOST_LEAD, min(lead, MOST_LEAD - 1)), min(need, MOST_NEED)
    column = int(place)
    low, high = float(chances[row, column]), float(chances[row, column + 1])
    return low + (place - column) * (high - low)


def chance_before(chances: Floats, ours: int, theirs: int, hanging: int, target: int) -> float:
    """With another deal to come. Either team may collect the hanging points."""
    if not hanging:
        return _looked_up(chances, ours, theirs, target)
    collected = _looked_up(chances, ours + hanging, theirs, target)
    return (collected + _looked_up(chances, ours, theirs + hanging, target)) / 2


@not_inlined
def chance_if(chances: Floats, public: Public, team: int, won: int, lost: int) -> float:
    """Were this deal to write `won` for the team, and `lost` for the other."""
    won, lost = won + public.hanging * (won > lost), lost + public.hanging * (lost > won)
    score = public.score[team] + won, public.score[team ^ 1] + lost
    winner = match_winner(score, (won, lost), False, public.options) if won + lost else NOBODY
    if winner != NOBODY:
        return 1.0 - winner
    return _looked_up(chances, score[0], score[1], public.options.target)


@not_inlined
def outcome(chances: Floats, public: Public, team: int, handicap: int) -> tuple[float, int]:
    """After a finished deal: the team's chance to win, and its lead on this deal's sheet.
    If the match goes on, the other team is taken to have `handicap` points less."""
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
    return chance_before(chances, ours, theirs, hanging, public.options.target), lead


def slope(chances: Floats, public: Public, team: int, multiplier: int) -> float:
    """The chance that an undoubled point stands for in this deal."""
    pot = _POT * multiplier
    swing = chance_if(chances, public, team, pot, 0) - chance_if(chances, public, team, 0, pot)
    return swing / (2 * _POT) + _LEAST_SLOPE


def worth(chance: float, lead: float, slope: float) -> float:
    """A result, in units of about a point."""
    return chance / slope + _POINT * lead
