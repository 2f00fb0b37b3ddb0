"""Test the bugs that would explain a program's wrong answers ("cases") against all its answers.

A bug is stated only if it predicts every answer in its scope, the correct ones too. A scope is the
whole game, or a part of it such as "all trumps" or "under contra". Nothing narrower will do, since
some narrow condition can be found to fit almost any guess. The only answers that a bug need not
predict are wrong ones in which another fault has a part, and the finding then says so.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from .conditions import as_one_finding, split_by_condition
from .diagnoses.base import Diagnosis
from .evidence import Evidence
from .findings import Case, Finding
from .trait_words import Traits, broad_traits

_FEWEST_CASES = 2
_CASES_PER_TRAIT = 2
"""A bug needs this many more cases for each trait of its scope, and one if it has a value."""
_MOST_EXCEPTIONS = 2
"""Other faults may spoil at most so many answers for each one that a bug explains."""


def findings_with_bugs(cases: Sequence[Case], evidence: Evidence) -> Iterator[Finding]:
    """Yield a finding for each bug that holds, taking first the one that explains the most.

    The cases are all of one question type and family of figures.
    """
    while rivals := _best_rivals(cases, evidence):
        finding = rivals[0].finding(cases)
        # Where two bugs explain the same answers equally well, neither is known to be the cause.
        if len({rival.bug.text for rival in rivals if rival.cases == rivals[0].cases}) == 1:
            yield finding
        taken = set(finding.cases)
        cases = [case for case in cases if case not in taken]


def _best_rivals(cases: Sequence[Case], evidence: Evidence) -> list["_Trial"]:
    """Return the bugs that hold and explain the most cases, in the widest scope."""
    explained = defaultdict[str, list[Case]](list)
    for case in cases:
        for bug_id in case.bugs:
            explained[bug_id].append(case)
    for size in sorted({len(group) for group in explained.values()}, reverse=True):
        trials = (
            _Trial(id_, group, evidence) for id_, group in explained.items() if len(group) == size
        )
        if holding := [trial for trial in trials if trial.holds()]:
            widest = min(len(trial.scope) for trial in holding)
            return [trial for trial in holding if len(trial.scope) == widest]
    return []


def _exact_errors(case: Case) -> list[str]:
    """Return the ids of the case's symptoms that tell its whole error."""
    return [id_ for id_, symptoms in case.symptoms.items() if symptoms[0].is_exact]


class _Trial:
    """A _Trial tests one bug, which explains the given cases, on all the other answers."""

    def __init__(self, bug_id: str, cases: list[Case], evidence: Evidence) -> None:
        figures = Counter(case.figure for case in cases)
        self.cases = sorted(cases, key=lambda case: -figures[case.figure])
        self.bug: Diagnosis = cases[0].bugs[bug_id]
        self.scope = broad_traits(case.traits for case in cases)
        self._evidence, self._subject = evidence, (cases[0].question, self.cases[0].figure)
        self._unexplained = [
            case
            for case in evidence.cases
            if case.subject == cases[0].subject and bug_id not in case.bugs
        ]

    def holds(self) -> bool:
        """Tell whether the bug holds, and widen its scope as far as it does."""
        fewest = _FEWEST_CASES + bool(self.bug.values)
        if len(self.cases) < fewest or not self._predicts_all(self.scope):
            return False
        for trait in sorted(self.scope):
            if self._predicts_all(self.scope - {trait}):
                self.scope -= {trait}
        # A case that another fault may have caused by itself is no proof of this bug.
        # Nor is one whose very error, such as "1 less", also occurs where the bug changes nothing.
        errors = {error for case in self._untouched for error in _exact_errors(case)}
        proofs = sum(
            errors.isdisjoint(_exact_errors(case)) and not self._meets_any(case, self._other_faults)
            for case in self.cases
        )
        return proofs >= max(fewest + _CASES_PER_TRAIT * len(self.scope), len(self.cases) / 4)

    def _changes(self, case: Case) -> bool:
        return bool(case.observation.answer_with(self.bug) != case.observation.correct)

    def _predicts_all(self, scope: Traits) -> bool:
        for answer in self._evidence.correct_answers(*self._subject):
            if answer.observe and answer.traits >= scope:
                seen = answer.observe()
                if seen.given == seen.correct and seen.answer_with(self.bug) != seen.given:
                    return False
        missed = [c for c in self._unexplained if c.traits >= scope and self._changes(c)]
        if not missed or len(missed) > _MOST_EXCEPTIONS * len(self.cases):
            return not missed
        mostly_wrong = [fault for fault in self._other_faults if len(fault.cases) >= fault.correct]
        return all(self._meets_any(case, mostly_wrong) for case in missed)

    @staticmethod
    def _meets_any(case: Case, faults: Sequence[Finding]) -> bool:
        return any(case.traits.issuperset(fault.condition) for fault in faults)

    @functools.cached_property
    def _untouched(self) -> list[Case]:
        """These answers are wrong where this bug changes nothing, so they have another cause."""
        return [case for case in self._unexplained if not self._changes(case)]

    @functools.cached_property
    def _other_faults(self) -> list[Finding]:
        """These are the conditions under which the `_untouched` answers are wrong."""
        by_figure = defaultdict[str, list[Case]](list)
        for case in self._untouched:
            by_figure[case.figure].append(case)
        return [
            fault
            for figure, cases in by_figure.items()
            for fault in split_by_condition(
                cases, self._evidence.correct_traits(cases[0].question, figure)
            )
            if fault.condition or len(fault.cases) >= fault.correct
        ]

    def finding(self, ungrouped: Sequence[Case]) -> Finding:
        """Return the bug's finding, with the ungrouped cases in which it meets another fault."""
        correct = self._evidence.correct_traits(*self._subject)
        finding = as_one_finding(self.cases, correct)
        condition = tuple(sorted(self.scope.union(finding.condition)))
        mixed = [
            case
            for case in ungrouped
            if self.bug.id not in case.bugs
            and case.traits.issuperset(condition)
            and self._changes(case)
        ]
        return evolve(
            finding,
            condition=condition,
            cases=(*self.cases, *mixed),
            correct=correct.count(condition),
            diagnosis_id=self.bug.id,
            scope=self.scope,
            has_exceptions=any(case.traits.issuperset(condition) for case in self._unexplained),
        )
