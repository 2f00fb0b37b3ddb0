"""Compare a check with a baseline, which is the file of differences that a developer has accepted.

A `Comparison` works out which of today's wrong answers ("cases") the baseline covers, which of its
entries are fixed, and what is no longer tested. A wrong answer that the file has seen is known by
its digest. Any other needs an entry with its error. docs/reference/verdicts.md has the table of
what passes.
"""

import functools
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from ..evidence import Evidence
from ..findings import Case
from .migration import FORMAT_2_MARKS
from .model import FORMAT, Baseline, Entry, Mark, total_of

_DEVIATIONS = 3
"""A change is taken to be beyond chance at so many standard deviations."""
_SAVE = "run --save-accepted again"
_FORMAT_1 = (
    "The accepted file is of release 0.2. It can't guard against another wrong answer or more "
    "wrong answers under an entry's `when`, nor against lost coverage. Its `only` lists hold for "
    "the same seed or deals alone, so an accepted fault may fail in questions that release 0.2 did "
    f"not ask. To mend all that, {_SAVE}."
)
_OLD_FILE = (
    "The accepted file is of an earlier release, and its entries and options can't all be matched "
    "with today's. If the differences above are the ones that you know, save it again with "
    "--save-accepted alone."
)


class Loss(NamedTuple):
    """A Loss is something that is tested less than when the baseline was saved."""

    subject: str
    change: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.change}"


def key_of(question: str, figure: str) -> str:
    """Return the key under which a baseline counts how often a figure was tested."""
    return f"{figure} in {question} questions" if question else figure


