"""What a scenario shows of the rules that it was played by, stage by stage.

Each stage of each deal is one clue. The next stage goes on from the scenario's own figures where
it gives them, so that one fault does not hide the next, and otherwise from each possible result.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from ..rules.declaring import MOST_POINTS, Stage
from ..rules.options import Options, options_of
from ..scenario.expectations import LISTS, holds
from ..scenario.model import Expectation, Scenario, code_of, dealer_of
from ..table.cards import Card
from ..table.events import DealScored, Event, MatchWon
from ..table.flow import Setup
from ..table.following import Followed, follow
from ..table.records import Pair
from ..table.sheet import Takings
from ..table.words import Team
from .mixes import (
    ALL_RULES,
    ANY,
    Way,
    Ways,
    common,
    joined,
    members,
    partition,
    partitions,
    with_mix,
)

_BONUSES = ("declarations", "belots")
_SHEET = ("raw", "outcome", "points", "hanging", "score")


class Clue(NamedTuple):
    deal: int
    """The deal's number, from 1."""
    ways: Ways
    """The rules under which this stage of it goes as the scenario says."""


class _Start(NamedTuple):
    score: Pair
    hanging: int
    past: tuple[Event, ...]
    """The earlier deals' events, if the match as a whole expects some."""


def clues_in(scenario: Scenario) -> Iterator[Clue]:
    starts = {_Start(scenario.score, scenario.hanging, ()): ALL_RULES}
    for number in range(1, len(scenario.deals) + 1):
        deal = _Deal(scenario, number)
        clues, ends = deal.judge(starts)
        yield from (Clue(number, ways) for ways in clues if ways != ALL_RULES)
        # What holds under all rules needs no record of which rules led to it.
        starts = {end: joined(ways) if len(ends) > 1 else ALL_RULES for end, ways in ends.items()}


