"""A picture of what the built-in listeners hold at some point of a deal, for the debugger."""

from collections.abc import Sequence

from attrs import frozen

from . import events as ev
from .deal import Deal
from .inspection import team_totals_after
from .notation.cards import Card
from .notation.points import Pair
from .notation.words import Claim, Seat, Suit

_BELOT_RULINGS = (ev.BelotAnnounced, ev.BelotLost)
_SHOWN_TOTALS = ("tricks", "cards", "declarations", "belots")


@frozen
class ListenerState:
    """A ListenerState is what the rule listeners hold after some event."""

    pending_belots: tuple[tuple[Seat, Suit], ...]
    settled_belots: tuple[ev.BelotAnnounced | ev.BelotLost, ...]
    declarations: tuple[tuple[Seat, Claim, tuple[Card, ...]], ...]
    comparison: ev.DeclarationsCompared | None
    totals: dict[str, Pair]


def listeners_after(deal: Deal, past: Sequence[ev.Event]) -> ListenerState:
    """Return the listeners' state just after the last event of `past`.

    `past` is the deal's log, but it may stop among the events of the deal's last move. The
    listeners have heard that whole move, so what they did after `past` is left out here.
    """
    announced = sum(isinstance(event, ev.DeclarationAnnounced) for event in past)
    settled = tuple(e for e in past if isinstance(e, _BELOT_RULINGS))
    settled_later = (e for e in deal.events[len(past) :] if isinstance(e, _BELOT_RULINGS))
    still_open = deal._flow.belots.open_belots.items()
    totals = team_totals_after(past)
    return ListenerState(
        pending_belots=(
            *((event.seat, event.suit) for event in settled_later),
            *sorted(((seat, suit) for suit, seat in still_open), key=lambda pair: pair[0].code),
        ),
        settled_belots=settled,
        declarations=tuple(
            (declaration.seat, declaration.kind, declaration.cards)
            for declaration in deal._flow.declarations.announced_declarations[:announced]
        ),
        comparison=next((e for e in past if isinstance(e, ev.DeclarationsCompared)), None),
        totals={name: getattr(totals, name) for name in _SHOWN_TOTALS},
    )
