"""This module marks in the viewer where a scenario's expectations fail.

One wrong ruling often fails many expectations, such as the belots, the points and the score. So
failures are grouped by their cause, and each group gets one banner on the frame of the event at
fault. A difference between a checked program and the rules is marked in the same way.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...scenario.expectations import LISTS, Failure
from ...scenario.runner import Replay
from ...support.language import N_, _, ngettext
from ...table.notation.names import say
from .frame import ALL_HANDS, Frame, Headline, Note

_HEADINGS = {
    "move": N_("The script does not expect this move to be refused."),
    "illegal": N_("The script expects another ruling on its last move."),
    "legal": N_("The script expects other moves to be legal here."),
    "events": N_("The script expects something else to happen."),
    "never": N_("The script expects this never to happen."),
    "counts": N_("The script expects this to happen another number of times."),
    "declarations": N_("The script expects other points for declarations."),
    "belots": N_("The script expects other points for belots."),
    "outcome": N_("The script expects another outcome."),
    "raw": N_("The script expects other raw totals."),
    "points": N_("The script expects other points to be written."),
    "hanging": N_("The script expects other points to hang."),
    "score": N_("The script expects another score."),
    "winner": N_("The script expects another end to the match."),
}
_SUMS = ("outcome", "raw", "points", "hanging", "score", "winner")
_EVENTS_AT_FAULT = {
    "belot": ("belot_lost", "belot_announced"),
    "declaration": ("declarations_compared",),
    **dict.fromkeys(_SUMS, ("deal_scored",)),
}
"""This table maps the start of a failure's key, or of an expected event's name, to the events
whose frame may show the failure. The likeliest event comes first."""
_MOST_QUOTED = 3
_FirstFrames = dict[tuple[int, str | None], int]
"""This maps a deal's number and an event's name to the index of the first such frame."""


class Difference(NamedTuple):
    """A Difference is a figure on which a checked program (`yours`) and the rules disagree."""

    figure: str
    yours: str
    correct: str


def attach_failures(replay: Replay, frames: Sequence[Frame]) -> None:
    """Add a banner to the frames for each cause of failure in a replay."""
    for place, failures in _grouped_by_cause(replay, frames).items():
        pin_failures(failures, frames[place], in_match=len(replay.scenario.deals) > 1)


def failure_lines(failure: Failure) -> tuple[str, list[str]]:
    """Return a failure's heading, and the lines that give what was expected and what happened."""
    figures = [say(_("Expected: {expected}"), failure), say(_("Actual: {actual}"), failure)]
    return _(_HEADINGS[failure.key]), figures


def pin_failures(failures: Sequence[Failure], frame: Frame, *, in_match: bool = False) -> None:
    """Add one note and one banner to a frame, for failures of which the first is the cause.

    A failure may tell of any hand, so only the view of all hands shows it.
    """
    first, *others = failures
    text, figures = failure_lines(first)
    lines = [] if first.key == "move" else figures
    if first.key == "move":
        # In the view of all hands, the banner replaces the headline that refuses the move.
        ruling = next(headline for headline in frame.headlines if ALL_HANDS in headline.seen)
        ruling.seen = ruling.seen.replace(ALL_HANDS, "")
        more = ruling.text
    else:
        more = " · ".join(lines)
    if others:
        template = ngettext(
            "{n} more expectation fails with it.",
            "{n} more expectations fail with it.",
            len(others),
        )
        lines.append(template.format(n=len(others)))
    code = [str(failure) for failure in failures[:_MOST_QUOTED]]
    frame.notes.append(Note("illegal", text, lines, code=code))
    if in_match:
        text = f"{_('Deal {number}').format(number=frame.deal + 1)} · {text}"
    frame.headlines.append(Headline("illegal", text, more, ALL_HANDS, "failure", everywhere=True))


