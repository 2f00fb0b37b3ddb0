"""Work out what a scenario shows about the rules that it was played by.

A clue is the set of all the rules under which one stage of one deal goes as the scenario says. The
next stage goes on from the scenario's own figures where it gives them, so that one bug does not
hide the next, and otherwise from each possible result.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...rules.option_fields import MOST_POINTS, Stage
from ...rules.options import Options, options_of
from ...scenario.expectations import LISTS, holds
from ...scenario.model import (
    Scenario,
    TotalsScript,
    figures_of,
)
from ...table.events import DealScored, Event, MatchWon
from ...table.lenient_replay import LenientReplay
from ...table.notation.cards import Card
from ...table.notation.points import Pair
from ...table.sheet import TeamTotals
from .given import GivenDeal
from .rule_sets import (
    ALL_RULES,
    ANY,
    Product,
    RuleSets,
    common,
    joined,
    members,
    only,
    partition,
    with_rule_set,
)

_BONUSES = ("declarations", "belots")
_SHEET = ("raw", "outcome", "points", "hanging", "score")


class _Start(NamedTuple):
    """A _Start is how the match stands before a deal."""

    score: Pair
    hanging: int
    past: tuple[Event, ...]
    """These are the earlier deals' events, if the match as a whole expects some."""


_Ends = dict[_Start, list[Product]]


def clues_in(scenario: Scenario, deals: Iterable[GivenDeal]) -> Iterator[tuple[RuleSets, ...]]:
    """Yield each deal's clues, but for those that allow all rules."""
    starts = {_Start(scenario.score, scenario.hanging, ()): ALL_RULES}
    options = options_of(scenario.rules)._replace(target=1)
    for deal in deals:
        clues, ends = _Stages(deal, options).judge(starts)
        yield tuple(clue for clue in clues if clue != ALL_RULES)
        # What holds under all rules needs no record of which rules led to it.
        starts = {end: joined(led) if len(ends) > 1 else ALL_RULES for end, led in ends.items()}


