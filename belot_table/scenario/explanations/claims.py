"""Explain why a belot or a declaration scores, is lost or is refused.

Each function returns sentences about one event: first the ruling, and then its causes. They rest
on the event's `cause` and the usual rules, so `house_rulings` explains what a house rule gives.
"""

from ...rules.options import Rules
from ...rules.scoring import BELOT_POINTS
from ...support.errors import listed
from ...support.language import N_, _
from ...table import events as ev
from ...table.notation.cards import pretty
from ...table.notation.names import lead_name, say
from ...table.notation.words import Claim, LossReason, Manner, RefusalReason
from .narration import rule_line

_REFUSALS = {
    RefusalReason.NO_TRUMPS: N_("No trumps has no declarations and no belots."),
    RefusalReason.NOT_HELD: N_(
        "{seat} could declare {held}, and each word must name one of those as it is."
    ),
    RefusalReason.TOO_LATE: N_(
        "Declarations are announced with a player's first card, and later is too late."
    ),
}
_BELOT_REFUSALS = _REFUSALS | {
    RefusalReason.NOT_HELD: N_(
        "{card} is not one of a king and queen of a suit that {seat} held together."
    ),
    RefusalReason.NOT_TRUMP: N_("A belot must be in trumps, and {suit} are not."),
    RefusalReason.TOO_LATE: N_(
        "This is the second of the two cards, and the first has settled the belot."
    ),
    RefusalReason.DISCARDED: N_("In all trumps, the card is thrown on another suit."),
}
_OPTIONS = {RefusalReason.RUFFED: "belot_on_ruff", RefusalReason.SHARED_CARD: "shared_cards"}


def manner_rule(manner: Manner, rules: Rules) -> str:
    """State what becomes of a belot whose first card is played in this manner."""
    if manner is Manner.RUFFED:
        return rule_line("belot_on_ruff", rules)
    if manner is Manner.DISCARDED:
        return _("In all trumps, a card discarded on another suit loses the belot under any rules.")
    return _("A card that is led, or follows its own suit, announces the belot.")


def belot_lines(event: ev.BelotAnnounced | ev.BelotLost, rules: Rules) -> list[str]:
    play, lost = event.cause, isinstance(event, ev.BelotLost)
    assert play
    if isinstance(event, ev.BelotLost) and event.reason is LossReason.SILENT:
        rule = say(_("{seat} said nothing, and the second card can't bring it back."), event)
    else:
        rule = manner_rule(play.manner, rules)
    lines = (
        _("{seat}'s belot in {suit} is lost.")
        if lost
        else _("{seat}'s belot in {suit} scores {n}."),
        _("{seat} held K{sign} and Q{sign}."),
        _("The first of them, {card}, was led in trick {trick}.")
        if play.manner is Manner.LED
        else _("The first of them, {card}, was played in trick {trick}, on a {lead} lead."),
    )
    sign, lead = event.suit.symbol, lead_name(play.lead.suit)
    named = {"n": BELOT_POINTS, "sign": sign, "card": play.card, "lead": lead}
    return [*(say(line, event, **named) for line in lines), rule]


def announcement_lines(event: ev.DeclarationAnnounced, rules: Rules) -> list[str]:
    ruling = say(_("{seat} announces a {kind} with the first card."), event)
    return [ruling, rule_line("compare_after", rules)]


def withholding_lines(event: ev.DeclarationWithheld) -> list[str]:
    assert event.cause
    lines = (
        _("{seat}'s {kind} ({cards}) does not score."),
        _("{seat} did not name it with the first card, {card}; later is too late."),
    )
    return [say(line, event, cards=event.cause.held[0], card=event.cause.card) for line in lines]


def refusal_lines(event: ev.ClaimRefused, rules: Rules) -> list[str]:
    assert event.cause
    is_belot, card, held = event.claim is Claim.BELOT, event.cause.card, event.cause.held
    if card is None:
        ruling = say(_("{seat}'s claim of a {claim} in trick {trick} is refused."), event)
        return [ruling, _("It was said with no card, and a claim counts only with one.")]
    template = _("{seat}'s claim of a {claim} with {card} in trick {trick} is refused.")
    ruling = say(template, event, card=card)
    if option := _OPTIONS.get(event.reason):
        return [ruling, rule_line(option, rules)]
    cause = _((_BELOT_REFUSALS if is_belot else _REFUSALS)[event.reason])
    if event.reason is RefusalReason.NOT_HELD and not (held or is_belot):
        cause = _("{seat} could declare nothing.")
    named = held and listed(map(pretty, held), _("and"))
    return [ruling, say(cause, event, card=card, suit=card.suit, held=named)]
