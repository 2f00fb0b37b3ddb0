"""`Played` is what either engine returns for some deals of one arm."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Played(NamedTuple):
    """Played holds NumPy arrays with an entry for each deal."""

    points: Any
    """What NS and EW write."""
    outcomes: Any
    is_natural: Any
    """This is false where `natural_calls` ruled the deal out. Its other entries mean nothing."""
    matches: Any
    """A row for each of the question's `patterns`, with the number of events that fit it."""
    tables: Callable[[Any], Any]
    """This takes a mask of the deals, and returns their rows as `tables.Tables`."""
