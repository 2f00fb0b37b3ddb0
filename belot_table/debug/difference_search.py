"""Search random deals for the shortest scripts on which two sides rule differently."""

import itertools
from collections.abc import Iterator

from attrs import evolve, frozen

from ..rules.random_numbers import branch
from ..scenario.model import Scenario
from ..scenario.other_rules import under
from ..scenario.patterns import Pattern
from ..scenario.runner import replay
from ..scenario.writer import record
from ..table.deal import Deal
from ..table.hands import stream_key
from ..table.inspection import setup_of
from ..table.notation.moves import Move
from ..table.notation.words import SEATS
from .differences import Side, compare, names_of, on_side
from .disagreements import Disagreement
from .random_play import Pick, play_with_talk, seeded_pick
from .searched_deals import Progress, deals_from, match_deals, play_as_people_do, played_out
from .short_scripts import (
    Moves,
    is_call,
    matched,
    on_a_blank_sheet,
    playing,
    shortest_start,
    with_direct_auction,
    with_expectations,
    without_idle_words,
)

_OTHER_PLAYS = 200
"""The hands of a find are played so many more times, in search of a shorter script."""


@frozen
class _Goal:
    """A _Goal is what a script has to show: the patterns, and a difference between the sides."""

    wanted: list[Pattern]
    sides: tuple[Side, Side]
    kind: object = None
    """If this is set, only a difference of this `_kind_of` will do."""

    def differences(self, scenario: Scenario) -> list[Disagreement]:
        """Return the differences that the script shows, or none if the patterns don't fit."""
        difference = compare(scenario, self.sides)
        if self.wanted and not any(matched(self.wanted, r.events) for r in difference.replays):
            return []
        return [each for each in difference.differences if self.kind in (None, _kind_of(each))]

    def shown_by(self, scenario: Scenario) -> bool:
        return bool(self.differences(scenario))

    def script_of(self, deal: Deal) -> tuple[Scenario, Moves]:
        """Return a deal as the left side's scenario, and its moves up to any that is refused there.

        A script can expect a refusal only of its last move.
        """
        left = self.sides[0]
        scenario = evolve(
            record(deal), rules=left.rules, house_rules=tuple(left.names), code=left.house_rules
        )
        if Side(deal.rules, setup_of(deal).house_rules) == left:
            return scenario, deal.moves
        return scenario, deal.moves[: len(replay(scenario).deal.moves) + 1]


def _kind_of(found: Disagreement) -> object:
    """Return what two differences have in common if they show the same thing in other cards."""
    return found.matter.about, *(
        [(type(ruling.decision), getattr(ruling.decision, "reason", None)) for ruling in rulings]
        for rulings in (found.left, found.right)
    )


def find_differences(
    wanted: list[Pattern],
    sides: tuple[Side, Side],
    seed: int,
    start: Scenario | None,
    budget: int,
    progress: Progress,
) -> Iterator[Scenario]:
    """Yield scenarios of the left side on which the sides differ, and the patterns fit.

    The sides take turns to play a deal, so a move that only one of them allows is found either way.
    """
    goal, key = _Goal(wanted, sides), stream_key(seed, "differences")
    if start is None:
        sources = [
            match_deals(seed + number, side, seeded_pick(branch(key, number)))
            for number, side in enumerate(sides)
        ]
    else:
        sources = [
            deals_from(under(on_side(start, side, other), side.rules), seed + number)
            for number, (side, other) in enumerate((sides, sides[::-1]))
        ]
    deals, pick = map(next, itertools.cycle(sources)), seeded_pick(branch(key, 2))
    title = " and ".join([" against ".join(names_of(sides)), *map(str, wanted)])
    for deal, scripted in played_out(deals, play_as_people_do, seed, bool(start), budget, progress):
        scenario, moves = goal.script_of(deal)
        if goal.shown_by(playing(scenario, moves)):
            best = _shortest(goal, deal, scripted, pick, keeps_setting=bool(start))
            yield with_expectations(best, wanted, title)


def _shortest(goal: _Goal, deal: Deal, kept: int, pick: Pick, *, keeps_setting: bool) -> Scenario:
    """Return the shortest script that is found with this deal's hands, for one of its differences.

    The first `kept` moves stay. With `keeps_setting`, the dealer and the score stay too.
    """
    best, moves = goal.script_of(deal)
    moves = shortest_start(best, moves, kept, goal.shown_by)
    goal = evolve(goal, kind=_kind_of(goal.differences(playing(best, moves))[0]))
    if deal.contract and not kept:
        plain = evolve(deal.contract, declarer=deal.dealer.next, multiplier=1)
        for contract in (deal.contract, plain):
            direct = with_direct_auction(best, moves, contract, goal.shown_by)
            moves = min(moves, direct, key=len)
    for number in range(_OTHER_PLAYS):
        fixed = moves[: max(kept, sum(map(is_call, moves)))]
        if _length(moves) <= _length(fixed) + 1:
            break
        side = goal.sides[number % 2]
        setting = evolve(best, rules=side.rules, house_rules=(), code=side.house_rules)
        if not keeps_setting:
            setting = evolve(setting, dealer=pick(SEATS))
        again = replay(playing(setting, fixed)).deal
        while again.contract and again.turn and _length(again.moves) < _length(moves) - 1:
            play_with_talk(again, pick)
        scenario, fewer = goal.script_of(again)
        if _length(fewer) < _length(moves) and goal.shown_by(playing(scenario, fewer)):
            best, moves = scenario, shortest_start(scenario, fewer, kept, goal.shown_by)
    moves = without_idle_words(best, moves, kept, goal.shown_by, in_part=True)
    best = playing(best, shortest_start(best, moves, kept, goal.shown_by))
    return best if keeps_setting else on_a_blank_sheet(best, goal.shown_by)


def _length(moves: Moves) -> int:
    """Count the calls and cards among the moves."""
    return sum(isinstance(move, Move) for move in moves)