class _Stages:
    """_Stages tries each stage of one deal under all the rule sets of that stage."""

    def __init__(self, deal: GivenDeal, options: Options) -> None:
        self._given, self._script, self._options = deal, deal.script, options
        self._calls = sum(not isinstance(step.move.action, Card) for step in deal.script.steps)

    def judge(self, starts: dict[_Start, RuleSets]) -> tuple[list[RuleSets], _Ends]:
        """Return the deal's clues, and each way in which the match may stand after it."""
        given, runs = self._given, dict[object, LenientReplay]()
        clues, base = self._auction()

        def faulty_cards(options: Options) -> tuple[int, ...]:
            return tuple(place for place in given.faulty_moves(options) if place >= self._calls)

        def bonuses(options: Options) -> object:
            run = given.replayer.run(options)
            result = run.events if given.by_events or not run.over else run.takings
            runs[result] = run
            return result

        if given.replayer.run(base).playing:
            clues += _move_clues(Stage.PLAY, partition(Stage.PLAY, faulty_cards, base))
        classes = partition(Stage.BONUSES, bonuses, base)
        played = [(runs[result], mask) for result, mask in classes.items()]
        sheets, endings, ends = self._close(starts, played)
        if played[0][0].stopped:  # its figures say nothing of the rules
            return [*clues, ()], ends
        for wanted in (given.wanted([key]) for key in _BONUSES):
            fitting = (mask for run, mask in played if holds(wanted, run.events))
            clues.append(only(Stage.BONUSES, sum(fitting)))
        if isinstance(self._script, TotalsScript):
            comparable = partition(Stage.BONUSES, self._script.totals.comparable, self._options)
            clues.append(only(Stage.BONUSES, comparable.get(True, 0)))
        return [*clues, joined(sheets), joined(endings)], ends

    def _auction(self) -> tuple[list[RuleSets], Options]:
        """Return the auction's clues, and the options under which it can be followed best."""
        if self._script.contract:  # its calls were made up to suit the scenario's own rules
            return [], self._options

        def bid(options: Options) -> tuple[int, ...]:
            """Return the places of the wrong calls. A card before the auction's end is one."""
            run = self._given.replayer.run(options)
            last = self._calls - 1 if run.playing else self._calls
            faults = [place for place in self._given.faulty_moves(options) if place <= last]
            is_unfinished = figures_of(self._script) and not run.over
            return (*faults, self._calls) if is_unfinished else tuple(faults)

        faults = partition(Stage.AUCTION, bid, self._options)
        best = min(faults, key=lambda places: (self._calls in places, len(places)))
        rule_set = next(members(Stage.AUCTION, faults[best]))
        return _move_clues(Stage.AUCTION, faults), with_rule_set(
            self._options, Stage.AUCTION, rule_set
        )

    def _close(
        self, starts: dict[_Start, RuleSets], played: list[tuple[LenientReplay, int]]
    ) -> tuple[list[Product], list[Product], _Ends]:
        """Return the rules that fit the sheet, those that fit the winner, and the next starts."""
        sheets: list[Product] = []
        endings: list[Product] = []
        ends = defaultdict[_Start, list[Product]](list)
        for run, bonuses in played:
            totals = self._given.totals(run.takings)
            for start, before in starts.items():
                for closing, mask in self._scorings(run, totals, start).items():
                    product = ANY.only(Stage.BONUSES, bonuses).only(Stage.SCORE, mask)
                    allowed = common(before, [product])
                    if not allowed:
                        continue
                    events = (*run.before_scoring, *closing)
                    if holds(self._given.wanted(_SHEET), events):
                        sheets += allowed
                    endings += common(allowed, list(self._endings(run, start, events)))
                    ends[self._end(start, events)] += allowed
        return sheets, endings, ends

    def _scorings(
        self, run: LenientReplay, totals: TeamTotals, start: _Start
    ) -> dict[tuple[DealScored, ...], int]:
        def scored(options: Options) -> tuple[DealScored, ...]:
            return (run.scored(totals, start.score, start.hanging, options),) if run.over else ()

        return partition(Stage.SCORE, scored, self._options)

    def _endings(
        self, run: LenientReplay, start: _Start, events: tuple[Event, ...]
    ) -> Iterator[Product]:
        """Yield the rules under which the match ends here, or goes on, as the scenario has it."""

        def fits(*won: MatchWon) -> bool:
            given, deal = self._given, (*events, *won)
            of_deal = given.wanted(["winner", *LISTS])
            return holds(of_deal, deal) and holds(given.of_match, (*start.past, *deal))

        scored, goes_on = events[-1], fits()
        if not isinstance(scored, DealScored):
            yield from ALL_RULES if goes_on else ()
            return
        scored = self._given.scored(scored, start.score)
        winners = partition(Stage.MATCH, functools.partial(run.won, scored), self._options)
        for won, mask in winners.items():
            # A match that is won with this score is won under any target up to it.
            top = min(won.score.of(won.team), MOST_POINTS) if won else 0
            low = 1 if won and fits(won) else top + 1
            if targets := range(low, (MOST_POINTS if goes_on else top) + 1):
                yield Product(targets=targets).only(Stage.MATCH, mask)

    def _end(self, start: _Start, events: tuple[Event, ...]) -> _Start:
        scored = events[-1]
        past = (*start.past, *events) if self._given.keeps_past else ()
        if not isinstance(scored, DealScored):
            return start._replace(past=past)
        scored = self._given.scored(scored, start.score)
        return _Start(scored.score, scored.hanging, past)


def _move_clues(stage: Stage, faults: dict[tuple[int, ...], int]) -> list[RuleSets]:
    """Return a clue for each move that is wrong under some rule set."""
    places = {place for wrong in faults for place in wrong}
    return [
        only(stage, sum(rule_sets for wrong, rule_sets in faults.items() if place not in wrong))
        for place in places
    ]
