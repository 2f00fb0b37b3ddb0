"""The lines that `belot analyze` prints of a game's mistakes, and that `belot hint` prints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text

from ...advice.mistake_order import dearest_first, fragment
from ...support.errors import printable
from ...support.language import _, ngettext
from ...table.notation.cards import Card
from ...table.notation.names import as_typed, bid_name, say, seat_name
from ...table.notation.words import TEAMS, Bid
from .deals import card_text, with_card
from .tables import Cell, aligned, left, right

if TYPE_CHECKING:
    from ...advice.marks import CallMistake, LostBonus, Mark, Mistake
    from ...debug import Hint


def ranking_lines(
    marks: Sequence[Mark], by_deal: bool, page: Path | None, game: int
) -> Iterator[Text]:
    """Yield each player's mistakes, the dearest first, with their lessons.

    With a `page`, each mistake links to its place in game number `game` of that page.
    """
    for seat, mistakes in dearest_first(marks).items():
        yield Text(say(_("{seat}'s mistakes, the dearest first"), seat=seat), "bold")
        rows: list[tuple[Cell, Cell]] = []
        for mistake in mistakes:
            deal = _("Deal {number}").format(number=mistake.deal) + ". " if by_deal else ""
            summary = Text(deal + mistake.summary)
            if page:
                place = fragment(mistake, game)
                link = Style(link=page.absolute().as_uri() + place, dim=True)
                summary.append("  ").append(printable(f"{page}{place}"), link)
            rows.append((f"{mistake.known_cost:.1f}", summary))
            if mistake.lesson:
                rows.append(("", mistake.lesson))
        yield from aligned([right(7), left()], rows)
        yield Text()


def mistake_lines(
    calls: Sequence[CallMistake],
    cards: Sequence[Mistake],
    bonuses: Sequence[LostBonus],
    by_deal: bool,
) -> Iterator[Text]:
    """Yield a table each of the cards, the calls and any lost bonuses, in the order of play."""
    yield from _card_lines(cards, by_deal)
    yield Text()
    yield from _call_lines(calls, by_deal)
    if bonuses:
        yield Text()
        head = _("Deal"), _("Seat"), _("Cost"), _("Declaration or belot")
        rows = [(str(m.deal), seat_name(m.seat), str(m.known_cost), m.summary) for m in bonuses]
        yield from _mistake_table(head, rows, by_deal)


def _mistake_table(
    head: Sequence[str], rows: Sequence[Sequence[Cell]], by_deal: bool
) -> list[Text]:
    """Return a table whose first column has the deal's number, and is shown only `by_deal`."""
    first = 0 if by_deal else 1
    columns = [left() for _title in head[first:]]
    return aligned(columns, (row[first:] for row in rows), head=head[first:])


def _cost_cell(cost: str, better: Card | None) -> Text:
    return with_card(_("{cost}, better {card}"), better, cost=cost) if better else Text("-", "dim")


def _call_lines(mistakes: Sequence[CallMistake], by_deal: bool) -> Iterator[Text]:
    if not mistakes:
        yield Text(_("No call was marked."))
        return
    head = _("Deal"), _("Seat"), _("Call"), _("From what the player knew")
    rows = [
        (
            str(mistake.deal),
            seat_name(mistake.seat),
            bid_name(mistake.call),
            say(_("{known_cost:.1f}, better {known_better}"), mistake),
        )
        for mistake in mistakes
    ]
    yield from _mistake_table(head, rows, by_deal)


def _card_lines(mistakes: Sequence[Mistake], by_deal: bool) -> Iterator[Text]:
    if not mistakes:
        yield Text(_("No card cost a point."))
        return
    costs = _("With open hands"), _("From what the player knew")
    rows = [
        (
            str(mistake.deal),
            str(mistake.trick),
            seat_name(mistake.seat),
            card_text(mistake.card),
            _cost_cell(str(mistake.open_cost), mistake.open_better),
            _cost_cell(f"{mistake.known_cost:.1f}", mistake.known_better),
        )
        for mistake in mistakes
    ]
    yield from _mistake_table((_("Deal"), _("Trick"), _("Seat"), _("Card"), *costs), rows, by_deal)
    yield Text()
    for team in TEAMS:
        team_mistakes = [mistake for mistake in mistakes if mistake.seat.team is team]
        lost = sum(mistake.open_cost for mistake in team_mistakes)
        known = sum(mistake.known_cost for mistake in team_mistakes)
        template = ngettext(
            "{team} lost {lost} card point with open hands, and could have expected "
            "{known:.1f} more on the sheet.",
            "{team} lost {lost} card points with open hands, and could have expected "
            "{known:.1f} more on the sheet.",
            lost,
        )
        yield Text(say(template, team=team, lost=lost, known=known))


def hint_lines(hint: Hint) -> Iterator[Text]:
    """Yield the advised move with its lesson, and then the value of every legal move."""
    if isinstance(hint.move, Card):
        yield with_card(_("Hint for {seat}: {card}"), hint.move, seat=hint.seat)
    else:
        yield Text(say(_("Hint for {seat}: {call}"), hint, call=as_typed(hint.move)))
    if hint.move in hint.lessons:
        yield Text(hint.lessons[hint.move])
    template = _("{team}'s expected lead on the sheet, from what {seat} knows (95% margins):")
    if hint.chances:
        template = _(
            "{team}'s expected lead on the sheet (95% margins) and chance to win the match, from "
            "what {seat} knows:"
        )
    yield Text(say(template, hint, team=hint.seat.team))
    yield from _value_table(hint)
    if hint.close:
        moves = ", ".join(_move_text(move).plain for move in hint.close)
        yield Text(say(_("No worse, as far as the samples can tell: {moves}."), moves=moves))


def _value_table(hint: Hint) -> list[Text]:
    """Return a row for each legal move: its value, its margin, any chance, and its reason."""
    columns = [left(), right(), left()]
    if hint.chances:
        columns.append(right())
    rows: list[Sequence[Cell]] = []
    for move in hint.ranked:
        figures = [f"{hint.values[move]:+.1f}", f"±{hint.margins[move]:.1f}"]
        if hint.chances:
            figures.append(f"{hint.chances[move]:.1%}")
        rows.append([_move_text(move), *figures, Text(hint.reasons[move], "dim")])
    return aligned([*columns, left()], rows, indent=2)


def _move_text(move: Bid | Card) -> Text:
    return card_text(move) if isinstance(move, Card) else Text(as_typed(move))
