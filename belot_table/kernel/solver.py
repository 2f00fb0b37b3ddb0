"""The solver finds the exact value of each legal card when all hands are open and everyone plays
best.

This module is its public face. It turns a `Deal` into the integers that `search` works on, and the
results back into cards and points.

The search values a card by what the team in turn wins of the "stake", which is the points not yet
won. Its `memory` is one array, with the four hands first and then its transposition table. The
"last ten" are the points for the last trick.
"""

import threading
import time
from collections.abc import Sequence

from attrs import frozen

from ..rules.options import options_of
from ..support.errors import BelotError, printable
from ..support.language import _
from ..table.deal import Deal
from ..table.events import CardPlayed
from ..table.inspection import setup_of
from ..table.listeners.base import Tracker
from ..table.listeners.house_rules import HouseRule
from ..table.notation.cards import Card, cards_of, mask_of
from ..table.notation.words import CONTRACTS, SEATS, Bid, Seat
from . import search
from .compiler.jit import Compiled, Numbers
from .position import Position, advance, opening, playable


def _card_value(memory: Numbers, at: Position, card: int, guess: int, new_deal: bool) -> int:
    """Return what the team in turn wins of the stake with this card. A near `guess` saves time."""
    if new_deal:
        search.reset_table(memory, at)
    return search.card_value(memory, at, card, guess)


_compiled_value = Compiled(_card_value, "the solver")
_per_thread = threading.local()
"""Each thread keeps the search's memory here, to use it again."""


@frozen
class Solution:
    """A Solution gives the value of each card that `seat`, the seat in turn, may play.

    A value is NS's card points and last ten for the whole deal, undoubled, under best play.
    `seconds` is how long the search took.
    """

    seat: Seat
    cards: dict[Card, int]
    """This maps each legal card of `seat` to the value after it."""
    seconds: float

    @property
    def best(self) -> Card:
        """This is the best card for `seat`: the highest value for NS, and the lowest for EW."""
        sign = -1 if self.seat.team.code else 1
        return max(self.cards, key=lambda card: sign * self.cards[card])


def refuse_house_rules(names: Sequence[str]) -> None:
    if names:
        text = _("the solver and the analysis can't follow the house rule {names}")
        raise BelotError(text.format(names=printable(", ".join(names))))


def has_all_cards(deal: Deal) -> bool:
    return sum(map(len, deal.dealt.values())) == 32


def require_solvable(deal: Deal) -> None:
    """Refuse a deal with house rules or missing cards.

    Compiled code knows only the options, and checks no index.
    """
    # A plain listener changes no card points, no duties and no timing.
    kinds = [rule for rule in setup_of(deal).house_rules if isinstance(rule, type)]
    refuse_house_rules([kind.__name__ for kind in kinds if issubclass(kind, HouseRule | Tracker)])
    if setup_of(deal).totals:
        raise BelotError(_("this deal has only totals, so there are no cards to weigh"))
    if not has_all_cards(deal):
        raise BelotError(_("this deal's cards are not all known; give each seat eight"))


class Solver:
    """A Solver follows one deal in one contract, from the opening lead.

    It keeps its transposition table as cards are played, so later positions are solved sooner.
    """

    def __init__(self, deal: Deal, contract: Bid, memory: Numbers | None = None) -> None:
        require_solvable(deal)
        if memory is None:
            memory = vars(_per_thread).get("memory")
        if memory is None:
            memory = _per_thread.memory = search.new_memory()
        self._memory = memory
        self._hands = [mask_of(deal.dealt[seat]) for seat in SEATS]
        self.at = opening(contract.code, deal.dealer.next.code, options_of(deal.rules))
        self._ns_points = 0
        self._new = True
        self._memory[:4] = self._hands
        # With no stake this only loads the compiled code, which `seconds` leaves out.
        _compiled_value(self._memory, self.at._replace(stake=0), 0, 0, False)

    def play(self, card: Card) -> None:
        """Play a legal card, and count any points that NS win by it."""
        before, self.at = self.at, advance(self.at, card.code)
        # A trick's points leave the stake when it ends, and its winner is then in turn. NS are
        # even.
        self._ns_points += 0 if self.at.seat & 1 else before.stake - self.at.stake

    def solve(self) -> Solution:
        """Return the value of each legal card in the current position."""
        at, start = self.at, time.perf_counter()
        value, values = at.stake // 2, {}
        for card in cards_of(playable(at, self._hands[at.seat])):
            value = _compiled_value(self._memory, at, card.code, value, self._new)
            values[card] = self._ns_points + (at.stake - value if at.seat & 1 else value)
            self._new = False
        return Solution(SEATS[at.seat], values, time.perf_counter() - start)


def solver_at(deal: Deal, memory: Numbers | None = None) -> Solver:
    """Return a solver that has followed the deal up to its current position."""
    require_solvable(deal)
    if deal.turn is None:
        raise BelotError(
            "the deal is over, so there is no card to solve for; stop the script sooner"
        )
    if deal.contract is None:
        raise BelotError("there is no contract yet; finish the auction, or ask for all contracts")
    solver = Solver(deal, deal.contract.contract, memory)
    for event in deal.events:
        if isinstance(event, CardPlayed):
            solver.play(event.card)
    return solver


def solve(deal: Deal) -> Solution:
    """Return the exact value of each legal card, with all hands open.

    Here South holds every trump, and so takes all 162 points whichever card it leads.

    >>> from belot_table import Deal
    >>> suits = {"S": "S", "E": "H", "N": "D", "W": "C"}
    >>> deal = Deal({seat: [rank + suits[seat] for rank in "789TJQKA"] for seat in suits})
    >>> for call in ["spades", "pass", "pass", "pass"]:
    ...     events = deal.bid(call)
    >>> solve(deal).cards["7S"]
    162
    """
    return solver_at(deal).solve()


def best_line(deal: Deal) -> tuple[Card, ...]:
    """Return the cards of the rest of the deal, with a best card at every turn.

    >>> from belot_table import Deal
    >>> deal = Deal(seed=1)
    >>> for call in ["hearts", "pass", "pass", "pass"]:
    ...     events = deal.bid(call)
    >>> line = best_line(deal)
    >>> len(line), line[0] == solve(deal).best
    (32, True)
    """
    solver, line = solver_at(deal), []
    while solver.at.left:
        line.append(solver.solve().best)
        solver.play(line[-1])
    return tuple(line)


def contract_values(deal: Deal) -> dict[Bid, int]:
    """Return NS's points in each contract under best play from the opening lead.

    Who declares makes no difference. Here each seat holds one whole suit, and South leads.

    >>> from belot_table import Deal
    >>> suits = {"S": "S", "E": "H", "N": "D", "W": "C"}
    >>> deal = Deal({seat: [rank + suits[seat] for rank in "789TJQKA"] for seat in suits})
    >>> values = contract_values(deal)
    >>> values["spades"], values["hearts"], values["all-trumps"]
    (162, 0, 258)
    """
    solutions = {contract: Solver(deal, contract).solve() for contract in CONTRACTS}
    return {contract: solution.cards[solution.best] for contract, solution in solutions.items()}
