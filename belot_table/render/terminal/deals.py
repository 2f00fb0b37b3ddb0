"""Shows one deal in a terminal: the hands, the auction, the tricks and the score sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.text import Text

from ...scenario.explanations.arithmetic import outcome_line, rounding_lines, sheet_rows
from ...scenario.explanations.narration import contract_text, narrate, verdict_on
from ...scenario.explanations.rulings import EVENT_TONES
from ...support.errors import printable
from ...support.language import _
from ...table import events as ev
from ...table.notation.cards import Card, face_rank
from ...table.notation.names import bid_name, say, seat_letter, seat_name, team_name
from ...table.notation.words import SEATS, Seat, Suit, Team
from .tables import Cell, aligned, left, right

_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
_RED = {Suit.HEARTS: "red", Suit.DIAMONDS: "red"}
_MARGIN = " " * 10
_AUCTION_EVENTS = (ev.DealStarted, ev.CardsDealt, ev.BidMade, ev.ContractSet)


def labelled(label: str, *parts: str | Text | tuple[str, str]) -> Text:
    """Return a line with a bold label in the left margin, where a deal has its seats and tricks."""
    return Text.assemble((f"{label} ".ljust(len(_MARGIN)), "bold"), *parts)


def card_text(card: Card) -> Text:
    return Text(card.pretty, _RED.get(card.suit, ""))


def with_card(template: str, card: Card, **values: object) -> Text:
    """Return the filled-in template, with `{card}` in its suit's colour."""
    text = Text(say(template, card=card, **values))
    text.highlight_words([card.pretty], _RED.get(card.suit, ""))
    return text


def hand_lines(hands: Mapping[Seat, Sequence[Card]]) -> list[Text]:
    """Return a line for each seat's hand, with the suits in columns."""
    rows = [
        (Text(seat_name(seat), "bold"), *(_suit_text(suit, hand) for suit in _SUITS))
        for seat, hand in hands.items()
    ]
    return aligned([left(len(_MARGIN) - 3), *(left() for _suit in _SUITS)], rows, gap=3)


def _suit_text(suit: Suit, hand: Sequence[Card]) -> Text:
    cards = sorted((card for card in hand if card.suit is suit), key=lambda card: -card.code)
    return Text(f"{suit.symbol} {' '.join(map(face_rank, cards)) or '-'}", _RED.get(suit, ""))


def dealt_in(events: Iterable[ev.Event]) -> dict[Seat, list[Card]]:
    """Return the cards that these events deal to each seat."""
    hands: dict[Seat, list[Card]] = {seat: [] for seat in SEATS}
    for event in events:
        if isinstance(event, ev.CardsDealt):
            hands[event.seat] += event.cards
    return hands


def deal_lines(log: Iterable[ev.Event], viewer: Seat | None = None) -> Iterator[Text]:
    """Yield one deal's lines as `viewer` sees it, or with all hands open if that is None."""
    events = [event for event in log if viewer is None or event.seen_by(viewer)]
    yield from hand_lines({seat: cards for seat, cards in dealt_in(events).items() if cards})
    yield Text()
    yield from _auction_lines(events)
    before_play, tricks, ending = _by_time(events)
    yield from _notes([event for event in before_play if not isinstance(event, _AUCTION_EVENTS)])
    yield from _play_lines(tricks)
    for event in ending:
        if isinstance(event, ev.DealScored):
            yield Text()
            yield from sheet_lines(event)
        else:
            yield Text(printable(narrate(event)), "bold" if isinstance(event, ev.MatchWon) else "")


