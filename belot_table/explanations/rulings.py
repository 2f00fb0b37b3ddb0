"""Why each ruling fell as it did, told from the causes that the listeners recorded."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from ..language import _
from ..notation.names import naming, say
from ..notation.words import PLAYERS, SEATS, Players, Seat
from ..rules import scoring
from ..rules.options import Rules, options_of
from ..scenario.runner import Replay, unapplied_lines
from ..scenario.sketches import filled_in
from ..table import events as ev
from ..table.deal import Deal
from ..table.match import Match
from ..table.sheet import Sheet
from . import claims
from .arithmetic import outcome_line, rounding_lines, staying_lines, sum_lines
from .caveats import doubt
from .contests import comparison_lines
from .narration import cited, narrate
from .turning_points import turning_points

_GOES_ON = {scoring.AFTER_CAPOT: "capot_can_end_match", scoring.WROTE_NOTHING: "winner_must_score"}


@frozen
class Explanation:
    """A ruling and its chain of causes."""

    topic: str
    """`belot`, `declaration`, `claim`, `comparison`, `outcome`, `rounding`, `swing`, `match`,
    `house_rule`, `illegal`, or from an analysis `mistake` or `unlucky`."""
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
    with naming(players_of(game)):
        return _explain(game)


def players_of(game: Replay | Match | Deal) -> Players:
    return game.scenario.players if isinstance(game, Replay) else PLAYERS.get()


def _explain(game: Replay | Match | Deal) -> list[Explanation]:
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


def _with_doubts(found: list[Explanation], result: Replay) -> Iterator[Explanation]:
    scripts, events = result.scenario.deals, result.events
    for each in found:
        ruling = result.illegal if result.illegal and each.topic == "illegal" else events[each.seq]
        mark = doubt(ruling, filled_in([scripts[each.deal - 1]]))
        marks = [mark] if mark else []
        if each.topic == "rounding" and scripts[each.deal - 1].totals:
            marks += unapplied_lines(result.scenario)
        yield evolve(each, causes=(*each.causes, *marks))


def _rulings(
    event: ev.Event, deal: Sequence[ev.Event], rules: Rules
) -> Iterator[tuple[str, list[str], tuple[Seat, ...]]]:
    match event:
        case ev.BelotAnnounced() | ev.BelotLost():
            yield (
                "belot",
                claims.belot_lines(event, rules),
                (event.seat,) if event.secret else SEATS,
            )
        case ev.DeclarationAnnounced():
            yield "declaration", claims.announcement_lines(event, rules), SEATS
        case ev.DeclarationWithheld():
            yield "declaration", claims.withholding_lines(event), (event.seat,)
        case ev.ClaimRefused():
            yield "claim", claims.refusal_lines(event, rules), (event.seat,)
        case ev.DeclarationsCompared():
            yield "comparison", comparison_lines(event, rules), SEATS
        case ev.DealScored(cause=None):
            yield "outcome", [f"{narrate(event)}.", *staying_lines(event.hanging)], SEATS
        case ev.DealScored(cause=Sheet() as sheet):
            yield "outcome", [outcome_line(sheet), *sum_lines(event, sheet)], SEATS
            yield "rounding", [say(_("{points} is written."), event), *rounding_lines(sheet)], SEATS
            yield from (("swing", *swing) for swing in turning_points(sheet, deal))
            if not isinstance(deal[-1], ev.MatchWon) and (why := _goes_on(event, sheet, rules)):
                yield "match", [say(_("The match goes on at {score}."), event), why], SEATS
        case ev.MatchWon():
            yield "match", [f"{narrate(event)}.", *_won(deal, rules)], SEATS
        case ev.MoveAllowed():
            yield "house_rule", [f"{narrate(event)}."], (event.seat,)


def _goes_on(scored: ev.DealScored, sheet: Sheet, rules: Rules) -> str | None:
    if sheet.ending_rule:
        return _("The house rule {rule} says so.").format(rule=sheet.ending_rule)
    why = scoring.match_standing(scored.score, sheet.points, any(sheet.capot), options_of(rules))
    if why in _GOES_ON:
        return f"{cited(_GOES_ON[why], getattr(rules, _GOES_ON[why]))}."
    return _("The scores are level.") if why == scoring.LEVEL else None


def _won(deal: Sequence[ev.Event], rules: Rules) -> Iterator[str]:
    sheet = next(event.cause for event in deal if isinstance(event, ev.DealScored))
    if sheet and sheet.ending_rule:
        yield _("The house rule {rule} says so.").format(rule=sheet.ending_rule)
        return
    yield f"{cited('target', rules.target)}."
    if sheet and any(sheet.capot):
        yield f"{cited('capot_can_end_match', rules.capot_can_end_match)}."
