"""Put one event, one rule option or one refused move into a sentence.

A sentence that rests on an option is a `Cited`: it names the setting in brackets for programmers,
and also has a plain form for players.
"""

from ...rules.option_fields import Value, value_text
from ...rules.options import OPTIONS, Rules, nearest_profile
from ...support.errors import printable
from ...support.language import N_, _, spoken
from ...table import events as ev
from ...table.notation.citations import Cited, say_citing
from ...table.notation.moves import IllegalMove
from ...table.notation.names import decider_name, say
from ...table.notation.words import LossReason, Outcome, RefusalReason
from ...table.records import Declaration

_SENTENCES: dict[type[ev.Event], str] = {
    ev.DealStarted: N_("{dealer} deals"),
    ev.CardsDealt: N_("{seat} is dealt {cards}"),
    ev.BidMade: N_("{seat} says {bid}"),
    ev.CardPlayed: N_("{seat} plays {card}"),
    ev.HandLaidDown: N_("{seat} lays the hand down: {cards}"),
    ev.DeclarationAnnounced: N_("{seat} announces a {kind}"),
    ev.DeclarationWithheld: N_("{seat} withholds a {kind}"),
    ev.BelotAnnounced: N_("{seat} announces the belot in {suit}"),
    ev.TrickWon: N_("{seat} wins trick {trick}, worth {points}"),
    ev.BonusAwarded: N_("{seat} gets {points} by a house rule: {reason}"),
    ev.DealScored: N_("The deal is {outcome}: {points} is written"),
    ev.MoveAllowed: N_("{seat}'s {move} is legal only by the house rule {rule}"),
    ev.MatchWon: N_("{team} win the match, {score}"),
}
CONTRACT_SENTENCES = {
    1: N_("{contract} by {declarer}"),
    2: N_("{contract} by {declarer}, contra"),
    4: N_("{contract} by {declarer}, recontra"),
}
_LOSSES = {
    LossReason.RUFFED: N_("its first card ruffed"),
    LossReason.DISCARDED: N_("its first card was thrown on another suit"),
    LossReason.SILENT: N_("nothing was said"),
    LossReason.HOUSE_RULE: N_("a house rule says so"),
}
_LOSSES_AT_ANY_CARD = _LOSSES | {
    LossReason.RUFFED: N_("its card ruffed"),
    LossReason.DISCARDED: N_("its card was thrown on another suit"),
}
"""A house rule may settle a belot at another card than its first."""
_REFUSALS = {
    RefusalReason.NO_CARD: N_("it is said with no card"),
    RefusalReason.HOUSE_RULE: N_("a house rule says so"),
    RefusalReason.NO_TRUMPS: N_("there is none in no trumps"),
    RefusalReason.NOT_HELD: N_("it is not held"),
    RefusalReason.NOT_TRUMP: N_("the suit is not trumps"),
    RefusalReason.TOO_LATE: N_("it comes too late"),
    RefusalReason.RUFFED: N_("the card ruffs"),
    RefusalReason.DISCARDED: N_("the card is thrown on another suit"),
    RefusalReason.SHARED_CARD: N_("a four has taken one of its cards"),
}


def narrate(event: ev.Event) -> str:
    """Return a sentence that tells the event, without a full stop. A user's own event gives its
    name and fields."""
    match event:
        case ev.ContractSet():
            return say(_("The contract is {contract}"), contract=contract_text(event))
        case ev.BelotLost():
            losses = _LOSSES if event.cause and event.cause.is_first else _LOSSES_AT_ANY_CARD
            why = _(losses[event.reason])
            return say(_("{seat} loses the belot in {suit}: {why}"), event, why=why)
        case ev.ClaimRefused():
            why = say(_(_REFUSALS[event.reason]), event)
            return say(_("{seat}'s claim of a {claim} is refused: {why}"), event, why=why)
        case ev.DeclarationsCompared() if not event.declarations:
            return _("No declarations to compare")
        case ev.DeclarationsCompared(decided_by=()):
            return say(_("Declarations score {points}"), event)
        case ev.DeclarationsCompared():
            lines = ", ".join(map(decider_name, event.decided_by))
            whole = say(_("Declarations score {points} ({lines})"), event, lines=lines)
            # In English, the deciding lines go by their names in the code.
            bare = say(_("Declarations score {points}"), event) if spoken() == "en" else whole
            return Cited(whole, bare, event.decided_by)
        case ev.DealScored(outcome=Outcome.PASSED):
            return _("All four pass, and the deal is not played")
        case ev.DealScored(outcome=Outcome.WRITTEN):
            return say(_("Only the sheet is known, and it has {points}"), event)
    kind = next((kind for kind in type(event).__mro__ if kind in _SENTENCES), None)
    return say(_(_SENTENCES[kind]), event) if kind else printable(ev.event_text(event))


def contract_text(event: ev.ContractSet) -> str:
    return say(_(CONTRACT_SENTENCES[event.multiplier]), event)


def verdict_on(shown: Declaration) -> str:
    """Say whether a declaration scores, once it has been compared."""
    if shown.counts:
        return say(_("{seat}'s {kind} ({cards}) scores {points}"), shown)
    return say(_("{seat}'s {kind} ({cards}) does not count"), shown)


def cited(option: str, value: Value, sentence: str = "") -> Cited:
    """Return the option's own sentence, or another that rests on it, with the setting in
    brackets."""
    text, setting = sentence or OPTIONS[option].sentence(value), f"{option}: {value_text(value)}"
    return Cited(f"{text} ({setting})", text, (setting,))


def full_stop(clause: str) -> Cited:
    return say_citing("{clause}.", clause=clause)


def rule_line(option: str, rules: Rules) -> Cited:
    """Return the sentence for the value that the option has in these rules, with its citation."""
    return full_stop(cited(option, getattr(rules, option)))


def profile_name(profile: str) -> Cited:
    """Return a rule profile's name. If it is translated, the name to type follows in brackets."""
    name = {"arena": _("arena"), "classic": _("classic")}[profile]
    return Cited(name if name == profile else f"{name} ({profile})", name)


def rules_text(rules: Rules) -> str:
    """Describe the rules as the nearest profile, and a sentence for each change from it."""
    profile, changes = nearest_profile(rules)
    sentences = [OPTIONS[name].sentence(value) for name, value in changes.items()]
    return ". ".join([_("Rules: {rules}").format(rules=profile_name(profile).plain), *sentences])


def otherwise_line(profile: str) -> Cited:
    return say_citing(_("The {profile} rules rule otherwise."), profile=profile_name(profile))


def refusal_text(refused: IllegalMove, text: str) -> Cited:
    """Return a refusal's message or its `cause`, given as `text`, with its form for a player."""
    return text if isinstance(text, Cited) else Cited(text, text, (refused.reason,))
