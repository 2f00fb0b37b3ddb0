"""Play a scenario's scripts at the table, and check what the scenario expects."""

import contextlib
import operator
from collections.abc import Iterator

from attrs import evolve, frozen

from ..rules.options import Rules, as_rules, options_of
from ..support.errors import HouseRuleError, listed, quoted
from ..support.language import N_, _
from ..table.deal import Deal
from ..table.events import Event
from ..table.inspection import (
    capot_blocking_the_win,
    lay_down,
    next_deal,
    next_dealer,
    open_at,
    rescore_as_capot,
    rules_not_applied,
)
from ..table.legality import refuse, refuse_words, too_late_to_lay_down
from ..table.listeners.loader import HouseRules, house_rules_of
from ..table.match import Match
from ..table.notation.moves import IllegalMove
from ..table.notation.names import naming, say, seat_name
from ..table.notation.players import (
    read_seat,
)
from ..table.notation.words import IllegalReason, Seat
from ..table.totals import Totals
from .expectations import Failure, check, offer_failure, offers_in
from .finishing import finish_lines, play_out
from .model import (
    LayingDown,
    PartialScript,
    Scenario,
    Script,
    ScriptedMove,
    ScriptedWords,
    WrittenScript,
    claim_of,
    code_of,
    figures_of,
    finish_of,
    hands_of,
    in_order,
)
from .other_rules import dealt_by, under
from .own_events import with_checked_events
from .places import ScenarioError

_Stop = tuple[ScriptedMove | ScriptedWords | LayingDown, IllegalMove]
"""A scripted move that the table refused, with the refusal."""


@frozen(repr=False)
class Replay:
    """A Replay is the result of `replay`: the match as it was played, and what failed in it.

    >>> from belot_table import loads
    >>> result = replay(*loads("bids: pass pass pass pass"))
    >>> result.ok, result.illegal, str(result.deal.result.outcome)
    (True, None, 'passed')
    """

    scenario: Scenario
    match: Match
    illegal: IllegalMove | None
    """The refusal that stopped the script, expected or not."""
    failures: tuple[Failure, ...]

    @property
    def ok(self) -> bool:
        return not self.failures

    @property
    def deal(self) -> Deal:
        """Return the deal in which the script stopped, ready to be played on."""
        return self.match.deals[-1]

    @property
    def events(self) -> tuple[Event, ...]:
        return self.match.events

    def seen_by(self, seat: str | None) -> tuple[Event, ...]:
        """Return the events that a seat or a named player sees, or all of them for None."""
        if seat is None:
            return self.events
        viewer = read_seat(seat, self.scenario.players)
        return tuple(event for event in self.events if event.seen_by(viewer))

    def __repr__(self) -> str:
        return f"<Replay of {self.scenario.title!r}: {self.failures[0] if self.failures else 'ok'}>"


def replay(
    scenario: Scenario,
    *,
    rules: Rules | str | None = None,
    house_rules: HouseRules = (),
) -> Replay:
    """Play a scenario under its own rules, or under others. An illegal move stops it.

    >>> from belot_table import loads
    >>> (scenario,) = loads('''
    ... contract: hearts by S
    ... totals: {cards: {NS: 100}}
    ... expect: {points: {NS: 10, EW: 6}}
    ... ''')
    >>> replay(scenario).ok
    True
    """
    if rules is not None:
        scenario = under(scenario, as_rules(rules))
    if given := house_rules_of(house_rules):
        scenario = scenario.with_house_rules(*given)
    match = _match_for(scenario)
    require_playable(scenario)
    scenario = with_checked_events(scenario)
    legal_failures: list[Failure] = []
    scripts = list(scenario.deals)
    with naming(scenario.players):
        stop = _play(scripts, match, legal_failures)
        if any(map(operator.is_not, scripts, scenario.deals)):
            scenario = evolve(scenario, deals=tuple(scripts))
        failures = (*legal_failures, *_failures(scenario, match, stop))
    return Replay(scenario, match, stop[1] if stop else None, failures)


def _match_for(scenario: Scenario) -> Match:
    match = Match(dealer=scenario.dealer, rules=scenario.rules, house_rules=code_of(scenario))
    open_at(match, scenario.score, scenario.hanging)
    return match


def before_the_error(scenario: Scenario) -> Match:
    """Return the match as far as it goes before a house rule raises an error."""
    match = _match_for(scenario)
    with contextlib.suppress(HouseRuleError):
        _play(list(scenario.deals), match, [])
    return match


def not_applied(scenario: Scenario) -> list[str]:
    """Return the names of the house rules that can't be applied to a deal without cards.

    For a deal that is only `written`, those are all of them.
    """
    if not (code_of(scenario) and any(map(figures_of, scenario.deals))):
        return []
    match = _match_for(scenario)
    with contextlib.suppress(ScenarioError):  # `replay` reports that error
        _play(list(scenario.deals), match, [])
    return list(dict.fromkeys(name for deal in match.deals for name in rules_not_applied(deal)))


def replay_warnings(scenario: Scenario) -> list[str]:
    """Return what must be said beside any replay of the scenario.

    There is a sentence for each house rule that could not be applied, and one for each bot that
    plays on from the script.
    """
    template = _(
        "The house rule {rule} could not be applied: it depends on the play, and only totals are "
        "given. The score may be otherwise."
    )
    if any(isinstance(script, WrittenScript) for script in scenario.deals):
        template = _("The house rule {rule} is not applied where only what was written is given.")
    return [template.format(rule=rule) for rule in not_applied(scenario)] + finish_lines(scenario)


