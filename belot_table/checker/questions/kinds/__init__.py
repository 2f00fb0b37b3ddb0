"""These are the six types of question that `belot check-rules` puts to a program.

Each class holds all that is particular to its type: the message, the correct answer, and how to
make a simpler question like it. `base` has their common class. `calls`, `play`, `deals`, `bonuses`
and `scores` have the types.
"""

from .base import Answer, Question, traits_of
from .bonuses import Bonuses
from .calls import Calls
from .deals import DealState
from .play import Cards, TrickWinner
from .scores import Score

__all__ = [
    "TYPES",
    "Answer",
    "Bonuses",
    "Calls",
    "Cards",
    "DealState",
    "Question",
    "Score",
    "TrickWinner",
    "traits_of",
]

TYPES = (Calls, TrickWinner, Cards, DealState, Bonuses, Score)
"""The types are asked in this order. A fault in one may show again in those after it."""
