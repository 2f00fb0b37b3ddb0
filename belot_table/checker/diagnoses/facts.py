"""Describe the example of a difference, by just the facts that decide its wrong figure.

Those are the trick and the hand for a legal card, the hands for a bonus, and the whole sum for a
score.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...rules import scoring
from ...table import events as ev
from ...table.notation.cards import cards_of
from ...table.notation.points import Pair
from ...table.notation.words import SEATS, Outcome
from ...table.sheet import Sheet
from ...table.view import View
from .deals import cards_played, contract_of, dealt_hands

_ADDED_ITEMS = {
    "no_trumps": "+ no trumps doubles them",
    "declarations": "+ declarations",
    "belots": "+ belots",
    "capot": "+ capot",
    "house": "+ house rules",
}


class ScoreItem(NamedTuple):
    """A ScoreItem is one line of the rules' sum, with the program's figure if it gives one."""

    item: str
    correct: str
    yours: str = ""

    @property
    def differs(self) -> bool:
        """Tell whether the program's figure is wrong. It may be one team's alone."""
        return bool(self.yours) and self.yours not in (self.correct, *self.correct.split(" : "))


def trick_text(trick: Sequence[ev.CardPlayed]) -> str:
    return " ".join(f"{played.seat}:{played.card}" for played in trick)


def move_text(view: View) -> str:
    """Describe the position of the seat in turn."""
    if view.contract is None:
        bids = " ".join(made.bid for made in view.bids)
        return f"{view.seat} to call {f'after {bids}' if bids else 'first'}"
    trick = trick_text(view.trick) or "a lead"
    return f"{view.contract.contract}, {trick}, {view.seat} holds {' '.join(view.hand)}"


def deal_text(figure: str, events: Sequence[ev.Event], score_before: Pair) -> str:
    """Describe a deal by its contract, and by what else bears on this figure."""
    if not any(isinstance(event, ev.ContractSet) for event in events):
        return ""
    bid = contract_of(events)
    parts = [f"{bid.contract} by {bid.declarer}{('', ' contra', ' recontra')[bid.multiplier // 2]}"]
    if figure in ("declarations", "belots"):
        hands = dealt_hands(events)
        parts += (f"{seat} {' '.join(cards_of(hands[seat]))}" for seat in SEATS if seat in hands)
    if figure == "belots":
        parts += _belot_plays(events)
    if figure in ("score", "winner"):
        parts.append(f"the score before is {score_before}")
    return "; ".join(parts)


def _belot_plays(events: Sequence[ev.Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, ev.BelotAnnounced | ev.BelotLost) and event.cause:
            trick = [played for played in cards_played(events) if played.trick == event.trick]
            yield f"{event.cause.card} goes first, in trick {event.trick}: {trick_text(trick)}"


def score_items(scored: ev.DealScored, yours: Mapping[str, str]) -> Iterator[ScoreItem]:
    """List the rules' sum for a played deal. `yours` has the program's figures as text."""
    if (sheet := scored.cause) is None:
        return
    cards = Pair(sheet.cards.NS + sheet.last_ten.NS, sheet.cards.EW + sheet.last_ten.EW)
    yield ScoreItem("cards and last ten", str(cards))
    for item, words in _ADDED_ITEMS.items():
        if any(points := getattr(sheet, item)):
            yield ScoreItem(words, str(points))
    yield ScoreItem("= raw totals", str(sheet.raw), yours.get("raw", ""))
    yield ScoreItem(f"outcome for {sheet.declarers}", sheet.outcome.value, yours.get("outcome", ""))
    yield ScoreItem(_rounding_text(sheet), str(sheet.shares))
    if sheet.outcome is Outcome.HANGING:
        share = f"{sheet.declarers} {sheet.shares.of(sheet.declarers)}"
        yield ScoreItem("- the declarers' share hangs", share)
    if any(sheet.collected):
        yield ScoreItem("+ hanging points collected", str(sheet.collected))
    yield from (ScoreItem(f"changed by {change.rule}", "") for change in sheet.amendments)
    yield ScoreItem("= points", str(sheet.points), yours.get("points", ""))
    if sheet.hanging_before or sheet.hanging or yours.get("hanging", "0") != "0":
        yield ScoreItem("hanging before", str(sheet.hanging_before))
        yield ScoreItem("hanging after", str(sheet.hanging), yours.get("hanging", ""))
    if "score" in yours:
        yield ScoreItem("score after", str(scored.score), yours["score"])


def _rounding_text(sheet: Sheet) -> str:
    pot = sheet.pot
    if sheet.rounding != scoring.AS_POT:
        return "each rounded to tens"
    if pot.exact:
        return f"the pot, {pot.exact} rounded"
    times = f" x {pot.multiplier}" if pot.multiplier > 1 else ""
    return f"the pot, {pot.tens}{times}{f' + {pot.single}' if pot.single else ''}"
