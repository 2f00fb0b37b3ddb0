"""What must be said of a scenario whose rulings rest on less than a whole deal."""

from ..language import _
from ..notation.cards import Card
from ..notation.moves import IllegalMove
from ..notation.names import seat_name
from ..notation.words import SEATS, IllegalReason, RefusalReason, Seat
from ..scenario.model import Scenario
from ..scenario.runner import unapplied_lines
from ..scenario.sketches import filled_in
from ..table import events as ev

_OF_TURN = (IllegalReason.OUT_OF_TURN, IllegalReason.WRONG_PHASE)


def caveat(scenario: Scenario) -> str | None:
    """It stands beside anything that is shown of the scenario."""
    template = _(
        "This is a sketch, and cards that it does not give were filled in ({shares}). "
        "What rests on them may be otherwise in the real deal."
    )
    sketch = _with_shares(template, filled_in(scenario.deals))
    return " ".join(filter(None, (sketch, *unapplied_lines(scenario)))) or None


def sketch_warning(ruling: ev.Event | IllegalMove, filled: dict[Seat, int]) -> str | None:
    """The mark of a ruling that other cards, in place of those filled in, could change."""
    template = _("This rests on cards that were filled in for the sketch ({shares}).")
    if isinstance(ruling, ev.ClaimRefused):
        template = _(
            "This rests on cards that were filled in for the sketch ({shares}), which never make "
            "a claim true. Write the claim's cards in `hands`, or use `partial: true`."
        )
    return _with_shares(template, {s: filled[s] for s in _hands_behind(ruling) if s in filled})


def _with_shares(template: str, counts: dict[Seat, int]) -> str | None:
    shares = ", ".join(f"{seat_name(seat)} {number}" for seat, number in counts.items())
    return template.format(shares=shares) if counts else None


def _hands_behind(ruling: ev.Event | IllegalMove) -> tuple[Seat, ...]:
    match ruling:
        case IllegalMove(seat=Seat() as seat, move=Card()) if ruling.reason not in _OF_TURN:
            return (seat,)
        case IllegalMove(seat=Seat() as seat, reason=IllegalReason.NOT_SURE):
            return (seat,)
        case ev.DeclarationsCompared():
            return SEATS
        case (
            ev.DeclarationAnnounced()
            | ev.DeclarationWithheld()
            | ev.HandLaidDown()
            | ev.ClaimRefused(reason=RefusalReason.NOT_HELD)
        ):
            return (ruling.seat,)
    return ()
