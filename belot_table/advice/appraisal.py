"""What each legal move is worth to a seat. It is all that hints and analysis ask of a bot."""

import math
from statistics import NormalDist

import numpy as np
import numpy.typing as npt
from attrs import frozen

from ..bots.expert import trials
from ..bots.expert.bot import try_moves
from ..errors import BelotError
from ..language import _
from ..notation.cards import Card
from ..notation.words import Bid
from ..table.view import View
from ..typed import integer

SAMPLES = 1000
_GROUPS, _MOST_SAMPLES = 40, 10**6
_Z95 = NormalDist().inv_cdf(0.975)


@frozen(eq=False)
class Worth:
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

    def margin(self, other: "Worth | None" = None) -> float:
        """Half the 95% interval of `lead`, or of its gap from another move's on the same deals."""
        errors = self.errors - (other.errors if other else 0)
        size = len(errors)
        return _Z95 * math.sqrt(errors @ errors * size / (size - 1)) if size > 1 else math.inf


def check_samples(samples: int) -> None:
    if not 1 <= integer(samples, "the number of samples") <= _MOST_SAMPLES:
        raise BelotError(f"an analysis needs at least one sample, and at most {_MOST_SAMPLES:,}")


def appraise(view: View, samples: int, stream: int) -> dict[Bid | Card, Worth]:
    """For the seat in turn. The same view and stream give the same figures."""
    chain = max(1, samples // _GROUPS)
    figures = try_moves(view, samples, chain, stream)
    weights = figures[:, :, trials.WEIGHT]
    if not weights.any():
        raise BelotError(_("no deal gives this view: the hidden cards can't be dealt to fit it"))
    weights = weights / weights.sum(axis=0)
    means = (figures * weights[:, :, None]).sum(axis=0)
    gaps = weights * (figures[:, :, trials.LEAD] - means[:, trials.LEAD])
    errors = np.add.reduceat(gaps, range(0, samples, chain)).T
    moves = sorted(view.legal_moves, key=lambda move: move.code)
    found = {}
    for move, mean, error in zip(moves, means.tolist(), errors, strict=True):
        stands = mean[trials.STANDS]
        made, inside = (mean[each] / (stands or 1) for each in (trials.MADE, trials.INSIDE))
        found[move] = Worth(mean[trials.LEAD], mean[trials.OURS], stands, made, inside, error)
    return found


def best_of(worths: dict[Bid | Card, Worth]) -> Bid | Card:
    return max(worths, key=lambda move: worths[move].lead)
