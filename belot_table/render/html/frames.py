"""This module makes the frames of deals that were played at the table, for a page to draw.

Each event gets a frame, and one more frame closes each deal. `frame.py` says what a frame holds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from ...scenario.explanations.arithmetic import (
    hanging_lines,
    result_line,
    rounding_lines,
    shown_rows,
)
from ...scenario.explanations.narration import contract_text, narrate
from ...scenario.explanations.rulings import EVENT_TONES, Explanation, Tone
from ...support.language import N_, _
from ...table import events as ev
from ...table.deal import Deal
from ...table.inspection import known_bonuses, phases_of, restarted, setup_of, team_totals_after
from ...table.notation.cards import Card
from ...table.notation.moves import IllegalMove, Words
from ...table.notation.names import outcome_name, pair_text, say, seat_letter
from ...table.notation.words import SEATS, TEAMS, Bid, RefusalReason, Seat
from .faces import DOUBLING_SIGNS, fanned, move_face
from .frame import ALL_HANDS, Frame, Headline, LaidTrick, Note, Picture, Tag

NO_CALLS = dict.fromkeys(SEATS, "")
_HEADLINE_TOPICS = ("illegal", "claim", "belot", "comparison", "house_rule", "lay_down", "swing")
_MISTAKES = {"mistake": N_("mistake"), "unlucky": N_("unlucky")}
_TAGS: dict[type[ev.Event], str] = {
    ev.BelotAnnounced: N_("belot"),
    ev.BelotLost: N_("belot lost"),
    ev.DeclarationAnnounced: N_("{kind}"),
    ev.DeclarationWithheld: N_("{kind} withheld"),
    ev.ClaimRefused: N_("{claim} refused"),
}
"""Each of these events has a label on the table. So have a bonus and a user's own event."""


def _views(seats: Iterable[Seat]) -> str:
    """Return the `seen` of something that these seats may know."""
    return ALL_HANDS + "".join(seats)


def frames_of(
    deals: Sequence[Deal], illegal: IllegalMove | None = None, notes: Iterable[Explanation] = ()
) -> list[Frame]:
    """Return the frames of the deals, with each note on the frame of its event.

    `illegal` is the move that stopped the last deal, if one did.
    """
    frames: list[Frame] = []
    for place, deal in enumerate(deals):
        frames += _event_frames(deal, place)
        frames.append(_closing_frame(deal, frames[-1], illegal if deal is deals[-1] else None))
    _attach_notes(notes, frames, [event for deal in deals for event in deal.events])
    last = deals[-1]
    if deals[1:] or last.winner:
        won = last.winner and say(_("{team} have won the match"), team=last.winner)
        score = pair_text(last.result.score if last.result else last.score)
        frames[-1].headlines.append(
            Headline("plain", score, won or _("The match so far"), kind="figure", everywhere=True)
        )
    return frames


def summary(deal: Deal, number: int) -> dict[str, object]:
    """Return a deal's entry in the list of a match's deals: its contract and the score after it."""
    if deal.contract:
        bid = deal.contract
        doubled = DOUBLING_SIGNS.get(bid.multiplier, "")
        contract = f"{move_face(bid.contract)} {seat_letter(bid.declarer)} {doubled}".strip()
    else:
        contract = outcome_name(deal.result.outcome) if deal.result else _("bidding")
    return {
        "name": _("Deal {number}").format(number=number),
        "contract": contract,
        "score": pair_text(deal.result.score) if deal.result else _("in play"),
        "hanging": " ".join(hanging_lines(deal.result.hanging if deal.result else 0)),
        "cardless": setup_of(deal).totals is not None,
    }


def first_picture(dealer: Seat | None, score: Sequence[int], hanging: int) -> Picture:
    return Picture(dealer=dealer, sheet=[(_("Score before"), *score)], sums=hanging_lines(hanging))


