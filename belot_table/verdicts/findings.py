"""Single differences, and how they are gathered into findings, each with its condition."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

from ..notation.moves import Move
from ..rules.options import Rules
from ..scenario.model import Expectation, Offer, Scenario, Step
from ..table.deal import Deal
from . import traits as topics
from .traits import Trait, Traits, condition_text

FIGURES = (
    *("legal", "turn", "declarations", "belots", "raw", "outcome"),
    *("points", "hanging", "score", "winner", "events", "cards", "capot"),
)
NO_CONDITION = "no common condition"
_TOPICS = {
    "declarations": (topics.CONTRACT, topics.DECLARATION),
    "belots": (topics.CONTRACT, topics.BELOT),
    "winner": (topics.OUTCOME, topics.MATCH, topics.SHEET),
    **dict.fromkeys(("legal", "turn"), (topics.CLAUSE, topics.CONTRACT, topics.MOVE)),
}
_IMPLIED = {"belots": "a belot", "declarations": "declarations"}
_OF_SHEET = topics.OUTCOME, topics.CLAUSE, topics.CONTRACT, topics.SHEET
_BITS_NEAR, _BITS_FAR = 4, 9
"""What it costs to name a trait that bears on the figure, and any other."""
_LONGEST_CONDITION, _BEAM = 4, 12


@frozen
class Case:
    """One place where a program and the rules part."""

    figure: str
    traits: Traits
    yours: str
    correct: str
    where: str
    size: int
    """The smallest case of a finding is its example."""
    digest: str
    """It names the same case in a later run."""
    scenario: Callable[[], Scenario]
    """Makes a scenario that expects what the rules give."""
    first: bool = True
    """False if an earlier figure of the same deal differs too."""
    question: str = ""
    """The type of question that showed it, if the program was asked."""
    record: Mapping[str, Any] = field(factory=dict)
    """That question, the answer and the correct one."""


def digest_of(text: str) -> str:
    """Files of accepted differences hold these, so neither this nor its texts may change."""
    return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()


def with_offer(ruled: Scenario, deal: Deal) -> Scenario:
    """The record of a deal, which goes one move on so as to expect the moves that are open."""
    if deal.turn is None:
        return ruled
    script = ruled.deals[0]
    step = Step(Move(deal.legal_moves[0], seat=deal.turn))
    legal = Expectation("legal", (*[None] * len(script.steps), Offer(deal.legal_moves)))
    return evolve(ruled, deals=(evolve(script, steps=(*script.steps, step), expect=(legal,)),))


@frozen
class Finding:
    """The cases of one figure that share a condition."""

    condition: tuple[Trait, ...] | None
    """None if they share none that sound deals don't have as often."""
    cases: tuple[Case, ...]
    sound: int
    """How often the program is right under the same condition."""

    @property
    def example(self) -> Case:
        own = (case for case in self.cases if case.figure == self.figure)
        return min(own, key=lambda case: (not case.first, case.size, len(case.traits)))

    @property
    def figure(self) -> str:
        return self.cases[0].figure

    @property
    def count(self) -> int:
        return sum(case.first for case in self.cases)

    @property
    def when(self) -> str:
        if self.condition is None:
            return NO_CONDITION
        told = [trait for trait in self.condition if trait.text != _IMPLIED.get(self.figure)]
        return condition_text(told or self.condition) or "always"


@frozen(kw_only=True)
class Verdict:
    rules: Rules
    undecided: tuple[str, ...]
    targets: tuple[int, int]
    unit: str
    """What is counted: `deal` or `question`."""
    checked: int
    sound: int
    findings: tuple[Finding, ...]
    """The largest first."""
    accepted: tuple[Finding, ...] = ()
    untested: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    slips: tuple[str, ...] = ()
    """Faults of the export, and not of the program."""
    stopped: str = ""
    """Why the program could not be asked to the end, or its export not be read whole."""
    failed: tuple[str, ...] = ()
    """The places of the scenarios that fail under their own rules, where those are the measure."""


