"""Search random deals for the shortest scripts on which two sides rule differently."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from ..rules.random_numbers import branch
from ..scenario.auctions import last_contract
from ..scenario.model import Scenario, hands_of, script_of
from ..scenario.other_rules import under
from ..scenario.patterns import Pattern
from ..scenario.runner import replay
from ..scenario.writer import record
from ..table.deal import Deal, start_deal
from ..table.events import Event
from ..table.hands import stream_key
from ..table.inspection import setup_of
from ..table.listeners.house_rules import HouseRule
from ..table.notation.cards import CARDS
from ..table.notation.moves import IllegalMove, Move
from ..table.notation.words import SEATS
from .differences import Difference, Side, compare, names_of, on_side
from .disagreements import Disagreement, Effect
from .random_play import Pick, play_with_talk, rich_hands, seeded_pick, words_alone
from .searched_deals import Played, Progress, deals_from, match_deals, play_as_people_do, played_out
from .short_scripts import (
    Moves,
    is_call,
    matched,
    on_a_blank_sheet,
    playing,
    shortest_start,
    with_direct_auction,
    with_earlier_words,
    with_expectations,
    without_idle_words,
)

_OTHER_PLAYS = 200
"""So many other plays are tried for each find, in search of a shorter script."""
_OTHER_WHOLE_PLAYS = 20
"""Only so many are tried if the find takes all the cards, as a difference in scoring does."""
_DEALS_FOR_A_BETTER_FIND = 200
"""If a pattern fits only where the sides agree, so many more deals are tried for a better find."""


@frozen
class _Goal:
    """A _Goal is what a script has to show: the patterns, and a difference between the sides."""

    wanted: list[Pattern]
    sides: tuple[Side, Side]
    disputed: Sequence[Pattern] = ()
    """These patterns must fit rulings on which the sides differ."""
    kind: object = None
    """If this is set, there must be a difference of this `_kind_of`."""

    def is_met(self, difference: Difference) -> bool:
        return (
            any(self.kind in (None, _kind_of(each)) for each in difference.differences)
            and (not self.wanted or any(matched(self.wanted, r.events) for r in difference.replays))
            and len(_disputed(self.disputed, difference)) == len(self.disputed)
        )

    def shown_by(self, scenario: Scenario) -> bool:
        return self.is_met(compare(scenario, self.sides))

    def script_of(self, deal: Deal) -> tuple[Scenario, Moves]:
        """Return a deal as the left side's scenario, and its moves up to any that is refused there.

        A script can expect a refusal only of its last move.
        """
        left = self.sides[0]
        scenario = evolve(
            record(deal), rules=left.rules, house_rules=tuple(left.names), code=left.house_rules
        )
        if _side_of(deal) == left:
            return scenario, deal.moves
        return scenario, deal.moves[: len(replay(scenario).deal.moves) + 1]


class _Find(NamedTuple):
    """A _Find is a played deal that meets its goal. The first `scripted` moves are the user's."""

    goal: _Goal
    deal: Deal
    scripted: int


def _side_of(deal: Deal) -> Side:
    return Side(deal.rules, setup_of(deal).house_rules)


def _disputed(patterns: Sequence[Pattern], difference: Difference) -> list[Pattern]:
    """Return those of the patterns that fit a ruling on which the sides differ."""
    rulings = [ruling for each in difference.differences for ruling in (*each.left, *each.right)]
    events = [(r.decision, r.seq or 0) for r in rulings if isinstance(r.decision, Event)]
    return [pattern for pattern in patterns if any(itertools.starmap(pattern.matches, events))]


def _kind_of(found: Disagreement) -> object:
    """Return what two differences have in common if they show the same thing in other cards."""
    return found.matter.about, *(
        [(type(ruling.decision), getattr(ruling.decision, "reason", None)) for ruling in rulings]
        for rulings in (found.left, found.right)
    )


def main_difference(difference: Difference) -> Disagreement:
    """Return the difference that a found script is about.

    That is the first which changes the score or the play, and otherwise the latest one.
    """
    first = difference.differences[0]
    if first.effect in (Effect.SCORE, Effect.PLAY):
        return first
    return max(difference.differences, key=lambda d: max(r.time for r in (*d.left, *d.right)))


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
    key = stream_key(seed, "differences")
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
    played = played_out(deals, play_as_people_do, seed, bool(start), budget, progress)
    results = (_find_in(each, _Goal(wanted, sides)) for each in played)
    title = " and ".join([" against ".join(names_of(sides)), *map(str, wanted)])
    for best in filter(None, results):
        further = filter(None, itertools.islice(results, _DEALS_FOR_A_BETTER_FIND))
        while len(best.goal.disputed) < len(wanted) and (other := next(further, None)):
            best = max(best, other, key=lambda find: len(find.goal.disputed))
        yield with_expectations(_shortest(best, pick, keeps_setting=bool(start)), wanted, title)