def _picture_after(picture: Picture, deal: Deal, past: Sequence[ev.Event]) -> Picture:
    """Return the picture as the last event of `past` changes it."""
    hands, tricks, cardless = picture.hands, picture.tricks, setup_of(deal).totals is not None
    match event := past[-1]:
        case ev.DealStarted() if cardless:
            return evolve(picture, corner=_("Totals only, no cards"))
        case ev.CardsDealt():
            # The last three cards come after the auction, and the hand is then sorted anew.
            contract = deal.contract.contract if deal.contract and picture.contract else None
            hand = fanned([*filter(None, hands.get(event.seat, ())), *event.cards], 0, contract)
            return evolve(picture, hands=hands | {event.seat: hand})
        case ev.BidMade():
            call = move_face(event.bid)
            auction = [*(picture.auction or [""] * event.seat.code), call]
            return evolve(picture, auction=auction, calls=picture.calls | {event.seat: call})
        case ev.ContractSet():
            calls = NO_CALLS | ({event.declarer: move_face(event.contract)} if cardless else {})
            return evolve(picture, contract=contract_text(event), calls=calls)
        case ev.CardPlayed():
            lying = tricks[event.trick].cards if event.trick in tricks else ()
            return evolve(
                picture,
                hands=hands
                | {event.seat: [card for card in hands[event.seat] if card != event.card]},
                tricks=tricks | {event.trick: LaidTrick([*lying, (event.seat, event.card)])},
                corner=_("Trick {number}").format(number=event.trick),
            )
        case ev.TrickWon():
            won = evolve(tricks[event.trick], winner=event.seat, points=event.points)
            sheet = [picture.sheet[0], *_sheet_so_far(past)]
            return evolve(picture, tricks=tricks | {event.trick: won}, sheet=sheet)
        case ev.DealScored():
            rows = shown_rows(event)
            sums = rounding_lines(event.cause) if event.cause else hanging_lines(event.hanging)
            return evolve(picture, sheet=rows, sums=[result_line(event), *sums], scored=True)
        case (
            ev.DeclarationAnnounced()
            | ev.BelotAnnounced()
            | ev.DeclarationsCompared()
            | ev.BonusAwarded()
        ):
            return evolve(picture, sheet=[picture.sheet[0], *_sheet_so_far(past)])
    return picture