class _Deal:
    def __init__(self, scenario: Scenario, number: int) -> None:
        script, later = scenario.deals[number - 1], scenario.deals[number : number + 1]
        of_match = () if later else scenario.expect
        self._expect = [*script.expect, *(each for each in of_match if each.key not in LISTS)]
        self._of_match = [each for each in of_match if each.key in LISTS]
        self._keeps_past = any(each.key in LISTS for each in scenario.expect)
        self._by_events = self._keeps_past or bool(self._wanted(LISTS))
        self._goes_on = any(script.steps for script in later)
        self._moves = [step.move for step in script.steps]
        self._refused = self._moves.pop() if self._wanted(["illegal"]) and self._moves else None
        self._calls = sum(not isinstance(move.action, Card) for move in self._moves)
        self._short_auction, self._totals = script.contract is not None, script.totals
        dealer, code = dealer_of(scenario, number - 1), code_of(scenario)
        self._setup = Setup(script.hands, dealer, scenario.rules, Pair(), 0, code, script.totals)
        self._options = options_of(scenario.rules)._replace(target=1)

    def judge(self, starts: dict[_Start, Ways]) -> tuple[list[Ways], dict[_Start, list[Way]]]:
        """The deal's clues, and how the sheet may stand after it."""
        auctions = partition(Stage.AUCTION, self._auction, self._options)
        allowed = [mixes for (_, ok), mixes in auctions.items() if ok]
        mix = next(members(Stage.AUCTION, auctions[max(auctions)]))
        runs: dict[object, Followed] = {}

        def play(options: Options) -> list[object]:
            run = follow(self._setup, self._moves, options)
            bonuses = run.events if self._by_events or not run.over else run.takings
            runs[bonuses] = run
            return [self._is_legal(run, cards=True), bonuses]

        base = with_mix(self._options, Stage.AUCTION, mix)
        legal, bonuses = partitions([Stage.PLAY, Stage.BONUSES], play, base)
        clues = [
            ALL_RULES if self._short_auction else _ways(Stage.AUCTION, allowed),
            _ways(Stage.PLAY, [legal.get(True, 0)]),
        ]
        played = [(runs[key], mixes) for key, mixes in bonuses.items()]
        wanted = self._wanted(_BONUSES)
        clues += [_ways(Stage.BONUSES, (m for run, m in played if holds(wanted, run.events)))]
        if self._totals:
            comparable = partition(Stage.BONUSES, self._totals.comparable, self._options)
            clues += [_ways(Stage.BONUSES, [comparable.get(True, 0)])]
        sheets, endings, ends = self._close(starts, played)
        return [*clues, joined(sheets), joined(endings)], ends

    def _wanted(self, keys: Sequence[str]) -> list[Expectation]:
        return [each for each in self._expect if each.key in keys]

    def _own(self, key: str, ours: Pair) -> Pair:
        """The scenario's figures, and ours for a team that it leaves out."""
        given: dict[Team, int] = next((each.value for each in self._wanted([key])), {})
        return Pair(*(given.get(team, ours.of(team)) for team in Team))

    def _auction(self, options: Options) -> tuple[int, bool]:
        """How many moves can be followed, up to the first card; and whether all is legal."""
        run = follow(self._setup, self._moves[: self._calls + 1], options)
        return len(run.legal), self._is_legal(run, cards=False)

    def _is_legal(self, run: Followed, *, cards: bool) -> bool:
        """A card is the auction's matter until the auction is over."""
        if any((place >= self._calls and run.playing) is cards for place in run.refusals):
            return False
        if self._refused and (run.playing and isinstance(self._refused.action, Card)) is cards:
            if len(run.legal) < len(self._moves):
                return not cards and run.playing
            return holds(self._wanted(["illegal"]), run.events, run.refusal(self._refused))
        return True

    def _close(
        self, starts: dict[_Start, Ways], played: list[tuple[Followed, int]]
    ) -> tuple[list[Way], list[Way], dict[_Start, list[Way]]]:
        sheets: list[Way] = []
        endings: list[Way] = []
        ends = defaultdict[_Start, list[Way]](list)
        for run, bonuses in played:
            takings = run.takings._replace(
                declarations=self._own("declarations", run.takings.declarations),
                belots=self._own("belots", run.takings.belots),
            )
            for start, before in starts.items():
                for closing, mixes in self._scorings(run, takings, start).items():
                    way = ANY.only(Stage.BONUSES, bonuses).only(Stage.SCORE, mixes)
                    ways = common(before, [way])
                    if not ways:
                        continue
                    events = (*run.before_scoring, *closing)
                    sheets += ways * holds(self._wanted(_SHEET), events)
                    endings += common(ways, list(self._endings(run, start, events)))
                    ends[self._end(start, events)] += ways
        return sheets, endings, ends

    def _scorings(
        self, run: Followed, takings: Takings, start: _Start
    ) -> dict[tuple[DealScored, ...], int]:
        def scored(options: Options) -> tuple[DealScored, ...]:
            return (run.scored(takings, start.score, start.hanging, options),) if run.over else ()

        return partition(Stage.SCORE, scored, self._options)

    def _endings(self, run: Followed, start: _Start, events: tuple[Event, ...]) -> Iterator[Way]:
        """The rules under which the match ends here, or goes on, as the scenario has it."""

        def fits(*won: MatchWon) -> bool:
            return (
                not (won and self._goes_on)
                and holds(self._wanted(["winner", *LISTS]), (*events, *won))
                and holds(self._of_match, (*start.past, *events, *won))
            )

        scored, goes_on = events[-1], fits()
        if not isinstance(scored, DealScored):
            yield from [ANY] * goes_on
            return
        if scored.cause:
            sheet = evolve(scored.cause, points=self._own("points", scored.points))
            scored = evolve(scored, score=self._end(start, events).score, cause=sheet)
        winners = partition(Stage.MATCH, functools.partial(run.won, scored), self._options)
        for won, mixes in winners.items():
            # A match that is won with this score is won under any target up to it.
            top = min(won.score.of(won.team), MOST_POINTS) if won else 0
            low = 1 if won and fits(won) else top + 1
            if targets := range(low, (MOST_POINTS if goes_on else top) + 1):
                yield Way(targets=targets).only(Stage.MATCH, mixes)

    def _end(self, start: _Start, events: tuple[Event, ...]) -> _Start:
        scored = events[-1]
        past = (*start.past, *events) if self._keeps_past else ()
        if not isinstance(scored, DealScored):
            return start._replace(past=past)
        points = self._own("points", scored.points)
        score = self._own("score", Pair(start.score.NS + points.NS, start.score.EW + points.EW))
        hanging = next((each.value for each in self._wanted(["hanging"])), scored.hanging)
        return _Start(score, hanging, past)


def _ways(stage: Stage, sets: Iterable[int]) -> Ways:
    mixes = sum(sets)
    return (ANY.only(stage, mixes),) if mixes else ()
