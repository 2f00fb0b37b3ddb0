"""Diagnose a program's wrong points for the declarations (sequences and fours) of a deal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import declarations
from ...rules.cards import NO_TRUMPS
from ...rules.options import Rules, options_of
from ...table import events as ev
from ...table.notation.cards import mask_of
from ...table.notation.points import Pair
from ...table.notation.words import TEAMS, Claim, Decider, Team
from ...table.records import Declaration
from .base import Diagnosis, Observation, offset, option_rule
from .deals import contract_of

_RUNS = "A tierce is 20, a quarte 50, and a run of five to eight cards one quinte of 100."
_FOURS = "Four jacks are 200, nines 150, and aces, tens, kings or queens 100."
_ALL = "The team with the best single declaration scores all of its own, and the other team none."
_ONLY = (
    "A team scores each of its declarations that counts, and nothing else: 20 for a tierce, 50 for "
    "a quarte, 100 for five to eight in a row, 200 for four jacks, 150 for four nines, and 100 for "
    "four aces, tens, kings or queens."
)
_TIE = "If nothing separates the best declarations, neither team scores any."
_DECIDING_RULES = {
    Decider.FOUR: "A four beats a sequence.",
    Decider.POINTS: "The declaration with more points is the better.",
    Decider.TOP_CARD: "Of two sequences with equal points, that with the higher top card wins.",
}
_DECIDING_OPTIONS = {
    Decider.TRUMP: "trump_breaks_tie",
    Decider.RANK: "rank_breaks_fours",
    Decider.LENGTH: "longer_run_wins",
}
_FOUR_NAMES = {"9": "nines", "T": "tens", "J": "jacks", "Q": "queens", "K": "kings", "A": "aces"}
_USUAL_WORTHS = (0, 20, 40, 50, 70, 100, 120, 150, 200)
_POINTS_SHIFT = 8 * declarations.BY_POINTS


class _Entrant(NamedTuple):
    """An _Entrant is a declaration as it enters the comparison. The highest `power` wins."""

    power: int
    points: int
    team: Team
    contest: int


def _kinds(declaration: Declaration) -> dict[str, str]:
    """Return the id and the name of each kind of declaration that this one is of."""
    if declaration.kind is Claim.FOUR:
        rank = declaration.cards[0].rank
        return {f"four-{rank}": f"four {_FOUR_NAMES[rank]}"}
    kinds = {declaration.kind.value: f"a {declaration.kind}"}
    if len(declaration.cards) > 5:
        kinds["long-run"] = "a run of more than five"
    if len(declaration.cards) == 8:
        kinds["whole-suit"] = "a run of 8"
    return kinds


class Declarations(Observation):
    """Declarations are the points that a program gives each team after the comparison."""

    def __init__(
        self, events: Sequence[ev.Event], rules: Rules, correct: Pair, given: Pair
    ) -> None:
        self._rules, self.correct, self.given = rules, correct, given
        self._contract = contract_of(events).contract.code
        compared = [event for event in events if isinstance(event, ev.DeclarationsCompared)]
        self._shown = [shown for event in compared for shown in event.declarations]
        self._contests = [contest for event in compared for contest in event.cause]

    def symptoms(self) -> Iterator[Diagnosis]:
        """Name a rule of the comparison only if the wrong team scores, or the right one doesn't."""
        scorers = [team for team in TEAMS if self.given.of(team)]
        winners = [team for team in TEAMS if self.correct.of(team)]
        declaring = {shown.seat.team for shown in self._shown}
        decider = self._contests[0].decided_by if len(self._contests) == 1 else Decider.UNOPPOSED
        if self._contract == NO_TRUMPS:
            rule = "No trumps has no declarations."
            yield Diagnosis("no-trumps-declares", rule, "gives points for declarations")
        elif decider is Decider.UNOPPOSED or scorers == winners or len(declaring) < 2:
            better = max(TEAMS, key=lambda team: (self.correct.of(team), self.given.of(team)))
            teams = {"for one team": better, "for the other": better.other}
            errors = {words: self.given.of(t) - self.correct.of(t) for words, t in teams.items()}
            yield offset("declarations-off", _ONLY, "counts", errors)
        elif decider is Decider.TIE and not winners:
            yield Diagnosis("tie-scores", _TIE, "gives points in a tie")
        elif not scorers:
            rule = self._comparison_rule(decider)
            yield Diagnosis("nobody-scores", rule, "gives neither team any points")
        else:
            rule = self._comparison_rule(decider)
            yield Diagnosis("losers-score", rule, "gives points to the team that loses")

    def _comparison_rule(self, decider: Decider) -> str:
        if decider in _DECIDING_OPTIONS:
            return f"{_ALL} {option_rule(_DECIDING_OPTIONS[decider], self._rules)}"
        return f"{_ALL} {_DECIDING_RULES.get(decider, _TIE)}"

    def possible_bugs(self) -> Iterator[Diagnosis]:
        yield Diagnosis("tie-for-both", _TIE, "lets both teams score in a tie")
        yield Diagnosis("no-comparison", _ALL, "lets both teams score")
        yield Diagnosis("only-best-scores", _ALL, "scores only the best declaration")
        for shown in self._shown:
            rule = _FOURS if shown.kind is Claim.FOUR else _RUNS
            for kind, name in _kinds(shown).items():
                for worth in _USUAL_WORTHS:
                    text = f"counts {name} as {worth}" if worth else f"does not count {name}"
                    yield Diagnosis("declaration-worth", rule, text, (kind, worth))

    def answer_with(self, bug: Diagnosis) -> tuple[int, ...]:
        entrants = [self._entrant(shown, bug) for shown in self._shown]
        points = [0, 0]
        for contest in range(declarations.CONTESTS):
            rivals = [rival for rival in entrants if rival.contest == contest and rival.points]
            best = {rival.team: rival for rival in sorted(rivals)}
            top = max((rival.power for rival in rivals), default=0)
            winners = [team for team in best if best[team].power == top]
            fours_always_count = contest == 0 and self._rules.comparison == "runs_only"
            if fours_always_count or bug.name == "no-comparison":
                winners = list(best)
            elif len(winners) > 1 and bug.name != "tie-for-both":
                winners = []
            for rival in best.values() if bug.name == "only-best-scores" else rivals:
                points[rival.team.code] += rival.points if rival.team in winners else 0
        return tuple(points)

    def _entrant(self, shown: Declaration, bug: Diagnosis) -> _Entrant:
        cards, options, points = mask_of(shown.cards), options_of(self._rules), shown.points
        power = declarations.power(self._contract, cards, options)
        if bug.name == "declaration-worth" and bug.values[0] in _kinds(shown):
            points = bug.values[1]
            power += (points - shown.points) << _POINTS_SHIFT
        return _Entrant(power, points, shown.seat.team, declarations.contest_of(cards, options))
