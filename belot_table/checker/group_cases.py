"""Group a program's wrong answers ("cases") into findings, which a verdict lists as differences.

Cases that one suspected bug explains go together. The others are grouped by the rule that they
break, or, where a wrong sum does not show which rule that is, by their condition.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from .conditions import as_one_finding, split_by_condition
from .evidence import Evidence
from .findings import FIGURES, SUMS, Case, Finding, shared_symptom
from .suspected_bugs import findings_with_bugs
from .trait_words import trait


def findings_in(cases: Iterable[Case], evidence: Evidence) -> list[Finding]:
    """Group some of the evidence's cases, and return the largest finding first."""
    by_subject = defaultdict[tuple[str, str], list[Case]](list)
    for case in cases:
        by_subject[case.subject].append(case)
    findings: list[Finding] = []
    for group in by_subject.values():
        with_bugs = list(findings_with_bugs(group, evidence))
        taken = {case for finding in with_bugs for case in finding.cases}
        findings += with_bugs
        findings += _without_bugs([case for case in group if case not in taken], evidence)
    return sorted(findings, key=lambda finding: (-finding.count, FIGURES.index(finding.figure)))


def _without_bugs(cases: Sequence[Case], evidence: Evidence) -> Iterator[Finding]:
    """Group the cases that no bug explains. A list of moves counts for each rule that it breaks."""
    groups = defaultdict[tuple[str, str], list[Case]](list)
    for case in cases:
        # What hangs in a tie is the declarers' points, so one fault is likely to change both.
        is_share = case.figure == "hanging" and trait("hanging") in case.traits
        for symptom_id in [""] if case.figure in SUMS else case.symptoms:
            groups["points" if is_share else case.figure, symptom_id].append(case)
    for (figure, symptom_id), group in groups.items():
        group.sort(key=lambda case: case.figure != figure)
        correct = evidence.correct_traits(group[0].question, group[0].figure)
        if symptom_id:
            yield evolve(as_one_finding(group, correct), diagnosis_id=symptom_id)
            continue
        for finding in split_by_condition(group, correct):
            yield evolve(finding, diagnosis_id=shared_symptom(finding.cases))
