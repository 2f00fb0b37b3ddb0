"""The mean of a histogram, with a 95% interval that also holds for rare events.

The usual interval of two standard errors has no width until an event has happened, and is too
narrow just after. This one is a score interval: it has every mean of a distribution that Pearson's
chi-square test would not reject. Such a distribution may have values that were never seen, within
stated bounds. For a share it is Wilson's interval, and for many deals it is the usual one.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..statistics import Z95

_LARGE_SWING = 26
"""However small the points that were seen, a deal that was not may swing as much as all trumps."""


class Figure(NamedTuple):
    """A Figure is an estimate, with its 95% interval from `low` to `high`."""

    mean: float
    low: float
    high: float

    def as_json(self) -> dict[str, float]:
        return self._asdict()


def points_figure(
    histogram: Mapping[int, int], *, is_exact: bool = False, swing: int = _LARGE_SWING
) -> Figure:
    """Return the mean of some numbers, where one as far from 0 as `swing` may not have been seen.

    If it `is_exact`, no other value could have come up.
    """
    if is_exact:
        return Figure(*[_mean(histogram)] * 3)
    bound = max(swing, *map(abs, histogram))
    high, low = _upper(histogram, bound), -_upper(_negated(histogram), bound)
    return Figure(_mean(histogram), low, high)


def share_difference_figure(histogram: Mapping[int, int]) -> Figure:
    """Return the mean of differences that are -1, 0 or 1. Its interval is Tango's."""
    return Figure(_mean(histogram), -_upper(_negated(histogram), 1), _upper(histogram, 1))


def count_figure(histogram: Mapping[int, int]) -> Figure:
    """Return the mean of a count, with the correction for continuity that small counts need.

    >>> never = count_figure({0: 10_000})
    >>> never.low, round(never.high, 5)
    (0.0, 0.00048)
    """
    most = max(1, *histogram)
    high = _upper(_nudged(histogram, most), most)
    low = -_upper(_nudged(_negated(histogram), 0), 0)
    return Figure(_mean(histogram), abs(low), high)


def share_figure(times: int, deals: int) -> Figure:
    return count_figure({value: n for value, n in ((0, deals - times), (1, times)) if n})


def _mean(histogram: Mapping[int, float]) -> float:
    return math.fsum(value * n for value, n in histogram.items()) / sum(histogram.values())


def _negated(histogram: Mapping[int, int]) -> dict[int, int]:
    return {-value: n for value, n in histogram.items()}


def _nudged(histogram: Mapping[int, int], bound: int) -> dict[int, float]:
    """Return the histogram with half a deal of its lowest value made one higher."""
    nudged: dict[int, float] = dict(histogram)
    if (lowest := min(histogram)) < bound:
        nudged[lowest] -= 0.5
        nudged[lowest + 1] = nudged.get(lowest + 1, 0) + 0.5
    return nudged


def _upper(histogram: Mapping[int, float], bound: int) -> float:
    """Return the highest mean that fits the histogram, where no value is above `bound`.

    The best fit for a higher mean weights each value by `1 / sqrt(pole - value)`, for some pole
    above the bound. If even a pole at the bound fits, the chance that is left goes to the bound
    itself.
    """
    size = sum(histogram.values())
    limit = 1 + Z95**2 / size

    def fit(pole: float) -> tuple[float, float]:
        """Return the mean of that fit, and 1 + its chi-square / size."""
        weights = {value: n / math.sqrt(pole - value) for value, n in histogram.items()}
        inverse = math.fsum(n * math.sqrt(pole - value) for value, n in histogram.items())
        total = math.fsum(weights.values())
        return math.fsum(v * w for v, w in weights.items()) / total, total * inverse / size**2

    if min(histogram) == bound:
        return float(bound)
    if bound not in histogram and (at_bound := fit(bound))[1] <= limit:
        mean, misfit = at_bound
        return bound - (bound - mean) * misfit / limit
    near, far = -30.0, 30.0  # the logarithm of the pole's distance from the bound
    for _ in range(60):
        middle = (near + far) / 2
        near, far = (middle, far) if fit(bound + math.exp(middle))[1] > limit else (near, middle)
    return fit(bound + math.exp(far))[0]
