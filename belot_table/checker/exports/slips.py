"""Recognise the usual mistakes in an export of games, such as clockwise seats or swapped teams.

Such a "slip" is a fault of the exporting code, and hides how the program really plays. Each slip is
undone in turn on a sample of the games, and is reported if many more deals then come out right.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from ...rules import tricks
from ...scenario.auctions import last_contract
from ...scenario.model import (
    CardScript,
    Expectation,
    Scenario,
    Script,
    ScriptedMove,
    dealers_of,
    hands_of,
)
from ...scenario.other_rules import with_auction
from ...table.notation.cards import Card
from ...table.notation.points import Pair
from ...table.notation.words import SEATS, Seat, Team
from .judged_deals import judged_deals

_SAMPLE, _FEWEST = 40, 3
_Mend = Callable[[Scenario], Scenario]


def _each_script(scenario: Scenario, mend: Callable[[Script, Seat], Script]) -> Scenario:
    return evolve(scenario, deals=tuple(map(mend, scenario.deals, dealers_of(scenario))))


def _with_dealers(scenario: Scenario, move: Callable[[Seat], Seat]) -> Scenario:
    """Return the scenario with each dealer that it names moved to another seat."""
    scripts = (evolve(deal, dealer=deal.dealer and move(deal.dealer)) for deal in scenario.deals)
    return evolve(scenario, dealer=move(scenario.dealer), deals=tuple(scripts))


def _hands_moved(to: Mapping[Seat, Seat]) -> _Mend:
    def mend(script: Script, _: Seat) -> Script:
        if not isinstance(script, CardScript):
            return script
        return evolve(script, hands={to.get(s, s): cards for s, cards in script.hands.items()})

    return lambda scenario: _each_script(scenario, mend)


def _clockwise(scenario: Scenario) -> Scenario:
    mirror = {Seat.E: Seat.W, Seat.W: Seat.E}

    def mend(script: Script, dealer: Seat) -> Script:
        steps = (
            ScriptedMove(evolve(s.move, seat=s.move.seat and mirror.get(s.move.seat, s.move.seat)))
            for s in script.steps
        )
        bid = script.contract and script.contract[0]
        if bid and isinstance(bid.by, Seat):
            bid = bid._replace(by=mirror.get(bid.by, bid.by))
        script = evolve(script, steps=tuple(steps), contract=(bid, script.place) if bid else None)
        return with_auction(script, dealer, scenario.rules)

    mirrored = _with_dealers(_hands_moved(mirror)(scenario), lambda seat: mirror.get(seat, seat))
    return _each_script(mirrored, mend)


def _teams_swapped(score_too: bool) -> _Mend:
    def swap(wanted: Expectation) -> Expectation:
        if isinstance(wanted.value, dict) and wanted.key != "illegal":
            return evolve(wanted, value={team.other: n for team, n in wanted.value.items()})
        return (
            evolve(wanted, value=wanted.value.other) if isinstance(wanted.value, Team) else wanted
        )

    def mend(scenario: Scenario) -> Scenario:
        score = Pair(*scenario.score[::-1]) if score_too else scenario.score
        scenario = evolve(scenario, score=score, expect=tuple(map(swap, scenario.expect)))
        return _each_script(scenario, lambda s, _: evolve(s, expect=tuple(map(swap, s.expect))))

    return mend


def _from_the_leader(script: Script, dealer: Seat) -> Script:
    """Return the deal with each trick's cards in the order of play."""
    cards = [step for step in script.steps if isinstance(step.move.action, Card)]
    steps = list(script.steps[: len(script.steps) - len(cards)])
    contract, leader = last_contract(step.move for step in steps), dealer.next.code
    holders = {card: seat.code for seat, hand in hands_of(script).items() for card in hand}
    for start in range(0, len(cards) if contract else 0, 4):
        held = {holders.get(Card(step.move.action)): step for step in cards[start : start + 4]}
        order = [(leader + later) % 4 for later in range(4)]
        if not contract or held.keys() != set(order):
            break
        steps += (held[seat] for seat in order)
        codes = [step.move.action.code for step in steps[-4:]]
        leader = tricks.trick_of(contract.code, leader, codes).winner
    expect = tuple(wanted for wanted in script.expect if wanted.key != "legal")
    whole = len(steps) == len(script.steps)
    return evolve(script, steps=tuple(steps), expect=expect) if whole else script


def _dealer_moved(seats: int) -> _Mend:
    def mend(scenario: Scenario) -> Scenario:
        moved = _with_dealers(scenario, lambda seat: SEATS[(seat.code + seats) % 4])
        return _each_script(moved, lambda script, dealer: with_auction(script, dealer, moved.rules))

    return mend


def _score_before(scenario: Scenario) -> Scenario:
    points: dict[Team, int] = next(
        (e.value for e in scenario.deals[0].expect if e.key == "points"), {}
    )
    before = (max(0, scenario.score.of(team) - points.get(team, 0)) for team in Team)
    return evolve(scenario, score=Pair(*before))


_SLIPS: list[tuple[str, _Mend]] = [
    (
        "The seats go round in the order N, E, S, W, but Belot runs the other way: S, E, N, W. "
        "Swap the names of East and West.",
        _clockwise,
    ),
    (
        "Each trick is listed by seat. List its cards as they were played, from the leader on.",
        lambda scenario: _each_script(scenario, _from_the_leader),
    ),
    ("`dealer` names the seat that speaks first. Give the seat before it.", _dealer_moved(-1)),
    ("`dealer` names the seat before the dealer. Give the next one.", _dealer_moved(1)),
    (
        "The hands of North and South are swapped, as if listed in the order N, E, S, W.",
        _hands_moved({Seat.N: Seat.S, Seat.S: Seat.N}),
    ),
    (
        "The hands of East and West are swapped, as if listed in the order S, W, N, E.",
        _hands_moved({Seat.E: Seat.W, Seat.W: Seat.E}),
    ),
    *(
        ("The teams are swapped: the figures given for NS are those of EW.", _teams_swapped(too))
        for too in (True, False)
    ),
    ("`score` is the score after the deal. Give the one before it.", _score_before),
]


def _health(sample: Sequence[Scenario]) -> float:
    """Rate games from 0 to 1. A deal gets half if it can be followed, and all if it is right."""
    deals = [d for s in sample for d in itertools.islice(judged_deals(s, s.rules), _SAMPLE)]
    figures = [{case.figure for case in deal.cases} - {"legal"} for deal in deals if deal.played]
    return sum(("turn" not in wrong) + (not wrong) for wrong in figures) / 2 / max(1, len(figures))


def slips_in(scenarios: Sequence[Scenario]) -> Iterator[str]:
    """Yield a sentence for each slip that the export seems to have."""
    played = (s for s in scenarios if any(last_contract(t.move for t in d.steps) for d in s.deals))
    sample, deals = [], 0
    for scenario in played:
        if deals < _SAMPLE:
            sample.append(evolve(scenario, deals=scenario.deals[:_SAMPLE]))
            deals += len(scenario.deals)
    health = _health(sample)
    while deals >= _FEWEST and health < 0.65:
        mended = [(text, list(map(mend, sample))) for text, mend in _SLIPS]
        healths = [_health(games) for _, games in mended]
        if max(healths) < health + 0.15:
            return
        health = max(healths)
        text, sample = mended[healths.index(health)]
        yield text
