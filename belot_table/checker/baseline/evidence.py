"""Turn what a check has seen into the entries of a baseline, the file of accepted differences.

`Evidence` holds the wrong answers ("cases") and the situations of the correct ("sound") ones. Each
suspected bug ("deed") gets an entry, and so do the cases of a finding that no deed explains.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from ..findings import Case, Finding
from ..trait_words import Traits
from .model import MOST_LISTED, Entry, Mark, Tally

_LEFT_OVER = "Cases that the deed alone does not explain, beside this fault: "


@frozen
class Evidence:
    cases: Sequence[Case]
    sound: Callable[[str, str], Sequence[Traits]]
    """The traits of all that went right with a type of question and a figure."""
    tested: Mapping[str, Tally]

    def right_under(self, entry: Entry) -> int:
        sound = self.sound(entry.question, entry.figure)
        return sum({trait.text for trait in each}.issuperset(entry.when) for each in sound)


def claimed(entries: Sequence[Entry], cases: Sequence[Case]) -> list[list[Case]]:
    """The cases that each entry speaks of. That rests on the entries alone, and not on how the
    cases are grouped into findings, which any other fault may change."""
    own = [[c for c in cases if e.deed and e.standing(c) and e.applies(c)] for e in entries]
    explained = {id(case) for each in own for case in each}
    left = [case for case in cases if id(case) not in explained]
    return [
        found if entry.deed else list(filter(entry.applies, left))
        for entry, found in zip(entries, own, strict=True)
    ]


def entries_of(findings: Sequence[Finding], evidence: Evidence) -> tuple[Entry, ...]:
    """`findings` hold all the cases of the evidence."""
    drafts = [_draft(each, each.example, each.deed or "") for each in findings if each.deed]
    explained = {Mark.of(case) for own in claimed(drafts, evidence.cases) for case in own}
    for finding in findings:
        drafts += _for_the_rest(finding, [c for c in finding.cases if Mark.of(c) not in explained])
    return tuple(
        evolve(draft, wrong=len(cases), right=evidence.right_under(draft), seen=_marks(cases))
        for draft, cases in zip(drafts, claimed(drafts, evidence.cases), strict=True)
        if cases
    )


def _for_the_rest(finding: Finding, cases: Sequence[Case]) -> Iterator[Entry]:
    if cases:
        draft = _draft(finding, min(cases, key=lambda case: case.size), "")
        shared = set.intersection(*({trait.text for trait in case.traits} for case in cases))
        when = tuple(text for text in draft.when if text in shared)
        yield evolve(draft, when=when, rule=_LEFT_OVER * bool(finding.deed) + draft.rule)


def _draft(finding: Finding, case: Case, deed: str) -> Entry:
    return Entry(
        figure=finding.figure,
        question=case.question,
        when=tuple(trait.text for trait in finding.condition or ()),
        rule=finding.rule,
        example=f"{case.yours}, where the rules give {case.correct}",
        yours=case.yours,
        correct=case.correct,
        deed=deed,
    )


def _marks(cases: Iterable[Case]) -> tuple[Mark, ...]:
    marks = sorted(map(Mark.of, cases))
    return tuple(marks) if len(marks) <= MOST_LISTED else (Mark.total(marks),)
