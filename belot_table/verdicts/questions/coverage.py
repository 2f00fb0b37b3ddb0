"""What an interview has tested and what it has not, and what else its reader should know."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...errors import listed
from ...rules.options import ARENA, Rules
from .interview import Interview
from .kinds import TYPES


def tested(interview: Interview) -> dict[str, int]:
    """How many answers were judged, by figure. Accepted files hold these texts, so they stay."""
    counts = Counter(
        f"{figure} in {question.type} questions"
        for question, answer in interview.counted(*TYPES)
        for figure in answer
    )
    return dict(sorted(counts.items()))


def untested(interview: Interview) -> Iterator[str]:
    for kind in TYPES:
        name = f"{kind.type} questions ({kind.subject})"
        answers = [answer for q, answer in interview.answers.items() if type(q) is kind]
        given = {figure for answer in answers for figure in answer}
        if not given:
            yield name
        elif lacking := [figure for figure in kind.figures if figure not in given]:
            yield f"{listed(lacking, 'and')} in {kind.type} questions"
        if given and (passed := sum(answer.keys() != given for answer in answers)):
            yield f"{passed:,} {kind.type} questions that were passed in whole or part"
        if echoes := sum(type(question) is kind for question in interview.echoes):
            yield f"{echoes:,} {kind.type} questions that an earlier difference spoils"
    if interview.stopped:
        yield "all that was still to be asked"


def notes(interview: Interview, rules: Rules, free: Sequence[str]) -> Iterator[str]:
    if "target" in free and rules.target == ARENA.target + 1:
        yield f"If you mean to play to {ARENA.target}: a score of exactly that should win too."
    if restarts := interview.restarts:
        times = "once" if restarts == 1 else f"{restarts:,} times"
        yield f"The program broke down on deals that it would not play, and was restarted {times}."
