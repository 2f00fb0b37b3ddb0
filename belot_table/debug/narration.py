"""Each event in one sentence."""

from collections.abc import Iterable, Iterator

from ..table import events as ev
from ..table.cards import pretty
from ..table.records import Declaration
from ..table.words import Bid, LossReason, Outcome, RefusalReason

_LOSSES = {
    LossReason.RUFFED: "its first card ruffed",
    LossReason.DISCARDED: "its first card was thrown on another suit",
    LossReason.SILENT: "nothing was said",
}
REFUSALS = {
    RefusalReason.NO_TRUMPS: "there is none in no trumps",
    RefusalReason.NOT_HELD: "it is not held",
    RefusalReason.NOT_TRUMP: "the suit is not trumps",
    RefusalReason.TOO_LATE: "it comes too late",
    RefusalReason.RUFFED: "the card ruffs",
    RefusalReason.DISCARDED: "the card is thrown on another suit",
    RefusalReason.SHARED_CARD: "a four has taken one of its cards",
}


def contract_name(contract: Bid) -> str:
    return contract.replace("-", " ")


def contract_text(event: ev.ContractSet) -> str:
    doubling = {1: "", 2: ", contra", 4: ", recontra"}[event.multiplier]
    return f"{contract_name(event.contract)} by {event.declarer.full_name}{doubling}"


def declaration_text(declaration: Declaration) -> str:
    return f"{declaration.seat.full_name}'s {declaration.kind} ({pretty(declaration.cards)})"


def narrate(event: ev.Event) -> str:
    who = getattr(getattr(event, "seat", None), "full_name", "")
    match event:
        case ev.DealStarted():
            return f"{event.dealer.full_name} deals"
        case ev.CardsDealt():
            return f"{who} is dealt {pretty(event.cards)}"
        case ev.BidMade():
            return f"{who} says {contract_name(event.bid)}"
        case ev.ContractSet():
            return f"The contract is {contract_text(event)}"
        case ev.CardPlayed():
            return f"{who} plays {event.card.pretty}"
        case ev.DeclarationAnnounced():
            return f"{who} announces a {event.kind}"
        case ev.DeclarationWithheld():
            return f"{who} withholds a {event.kind}"
        case ev.BelotAnnounced():
            return f"{who} announces the belot in {event.suit}"
        case ev.BelotLost():
            return f"{who} loses the belot in {event.suit}: {_LOSSES[event.reason]}"
        case ev.ClaimRefused():
            return f"{who}'s claim of a {event.claim} is refused: {REFUSALS[event.reason]}"
        case ev.TrickWon():
            return f"{who} wins trick {event.trick}, worth {event.points}"
        case ev.DeclarationsCompared() if not event.declarations:
            return "No declarations to compare"
        case ev.DeclarationsCompared():
            return f"Declarations score {event.points} ({', '.join(event.decided_by)})"
        case ev.BonusAwarded():
            return f"{who} gets {event.points} by a house rule: {event.reason}"
        case ev.DealScored(outcome=Outcome.PASSED):
            return "All four pass, and the deal is not played"
        case ev.DealScored():
            return f"The deal is {event.outcome}: {event.points} is written"
        case ev.MatchWon():
            return f"{event.team} win the match, {event.score}"
    return repr(event)


def by_deal(events: Iterable[ev.Event]) -> Iterator[list[ev.Event]]:
    """A match's log, cut into its deals."""
    deal: list[ev.Event] = []
    for event in events:
        if isinstance(event, ev.DealStarted) and deal:
            yield deal
            deal = []
        deal.append(event)
    yield deal
