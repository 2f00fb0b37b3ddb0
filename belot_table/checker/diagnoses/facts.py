"""Write the line that a verdict shows under the example of a wrong answer.

The line has just the facts that decide the figure, such as the trick and the hand for a legal card,
or the contract and the raw totals for a score.
"""

from collections.abc import Iterator, Sequence

from ...table import events as ev
from ...table.notation.cards import cards_of
from ...table.notation.points import Pair
from ...table.notation.words import SEATS
from ...table.view import View
from .deals import cards_played, contract_of, dealt_hands


def laid_text(laid: Sequence[ev.CardPlayed]) -> str:
    return " ".join(f"{each.seat}:{each.card}" for each in laid)


def of_move(view: View) -> str:
    if view.contract is None:
        bids = " ".join(made.bid for made in view.bids)
        return f"{view.seat} to call {f'after {bids}' if bids else 'first'}"
    trick = laid_text(view.trick) or "a lead"
    return f"{view.contract.contract}, {trick}, {view.seat} holds {' '.join(view.hand)}"


def of_figure(figure: str, events: Sequence[ev.Event], before: Pair) -> str:
    if not any(isinstance(event, ev.ContractSet) for event in events):
        return ""
    bid = contract_of(events)
    parts = [f"{bid.contract} by {bid.declarer}{('', ' contra', ' recontra')[bid.multiplier // 2]}"]
    if figure in ("declarations", "belots"):
        hands = dealt_hands(events)
        parts += (f"{seat} {' '.join(cards_of(hands[seat]))}" for seat in SEATS if seat in hands)
        parts += _belots(events) if figure == "belots" else ()
    else:
        parts += _sheet(figure, events, before)
    return "; ".join(parts)


def _belots(events: Sequence[ev.Event]) -> Iterator[str]:
    played = cards_played(events)
    for event in events:
        if isinstance(event, ev.BelotAnnounced | ev.BelotLost) and event.cause:
            trick = [each for each in played if each.trick == event.trick]
            yield f"{event.cause.card} goes first, in trick {event.trick}: {laid_text(trick)}"


def _sheet(figure: str, events: Sequence[ev.Event], before: Pair) -> Iterator[str]:
    for sheet in (event.cause for event in events if isinstance(event, ev.DealScored)):
        if sheet:
            yield f"raw totals {sheet.raw}"
            items = ("declarations", "belots", "capot")
            yield from (f"with {k} {getattr(sheet, k)}" for k in items if any(getattr(sheet, k)))
            yield from [f"{sheet.hanging_before} hang"] * bool(sheet.hanging_before)
    if figure in ("score", "winner"):
        yield f"the score before is {before}"
