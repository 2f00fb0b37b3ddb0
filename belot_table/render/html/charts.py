"""Works out the axes and lines of the charts in the HTML reports. Templates draw them as SVG.

Positions are in percent of the plot, so that a chart can stretch while its text keeps its size.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...arena import statistics

_MOST_STEPS = 4


class Axis(NamedTuple):
    """An Axis starts and ends on a tick. Its ticks are 1, 2 or 5 times a power of ten apart."""

    ticks: list[float]
    digits: int
    """The decimals that tell the ticks apart."""

    def place(self, value: float) -> float:
        """Return how far along the axis a value lies, from 0 to 100."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(100 * min(max(share, 0), 1), 2)


def axis(low: float, high: float, least_step: float) -> Axis:
    """Return an axis with round ticks, at least `least_step` apart, that covers `low` to `high`."""
    wanted = max((high - low) / _MOST_STEPS, least_step)
    power = 10.0 ** math.floor(math.log10(wanted))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= wanted)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    digits = max(0, -math.floor(math.log10(step)))
    return Axis([number * step for number in range(first, last + 1)], digits)


class Curve(NamedTuple):
    """A Curve plots A's win rate in percent, and its interval, against the games played."""

    games: Axis
    rates: Axis
    line: str
    band: str
    """`line` and `band` are the `points` of the rate's SVG polyline and the interval's polygon."""


class _Point(NamedTuple):
    games: int
    rate: float
    low: float
    high: float


def curve(history: Sequence[statistics.Pairs]) -> Curve:
    points = []
    for pairs in history:
        rate, (low, high) = statistics.win_rate(pairs), statistics.rate_interval(pairs)
        points.append(_Point(2 * sum(pairs), 100 * rate, 100 * low, 100 * high))
    # The first few games swing widely, and would flatten all the rest.
    settled = [point for point in points if 10 * point.games >= points[-1].games]
    rates = axis(min(point.low for point in settled), max(point.high for point in settled), 0.01)
    games = axis(0, points[-1].games, 1)
    if len(points) == 1:
        points.insert(0, points[0]._replace(games=0))

    def position(played: int, rate: float) -> str:
        return f"{games.place(played)},{100 - rates.place(rate):.2f}"

    line = [position(point.games, point.rate) for point in points]
    lower_edge = [position(point.games, point.low) for point in points]
    upper_edge = [position(point.games, point.high) for point in reversed(points)]
    return Curve(games, rates, " ".join(line), " ".join(lower_edge + upper_edge))


class Estimate(NamedTuple):
    """An Estimate is one row of a chart: a dot at its value, on a line for its interval."""

    label: str
    series: str
    """The series is `a` or `b`, which sets the colour."""
    value: float | None
    interval: tuple[float, float] | None
    rare: bool = False
    """A rare estimate rests on few deals, and is drawn faintly."""


def estimate_axis(estimates: Sequence[Estimate], least_step: float) -> Axis:
    """Return an axis that covers zero and the estimates, but not rare ones, which would flatten
    it."""
    usual = [estimate for estimate in estimates if not estimate.rare] or estimates
    ends = [0.0]
    for estimate in usual:
        ends += [estimate.value or 0, *(estimate.interval or ())]
    return axis(min(ends), max(ends), least_step)
