"""The lines that `belot analyze` prints for a stored run: where each bot loses its points, and why.

They are for the authors of bots, and are in English only.
"""

import shlex
from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from ...advice.habits import Habit
from ...advice.losses import Loss, Losses, WorstDeal
from ...advice.marks import CallMistake, LostBonus, Mark
from ...arena.results import Results
from ...arena.statistics import student_95
from ...support.errors import counted, printable
from ..run_figures import export_command
from .matches import figure_table
from .tables import Cell, aligned, left, right

_FEW_SAMPLES = 100
_HEADS = ("", "Deals", "Calls", "Cards", "Both", "95%")


def loss_lines(
    results: Results,
    games: int,
    samples: int,
    bot: str,
    sides: Sequence[Losses],
    habits: Sequence[Sequence[Habit]],
    links: Mapping[Habit, str],
) -> Iterator[Text]:
    """Yield the habits, a table and the worst deals for A and for B, whose first `games` were
    judged by `bot`."""
    yield Text("Points lost a deal, from what each player could know", "bold")
    scope = f"The first {games:,} of {counted(results.games, 'game')}"
    judged = f"judged by {printable(bot)} with {counted(samples, 'sample')} for a move"
    yield Text(f"{scope} of {printable(str(results.file))}, {judged}.", "dim")
    if samples < _FEW_SAMPLES:
        yield Text("With so few samples, many mistakes can't be told from luck, and are left out.")
    for letter, name, side, its_habits in zip("AB", results.bots, sides, habits, strict=True):
        yield Text()
        yield Text(f"{letter} is {printable(name)}", "bold underline")
        rows = [*_rows({"all deals": side.overall})]
        for title, losses in (("By contract", side.by_contract), ("By role", side.by_role)):
            rows += [(title,), *_rows(losses, "  ")]
        yield from figure_table(_HEADS, rows)
        if its_habits:
            yield Text(f"{letter}'s habits, and each one's cost in points per deal", "bold")
            yield from aligned([right(7), left()], _habit_rows(its_habits, links))
        if side.worst_deals:
            yield Text(f"{letter}'s worst deals", "bold")
        for deal in side.worst_deals:
            yield from _worst_lines(results, deal, bot)
    if any(habits) and not links:
        yield Text()
        yield Text("Add -o habits.html for a page that shows each habit's example.", "dim")


def _habit_rows(habits: Sequence[Habit], links: Mapping[Habit, str]) -> Iterator[Sequence[Cell]]:
    for habit in habits:
        mark = habit.example.mark
        yield f"{habit.cost:.2f}", f"{habit.lesson} ({counted(habit.mistakes, 'time')})"
        example = f"Game {habit.example.game}, deal {mark.deal}: {_mistake_text(mark)}"
        yield "", Text(f"{example}  {links.get(habit, '')}".rstrip(), "dim")


def _mistake_text(mark: Mark) -> str:
    if isinstance(mark, CallMistake):
        return f"{mark.seat.full_name}'s {mark.call}, better {mark.known_better}"
    card = f"{mark.seat.full_name}'s {mark.card} in trick {mark.trick}"
    if isinstance(mark, LostBonus):
        return f"{card}, with no word of the {' and the '.join(mark.claims)}"
    return f"{card}, better {mark.known_better}"


def _rows(losses: Mapping[str, Loss], indent: str = "") -> Iterator[tuple[str, ...]]:
    for name, loss in losses.items():
        means = (
            "-" if mean is None else f"{mean:.2f}" for mean in (loss.calls, loss.cards, loss.total)
        )
        margin = "-" if loss.error is None else f"±{student_95(loss.deals - 1) * loss.error:.2f}"
        yield indent + name, f"{loss.deals:,}", *means, margin


def _worst_lines(results: Results, deal: WorstDeal, bot: str) -> Iterator[Text]:
    """Yield a line on the deal, and the commands that open it in the viewer."""
    yield Text(
        f"  {deal.cost:.1f} in game {deal.game}, deal {deal.deal} ({deal.contract}); most by "
        f"{_mistake_text(deal.worst)}"
    )
    export = export_command(results, deal.game, f"--deal {deal.deal} -o worst.yaml")
    analyze = f"belot analyze worst.yaml --bot {printable(shlex.quote(bot))} -o worst.html"
    yield Text(f"      {export} && {analyze}", "dim")
