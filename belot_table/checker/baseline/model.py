"""These classes hold a baseline, which is the file of differences that a developer has accepted.

A `Baseline` is the whole file, and an `Entry` is one difference. An entry's marks are digests of
the wrong answers ("cases") that were seen. Users have stored those digests, so the way in which
they are made may not change.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import field, frozen

from ...rules.options import Rules
from ..evidence import Tally
from ..findings import Case, Finding, digest_of, family
from ..trait_words import Trait

FORMAT = 3


def total_of(digests: Iterable[str]) -> str:
    """Return one digest for many. It is their sum, so their order does not matter."""
    return f"{sum(int(digest, 16) for digest in digests) % 16**8:08x}"


class Mark(NamedTuple):
    """A Mark has the digest of a question or a deal, and that of its wrong answer."""

    asked: str
    answer: str

    def __str__(self) -> str:
        return f"{self.asked}-{self.answer}"

    @classmethod
    def of(cls, case: Case) -> "Mark":
        return cls(case.digest, digest_of(f"{case.digest}\n{case.figure}\n{case.value}"))


@frozen(kw_only=True)
class Entry:
    """An Entry is one accepted difference. A comparison ignores its four fields of words."""

    figure: str
    question: str
    when: tuple[Trait, ...]
    diagnosis_id: str = ""
    """This names the suspected bug or the symptom of the cases, if they have one in common."""
    wrong: int = 0
    right: int = 0
    """These two count the wrong and the correct answers under `when`."""
    seen: tuple[Mark, ...] = ()
    """This has a digest of each wrong answer. A file of format 2 may have just their total."""
    only: frozenset[str] | None = None
    """In format 1, this has the digests of the cases if they share no condition."""
    rule: str = ""
    example: str = ""
    yours: str = ""
    correct: str = ""

    @classmethod
    def of(cls, finding: Finding) -> "Entry":
        case = finding.example
        return cls(
            figure=finding.figure,
            question=case.question,
            when=finding.condition,
            diagnosis_id=finding.diagnosis_id,
            wrong=len(finding.cases),
            right=finding.correct,
            seen=tuple(sorted(map(Mark.of, finding.cases))),
            rule=finding.rule,
            example=f"{case.yours}, where the rules give {case.correct}",
            yours=case.yours,
            correct=case.correct,
        )

    @property
    def subject(self) -> tuple[str, str]:
        return self.question, family(self.figure)[0]

    @property
    def condition(self) -> str:
        return ", ".join(trait.text for trait in self.when) or "anywhere"

    @property
    def title(self) -> str:
        return f"{self.question} {self.figure}: {self.condition}".lstrip()

    def applies(self, case: Case) -> bool:
        """Tell whether a case is of this entry's figure, and meets its condition."""
        return case.subject == self.subject and case.traits.issuperset(self.when)


@frozen(kw_only=True)
class Questions:
    """Questions records what decided the questions that a program was asked."""

    edition: int
    seed: int
    inferred: tuple[str, ...]
    """These are the options that were open at the start."""
    lacks: tuple[str, ...] = ()


class Games(NamedTuple):
    """Games records how many deals an export had, and a digest of what was played in them."""

    deals: int
    digest: str


@frozen
class Baseline:
    rules: Rules
    undecided: tuple[str, ...]
    """The program is held to `rules`, but for these options."""
    entries: tuple[Entry, ...] = ()
    source: Questions | Games | None = None
    """This says what was checked. A file of format 1 does not tell."""
    tested: Mapping[str, Tally] = field(factory=dict)
    format: int = FORMAT
    """This is the format of the file that was read, which decides how its marks were made."""
