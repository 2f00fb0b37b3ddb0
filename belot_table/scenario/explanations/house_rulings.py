"""Explain an event that a house rule gave: what was ruled, when, and by which rule.

Only the rule's code knows why it ruled so. These sentences therefore cite none of the usual rules
of timing, which it may have replaced.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...rules import belot
from ...rules.options import Rules
from ...rules.scoring import BELOT_POINTS
from ...support.errors import printable
from ...support.language import _
from ...table import events as ev
from ...table.deal import Deal
from ...table.inspection import with_usual_trackers
from ...table.notation.cards import cards_of, mask_of
from ...table.notation.names import say
from ...table.notation.words import SEATS, Seat
from .contests import contest_lines
from .narration import narrate, verdict_on

_TOPICS: dict[type[ev.Event], str] = {
    **dict.fromkeys((ev.BelotAnnounced, ev.BelotLost), "belot"),
    **dict.fromkeys((ev.DeclarationAnnounced, ev.DeclarationWithheld), "declaration"),
    ev.ClaimRefused: "claim",
    ev.DeclarationsCompared: "comparison",
}


def topic_of(event: ev.Event) -> str:
    return next((topic for kind, topic in _TOPICS.items() if isinstance(event, kind)), "house_rule")


def usual_rulings(deal: Deal) -> set[tuple[int, str]]:
    """Return what the table's own trackers rule in this deal, each as `_at_its_card` has it."""
    view = deal.view(None)
    if view.usual_belots and view.usual_declarations:
        return set()
    events = with_usual_trackers(deal).events
    places = (place for place, event in enumerate(events) if type(event) in _TOPICS)
    return {_at_its_card(events[: place + 1]) for place in places}


def _at_its_card(past: Sequence[ev.Event]) -> tuple[int, str]:
    """Return the number of cards before the last event of `past`, and that event as text."""
    return sum(isinstance(event, ev.CardPlayed) for event in past), ev.event_text(past[-1])


def house_ruling_lines(
    past: Sequence[ev.Event], rule: str, rules: Rules, usual: set[tuple[int, str]]
) -> list[str]:
    """Return the ruling that the last event of `past` makes, and then its causes."""
    template = _("The house rule {rule} says so.")
    if _at_its_card(past) in usual:
        template = _("The house rule {rule} says so, as the usual rules do.")
    by_rule = template.format(rule=printable(rule))
    match event := past[-1]:
        case ev.BelotAnnounced():
            ruling = say(_("{seat}'s belot in {suit} scores {n}."), event, n=BELOT_POINTS)
        case ev.BelotLost():
            ruling = say(_("{seat}'s belot in {suit} is lost."), event)
            return [ruling, f"{narrate(event)}.", _moment(past), by_rule]
        case ev.DeclarationsCompared():
            ruling = say(_("Declarations score {points}."), event)
            return [ruling, _moment(past), *_comparison_lines(event, past, rules), by_rule]
        case _:
            ruling = f"{printable(narrate(event))}."
    return [ruling, _moment(past), by_rule]


def _moment(past: Sequence[ev.Event]) -> str:
    card = next((event for event in reversed(past) if isinstance(event, ev.CardPlayed)), None)
    if card is None:
        return _("This came before the first card.")
    return say(_("This came after {seat} played {card}, in trick {trick}."), card)


def _comparison_lines(
    event: ev.DeclarationsCompared, past: Sequence[ev.Event], rules: Rules
) -> Iterator[str]:
    announced = Counter((e.seat, e.kind) for e in past if isinstance(e, ev.DeclarationAnnounced))
    announced.subtract((shown.seat, shown.kind) for shown in event.declarations)
    for seat, kind in announced.elements():
        yield say(_("{seat} announced a {kind} that is not compared."), seat=seat, kind=kind)
    for contest in event.cause:
        yield from contest_lines(contest, rules)
    yield from (f"{verdict_on(declaration)}." for declaration in event.declarations)


def oddities(deal: Deal) -> Iterator[tuple[str, tuple[Seat, ...]]]:
    """Yield a warning for each thing in a played deal that hints at a bug in a timing rule.

    Each comes with the seats that may know it.
    """
    assert deal.contract
    held = {
        (seat, card.suit)
        for seat, hand in deal.dealt.items()
        for card in cards_of(belot.belot_cards(deal.contract.contract.code, mask_of(hand)))
    }
    events = deal.events
    settled = Counter(
        (e.seat, e.suit) for e in events if isinstance(e, ev.BelotAnnounced | ev.BelotLost)
    )
    for seat, suit in sorted(held | settled.keys()):
        if (seat, suit) not in held:
            template = _("{seat} held no belot in {suit}, but a house rule ruled on one.")
        elif not settled[seat, suit]:
            template = _("{seat}'s belot in {suit} was neither announced nor lost.")
        elif settled[seat, suit] > 1:
            template = _("{seat}'s belot in {suit} was ruled on {times} times.")
        else:
            continue
        yield say(template, seat=seat, suit=suit, times=settled[seat, suit]), (seat,)
    kinds = [
        type(e) for e in events if type(e) in (ev.DeclarationAnnounced, ev.DeclarationsCompared)
    ]
    if kinds and kinds[-1] is ev.DeclarationAnnounced:
        yield _("A declaration was announced, but no comparison followed."), SEATS
