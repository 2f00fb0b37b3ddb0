"""Warnings for a scenario whose rulings rest on less than a whole deal.

A sketch has cards that were filled in, and other cards could change a ruling. A deal that is known
only by its figures may leave a capot open, or have figures that no deal could give.
"""

from attrs import evolve

from ...rules.options import options_of
from ...support.errors import printable
from ...support.language import _
from ...table import events as ev
from ...table.deal import Deal
from ...table.inspection import capot_blocking_the_win, setup_of
from ...table.notation.cards import Card
from ...table.notation.moves import IllegalMove
from ...table.notation.names import say, seat_name
from ...table.notation.words import SEATS, IllegalReason, RefusalReason, Seat, Team
from ...table.totals import Totals
from ...table.written import Written, is_possible, possible_capot
from ..model import Scenario
from ..runner import replay_warnings
from ..sketches import filled_in

_OF_TURN = (IllegalReason.OUT_OF_TURN, IllegalReason.WRONG_PHASE)


def caveat(scenario: Scenario) -> str | None:
    """Return the warning that must stand beside anything shown of the scenario, or None."""
    template = _(
        "This is a sketch, and cards that it does not give were filled in ({shares}). "
        "What rests on them may be otherwise in the real deal."
    )
    sketch = _with_shares(template, filled_in(scenario.deals))
    return " ".join(filter(None, (sketch, *replay_warnings(scenario), _forfeit(scenario)))) or None


def _forfeit(scenario: Scenario) -> str | None:
    """Return why the game stops, if it was exported from a run in which a bot forfeited it."""
    match scenario.meta:
        case {"forfeit": [str(cause), *_tail]}:
            return printable(cause)
    return None


def sketch_warning(ruling: ev.Event | IllegalMove, filled: dict[Seat, int]) -> str | None:
    """Return a warning if other cards, in place of those filled in, could change the ruling.

    `filled` has the number of cards that were filled in for each seat.
    """
    template = _("This rests on cards that were filled in for the sketch ({shares}).")
    if isinstance(ruling, ev.ClaimRefused):
        template = _(
            "This rests on cards that were filled in for the sketch ({shares}), which never make "
            "a claim true. Write the claim's cards in `hands`, or use `partial: true`."
        )
    return _with_shares(template, {s: filled[s] for s in _hands_behind(ruling) if s in filled})


def figures_warning(deal: Deal) -> str | None:
    """Say what is doubtful in a deal that is known only by its figures.

    Figures that the rules can't give stand, as a penalty may.
    """
    cause = impossibility(deal)
    sentences = (cause, cause and _("It counts as written."), capot_note(deal))
    return " ".join(filter(None, sentences)) or None


def capot_note(deal: Deal) -> str | None:
    """Say that a deal's figures leave a capot open, or that the next deal has shown one."""
    figures = setup_of(deal).totals
    if figures and figures.capot_is == "inferred":
        template = _("This is taken as a capot by {team}, since the match went on after it.")
        return say(template, team=figures.capot)
    if team := capot_blocking_the_win(deal):
        template = _(
            "This wins the match, unless it was a capot by {team}, which the figures allow. "
            "Add `capot: {key}` or `capot: none` to settle it."
        )
    elif isinstance(figures, Totals) and (team := open_capot(deal)):
        template = _(
            "{team} have all the card points, which is almost always a capot, but it is scored as "
            "none. Add `capot: {key}` or `capot: none` to settle it."
        )
    else:
        return None
    return say(template, team=team, key=team.value)


def open_capot(deal: Deal) -> Team | None:
    """Return the team that may have taken every trick, where a deal's figures leave that open."""
    return possible_capot(
        setup_of(deal).totals, deal.hanging, deal.contract, options_of(deal.rules)
    )


def impossibility(deal: Deal) -> str | None:
    """Say why no deal gives the figures of a `written` one, or return None if some deal does."""
    written, options = setup_of(deal).totals, options_of(deal.rules)
    if not isinstance(written, Written):
        return None
    readings = [written, *(evolve(written, capot=team) for team in Team if not written.capot)]
    fits = (
        reading
        for reading in readings
        if is_possible(reading, deal.hanging, deal.contract, options)
    )
    if (fitting := next(fits, None)) is written:
        return None
    template = _("No deal could give {points}.")
    if fitting:
        template = _("Only a capot could give {points}, and none is marked.")
    elif deal.hanging or written.hanging:
        template = _(
            "No deal could give {points}, with {before} hanging before it and {after} after."
        )
    after = written.hanging_after(deal.hanging)
    return say(template, points=written.points, before=deal.hanging, after=after)


def _with_shares(template: str, counts: dict[Seat, int]) -> str | None:
    """Fill the template with each seat's number of filled-in cards, or return None for none."""
    shares = ", ".join(f"{seat_name(seat)} {number}" for seat, number in counts.items())
    return template.format(shares=shares) if counts else None


def _hands_behind(ruling: ev.Event | IllegalMove) -> tuple[Seat, ...]:
    """Return the seats whose hidden cards the ruling depends on."""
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
