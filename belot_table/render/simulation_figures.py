"""The sentences and rows of a simulation's report, which the terminal and the page both show."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..arena.simulation.deal_patterns import DealPattern
from ..arena.simulation.figures import Arm, Part, difference_of
from ..arena.simulation.intervals import Figure, share_figure
from ..arena.simulation.question import Question
from ..arena.simulation.run import Simulation
from ..arena.simulation.samples import conditions_of
from ..support.errors import counted, listed, printable
from ..table.notation.cards import Card, cards_of, pretty
from ..table.notation.moves import Move, script_lines
from ..table.notation.words import SEATS, Team


class Row(NamedTuple):
    """A Row is one figure as text."""

    label: str
    value: str
    interval: str


def setting(simulation: Simulation) -> list[str]:
    """Return the sentences that say what was played."""
    question, sums = simulation.question, simulation.sums
    ns, ew = question.settings.bots
    dealer = f"{question.dealer.full_name} deals" if question.dealer else "The dealer rotates"
    lines = [
        f"{counted(sums.played, 'deal')} of seed {question.settings.seed}, with {ns} as NS and "
        f"{ew} as EW, under {question.arms[0].side}. {dealer}."
    ]
    lines += _fixed(question)
    if conditions := conditions_of(question):
        first = f", as {question.arms[0].name} plays them" if question.arms[1:] else ""
        share = _share_row("", share_figure(sums.kept, sums.played))
        lines.append(
            f"The figures are of the {sums.kept:,} that meet {listed(conditions, 'and')}{first}. "
            f"That is {share.value} ({share.interval})."
        )
    if question.trying:
        lines.append(
            f"{question.trying.full_name} makes the move that is tried, and a bot the rest."
        )
    return list(map(printable, lines))


def _fixed(question: Question) -> Iterator[str]:
    """Yield the sentences that tell what the scenario fixes."""
    for seat, cards in zip(SEATS, question.known.held, strict=True):
        if cards:
            yield f"{seat.full_name} is dealt {pretty(cards_of(cards))}."
    arm = question.arms[0]
    bids, tricks = script_lines(arm.moves[: arm.scripted])
    if bids:
        yield f"The script is {'; '.join([bids, *tricks])}."
    if any(question.score) or question.hanging:
        yield f"The score is {question.score}, and {question.hanging} points hang."


def caveats(question: Question) -> Iterator[str]:
    """Yield what a reader must know so as not to misread the figures."""
    arm = question.arms[0]
    has_open_hands = any(five.bit_count() < 5 for five in question.known.early)
    if arm.scripted and has_open_hands and not question.natural_calls:
        yield (
            "The scripted calls are forced, and say nothing of the hidden cards. To keep only "
            "deals that fit them, give --natural-calls, or a condition on the cards such as "
            "--given 'first_five seat=E hearts>=3'."
        )
    if any(move.claims for move in arm.moves[: arm.scripted]):
        yield "What a player says is forced too, and may be untrue; --given can ask for the rest."
    if question.arms[1:] and _chooses_by_the_play(question):
        yield "The first arm decides which deals are kept. In another, they may go otherwise."
    if question.arms[1:] and any(question.score) and not question.whole_match:
        yield "The arms are compared by this deal's points. For the match, give --whole-match."
    if question.whole_match and (question.counted or question.by or question.means):
        yield "Only the wins are of the whole match. All other figures are of its first deal."
    if question.means:
        yield "A mean leaves out the deals that have no such number, such as passed ones."
    if any(getattr(pattern, "event", None) == "cards_dealt" for pattern in question.patterns):
        yield (
            "cards_dealt comes twice for a seat, with five cards and then, unless all pass, with "
            "three. For all eight, write a pattern such as 'hand seat=S cards=JH,9H'."
        )


def _chooses_by_the_play(question: Question) -> bool:
    """Tell whether the deals are kept by how they go, and not by their cards alone."""
    contract_is_fixed = any(
        isinstance(move, Move) and isinstance(move.action, Card) for move in question.arms[0].moves
    )
    return any(
        pattern.is_on_the_play or (pattern.is_on_the_contract and not contract_is_fixed)
        if isinstance(pattern, DealPattern)
        else pattern.event != "deal_started"
        for pattern in (*question.given.values(), *question.unless.values())
    )


def rows_of(arm: Arm, first: Arm, question: Question) -> Iterator[Row]:
    if arm.wins:
        yield _share_row("NS win the match", arm.wins)
    if arm.more_wins:
        yield _row(f"    More often than with {first.arm}", _percent(arm.more_wins), "{:+.{}f}%")
    yield from _part_rows(arm, "")
    if arm.stands:
        yield _share_row("The bid that is tried stands", arm.stands)
    if arm.difference and arm.other_points and arm.other_outcomes is not None:
        yield points_row(f"Its lead less that of {first.arm}", arm.difference)
        yield _share_row("Deals with other points", arm.other_points)
        changed = round(sum(share.mean for share in arm.other_outcomes.values()) * arm.deals)
        yield _share_row("Deals with another outcome", share_figure(changed, arm.deals))
        for change, share in arm.other_outcomes.items():
            yield _share_row(f"    From {change}", share)
    for value, part in (arm.by or {}).items():
        yield _share_row(
            f"{counted(part.deals, 'deal')} with {', '.join(question.by)}: {value}", part.share
        )
        yield from _part_rows(part, "    ") if part.outcomes["passed"].mean < 1 else ()
        if part.difference:
            yield points_row(f"    Its lead less that of {first.arm}", part.difference)


def _part_rows(part: Arm | Part, indent: str) -> Iterator[Row]:
    yield points_row(f"{indent}NS's lead, in points a deal", part.lead)
    for outcome, share in part.outcomes.items():
        label = {"made": "Made, whoever declares", "inside": "Inside, whoever declares"}.get(
            outcome
        )
        if share.mean or not indent:
            yield _share_row(indent + (label or outcome.capitalize()), share)
    for pattern, count in part.counts.items():
        yield _share_row(f"{indent}Deals with {pattern}", count.share)
        if count.per_deal.mean != count.share.mean:
            yield _row(f"{indent}    Times a deal", count.per_deal, "{:.{}f}")
    for text, mean in part.means.items():
        label = printable(f"{indent}Mean of {text}")
        yield _row(label, mean, "{:.{}f}") if mean else Row(label, "none", "no deal has it")


def _percent(figure: Figure) -> Figure:
    return Figure(*(100 * value for value in figure))


def points_row(label: str, figure: Figure) -> Row:
    return _row(label, figure, "{:+.{}f}")


def _share_row(label: str, figure: Figure) -> Row:
    return _row(label, _percent(figure), "{:.{}f}%")


def _row(label: str, figure: Figure, form: str) -> Row:
    """Return the row, with as many decimals as show two digits of the interval's width."""
    width = figure.high - figure.low
    digits = min(max(1 - math.floor(math.log10(width)), 0), 8) if width else 0
    mean, low, high = (form.format(round(value, digits) + 0.0, digits) for value in figure)
    return Row(printable(label), mean, f"{low} to {high}" if width else "exact")


