"""What the HTML viewer shows at each event, as data that its script only has to draw.

A frame's `set` holds the parts of the table that its event changes, so a page grows in step with
its log. Its `notes` explain it, its `marks` are tags on a card, and its `heads` are the lines at
the top of the page that lead to it (a page never opens at a `minor` one).
Its `open` is a `set` for the view of all hands alone.

Whatever may be secret carries `seen`: the views that show it, one letter each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..browser.faces import fanned
from ..errors import printable
from ..explanations.arithmetic import outcome_line, rounding_lines, sheet_rows
from ..explanations.narration import contract_text, narrate
from ..explanations.rulings import Explanation
from ..language import N_, _, ngettext
from ..notation.cards import Card
from ..notation.moves import IllegalMove
from ..notation.names import bid_name, pair_text, say, seat_letter
from ..notation.words import SEATS, TEAMS, Bid, RefusalReason, Seat, Suit
from ..table import events as ev
from ..table.deal import Deal
from ..table.inspection import known_bonuses, phases_of, setup_of, takings_after

Data = dict[str, Any]

ALL_HANDS = "*"
"""The letter of the view that hides nothing."""
PUBLIC = ALL_HANDS + "".join(SEATS)
_SIGNS = {Bid(suit): suit.symbol for suit in Suit}
_TONES = {"comparison": "declaration", "swing": "lost"}
"""The colour of a topic's notes, where their event has none of its own."""
_HEADLINES = ("illegal", "claim", "belot", "comparison", "house_rule", "swing")
_MISTAKES = {"mistake": N_("mistake"), "unlucky": N_("unlucky")}
_MARKS: dict[type[ev.Event], tuple[str, str]] = {
    ev.BelotAnnounced: ("belot", N_("belot")),
    ev.BelotLost: ("lost", N_("belot lost")),
    ev.DeclarationAnnounced: ("declaration", N_("{kind}")),
    ev.DeclarationWithheld: ("lost", N_("{kind} withheld")),
    ev.ClaimRefused: ("lost", N_("{claim} refused")),
}
"""The tone and the label of the tag that an event pins on the card just played."""
_ON_THE_SHEET = (
    ev.DeclarationAnnounced,
    ev.BelotAnnounced,
    ev.DeclarationsCompared,
    ev.BonusAwarded,
)


def _seen(seats: Iterable[Seat]) -> str:
    return ALL_HANDS + "".join(seats)


def add(frame: Data, kind: str, tone: str, seen: str, **item: object) -> None:
    """One more of a frame's `notes`, `marks` or `heads`."""
    frame.setdefault(kind, []).append({"tone": tone, "seen": seen, **item})


def frames_of(
    deals: Sequence[Deal], illegal: IllegalMove | None, notes: Iterable[Explanation]
) -> list[Data]:
    frames: list[Data] = []
    for place, deal in enumerate(deals):
        closing = _closing_frame(deal, illegal if deal is deals[-1] else None)
        frames += [{"deal": place, **frame} for frame in (*_event_frames(deal), closing)]
    _attach(notes, frames)
    if deals[1:] or deals[-1].winner:
        last = deals[-1]
        text = say(_("{team} have won the match"), team=last.winner) if last.winner else None
        figure = pair_text(last.result.score if last.result else last.score)
        head = {"text": text or _("The match so far"), "figure": figure, "everywhere": True}
        add(frames[-1], "heads", "plain", PUBLIC, **head)
    return frames


def summary(deal: Deal, number: int) -> Data:
    """A deal's button in the strip of a match."""
    if deal.contract:
        contract = f"{call_text(deal.contract.contract)} {seat_letter(deal.contract.declarer)}"
    else:
        contract = _("passed") if deal.result else _("bidding")
    return {
        "name": _("Deal {number}").format(number=number),
        "contract": contract,
        "score": pair_text(deal.result.score) if deal.result else _("in play"),
        "cardless": setup_of(deal).totals is not None,
    }


def call_text(bid: Bid) -> str:
    return _SIGNS.get(bid) or bid_name(bid)


def hanging_lines(points: int) -> list[str]:
    template = ngettext("{points} point hangs.", "{points} points hang.", points)
    return [template.format(points=points)] if points else []


