"""Each deal of a program's export beside the rules, from the program's own score."""

import functools
import hashlib
from collections.abc import Iterator, Sequence

from attrs import evolve

from ...notation.cards import Card
from ...notation.moves import IllegalMove, Move
from ...notation.points import Pair
from ...notation.words import IllegalReason
from ...rules.options import Rules, options_of
from ...scenario.adapting import under
from ...scenario.expectations import LISTS, check
from ...scenario.model import Expectation, Offer, Scenario, Script, Step, code_of, dealer_of
from ...scenario.runner import replay
from ...scenario.writer import record
from ...table.deal import Deal
from ...table.events import CardPlayed, ContractSet, Event, TrickWon
from ...table.flow import Setup
from ...table.following import Followed, follow
from ...table.view import View
from ..findings import FIGURES, Case
from ..fitting.replaying import OwnFigures
from ..traits import Traits, deal_traits, move_traits, trick_traits

_SHEET = FIGURES[4:9]


def judged_deals(scenario: Scenario, rules: Rules) -> Iterator["JudgedDeal"]:
    scenario = under(scenario, rules)
    score, hanging, past = scenario.score, scenario.hanging, list[Event]()
    for number in range(len(scenario.deals)):
        deal = JudgedDeal(scenario, number, score, hanging, past)
        yield deal
        score, hanging = deal.score, deal.hanging
        past += deal.events if scenario.expect else ()