class Comparison:
    """A Comparison holds one check to a baseline.

    `repeated` are the cases from the very questions or deals that the file was saved on. It is None
    if this check has other ones.
    """

    def __init__(
        self, baseline: Baseline, evidence: Evidence, repeated: Collection[Case] | None
    ) -> None:
        self._baseline, self._evidence = baseline, evidence
        self._is_repeated, self._repeated = repeated is not None, set(repeated or ())
        self.covered: set[Case] = set()
        self.fixed: list[Entry] = []
        self.notes: list[str] = []
        self.changed: list[str] = []
        """These say why cases that look like an entry's are not accepted."""
        self._seen_again = Counter[Entry]()
        if baseline.format == 1:
            self._compare_by_condition()
        else:
            self._compare()
        if baseline.format < FORMAT and len(self.covered) < len(evidence.cases):
            self.changed = [_OLD_FILE]

    def losses(self) -> Iterator[Loss]:
        """Yield each figure that is given less often than before, or passed more often."""
        for key, then in self._baseline.tested.items():
            now = self._evidence.tested.get(key)
            if now is None:
                yield Loss(key, "no longer given")
            elif now.given < then.right * (0.9 if self._is_repeated else 0.5):
                yield Loss(key, f"tested {now.given:,} times, down from {then.given:,}")
            elif now.passed * then.given > then.passed * now.given * (
                1.1 if self._is_repeated else 2
            ):
                yield Loss(key, f"passed {now.passed:,} times, up from {then.passed:,}")

    def _cases_under(self, entry: Entry) -> list[Case]:
        return list(filter(entry.applies, self._evidence.cases))

    def _right_under(self, entry: Entry) -> int:
        return self._evidence.correct_traits(entry.question, entry.figure).count(entry.when)

    def _compare_by_condition(self) -> None:
        """Compare with a file of format 1, which has no digests of answers and no counts."""
        self.notes.append(_FORMAT_1)
        for entry in self._baseline.entries:
            cases = self._cases_under(entry)
            listed = (c for c in cases if entry.only is None or c.digest in entry.only)
            self.covered.update(case for case in listed if case.figure == entry.figure)
            if not cases and entry.only is None and self._right_under(entry):
                self.fixed.append(entry)

    def _compare(self) -> None:
        entries = self._baseline.entries
        for mark_of in FORMAT_2_MARKS if self._baseline.format == 2 else [Mark.of]:
            self._cover_seen(functools.cache(mark_of))
        for entry in entries:
            self.covered.update(self._with_same_error(entry))
        if self._is_repeated:
            self._cover_after_mending()
        for entry in entries:
            self._report_on(entry)

    def _report_on(self, entry: Entry) -> None:
        """Record whether an entry has cases that fail, has fewer cases, or is fixed."""
        name, cases = f'The entry "{entry.title}"', self._cases_like(entry)
        left = max(len(cases), self._seen_again[entry])
        if unseen := len(set(cases) - self.covered):
            change = f"{name} has not seen {unseen:,} of its cases."
            self.changed.append(f"{change} If that is as it should be, {_SAVE}.")
        elif left and self._is_repeated and left < entry.wrong:
            change = f"{name} is down to {left:,} of its {entry.wrong:,} cases."
            self.notes.append(f"{change} To keep it so, {_SAVE}.")
        elif not left and self.covered.issuperset(self._cases_under(entry)):
            if self._is_mended(entry):
                self.fixed.append(entry)
            else:
                self.notes.append(f"{name} was not tested enough to call it fixed.")

    def _cases_like(self, entry: Entry) -> list[Case]:
        """Return the cases under an entry's condition that have its error.

        An entry that names no error takes those that no other entry has the error of.
        """
        cases = self._cases_under(entry)
        if entry.diagnosis_id:
            return [case for case in cases if case.shows(entry.diagnosis_id)]
        others = [other for other in self._baseline.entries if other.diagnosis_id]
        return [
            c for c in cases if not any(o.applies(c) and c.shows(o.diagnosis_id) for o in others)
        ]

    def _cover_seen(self, mark_of: Callable[[Case], Mark]) -> None:
        """Cover the wrong answers that the file has seen, one by one or in a total of format 2."""
        entries, cases = self._baseline.entries, self._evidence.cases
        then, now = Counter(mark for e in entries for mark in e.seen), Counter(map(mark_of, cases))
        self.covered.update(case for case in cases if now[mark_of(case)] <= then[mark_of(case)])
        for entry in entries:
            self._seen_again[entry] += sum(mark in now for mark in entry.seen)
            if len(entry.seen) == entry.wrong:
                continue
            # Today's diagnoses may divide a figure's cases otherwise than those of the file did.
            related = [mark for e in entries if e.subject == entry.subject for mark in e.seen]
            for marks, group in (
                (entry.seen, self._cases_like(entry)),
                (entry.seen, self._cases_under(entry)),
                (related, [case for case in cases if case.subject == entry.subject]),
            ):
                old = [case for case in group if not self._is_repeated or case in self._repeated]
                if _total(map(mark_of, old)) == _total(marks):
                    self.covered.update(old)
                    self._seen_again[entry] = entry.wrong

    def _was_wrong(self, subject: tuple[str, str]) -> set[str]:
        """Return the digests of the questions or deals in which the file saw a figure wrong."""
        entries = (entry for entry in self._baseline.entries if entry.subject == subject)
        return {mark.asked for entry in entries for mark in entry.seen}

    def _with_same_error(self, entry: Entry) -> Iterator[Case]:
        """Yield the cases that the file has not seen, and that pass as this entry's error."""
        if not entry.diagnosis_id:
            return
        cases = self._cases_like(entry)
        was_wrong = self._was_wrong(entry.subject)
        new = {case for case in cases if case not in self._repeated}
        if self._is_tested_more(entry):
            new = {case for case in cases if case.digest not in was_wrong}
        has_spread = self._has_spread(entry, len(new))
        accepted_ids = {other.diagnosis_id for other in self._baseline.entries}
        for case in cases:
            symptoms = case.symptoms.get(entry.diagnosis_id)
            is_exact = symptoms is None or symptoms[0].is_exact
            if case in new:
                passes = not has_spread and (is_exact or accepted_ids.issuperset(case.symptoms))
            else:
                passes = is_exact and (not entry.right or case.digest in was_wrong)
            if passes:
                yield case

    def _is_tested_more(self, entry: Entry) -> bool:
        """Tell whether more questions are graded now, as when the fault that hid them is mended."""
        key = key_of(entry.question, entry.figure)
        now, then = self._evidence.tested.get(key), self._baseline.tested.get(key)
        return bool(entry.question and now and then and now.given > then.given)

    def _has_spread(self, entry: Entry, new_wrong: int) -> bool:
        """Tell whether the share of wrong answers under a condition has grown beyond chance."""
        if not (entry.right and new_wrong):
            return False
        new_right = max(self._right_under(entry) - entry.right * self._is_repeated, 0)
        now, then = new_wrong + new_right, entry.wrong + entry.right
        share = (new_wrong + entry.wrong) / (now + then)
        error = math.sqrt(share * (1 - share) * (1 / now + 1 / then))
        return new_wrong / now - entry.wrong / then > _DEVIATIONS * error

    def _cover_after_mending(self) -> None:
        """Cover the answers that two faults made wrong, and that differ now that one is mended.

        Such an answer was wrong before, and meets the condition of a fault that is still there.
        """
        entries = self._baseline.entries
        still_wrong = {(case.subject, case.digest) for case in self._evidence.cases}
        improved = {
            entry.subject
            for entry in entries
            if len(entry.seen) == entry.wrong
            and any((entry.subject, mark.asked) not in still_wrong for mark in entry.seen)
        }
        for entry in entries:
            if entry.subject in improved and self._seen_again[entry]:
                was_wrong = self._was_wrong(entry.subject)
                self.covered.update(c for c in self._cases_under(entry) if c.digest in was_wrong)

    def _is_mended(self, entry: Entry) -> bool:
        """Tell whether the situations of an entry that has no case came up, and went right."""
        right = self._right_under(entry)
        if self._is_repeated:
            return right > entry.right
        expected_wrong = right * entry.wrong / (entry.wrong + entry.right)
        return expected_wrong >= (_DEVIATIONS if entry.right else 1)


def _total(marks: Iterable[Mark]) -> str:
    return total_of(mark.answer for mark in marks)
