"""Defines how a bot says what each legal move is worth, which is all that hints and analysis ask of
it.

A bot that has `value_moves` is an `Adviser`. The built-in ones play each move out on many sampled
deals, and `mean_values` turns those results into a `MoveValue` for each move.
"""

import math
from statistics import NormalDist
from typing import Protocol, runtime_checkable

import numpy as np
import numpy.typing as npt
from attrs import frozen

from ..support.errors import BelotError, blaming, quoted
from ..support.language import _
from ..table.notation.cards import Card
from ..table.notation.words import Bid
from ..table.view import View
from .base import BotError
from .loader import Maker, bot_maker

SAMPLES, ADVISER = 1000, "master"
WEIGHT, LEAD, OURS, STANDS, MADE, INSIDE, CHANCE, MERIT, FIGURES = range(9)
"""These index the figures of one move in one sampled deal, which `MoveValue` explains. A deal that
was dropped has a weight of 0."""
_Z95 = NormalDist().inv_cdf(0.975)


@frozen(eq=False)
class MoveValue:
    """A MoveValue holds the results of one move, as means over sampled deals that fit the view."""

    lead: float
    """This is what the mover's team writes on the score sheet, less what the other team writes."""
    ours: float
    """This is how often the team takes this trick or, after a call, ends as the declarers."""
    stands: float
    """This is how often nobody bids higher afterwards."""
    made: float
    """This is how often the contract is made, of the deals in which it stands. `inside` is
    likewise."""
    inside: float
    chance: float | None
    """This is the probability of winning the match, or None from a bot that plays for points."""
    merit: float
    """This is what the bot plays for: `lead`, or its own measure of the match."""
    errors: npt.NDArray[np.float64]
    merit_errors: npt.NDArray[np.float64]
    """These two hold what each independent group of samples adds to the error of `lead` and of
    `merit`."""

    def margin(self, other: "MoveValue | None" = None) -> float:
        """Return half the 95% interval of `lead`, or of its gap from another move's on the same
        deals."""
        return _margin(self.errors - (other.errors if other else 0))

    def is_within_its_margin_of(self, other: "MoveValue") -> bool:
        """Return whether the other move's merit is ahead by no more than this one's own margin."""
        return other.merit - self.merit <= _margin(self.merit_errors)

    def is_clearly_better_than(self, other: "MoveValue") -> bool:
        """Return whether this move's merit beats the other's by more than sampling error
        explains."""
        return self.merit - other.merit > _margin(self.merit_errors - other.merit_errors)


def _margin(errors: npt.NDArray[np.float64]) -> float:
    size = len(errors)
    return _Z95 * math.sqrt(errors @ errors * size / (size - 1)) if size > 1 else math.inf


MoveValues = dict[Bid | Card, MoveValue]


@runtime_checkable
class Adviser(Protocol):
    """An Adviser is a bot that can put a value on each legal move."""

    def value_moves(self, view: View, samples: int, stream: int) -> MoveValues:
        """Value each legal move of the seat in turn, on so many sampled deals.

        The same view and random stream give the same figures.
        """


@runtime_checkable
class MatchAdviser(Adviser, Protocol):
    """A MatchAdviser plays for the match, so its best move need not have the highest lead."""

    def own_move(self, view: View, seed: int) -> Bid | Card:
        """Return the move that the bot would make at the table with this seed."""


def load_adviser(name: str) -> Adviser:
    """Load the named bot, and refuse it if it can't value moves."""
    if not isinstance(name, str):
        raise BotError(f"the bot is {quoted(name)}; give its name, such as master or expert")
    maker = bot_maker(name)
    bot = maker.new(0)
    if not isinstance(bot, Adviser):
        template = _("bot {name} does not value moves, so it can't advise; use master or expert")
        raise BotError(template.format(name=quoted(name)))
    return _UsersAdviser(maker, bot) if maker.code else bot


@frozen
class _UsersAdviser:
    """This wrapper runs a user's adviser in its own scope, and checks what it returns."""

    _maker: Maker
    _bot: Adviser

    def value_moves(self, view: View, samples: int, stream: int) -> MoveValues:
        fails = f"bot {quoted(self._maker.name)} can't advise:"
        with blaming(fails, BotError), self._maker.scope:
            values = self._bot.value_moves(view, samples, stream)
        complete = isinstance(values, dict) and values.keys() == set(view.legal_moves)
        if not complete or not all(isinstance(value, MoveValue) for value in values.values()):
            raise BotError(f"{fails} value_moves must give a MoveValue for each legal move")
        return {move: values[move] for move in view.legal_moves}


def mean_values(
    view: View, figures: npt.NDArray[np.float64], chain: int, *, for_match: bool = False
) -> MoveValues:
    """Average the figures of sampled deals into a `MoveValue` for each legal move.

    `figures` is indexed by sample, by legal move in the order of their codes, and by figure. Each
    `chain` samples in a row grow from one shuffle and are not independent, so their errors are
    summed as one group. `CHANCE` and `MERIT` are read only if `for_match` is true.
    """
    weights = figures[:, :, WEIGHT]
    if not weights.any():
        raise BelotError(_("no deal gives this view: the hidden cards can't be dealt to fit it"))
    weights = weights / weights.sum(axis=0)
    means = (figures * weights[:, :, None]).sum(axis=0)
    gaps = weights[:, :, None] * (figures - means)
    errors = np.add.reduceat(gaps, range(0, len(figures), chain)).transpose(1, 2, 0)
    moves = sorted(view.legal_moves, key=lambda move: move.code)
    values, merit = {}, MERIT if for_match else LEAD
    for move, mean, error in zip(moves, means.tolist(), errors, strict=True):
        made, inside = (mean[outcome] / (mean[STANDS] or 1) for outcome in (MADE, INSIDE))
        chance = min(1.0, mean[CHANCE]) if for_match else None
        fields = mean[LEAD], mean[OURS], mean[STANDS], made, inside, chance, mean[merit]
        values[move] = MoveValue(*fields, error[LEAD], error[merit])
    return values


def best_of(values: MoveValues) -> Bid | Card:
    """Return the move with the highest lead on the score sheet."""
    return max(values, key=lambda move: values[move].lead)
