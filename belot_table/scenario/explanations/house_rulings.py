"""Explain an event that a house rule gave: what was ruled, when, and by which rule.

Only the rule's code knows why it ruled so. These sentences therefore cite none of the usual rules
of timing, which it may have replaced.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...rules.options import Rules
from ...rules.scoring import BELOT_POINTS
from ...support.errors import printable
from ...support.language import _
from ...table import events as ev
from ...table.notation.names import say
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


def house_ruling_lines(past: Sequence[ev.Event], rule: str, rules: Rules) -> list[str]:
    """Return the ruling that the last event of `past` makes, and then its causes."""
    by_rule = _("The house rule {rule} says so.").format(rule=printable(rule))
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
