"""All that a built-in bot is given for one move."""

from typing import NamedTuple

from ...kernel.ledger import Cells
from ...rules.options import Options


class Turn(NamedTuple):
    bot: int
    seed: int
    seat: int
    hand: int
    """The seat's own cards, less those played."""
    legal: int
    ledger: Cells
    """What the whole table knows."""
    options: Options