def verdict(simulation: Simulation, arms: list[Arm]) -> str | None:
    """Say which arm is better, and how surely. A tried move is judged for the team that makes
    it."""
    question = simulation.question
    if not arms[1:]:
        return None
    team = question.trying.team if question.trying else Team.NS
    sign = 1 if team is Team.NS else -1
    name = "more wins" if question.whole_match else "difference"

    def merit(place: int) -> float:
        return sign * (arms[place].wins or arms[place].lead).mean

    best, *rivals = sorted(range(len(arms)), key=merit, reverse=True)
    sentences = []
    for rival in rivals:
        ours, theirs = arms[best].arm, arms[rival].arm
        plus, minus = (best, rival)[::sign]
        gap = difference_of(question, simulation.sums, plus, minus, name)
        row = points_row("", _percent(gap) if question.whole_match else gap)
        unit = "matches in 100" if question.whole_match else "points a deal"
        by = f"by {row.value.lstrip('+')} {unit} ({row.interval})"
        if not any(simulation.sums.histograms[name, max(best, rival), min(best, rival)]):
            sentences.append(f"{ours} and {theirs} did equally well every time.")
        elif gap.low > 0:
            sentences.append(
                f"For {team}, {ours} is better than {theirs}, {by}. That is at least 95% sure."
            )
        else:
            sentences.append(
                f"For {team}, {ours} did better than {theirs}, {by}. That may be chance."
            )
    if question.trying and _chooses_by_the_play(question):
        sentences.append(
            f"But these deals were chosen by how they went after {arms[0].arm}, which can favour "
            "any move. For a fair comparison, put conditions only on the cards."
        )
    return printable(" ".join(sentences))