def _grouped_by_cause(replay: Replay, frames: Sequence[Frame]) -> dict[int, list[Failure]]:
    """Group the failures by the index of their frame. In each group, the cause comes first."""
    causes: dict[int, list[Failure]] = {}
    stopped = any(failure.key == "move" for failure in replay.failures)
    end, last_cause = len(frames) - 1, None
    for place, failure in sorted(_with_places(replay, frames), key=_order):
        if stopped and frames[place].deal == frames[end].deal and not _stands_alone(failure):
            place = end
        elif last_cause is not None and _follows(
            failure, frames[place], causes[last_cause], frames[last_cause]
        ):
            place = last_cause
        elif failure.key not in ("legal", "illegal", "move"):
            last_cause = place
        causes.setdefault(place, []).append(failure)
    if stopped:
        causes[end].sort(key=lambda failure: failure.key != "move")
    return causes


def _order(placed: tuple[int, Failure]) -> tuple[int, int]:
    place, failure = placed
    return place, list(_HEADINGS).index(failure.key) if failure.key not in LISTS else len(_HEADINGS)


def _stands_alone(failure: Failure) -> bool:
    """Tell whether an expectation would fail even if no illegal move had stopped the script."""
    return failure.key in ("legal", "never") and failure.seq is not None


def _follows(failure: Failure, frame: Frame, cause: Sequence[Failure], origin: Frame) -> bool:
    """Tell whether a failure at `frame` follows from the failures `cause` at the frame `origin`.

    A deal's sums follow from its rulings. The score and hanging points carry on to the next deal.
    """
    if frame.deal == origin.deal:
        return failure.key in _SUMS or frame.event in ("deal_scored", "match_won")
    hung = any(earlier.key in ("hanging", "outcome") for earlier in cause)
    carried = failure.key in ("points", "hanging") and frame.deal == origin.deal + 1
    return failure.key in ("score", "winner") or (hung and carried)


def _with_places(replay: Replay, frames: Sequence[Frame]) -> Iterator[tuple[int, Failure]]:
    """Yield each failure after the index of the frame that should show it."""
    logged = [place for place, frame in enumerate(frames) if frame.event]
    first_frames = _first_frames(frames)
    last = len(replay.match.deals)
    expected = chain(replay.scenario.expect, *(script.expect for script in replay.scenario.deals))
    awaited = {
        wanted.place: (wanted.value.pattern if wanted.key == "counts" else wanted.value).event or ""
        for wanted in expected
        if wanted.key in LISTS
    }
    for failure in replay.failures:
        if failure.seq is not None and failure.seq < len(logged):
            yield logged[failure.seq], failure
            continue
        deal = min(failure.deal or last, last)
        name = awaited.get(failure.place, "") if failure.key in LISTS else failure.key
        yield _place_of(name, deal, first_frames), failure


def _first_frames(frames: Sequence[Frame]) -> _FirstFrames:
    first_frames: _FirstFrames = {}
    for place, frame in enumerate(frames):
        first_frames.setdefault((frame.deal + 1, frame.event), place)
    return first_frames


def _place_of(name: str, deal: int, first_frames: _FirstFrames) -> int:
    events = next(
        (events for start, events in _EVENTS_AT_FAULT.items() if name.startswith(start)), ()
    )
    # A deal's closing frame is the one without an event.
    return next(
        first_frames[deal, event] for event in (*events, None) if (deal, event) in first_frames
    )


def pin_difference(difference: Difference, replay: Replay, frames: Sequence[Frame]) -> None:
    """Mark a program's difference from the rules on a frame of the last deal.

    An example of other legal moves goes one move past the choice in question, so the mark is put
    just before its last move.
    """
    place = _place_of(difference.figure, frames[-1].deal + 1, _first_frames(frames))
    if any(expectation.key == "legal" for expectation in replay.scenario.deals[-1].expect):
        place = (
            max(
                index
                for index, frame in enumerate(frames)
                if frame.event in ("bid_made", "card_played")
            )
            - 1
        )
    text = "Your program and the rules part here."
    lines = [f"Your program: {difference.yours}", f"The rules: {difference.correct}"]
    frames[place].notes.append(Note("illegal", text, lines))
    headline = Headline("illegal", text, " · ".join(lines), ALL_HANDS, "failure", everywhere=True)
    frames[place].headlines.append(headline)
