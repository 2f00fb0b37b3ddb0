"""Groups a bot's mistakes by their lessons into habits, so that its author knows what to mend.

Habits are for the authors of bots, and are named in English only.
"""

from collections.abc import Sequence

from attrs import frozen

from .losses import MarkedHand
from .marks import CallMistake, LostBonus, Mark

_HABITS = {
    "Does not bid with a jack and its nine, or a long suit": "jack_and_nine long_jack long_suit",
    "Does not bid a suit with two cards to the jack, or three to the nine": "short_jack long_nine",
    "Does not count its declarations or its belot when it bids": "declares belot_bid no_declaring",
    "Does not bid no trumps with two aces or more": "aces",
    "Does not bid all trumps with two jacks, or with a jack outside partner's suit": (
        "jacks jack_for_partner"
    ),
    "Does not bid to save the match": "for_the_match",
    "Bids a suit with neither its jack nor its nine": "no_honour",
    "Bids no trumps with no ace": "no_ace",
    "Bids all trumps with no jack": "no_jack",
    "Bids on a hand that is too weak": "inside weak no_bid_is_safe declares_anyway",
    "Bids over its own side's good contract": "leave",
    "Does not double, though the odds are on its side": "contra recontra",
    "Doubles a contract that will probably be made": "bad_contra no_contra",
    "Does not lead trumps to draw the opponents'": "top_trump draw",
    "Leads trumps when only partner has any left": "own_trumps",
    "Does not lead its winning cards": "sure_lead top_lead",
    "Leads a suit that an opponent can ruff": "ruffed may_be_ruffed",
    "Leads an ace, ten or other dear card while a higher one is out": "exposed",
    "Does not lead a suit that partner has bid": "partners_suit",
    "Does not lead a suit that partner can ruff": "partner_ruffs",
    "Does not give up a trick early, to drive out a suit's one higher card": "drive_out",
    "Does not force an opponent to ruff a cheap card": "force",
    "Does not lead a card of no points when it has no winner to lead": "cheap_lead",
    "Does not give up a trick cheaply, and keep its dear cards for later": "cheap_exit",
    "Does not get rid of a lone card, to ruff its suit later": "void",
    "Does not take a trick that it can take": "take take_likely",
    "Does not take a trick with a dear card while that is safe": "bank",
    "Takes a trick with a higher card than it needs": "enough ruff_low",
    "Ruffs too low, and can be overruffed": "ruff_high",
    "Wastes a trump on a trick that it need not ruff": "ruffs_partner no_ruff underruff",
    "Does not give points to partner's trick": "feed_last feed_safe feed_likely",
    "Gives points to the opponents' trick": "gift gift_likely lost lost_likely",
    "Throws away a card that could win a later trick": "throws_winner keep_winner keep_higher",
    "Leaves a dear card without its guard": "bares keep_guard",
    "Loses or puts off its belot": "loses_belot keep_belot belot",
}
HABIT_OF_LESSON = {kind: habit for habit, kinds in _HABITS.items() for kind in kinds.split()}
"""This names the habit for each kind of lesson. A lesson that only compares figures has none."""


@frozen
class Example:
    """An Example is one mistake, with the number of the game that it was made in."""

    game: int
    mark: Mark


@frozen
class Habit:
    """A Habit is all of a bot's mistakes that have the same lesson."""

    lesson: str
    mistakes: int
    cost: float
    """The points lost a deal, as a mean over all the deals that were judged."""
    example: Example
    """This is the dearest of the mistakes."""


def habits_of(hands: Sequence[MarkedHand]) -> list[Habit]:
    """Return the habits of the bot that played these hands, the dearest first."""
    deals = len({(hand.game, hand.deal) for hand in hands})
    groups: dict[str, list[Example]] = {}
    for hand in hands:
        for mark in hand.marks:
            groups.setdefault(_habit_of(mark), []).append(Example(hand.game, mark))
    habits = [
        Habit(
            lesson,
            len(group),
            sum(example.mark.known_cost for example in group) / deals,
            max(group, key=lambda example: example.mark.known_cost),
        )
        for lesson, group in groups.items()
    ]
    return sorted(habits, key=lambda habit: -habit.cost)


def _habit_of(mark: Mark) -> str:
    if isinstance(mark, LostBonus):
        return "Withholds a declaration or a belot"
    if mark.lesson_kind in HABIT_OF_LESSON:
        return HABIT_OF_LESSON[mark.lesson_kind]
    return f"{'Calls' if isinstance(mark, CallMistake) else 'Cards'} that no lesson explains"
