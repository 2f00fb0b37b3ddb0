"""What the HTML viewer shows at each event, as data that its script only has to draw.

A frame holds the parts of the table that its event changes, so a page grows in step with its log.
Whatever may be secret carries `seen`: the views that show it, one letter each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..debug.arithmetic import outcome_line, rounding_lines, sheet_rows
from ..debug.explanations import Explanation, sketch_note
from ..debug.narration import contract_name, contract_text, narrate
from ..errors import printable
from ..scenario.runner import Replay
from ..table import events as ev
from ..table.cards import CARDS, Card
from ..table.deal import Deal
from ..table.inspection import phases_of
from ..table.match import Match
from ..table.moves import IllegalMove
from ..table.records import ZERO, plus
from ..table.words import SEATS, Bid, Seat, Suit

Game = Replay | Match | Deal
Data = dict[str, Any]

ALL_HANDS = "*"
"""The letter of the view that hides nothing."""
_PUBLIC = ALL_HANDS + "".join(SEATS)
_FAN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_SIGNS = {Bid(suit): suit.symbol for suit in Suit}
_TONES = {"comparison": "declaration", "swing": "lost"}
"""The colour of a topic's notes, where their event has none of its own."""


def page_data(games: Iterable[tuple[Game, Iterable[Explanation]]]) -> Data:
    return {
        "faces": {card: [card.pretty[:-1], card.suit.symbol, card.suit] for card in CARDS},
        "handSeen": {seat: _seen([seat]) for seat in SEATS},
        "games": [_game(game, notes) for game, notes in games],
    }


def _seen(seats: Iterable[Seat]) -> str:
    return ALL_HANDS + "".join(seats)


def _game(game: Game, notes: Iterable[Explanation]) -> Data:
    table = game.match if isinstance(game, Replay) else game
    deals = (table,) if isinstance(table, Deal) else table.deals
    if not deals:
        raise ValueError("the match has no deal to show yet; start one with next_deal()")
    illegal = game.illegal if isinstance(game, Replay) else None
    frames: list[Data] = []
    for place, deal in enumerate(deals):
        closing = _closing_frame(deal, illegal if deal is deals[-1] else None)
        frames += [{"deal": place, **frame} for frame in (*_event_frames(deal), closing)]
    _attach(notes, frames)
    title = "A deal" if isinstance(game, Deal) else "A match"
    if isinstance(game, Replay):
        title = (game.scenario.title or "").strip() or str(game.scenario.place)
    return {
        "title": printable(title),
        "rules": f"Rules: {str(table.rules).replace(',', ', ')}",
        "deals": [_summary(deal) for deal in deals],
        "alerts": list(_alerts(game)) if isinstance(game, Replay) else [],
        "frames": frames,
    }


def _summary(deal: Deal) -> list[str]:
    if deal.contract:
        contract = f"{_call(deal.contract.contract)} {deal.contract.declarer}"
    else:
        contract = "passed" if deal.result else "bidding"
    return [contract, "{} : {}".format(*deal.result.score) if deal.result else "in play"]


def _call(bid: Bid) -> str:
    return _SIGNS.get(bid) or contract_name(bid)


def _refusal(illegal: IllegalMove) -> str:
    move = illegal.move.pretty if isinstance(illegal.move, Card) else contract_name(illegal.move)
    return f"{illegal.seat.full_name}'s {move} is refused" if illegal.seat else f"{move} is refused"


def _alerts(replay: Replay) -> Iterator[Data]:
    """The reason for a refusal tells of the player's hand, and a failure may tell of any hand."""
    if note := sketch_note(replay.scenario):
        yield {"seen": _PUBLIC, "head": "Cards were filled in", "lines": [note]}
    if illegal := replay.illegal:
        told = _seen([illegal.seat] if illegal.seat else SEATS)
        others = "".join(view for view in _PUBLIC if view not in told)
        yield {"seen": told, "head": "Illegal move", "lines": [printable(str(illegal))]}
        yield {"seen": others, "head": "Illegal move", "lines": [f"{_refusal(illegal)}."]}
    for failure in replay.failures:
        if failure.key == "move":
            lines = ["The script does not expect this move to be refused."]
        else:
            lines = [f"Expected: {failure.expected}", f"Actual: {failure.actual}"]
        yield {
            "seen": ALL_HANDS,
            "head": printable(f"{failure.place}: {failure.key} fails"),
            "lines": list(map(printable, lines)),
        }


