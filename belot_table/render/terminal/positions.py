"""The lines that `belot debug` prints of its position: events, state, listeners and legal moves."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from ...debug.debugger import Debugger
from ...scenario.explanations.narration import contract_text, narrate
from ...support.errors import printable
from ...support.language import N_, _, pgettext
from ...table import events as ev
from ...table.listeners.base import Spoken
from ...table.notation.names import as_typed, pair_text, say, seat_letter, seat_name
from ...table.notation.words import SEATS, LossReason, Seat
from ...table.recorder import ListenerCall
from .deals import dealt_in, hand_lines, labelled
from .tables import aligned, left
from .traces import call_lines, value_text

_TOTALS = N_("tricks"), N_("cards"), N_("declarations"), N_("belots")
_LOSSES = {
    LossReason.RUFFED: N_("ruffed"),
    LossReason.DISCARDED: N_("discarded"),
    LossReason.SILENT: N_("silent"),
    LossReason.HOUSE_RULE: N_("house rule"),
}


def event_line(seq: int, event: ev.Event) -> Text:
    """Return an event's line. Events are printed one at a time, so its columns have fixed
    widths."""
    return Text.assemble(
        (f"{seq:4}  ", "dim"), (f"{event.event:22} ", "cyan"), printable(narrate(event))
    )


def state_lines(debugger: Debugger) -> Iterator[Text]:
    deal, past = debugger.deal, debugger.past
    where = _("deal {deal}, event {seq} of {last}").format(
        deal=debugger.deal_number, seq=debugger.seq, last=len(debugger.events) - 1
    )
    yield labelled(_("State"), (debugger.phase, "cyan"), f" ({where})")
    if deal.contract in past and deal.contract:
        yield labelled(_("Contract"), contract_text(deal.contract))
    yield from table_lines(past, None)
    turn = seat_name(deal.turn) if deal.turn else _("nobody: the deal is over")
    yield labelled(_("To move"), turn)


def table_lines(past: tuple[ev.Event, ...], seat: Seat | None) -> Iterator[Text]:
    """Yield the hands and the trick on the table after these events, for one seat or for all."""
    played = [event for event in past if isinstance(event, ev.CardPlayed)]
    gone, dealt = {event.card for event in played}, dealt_in(past)
    shown = (seat,) if seat else SEATS
    hands = {holder: [card for card in dealt[holder] if card not in gone] for holder in shown}
    yield from hand_lines(hands)
    won = sum(isinstance(event, ev.TrickWon) for event in past)
    if on_table := played[4 * won :]:
        cards = "   ".join(f"{seat_letter(play.seat)} {play.card.pretty}" for play in on_table)
        yield labelled(_("Trick {number}").format(number=won + 1), cards)


def listener_sections(debugger: Debugger) -> dict[str, dict[str, list[str]]]:
    """Return what the rule listeners hold, as entries by section and row. The Watch page shows
    it too."""
    state = debugger.listeners
    pending = [
        say(_("{seat} in {suit}"), seat=seat, suit=suit) for seat, suit in state.pending_belots
    ]
    announced, lost = [], []
    for event in state.settled_belots:
        belot = say(_("{seat} in {suit}"), event)
        if event.cause:
            belot = say(_("{seat} in {suit}, at {card}"), event, card=event.cause.card)
        if isinstance(event, ev.BelotLost):
            lost.append(f"{belot} ({_(_LOSSES[event.reason])})")
        else:
            announced.append(belot)
    declared = [
        say(_("{seat}'s {kind} ({cards})"), seat=seat, kind=kind, cards=cards)
        for seat, kind, cards in state.declarations
    ]
    compared = [narrate(state.comparison)] if state.comparison else []
    return {
        _("Belots"): {_("pending"): pending, _("announced"): announced, _("lost"): lost},
        _("Declarations"): {
            pgettext("declarations", "announced"): declared,
            _("compared"): compared,
        },
        _("Score"): {_(key): [pair_text(state.totals[key])] for key in _TOTALS},
    }


def listener_lines(debugger: Debugger) -> Iterator[Text]:
    for title, rows in listener_sections(debugger).items():
        yield Text(title, "bold")
        cells = [(name, "; ".join(entries) or "-") for name, entries in rows.items()]
        yield from aligned([left(12), left()], cells, indent=4)


def attribute_lines(listener: str, attributes: dict[str, Any]) -> Iterator[Text]:
    yield Text(printable(listener), "bold")
    for name, value in attributes.items():
        yield Text(printable(f"    {name} = {value_text(value)}"))


def call_lines_of(call: ListenerCall) -> Iterator[Text]:
    """Yield a listener's call. Words are not in the log, so they are shown with it."""
    if isinstance(call.event, Spoken):
        yield Text(printable(f"      {ev.event_text(call.event)}"), "magenta")
    yield from call_lines(call)


def choice_lines(debugger: Debugger) -> Iterator[Text]:
    """Yield the legal moves of the seat in turn, and the reason why each other move is refused."""
    choices, turn = debugger.choices(), debugger.deal.turn
    if turn is None:
        yield Text(_("The deal is over."))
        return
    legal = " ".join(as_typed(move) for move, refused in choices.items() if not refused)
    line = Text(say(_("{seat} may choose {moves}"), seat=turn, moves=legal))
    line.highlight_words([legal], "green")
    yield line
    for refused in filter(None, choices.values()):
        yield Text(f"    {refused.cause}")
