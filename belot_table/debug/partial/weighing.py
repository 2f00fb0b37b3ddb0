"""The results that a memory leaves possible.

The declarations and each belot are worked out from the facts that bear on them, which never misses
a result. Then a whole deal is sought for each result, and one that no deal gives is dropped.
"""

import contextlib
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import declarations as rule
from ...rules.bits import count
from ...rules.options import Options, options_of
from ...rules.scoring import BELOT_POINTS
from ...scenario.auctions import shortest_auction
from ...scenario.memory import Memory
from ...scenario.model import Scenario
from ...table.cards import cards_of
from ...table.deal import Deal
from ...table.events import ContractSet
from ...table.moves import Move
from ...table.records import ZERO, Pair
from ...table.sheet import Sheet, write_sheet
from ...table.totals import ImpossibleTotals, Totals
from ...table.words import CONTRACTS, KINDS, SEATS, TEAMS, Bid, Claim, Team
from .hands import World, worlds
from .search import Goal, OutOfSteps, Play, Search
from .tricks import Fate, fates, holdings_in, keeps_quiet, pair_of, placed

FIGURES = ("declarations", "belots", "points")
STEPS = 3000
"""The cards that are tried in all, which keeps the answer quick."""
_STEPS_A_TRY, _MOST_FORGOTTEN = 150, 8


class Case(NamedTuple):
    """One way in which the deal may have gone."""

    contract: Bid
    world: World
    goal: Goal
    declarations: Pair | None
    belots: Pair
    sheet: Sheet | None

    @property
    def points(self) -> Pair | None:
        return self.sheet.points if self.sheet else None


