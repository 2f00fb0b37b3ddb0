"""`Match` plays deals one after another on one score sheet, until a team wins."""

from collections.abc import Callable, Mapping
from typing import Any

from ..rules.options import Rules, as_rules
from ..support.errors import BelotError
from ..support.typed_text import integer
from . import snapshots
from .deal import Deal, start_deal
from .events import Event
from .flow import Setup
from .hands import Hands, TypedHands, new_key, read_hands, secret_hands, shuffled_hands
from .listeners.house_rules import dealer_after
from .listeners.loader import HouseRules, house_rules_of
from .notation.points import ZERO, Pair, as_pair, checked_points
from .notation.words import Seat, Team
from .observers import Audience, Observer
from .totals import Totals
from .written import Written


class Match:
    """A Match is a run of deals, with the dealer moving on and the score carried over.

    The cards are a pure function of `seed`, `game` and the deal's number. With no seed, they come
    from a cryptographic generator with a secret key.

    >>> match = Match(seed=1, score=(40, 25))
    >>> deal = match.next_deal()
    >>> for _ in range(4):
    ...     events = deal.bid("pass")
    >>> deal.dealer, match.next_deal().dealer
    (Seat.W, Seat.S)
    >>> match
    <Match: 2 deals, NS 40 : EW 25>
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        game: int = 0,
        dealer: str = "W",
        rules: Rules | str = "arena",
        score: tuple[int, int] | Mapping[str, int] = ZERO,
        hanging: int = 0,
        house_rules: HouseRules = (),
    ) -> None:
        self._seed = new_key() if seed is None else integer(seed, "the seed")
        self._game = integer(game, "the game")
        self._dealer = Seat(dealer)
        self._rules = as_rules(rules)
        self._opening = as_pair(score), checked_points(hanging)
        self._house_rules = house_rules_of(house_rules)
        self._saved: list[snapshots.SavedDeal] = []
        """The first deals of a restored match. They are replayed only when they are asked for."""
        self._deals: list[Deal] = []
        self._audience = Audience()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deals(self) -> tuple[Deal, ...]:
        if self._saved:
            self._deals[:0], self._saved = self._replayed(self._saved), []
        return tuple(self._deals)

    @property
    def score(self) -> Pair:
        return self._sheet()[0]

    @property
    def hanging(self) -> int:
        return self._sheet()[1]

    @property
    def winner(self) -> Team | None:
        return self._deals[-1].winner if self._deals else None

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for deal in self.deals for event in deal.events)

    def next_deal(self, hands: TypedHands | None = None) -> Deal:
        """Start the next deal, from the seed or from these hands."""
        if hands is not None:
            return self._start(read_hands(hands), None)
        if isinstance(self._seed, bytes):
            return self._start(secret_hands(self._seed, self._count), None)
        return self._start(shuffled_hands(self._seed, self._game, self._count), None)

    def snapshot(self) -> dict[str, Any]:
        """Return plain JSON data for `restore`. Keep it secret: it tells all hands to come too."""
        deals = [*self._saved, *map(snapshots.saved, self._deals)]
        names = [rule.__name__ for rule in self._house_rules]
        start = self._rules, names, self._seed, self._game, self._dealer, *self._opening
        return snapshots.written(snapshots.SavedMatch(*start, deals))

    @staticmethod
    def restore(state: Mapping[str, Any], *, house_rules: HouseRules = ()) -> "Match":
        """Return the match of a `snapshot`, without its observers. Give the same house rules again.

        >>> match = Match(seed=1)
        >>> events = match.next_deal().bid("hearts")
        >>> Match.restore(match.snapshot()).events == match.events
        True
        """
        given = house_rules_of(house_rules)
        saved = snapshots.read(state, given)
        match = Match(
            game=saved.game,
            dealer=saved.dealer,
            rules=saved.rules,
            score=saved.score,
            hanging=saved.hanging,
            house_rules=given,
        )
        match._seed, match._saved = saved.seed, saved.deals[:-1]
        match._deals = match._replayed(saved.deals[-1:])
        return match

    def _replayed(self, deals: list[snapshots.SavedDeal]) -> list[Deal]:
        return [snapshots.replayed(deal, self._rules, self._house_rules) for deal in deals]

    @property
    def _count(self) -> int:
        return len(self._saved) + len(self._deals)

    def _next_dealer(self) -> Seat:
        if not self._deals:
            return self._dealer
        last = self._deals[-1]
        if self._house_rules and (result := last.result):
            return dealer_after(last._flow.house_rules, result, last.dealer)
        return last.dealer.next

    def _start(
        self, dealt: Hands, totals: Totals | Written | None, dealer: Seat | None = None
    ) -> Deal:
        if self.winner:
            raise BelotError(f"{self.winner} have won the match; start a new one")
        if self._deals and self._deals[-1].turn:
            raise BelotError(f"deal {self._count} is not over; finish it before the next")
        dealer = dealer or self._next_dealer()
        deal = start_deal(
            Setup(dealt, dealer, self._rules, *self._sheet(), self._house_rules, totals)
        )
        self._deals.append(deal)
        if self._audience.members:
            self._relay(deal)
            self._audience.tell(deal.events)
        return deal

    def subscribe(self, observer: Observer, *, seat: str | None = None) -> Callable[[], None]:
        """Call `observer` with the events of all the match's deals, as `Deal.subscribe` does."""
        if self._deals:
            self._relay(self._deals[-1])
        return self._audience.join(observer, seat, self.events)

    def _relay(self, deal: Deal) -> None:
        """Have the deal pass its events on to the match's observers."""
        member = (self._pass_on, None)
        if member not in deal._audience.members:
            deal._audience.members.append(member)

    def _pass_on(self, event: Event) -> None:
        self._audience.tell((event,))

    def _sheet(self) -> tuple[Pair, int]:
        """Return the score and the hanging points as they now stand."""
        if not self._deals:
            return self._opening
        last = self._deals[-1].result or self._deals[-1]
        return last.score, last.hanging

    def __repr__(self) -> str:
        won = f", won by {self.winner}" if self.winner else ""
        return f"<Match: {self._count} deals, {self.score}{won}>"
