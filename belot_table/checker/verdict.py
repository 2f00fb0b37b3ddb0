"""A Verdict is the result of checking a program, whether by its answers or by its exported games.

It holds the rules that the program plays, the differences that are left under those rules, and what
was never tested. `with_findings` fills in the differences for both ways of checking.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve, field, frozen

from ..rules.options import PROFILES, Rules, changes, nearest_profile
from .baseline.compare import Comparison, Loss
from .baseline.model import Baseline, Entry, Games, Questions
from .evidence import Evidence
from .findings import Case, Finding
from .group_cases import findings_in


@frozen(kw_only=True)
class Verdict:
    judged_by: Rules
    """The answers were judged by these rules, which have some value for each undecided option."""
    undecided: tuple[str, ...]
    targets: tuple[int, int]
    """These are the lowest and the highest score to win a match that fit the answers."""
    source: Questions | Games
    evidence: Evidence = field(eq=False)
    checked: int
    correct: int
    """These two count the questions or the played deals, and those with no wrong figure."""
    findings: tuple[Finding, ...] = ()
    """These are the differences that no baseline accepts, with the largest first."""
    accepted: tuple[Finding, ...] = ()
    untested: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    slips: tuple[str, ...] = ()
    """These are faults of the export, and not of the program."""
    stopped: str = ""
    """This says why the program could not be asked to the end, or its export not be read whole."""
    stopped_at: str = ""
    """This is the question at which the program broke down, as the line of JSON that it got."""
    failed: tuple[str, ...] = ()
    """These are the places of the scenarios that fail under their own rules, if that counts."""
    fixed: tuple[Entry, ...] = ()
    """These are the accepted differences that no longer occur."""
    losses: tuple[Loss, ...] = ()
    """These things were tested when the baseline was saved, and are tested less now."""
    changed: tuple[str, ...] = ()
    """These say why findings that look like accepted ones are not."""

    @property
    def rules(self) -> Rules:
        """Return the rules that were inferred. An undecided option has its profile's value."""
        profile = PROFILES[nearest_profile(self.judged_by)[0]]
        return self.judged_by.replace(**{name: getattr(profile, name) for name in self.undecided})

    @property
    def assumed(self) -> dict[str, Any]:
        """Return the undecided options that were judged by another value than their profile's."""
        return changes(self.rules, self.judged_by)

    @property
    def unit(self) -> str:
        return "deal" if isinstance(self.source, Games) else "question"

    @property
    def lost(self) -> tuple[str, ...]:
        return tuple(map(str, self.losses))

    def with_findings(
        self,
        deals: Sequence[Sequence[Case]],
        baseline: Baseline | None,
        repeated: Collection[Case] | None,
    ) -> "Verdict":
        """Group the wrong answers, and set aside those that a baseline accepts.

        `deals` has the cases of each deal in their order, and a question's case stands alone.
        `repeated` are the cases from the questions or deals that the baseline was saved on.
        """
        if baseline is None:
            return evolve(self, findings=tuple(findings_in(self.evidence.cases, self.evidence)))
        comparison = Comparison(baseline, self.evidence, repeated)
        is_covered = comparison.covered.__contains__
        return evolve(
            self,
            findings=tuple(findings_in(_not_accepted(deals, is_covered), self.evidence)),
            accepted=tuple(findings_in(filter(is_covered, self.evidence.cases), self.evidence)),
            fixed=tuple(comparison.fixed),
            losses=tuple(comparison.losses()),
            changed=tuple(comparison.changed),
            notes=(*self.notes, *comparison.notes),
        )

    def baseline(self) -> Baseline:
        """Return a baseline that accepts all the differences of this check."""
        entries = tuple(map(Entry.of, findings_in(self.evidence.cases, self.evidence)))
        return Baseline(self.rules, self.undecided, entries, self.source, self.evidence.tested)


def _not_accepted(
    deals: Iterable[Sequence[Case]], is_covered: Callable[[Case], bool]
) -> Iterator[Case]:
    """Yield the cases that are not covered. The first of them in a deal counts as its first."""
    for cases in deals:
        for place, case in enumerate(case for case in cases if not is_covered(case)):
            yield case if place or case.first else evolve(case, first=True)