def require_playable(scenario: Scenario) -> None:
    """Refuse a deal from memory, and a scenario that names a house rule which is not given."""
    if isinstance(first := scenario.deals[0], PartialScript):
        memory = first.memory
        message = _(
            "this deal is from memory, with {known} of 32 cards known. To be played it needs all "
            "four hands and no `partial`, or `sketch: true` in its place to have cards made up. "
            "`belot why` rules on it as it is"
        )
        known = len({move.action for move in memory.moves} | {card for _seat, card in memory.hands})
        raise ScenarioError(scenario.place, message.format(known=known))
    given = Deal(seed=0, house_rules=code_of(scenario)).house_rules if scenario.house_rules else ()
    if missing := [name for name in scenario.house_rules if name not in given]:
        names = listed(map(quoted, missing), N_("and"))
        raise ScenarioError(
            scenario.place,
            _(
                "this was played under the house rule {names}, which is not given; give "
                "it as --house-rule FILE.py:Class, or in Python as `house_rules`"
            ).format(names=names),
        )


def _play(scripts: list[Script], match: Match, legal_failures: list[Failure]) -> _Stop | None:
    """Play the scripts in the match, and return the refused move that stops them, if any.

    Each entry of `expect.legal` that doesn't hold is added to `legal_failures`. A script that was
    worked out for another dealer than the one it gets is replaced in `scripts`.
    """
    deal, earlier_events = None, 0
    for number, script in enumerate(scripts):
        figures, claim, finish = figures_of(script), claim_of(script), finish_of(script)
        has_play = script.steps or figures or finish
        if deal is not None and deal.turn:
            raise ScenarioError(
                script.place,
                _(
                    "deal {deal} can't start, since deal {before} stops with {seat} to move; "
                    "script it to its end"
                ).format(deal=number + 1, before=number, seat=seat_name(deal.turn)),
            )
        if deal and (team := capot_blocking_the_win(deal)) and has_play:
            deal = rescore_as_capot(match, team)  # the players went on, so it did not end the match
        if match.winner:
            cause = say(_("{team} have won the match"), team=match.winner)
            for step in in_order(script):
                if isinstance(step, ScriptedWords):
                    return step, refuse_words(step.move, IllegalReason.WRONG_PHASE, cause)
                return step, refuse(step.move, step.move.seat, IllegalReason.WRONG_PHASE, cause, ())
            if claim:
                return claim, too_late_to_lay_down(cause)
            if has_play:
                message = _("deal {deal} comes too late, since {cause}; start a new scenario")
                raise ScenarioError(script.place, message.format(deal=number + 1, cause=cause))
            continue
        if isinstance(figures, Totals) and not figures.comparable(options_of(match.rules)):
            message = _(
                "both teams can't score these declarations under comparison: {value}; give only "
                "those that count, or choose another comparison"
            )
            raise ScenarioError(script.place, message.format(value=match.rules.comparison))
        earlier_events += len(deal.events) if deal else 0
        dealer = script.dealer or next_dealer(match)
        scripts[number] = script = _dealt_by(script, dealer, match.rules, number)
        deal = next_deal(match, hands_of(script), figures, dealer)
        offers = iter(offers_in(script))
        for step in in_order(script):
            offer = next(offers) if isinstance(step, ScriptedMove) else None
            if offer and (failure := offer_failure(offer, deal.legal_moves)):
                legal_failures.append(
                    evolve(failure, deal=number + 1, seq=earlier_events + len(deal.events))
                )
            try:
                deal.push(step.move)
            except IllegalMove as refused:
                return step, refused.with_traceback(None)
        if claim:
            try:
                lay_down(deal, claim.seat, silent=claim.silent)
            except IllegalMove as refused:
                return claim, refused.with_traceback(None)
        if finish:
            play_out(deal, finish)
        if figures and deal.turn:
            raise ScenarioError(
                script.place, _("`totals` need a whole auction; add its last passes")
            )
    return None


def _dealt_by(script: Script, dealer: Seat, rules: Rules, number: int) -> Script:
    """Return what `dealt_by` does. Its error names the dealer, whom the file does not show."""
    try:
        return dealt_by(script, dealer, rules, number)
    except ScenarioError as error:
        cause = say(_("{seat} deals deal {deal}"), seat=dealer, deal=number + 1)
        raise ScenarioError(error.place, f"{error.message} ({cause})") from None


def _failures(scenario: Scenario, match: Match, stop: _Stop | None) -> Iterator[Failure]:
    """Yield the failure of an unexpected illegal move, and those of each `expect` in turn."""
    deals, last_script = match.deals, scenario.deals[-1]
    final_move = claim_of(last_script) or next(reversed(in_order(last_script)), None)
    final_refusal = stop[1] if stop and stop[0] is final_move else None
    expects_refusal = any(
        wanted.key == "illegal" for wanted in (*last_script.expect, *scenario.expect)
    )
    if stop and not (final_refusal and expects_refusal):
        yield Failure(stop[0].place, "move", _("a legal move"), str(stop[1]), deal=len(deals))
    log: list[tuple[int, Event]] = []
    for number, script in enumerate(scenario.deals):
        deal_events = deals[number].events if number < len(deals) else None
        numbered = list(enumerate(deal_events, len(log))) if deal_events else []
        log += numbered
        illegal = final_refusal if script is last_script else None
        for failure in check(
            script.expect, deals[-1].events if illegal else deal_events, numbered, illegal
        ):
            yield evolve(failure, deal=number + 1)
    yield from check(scenario.expect, deals[-1].events, log, final_refusal)