def findings_in(
    cases: Iterable[Case], sound: Callable[[str, str], Sequence[Traits]]
) -> list[Finding]:
    """`sound` gives the traits of all that went right with a type of question and a figure."""
    by_figure = defaultdict(list)
    for case in cases:
        by_figure[case.question, case.figure].append(case)
    found = [f for key, own in by_figure.items() for f in _Search(own, sound(*key)).findings()]
    return sorted(found, key=lambda each: (-each.count, FIGURES.index(each.figure)))


def united(cases: Sequence[Case], sound: Sequence[Traits]) -> Finding:
    """As one finding, under those traits of all its cases that rule out the most sound ones."""
    shared = sorted(frozenset.intersection(*(case.traits for case in cases)))
    condition: list[Trait] = []
    while shared and len(condition) < _LONGEST_CONDITION:
        trait = min(shared, key=lambda trait: sum(trait in each for each in sound))
        left = [each for each in sound if trait in each]
        if len(left) >= 0.8 * len(sound):
            break
        condition.append(trait)
        sound = left
    cases = sorted(cases, key=lambda case: FIGURES.index(case.figure))
    has_one = condition or len(cases) > 4 * len(sound)
    return Finding(tuple(sorted(condition)) if has_one else None, tuple(cases), len(sound))


def _bits(faulty: int, sound: int) -> float:
    """What it takes to say which of so many are the faulty ones."""
    total = faulty + sound
    return sum(-part * math.log2(part / total) for part in (faulty, sound) if part)


def _holders(rows: Sequence[Traits], wanted: Iterable[Trait]) -> dict[Trait, int]:
    digits = {trait: "".join("1" if trait in row else "0" for row in rows) for trait in wanted}
    return {trait: int(each[::-1] or "0", 2) for trait, each in digits.items()}


class _Search:
    """Sequential covering by minimum description length: take the condition that best tells the
    faulty from the sound, for what it costs to state, and go on with the cases that it leaves."""

    def __init__(self, cases: Sequence[Case], sound: Sequence[Traits]) -> None:
        self._cases, self._all_sound = cases, len(sound)
        traits = sorted({trait for case in cases for trait in case.traits})
        self._faulty = _holders([case.traits for case in cases], traits)
        self._sound = _holders(sound, traits)
        self._near = _TOPICS.get(cases[0].figure, _OF_SHEET)

    def findings(self) -> Iterator[Finding]:
        left = (1 << len(self._cases)) - 1
        while left:
            gain, condition, faulty, sound = self._best(left)
            if gain <= 0:
                always = left.bit_count() > 4 * self._all_sound
                yield self._finding(() if always else None, left, self._all_sound)
                return
            yield self._finding(condition, faulty, sound.bit_count())
            left &= ~faulty

    def _finding(self, condition: tuple[Trait, ...] | None, faulty: int, sound: int) -> Finding:
        cases = tuple(case for place, case in enumerate(self._cases) if faulty >> place & 1)
        return Finding(condition, cases, sound)

    def _best(self, left: int) -> tuple[float, tuple[Trait, ...], int, int]:
        best = 0.0, tuple[Trait, ...](), left, (1 << self._all_sound) - 1
        beam = [best]
        for _ in range(_LONGEST_CONDITION):
            longer = {}
            for _, condition, faulty, sound in beam:
                for trait, holders in self._faulty.items():
                    hits, misses = faulty & holders, sound & self._sound[trait]
                    if hits and misses != sound:
                        traits = tuple(sorted((*condition, trait)))
                        gain = self._gain(traits, left, hits, misses)
                        longer[traits] = gain, traits, hits, misses
            beam = sorted(longer.values(), key=lambda each: -each[0])[:_BEAM]
            best = max([best, *beam], key=lambda each: each[0])
        return best

    def _gain(self, condition: Sequence[Trait], left: int, faulty: int, sound: int) -> float:
        all_faulty, hits, misses = left.bit_count(), faulty.bit_count(), sound.bit_count()
        if hits * self._all_sound <= misses * all_faulty:  # it points at the sound ones
            return -math.inf
        inside, outside = _bits(hits, misses), _bits(all_faulty - hits, self._all_sound - misses)
        cost = sum(_BITS_NEAR if each.topic in self._near else _BITS_FAR for each in condition)
        return _bits(all_faulty, self._all_sound) - inside - outside - cost
