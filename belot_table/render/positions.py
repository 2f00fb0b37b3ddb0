"""A debugger's position in a terminal."""

from collections.abc import Iterator

from rich.text import Text

from ..debug.debugger import Debugger
from ..debug.narration import contract_text, narrate
from ..errors import printable
from ..table import events as ev
from ..table.cards import pretty
from ..table.words import SEATS, Seat
from .deals import hand_lines, labelled


def event_line(seq: int, event: ev.Event) -> Text:
    return Text.assemble(
        (f"{seq:4}  ", "dim"), (f"{event.event:23}", "cyan"), printable(narrate(event))
    )


def state_lines(debugger: Debugger) -> Iterator[Text]:
    deal, past = debugger.deal, debugger.past
    where = f"deal {debugger.deal_number}, event {debugger.seq} of {len(debugger.events) - 1}"
    yield labelled("State", (debugger.phase, "cyan"), f" ({where})")
    if deal.contract in past and deal.contract:
        yield labelled("Contract", contract_text(deal.contract))
    yield from table_lines(past, None)
    yield labelled("To move", deal.turn.full_name if deal.turn else "nobody: the deal is over")


def table_lines(past: tuple[ev.Event, ...], seat: Seat | None) -> Iterator[Text]:
    """The cards in hand and on the table after these events, for one seat or all."""
    played = [event for event in past if isinstance(event, ev.CardPlayed)]
    gone = {event.card for event in played}
    dealt = [event for event in past if isinstance(event, ev.CardsDealt)]
    yield from hand_lines(
        {
            each: [
                c for packet in dealt if packet.seat is each for c in packet.cards if c not in gone
            ]
            for each in ((seat,) if seat else SEATS)
        }
    )
    won = sum(isinstance(event, ev.TrickWon) for event in past)
    if on_table := played[4 * won :]:
        yield labelled(
            f"Trick {won + 1}", "   ".join(f"{e.seat} {e.card.pretty}" for e in on_table)
        )


def listener_lines(debugger: Debugger) -> Iterator[Text]:
    state = debugger.listeners
    pending = [f"{seat.full_name} in {suit}" for seat, suit in state.pending_belots]
    announced, lost = [], []
    for event in state.settled_belots:
        told = f"{event.seat.full_name} in {event.suit}, at {event.cause.card.pretty}"
        if isinstance(event, ev.BelotLost):
            lost.append(f"{told} ({event.reason})")
        else:
            announced.append(told)
    declared = [
        f"{s.full_name}'s {kind} ({pretty(cards)})" for s, kind, cards in state.declarations
    ]
    compared = [narrate(state.comparison)] if state.comparison else []
    sections = {
        "Belots": {"pending": pending, "announced": announced, "lost": lost},
        "Declarations": {"announced": declared, "compared": compared},
        "Score": {name: [str(pair)] for name, pair in state.totals.items()},
    }
    for title, rows in sections.items():
        yield Text(title, "bold")
        yield from (Text(f"    {name:14}{'; '.join(row) or '-'}") for name, row in rows.items())


def choice_lines(debugger: Debugger) -> Iterator[Text]:
    choices, turn = debugger.choices(), debugger.deal.turn
    if turn is None:
        yield Text("The deal is over.")
        return
    legal = " ".join(move for move, refused in choices.items() if not refused)
    yield Text.assemble(f"{turn.full_name} may choose ", (legal, "green"))
    for refused in filter(None, choices.values()):
        yield Text(f"    {str(refused).partition(' Legal: ')[0]}")
