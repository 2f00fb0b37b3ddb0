"""`Arm` has the figures of one arm of a simulation, which `arms_of` works out from the sums."""

from collections import Counter
from typing import Any, NamedTuple

from attrs import asdict, frozen

from ...table.notation.words import OUTCOMES, Outcome
from .intervals import Figure, count_figure, points_figure, share_difference_figure, share_figure
from .played import FACTS
from .question import Question
from .samples import Sums
from .subjects import NO_VALUE
from .uniform_deals import deals_that_fit

_OUTCOMES = [outcome for outcome in OUTCOMES if outcome is not Outcome.WRITTEN]


class Count(NamedTuple):
    """A Count says how often a pattern fits."""

    share: Figure
    """The share of the deals in which it does."""
    per_deal: Figure
    """The number of events that fit it, in an average deal."""


class Part(NamedTuple):
    """A Part has the figures of some of an arm's deals, such as those with one contract."""

    deals: int
    share: Figure
    lead: Figure
    outcomes: dict[str, Figure]
    counts: dict[str, Count]
    means: dict[str, Figure | None]
    """The mean of each measure, over the deals that have it. It is None if none has."""
    difference: Figure | None
    """The lead in these deals less that of the first arm in the same ones."""


@frozen(kw_only=True)
class Arm:
    """An Arm has the figures of one choice in a simulation: a move, or a set of rules."""

    arm: str
    deals: int
    """The deals that were kept, passed ones included."""
    played: int
    kept: Figure
    """The share of the played deals that were kept."""
    seconds: float
    lead: Figure
    """What NS write less what EW write."""
    outcomes: dict[str, Figure]
    counts: dict[str, Count]
    means: dict[str, Figure | None]
    """The mean of each measure, over the deals that have it. It is None if none has."""
    by: dict[str, Part] | None = None
    """The figures for each value that they are split by. A deal without one has `none`."""
    stands: Figure | None = None
    """The share of the deals in which a bid that is tried is the contract, by the same seat."""
    wins: Figure | None = None
    """The share of the matches that NS win, if they are played to their end."""
    more_wins: Figure | None = None
    """Its `wins` less the first arm's, match by match."""
    difference: Figure | None = None
    """Its lead less the first arm's, deal by deal. This and the next two are None for that arm."""
    other_points: Figure | None = None
    """The share of the deals in which other points are written than in the first arm."""
    other_outcomes: dict[str, Figure] | None = None
    """The share of each change of outcome that happened, by names such as `inside to made`."""

    def as_json(self) -> dict[str, Any]:
        """Return the line of `belot simulate --json`."""
        values = asdict(self, recurse=False).items()
        return {name: _plain(value) for name, value in values if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, Figure | Count | Part):
        value = value._asdict()
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def arms_of(question: Question, sums: Sums, seconds: float) -> list[Arm]:
    return [_arm(question, sums, place, seconds) for place in range(len(question.arms))]


def difference_of(
    question: Question, sums: Sums, arm: int, other: int, name: str = "difference"
) -> Figure:
    """Return the lead of one arm less that of another, by their indexes, or else its `more
    wins`."""
    if arm < other:
        mean, low, high = difference_of(question, sums, other, arm, name)
        return Figure(-mean, -high, -low)
    histogram, ours, theirs = (
        sums.histograms[name, arm, other],
        question.arms[arm],
        question.arms[other],
    )
    if (ours.side, ours.moves) == (theirs.side, theirs.moves) and set(histogram) == {0}:
        return Figure(0.0, 0.0, 0.0)
    if name == "more wins":
        return share_difference_figure(histogram)
    return points_figure(histogram, is_exact=len(histogram) == 1 and _leaves_no_chance(question))


def _leaves_no_chance(question: Question) -> bool:
    """Tell whether all the cards are fixed, so that a figure which never varies is no estimate."""
    return deals_that_fit(question.known) == 1


def _part(question: Question, sums: Sums, arm: int, code: tuple[int, ...]) -> Part:
    """Return the figures of the deals that have these values of `by`, or of all of them for ()."""
    leads, outcomes = sums.histograms["lead", arm, code], sums.histograms["outcome", arm, code]
    deals, difference = leads.total(), sums.histograms.get(("part's difference", arm, code))

    def count(histogram: Counter[int]) -> Count:
        return Count(share_figure(deals - histogram[0], deals), count_figure(histogram))

    return Part(
        deals,
        share_figure(deals, sums.kept),
        points_figure(leads, is_exact=len(leads) == 1 and _leaves_no_chance(question)),
        {str(outcome): share_figure(outcomes[outcome.code], deals) for outcome in _OUTCOMES},
        {
            text: count(sums.histograms["count", arm, code, pattern])
            for pattern, text in enumerate(question.counted)
        },
        {text: _mean(sums.histograms["mean", arm, code, text]) for text in question.means},
        points_figure(difference) if difference else None,
    )


def _mean(histogram: Counter[int]) -> Figure | None:
    return points_figure(histogram, swing=1) if histogram else None


def _name_of(question: Question, codes: tuple[int, ...]) -> str:
    """Return the values of `by` that these codes stand for."""
    values = (
        "none" if code == NO_VALUE else FACTS.get(text, int)(code)
        for text, code in zip(question.by, codes, strict=True)
    )
    return ", ".join(map(str, values))


def _arm(question: Question, sums: Sums, place: int, seconds: float) -> Arm:
    def share(name: str, value: int) -> Figure | None:
        histogram = sums.histograms.get((name, place))
        return share_figure(histogram[value], sums.kept) if histogram else None

    whole, by, changes = _part(question, sums, place, ()), None, None
    if question.by:
        codes = {key[2] for key in sums.histograms if key[:2] == ("lead", place)} - {()}
        by = {
            _name_of(question, code): _part(question, sums, place, code) for code in sorted(codes)
        }
    if place:
        changes = {}
        for both, times in sorted(sums.histograms["outcomes", place].items()):
            before, after = (OUTCOMES[code] for code in divmod(both, len(OUTCOMES)))
            if before is not after:
                changes[f"{before} to {after}"] = share_figure(times, sums.kept)
    compares_wins = place and question.whole_match
    return Arm(
        arm=question.arms[place].name,
        deals=sums.kept,
        played=sums.played,
        kept=share_figure(sums.kept, sums.played),
        seconds=seconds,
        lead=whole.lead,
        outcomes=whole.outcomes,
        counts=whole.counts,
        means=whole.means,
        by=by,
        stands=share("stands", 1),
        wins=share("winner", 0),
        more_wins=difference_of(question, sums, place, 0, "more wins") if compares_wins else None,
        difference=difference_of(question, sums, place, 0) if place else None,
        other_points=share("other points", 1),
        other_outcomes=changes,
    )
