"""Adds up the points that each bot of a stored run lost by its mistakes, by contract and role.

A mark is a call, a card or a silence that `analysis` found to cost points, from what the player
could know.

A mark's `known_cost` is the estimated loss in the team's lead on the score sheet. A card that was
only unlucky is not counted. A stored run is a saved match between bots.
"""

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from ..table.deal import Deal
from ..table.match import Match
from ..table.notation.words import CONTRACTS, Seat, Team
from .analysis import all_marks
from .marks import CallMistake, LostBonus, Mark, Mistake

PASSED = "passed"
ROLES = ("declarer", "partner", "defender", PASSED)
_MOST_WORST = 5


class MarkedHand(NamedTuple):
    """A MarkedHand is one seat's part in one finished deal, with the marks of its moves."""

    game: int
    deal: int
    contract: str
    role: str
    marks: tuple[Mark, ...]


@frozen
class Loss:
    """A Loss is the expected lead on the sheet that a bot gave up, as a mean over `deals` deals.

    The means are None if there was no such deal.
    """

    deals: int
    calls: float | None
    cards: float | None
    total: float | None
    error: float | None
    """The standard error of `total`, or None with fewer than two deals."""


@frozen
class WorstDeal:
    """A WorstDeal is a deal in which a bot lost much, with its dearest mistake there."""

    game: int
    deal: int
    contract: str
    cost: float
    worst: Mark


@frozen
class Losses:
    """Losses say where one bot lost its points."""

    overall: Loss
    by_contract: Mapping[str, Loss]
    by_role: Mapping[str, Loss]
    """The two defenders' losses are added, as are both partners' in a passed deal."""
    worst_deals: tuple[WorstDeal, ...]


def judged_hands(
    match: Match, game: int, samples: int, seed: int, bot: str
) -> dict[Team, list[MarkedHand]]:
    """Analyse a game, and return each team's hands. A deal that a forfeit cut short is left out."""
    marks = [m for m in all_marks(match, samples=samples, seed=seed, bot=bot) if m.is_mistake]
    hands: dict[Team, list[MarkedHand]] = {team: [] for team in Team}
    for number, deal in enumerate(match.deals, 1):
        if not deal.result:
            continue
        contract = str(deal.contract.contract) if deal.contract else PASSED
        for seat in Seat:
            seat_marks = tuple(mark for mark in marks if (mark.deal, mark.seat) == (number, seat))
            hands[seat.team].append(
                MarkedHand(game, number, contract, _role(deal, seat), seat_marks)
            )
    return hands


def _role(deal: Deal, seat: Seat) -> str:
    if deal.contract is None:
        return PASSED
    declarer = deal.contract.declarer
    return "declarer" if seat is declarer else "partner" if seat is declarer.partner else "defender"


def add_up(hands: Sequence[MarkedHand]) -> Losses:
    """Return the losses of the bot that played these hands."""
    contracts = (*map(str, CONTRACTS), PASSED)
    worst = sorted(_costly_deals(hands), key=lambda deal: -deal.cost)
    return Losses(
        _loss(hands),
        {name: _loss(hand for hand in hands if hand.contract == name) for name in contracts},
        {name: _loss(hand for hand in hands if hand.role == name) for name in ROLES},
        tuple(worst[:_MOST_WORST]),
    )


def _by_deal(hands: Iterable[MarkedHand]) -> dict[tuple[int, int, str], list[Mark]]:
    """Group the marks by their game, deal and contract. A deal without marks has an empty list."""
    deals: dict[tuple[int, int, str], list[Mark]] = {}
    for hand in hands:
        deals.setdefault((hand.game, hand.deal, hand.contract), []).extend(hand.marks)
    return deals


def _loss(hands: Iterable[MarkedHand]) -> Loss:
    deals = _by_deal(hands).values()
    size = len(deals)
    if not size:
        return Loss(0, None, None, None, None)
    calls, cards = (
        sum(mark.known_cost for marks in deals for mark in marks if isinstance(mark, kind)) / size
        for kind in (CallMistake, (Mistake, LostBonus))
    )
    totals = [math.fsum(mark.known_cost for mark in marks) for marks in deals]
    error = statistics.stdev(totals) / math.sqrt(size) if size > 1 else None
    return Loss(size, calls, cards, calls + cards, error)


def _costly_deals(hands: Iterable[MarkedHand]) -> Iterator[WorstDeal]:
    for place, marks in _by_deal(hands).items():
        if marks:
            cost = round(sum(mark.known_cost for mark in marks), 1)
            yield WorstDeal(*place, cost, max(marks, key=lambda mark: mark.known_cost))
