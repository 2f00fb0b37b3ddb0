"""Check what a listener answers: each event of the table may come only from its own listener.

So a belot or a declaration is ruled on once, and the play and the score stay the machine's.
"""

import functools
from collections.abc import Iterable, Iterator

from ...support.errors import HouseRuleError, quoted
from .. import events as ev
from .base import Listener, Spoken
from .belots import BelotTracker
from .declarations import DeclarationTracker
from .score import Scorekeeper

_GIVERS: dict[type[ev.Event], tuple[type[Listener], ...]] = {
    **dict.fromkeys((*ev.EVENT_TYPES.values(), Spoken), ()),
    **dict.fromkeys((ev.BelotAnnounced, ev.BelotLost), (BelotTracker,)),
    **dict.fromkeys(
        (ev.DeclarationAnnounced, ev.DeclarationWithheld, ev.DeclarationsCompared),
        (DeclarationTracker,),
    ),
    ev.ClaimRefused: (BelotTracker, DeclarationTracker),
    **dict.fromkeys((ev.DealScored, ev.MatchWon), (Scorekeeper,)),
    ev.BonusAwarded: (Listener,),
}


def checked_answers(listener: Listener, answers: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Yield what a listener's method returned, and refuse all but events that it may give."""
    name = type(listener).__name__
    if not hasattr(answers, "__iter__"):
        raise HouseRuleError(f"{name} returned {quoted(answers)}; yield events, or return a list")
    for answer in answers:
        if not isinstance(answer, ev.Event):
            raise HouseRuleError(f"{name} answered with {quoted(answer)}, not an Event")
        kinds: tuple[type, type] = type(listener), type(answer)
        if advice := _why_not(*kinds):
            raise HouseRuleError(f"{name} can't give {type(answer).__name__}: {advice}")
        yield answer


@functools.lru_cache(maxsize=256)
def _why_not(listener: type[Listener], event: type[ev.Event]) -> str | None:
    """Return what to do instead if this listener can't give this event, or None if it can."""
    if ev.EVENT_TYPES.get(event.event, event) is not event:
        return f"the table has an event called {event.event}; import it, or rename yours"
    givers = next((_GIVERS[kind] for kind in event.__mro__ if kind in _GIVERS), (Listener,))
    if issubclass(listener, givers):
        return None
    if givers == (Scorekeeper,):
        return "subclass HouseRule, and override score_sheet or match_winner"
    if not givers:
        return (
            "only the table tells of the play. To change it, subclass HouseRule, and override "
            "legal_calls, legal_cards or score_sheet"
        )
    return f"subclass {' or '.join(giver.__name__ for giver in givers)}, to take its place"