def _sheet_so_far(past: Sequence[ev.Event]) -> list[tuple[object, ...]]:
    """Return the rows of the score sheet for a deal that is not scored yet.

    Declarations go by their names until they are compared, and then by their points.
    """
    takings = team_totals_after(past)
    said = [event for event in past if isinstance(event, ev.DeclarationAnnounced)]
    declared: Sequence[object] = known_bonuses(past).get("declarations") or [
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
    return [(label, *pair) for label, pair, known in rows if known]


def _event_frames(deal: Deal, place: int) -> Iterator[Frame]:
    picture, events = first_picture(deal.dealer, deal.score, deal.hanging), deal.events
    after_words = _answers_to_words(deal)
    play: ev.CardPlayed | None = None  # the card that set off the event, if one did
    for number, (event, phase) in enumerate(zip(events, phases_of(deal), strict=True), 1):
        picture, seat = _picture_after(picture, deal, events[:number]), getattr(event, "seat", None)
        frame = Frame(
            picture=picture,
            text=narrate(event),
            deal=place,
            event=event.event,
            phase=phase,
            seen=_views(filter(event.seen_by, SEATS)),
            seat=seat if seat in SEATS else None,
            tone=_tone(event),
        )
        if number - 1 in after_words or isinstance(event, ev.TrickWon):
            play = None
        if isinstance(event, ev.CardPlayed):
            play, frame.card, frame.stop = event, event.card, "card"
        elif isinstance(event, ev.DealStarted | ev.TrickWon):
            frame.stop = "trick"
        elif isinstance(event, ev.DealScored):
            written = say(_("{points} is written."), event)
            frame.headlines.append(Headline("plain", written, result_line(event), kind="figure"))
        elif frame.tone and frame.seat and not _goes_without_saying(event):
            played = sum(len(trick.cards) for trick in picture.tricks.values())
            tag = Tag(frame.tone, _label(event), None, frame.seen, frame.seat, played)
            if play and play.seat == frame.seat:
                tag = Tag(tag.tone, tag.label, play.card, tag.seen)
            frame.tags.append(tag)
        yield frame


def _answers_to_words(deal: Deal) -> set[int]:
    """Return the places in the log of the events that words with no card set off."""
    places: set[int] = set()
    spoken_at = [number for number, move in enumerate(deal.moves) if isinstance(move, Words)]
    if spoken_at:
        again = restarted(deal)
        for move in deal.moves[: spoken_at[-1] + 1]:
            first = len(again.events)
            again.push(move)
            places.update(range(first, len(again.events)) if isinstance(move, Words) else ())
    return places


def _tone(event: ev.Event) -> Tone | None:
    """Return the colour of a listener's ruling, or None for a plain fact of the play."""
    tone = next((tone for kind, tone in EVENT_TONES.items() if isinstance(event, kind)), None)
    is_of_house_rule = isinstance(event, ev.BonusAwarded) or event.event not in ev.EVENT_TYPES
    return tone or ("plain" if is_of_house_rule else None)


def _label(event: ev.Event) -> str:
    if isinstance(event, ev.BonusAwarded):
        return f"{event.points:+}"
    template = next((label for kind, label in _TAGS.items() if isinstance(event, kind)), None)
    return say(_(template), event) if template else event.event.replace("_", " ")


def _goes_without_saying(event: ev.Event) -> bool:
    """Tell whether an event needs no tag and no headline.

    That is so for an empty comparison, and for the refused claim of a belot whose loss is told
    next.
    """
    if isinstance(event, ev.ClaimRefused):
        return event.reason in (RefusalReason.RUFFED, RefusalReason.DISCARDED)
    return isinstance(event, ev.DeclarationsCompared) and not event.declarations


def _closing_frame(deal: Deal, last: Frame, illegal: IllegalMove | None) -> Frame:
    """Return the frame that shows where the deal stands after its last event."""
    frame = Frame(picture=last.picture, deal=last.deal, phase=deal.phase, stop="trick")
    if illegal:
        move = illegal.move if isinstance(illegal.move, Bid | Card) else None
        template = _("{seat}'s {move} is refused") if illegal.seat else _("{move} is refused")
        text = label = _("Laying the hand down is refused")
        if isinstance(illegal.move, Words):
            text = label = _("Words with no card are refused")
        elif move:
            text = say(template, seat=illegal.seat, move=move)
            label = _("{move} is refused").format(move=move_face(move))
        # The reason tells of the player's hand, so the other seats learn only of the refusal.
        others = "".join(seat for seat in SEATS if illegal.seat not in (None, seat))
        frame.headlines.append(Headline("illegal", f"{text}.", seen=others))
        refused = Tag("illegal", label, move)
        return evolve(frame, text=text, seat=illegal.seat, tone="illegal", refused=refused)
    text = standing_text(deal)
    if deal.turn:
        frame.headlines.append(Headline("plain", _("The deal is not over."), f"{text}."))
    return evolve(frame, text=text, seat=deal.turn)


def standing_text(deal: Deal) -> str:
    """Say whose turn it is, or that the deal or the match is over."""
    if deal.winner:
        return say(_("The match is over, and {team} have won"), team=deal.winner)
    return say(_("{seat} is to move"), seat=deal.turn) if deal.turn else _("The deal is over")


def _attach_notes(
    notes: Iterable[Explanation], frames: Sequence[Frame], log: Sequence[ev.Event]
) -> None:
    """Put each explanation on the frame of its event, for the views that may know it."""
    places = [place for place, frame in enumerate(frames) if frame.event]
    for note in notes:
        if not 0 <= note.seq < len(places):
            raise ValueError(f"a note has seq {note.seq}; the game has 0 to {len(places) - 1}")
        # An illegal move is not in the log: it follows the last event.
        place = len(frames) - 1 if note.topic == "illegal" else places[note.seq]
        routine = note.topic != "illegal" and _goes_without_saying(log[note.seq])
        # A seat that may know the note but not its event reads it at the last event that it saw.
        views: dict[int, str] = defaultdict(str)
        for view in _views(note.seen_by):
            views[next(index for index in range(place, -1, -1) if view in frames[index].seen)] += (
                view
            )
        for shown_at, seen in views.items():
            frame = frames[shown_at]
            frame.notes.append(Note(note.tone, note.ruling, note.causes, seen))
            if note.topic in _MISTAKES and frame.card:
                frame.tags.append(Tag(note.tone, _(_MISTAKES[note.topic]), frame.card, seen))
            frame.better = note.better or frame.better
            if (note.tone == "lost" or note.topic in _HEADLINE_TOPICS) and not routine:
                frame.headlines.append(Headline(note.tone, note.ruling, seen=seen))
