"""What the HTML viewer shows at each event, as data that its script only has to draw.

A frame holds the parts of the table that its event changes, so a page grows in step with its log.
Whatever may be secret carries `seen`: the views that show it, one letter each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..debug.arithmetic import outcome_line, rounding_lines, sheet_rows
from ..debug.doubts import sketch_note
from ..debug.explanations import Explanation, players_of
from ..debug.narration import contract_text, narrate
from ..errors import printable
from ..language import N_, _, ngettext
from ..rules.options import nearest_profile, setting_text
from ..scenario.runner import Replay
from ..table import events as ev
from ..table.cards import CARDS, Card, face_rank
from ..table.deal import Deal
from ..table.inspection import phases_of, takings_after
from ..table.match import Match
from ..table.moves import IllegalMove
from ..table.names import (
    bid_name,
    naming,
    say,
    seat_letter,
    seat_name,
)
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
_MISTAKES = {"mistake": N_("mistake"), "unlucky": N_("unlucky")}
_MARKS: dict[type[ev.Event], tuple[str, str]] = {
    ev.BelotAnnounced: ("belot", N_("belot")),
    ev.BelotLost: ("lost", N_("belot lost")),
    ev.DeclarationAnnounced: ("declaration", N_("{kind}")),
    ev.DeclarationWithheld: ("lost", N_("{kind} withheld")),
    ev.ClaimRefused: ("lost", N_("{claim} refused")),
}
"""The tone and the label of the tag that an event pins on the card just played."""


def page_data(games: Iterable[tuple[Game, Iterable[Explanation]]]) -> Data:
    return {
        "faces": {card: [face_rank(card), card.suit.symbol, card.suit] for card in CARDS},
        "handSeen": {seat: _seen([seat]) for seat in SEATS},
        "games": [_named_game(game, notes) for game, notes in games],
    }


def _seen(seats: Iterable[Seat]) -> str:
    return ALL_HANDS + "".join(seats)


def _named_game(game: Game, notes: Iterable[Explanation]) -> Data:
    with naming(players_of(game)):
        return _game(game, notes) | {"names": {seat: seat_name(seat) for seat in SEATS}}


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
    title = _("A deal") if isinstance(game, Deal) else _("A match")
    profile, changes = nearest_profile(table.rules)
    rules = ", ".join([profile, *map(setting_text, changes.items())])
    if isinstance(game, Replay):
        title = (game.scenario.title or "").strip() or str(game.scenario.place)
    return {
        "title": printable(title),
        "rules": _("Rules: {rules}").format(rules=rules),
        "deals": [_summary(deal) for deal in deals],
        "alerts": list(_alerts(game)) if isinstance(game, Replay) else [],
        "frames": frames,
    }


def _summary(deal: Deal) -> list[str]:
    if deal.contract:
        contract = f"{_call(deal.contract.contract)} {seat_letter(deal.contract.declarer)}"
    else:
        contract = _("passed") if deal.result else _("bidding")
    return [contract, "{} : {}".format(*deal.result.score) if deal.result else _("in play")]


def _call(bid: Bid) -> str:
    return _SIGNS.get(bid) or bid_name(bid)


def _refusal(illegal: IllegalMove) -> str:
    template = _("{seat}'s {move} is refused") if illegal.seat else _("{move} is refused")
    return say(template, seat=illegal.seat, move=illegal.move)


def _alerts(replay: Replay) -> Iterator[Data]:
    """The reason for a refusal tells of the player's hand, and a failure may tell of any hand."""
    if note := sketch_note(replay.scenario):
        yield {"seen": _PUBLIC, "head": _("Cards were filled in"), "lines": [note]}
    if illegal := replay.illegal:
        told = _seen([illegal.seat] if illegal.seat else SEATS)
        others = "".join(view for view in _PUBLIC if view not in told)
        yield {"seen": told, "head": _("Illegal move"), "lines": [printable(str(illegal))]}
        yield {"seen": others, "head": _("Illegal move"), "lines": [f"{_refusal(illegal)}."]}
    for failure in replay.failures:
        if failure.key == "move":
            lines = [_("The script does not expect this move to be refused.")]
        else:
            lines = [say(_("Expected: {expected}"), failure), say(_("Actual: {actual}"), failure)]
        yield {
            "seen": ALL_HANDS,
            "head": printable(say(_("{place}: {key} fails"), failure)),
            "lines": list(map(printable, lines)),
        }


class _Table:
    """Follows a deal's events, and says which parts of the picture each one changes."""

    def __init__(self, deal: Deal) -> None:
        self._before = [(_("Score before"), *deal.score)]
        hang = ngettext("{points} point hangs.", "{points} points hang.", deal.hanging)
        self._hanging = [hang.format(points=deal.hanging)] if deal.hanging else []
        self._hands: dict[Seat, set[Card]] = {seat: set() for seat in SEATS}
        self._calls: list[str] = []
        self._trick: dict[Seat, Card] = {}
        self._past: list[ev.Event] = []

    def changes(self, event: ev.Event) -> Data:
        self._past.append(event)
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
                takings = takings_after(self._past)
                taken = [(_("Tricks"), *takings.tricks), (_("Their points"), *takings.cards)]
                return {**won, "sheet": self._before + taken}
            case ev.DealScored():
                rows = [(label, *pair) for _key, label, pair in sheet_rows(event)]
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
        return [outcome_line(scored.cause), *rounding_lines(scored.cause)]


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
        elif mark := _MARKS.get(type(event)):
            frame["tone"], label = mark[0], say(_(mark[1]), event)
            frame["marks"] = [
                {"card": card, "label": label, "tone": mark[0], "seen": frame["seen"]}
            ]
        yield frame


def _closing_frame(deal: Deal, illegal: IllegalMove | None) -> Data:
    """Where the deal stands after its last event. It is no event, so it takes no number."""
    frame: Data = {"phase": deal.phase, "seen": _PUBLIC, "set": {}, "stop": "trick"}
    if illegal:
        return {**frame, "text": _refusal(illegal), "seat": illegal.seat, "tone": "illegal"}
    if deal.turn:
        return {**frame, "text": say(_("{seat} is to move"), seat=deal.turn), "seat": deal.turn}
    if deal.winner:
        return {**frame, "text": say(_("The match is over, and {team} have won"), team=deal.winner)}
    return {**frame, "text": _("The deal is over")}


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
    mistake = _MISTAKES.get(note.topic)
    tone = "mistake" if mistake else frame.get("tone", _TONES.get(note.topic, "plain"))
    lines = [printable(line) for line in (note.ruling, *note.causes)]
    frame.setdefault("notes", []).append({"tone": tone, "lines": lines, "seen": seen})
    if mistake and "card" in frame:
        mark = {"card": frame["card"], "label": _(mistake), "tone": tone, "seen": seen}
        frame.setdefault("marks", []).append(mark)
