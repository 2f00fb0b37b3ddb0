"""`Arm` has the figures of one arm of a simulation, which `arms_of` works out from the sums."""

from collections import Counter
from typing import Any, NamedTuple

from attrs import frozen

from ...table.notation.words import OUTCOMES, Outcome
from .intervals import Figure, count_figure, points_figure, share_figure
from .question import Question
from .samples import Sums
from .uniform_deals import deals_that_fit

_OUTCOMES = [outcome for outcome in OUTCOMES if outcome is not Outcome.WRITTEN]


class Count(NamedTuple):
    """A Count says how often a pattern fits."""

    share: Figure
    """The share of the deals in which it does."""
    per_deal: Figure
    """The number of events that fit it, in an average deal."""


@frozen(kw_only=True)
class Arm:
    """An Arm has the figures of one choice in a simulation: a move, or a set of rules."""

    arm: str
    deals: int
    """The deals that were kept, passed ones included."""
    played: int
    seconds: float
    lead: Figure
    """What NS write less what EW write."""
    outcomes: dict[str, Figure]
    counts: dict[str, Count]
    difference: Figure | None = None
    """Its lead less the first arm's, deal by deal. This and the next two are None for that arm."""
    other_points: Figure | None = None
    """The share of the deals in which other points are written than in the first arm."""
    other_outcomes: dict[str, Figure] | None = None
    """The share of each change of outcome that happened, by names such as `inside to made`."""

    def as_json(self) -> dict[str, Any]:
        """Return the line of `belot simulate --json`."""
        names = (
            "arm deals played seconds lead outcomes counts difference other_points other_outcomes"
        )
        values = {name: _plain(getattr(self, name)) for name in names.split()}
        return {name: value for name, value in values.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, Figure | Count):
        value = value._asdict()
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def arms_of(question: Question, sums: Sums, seconds: float) -> list[Arm]:
    return [_arm(question, sums, place, seconds) for place in range(len(question.arms))]


def difference_of(question: Question, sums: Sums, arm: int, other: int) -> Figure:
    """Return the lead of one arm less that of another, by their indexes."""
    if arm < other:
        mean, low, high = difference_of(question, sums, other, arm)
        return Figure(-mean, -high, -low)
    histogram, ours, theirs = (
        sums.histograms["difference", arm, other],
        *(question.arms[place] for place in (arm, other)),
    )
    is_same_arm = (ours.side, ours.moves) == (theirs.side, theirs.moves)
    is_exact = len(histogram) == 1 and (is_same_arm or _leaves_no_chance(question))
    return points_figure(histogram, is_exact=is_exact)


def _leaves_no_chance(question: Question) -> bool:
    """Tell whether all the cards are fixed, so that a figure which never varies is no estimate."""
    return deals_that_fit(question.known) == 1


def _arm(question: Question, sums: Sums, place: int, seconds: float) -> Arm:
    def share(times: int) -> Figure:
        return share_figure(times, sums.kept)

    def count(histogram: Counter[int]) -> Count:
        return Count(share(sums.kept - histogram[0]), count_figure(histogram))

    leads, outcomes = sums.histograms["lead", place], sums.histograms["outcome", place]
    compared: dict[str, Any] = {}
    if place:
        changes = sorted(sums.histograms["outcomes", place].items())
        compared = {
            "difference": difference_of(question, sums, place, 0),
            "other_points": share(sums.histograms["other points", place][1]),
            "other_outcomes": {
                f"{OUTCOMES[both // 8]} to {OUTCOMES[both % 8]}": share(times)
                for both, times in changes
                if both // 8 != both % 8
            },
        }
    return Arm(
        arm=question.arms[place].name,
        deals=sums.kept,
        played=sums.played,
        seconds=seconds,
        lead=points_figure(leads, is_exact=len(leads) == 1 and _leaves_no_chance(question)),
        outcomes={str(outcome): share(outcomes[outcome.code]) for outcome in _OUTCOMES},
        counts={
            text: count(sums.histograms["count", place, row])
            for row, text in enumerate(question.counted)
        },
        **compared,
    )
