"""A stored run as one HTML page with plots."""

from collections.abc import Sequence
from typing import Any

import jinja2

from ..arena import statistics
from ..arena.results import Results
from ..arena.store import Run
from ..errors import printable
from ..table.names import (
    bid_name,
)
from ..table.words import Bid
from . import matches

_WIDTH, _HEIGHT = 600, 200


def html_report(run: Run) -> str:
    """One page that needs no network and runs no script."""
    results = run.results
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if isinstance(value, str) else value,
    )
    return templates.get_template("report.html").render(
        results=results,
        summary=matches.run_summary(results),
        verdict=matches.verdict_line(results),
        forfeits=list(matches.forfeit_summaries(results)),
        headlines=list(matches.headline_rows(results)),
        contracts=matches.contract_rows(results),
        counters=matches.counter_rows(results),
        curve=_curve(run.history()),
        bars=_bars(results),
    )


def _curve(history: Sequence[statistics.Pairs]) -> dict[str, Any]:
    """The win rate and its interval against the games played, as SVG coordinates."""
    points = [(sum(p), statistics.win_rate(p), *statistics.rate_interval(p)) for p in history]
    points.insert(0, (0, *points[0][1:]))
    # The first few games swing widely, and would flatten all the rest.
    settled = points[len(points) // 10 + 1 :]
    bottom, top = min(point[2] for point in settled), max(point[3] for point in settled)

    def y(rate: float) -> float:
        return round(_HEIGHT * min(max((top - rate) / (top - bottom), 0), 1), 1)

    def line(column: int) -> list[str]:
        return [f"{_WIDTH * each[0] / points[-1][0]:.1f},{y(each[column])}" for each in points]

    levels = (bottom + (top - bottom) * step / 4 for step in range(5))
    return {
        "rate": " ".join(line(1)),
        "band": " ".join([*line(2), *reversed(line(3))]),
        "ticks": [(y(rate), f"{rate:.1%}") for rate in levels],
        "even": y(0.5) if bottom < 0.5 < top else None,
    }


def _bars(results: Results) -> list[dict[str, Any]]:
    """For each contract and side, the shares of the longest bar that are made, hung and inside."""
    sides = [results.breakdown(side)["contracts"] for side in (0, 1)]
    longest = max(1, *(own["bid"] for side in sides for own in side.values()))
    bars = []
    for contract in sides[0]:
        for name, side in zip("AB", sides, strict=True):
            own = side[contract]
            parts = own["made"], own["bid"] - own["made"] - own["inside"], own["inside"]
            widths = [round(100 * part / longest, 2) for part in parts]
            bars.append({"label": f"{bid_name(Bid(contract))}, {name}", "widths": widths})
    return bars
