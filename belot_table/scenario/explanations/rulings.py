"""`explain` tells why each ruling of a game fell as it did.

It goes through the game's events, and turns the causes that the listeners recorded into
`Explanation`s. The sentences themselves come from the other modules of this package.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve, field, frozen

from ...rules import scoring
from ...rules.options import options_of
from ...support.language import _
from ...table import events as ev
from ...table.deal import Deal
from ...table.inspection import house_rule_behind, setup_of
from ...table.match import Match
from ...table.notation.cards import Card
from ...table.notation.citations import citations_in, plain
from ...table.notation.moves import IllegalMove
from ...table.notation.names import named_players, naming, say
from ...table.notation.words import SEATS, Outcome, Seat
from ..model import figures_of
from ..runner import Replay, replay_warnings
from ..sketches import filled_in
from . import claims
from .arithmetic import (
    hanging_lines,
    outcome_line,
    result_line,
    rounding_lines,
    staying_lines,
    sum_lines,
)
from .caveats import figures_warning, sketch_warning
from .contests import comparison_lines
from .house_rulings import house_ruling_lines, oddities, topic_of, usual_rulings
from .narration import narrate, refusal_text, rule_line
from .turning_points import turning_points

Tone = Literal["plain", "belot", "declaration", "lost", "mistake", "illegal"]
EVENT_TONES: dict[type[ev.Event], Tone] = {
    ev.BelotAnnounced: "belot",
    ev.DeclarationAnnounced: "declaration",
    **dict.fromkeys((ev.BelotLost, ev.DeclarationWithheld, ev.ClaimRefused), "lost"),
}
_TOPIC_TONES: dict[str, Tone] = {
    **dict.fromkeys(("belot", "belots"), "belot"),
    **dict.fromkeys(("comparison", "declarations"), "declaration"),
    **dict.fromkeys(("swing", "profile", "warning"), "lost"),
    **dict.fromkeys(("mistake", "unlucky"), "mistake"),
    "illegal": "illegal",
}
_GOES_ON = {scoring.AFTER_CAPOT: "capot_can_end_match", scoring.WROTE_NOTHING: "winner_must_score"}


@frozen
class Explanation:
    """An Explanation is one ruling with its chain of causes, all as sentences."""

    topic: str
    """The subject: `belot`, `declaration`, `claim`, `comparison`, `outcome`, `rounding`, `swing`,
    `match`, `house_rule`, `lay_down`, `illegal` or `warning`. An analysis adds `mistake` and
    `unlucky`, and a deal from memory `memory`, `declarations`, `belots`, `points` and `profile`."""
    deal: int
    """The deal's number, from 1."""
    seq: int
    """The place in the game's whole log of the event that it explains, or follows."""
    ruling: str
    causes: tuple[str, ...] = ()
    seen_by: tuple[Seat, ...] = SEATS
    """The seats that may know this."""
    tone: Tone = field(kw_only=True)
    """The kind of news that it is, which gives it its colour on a page."""
    question: str | None = field(default=None, kw_only=True)
    """The question that would do most to settle the ruling, in a deal from memory."""
    better: Card | None = field(default=None, kw_only=True)
    """The card that would have been better, in an analysis."""
    headline: str = field(init=False, repr=False)
    """The ruling as a player reads it, without its citations."""
    citations: tuple[str, ...] = field(init=False, repr=False)
    """The settings and reasons that it names in brackets, such as `belot_on_ruff: lost`."""

    @tone.default
    def _tone(self) -> Tone:
        return _TOPIC_TONES.get(self.topic, "plain")

    @headline.default
    def _headline(self) -> str:
        return plain(self.ruling)

    @citations.default
    def _citations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(citations_in(self.ruling, *self.causes)))

    def __str__(self) -> str:
        return " ".join((self.ruling, *self.causes))


def deals_of(game: Replay | Match | Deal) -> tuple[Deal, ...]:
    table = game.match if isinstance(game, Replay) else game
    return (table,) if isinstance(table, Deal) else table.deals


def failing_deal(result: Replay) -> int | None:
    """Return the number of the first failure's deal, unless the whole match may be at fault."""
    if not result.failures or result.scenario.expect:
        return None
    return sum(script.place <= result.failures[0].place for script in result.scenario.deals)


def explain(game: Replay | Match | Deal) -> list[Explanation]:
    """Return an explanation of every ruling of a game, in order.

    >>> from belot_table import loads, replay
    >>> [scenario] = loads("{contract: hearts by S, totals: {cards: {NS: 100}}}")
    >>> for explanation in explain(replay(scenario)):
    ...     print(explanation.ruling)
    NS bid hearts and took 100 against 62: made.
    NS 10 : EW 6 is written.
    """
    with naming(game.scenario.players if isinstance(game, Replay) else named_players()):
        explanations = _explain(deals_of(game))
        return list(
            _with_warnings(explanations, game) if isinstance(game, Replay) else explanations
        )


