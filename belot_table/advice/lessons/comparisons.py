"""The lessons that only compare the advised move with the others, for when no rule of thumb
fits."""

from ...bots.move_values import MoveValues
from ...support.language import _
from ...table.notation.cards import Card
from ...table.notation.words import CONTRACTS, Bid
from ...table.view import View
from .teacher import Lesson, Lessons

NO_DIFFERENCE = 0.25
"""Two moves are alike if their values differ by less than this, before any contra."""
NOTABLE_SHARE = 0.05
"""A lesson says that something happens more often only if its share is higher by this much."""


def comparisons(view: View, values: MoveValues, best: Bid | Card) -> Lessons:
    """Yield what the figures say for the `best` move, the most telling first."""
    ours = values[best]
    rivals = sorted(values.keys() - {best}, key=lambda move: (-values[move].lead, move.code))
    if not rivals:
        yield Lesson("forced", _("You have no choice."))
        return
    near = NO_DIFFERENCE * (view.contract.multiplier if view.contract else 1)
    alike = [move for move in rivals if abs(values[move].lead - ours.lead) < near]
    if alike == rivals:
        yield Lesson("no_difference", _("In the sampled deals, it makes next to no difference."))
        return
    worse = [move for move in rivals if ours.lead - values[move].lead >= near]
    if view.contract and worse:
        rival, theirs = worse[0], values[worse[0]]
        declares = view.contract.declarer.team is view.seat.team
        if ours.ours - theirs.ours >= NOTABLE_SHARE:
            text = _("In the sampled deals, it wins your side this trick more often than {rival}.")
            yield Lesson("more_tricks", text, rival=rival)
        if declares and ours.made - theirs.made >= NOTABLE_SHARE:
            text = _("In the sampled deals, you make the bid more often than after {rival}.")
            yield Lesson("more_made", text, rival=rival)
        if not declares and ours.inside - theirs.inside >= NOTABLE_SHARE:
            text = _("In the sampled deals, they go inside more often than after {rival}.")
            yield Lesson("more_inside", text, rival=rival)
    if not view.contract and worse:
        if best in CONTRACTS and ours.made > 1 / 2:
            text = _("In the sampled deals, this bid is made more often than not when it stands.")
            yield Lesson("mostly_made", text)
        bidders = [made.seat.team for made in view.bids if made.bid in CONTRACTS]
        if (
            best is Bid.PASS
            and bidders
            and bidders[-1] is not view.seat.team
            and ours.inside > 1 / 2
        ):
            text = _("In the sampled deals, their bid goes inside more often than not.")
            yield Lesson("mostly_inside", text)
    if alike:
        text = _(
            "In the sampled deals, it makes next to no difference whether it is this or {rival}."
        )
        yield Lesson("as_good", text, rival=alike[0])
