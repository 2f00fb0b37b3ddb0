"""A Case is one wrong answer of a program under test, and a Finding is a group of such cases.

A "figure" is one named thing that the program reports, such as the `legal` moves or the `points`.
A "trait" is a fact about the deal or the move, and a "condition" is a few traits that cases share.
The digests by which a baseline of accepted differences knows a deal again are made here too.
"""

import functools
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve, field, frozen

from ..scenario.model import Expectation, Offer, Scenario, Script, ScriptedMove, figures_of
from ..support.errors import listed
from ..table.deal import Deal
from ..table.notation.moves import Move
from ..table.totals import Totals
from ..table.written import Written
from .diagnoses.base import Diagnosis, Observation
from .diagnoses.facts import ScoreItem
from .trait_words import Trait, Traits, condition_text

FIGURES = (
    *("legal", "turn", "declarations", "belots", "raw", "outcome", "points", "hanging", "score"),
    *("winner", "events", "cards", "capot", "contract", "declarer", "multiplier"),
)
SHEET = ("outcome", "points", "hanging", "score")
"""One fault of scoring may show in any of these figures."""
SUMS = (*SHEET, "raw", "declarations", "belots", "cards")
"""Several rules go into each of these figures, so a wrong one does not show which is broken."""
_IMPLIED = {"belots": "belot", "declarations": "declarations"}
"""A case of these figures nearly always has the given trait, so a condition need not name it."""
_MOST_DETAILS = 6


def family(figure: str) -> tuple[str, ...]:
    """Return the figures in which a fault of this one may show."""
    return SHEET if figure in SHEET else (figure,)


@frozen(kw_only=True, eq=False)
class Case:
    """A Case is one figure, in one deal or question, on which a program and the rules disagree."""

    figure: str
    traits: Traits
    observation: Observation
    yours: str
    correct: str
    """These two are the program's answer and the rules' answer, in words."""
    value: str
    """This is the program's answer in a form that never changes, for a baseline to digest."""
    digest: str
    """This identifies the deal or the question in a later run."""
    where: str
    size: int
    """This is how much a reader has to take in. A finding prefers a small case as its example."""
    scenario: Callable[[], Scenario]
    """This makes a scenario of the case, which expects what the rules give."""
    shown: str = ""
    """These are the facts that decide the figure, beyond what `where` says."""
    score_items: tuple[ScoreItem, ...] = ()
    """This is the rules' sum, if the figure is one of the score sheet."""
    first: bool = True
    """This is false if an earlier figure of the same exported deal is wrong too."""
    question: str = ""
    """This is the type of question that showed the case, or "" in an export."""
    record: Mapping[str, Any] = field(factory=dict)
    """This holds that question, the program's answer and the correct answer."""

    @property
    def subject(self) -> tuple[str, str]:
        """Return what the cases of one fault have in common: the question, and the family."""
        return self.question, family(self.figure)[0]

    @functools.cached_property
    def symptoms(self) -> dict[str, list[Diagnosis]]:
        """Return the symptoms by id. Those of one id differ in their details."""
        found: dict[str, list[Diagnosis]] = {}
        for symptom in self.observation.symptoms():
            found.setdefault(symptom.id, []).append(symptom)
        return found

    @functools.cached_property
    def bugs(self) -> dict[str, Diagnosis]:
        """Return, by id, the suspected bugs that would give just this answer."""
        seen = self.observation
        return {bug.id: bug for bug in seen.possible_bugs() if seen.answer_with(bug) == seen.given}

    def shows(self, diagnosis_id: str) -> bool:
        """Tell whether the case has this symptom, or is explained by this bug."""
        return diagnosis_id in self.symptoms or diagnosis_id in self.bugs


def shared_symptom(cases: Iterable[Case]) -> str:
    """Return the id of a symptom that all the cases have, or "" if there is none."""
    return min(set.intersection(*(set(case.symptoms) for case in cases)), default="")


def digest_of(text: str) -> str:
    """Return a short hash of the text.

    Baselines store these hashes, so neither this function nor the texts given to it may change.
    """
    return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()


