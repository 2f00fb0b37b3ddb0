"""`Debugger` steps through a game's events, stops at breakpoints, and can branch off the script.

The whole game is replayed at the start, so stepping only moves a cursor in its log. To make another
move drops the rest of the log, and starts a "branch". The cursor may also stand just after one call
of a listener, which lies between the event that it heard and the next.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from attrs import evolve

from ..bots.base import BotError, Fault, legal_move
from ..bots.loader import bot_maker
from ..scenario.explanations.rulings import Explanation, explain
from ..scenario.model import Scenario
from ..scenario.patterns import Pattern, parse_pattern
from ..scenario.runner import replay
from ..scenario.writer import record_deals
from ..support.errors import BelotError, NotationError, quoted, unknown
from ..support.language import N_
from ..support.typed_text import folded
from ..table import events as ev
from ..table.deal import Deal
from ..table.inspection import listener_names, phases_of, restarted
from ..table.listener_state import ListenerState, listeners_after
from ..table.machine import Phase
from ..table.notation.cards import Card
from ..table.notation.moves import IllegalMove, LaidDown, Move, Words
from ..table.notation.words import Bid, Seat
from ..table.recorder import ListenerCall
from .listener_calls import ListenerBreakpoint, ListenerCalls

Breakpoint = Pattern | Phase | ListenerBreakpoint
Unit = Literal["event", "card", "trick", "deal"]
STOPS: dict[str, tuple[type[ev.Event], ...]] = {
    "event": (ev.Event,),
    "card": (ev.BidMade, ev.CardPlayed),
    "trick": (ev.ContractSet, ev.TrickWon),
    "deal": (ev.DealStarted,),
}
"""A step of each unit ends at one of these kinds of event."""


class Debugger:
    """A Debugger is a cursor in a scenario's log of events.

    It opens at the first event, or at the script's illegal move if it stops on one.

    >>> from belot_table import loads
    >>> [scenario] = loads("{sketch: true, bids: hearts pass pass pass}")
    >>> debugger = Debugger(scenario)
    >>> breakpoint = debugger.break_on("bid_made seat=E")
    >>> debugger.run() is breakpoint
    True
    >>> debugger.past[-1]
    BidMade(seat=Seat.E, bid=Bid.PASS)
    >>> debugger.play("spades")
    >>> debugger.deal.turn
    Seat.W
    """

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.breakpoints: list[Breakpoint] = []
        self.reset()

    def reset(self) -> None:
        """Drop the branch, and open the script again."""
        result = replay(self._scenario)
        self._set_game(result.match.deals, result.illegal)
        self._seq = len(self._events) - 1 if result.illegal else 0

    def _set_game(self, deals: tuple[Deal, ...], illegal: IllegalMove | None = None) -> None:
        """Make these deals the game that the cursor moves in."""
        self._deals = deals
        self._recorded_calls: ListenerCalls | None = None
        self._call: int | None = None
        """The index of the listener's call at the cursor, or None if the cursor is at an event."""
        self.illegal = illegal
        """The refusal that stops the script, until a branch leaves it."""
        self._events = tuple(event for deal in deals for event in deal.events)
        self._deal_and_place = [
            (n, place) for n, deal in enumerate(deals) for place in range(len(deal.events))
        ]

    # Looking

    @property
    def events(self) -> tuple[ev.Event, ...]:
        """The whole log of the branch, past and future."""
        return self._events

    @property
    def seq(self) -> int:
        """The place in `events` of the last event that has happened."""
        return self._seq

    @property
    def deal_number(self) -> int:
        return self._deal_and_place[self._seq][0] + 1

    @property
    def past(self) -> tuple[ev.Event, ...]:
        """This deal's events so far."""
        return self._events[self._seq - self._deal_and_place[self._seq][1] : self._seq + 1]

    @property
    def phase(self) -> Phase:
        return self._phases_at(self._seq)[-1]

    @property
    def deal(self) -> Deal:
        """A copy of the deal, once the move that set off the current event is complete."""
        number, place = self._deal_and_place[self._seq]
        deal = restarted(self._deals[number])
        for move in self._deals[number].moves:
            # Words that set off no event belong to the moment before the next move.
            if len(deal.events) > place and not _is_unanswered(deal, move):
                break
            if isinstance(move, LaidDown):
                for card in (move, *move.rest):
                    deal.push(card)
                break
            deal.push(move)
        return deal

    @property
    def listeners(self) -> ListenerState:
        return listeners_after(self.deal, self.past)

    @property
    def listener_names(self) -> list[str]:
        return listener_names(self._deals[0])

    @property
    def listener_calls(self) -> ListenerCalls:
        """The calls of the whole game. They are recorded when they are first needed."""
        self._recorded_calls = self._recorded_calls or ListenerCalls(self._deals)
        return self._recorded_calls

    @property
    def call(self) -> ListenerCall | None:
        """The listener's call that has just returned, if the cursor is at one."""
        return None if self._call is None else self.listener_calls.calls[self._call]

    @property
    def attributes(self) -> dict[str, dict[str, Any]]:
        """Each listener's attributes as JSON data, by its name.

        At an event, they are those after every listener has heard it.
        """
        calls = self.listener_calls
        made = calls.made_by(self._seq) if self._call is None else self._call + 1
        return calls.attributes(self.deal_number - 1, made)

    def choices(self) -> dict[Bid | Card, IllegalMove | None]:
        """Map each call, or each card of the hand in turn, to its refusal, or to None if legal."""
        deal = self.deal
        if deal.turn is None:
            return {}
        moves = deal.hands[deal.turn] if deal.contract else Bid
        return {move: deal.why_illegal(move) for move in moves}

    def explanations(self) -> list[Explanation]:
        """Return this deal's rulings so far."""
        number, place = self._deal_and_place[self._seq]
        return [
            evolve(explanation, deal=number + 1, seq=self._seq - place + explanation.seq)
            for explanation in explain(self._deals[number])
            if explanation.seq <= place
        ]

    def branch(self) -> Scenario:
        """Return the game as it now stands, as a scenario."""
        source = self._scenario
        recorded = record_deals(self._deals, source.title)
        return evolve(recorded, meta=source.meta, players=source.players)

    # Moving the cursor

    def goto(self, seq: int) -> None:
        self._seq, self._call = max(0, min(seq, len(self._events) - 1)), None

    def step(self, count: int = 1, unit: Unit = "event") -> None:
        """Go forward, or back if `count` is negative. `card` stops at calls too."""
        if unit not in STOPS:
            raise unknown("unit", unit, STOPS)

        def is_wanted() -> bool:
            return isinstance(self._events[self._seq], STOPS[unit])

        self._advance(count < 0, is_wanted, calls=False, times=abs(count))

    def step_to_call(self, count: int = 1, listener: str | None = None) -> None:
        """Go so many calls of this listener, or of any, forward or, if negative, back."""
        point = self.listener_calls.breakpoint(listener) if listener else None

        def is_wanted() -> bool:
            return self.call is not None and (point is None or point.stops_at(self.call))

        self._advance(count < 0, is_wanted, calls=True, times=abs(count))

    def break_on(self, text: str) -> Breakpoint:
        """Add a breakpoint, and return it.

        It is a state of the machine, a pattern such as `belot_lost seat=E`, or a listener, as in
        `BelotTracker`, `BelotTracker.on_spoken` or `BelotTracker.open_belots`.
        """
        self.breakpoints.append(self._breakpoint(text))
        return self.breakpoints[-1]

    def _breakpoint(self, text: str) -> Breakpoint:
        if phase := {folded(phase): phase for phase in Phase}.get(folded(text)):
            return phase
        listeners = self.listener_names
        if text.strip().partition(".")[0].casefold() in map(str.casefold, listeners):
            return self.listener_calls.breakpoint(text)
        try:
            return parse_pattern(text, self._scenario.players)
        except NotationError:
            if len(text.split()) == 1 and folded(text) not in map(folded, self.event_names):
                known = (*Phase, *self.event_names, *listeners)
                raise unknown(N_("state, event or listener"), text, known) from None
            raise

    @property
    def event_names(self) -> list[str]:
        """The names of the table's events and, under a house rule, of users' own."""
        return [*ev.EVENT_TYPES, *(ev.own_events() if self._deals[0].house_rules else ())]

    def run(self, *, backwards: bool = False) -> Breakpoint | None:
        """Go on to the next breakpoint and return it, or to the end and return None."""
        calls = any(isinstance(point, ListenerBreakpoint) for point in self.breakpoints)
        return self._hit() if self._advance(backwards, self._hit, calls=calls) else None

    def _advance(
        self, backwards: bool, stops: Callable[[], object], *, calls: bool, times: int = 1
    ) -> bool:
        """Move the cursor until `stops` is true so many `times`, or else return False.

        With `calls`, the cursor also rests at each call of a listener.
        """
        if not times:
            return True
        for place in self._places(backwards, calls):
            self._seq, self._call = place
            times -= bool(stops())
            if not times:
                return True
        self.goto(0 if backwards else len(self._events))
        return False

    def _places(self, backwards: bool, calls: bool) -> Iterator[tuple[int, int | None]]:
        """Yield the cursor's next places, each as an event's `seq` and a call's index or None."""
        here = self._seq, -1 if self._call is None else self._call
        places = [(seq, -1) for seq in range(len(self._events))]
        if calls:
            places += [(call.place, index) for index, call in enumerate(self.listener_calls.calls)]
        for place in sorted(places, reverse=backwards):
            if place < here if backwards else place > here:
                yield place[0], None if place[1] < 0 else place[1]

    def _hit(self) -> Breakpoint | None:
        """Return the first breakpoint that stops at the cursor, if any does."""
        return next(filter(self._stops_here, self.breakpoints), None)

    def _stops_here(self, point: Breakpoint) -> bool:
        seq, call = self._seq, self.call
        if isinstance(point, ListenerBreakpoint):
            return call is not None and point.stops_at(call)
        if call:
            return False
        if isinstance(point, Phase):
            before = self._phases_at(seq - 1) if self._deal_and_place[seq][1] else ()
            return point in self._phases_at(seq) and point not in before
        return point.matches(self._events[seq], seq)

    def _phases_at(self, seq: int) -> tuple[Phase, ...]:
        """Return the machine's state at an event; at a deal's last, also the one it rests in."""
        number, place = self._deal_and_place[seq]
        phases = phases_of(self._deals[number])
        resting = self._deals[number].phase
        return (phases[place], resting) if place == len(phases) - 1 else (phases[place],)

    # Branching

    def play(self, move: str | Move | Words) -> None:
        """Make a move here. Unless it is the script's own, all that followed is dropped."""
        deal, (number, place) = self.deal, self._deal_and_place[self._seq]
        deal.push(move)
        scripted = self._deals[number]
        says_more = isinstance(deal.moves[-1], Words) and (
            scripted.moves[: len(deal.moves)] != deal.moves
        )
        if says_more or scripted.events[: len(deal.events)] != deal.events:
            self._set_game((*self._deals[:number], deal))
        self.goto(self._seq + len(deal.events) - 1 - place)

    def finish(self, bot: str = "club") -> None:
        """Let a bot play all four seats from here to the end of the deal."""
        deal, maker = self.deal, bot_maker(bot)
        players = {seat: maker.new(seat.code) for seat in Seat}
        if deal.turn is None:
            raise BelotError("the deal is over; go back first")
        try:
            while deal.turn:
                deal.push(legal_move(players[deal.turn], deal, maker.scope))
        except Fault as fault:
            raise BotError(f"bot {quoted(bot)} {fault}") from fault
        self._set_game((*self._deals[: self.deal_number - 1], deal))
        self._seq = len(self._events) - 1


def _is_unanswered(deal: Deal, move: Move | Words) -> bool:
    return isinstance(move, Words) and not deal.fork().push(move)
