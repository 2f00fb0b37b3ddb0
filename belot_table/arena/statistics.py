"""Intervals and tests. The unit is the pair of games: A loses both, splits them or wins both."""

import math
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Pairs(NamedTuple):
    lost: int
    split: int
    won: int


def win_rate(pairs: Pairs) -> float:
    return (pairs.won + pairs.split / 2) / sum(pairs)


def likeliest(pairs: Pairs, rate: float) -> tuple[float, float, float]:
    """The chances of losing, splitting and winning a pair that fit best, given the win rate."""
    lost, _, won = pairs
    size, lead = sum(pairs), 2 * rate - 1
    linear = (2 * size - won + lost) * lead - won - lost
    square = linear**2 + 8 * size * lost * lead * (1 - lead)
    lose = (math.sqrt(max(square, 0)) - linear) / (4 * size)
    return lose, 1 - 2 * lose - lead, lose + lead


def rate_interval(pairs: Pairs) -> tuple[float, float]:
    """Tango's score interval for paired outcomes. It keeps a width at 0%, 50% and 100%."""
    seen = win_rate(pairs)

    def fits(rate: float) -> bool:
        lose, _, win = likeliest(pairs, rate)
        variance = (lose + win - (2 * rate - 1) ** 2) / 4
        return sum(pairs) * (seen - rate) ** 2 <= Z95**2 * variance

    def edge(outside: float) -> float:
        inside = seen
        for _ in range(50):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(middle) else (inside, middle)
        return inside

    return edge(0), edge(1)
