"""A deal's mistakes, and hints, in a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ..table.cards import Card
from ..table.words import TEAMS
from .deals import card_text

if TYPE_CHECKING:
    from ..debug.analysis import Hint, Mistake


def _cell(card: Card | None, before: str, width: int) -> Text:
    cell = Text.assemble(before, card_text(card)) if card else Text("-", "dim")
    cell.pad_right(width - len(cell))
    return cell


def mistake_lines(mistakes: Sequence[Mistake], by_deal: bool) -> Iterator[Text]:
    if not mistakes:
        yield Text("No card cost a point.")
        return
    deal = "Deal  " * by_deal
    yield Text(f"{deal}Trick  Seat   Card  With open hands   From what the player knew", "bold")
    for each in mistakes:
        yield Text.assemble(
            f"{each.deal:<6}" * by_deal + f"{each.trick:<7}{each.seat.full_name:7}",
            _cell(each.card, "", 6),
            _cell(each.open_better, f"{each.open_cost}, better ", 18),
            _cell(each.known_better, f"{each.known_cost:.1f}, better ", 0),
        )
    yield Text()
    for team in TEAMS:
        own = [each for each in mistakes if each.seat.team is team]
        yield Text(
            f"{team} lost {sum(each.open_cost for each in own)} card points with open hands, and "
            f"could have expected {sum(each.known_cost for each in own):.1f} more on the sheet."
        )


def hint_lines(hint: Hint) -> Iterator[Text]:
    name = hint.seat.full_name
    move = card_text(hint.move) if isinstance(hint.move, Card) else Text(hint.move)
    yield Text.assemble(f"Hint for {name}: ", move)
    if len(hint.leads) > 1:
        yield Text(f"{hint.seat.team}'s expected lead on the sheet, from what {name} knows:")
        for card, lead in sorted(hint.leads.items(), key=lambda item: -item[1]):
            yield Text.assemble("    ", _cell(card, "", 4), f"{lead:+6.1f}")
