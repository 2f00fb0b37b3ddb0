"""The solver's answers in a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from ..debug.narration import contract_name
from ..table.cards import Card, pretty
from ..table.deal import Deal
from ..table.words import Bid
from .deals import card_text, labelled
from .positions import table_lines


def solution_lines(
    deal: Deal, values: Mapping[Card, int], best: Card, line: Sequence[Card]
) -> Iterator[Text]:
    assert deal.contract and deal.turn
    yield from table_lines(deal.events, None)
    yield Text()
    yield Text(
        f"{deal.turn.full_name} to play in {contract_name(deal.contract.contract)}. "
        "NS's card points and last ten under best open play:"
    )
    for card in sorted(values, key=lambda card: abs(values[card] - values[best])):
        cost = abs(values[card] - values[best])
        verdict = (f"costs {cost}", "dim") if cost else ("best", "green")
        gap = " " * (4 - len(card.pretty))
        yield Text.assemble("    ", card_text(card), f"{gap}{values[card]:4}  ", verdict)
    yield Text()
    cards = [*(event.card for event in deal.trick), *line]
    for start in range(0, len(cards), 4):
        yield labelled("" if start else "Best line", pretty(cards[start : start + 4]))


def contract_lines(values: Mapping[Bid, int]) -> Iterator[Text]:
    yield Text("NS's card points and last ten in each contract, under best open play:")
    for contract, points in values.items():
        yield Text(f"    {contract_name(contract):12}{points:4}")