class JudgedDeal:
    def __init__(
        self, scenario: Scenario, number: int, score: Pair, hanging: int, past: Sequence[Event]
    ) -> None:
        self._scenario, self._script = scenario, scenario.deals[number]
        self._own = own = OwnFigures(scenario, number)
        self._options = options = options_of(scenario.rules)
        script, dealer = self._script, dealer_of(scenario, number)
        code = code_of(scenario)
        self._setup = Setup(
            script.hands, dealer, scenario.rules, score, hanging, code, script.totals
        )
        run = follow(self._setup, own.moves, options)
        self.played, self.whole = run.playing, run.over
        self.events, self.score, self.hanging = run.events, score, hanging
        self.checked: list[str] = []
        """The figures that the program gives, and gets right."""
        if run.over:
            scored = run.scored(own.takings(run.takings), score, hanging, options)
            after = own.scored(scored, score)
            won = run.won(after, options)
            self.events = (*run.before_scoring, scored, *filter(None, [won]))
            self.score, self.hanging = after.score, after.hanging
        elif run.stopped:
            after_own = own.pair("points", Pair())
            self.score = own.pair("score", Pair(*map(sum, zip(score, after_own, strict=True))))
            self.hanging = own.number("hanging", hanging)
        self.tests_figures = not run.stopped and bool(own.wanted(FIGURES[2:]))
        self.traits = deal_traits(self.events, scenario.rules.target)
        self._faulty_moves = own.faulty_moves(run)
        cases = list(self._move_cases(run))
        if not run.stopped:
            cases += self._figure_cases(run, past)
        self.cases = [evolve(case, first=not place) for place, case in enumerate(cases)]

    def sound(self, figure: str) -> Iterator[Traits]:
        """The traits of each time that the program got this figure right."""
        if figure == "legal":
            positions = enumerate(self._positions(len(self._own.moves)))
            yield from (move_traits(view) for n, view in positions if n not in self._faulty_moves)
        elif figure == "turn":
            tricks = [event.trick for event in self.events if isinstance(event, TrickWon)]
            yield from map(self._trick_traits, tricks[:-1])
        elif figure in self.checked:
            yield self.traits

    def _positions(self, moves: int) -> list[View]:
        return follow(self._setup, self._own.moves[:moves], self._options, watch=True).views

    def _trick_traits(self, trick: int) -> Traits:
        bid = next(event for event in self.events if isinstance(event, ContractSet))
        cards = [e for e in self.events if isinstance(e, CardPlayed) and e.trick == trick]
        return trick_traits(bid.contract, cards)

    def _move_cases(self, run: Followed) -> Iterator[Case]:
        steps, seen = self._script.steps, set()
        views = self._positions(self._faulty_moves[-1]) if self._faulty_moves else []
        for place in self._faulty_moves:
            view, refused = views[place], run.refusals.get(place)
            if refused and (leader := self._other_leader(view, refused)):
                trick = 8 - len(view.hand)
                yours, correct = (f"{seat} takes trick {trick}" for seat in (leader, view.seat))
                yield self._case("turn", yours, correct, self._trick_traits(trick), place)
            elif refused and refused.reason in (
                IllegalReason.OUT_OF_TURN,
                IllegalReason.NOT_IN_HAND,
            ):
                yours = f"{self._holder(steps[place].move) or 'nobody'} has {refused.move} here"
                yours = f"{refused.seat} moves" if refused.seat is not view.seat else yours
                yield self._case("turn", yours, f"{view.seat} moves", move_traits(view), place)
            elif (traits := move_traits(view)) not in seen:
                seen.add(traits)
                offer = self._own.offers[place]
                yours = f"offers {' '.join(offer.moves) or 'nothing'}" if offer else ""
                yours = (
                    f"allows {refused.move}" if refused else yours or f"refuses {steps[place].move}"
                )
                correct = " ".join(view.legal_moves) or "no more moves"
                yield self._case("legal", yours, correct, traits, place)

    def _holder(self, move: Move) -> str | None:
        return next((s for s, hand in self._script.hands.items() if move.action in hand), None)

    def _other_leader(self, view: View, refused: IllegalMove) -> str | None:
        if view.trick or not isinstance(refused.move, Card) or not 0 < len(view.hand) < 8:
            return None
        seat = refused.seat if refused.seat is not view.seat else self._holder(Move(refused.move))
        return None if seat == view.seat else seat

    def _figure_cases(self, run: Followed, past: Sequence[Event]) -> Iterator[Case]:
        own = self._own
        for keys in (["declarations"], ["belots"], _SHEET, ["winner"], LISTS):
            bonus = keys[0] in ("declarations", "belots")
            events = run.events if bonus or keys is LISTS else self.events
            wanted = sorted(
                own.wanted(keys), key=lambda each: keys is _SHEET and keys.index(each.key)
            )
            failures = list(check(wanted, events, list(enumerate(events, len(past))), None))
            if keys is LISTS and own.of_match:
                failures += check(own.of_match, events, list(enumerate((*past, *events))), None)
            if failures:
                key, yours, correct = failures[0].key, failures[0].expected, failures[0].actual
                wanted = (
                    wanted[: [each.key for each in wanted].index(key)] if keys is _SHEET else []
                )
                traits = deal_traits(events, self._scenario.rules.target)
                yield self._case("events" if keys is LISTS else key, yours, correct, traits)
            # Where neither has a bonus to score, agreeing says nothing of the cause.
            if not bonus or self._has_bonus(keys[0]):
                self.checked += ("events" if keys is LISTS else each.key for each in wanted)

    def _has_bonus(self, key: str) -> bool:
        kinds = ("belot_announced", "belot_lost") if key == "belots" else ("declaration_announced",)
        return any(event.event in kinds for event in self.events)

    def _case(
        self, figure: str, yours: str, correct: str, traits: Traits, move: int | None = None
    ) -> Case:
        script = self._script
        moves = " ".join(str(step.move.action) for step in script.steps)
        digest = hashlib.blake2b(f"{moves}{script.totals}{move}".encode(), digest_size=4)
        size = len(script.steps) if move is None else move
        scenario = functools.partial(self._as_ruled, move)
        return Case(
            figure, traits, yours, correct, str(script.place), size, digest.hexdigest(), scenario
        )

    def _as_ruled(self, move: int | None) -> Scenario:
        """The deal alone, up to the move that differs, with all that the rules give."""
        setup = self._setup
        script = Script(self._script.hands, self._script.steps[:move], totals=self._script.totals)
        alone = evolve(
            self._scenario,
            score=setup.score,
            hanging=setup.hanging,
            dealer=setup.dealer,
            deals=(script,),
            expect=(),
        )
        deal = replay(alone).deal
        ruled = evolve(record(deal), meta=self._script.meta or self._scenario.meta)
        return ruled if move is None else with_offer(ruled, deal)


def with_offer(ruled: Scenario, deal: Deal) -> Scenario:
    """The record of a deal, which goes one move on so as to expect the moves that are open."""
    if deal.turn is None:
        return ruled
    script = ruled.deals[0]
    step = Step(Move(deal.legal_moves[0], seat=deal.turn))
    legal = Expectation("legal", (*[None] * len(script.steps), Offer(deal.legal_moves)))
    return evolve(ruled, deals=(evolve(script, steps=(*script.steps, step), expect=(legal,)),))
