"""The sentences and rows of a simulation's report, which the terminal and the page both show."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..arena.simulation.figures import Arm, difference_of
from ..arena.simulation.intervals import Figure
from ..arena.simulation.question import Question
from ..arena.simulation.run import Simulation
from ..arena.simulation.samples import conditions_of
from ..support.errors import counted, listed, printable
from ..table.notation.words import Team


class Row(NamedTuple):
    """A Row is one figure as text."""

    label: str
    value: str
    interval: str


def setting(simulation: Simulation) -> list[str]:
    """Return the sentences that say what was played."""
    question, sums = simulation.question, simulation.sums
    ns, ew = question.settings.bots
    dealer = f"{question.dealer.full_name} deals" if question.dealer else "The deal goes round"
    lines = [
        f"{counted(sums.played, 'deal')} of seed {question.settings.seed}, with {ns} as NS and "
        f"{ew} as EW, under {question.arms[0].side}. {dealer}."
    ]
    if conditions := conditions_of(question):
        first = f", as {question.arms[0].name} plays them" if question.arms[1:] else ""
        lines.append(
            f"The figures are of the {sums.kept:,} that meet {listed(conditions, 'and')}{first}."
        )
    if question.trying:
        lines.append(f"{question.trying.full_name} makes the move that is tried.")
    return list(map(printable, lines))


def caveats(question: Question) -> Iterator[str]:
    """Yield what a reader must know so as not to misread the figures."""
    arm = question.arms[0]
    has_open_hands = any(five.bit_count() < 5 for five in question.known.early)
    if arm.scripted and has_open_hands and not question.natural_calls:
        yield (
            "The scripted calls are forced, and say nothing of the hidden cards. To keep only "
            "deals that fit them, give --given, or --natural-calls."
        )
    if any(move.claims for move in arm.moves[: arm.scripted]):
        yield "What a player says is forced too, and may be untrue; --given can ask for the rest."
    if question.arms[1:] and (question.given or question.unless):
        yield "The first arm decides which deals are kept. In another, they may go otherwise."


def rows_of(arm: Arm, first: Arm) -> Iterator[Row]:
    yield points_row("NS's lead, in points a deal", arm.lead)
    for outcome, share in arm.outcomes.items():
        yield _share_row(outcome.capitalize(), share)
    for pattern, count in arm.counts.items():
        yield _share_row(f"Deals with {pattern}", count.share)
        if count.per_deal.mean != count.share.mean:
            yield _row("    Times a deal", count.per_deal, "{:.{}f}")
    if arm.difference and arm.other_points and arm.other_outcomes is not None:
        yield points_row(f"Its lead less that of {first.arm}", arm.difference)
        yield _share_row("Deals with other points", arm.other_points)
        for change, share in arm.other_outcomes.items():
            yield _share_row(f"    From {change}", share)


def points_row(label: str, figure: Figure) -> Row:
    return _row(label, figure, "{:+.{}f}")


def _share_row(label: str, figure: Figure) -> Row:
    return _row(label, Figure(*(100 * value for value in figure)), "{:.{}f}%")


def _row(label: str, figure: Figure, form: str) -> Row:
    """Return the row, with as many decimals as show two digits of the interval's width."""
    width = figure.high - figure.low
    digits = min(max(1 - math.floor(math.log10(width)), 0), 8) if width else 0
    mean, low, high = (form.format(value + 0.0, digits) for value in figure)
    return Row(printable(label), mean, f"{low} to {high}" if width else "exact")


def verdict(simulation: Simulation, arms: list[Arm]) -> str | None:
    """Say which arm is better, and how surely. A tried move is judged for the team that makes
    it."""
    question = simulation.question
    if not arms[1:]:
        return None
    team = question.trying.team if question.trying else Team.NS
    sign = 1 if team is Team.NS else -1
    best, second, *others = sorted(range(len(arms)), key=lambda n: -sign * arms[n].lead.mean)
    rivals = {
        rival: difference_of(question, simulation.sums, *(best, rival)[::sign])
        for rival in (second, *others)
    }
    gap = points_row("", rivals[second])
    names = arms[best].arm, arms[second].arm
    if not any(simulation.sums.histograms["difference", max(best, second), min(best, second)]):
        sentence = f"{names[0]} and {names[1]} gave the same lead in every deal."
    elif rivals[second].low > 0:
        sureness = "at 95% or more" if rivals[second].high > rivals[second].low else "exactly"
        sentence = (
            f"For {team}, {names[0]} is better than {names[1]}, by {gap.value.lstrip('+')} points "
            f"a deal ({gap.interval}). That is sure {sureness}."
        )
    else:
        sentence = (
            f"For {team}, {names[0]} did better than {names[1]}, by {gap.value.lstrip('+')} points "
            f"a deal ({gap.interval}). That may be chance, so play more deals to tell."
        )
    if beaten := [arms[rival].arm for rival in others if rivals[rival].low > 0]:
        sentence += f" It is surely better than {listed(beaten, 'and')}."
    if close := [arms[rival].arm for rival in others if rivals[rival].low <= 0]:
        sentence += f" It can't be told from {listed(close)}."
    return printable(sentence)