def _find_in(played: Played, goal: _Goal) -> _Find | None:
    """Return the deal as a find, with its disputed patterns, if it meets the goal."""
    if _goes_the_same(played.deal, goal.sides):
        return None
    difference = compare(playing(*goal.script_of(played.deal)), goal.sides)
    if not goal.is_met(difference):
        return None
    return _Find(evolve(goal, disputed=_disputed(goal.wanted, difference)), *played)


def _goes_the_same(deal: Deal, sides: tuple[Side, Side]) -> bool:
    """Tell whether the other side would give this deal the same log, and the same next dealer.

    Most deals of a long search end here, without the cost of a whole comparison.
    """
    other = sides[_side_of(deal) == sides[0]]
    twin = start_deal(setup_of(deal)._replace(rules=other.rules, house_rules=other.house_rules))
    try:
        for move in deal.moves:
            twin.push(move)
    except IllegalMove:
        return False
    return twin.events == deal.events and not any(map(_chooses_the_dealer, sides))


def _chooses_the_dealer(side: Side) -> bool:
    usual = HouseRule.next_dealer
    return any(getattr(rule, "next_dealer", usual) is not usual for rule in side.house_rules)


def _shortest(find: _Find, pick: Pick, *, keeps_setting: bool) -> Scenario:
    """Return the shortest script that is found for a deal's difference.

    With `keeps_setting`, the hands, the dealer and the score stay as they are.
    """
    goal, deal, kept = find
    shows = goal.shown_by
    best, moves = goal.script_of(deal)
    moves = shortest_start(best, moves, kept, shows)
    if deal.contract and not kept:
        plain = evolve(deal.contract, declarer=deal.dealer.next, multiplier=1)
        for contract in (deal.contract, plain):
            moves = min(moves, with_direct_auction(best, moves, contract, shows), key=len)
    # Were any difference to do, each find would turn into the commonest one.
    kind = _kind_of(main_difference(compare(playing(best, moves), goal.sides)))
    best, moves = _played_again(evolve(goal, kind=kind), best, moves, kept, pick, keeps_setting)
    longest = None
    while moves != longest:
        longest = moves
        moves = without_idle_words(best, moves, kept, shows, in_part=True)
        moves = with_earlier_words(best, shortest_start(best, moves, kept, shows), kept, shows)
    best = playing(best, moves)
    return best if keeps_setting else on_a_blank_sheet(best, shows)


def _played_again(
    goal: _Goal, best: Scenario, moves: Moves, kept: int, pick: Pick, keeps_setting: bool
) -> tuple[Scenario, Moves]:
    """Follow the same calls with other plays, and return the shortest that meets the goal.

    Unless `keeps_setting`, any seat may deal, and half of the plays have new hands.
    """
    for number in range(_OTHER_PLAYS):
        calls = [move for move in moves if isinstance(move, Move) and is_call(move)]
        fixed, contract = moves[: max(kept, len(calls))], last_contract(calls)
        is_whole = _length(moves) - len(calls) == len(CARDS)
        if not contract or _length(moves) <= _length(fixed) + 1:
            break
        if is_whole and number >= _OTHER_WHOLE_PLAYS:
            break
        side, dealer, hands = goal.sides[number % 2], best.dealer, hands_of(best.deals[0])
        if not keeps_setting:
            dealer, hands = pick(SEATS), pick((hands, rich_hands(pick, contract)))
        setting = evolve(best, rules=side.rules, house_rules=(), code=side.house_rules)
        again = replay(evolve(setting, dealer=dealer, deals=(script_of(hands, None, fixed),))).deal
        while again.contract and again.turn and _length(again.moves) < _length(moves) - 1:
            play_with_talk(again, pick)
        if words := words_alone(again, pick):
            again.push(words)
        scenario, fewer = goal.script_of(again)
        if _length(fewer) < _length(moves) and goal.shown_by(playing(scenario, fewer)):
            best, moves = scenario, shortest_start(scenario, fewer, kept, goal.shown_by)
    return best, moves


def _length(moves: Moves) -> int:
    """Count the calls and cards among the moves."""
    return sum(isinstance(move, Move) for move in moves)
