"""`Played` is what either engine returns for some deals of one arm."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...support.errors import BelotError
from ...table.notation.words import BIDS, OUTCOMES, SEATS

FACTS: dict[str, Callable[[int], object]] = {
    "contract": BIDS.__getitem__,
    "declarer": SEATS.__getitem__,
    "multiplier": int,
    "dealer": SEATS.__getitem__,
    "outcome": OUTCOMES.__getitem__,
    "hanging": int,
}
"""The figures can be split by each of these. Its function gives the meaning of a code."""
MOST_LATER_DEALS = 5000
"""A match that is played to its end may take so many deals."""


def endless_match(number: int) -> BelotError:
    return BelotError(
        f"the match of deal {number + 1} is not won after {MOST_LATER_DEALS:,} deals; a bot must "
        "bid, and the target must be in reach"
    )


class Played(NamedTuple):
    """Played holds NumPy arrays with an entry for each deal."""

    hands: Any
    first_five: Any
    """These two have the mask of each seat's cards."""
    facts: dict[str, Any]
    """The code of each of the `FACTS`. The first three are NOBODY in a passed deal."""
    cards: Any
    trick_winners: Any
    """These two have the cards in playing order, and the seat that won each trick."""
    declarations: Any
    belots: Any
    raw: Any
    points: Any
    """These four have NS's figure and EW's, as `deal_scored` does."""
    winners: Any
    """The team that wins the match, if that is played to its end."""
    is_natural: Any
    """This is false where `natural_calls` ruled the deal out. Its other entries mean nothing."""
    matches: Any
    """A column for each of the question's `patterns`, with the times that it fits or its
    measure."""
    tables: Callable[[Any], Any]
    """This takes a mask of the deals as they were played, and returns `tables.Tables`."""

    def only(self, kept: Any) -> "Played":
        """Return the entries of the deals in this mask."""
        arrays = {
            name: value[kept] for name, value in self._asdict().items() if hasattr(value, "shape")
        }
        return self._replace(**arrays, facts={name: v[kept] for name, v in self.facts.items()})
