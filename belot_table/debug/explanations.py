"""Why each ruling fell as it did, told from the causes that the listeners recorded."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from ..errors import listed
from ..rules.options import Rules
from ..rules.scoring import BELOT_POINTS, outcome_of
from ..scenario.model import Scenario
from ..scenario.runner import Replay
from ..scenario.sketches import filled_in
from ..table import events as ev
from ..table.cards import Card, pretty
from ..table.deal import Deal
from ..table.match import Match
from ..table.moves import IllegalMove
from ..table.records import Contest, Declaration
from ..table.sheet import Sheet
from ..table.words import (
    SEATS,
    Bid,
    Claim,
    Decider,
    IllegalReason,
    LossReason,
    Manner,
    Outcome,
    RefusalReason,
    Seat,
)
from .arithmetic import outcome_line, rounding_lines, sheet_rows
from .narration import REFUSALS, contract_name, declaration_text, narrate

_OUTCOMES = tuple(Outcome)
_OF_TURN = (IllegalReason.OUT_OF_TURN, IllegalReason.WRONG_PHASE)


@frozen
class Explanation:
    """A ruling and its chain of causes."""

    topic: str
    """`belot`, `declaration`, `claim`, `comparison`, `outcome`, `rounding`, `swing`, `match`,
    `illegal`, or from an analysis `mistake` or `unlucky`."""
    deal: int
    """The deal's number, from 1."""
    seq: int
    """The place in the game's whole log of the event that it explains, or follows."""
    ruling: str
    causes: tuple[str, ...] = ()
    seen_by: tuple[Seat, ...] = SEATS
    """The seats that may know this."""

    def __str__(self) -> str:
        return " ".join((self.ruling, *self.causes))


def deals_of(game: Replay | Match | Deal) -> tuple[Deal, ...]:
    table = game.match if isinstance(game, Replay) else game
    return (table,) if isinstance(table, Deal) else table.deals


def failing_deal(result: Replay) -> int | None:
    """The number of the deal of the first failure, unless a match as a whole may be at fault."""
    if not result.failures or result.scenario.expect:
        return None
    return sum(script.place <= result.failures[0].place for script in result.scenario.deals)


def explain(game: Replay | Match | Deal) -> list[Explanation]:
    """Every ruling of a game, in order."""
    deals, found, start = deals_of(game), [], 0
    for number, deal in enumerate(deals, 1):
        events = deal.events
        for place, event in enumerate(events):
            for topic, (ruling, *causes), seen_by in _rulings(event, events, deal.rules):
                found.append(Explanation(topic, number, start + place, ruling, (*causes,), seen_by))
        start += len(events)
    if isinstance(game, Replay) and game.illegal:
        refused = game.illegal
        seen_by = (refused.seat,) if refused.seat else SEATS
        found.append(Explanation("illegal", len(deals), start - 1, str(refused), (), seen_by))
    return list(_with_doubts(found, game)) if isinstance(game, Replay) else found


def sketch_note(scenario: Scenario) -> str | None:
    """What must be said beside anything that is shown of a sketch."""
    counts = filled_in(scenario.deals)
    if not counts:
        return None
    return (
        f"This is a sketch, and cards that it does not give were filled in ({_shares(counts)}). "
        "What rests on them may be otherwise in the real deal."
    )


def _shares(counts: dict[Seat, int]) -> str:
    return ", ".join(f"{seat.full_name} {number}" for seat, number in counts.items())


def _with_doubts(found: list[Explanation], result: Replay) -> Iterator[Explanation]:
    """Mark the rulings that other cards, in place of those filled in, could change."""
    scripts, events = result.scenario.deals, result.events
    for each in found:
        counts = filled_in([scripts[each.deal - 1]])
        seats = _hands_behind(events[each.seq], result.illegal if each.topic == "illegal" else None)
        if doubted := {seat: counts[seat] for seat in seats if seat in counts}:
            doubt = f"This rests on cards that were filled in for the sketch ({_shares(doubted)})."
            each = evolve(each, causes=(*each.causes, doubt))
        yield each


def _hands_behind(event: ev.Event, illegal: IllegalMove | None) -> tuple[Seat, ...]:
    if illegal:
        of_hand = isinstance(illegal.move, Card) and illegal.reason not in _OF_TURN
        return (illegal.seat,) if of_hand and illegal.seat else ()
    match event:
        case ev.DeclarationsCompared():
            return SEATS
        case (
            ev.DeclarationAnnounced()
            | ev.DeclarationWithheld()
            | ev.ClaimRefused(reason=RefusalReason.NOT_HELD)
        ):
            return (event.seat,)
    return ()