class Weighing:
    def __init__(self, scenario: Scenario, memory: Memory, steps: int = STEPS) -> None:
        self.scenario, self._steps = scenario, steps
        self._options = options_of(scenario.rules)
        contracts = [memory.contract] if memory.contract else CONTRACTS
        self.memories = {each: placed(memory, each.code, self._options) for each in contracts}
        self.fates = functools.cache(self._fates)
        self._sheet = functools.cache(self._write)
        self.impossible: ImpossibleTotals | None = None
        self.cases = [case for contract in contracts for case in self._cases(contract)]
        self.deals: dict[tuple[str, object], Deal] = {}
        """For each figure and result, a deal that shows it, if one was found."""

    def possible(self, figure: str) -> list[Pair] | None:
        results = {getattr(case, figure) for case in self.cases}
        return None if None in results else sorted(results, key=lambda pair: (-pair.NS, pair.EW))

    def _cases(self, contract: Bid) -> Iterator[Case]:
        memory = self.memories[contract]
        known = holdings_in(memory, contract.code)
        try:
            totals = self._totals(memory, contract)
        except ImpossibleTotals as error:
            self.impossible = error
            return
        if not known.can_be_dealt():
            return
        for world, goal in self._all_plays(contract) or self._outlines(contract, totals):
            declarations = memory.declarations
            if world.announced:
                declarations = _declared(contract.code, world.announced, self._options)
            assert goal.belots is not None
            belots = Pair(*(BELOT_POINTS * goal.belots.count(team) for team in (0, 1)))
            if memory.declarations in (None, declarations) and memory.belots in (None, belots):
                sheet = self._sheet(contract, goal.cards, goal.capot, declarations, belots)
                yield Case(contract, world, goal, declarations, belots, sheet)

    def _totals(self, memory: Memory, contract: Bid) -> list[tuple[int | None, int | None]]:
        """NS's card points, each with the team that has a capot."""
        bonuses = memory.declarations or ZERO, memory.belots or ZERO
        given = memory.cards or memory.capot
        totals = Totals(memory.cards if given else {Team.NS: 0}, *bonuses, memory.capot)
        cards = totals.takings(contract).cards
        if not totals.comparable(self._options):
            return []
        if memory.capot or not given:
            return [(cards.NS, memory.capot.code) if memory.capot else (None, None)]
        return [(cards.NS, None), *((cards.NS, t.code) for t in Team if not cards.of(t.other))]

    def _outlines(
        self, contract: Bid, totals: list[tuple[int | None, int | None]]
    ) -> Iterator[tuple[World, Goal]]:
        memory = self.memories[contract]
        known = holdings_in(memory, contract.code)
        for world in worlds(memory, contract.code, known, self._options):
            teams = [
                dict.fromkeys(fate.seat & 1 if fate and fate.scores else None for fate in each)
                for each in self.fates_in(contract, world)
            ]
            for belots, cards in itertools.product(itertools.product(*teams), totals):
                yield world, Goal(belots, *cards)

    def fates_in(self, contract: Bid, world: World) -> list[list[Fate | None]]:
        """For each suit. Only the pairs' own cards, and how full each hand is, bear on them."""
        found = []
        for suit in range(4):
            pair = pair_of(contract.code, suit)
            held, barred = world.holdings
            key = tuple(
                (h & pair, b & pair, max(6, count(h))) for h, b in zip(held, barred, strict=True)
            )
            each = self.fates(contract, suit, key) if pair else [None]
            # A belot that is remembered as announced has scored, unless the tricks say otherwise.
            scoring = [fate for fate in each if fate and fate.scores]
            found.append(list(scoring if pair in world.spoken and scoring else each))
        return found

    def _fates(
        self, contract: Bid, suit: int, key: tuple[tuple[int, ...], ...]
    ) -> list[Fate | None]:
        memory, pair = self.memories[contract], pair_of(contract.code, suit)
        known = holdings_in(memory, contract.code)
        for seat, (held, barred, size) in enumerate(key):
            known = known.told(seat, held, barred | (pair & ~held if size == 8 else 0))
        found = fates(memory, contract.code, suit, known, self._options)
        has_room = [size + count(pair & ~held) <= 8 for held, _, size in key]
        return sorted((fate for fate in found if not fate or has_room[fate.seat]), key=str)

    def _all_plays(self, contract: Bid) -> list[tuple[World, Goal]] | None:
        """With few cards forgotten, every deal that fits can be tried."""
        memory = self.memories[contract]
        forgotten = 32 - sum(move is not None for trick in memory.tricks for move in trick.moves)
        if forgotten > _MOST_FORGOTTEN:
            return None
        search, found = Search(memory, contract.code, self._options, Goal()), []
        totals = self._totals(memory, contract)
        try:
            for play in search.plays(
                holdings_in(memory, contract.code), self._steps // len(self.memories)
            ):
                goal = Goal(play.belots, play.cards, {8: 0, 0: 1}.get(play.tricks))
                if totals == [(None, None)] or goal[1:] in totals:
                    found += [
                        (w, goal)
                        for w in worlds(memory, contract.code, play.holdings, self._options)
                    ]
        except OutOfSteps:
            return None
        return found or None

    def _write(
        self,
        contract: Bid,
        cards: int | None,
        capot: int | None,
        declared: Pair | None,
        belots: Pair,
    ) -> Sheet | None:
        memory = self.memories[contract]
        if cards is None or declared is None or memory.declarer is None:
            return None
        totals = Totals({Team.NS: cards}, ZERO, ZERO, None if capot is None else TEAMS[capot])
        takings = totals.takings(contract)._replace(declarations=declared, belots=belots)
        team, hanging = memory.declarer.team, self.scenario.hanging
        return write_sheet(contract, team, memory.multiplier, takings, hanging, self._options)

    def fits(self) -> bool:
        """False only if no deal fits."""
        return bool(self.confirm(["contract"]).cases)

    def confirm(self, figures: Sequence[str] = FIGURES) -> "Weighing":
        """Seek a deal for each result, in turns, and drop the cases that have none."""
        waiting = defaultdict(list)
        for case in self.cases:
            for figure in figures:
                waiting[figure, getattr(case, figure)].append(case)
        dead, steps, searches = set[int](), self._steps, dict[int, Search]()
        for patience in itertools.count(1):
            for result, cases in list(waiting.items()):
                while cases and id(cases[0]) in dead:
                    del cases[0]
                if steps > 0 and cases and result not in self.deals:
                    case = cases.pop(0)
                    if id(case) not in searches:
                        memory, code = self.memories[case.contract], case.contract.code
                        searches[id(case)] = Search(memory, code, self._options, case.goal)
                    allowed = min(steps, _STEPS_A_TRY * (patience & -patience))
                    if self._try(case, searches[id(case)], allowed):
                        cases.append(case)
                    else:
                        dead.add(id(case))
                    steps -= max(1, allowed - searches[id(case)].steps)
                else:
                    del waiting[result]
            if not waiting:
                break
        self.cases = [case for case in self.cases if id(case) not in dead]
        return self

    def _try(self, case: Case, search: Search, steps: int) -> bool:
        """False only if no deal gives the case."""
        known = case.world.holdings
        for suit, team in enumerate(case.goal.belots or ()):
            for seat in () if team is None else (team ^ 1, team ^ 3):
                known = known.told(seat, 0, pair_of(case.contract.code, suit))
        with contextlib.suppress(OutOfSteps):
            play = next(search.plays(known, steps), None)
            if play is None:
                return False
            deal = self._at_the_table(case, play)
            self.deals.setdefault(("contract", case.contract), deal)
            for figure in FIGURES:
                if getattr(case, figure) in (None, getattr(deal.result, figure)):
                    self.deals.setdefault((figure, getattr(case, figure)), deal)
        return True

    def _at_the_table(self, case: Case, play: Play) -> Deal:
        scenario, memory = self.scenario, self.memories[case.contract]
        hands = dict(zip(SEATS, map(cards_of, play.holdings.held), strict=True))
        dealer = SEATS[play.leader - 1]
        deal = Deal(
            hands,
            dealer=dealer,
            rules=scenario.rules,
            score=scenario.score,
            hanging=scenario.hanging,
        )
        bid = ContractSet(case.contract, memory.declarer or dealer, memory.multiplier)
        for move in shortest_auction(dealer, bid, scenario.rules):
            deal.push(move)
        for number, move in enumerate(play.moves):
            seat = deal.turn
            if number < 4 and seat and seat in memory.declared and case.world.announced:
                move = Move(
                    move.action,
                    (
                        *_kinds(case.world.announced[seat.code]),
                        Claim.SILENT,
                        *[Claim.BELOT] * (not keeps_quiet(move)),
                    ),
                )
            deal.push(move)
        return deal


@functools.lru_cache(maxsize=4096)
def _declared(contract: int, announced: tuple[rule.Held, ...], options: Options) -> Pair:
    south, east, north, west = announced
    return Pair(*rule.declared_points(contract, (south, east, north, west), options))


def _kinds(held: rule.Held) -> Iterator[Claim]:
    while any(held):
        cards, held = rule.take_first(held)
        yield KINDS[rule.kind_of(cards)]
