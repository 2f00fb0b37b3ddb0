"""Group a program's wrong answers ("cases") into one finding for each bug.

Cases belong together if one suspected bug (a "deed") explains them all. The deed that explains the
most, under the tightest condition, is taken first. The cases that no deed explains are grouped by
their condition alone. "Sound" means correct.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from .conditions import Holders, parted, united
from .diagnoses.base import Standing
from .findings import FIGURES, Case, Finding
from .trait_words import Traits

SHEET = ("outcome", "points", "hanging", "score")
"""One fault of scoring may show in any of these."""
_MOST_RIVALS, _MOST_PARTS, _FEW = 40, 4, 3


def findings_in(
    cases: Iterable[Case], sound: Callable[[str, str], Sequence[Traits]]
) -> list[Finding]:
    """`sound` gives the traits of all that went right with a type of question and a figure."""
    holders = functools.cache(lambda question, figure: Holders(sound(question, figure)))
    families = defaultdict(list)
    for case in cases:
        families[case.question, SHEET[0] if case.figure in SHEET else case.figure].append(case)
    found = [each for own in families.values() for each in _Grouping(own, holders).findings()]
    return sorted(found, key=lambda each: (-each.count, FIGURES.index(each.figure)))


def _meets(case: Case, finding: Finding) -> bool:
    return case.traits.issuperset(finding.condition or ())


def _rule_of(finding: Finding) -> tuple[str, ...]:
    diagnosis = finding.diagnosis(finding.cases[0])
    return diagnosis.rules if diagnosis else ()


def _other_facts(case: Case, finding: Finding) -> Case | None:
    """One list of moves may break two rules. It then counts for each."""
    told = finding.diagnosis(case)
    rest = tuple(each for each in case.diagnoses if told and each.rules != told.rules)
    breaks_two = case.figure == "legal" and any(each.standing is Standing.FACT for each in rest)
    return evolve(case, diagnoses=rest) if breaks_two else None


def _share(finding: Finding) -> float:
    """Of wrong answers, under its condition."""
    return len(finding.cases) / (len(finding.cases) + finding.sound)


class _Grouping:
    def __init__(self, cases: list[Case], sound: Callable[[str, str], Holders]) -> None:
        self._left, self._holders = cases, sound
        self._found: list[Finding] = []
        self._standings: dict[str, Standing] = {}

    def findings(self) -> list[Finding]:
        while finding := self._best():
            self._take(finding)
        for finding in self._by_condition():
            self._take(finding)
        return list(map(self._with_parts, self._found))

    def _by_condition(self) -> list[Finding]:
        by_figure = defaultdict(list)
        for case in self._left:
            by_figure[case.figure].append(case)
        return [each for own in by_figure.values() for each in parted(own, self._sound(own))]

    def _is_chance(self, guess: Finding, blocks: Sequence[Finding]) -> bool:
        """Whether it leaves most of the wrong answers unexplained, under its own condition or
        under a wider one in which the program is hardly ever right; or rests on a few that
        have little in common."""
        around = [each for each in blocks if all(_meets(case, each) for case in guess.cases)]
        alone = [case for case in self._left if not self._known_faults(case)]
        wrong = max(sum(_meets(case, each) for case in alone) for each in (guess, *around))
        is_thin = len(guess.cases) <= _FEW < len(self._left) and _share(guess) < 0.5
        return is_thin or wrong > 2 * len(guess.cases)

    def _sound(self, cases: Sequence[Case]) -> Holders:
        return self._holders(cases[0].question, cases[0].figure)

    def _best(self) -> Finding | None:
        explained: dict[str, list[Case]] = defaultdict(list)
        for case in self._left:
            for deed, standing in {each.deed: each.standing for each in case.diagnoses}.items():
                if standing is not Standing.VAGUE:
                    explained[deed].append(case)
                    self._standings[deed] = standing
        blocks = [each for each in self._by_condition() if 10 * each.sound < len(each.cases)]
        rivals: list[tuple[float, Finding]] = []
        for deed in sorted(explained, key=lambda deed: -len(explained[deed]))[:_MOST_RIVALS]:
            cases, standing = explained[deed], self._standings[deed]
            if any(len(cases) <= weight for weight, _ in rivals):
                break
            figures = Counter(case.figure for case in cases)
            ordered = sorted(cases, key=lambda case: -figures[case.figure])
            finding = united(ordered, self._sound(ordered))
            if standing is Standing.FACT or not self._is_chance(finding, blocks):
                # Of deeds that explain the same cases, the most particular is listed first.
                deed = next(d.deed for d in cases[0].diagnoses if explained.get(d.deed) == cases)
                share = 1 if standing is Standing.GUESS else _share(finding)
                rivals.append((len(cases) * share, evolve(finding, deed=deed)))
        return max(rivals, key=lambda each: each[0])[1] if rivals else None

    def _take(self, finding: Finding) -> None:
        """Cases in which two known faults meet are no third fault, nor are a few under the rule
        and the condition of a known one."""
        taken = set(map(id, finding.cases))
        self._left = [case for case in self._left if id(case) not in taken]
        if finding.deed and self._standings[finding.deed] is Standing.FACT:
            self._left += filter(None, (_other_facts(case, finding) for case in finding.cases))
            self._found.append(finding)
            return
        causes = list(map(self._known_faults, finding.cases))
        rule, size = _rule_of(finding), len(finding.cases)
        meet = all(len(known) > (finding.condition is not None) for known in causes)
        # One fault may also lead a case into the reach of another.
        mixed = self._found[1:] and self._standings.get(finding.deed or "") is not Standing.GUESS
        stray = all(
            any(len(e.cases) > 3 * size and (mixed or _rule_of(e) == rule) for e in known)
            for known in causes
        )
        if not (meet or stray):
            self._found.append(finding)
            return
        for place, known in enumerate(self._found):
            own = [c for c, each in zip(finding.cases, causes, strict=True) if each[0] is known]
            strays = known.strays + len(own) * (not meet or len(causes[0]) < 2)
            self._found[place] = evolve(known, cases=(*known.cases, *own), strays=strays)

    def _known_faults(self, case: Case) -> list[Finding]:
        return [each for each in self._found if each.condition is not None and _meets(case, each)]

    def _with_parts(self, finding: Finding) -> Finding:
        if not (finding.sound and finding.deed) or self._standings[finding.deed] is Standing.GUESS:
            return finding
        parts = parted(finding.cases, self._sound(finding.cases))
        shared = set(finding.condition or ())
        conditions = tuple(c for each in parts if (c := each.condition) and shared < set(c))
        tighter = 4 * sum(each.sound for each in parts) < finding.sound
        fits = tighter and 1 < len(conditions) == len(parts) <= _MOST_PARTS
        return evolve(finding, parts=conditions) if fits else finding
