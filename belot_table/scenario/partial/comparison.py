"""Say which remembered declaration decides the comparison, and why, without naming any card.

A declaration may stand for several sets of cards, such as any tierce to the king. A sentence is
given only if it is true of all the sets that the memory leaves. A `Reading` is one way to take what
is remembered, with the announcements that each seat may still have made.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...rules import declarations as rule
from ...rules.options import Rules, options_of
from ...support.language import _
from ...table.notation.names import say
from ...table.notation.words import Decider, Seat, Team
from ..explanations.contests import contest_summary
from ..explanations.narration import rule_line
from ..partial_model import Declared
from .descriptions import declared_text
from .readings import Reading, announcements_in

_Way = tuple[int, int]
"""A _Way is a contract, and the cards of a declaration in it."""


def deciding_lines(readings: Sequence[Reading], rules: Rules) -> list[str]:
    """Return a sentence for each contest, or none at all if one of them can't be explained."""
    if readings[0].memory.declared_totals or any(a.is_late for a in announcements_in(readings)):
        return []
    ways = defaultdict[Declared, set[_Way]](set)
    for reading in readings:
        for announcement in announcements_in([reading]):
            for declared, cards in announcement.named:
                ways[declared].add((reading.contract.code, cards))
    comparison = _Comparison(ways, rules)
    teams = {_team_of(declared) for declared in ways}
    if len(teams) == 1:
        return [say(_("Only {team} have declared, so theirs count."), team=teams.pop())]
    lines = list(comparison.lines())
    return [line for line in lines if line] if all(lines) else []


def _team_of(declared: Declared) -> Team:
    return declared.by.team if isinstance(declared.by, Seat) else declared.by


class _Comparison:
    """A _Comparison holds each remembered declaration with all the ways that it may have been."""

    def __init__(self, ways: dict[Declared, set[_Way]], rules: Rules) -> None:
        self._ways, self._rules, self._options = ways, rules, options_of(rules)

    def lines(self) -> Iterator[str | None]:
        """Yield each contest's sentence, or None for one that depends on unknown cards."""
        contests = defaultdict[int, list[Declared]](list)
        for declared, ways in self._ways.items():
            entered = {rule.contest_of(cards, self._options) for _contract, cards in ways}
            if len(entered) > 1:
                yield None
            contests[entered.pop()].append(declared)
        for contest, entries in sorted(contests.items()):
            if contest == 0 and self._options.chosen & rule.FOURS_ALWAYS_COUNT:
                yield rule_line("comparison", self._rules)
            elif len({_team_of(declared) for declared in entries}) > 1:
                yield self._line(sorted(entries, key=self._most_power, reverse=True))
        if len(contests) > 1 and not self._options.chosen & rule.FOURS_ALWAYS_COUNT:
            yield rule_line("comparison", self._rules)

    def _most_power(self, declared: Declared) -> int:
        return max(rule.power(*way, self._options) for way in self._ways[declared])

    def _powers(self, ours: Declared, theirs: Declared) -> set[tuple[int, int]]:
        """Return the two declarations' powers in each way that both can be held at once."""
        return {
            (rule.power(contract, cards, self._options), rule.power(contract, other, self._options))
            for contract, cards in self._ways[ours]
            for other_contract, other in self._ways[theirs]
            if contract == other_contract and not cards & other
        }

    def _line(self, entries: list[Declared]) -> str | None:
        """Explain one contest, whose entries come with the strongest first."""
        for best in entries:
            rivals = [entry for entry in entries if _team_of(entry) is not _team_of(best)]
            against_best = self._powers(best, rivals[0])
            against_all = [pair for rival in rivals for pair in self._powers(best, rival)]
            wins = all(ours > theirs for ours, theirs in against_all)
            ties = best is entries[0] and all(ours == theirs for ours, theirs in against_best)
            if against_best and (wins or ties):
                lines = sorted({rule.deciding_line(*pair) for pair in against_best}, reverse=True)
                deciders = [list(Decider)[line] for line in lines]
                return contest_summary(declared_text(best), declared_text(rivals[0]), deciders)
        return None
