"""Shows the figures of a simulation: what was played, each arm, and which arm is better."""

from collections.abc import Iterator

from rich.text import Text

from ...arena.simulation.run import Simulation
from ...support.errors import printable
from ..simulation_figures import caveats, rows_of, setting, verdict
from .tables import aligned, left, right


def simulation_lines(simulation: Simulation) -> Iterator[Text]:
    arms = simulation.arms()
    yield from map(Text, setting(simulation))
    yield from (Text(caveat, "yellow") for caveat in caveats(simulation.question))
    rows: list[tuple[str | Text, ...]] = []
    for arm in arms:
        rows += [(), tuple(Text(cell, "bold") for cell in (printable(arm.arm), "", "95% interval"))]
        rows += [
            (f"  {label}", *cells) for label, *cells in rows_of(arm, arms[0], simulation.question)
        ]
    yield from aligned([left(), right(), left()], rows)
    if sentence := verdict(simulation, arms):
        yield from (Text(), Text(sentence, "bold"))
