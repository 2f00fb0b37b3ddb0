"""`check_rules` asks a program all the questions, and returns the verdict on it.

An option is a rule on which tables differ. The check either holds the program to a given value, or
infers the value from the answers. A baseline lists the differences that a developer has accepted.
"""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from ...rules.options import ARENA, OPTIONS, Rules
from ...support.errors import BelotError
from ..baseline.compare import Loss
from ..baseline.model import Baseline, Games, Questions
from ..verdict import Verdict
from . import coverage
from .check import Check
from .grade_answers import Grading
from .program import Program

EDITION = 2
"""The edition goes up with each release that draws or grades other questions for a seed."""
_MOST_SIMPLIFIED = 12
"""Only the first so many findings get their example simplified, which takes further questions."""
_LOOSELY = (
    "So an entry passes the same error in the same situations, and a case that was right before "
    "may be among them."
)


def check_rules(
    program: Program,
    rules: Rules | None = None,
    *,
    accepted: Baseline | None = None,
    seed: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Verdict:
    """Hold a program to the rules that are given or accepted, or else to those that fit it best.

    With a baseline, the check first infers the same options as the check that saved it, so that the
    same questions are drawn. If the program then turns out to differ in an option that it must be
    held to, the check runs again with that option fixed, so that the difference shows as wrong
    answers.
    """
    baseline = accepted or Baseline(ARENA, undecided=tuple(OPTIONS))
    if isinstance(saved := baseline.source, Games):
        raise BelotError("the accepted file is for exported games; give it to `belot why`")
    if seed is None:
        seed = saved.seed if saved else 0
    free_options = () if rules else baseline.undecided
    rules = rules or baseline.rules

    def run(start: Rules, to_infer: Sequence[str]) -> Check:
        check = Check(program, start, to_infer, seed, progress)
        check.run()
        return check

    to_infer = saved.inferred if saved and rules == baseline.rules else free_options
    check = run(ARENA if set(to_infer) == set(OPTIONS) else rules, to_infer)
    # An option that a fault only makes doubtful is still tested, and the fault has its own finding.
    excused = {*baseline.undecided, *check.doubtful}
    newly_undecided = [name for name in check.undecided if name not in excused]
    breaks_fixed_option = any(
        getattr(check.rules, n) != getattr(rules, n) for n in OPTIONS if n not in free_options
    )
    if breaks_fixed_option and not check.interview.stopped:
        check, to_infer = run(rules, free_options), free_options
    lacks = tuple(sorted(check.interview.scope.lacks))
    asked = Questions(edition=EDITION, seed=seed, inferred=to_infer, lacks=lacks)
    verdict = _verdict(check, asked, accepted)
    if check.interview.stopped:  # what was not asked is neither lost nor fixed
        return evolve(verdict, losses=(), fixed=(), changed=())
    if not saved:
        return verdict
    losses = [Loss(name, "the program now lacks it") for name in lacks if name not in saved.lacks]
    # Another edition hides other questions behind a fault, and leaves other options undecided.
    if saved.edition == EDITION or not check.interview.hidden:
        losses = [*verdict.losses, *losses]
    # A fault that is now mended may have seemed to decide an option.
    if saved.edition == EDITION and not verdict.fixed:
        losses += (Loss(name, "no answer decides this option any more") for name in newly_undecided)
    return evolve(verdict, losses=tuple(losses))


def _verdict(check: Check, asked: Questions, baseline: Baseline | None) -> Verdict:
    """Grade a finished check, and split its findings into the new ones and the accepted ones."""
    interview, grading = check.interview, Grading(check.interview, check.rules)
    cases, question_notes = grading.evidence.cases, list(_other_questions(check, asked, baseline))
    verdict = Verdict(
        judged_by=check.rules,
        undecided=check.undecided,
        targets=check.targets,
        source=asked,
        evidence=grading.evidence,
        checked=grading.checked,
        correct=grading.correct,
        untested=tuple(coverage.untested(interview)),
        notes=(*coverage.notes(interview, check.rules, asked.inferred), *question_notes),
    )
    repeated = None if question_notes or interview.stopped else cases
    verdict = verdict.with_findings([[case] for case in cases], baseline, repeated)
    simplified = tuple(map(grading.with_simplest_example, verdict.findings[:_MOST_SIMPLIFIED]))
    findings = simplified + verdict.findings[_MOST_SIMPLIFIED:]
    doubted = tuple(grading.with_doubts(finding, check.undecided) for finding in findings)
    verdict = evolve(verdict, findings=doubted)
    if stop := interview.stopped:
        return evolve(verdict, stopped=stop.reason, stopped_at=stop.question_line)
    if not grading.checked:
        return evolve(
            verdict, stopped="The program declined every question, so nothing was checked."
        )
    return verdict


def _other_questions(check: Check, asked: Questions, baseline: Baseline | None) -> Iterator[str]:
    """Yield a note if this check's questions are not those that the baseline was saved on."""
    if not (baseline and isinstance(saved := baseline.source, Questions)):
        return
    # Edition 1 drew today's questions, and differs only in those that a fault hides.
    if saved.edition != EDITION and (saved.edition != 1 or check.interview.hidden):
        yield (
            f"This release asks other questions than the one that saved the file. {_LOOSELY} "
            "Run --save-accepted again."
        )
    elif saved.seed != asked.seed:
        yield (
            f"The file was saved with seed {saved.seed}, and seed {asked.seed} draws other "
            f"questions. {_LOOSELY} Leave --seed out for an exact check."
        )
    elif saved.inferred != asked.inferred or (not saved.inferred and check.rules != baseline.rules):
        yield (
            "The program's options, or those given, are not the file's, which leads to other "
            f"questions. {_LOOSELY}"
        )
