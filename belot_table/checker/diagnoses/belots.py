"""Diagnose a program's wrong points for the belots of a deal."""

from collections.abc import Iterator, Sequence

from ...rules.cards import NO_TRUMPS
from ...rules.options import Rules
from ...rules.scoring import BELOT_POINTS
from ...table import events as ev
from ...table.notation.points import Pair
from ...table.notation.words import TEAMS, Manner
from .base import Diagnosis, Observation
from .deals import contract_of

_WORTH = f"The king and queen of a trump suit in one hand are worth {BELOT_POINTS} to its team"
_EVERY_SUIT = "In all trumps, each suit can give a belot."
_DISCARD = "In all trumps, a belot is lost if its first card is thrown on another suit."


class Belots(Observation):
    """Belots are the points that a program gives each team for its belots."""

    def __init__(
        self, events: Sequence[ev.Event], rules: Rules, correct: Pair, given: Pair
    ) -> None:
        self._events, self._rules, self.correct, self.given = events, rules, correct, given
        self._contract = contract_of(events).contract.code

    def symptoms(self) -> Iterator[Diagnosis]:
        ruffs = ", ruffs" if self._rules.belot_on_ruff == "counts" else ""
        rule = f"{_WORTH}, if the first of them is led{ruffs} or follows suit. No other pair is."
        if self._contract == NO_TRUMPS:
            rule = "No trumps has no belots."
        errors = [self.given.of(team) - self.correct.of(team) for team in TEAMS]
        if max(errors) <= 0:
            yield Diagnosis("belots-short", rule, "gives too few points for belots")
        elif min(errors) >= 0:
            yield Diagnosis("belots-excess", rule, "gives too many points for belots")
        else:
            yield Diagnosis("belots-misplaced", rule, "gives one team too much, and one too little")

    def possible_bugs(self) -> Iterator[Diagnosis]:
        if any(self.correct):
            worth = BELOT_POINTS * sum(self.given) // sum(self.correct)
            text = f"counts a belot as {worth:g}" if worth else "counts no belot"
            yield Diagnosis("belot-worth", f"{_WORTH}.", text, (worth,))
        yield Diagnosis("one-belot-a-team", _EVERY_SUIT, "counts one belot for a team")
        yield Diagnosis("discarded-belot", _DISCARD, "counts a belot that is discarded")

    def answer_with(self, bug: Diagnosis) -> tuple[int, ...]:
        numbers = [points // BELOT_POINTS for points in self.correct]
        if bug.name == "one-belot-a-team":
            numbers = [min(number, 1) for number in numbers]
        for event in self._events if bug.name == "discarded-belot" else ():
            if isinstance(event, ev.BelotLost) and event.cause:
                numbers[event.seat.team.code] += event.cause.manner is Manner.DISCARDED
        worth = bug.values[0] if bug.name == "belot-worth" else BELOT_POINTS
        return tuple(worth * number for number in numbers)