def _rulings(
    event: ev.Event, deal: Sequence[ev.Event], rules: Rules
) -> Iterator[tuple[str, list[str], tuple[Seat, ...]]]:
    match event:
        case ev.BelotAnnounced() | ev.BelotLost():
            yield "belot", _belot(event, rules), (event.seat,) if event.secret else SEATS
        case ev.DeclarationAnnounced():
            when = rules.compare_after.replace("_", " ")
            cause = f"Its cards stay hidden until after the {when} {_by(rules, 'compare_after')}."
            yield "declaration", [f"{narrate(event)} with the first card.", cause], SEATS
        case ev.DeclarationWithheld():
            yield "declaration", _withheld(event), (event.seat,)
        case ev.ClaimRefused():
            yield "claim", _refused(event, rules), (event.seat,)
        case ev.DeclarationsCompared():
            yield "comparison", _comparison(event, rules), SEATS
        case ev.DealScored(cause=None):
            kept = [f"The {event.hanging} hanging points stay."] if event.hanging else []
            yield "outcome", [f"{narrate(event)}.", *kept], SEATS
        case ev.DealScored(cause=Sheet() as sheet):
            yield "outcome", _outcome(event, sheet), SEATS
            yield "rounding", [f"{event.points} is written.", *rounding_lines(event, sheet)], SEATS
            yield from _swings(event, sheet, deal)
            if max(event.score) >= rules.target and not isinstance(deal[-1], ev.MatchWon):
                cause = "A capot can't end it." if any(sheet.capot) else "The scores are level."
                yield "match", [f"The match goes on at {event.score}.", cause], SEATS
        case ev.MatchWon():
            cause = f"They lead with {rules.target} or more {_by(rules, 'target')}."
            yield "match", [f"{narrate(event)}.", cause], SEATS


def _by(rules: Rules, option: str) -> str:
    return f"({option}: {str(getattr(rules, option)).lower()})"


def _belot(event: ev.BelotAnnounced | ev.BelotLost, rules: Rules) -> list[str]:
    who, sign, play = event.seat.full_name, event.suit.symbol, event.cause
    lost = isinstance(event, ev.BelotLost)
    how = "led" if play.manner is Manner.LED else "played"
    on = "" if play.manner is Manner.LED else f", on a {play.lead.suit[:-1]} lead"
    if isinstance(event, ev.BelotLost) and event.reason is LossReason.SILENT:
        rule = f"{who} said nothing, and the second card can't bring it back."
    elif play.manner is Manner.RUFFED:
        rule = f"A ruff {'loses' if lost else 'keeps'} the belot {_by(rules, 'belot_on_ruff')}."
    elif play.manner is Manner.DISCARDED:
        rule = "In all trumps, a card discarded on another suit loses the belot under any rules."
    else:
        rule = "A card that is led, or follows its own suit, announces the belot."
    verdict = "is lost" if lost else f"scores {BELOT_POINTS}"
    return [
        f"{who}'s belot in {event.suit} {verdict}.",
        f"{who} held K{sign} and Q{sign}.",
        f"The first of them, {play.card.pretty}, was {how} in trick {event.trick}{on}.",
        rule,
    ]


def _withheld(event: ev.DeclarationWithheld) -> list[str]:
    who = event.seat.full_name
    return [
        f"{who}'s {event.kind} ({pretty(event.cause.held[0])}) does not score.",
        f"{who} did not name it with the first card, {event.cause.card.pretty}; later is too late.",
    ]


def _refused(event: ev.ClaimRefused, rules: Rules) -> list[str]:
    who, card, belot = event.seat.full_name, event.cause.card, event.claim is Claim.BELOT
    ruling = (
        f"{who}'s claim of a {event.claim} with {card.pretty} in trick {event.trick} is refused."
    )
    held = listed(map(pretty, event.cause.held), "and") if event.cause.held else "nothing"
    causes = {
        RefusalReason.NO_TRUMPS: "No trumps has no declarations and no belots.",
        RefusalReason.NOT_HELD: (
            f"{card.pretty} is not one of a king and queen of a suit that {who} held together."
            if belot
            else f"{who} could declare {held}, and each word must name one of those as it is."
        ),
        RefusalReason.NOT_TRUMP: f"A belot must be in trumps, and {card.suit} are not.",
        RefusalReason.TOO_LATE: (
            "This is the second of the two cards, and the first has settled the belot."
            if belot
            else "Declarations are announced with a player's first card, and later is too late."
        ),
        RefusalReason.RUFFED: f"The card ruffs {_by(rules, 'belot_on_ruff')}.",
        RefusalReason.SHARED_CARD: f"The four has taken a card of it {_by(rules, 'shared_cards')}.",
    }
    return [ruling, causes.get(event.reason, f"In all trumps, {REFUSALS[event.reason]}.")]


def _comparison(event: ev.DeclarationsCompared, rules: Rules) -> list[str]:
    if not event.cause:
        return ["No declarations score.", "Nobody announced one with their first card."]
    lines = [
        f"Declarations score {event.points}.",
        f"They were compared after trick {event.trick} {_by(rules, 'compare_after')}.",
    ]
    if len({each.kind is Claim.FOUR for each in event.declarations}) == 2:
        how = "in one contest" if rules.comparison == "joint" else "in two separate contests"
        lines.append(f"Fours and sequences meet {how} {_by(rules, 'comparison')}.")
        lines += _shared_cards(event.declarations, rules)
    for contest in event.cause:
        lines += _contest(contest, rules)
    for each in event.declarations:
        verdict = f"scores {each.points}" if each.counts else "does not count"
        lines.append(f"{declaration_text(each)} {verdict}.")
    return lines


