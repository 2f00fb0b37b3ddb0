"""Intervals and tests. The unit is the pair of games: A loses both, splits them or wins both."""

import math
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)
EVIDENCE_BOUND = math.log(0.95 / 0.05)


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


def elo_of(rate: float) -> float:
    return 400 * math.log10(rate / (1 - rate))


def rate_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_estimate(pairs: Pairs) -> float:
    """A clean sweep counts as half a game short of one, so that the figure stays finite."""
    half_a_game = 1 / (4 * sum(pairs))
    return elo_of(min(max(win_rate(pairs), half_a_game), 1 - half_a_game))


def elo_interval(pairs: Pairs) -> tuple[float | None, float | None]:
    """None stands for an end that a clean sweep leaves open."""
    low, high = (elo_of(rate) if 0 < rate < 1 else None for rate in rate_interval(pairs))
    return low, high


def superiority(pairs: Pairs) -> float:
    """The likelihood that A is the better bot. Split pairs say nothing about that."""
    decisive = pairs.won + pairs.lost
    return NormalDist().cdf((pairs.won - pairs.lost) / math.sqrt(decisive)) if decisive else 0.5


def student_95(freedom: int) -> float:
    """The two-sided 95% point of Student's t: exact for 1 and 2, else Fisher's series."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    z = Z95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def ratio_interval(
    size: int, top: int, bottom: int, top_squared: int, product: int, bottom_squared: int
) -> tuple[float, float] | None:
    """For the ratio of two sums over pairs, by the delta method. It needs two pairs or more."""
    if size < 2 or not bottom:
        return None
    ratio = top / bottom
    scatter = max(top_squared - 2 * ratio * product + ratio**2 * bottom_squared, 0)
    half = student_95(size - 1) * math.sqrt(scatter * size / (size - 1)) / bottom
    return ratio - half, ratio + half


class SequentialTest(NamedTuple):
    """Is A `elo0` or `elo1` better than B? Either mistake has a chance of about 5%."""

    elo0: float
    elo1: float

    def evidence(self, pairs: Pairs) -> float:
        """The log likelihood ratio, with each hypothesis given its best fit to the pairs."""
        if not sum(pairs):
            return 0.0
        fits = (likeliest(pairs, rate_of(elo)) for elo in self)
        return sum(n * math.log(p1 / p0) for n, p0, p1 in zip(pairs, *fits, strict=True) if n)

    def verdict(self, pairs: Pairs) -> str | None:
        evidence = self.evidence(pairs)
        return None if abs(evidence) < EVIDENCE_BOUND else "H1" if evidence > 0 else "H0"