class _Table:
    """Follows a deal's events, and says which parts of the picture each one changes."""

    def __init__(self, deal: Deal) -> None:
        self._before = _("Score before"), *deal.score
        self._hanging = hanging_lines(deal.hanging)
        self._cardless = setup_of(deal).totals is not None
        self._hands: dict[Seat, set[Card]] = {seat: set() for seat in SEATS}
        self._calls: list[str] = []
        self._trick: dict[Seat, Card] = {}
        self._past: list[ev.Event] = []

    def changes(self, event: ev.Event) -> Data:
        self._past.append(event)
        match event:
            case ev.DealStarted():
                self._calls = [""] * event.dealer.next.code
                return {
                    "dealer": event.dealer,
                    "sheet": [self._before],
                    "sums": self._hanging,
                    "corner": _("Totals only, no cards") if self._cardless else "",
                }
            case ev.CardsDealt():
                self._hands[event.seat].update(event.cards)
                return self._hand(event.seat)
            case ev.BidMade():
                self._calls.append(call_text(event.bid))
                return {"auction": self._calls.copy(), f"call{event.seat}": self._calls[-1]}
            case ev.ContractSet():
                calls = {f"call{seat}": "" for seat in SEATS}
                if self._cardless:
                    calls[f"call{event.declarer}"] = call_text(event.contract)
                return {"contract": contract_text(event), **calls}
            case ev.CardPlayed():
                self._hands[event.seat].remove(event.card)
                changes = self._hand(event.seat)
                if not self._trick:
                    corner = _("Trick {number}").format(number=event.trick)
                    changes |= {"trick": event.trick, "corner": corner}
                self._trick[event.seat] = event.card
                return changes | self._played(event.trick)
            case ev.TrickWon():
                tag = _("wins {points}").format(points=event.points)
                won = self._played(event.trick, winner=event.seat, points=event.points, tag=tag)
                self._trick = {}
                return {**won, "sheet": self._so_far()}
            case ev.DealScored():
                rows = [(label, *pair) for _key, label, pair in sheet_rows(event)]
                return {"sheet": rows, "sums": self._sums(event), "scored": True}
        return {"sheet": self._so_far()} if isinstance(event, _ON_THE_SHEET) else {}

    def _hand(self, seat: Seat) -> Data:
        return {f"hand{seat}": fanned(self._hands[seat])}

    def _played(self, number: int, **result: object) -> Data:
        return {f"trick{number}": {"cards": list(self._trick.items()), **result}}

    def _so_far(self) -> list[tuple[object, ...]]:
        """Declarations go by their names until they are compared, and then by their points."""
        takings = takings_after(self._past)
        said = [event for event in self._past if isinstance(event, ev.DeclarationAnnounced)]
        declared: Sequence[object] = known_bonuses(self._past).get("declarations") or [
            ", ".join(say(_("{kind}"), event) for event in said if event.seat.team is team) or "–"
            for team in TEAMS
        ]
        rows = [
            (_("Tricks"), takings.tricks, any(takings.tricks)),
            (_("Cards"), takings.cards, any(takings.tricks)),
            (_("Last trick"), takings.last_ten, any(takings.last_ten)),
            (_("Declarations"), declared, bool(said)),
            (_("Belots"), takings.belots, any(takings.belots)),
            (_("House rules"), takings.house, any(takings.house)),
        ]
        return [self._before, *((label, *pair) for label, pair, known in rows if known)]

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
        elif isinstance(event, ev.DealScored):
            text = outcome_line(event.cause) if event.cause else f"{narrate(event)}."
            figure = say(_("{points} is written."), event)
            add(frame, "heads", "plain", PUBLIC, text=text, figure=figure)
        elif mark := _MARKS.get(type(event)):
            frame["tone"], label = mark[0], say(_(mark[1]), event)
            if not _goes_without_saying(event):
                add(frame, "marks", mark[0], frame["seen"], card=card, label=label)
        if _goes_without_saying(event):
            frame["routine"] = True
        yield frame


def _goes_without_saying(event: ev.Event) -> bool:
    """An empty comparison, or the refused claim of a belot whose loss is told next."""
    if isinstance(event, ev.ClaimRefused):
        return event.reason in (RefusalReason.RUFFED, RefusalReason.DISCARDED)
    return isinstance(event, ev.DeclarationsCompared) and not event.declarations


def _closing_frame(deal: Deal, illegal: IllegalMove | None) -> Data:
    """Where the deal stands after its last event. It is no event, so it takes no number."""
    frame: Data = {"phase": deal.phase, "seen": PUBLIC, "set": {}, "stop": "trick"}
    if illegal:
        template = _("{seat}'s {move} is refused") if illegal.seat else _("{move} is refused")
        text = say(template, seat=illegal.seat, move=illegal.move)
        move = illegal.move.pretty if isinstance(illegal.move, Card) else call_text(illegal.move)
        refused = {"move": illegal.move, "label": _("{move} is refused").format(move=move)}
        # The reason tells of the player's hand, so the other seats learn only of the refusal.
        others = "".join(seat for seat in SEATS if illegal.seat not in (None, seat))
        add(frame, "heads", "illegal", others, text=f"{text}.")
        return {**frame, "text": text, "seat": illegal.seat, "tone": "illegal", "refused": refused}
    if deal.turn:
        text = say(_("{seat} is to move"), seat=deal.turn)
        add(frame, "heads", "plain", PUBLIC, text=_("The deal is not over."), more=f"{text}.")
        return {**frame, "text": text, "seat": deal.turn}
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
    add(frame, "notes", tone, seen, lines=lines)
    if mistake and "card" in frame:
        add(frame, "marks", tone, seen, card=frame["card"], label=_(mistake))
    if (tone == "lost" or note.topic in _HEADLINES) and not frame.get("routine"):
        add(frame, "heads", tone, seen, text=lines[0])
