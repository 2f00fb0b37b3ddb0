"""List what the questions put to a program have tested, and what they have not.

The verdict shows these lines as "Never tested" and as notes, and a baseline stores the counts. A
figure is one field of an answer. A question that an earlier fault hides counts as untested.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...rules.options import ARENA, Rules
from ...support.errors import counted, listed
from ..baseline.compare import key_of
from .interview import Interview
from .kinds import TYPES, DealState, Question, TrickWinner
from .scope import FEATURES

_MEANINGS: dict[tuple[type[Question], str], str] = {
    (TrickWinner, "points"): "card values",
    (DealState, "cards"): "the last ten",
}


def tested(interview: Interview) -> dict[str, int]:
    """Count the graded answers by figure. Baselines store these keys, so they may not change."""
    counts = Counter(
        key_of(question.type, figure)
        for question, answer in interview.counted(*TYPES)
        for figure in answer
    )
    return dict(sorted(counts.items()))


def untested(interview: Interview) -> Iterator[str]:
    """Yield a text for each thing that was not asked, not answered, or hidden."""
    scope = interview.scope
    for kind in TYPES:
        name = f"{kind.type} questions ({kind.subject})"
        answers = {q: answer for q, answer in interview.answers.items() if type(q) is kind}
        given = {figure for answer in answers.values() for figure in answer}
        missing = [figure for figure in scope.judged(kind.figures, kind) if figure not in given]
        hidden = sum(type(question) is kind for question in interview.hidden)
        if kind is DealState and not scope.takes(kind):
            yield f'{name}, which need {{"asks": ["deal"]}} in answer to the greeting'
        elif hidden and not interview.counted(kind):
            yield f"{name}, which an earlier difference hides"
            continue
        elif missing and not given:
            yield name
        elif missing:
            meant = [_MEANINGS[kind, figure] for figure in missing if (kind, figure) in _MEANINGS]
            remark = f" ({listed(meant, 'and')})" if meant else ""
            yield f"{listed(missing, 'and')} in {kind.type} questions{remark}"
        skipped = sum(answer.keys() != given.intersection(q.asked) for q, answer in answers.items())
        if skipped:
            yield f"{skipped:,} {kind.type} questions that the program skipped, wholly or in part"
        if hidden:
            yield f"{counted(hidden, f'{kind.type} question')} that an earlier difference hides"
    yield from (f"{name}, which the program lacks" for name in FEATURES if name in scope.lacks)
    if interview.is_over:
        yield "all that was still to be asked"


def notes(interview: Interview, rules: Rules, free: Sequence[str]) -> Iterator[str]:
    if "target" in free and rules.target == ARENA.target + 1:
        yield f"If you mean to play to {ARENA.target}: a score of exactly that should win too."
    if restarts := interview.restarts:
        times = "once" if restarts == 1 else f"{restarts:,} times"
        yield f"The program broke down, and was restarted {times} during the check."
