"""Find the results that a deal from memory may have had.

A "figure" is the declarations, the belots or the points written. Propagating the constraints gives
each figure's candidates, among which the truth must be. A whole deal is then sought for each
candidate, and one that is shown to have none is dropped. The searches share a fixed number of
steps, and a candidate that they don't settle is kept.

A `Memory` is all that is remembered of the deal, and a `Reading` is one way to take it, as a
constraint problem. Its `grid` lists the values that each variable may still have, and a solved grid
is a whole deal. "Takings" are a set of outcomes of the play, as a bit mask: NS's card points, with
the number of cards that they took.
"""

import contextlib
import functools
import itertools
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from attrs import define, field

from ...rules.options import options_of
from ...table.deal import Deal
from ...table.notation.points import Pair, agrees
from ...table.notation.words import TEAMS, Bid, Seat, Team
from ...table.sheet import Sheet, write_sheet
from ...table.totals import all_card_points, declaration_totals, takings_from
from ..model import Scenario
from ..partial_model import Memory
from .card_points import CardPointsConstraint, takings_of, totals_in
from .examples import at_the_table
from .grid import BELOT, Grid
from .readings import AS_USUAL, Assumptions, Reading, declarations_score, readings
from .search import OutOfPatience, Search

FIGURES = ("declarations", "belots", "points")
STEPS, _STEPS_A_RESULT = 4000, 100
"""The searches get `STEPS` guesses in all, and more for each result, so answers come quickly."""
_MOST_FORGOTTEN = 8
"""Card points with no given total are listed if no more cards of the play are unknown."""

Result = tuple[str, Pair | None]
"""A Result is a figure's name and one value of it. None means that too little is known."""


@define(eq=False)
class Goal:
    """A Goal is a search for a deal of one reading with given figures. None allows any figure."""

    reading: Reading
    declarations: Pair | None = None
    belots: Pair | None = None
    sheets: dict[tuple[int, Team | None], Sheet] = field(factory=dict)
    """The score sheets that would do, by NS's card points and the team with a capot."""

    @functools.cached_property
    def search(self) -> Search:
        """Return the search for this goal: the reading's constraints, and one for each given
        figure."""
        reading, more = self.reading, []
        if self.declarations is not None:
            figures = dict(zip(TEAMS, self.declarations, strict=True))
            more.append(declarations_score(reading.declarations, figures))
        if self.belots is not None:
            more.append(functools.partial(reading.belots.score, self.belots.__eq__))
        takings = reading.takings
        if self.sheets:
            wanted = sum(takings_of(points, [capot]) for points, capot in self.sheets)
            if takings.reachable(reading.grid) & ~wanted:
                more.append(takings := CardPointsConstraint(reading.contract.code, wanted))
        constraints = [*more, *reading.constraints]
        return Search(reading.grid, constraints, takings if takings in constraints else None)


