"""`check_rules` asks a program all the questions, and returns the verdict on it.

It runs the check, grades the answers, and sets aside the differences that a baseline covers. A
baseline (`Accepted`, or the "accepted file") lists the bugs that a developer has accepted, each as
an "entry".

- An "option" is a rule on which tables differ. The check either holds the program to a given value,
  or infers the value from the answers. An option that the answers don't settle is "undecided".
- A "figure" is one named part of an answer, such as `points`, and a "case" is one wrong figure.
  "Sound" means correct.
- A `Loss` is something that is tested less than when the baseline was saved.

The messages use "pass" in two senses. A program passes a question when it declines to answer, and
an entry passes an error when it lets it through.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from ...rules.options import ARENA, OPTIONS, Rules, options_of
from ...support.errors import BelotError
from ..baseline.compare import Holding, Loss, key_of
from ..baseline.evidence import Evidence, entries_of
from ..baseline.model import Accepted, Asking, Games, Tally, family
from ..findings import Case
from ..trait_words import Traits
from ..verdict import Verdict
from . import coverage
from .check import Check
from .grade_answers import Marking
from .interview import Interview
from .kinds import traits_of
from .program import Program

EDITION = 1
"""The edition goes up with each release that draws other questions from a seed."""
_MOST_SHRUNK = 12
"""Only the first so many findings get their example simplified, which takes further questions."""
_LOOSELY = (
    "So an entry passes the same error in the same situations, and a case that was right before "
    "may be among them."
)


def check_rules(
    program: Program,
    rules: Rules | None = None,
    *,
    accepted: Accepted | None = None,
    seed: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Verdict:
    """Hold a program to the rules that are given or accepted, or else to those that fit it best.

    With a baseline, the check first infers the same options as the check that saved it, so that the
    same questions are drawn. If the program then turns out to differ in an option that it must be
    held to, the check runs again with that option fixed, so that the difference shows as wrong
    answers.
    """
    # Without a baseline, use an empty one in which every option is undecided.
    baseline = accepted or Accepted(ARENA, tuple(OPTIONS))
    # A baseline's source is how its check was made: by questions, or from exported games.
    if isinstance(saved_asking := baseline.source, Games):
        raise BelotError("the accepted file is for exported games; give it to `belot why`")
    if seed is None:
        seed = saved_asking.seed if saved_asking else 0
    free_options = () if rules else baseline.undecided
    rules = rules or baseline.rules

    def run(start: Rules, to_infer: Sequence[str]) -> Check:
        check = Check(program, start, to_infer, seed, progress)
        check.run()
        return check

    # The questions depend on which options are inferred, so the check starts as the baseline's did.
    to_infer = saved_asking.inferred if saved_asking and rules == baseline.rules else free_options
    check = run(ARENA if set(to_infer) == set(OPTIONS) else rules, to_infer)
    newly_undecided = [name for name in check.undecided if name not in baseline.undecided]
    breaks_fixed_option = any(
        getattr(check.rules, n) != getattr(rules, n) for n in OPTIONS if n not in free_options
    )
    if breaks_fixed_option and not check.interview.stopped:
        check, to_infer = run(rules, free_options), free_options
    # A program may say that it lacks parts of the game, such as the recontra.
    lacks = tuple(sorted(check.interview.scope.lacks))
    asking = Asking(edition=EDITION, seed=seed, inferred=to_infer, lacks=lacks)
    verdict = _verdict(check, asking, accepted)
    if not saved_asking or verdict.stopped:
        return verdict
    losses = [
        Loss(name, "the program now lacks it") for name in lacks if name not in saved_asking.lacks
    ]
    # Another release may have other options, and a mended fault may have seemed to decide one.
    if saved_asking.edition == EDITION and not verdict.fixed:
        losses += (Loss(name, "no answer decides this option any more") for name in newly_undecided)
    return evolve(verdict, losses=(*verdict.losses, *losses))


def _verdict(check: Check, asking: Asking, accepted: Accepted | None) -> Verdict:
    """Grade a finished check, and split its findings into the new ones and the accepted ones.

    `asking` records what decided the questions, for a baseline that is saved from this verdict.
    """
    interview, rules = check.interview, check.rules
    marking = Marking(interview, rules)
    untested = tuple(coverage.untested(interview))
    evidence = _evidence(interview, rules, marking.cases)
    question_notes = list(_other_questions(asking, rules, accepted))
    # Cases can be matched one by one only if the baseline's very questions were all asked again.
    repeated_cases = None if question_notes or interview.stopped else marking.cases
    # The Holding compares this check with the baseline, and says which cases that covers.
    holding = Holding(accepted or Accepted(rules, (), source=asking), evidence, repeated_cases)
    accepted_findings = marking.findings([case for case in marking.cases if holding.covers(case)])
    new_findings = marking.findings([case for case in marking.cases if not holding.covers(case)])
    simplified = [
        *map(marking.with_simplest_example, new_findings[:_MOST_SHRUNK]),
        *new_findings[_MOST_SHRUNK:],
    ]
    stopped = stopped_at = ""
    if interview.stopped:
        stopped, stopped_at = interview.stopped
    elif not marking.checked:
        stopped = "The program declined every question, so nothing was checked."

    def baseline() -> Accepted:
        entries = entries_of(
            marking.findings(marking.cases) if accepted_findings else new_findings, evidence
        )
        return Accepted(rules, check.undecided, entries, asking, evidence.tested)

    verdict = Verdict(
        rules=rules,
        undecided=check.undecided,
        # These are the lowest and the highest score to win a match that fit the answers.
        targets=check.targets,
        unit="question",
        checked=marking.checked,
        sound=marking.checked - len(set(marking.asked.values())),
        findings=tuple(simplified),
        accepted=tuple(accepted_findings),
        untested=untested,
        notes=(*coverage.notes(interview, rules, asking.inferred), *question_notes),
        stopped=stopped,
        stopped_at=stopped_at,
        baseline=baseline,
    )
    # `held_by` adds what the comparison found: the entries fixed or changed, and the losses.
    return verdict if interview.stopped else verdict.held_by(holding)


def _other_questions(asking: Asking, rules: Rules, accepted: Accepted | None) -> Iterator[str]:
    """Yield a note if this check's questions are not those that the baseline was saved on."""
    if not (accepted and isinstance(saved := accepted.source, Asking)):
        return
    if saved.edition != asking.edition:
        yield (
            f"This release asks other questions than the one that saved the file. {_LOOSELY} "
            "Run --save-accepted again."
        )
    elif saved.seed != asking.seed:
        yield (
            f"The file was saved with seed {saved.seed}, and seed {asking.seed} draws other "
            f"questions. {_LOOSELY} Leave --seed out for an exact check."
        )
    elif saved.inferred != asking.inferred or (not saved.inferred and rules != accepted.rules):
        yield (
            "The program's options, or those given, are not the file's, which leads to other "
            f"questions. {_LOOSELY}"
        )


def _evidence(interview: Interview, rules: Rules, cases: Sequence[Case]) -> Evidence:
    """Gather what a baseline is compared with: the cases, the right answers and a tally by figure.

    A figure's `family` is the figures in which one bug may show: all those of the score sheet for
    one of them, and otherwise just itself. An answer is right in a figure only if its whole family
    is.
    """
    options, answers = options_of(rules), dict(interview.answers)

    @functools.cache
    def sound(kind: str, figure: str) -> list[Traits]:
        """Return the traits of each question of this type whose figure was answered rightly.

        Answers that the grading set aside count too, since a right answer stays right.
        """
        return [
            traits_of(question, options)
            for question, answer in answers.items()
            if question.type == kind
            and figure in answer
            and not set(question.wrong(answer, options)).intersection(family(figure))
        ]

    wrong = Counter(key_of(case.question, each) for case in cases for each in family(case.figure))
    declined = Counter(
        key_of(question.type, figure)
        for question, answer in answers.items()
        for figure in question.asked
        if figure not in answer
    )
    tested = {
        key: Tally(given, max(given - wrong[key], 0), declined[key])
        for key, given in coverage.tested(interview).items()
    }
    return Evidence(cases, sound, tested)