def _explain(deals: Sequence[Deal]) -> Iterator[Explanation]:
    start = 0
    for number, deal in enumerate(deals, 1):
        events, usual = deal.events, usual_rulings(deal) if deal.house_rules else set()
        for place, event in enumerate(events):
            if rule := house_rule_behind(deal, place):
                lines = house_ruling_lines(events[: place + 1], rule, deal.rules, usual)
                rulings = [(topic_of(event), lines, tuple(filter(event.seen_by, SEATS)))]
            else:
                rulings = list(_rulings(event, deal))
            for topic, (ruling, *causes), seen_by in rulings:
                explanation = Explanation(topic, number, start + place, ruling, (*causes,), seen_by)
                yield evolve(explanation, tone=EVENT_TONES.get(type(event), explanation.tone))
        start += len(events)


def _with_warnings(explanations: Iterator[Explanation], result: Replay) -> Iterator[Explanation]:
    """Add the refused move, and a warning wherever a ruling rests on less than a whole deal."""
    scripts, events = result.scenario.deals, result.events
    unapplied = replay_warnings(result.scenario)

    def warned(explanation: Explanation, ruled: ev.Event | IllegalMove) -> Explanation:
        script = scripts[explanation.deal - 1]
        warnings = [sketch_warning(ruled, filled_in([script]))]
        if explanation.topic == "rounding" and figures_of(script):
            warnings += unapplied
        return evolve(explanation, causes=(*explanation.causes, *filter(None, warnings)))

    yield from (warned(explanation, events[explanation.seq]) for explanation in explanations)
    if refused := result.illegal:
        deal, seen_by = len(result.match.deals), (refused.seat,) if refused.seat else SEATS
        text = refusal_text(refused, refused.message)
        yield warned(Explanation("illegal", deal, len(events) - 1, text, (), seen_by), refused)


def _rulings(event: ev.Event, deal: Deal) -> Iterator[tuple[str, list[str], tuple[Seat, ...]]]:
    """Yield each ruling that an event makes: its topic, its sentences and the seats that see it."""
    rules = deal.rules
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
        case ev.HandLaidDown():
            sure = _("The rest is sure however the other cards lie, so the table plays it out.")
            yield "lay_down", [f"{narrate(event)}.", sure], SEATS
        case ev.DeclarationsCompared():
            yield "comparison", comparison_lines(event, rules), SEATS
        case ev.DealScored(outcome=Outcome.PASSED):
            yield "outcome", [result_line(event), *staying_lines(event.hanging)], SEATS
        case ev.DealScored():
            written = say(_("{points} is written."), event)
            if sheet := event.cause:
                yield "outcome", [outcome_line(sheet), *sum_lines(event, sheet)], SEATS
                yield "rounding", [written, *rounding_lines(sheet)], SEATS
                yield from (("swing", *swing) for swing in turning_points(sheet, deal.events))
            else:
                yield "rounding", [written, *hanging_lines(event.hanging)], SEATS
            if deal.house_rules and not setup_of(deal).totals:
                yield from (("warning", [text], seats) for text, seats in oddities(deal))
            if warning := figures_warning(deal):
                yield "warning", [warning], SEATS
            if not deal.winner and (why := _ending(deal)):
                yield "match", [say(_("The match goes on at {score}."), event), *why], SEATS
        case ev.MatchWon():
            yield "match", [f"{narrate(event)}.", *_ending(deal)], SEATS
        case ev.MoveAllowed():
            yield "house_rule", [f"{narrate(event)}."], (event.seat,)


def _ending(deal: Deal) -> list[str]:
    """Say why the match ends with this deal, or why it goes on although it might have ended."""
    scored, rules, totals = deal.result, deal.rules, setup_of(deal).totals
    assert scored
    sheet = scored.cause
    capot = any(sheet.capot) if sheet else bool(totals and totals.capot)
    if sheet and sheet.ending_rule:
        return [_("The house rule {rule} says so.").format(rule=sheet.ending_rule)]
    if deal.winner:
        options = ("target", "capot_can_end_match") if capot else ("target",)
        return [rule_line(option, rules) for option in options]
    why = scoring.match_standing(scored.score, scored.points, capot, options_of(rules))
    if why in _GOES_ON:
        return [rule_line(_GOES_ON[why], rules)]
    return [_("The scores are level.")] if why == scoring.LEVEL else []
