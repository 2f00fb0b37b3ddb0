"""Diagnose a program's wrong answers about whose turn it is, the card totals and a capot."""

from collections.abc import Iterator, Sequence

from ...rules.scoring import LAST_TRICK_POINTS
from ...table import events as ev
from ...table.notation.points import Pair
from ...table.notation.words import TEAMS, Seat, Team
from .base import Described, Diagnosis, Observation, offset
from .deals import cards_played, contract_of

DEAL_ENDS = "A deal ends with its eighth trick, or when all four pass."
_FIRST = "The seat after the dealer speaks first and leads first, whoever has the contract."
_LAST_TEN = f"The winners of the last trick get {LAST_TRICK_POINTS} more."
_TOTALS = (
    f"A team's `cards` are the points of the tricks that it wins, with {LAST_TRICK_POINTS} for the "
    "last trick, and before no trumps doubles them."
)
_CAPOT = "A capot is all eight tricks, whatever their points."


class Turn(Observation):
    """A Turn is the seat that a program asks to move after these events, or None for nobody."""

    def __init__(
        self, events: Sequence[ev.Event], correct: Seat | None, given: Seat | None
    ) -> None:
        self.given, self.correct, self._cards = given, correct, len(cards_played(events))
        self._has_begun = any(isinstance(event, ev.BidMade) for event in events)
        self._seats: dict[str, Seat] = {}
        for event in events:
            if isinstance(event, ev.DealStarted):
                self._seats["dealer"] = event.dealer
            elif isinstance(event, ev.ContractSet):
                self._seats["declarer"] = event.declarer
        self._is_first_lead = "declarer" in self._seats and not self._cards

    def symptoms(self) -> Iterator[Diagnosis]:
        if self.correct is None:
            yield Diagnosis("plays-on", DEAL_ENDS, "plays on")
        elif self.given is None:
            yield Diagnosis("deal-ends-early", DEAL_ENDS, "gives nobody the turn")
        elif self._is_first_lead or not self._has_begun:
            yield Diagnosis("other-seat-begins", _FIRST, "lets another seat begin")
        elif self._cards and not self._cards % 4:
            rule = "The seat whose card wins a trick leads to the next."
            yield Diagnosis("other-seat-leads", rule, "gives the lead to another seat")
        else:
            rule = "The turn runs S, E, N, W, until the auction or the trick is over."
            yield Diagnosis("other-seat-moves", rule, "gives the turn to another seat")

    def possible_bugs(self) -> Iterator[Diagnosis]:
        for role in self._seats:
            yield Diagnosis("first-lead-to", _FIRST, f"gives the first lead to the {role}", (role,))

    def answer_with(self, bug: Diagnosis) -> Seat | None:
        applies = bug.name == "first-lead-to" and self._is_first_lead
        return self._seats[bug.values[0]] if applies else self.correct


class CardTotals(Observation):
    """CardTotals are each team's card points after the eighth trick, with the last ten."""

    def __init__(self, events: Sequence[ev.Event], correct: Pair, given: Pair) -> None:
        self.given, self.correct = given, correct
        winners = [event.seat.team for event in events if isinstance(event, ev.TrickWon)]
        self._first, self._last = winners[0], winners[-1]
        self._declarers = contract_of(events).declarer.team

    def _error(self, team: Team) -> int:
        return int(self.given.of(team) - self.correct.of(team))

    def symptoms(self) -> Iterator[Diagnosis]:
        sides = {"for the last trick's winners": self._last, "for the others": self._last.other}
        yield offset("cards-off", _TOTALS, "counts", {k: self._error(t) for k, t in sides.items()})

    def possible_bugs(self) -> Iterator[Diagnosis]:
        if (worth := LAST_TRICK_POINTS + self._error(self._last)) >= 0:
            text = f"gives {worth} for the last trick"
            yield Diagnosis("last-ten-worth", _LAST_TEN, text, (worth,))
        yield Diagnosis("ten-to-declarers", _LAST_TEN, "gives the ten to the declarers")
        text = "gives the ten to the winners of the first trick"
        yield Diagnosis("ten-to-first-trick", _LAST_TEN, text)

    def answer_with(self, bug: Diagnosis) -> tuple[int, ...]:
        takers = {"ten-to-declarers": self._declarers, "ten-to-first-trick": self._first}
        totals = [self.correct.of(team) for team in TEAMS]
        totals[self._last.code] -= LAST_TRICK_POINTS
        worth = bug.values[0] if bug.name == "last-ten-worth" else LAST_TRICK_POINTS
        totals[takers.get(bug.name, self._last).code] += worth
        return tuple(totals)


def wrong_capot(correct: Team | None, given: Team | None) -> Observation:
    if given is None:
        return Described("capot-missed", _CAPOT, "misses a capot")
    if correct is None:
        return Described("false-capot", _CAPOT, "calls a capot on a team that won a trick")
    return Described("capot-misplaced", _CAPOT, "gives the capot to the other team")
