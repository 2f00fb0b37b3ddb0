"""What each legal move is worth to a seat. Any bot may offer it, and advice asks for no more."""

import math
from statistics import NormalDist
from typing import Protocol, runtime_checkable

import numpy as np
import numpy.typing as npt
from attrs import frozen

from ..errors import BelotError, quoted
from ..language import _
from ..notation.cards import Card
from ..notation.words import Bid
from ..table.view import View
from .base import BotError
from .loading import load_bot

SAMPLES = 1000
WEIGHT, LEAD, OURS, STANDS, MADE, INSIDE, FIGURES = range(7)
"""Of one move in one sampled deal, as in `MoveValue`. A deal that was dropped has no weight."""
_Z95 = NormalDist().inv_cdf(0.975)


@frozen(eq=False)
class MoveValue:
    """One move, as means over deals that fit the view."""

    lead: float
    """The team's, on the score sheet."""
    ours: float
    """How often the team takes this trick, or after a call declares."""
    stands: float
    """How often nobody bids higher afterwards."""
    made: float
    """Of the deals in which it stands, as is `inside`."""
    inside: float
    errors: npt.NDArray[np.float64]
    """What each independent group of samples adds to the error of `lead`."""

    def margin(self, other: "MoveValue | None" = None) -> float:
        """Half the 95% interval of `lead`, or of its gap from another move's on the same deals."""
        errors = self.errors - (other.errors if other else 0)
        size = len(errors)
        return _Z95 * math.sqrt(errors @ errors * size / (size - 1)) if size > 1 else math.inf


MoveValues = dict[Bid | Card, MoveValue]


@runtime_checkable
class Adviser(Protocol):
    def value_moves(self, view: View, samples: int, stream: int) -> MoveValues:
        """For the seat in turn. The same view and stream give the same figures."""


def load_adviser(name: str = "expert") -> Adviser:
    bot = load_bot(name)
    if not isinstance(bot, Adviser):
        raise BotError(f"bot {quoted(name)} does not value moves, so it can't advise")
    return bot


def mean_values(view: View, figures: npt.NDArray[np.float64], chain: int) -> MoveValues:
    """`figures` is by sample, by legal move in the order of their codes, and by figure.
    Each `chain` samples in a row grow from one shuffle, and are not independent."""
    weights = figures[:, :, WEIGHT]
    if not weights.any():
        raise BelotError(_("no deal gives this view: the hidden cards can't be dealt to fit it"))
    weights = weights / weights.sum(axis=0)
    means = (figures * weights[:, :, None]).sum(axis=0)
    gaps = weights * (figures[:, :, LEAD] - means[:, LEAD])
    errors = np.add.reduceat(gaps, range(0, len(figures), chain)).T
    moves = sorted(view.legal_moves, key=lambda move: move.code)
    found = {}
    for move, mean, error in zip(moves, means.tolist(), errors, strict=True):
        made, inside = (mean[each] / (mean[STANDS] or 1) for each in (MADE, INSIDE))
        found[move] = MoveValue(mean[LEAD], mean[OURS], mean[STANDS], made, inside, error)
    return found


def best_of(values: MoveValues) -> Bid | Card:
    return max(values, key=lambda move: values[move].lead)
