"""Lessons, which say in a player's words why a move is good or bad.

A lesson rests on the seat's view and on the sampled deals, so it tells of no hidden card. One that
says "probably" or speaks of the samples comes from them, and any other is certain.

`teacher` has the base class. `calls` has the lessons of the auction, `leads` those for the first
card of a trick, and `follows` those for its later cards. `cards` has what the last two share. Where
none of them has a lesson for the advised move, `comparisons` sets its figures beside the others'.
"""

from ...bots.move_values import MoveValues
from ...table.notation.cards import Card
from ...table.notation.words import Bid
from ...table.view import View
from .calls import CallTeacher
from .comparisons import comparisons
from .follows import FollowTeacher
from .leads import LeadTeacher
from .teacher import Lesson, Teacher


def lessons_for(view: View, values: MoveValues, best: Bid | Card) -> dict[Bid | Card, Lesson]:
    """Return a lesson in favour of the `best` move and one against each other move, if any is true.

    A merit that every move has, or a fault that the best one has too, explains nothing and is left
    out.
    """
    teacher = _teacher_for(view, values)
    rivals = [move for move in values if move != best]
    rival_merits = [{lesson.kind for lesson in teacher.merits(move.code)} for move in rivals]
    best_faults = {lesson.kind for lesson in teacher.faults(best.code, best.code)}
    lessons = {}
    for merit in teacher.merits(best.code):
        if any(merit.kind not in kinds for kinds in rival_merits):
            lessons[best] = merit
            break
    else:
        if compared := next(comparisons(view, values, best), None):
            lessons[best] = compared
    for move in rivals:
        for fault in teacher.faults(move.code, best.code):
            if fault.kind not in best_faults:
                lessons[move] = fault
                break
    return lessons


def _teacher_for(view: View, values: MoveValues) -> Teacher:
    if not view.contract:
        return CallTeacher(view, values)
    return FollowTeacher(view, values) if view.trick else LeadTeacher(view, values)
