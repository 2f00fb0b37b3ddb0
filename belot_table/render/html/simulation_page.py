"""Builds the page of a simulation: its figures, their charts, and example deals in the viewer."""

import math
from collections import Counter
from typing import NamedTuple

from ...arena.simulation.run import Simulation
from ...scenario.writer import record
from .. import simulation_figures
from . import charts
from .environment import render
from .viewer import html_page, viewer_hashes

_MOST_BARS, _TAIL = 45, 0.002
"""The outermost bars of a chart also hold the few deals beyond them, which would flatten it."""


class Spread(NamedTuple):
    """A Spread is the chart of one arm's leads. All the arms' charts have the same axes."""

    leads: charts.Axis
    shares: charts.Axis
    bars: list[tuple[int, int, float]]
    """Each bar has its lowest and its highest lead, and its share of the deals in percent."""


def simulation_page(simulation: Simulation) -> str:
    """Return one page that needs no network. The viewers in it are its only scripts."""
    arms = simulation.arms()
    differences = [
        charts.Estimate(arm.arm, "b", arm.difference.mean, arm.difference[1:])
        for arm in arms
        if arm.difference
    ]
    examples = [
        (pattern, html_page(*(record(deal, title=title) for title, deal in deals)) if deals else "")
        for pattern, deals in simulation.examples()
    ]
    histograms = [simulation.sums.histograms["lead", place, ()] for place in range(len(arms))]
    return render(
        "simulation.html",
        words=simulation_figures,
        simulation=simulation,
        arms=list(zip(arms, _spreads(histograms), strict=True)),
        verdict=simulation_figures.verdict(simulation, arms),
        differences=differences,
        estimate_axis=charts.estimate_axis,
        examples=examples,
        script_hash=viewer_hashes()["script"],
    )


def _spreads(histograms: list[Counter[int]]) -> list[Spread]:
    together = sum(histograms, Counter[int]())
    low, high = _edge(together, highest=False), _edge(together, highest=True)
    width = math.ceil((high - low + 1) / _MOST_BARS)
    all_bars = []
    for histogram in histograms:
        deals = Counter[int]()
        for lead, times in histogram.items():
            deals[min(max(lead, low), high) // width * width] += times
        total = histogram.total()
        all_bars.append([(at, at + width - 1, 100 * n / total) for at, n in sorted(deals.items())])
    leads = charts.axis(min(low - width, 0), max(high + width, 0), 1)
    shares = charts.axis(0, max(share for bars in all_bars for *_leads, share in bars), 1)
    return [Spread(leads, shares, bars) for bars in all_bars]


def _edge(histogram: Counter[int], *, highest: bool) -> int:
    """Return the lead beyond which lie only the `_TAIL` of the deals."""
    beyond = 0
    for lead in sorted(histogram, reverse=highest):
        beyond += histogram[lead]
        if beyond > _TAIL * histogram.total():
            break
    return lead