def _by_time(
    events: Iterable[ev.Event],
) -> tuple[list[ev.Event], list[list[ev.Event]], list[ev.Event]]:
    """Split a deal's events into those before the play, those of each trick, and its ending."""
    before_play: list[ev.Event] = []
    tricks: dict[int, list[ev.Event]] = {}
    ending: list[ev.Event] = []
    current, cards_played = before_play, 0
    for event in events:
        if isinstance(event, ev.DealScored):
            current = ending
        elif isinstance(event, ev.CardPlayed | ev.HandLaidDown) or (
            isinstance(event, ev.MoveAllowed) and isinstance(event.move, Card)
        ):
            current = tricks.setdefault(cards_played // 4, [])
            cards_played += isinstance(event, ev.CardPlayed)
        current.append(event)
    return before_play, list(tricks.values()), ending


def _auction_lines(events: Iterable[ev.Event]) -> Iterator[Text]:
    calls = []
    for event in events:
        if isinstance(event, ev.DealStarted):
            yield labelled(_("Dealer"), seat_name(event.dealer))
        elif isinstance(event, ev.BidMade):
            calls.append(f"{seat_letter(event.seat)} {bid_name(event.bid)}")
    for start in range(0, len(calls), 4):
        yield labelled("" if start else _("Auction"), ", ".join(calls[start : start + 4]))
    for event in events:
        if isinstance(event, ev.ContractSet):
            yield labelled(_("Contract"), contract_text(event))


def _play_lines(tricks: Sequence[Sequence[ev.Event]]) -> Iterator[Text]:
    """Yield a line for each trick. A hand laid down comes before its line, and notes after it."""
    if not tricks:
        return
    seat_and_card = left(), left(5)
    columns = [left(len(_MARGIN) - 1), *seat_and_card * 4, left()]
    lines = aligned(columns, (_trick_row(*trick) for trick in enumerate(tricks, 1)), gap=1)
    yield Text()
    for line, trick in zip(lines, tricks, strict=True):
        for event in trick:
            if isinstance(event, ev.HandLaidDown):
                yield Text.assemble(_MARGIN, (printable(narrate(event)), "cyan"))
        yield line
        yield from _notes(trick)


def _trick_row(number: int, events: Sequence[ev.Event]) -> list[Cell]:
    row: list[Cell] = [Text(_("Trick {number}").format(number=number), "bold")]
    for event in events:
        if isinstance(event, ev.CardPlayed):
            row += [seat_letter(event.seat), card_text(event.card)]
        elif isinstance(event, ev.TrickWon):
            row.append(Text(say(_("{seat} wins {points}"), event), "dim"))
    return row


def _notes(events: Sequence[ev.Event]) -> Iterator[Text]:
    """Yield the declarations, belots, refused claims and bonuses, each with the card before it."""
    played = None
    for event in events:
        if isinstance(event, ev.CardPlayed):
            played = event
        elif isinstance(event, ev.DeclarationsCompared):
            yield from _comparison_lines(event)
        elif not isinstance(event, ev.HandLaidDown | ev.TrickWon):
            style = "yellow" if EVENT_TONES.get(type(event)) == "lost" else "cyan"
            moment: str | Text = ""
            if played and not isinstance(event, ev.MoveAllowed):
                template = _("at {card}: ") if _goes_with(played, event) else _("after {card}: ")
                moment = with_card(template, played.card)
            yield Text.assemble(_MARGIN, moment, (printable(narrate(event)), style))


def _goes_with(played: ev.CardPlayed, event: ev.Event) -> bool:
    """Tell whether an event is about the player of the last card, and not about words alone."""
    if isinstance(event, ev.ClaimRefused) and event.cause and event.cause.card is None:
        return False
    return getattr(event, "seat", None) == played.seat and (
        getattr(event, "trick", played.trick) == played.trick
    )


def _comparison_lines(event: ev.DeclarationsCompared) -> Iterator[Text]:
    if event.declarations:
        yield Text(_MARGIN + narrate(event), "cyan")
    yield from (Text(f"{_MARGIN}  {verdict_on(declaration)}") for declaration in event.declarations)


def sheet_lines(scored: ev.DealScored) -> Iterator[Text]:
    rows = [
        [Text(str(cell), "bold" if key == "points" else "") for cell in (label, pair.NS, pair.EW)]
        for key, label, pair in sheet_rows(scored)
    ]
    head = "", team_name(Team.NS), team_name(Team.EW)
    yield from aligned([left(20), right(4), right(5)], rows, head=head, gap=1)
    yield Text()
    if scored.cause is None:
        hang = " " + say(_("{hanging} hang."), scored) if scored.hanging else ""
        yield Text(f"{narrate(scored)}.{hang}")
    else:
        yield from map(Text, (outcome_line(scored.cause), *rounding_lines(scored.cause)))
