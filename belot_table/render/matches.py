"""The results of a match in a terminal."""

from collections.abc import Iterator

from rich.text import Text

from ..arena.results import Results
from ..table.errors import printable


def match_lines(results: Results) -> Iterator[Text]:
    a, b = map(printable, results.bots)
    low, high = results.interval
    yield Text(f"{a} {results.wins[0]} : {results.wins[1]} {b}", "bold")
    yield Text(f"{a} wins {results.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})")
    yield Text(
        f"{results.games} games, {results.deals} deals, {results.seconds:.1f} s, {results.engine}",
        "dim",
    )