class Results:
    """Results holds a memory's candidate results. Call `settle`, and then ask `possible`."""

    def __init__(
        self,
        scenario: Scenario,
        memory: Memory,
        assumed: Assumptions = AS_USUAL,
        figures: Sequence[str] = FIGURES,
    ) -> None:
        self.scenario, self.memory = scenario, memory
        self.figures = figures
        """Only these figures are worked out."""
        self._options = options_of(scenario.rules)
        self._sheet = functools.cache(self._write)
        self._readings = list(readings(memory, self._options, assumed))
        self.goals: dict[Result, deque[Goal]] = defaultdict(deque)
        """Each result that is not ruled out is mapped to the goals that may yet give it."""
        self.deals: dict[Result, Deal] = {}
        """Each result is mapped to a deal that gives it, if one was found."""
        self.grids: list[tuple[Bid, Grid]] = []
        """The solved grids of the deals that were found, each with its contract."""

    def fits(self, steps: int) -> bool | None:
        """Tell whether any deal fits the memory, or return None if so many steps don't settle
        it."""
        goals = deque(map(Goal, self._readings))
        return True if _seek(goals, steps, None)[0] else None if goals else False

    def settle(self, effort: float = 1, hints: Sequence[tuple[Bid, Grid]] = ()) -> "Results":
        """List the candidates, and search for a deal for each, in rounds of doubling length.

        `hints` are solved grids that may well fit, such as those found under other rules.
        """
        for reading in self._readings:
            for result, goal in self._candidates(reading):
                if result[0] in self.figures:
                    self.goals[result].append(goal)
        for (contract, hint), reading in itertools.product(hints, self._readings):
            if contract is reading.contract:
                self._take_hint(hint, reading)
        steps = int(effort * (STEPS + _STEPS_A_RESULT * min(len(self.goals), 100)))
        for share in (_STEPS_A_RESULT << doubling for doubling in itertools.count()):
            waiting = [result for result in self.goals if result not in self.deals]
            if not waiting or steps <= 0:
                break
            for result in sorted(waiting, key=lambda result: FIGURES.index(result[0])):
                if steps > 0 and result in self.goals and result not in self.deals:
                    steps -= self._try(result, min(steps, share))
        return self

    def possible(self, figure: str) -> list[Pair] | None:
        """Return the figure's results, best for NS first, or None if too little is known."""
        results = [result for name, result in self.goals if name == figure]
        if None in results:
            return None
        return sorted(filter(None, results), key=lambda pair: (-pair.NS, pair.EW))

    def goals_of(self, figure: str) -> list[Goal]:
        return [goal for (name, _), goals in self.goals.items() if name == figure for goal in goals]

    @property
    def readings(self) -> list[Reading]:
        """The readings that are not ruled out."""
        left = {id(goal.reading) for goal in self.goals_of(self.figures[0])}
        return [reading for reading in self._readings if id(reading) in left]

    def _try(self, result: Result, steps: int) -> int:
        """Search for a deal with this result, confirm or drop it, and return the steps spent."""
        goals = self.goals[result]
        grid, spent = _seek(goals, steps, self.grids[-1][1] if self.grids else None)
        if grid:
            self._confirm(goals[0].reading, grid)
            assert result in self.deals, "the constraints and the table disagree"
        elif not goals:
            self._drop(result)
        return spent

    def _take_hint(self, hint: Grid, reading: Reading) -> None:
        """Try once to complete the hint's play of the cards to a deal of this reading."""
        # The variables before BELOT are those of the play: the cards, the leaders and the suits
        # led.
        play = list(map(int.__and__, hint[:BELOT], reading.grid))
        with contextlib.suppress(OutOfPatience):
            if all(play) and (
                grid := Search(play + reading.grid[BELOT:], reading.constraints).attempt()
            ):
                self._confirm(reading, grid)

    def _confirm(self, reading: Reading, grid: Grid) -> None:
        """Play a solved grid at the table, and keep the deal as an example of each of its
        results."""
        deal = at_the_table(self.scenario, reading, grid)
        self.grids.append((reading.contract, grid))
        for figure in self.figures:
            result = figure, getattr(deal.result, figure)
            if (figure, None) in self.goals and any(
                g.reading is reading for g in self.goals[figure, None]
            ):
                result = figure, None
            assert result in self.goals, "the constraints and the table disagree"
            self.deals.setdefault(result, deal)

    def _drop(self, result: Result) -> None:
        """Rule out a result, and the points that depend on it. If a figure has none left, none
        fits."""
        figure, value = result
        del self.goals[result]
        if not any(name == figure for name, _ in self.goals):
            self.goals.clear()
        if figure == "points" or value is None:
            return
        for other in [candidate for candidate in self.goals if candidate[0] == "points"]:
            self.goals[other] = deque(g for g in self.goals[other] if getattr(g, figure) != value)
            if not self.goals[other]:
                self._drop(other)

    def _candidates(self, reading: Reading) -> Iterator[tuple[Result, Goal]]:
        """Yield each result that propagation leaves to a reading, with the goal to search for."""
        given = self.memory.totals.get("belots", {})
        belots = [pair for pair in reading.belots.results(reading.grid) if agrees(given, pair)]
        declarations, bid = self._declarations(reading), self.memory.bid
        for pair in [None] if declarations is None else declarations:
            yield ("declarations", pair), Goal(reading, declarations=pair)
        for pair in belots:
            yield ("belots", pair), Goal(reading, belots=pair)
        if declarations is None or not (bid and bid.by and self.lists_card_points):
            yield ("points", None), Goal(reading)
            return
        totals = list(totals_in(reading.takings.reachable(reading.grid)))
        for bonuses in itertools.product(declarations, belots):
            goals: dict[Pair, Goal] = {}
            for total in totals:
                sheet = self._sheet(*total, *bonuses)
                goals.setdefault(sheet.points, Goal(reading, *bonuses)).sheets[total] = sheet
            yield from ((("points", points), goal) for points, goal in goals.items())

    def _declarations(self, reading: Reading) -> Sequence[Pair] | None:
        """Return what the declarations may score in a reading, or None if too little is known."""
        given = self.memory.totals.get("declarations", {})
        if reading.lists_declarations:
            return [
                pair for pair in reading.declarations.results(reading.grid) if agrees(given, pair)
            ]
        totals = declaration_totals(given, self._options) if given else None
        return None if totals is None or totals[1:] else totals

    @property
    def lists_card_points(self) -> bool:
        """This is true if enough is known to list the card points that each team may have."""
        memory = self.memory
        forgotten = 32 - len(memory.moves)
        return "cards" in memory.totals or None not in memory.capots or forgotten <= _MOST_FORGOTTEN

    def _write(self, cards: int, capot: Team | None, declarations: Pair, belots: Pair) -> Sheet:
        """Return the score sheet of a deal in which NS take these card points."""
        bid = self.memory.bid
        assert bid and bid.by
        both = Pair(cards, all_card_points(bid.contract) - cards)
        takings = takings_from(both, declarations, belots, capot)
        team, hanging = bid.by.team if isinstance(bid.by, Seat) else bid.by, self.scenario.hanging
        return write_sheet(bid.contract, team, bid.multiplier, takings, hanging, self._options)


def _seek(goals: deque[Goal], steps: int, guide: Grid | None) -> tuple[Grid | None, int]:
    """Attempt each goal in turn, and take out those that have no deal.

    Return a solved grid or None, and the steps that were spent. If a grid is found, its goal is
    left first in the queue.
    """
    spent = 0
    while goals and spent < steps:
        search = goals[0].search
        spent -= search.steps
        try:
            grid = search.attempt(guide)
        except OutOfPatience:
            goals.rotate(-1)
        else:
            if grid:
                return grid, spent + search.steps
            goals.popleft()
        spent += search.steps
    return None, spent
