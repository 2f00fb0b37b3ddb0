"""A Case is one wrong answer of a program under test, and a Finding is all the cases of one bug.

- A "figure" is one named thing that the program reports, such as the `legal` moves or the `points`.
- A "trait" is a fact about the deal or the move, such as "a capot". A "condition" is a few traits
  that the cases of a bug share.
- A "diagnosis" is one possible explanation of a case. It names the rule that is broken, and the
  "deed", which is what the program does in its place.
- "Sound" means correct.

A baseline is a file of differences that a developer has accepted. The digests by which it knows a
case again are made here too.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve, field, frozen

from ..scenario.model import (
    Expectation,
    Offer,
    Scenario,
    Script,
    ScriptedMove,
    figures_of,
)
from ..table.deal import Deal
from ..table.notation.moves import Move
from ..table.totals import Totals
from ..table.written import Written
from .diagnoses.base import Diagnosis
from .trait_words import Trait, Traits, condition_text

FIGURES = (
    *("legal", "turn", "declarations", "belots", "raw", "outcome"),
    *("points", "hanging", "score", "winner", "events", "cards", "capot"),
)
NO_CONDITION = "no common condition"
_IMPLIED = {"belots": "a belot", "declarations": "declarations"}
"""Every case of these figures has the given trait, so `Finding.when` need not name it."""
_MOST_DETAILS = 6
_ONE_IN = 4
"""A finding also quotes any rule that is broken in more than one in so many diagnosed cases."""


@frozen
class Case:
    """A Case is one figure, in one deal or question, on which a program and the rules disagree.

    `yours` is the program's value as text, and `correct` is the value that the rules give.
    """

    figure: str
    traits: Traits
    yours: str
    correct: str
    where: str
    size: int
    """The size is how much a reader has to take in. A finding prefers a small case as its
    example."""
    digest: str
    """The digest identifies the same case in a later run."""
    scenario: Callable[[], Scenario]
    """This function makes a scenario of the case, which expects what the rules give."""
    diagnoses: tuple[Diagnosis, ...]
    """The possible explanations run from the most specific to the most general. There is at least
    one."""
    shown: str = ""
    """These are the facts that decide the figure, for a case whose `where` only gives a
    location."""
    first: bool = True
    """This is false if an earlier figure of the same deal is wrong too."""
    question: str = ""
    """This is the type of question that showed the case, or "" if the program was not asked one."""
    record: Mapping[str, Any] = field(factory=dict)
    """The record holds that question, the program's answer and the correct answer."""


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
    """A Finding groups the cases that seem to come from one bug."""

    condition: tuple[Trait, ...] | None
    """These are the traits that the cases share. It is None if no trait sets them apart from the
    correct answers."""
    cases: tuple[Case, ...]
    sound: int
    """This counts the program's correct answers under the same condition."""
    deed: str | None = None
    """The deed is what the program does in place of the rule, or None if no one diagnosis explains
    the cases."""
    parts: tuple[tuple[Trait, ...], ...] = ()
    """If `condition` is loose, these are narrower conditions, and each case meets one of them."""
    strays: int = 0
    """This counts the cases that the deed does not explain, and in which no other bug plays a
    part."""

    def diagnosis(self, case: Case) -> Diagnosis | None:
        """Return the case's diagnosis that names this finding's deed, or None if it has none.

        A finding without a deed has borne out no specific explanation. So it takes the case's last
        diagnosis, which is the most general and claims the least.
        """
        if self.deed is None:
            return case.diagnoses[-1]
        return next((each for each in case.diagnoses if each.deed == self.deed), None)

    @property
    def rule(self) -> str:
        """Return sentences that state the broken rule, and what the program does in its place."""
        diagnoses = list(filter(None, map(self.diagnosis, self.cases)))
        main = self.diagnosis(self.example) or diagnoses[0]
        counts = Counter(diagnosis.rules for diagnosis in diagnoses)
        common_rules = [rules for rules, n in counts.items() if _ONE_IN * n > len(diagnoses)]
        sentences = dict.fromkeys(rule for rules in (main.rules, *common_rules) for rule in rules)
        details = Counter(
            diagnosis.detail
            for diagnosis in diagnoses
            if diagnosis.detail and diagnosis.deed == main.deed
        )
        listed = [detail for detail, _ in details.most_common(_MOST_DETAILS)]
        listed += ["and so on"] * (len(details) > _MOST_DETAILS)
        deed = f"{main.deed}: {'; '.join(listed)}" if listed else main.deed
        if self.strays:
            deed += f" (in all but {self.strays:,} of the cases, which differ in another way)"
        return f"{' '.join(sentences)} Your program {deed}."

    @property
    def example(self) -> Case:
        """Return the case that shows the bug best.

        It prefers a case that the deed explains, then one that is its deal's first wrong figure,
        and then the smallest.
        """
        same_figure = (case for case in self.cases if case.figure == self.figure)
        return min(
            same_figure, key=lambda c: (not self.diagnosis(c), not c.first, c.size, len(c.traits))
        )

    @property
    def examples(self) -> list[Case]:
        """Return the example and, if the finding has no deed, up to two more small cases."""
        first = self.example
        others = [case for case in self.cases if case is not first and not self.deed]
        return [first, *sorted(others, key=lambda case: case.size)[:2]]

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
        if self.condition is None:
            return NO_CONDITION
        worth_naming = [
            trait for trait in self.condition if trait.text != _IMPLIED.get(self.figure)
        ]
        return condition_text(worth_naming or self.condition) or "always"