class _Table:
    """Follows a deal's events, and says which parts of the picture each one changes."""

    def __init__(self, deal: Deal) -> None:
        self._before = [("Score before", *deal.score)]
        self._hanging = [f"{deal.hanging} points hang."] if deal.hanging else []
        self._hands: dict[Seat, set[Card]] = {seat: set() for seat in SEATS}
        self._calls: list[str] = []
        self._trick: dict[Seat, Card] = {}
        self._tricks = self._points = ZERO

    def changes(self, event: ev.Event) -> Data:
        match event:
            case ev.DealStarted():
                self._calls = [""] * event.dealer.next.code
                return {"dealer": event.dealer, "sheet": self._before, "sums": self._hanging}
            case ev.CardsDealt():
                self._hands[event.seat].update(event.cards)
                return self._hand(event.seat)
            case ev.BidMade():
                self._calls.append(_call(event.bid))
                return {"auction": self._calls.copy(), f"call{event.seat}": self._calls[-1]}
            case ev.ContractSet():
                calls = {f"call{seat}": "" for seat in SEATS}
                return {"contract": contract_text(event), **calls}
            case ev.CardPlayed():
                self._hands[event.seat].remove(event.card)
                self._trick = {**self._trick, event.seat: event.card}
                return {**self._hand(event.seat), **self._played(event.trick), "trick": event.trick}
            case ev.TrickWon():
                won = self._played(event.trick, winner=event.seat, points=event.points)
                self._trick = {}
                self._tricks = plus(self._tricks, event.seat.team, 1)
                self._points = plus(self._points, event.seat.team, event.points)
                taken = [("Tricks", *self._tricks), ("Their points", *self._points)]
                return {**won, "sheet": self._before + taken}
            case ev.DealScored():
                rows = [(label, *pair) for label, pair in sheet_rows(event)]
                return {"sheet": rows, "sums": self._sums(event)}
        return {}

    def _hand(self, seat: Seat) -> Data:
        cards = sorted(self._hands[seat], key=lambda card: (_FAN.index(card.suit), -card.code))
        return {f"hand{seat}": cards}

    def _played(self, number: int, **result: object) -> Data:
        return {f"trick{number}": {"cards": list(self._trick.items()), **result}}

    def _sums(self, scored: ev.DealScored) -> list[str]:
        if scored.cause is None:
            return [f"{narrate(scored)}.", *self._hanging]
        return [outcome_line(scored, scored.cause), *rounding_lines(scored, scored.cause)]


def _event_frames(deal: Deal) -> Iterator[Data]:
    table, card = _Table(deal), None
    for event, phase in zip(deal.events, phases_of(deal), strict=True):
        frame: Data = {
            "event": event.event,
            "text": printable(narrate(event)),
            "phase": phase,
            "seen": _seen(filter(event.seen_by, SEATS)),
            "set": table.changes(event),
        }
        if (seat := getattr(event, "seat", None)) in SEATS:
            frame["seat"] = seat
        if isinstance(event, ev.CardPlayed):
            card = frame["card"] = event.card
            frame["stop"] = "card"
        elif isinstance(event, ev.DealStarted | ev.TrickWon):
            frame["stop"] = "trick"
        elif mark := _mark(event):
            frame["tone"], label = mark
            frame["marks"] = [
                {"card": card, "label": label, "tone": mark[0], "seen": frame["seen"]}
            ]
        yield frame


def _mark(event: ev.Event) -> tuple[str, str] | None:
    """The tone and the label of the tag that an event pins on the card just played."""
    match event:
        case ev.BelotAnnounced():
            return "belot", "belot"
        case ev.BelotLost():
            return "lost", "belot lost"
        case ev.DeclarationAnnounced():
            return "declaration", event.kind
        case ev.DeclarationWithheld():
            return "lost", f"{event.kind} withheld"
        case ev.ClaimRefused():
            return "lost", f"{event.claim} refused"
    return None


def _closing_frame(deal: Deal, illegal: IllegalMove | None) -> Data:
    """Where the deal stands after its last event. It is no event, so it takes no number."""
    frame: Data = {"phase": deal.phase, "seen": _PUBLIC, "set": {}, "stop": "trick"}
    if illegal:
        return {**frame, "text": _refusal(illegal), "seat": illegal.seat, "tone": "illegal"}
    if deal.turn:
        return {**frame, "text": f"{deal.turn.full_name} is to move", "seat": deal.turn}
    if deal.winner:
        return {**frame, "text": f"The match is over, and {deal.winner} have won"}
    return {**frame, "text": "The deal is over"}


def _attach(notes: Iterable[Explanation], frames: Sequence[Data]) -> None:
    places = [place for place, frame in enumerate(frames) if "event" in frame]
    for note in notes:
        if not 0 <= note.seq < len(places):
            raise ValueError(f"a note has seq {note.seq}; the game has 0 to {len(places) - 1}")
        # An illegal move is not in the log: it follows the last event.
        place = len(frames) - 1 if note.topic == "illegal" else places[note.seq]
        # A seat that may know the note but not its event reads it at the last event that it saw.
        views: dict[int, str] = defaultdict(str)
        for view in _seen(note.seen_by):
            views[next(n for n in range(place, -1, -1) if view in frames[n]["seen"])] += view
        for shown_at, seen in views.items():
            _pin(note, frames[shown_at], seen)


def _pin(note: Explanation, frame: Data, seen: str) -> None:
    mistake = note.topic in ("mistake", "unlucky")
    tone = "mistake" if mistake else frame.get("tone", _TONES.get(note.topic, "plain"))
    lines = [printable(line) for line in (note.ruling, *note.causes)]
    frame.setdefault("notes", []).append({"tone": tone, "lines": lines, "seen": seen})
    if mistake and "card" in frame:
        mark = {"card": frame["card"], "label": note.topic, "tone": tone, "seen": seen}
        frame.setdefault("marks", []).append(mark)