def _shared_cards(shown: Sequence[Declaration], rules: Rules) -> list[str]:
    cards = [card for each in shown for card in each.cards]
    twice = [card for card in dict.fromkeys(cards) if cards.count(card) > 1]
    if twice:
        return [f"{pretty(twice)} may serve in a four and a sequence {_by(rules, 'shared_cards')}."]
    if not rules.shared_cards:
        return [f"A card of a four can't also serve in a sequence {_by(rules, 'shared_cards')}."]
    return []


def _contest(contest: Contest, rules: Rules) -> list[str]:
    """Each line of the comparison, down to the one that decided."""
    if contest.decided_by is Decider.UNOPPOSED:
        return [f"{declaration_text(contest.best[0])} is unopposed."]
    ours, theirs = contest.best
    if contest.winner is theirs.seat.team:
        ours, theirs = theirs, ours
    lines = [f"{declaration_text(ours)} meets {declaration_text(theirs)}."]
    for line, decides, fails in _ladder(ours, theirs, rules):
        if line is contest.decided_by:
            return [*lines, f"{decides}, so {contest.winner} win."]
        lines.append(f"{fails}.")
    return [*lines, "Nothing separates them, so neither side scores."]


def _ladder(
    ours: Declaration, theirs: Declaration, rules: Rules
) -> Iterator[tuple[Decider, str, str]]:
    """The wording of each line for when it decides, and for when it does not."""
    both = "fours" if ours.kind is Claim.FOUR else "sequences"
    yield Decider.FOUR, "A four beats a sequence", f"Both are {both}"
    yield (
        Decider.POINTS,
        f"{ours.points} points beat {theirs.points}",
        f"Both are worth {ours.points}",
    )
    if ours.kind is Claim.FOUR:
        by = _by(rules, "rank_breaks_fours")
        yield Decider.RANK, f"Fours rank A, 10, K, Q {by}", f"Their rank does not count {by}"
        return
    if ours.kind is Claim.QUINTE and len(ours.cards) != len(theirs.cards):
        by = _by(rules, "longer_run_wins")
        yield Decider.LENGTH, f"The longer run is better {by}", f"Length does not count {by}"
    top, other = ours.cards[-1].pretty, theirs.cards[-1].pretty
    yield Decider.TOP_CARD, f"The top card {top} is above {other}", "Their top cards are equal"
    by = _by(rules, "trump_breaks_tie")
    no_trump = "Neither is the one trump suit" if rules.trump_breaks_tie else "Trumps don't count"
    yield Decider.TRUMP, f"The trump suit breaks the tie {by}", f"{no_trump} {by}"


def _outcome(scored: ev.DealScored, sheet: Sheet) -> list[str]:
    rows = [row for row in sheet_rows(scored) if row[0] not in ("Raw total", "Written", "Score")]
    lines = [outcome_line(scored, sheet)]
    for team in (sheet.declarers, sheet.declarers.other):
        parts = [f"{label.lower()} {pair.of(team)}" for label, pair in rows if pair.of(team)]
        lines.append(f"{team}: {' + '.join(parts) or 'nothing'} = {scored.raw.of(team)}.")
    if sheet.contract is Bid.NO_TRUMPS:
        lines.append(f"In {contract_name(sheet.contract)} there are no declarations or belots.")
    return [*lines, "Raw totals decide the outcome; rounded ones never do."]


def _swings(
    scored: ev.DealScored, sheet: Sheet, deal: Sequence[ev.Event]
) -> Iterator[tuple[str, list[str], tuple[Seat, ...]]]:
    """What changed the outcome: lost belots, and the defenders' declarations."""
    declarers, defenders = sheet.declarers, sheet.declarers.other

    def otherwise(ours: int, theirs: int) -> list[str]:
        ours, theirs = scored.raw.of(declarers) + ours, scored.raw.of(defenders) + theirs
        outcome = _OUTCOMES[outcome_of(ours, theirs)]
        text = f"{declarers} would have {ours} against {theirs}: {outcome}, not {scored.outcome}."
        return [] if outcome is scored.outcome else [text]

    for team in (declarers, defenders):
        lost = [e for e in deal if isinstance(e, ev.BelotLost) and e.seat.team is team]
        gain = BELOT_POINTS * len(lost)
        if changed := otherwise(*((gain, 0) if team is declarers else (0, gain))):
            names = listed((f"{e.seat.full_name}'s lost belot in {e.suit}" for e in lost), "and")
            holders = {event.seat for event in lost}
            lines = [f"{names} changed the outcome.", f"With {gain} more for {team}, {changed[0]}"]
            yield "swing", lines, (*holders,) if len(holders) == 1 else ()
    declared = scored.declarations.of(defenders)
    if changed := otherwise(0, -declared):
        ruling = f"The defenders' declarations of {declared} changed the outcome."
        yield "swing", [ruling, f"Without them, {changed[0]}"], SEATS