def text_to_digest(script: Script) -> str:
    """Return the text by which a baseline knows a deal. Its form may never change."""
    moves, figures = " ".join(str(step.move.action) for step in script.steps), figures_of(script)
    if isinstance(figures, Totals):
        return (
            f"{moves}Totals(cards={figures.cards!r}, declarations={figures.declarations!r}, "
            f"belots={figures.belots!r}, capot={figures.capot!r})"
        )
    if isinstance(figures, Written):
        return (
            f"{moves}Written(points={figures.points!r}, hanging={figures.hanging!r}, "
            f"capot={figures.capot!r}, has_auction={figures.has_auction!r})"
        )
    return f"{moves}None"


def with_offer(ruled: Scenario, deal: Deal) -> Scenario:
    """Return `ruled`, the scenario of the deal so far, changed to expect the moves now legal.

    An `Offer` is the legal moves at one turn. A scenario can expect one only at a move that it
    makes, so the first legal move is added to it. The scenario of a finished deal is returned as it
    is.
    """
    if deal.turn is None:
        return ruled
    script = ruled.deals[0]
    step = ScriptedMove(Move(deal.legal_moves[0], seat=deal.turn))
    legal = Expectation("legal", (*[None] * len(script.steps), Offer(deal.legal_moves)))
    return evolve(ruled, deals=(evolve(script, steps=(*script.steps, step), expect=(legal,)),))


@frozen
class Finding:
    """A Finding groups the cases that share a suspected bug, a symptom or a condition."""

    condition: tuple[Trait, ...]
    """Every case has these traits. There are none if no trait sets the cases apart."""
    cases: tuple[Case, ...]
    correct: int
    """This counts the program's correct answers under the same condition."""
    diagnosis_id: str = ""
    """This names the suspected bug, or else the symptom of all the cases, or is "" if neither."""
    scope: Traits = frozenset()
    """A suspected bug holds only where a deal has these traits, which the condition includes."""
    has_exceptions: bool = False
    """This is true if other faults spoil some of the answers under a suspected bug's condition."""
    rests_on: tuple[str, ...] = ()
    """The rules' answer to the example depends on these options, which are undecided."""

    @functools.cached_property
    def typical_cases(self) -> list[Case]:
        """Return the cases, but for those in which the suspected bug meets another fault."""
        return [c for c in self.cases if not self.diagnosis_id or c.shows(self.diagnosis_id)]

    @property
    def example(self) -> Case:
        """Return the smallest typical case, if possible one that is its deal's first difference."""
        same_figure = (case for case in self.typical_cases if case.figure == self.figure)
        return min(same_figure, key=lambda case: (not case.first, case.size, len(case.traits)))

    @property
    def bug(self) -> Diagnosis | None:
        return self.example.bugs.get(self.diagnosis_id)

    @property
    def rule(self) -> str:
        """State the rule that the example breaks, what is known of the program, and any doubt."""
        if self.rests_on:
            doubt = f"The rules' answer here rests on the undecided {listed(self.rests_on, 'and')}"
            # A symptom is measured from the rules' answer, so it is no surer than that answer.
            return f"{self._statement} {doubt}." if self.bug else f"{doubt}, so no rule is named."
        if self.figure in SUMS and self.correct and not (self.bug or self.condition):
            return f"{self._statement} The cause may lie in another rule."
        return self._statement

    @property
    def _statement(self) -> str:
        if bug := self.bug:
            scope = f" ({condition_text(self.scope)})" if self.scope else ""
            return f"{bug.rule} Your program {bug.text}{scope}."
        symptoms = self.example.symptoms
        symptom = symptoms[self.diagnosis_id or min(symptoms)][0]
        if not self.diagnosis_id:
            return symptom.rule
        details = Counter(s.detail for c in self.cases for s in c.symptoms[symptom.id] if s.detail)
        listed = [detail for detail, _ in details.most_common(_MOST_DETAILS)]
        if len(details) > _MOST_DETAILS:
            listed.append("and so on")
        text = f"{symptom.text}: {'; '.join(listed)}" if listed else symptom.text
        return f"{symptom.rule} Here your program {text}."

    @property
    def figure(self) -> str:
        return self.cases[0].figure

    @property
    def count(self) -> int:
        """Count the cases, but for those that follow an earlier wrong figure of the same deal."""
        return sum(case.first for case in self.cases)

    @property
    def when(self) -> str:
        """Return the condition in words."""
        named = [trait for trait in self.condition if trait.id != _IMPLIED.get(self.figure)]
        words = condition_text(named or self.condition)
        words = words or ("no pattern was found" if self.correct else "always")
        return f"{words}, unless another difference applies" if self.has_exceptions else words
