"""Compare each deal that a program has exported with what the rules give.

A `JudgedDeal` has a "case" for each move or figure that differs, and can list the situations in
which the program was correct ("sound"). Each deal starts from the program's own score, so that one
wrong deal does not make all the later ones wrong.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from ...rules.options import Rules, options_of
from ...scenario.expectations import LISTS, check
from ...scenario.model import (
    Scenario,
    dealers_of,
    script_of,
)
from ...scenario.other_rules import under
from ...scenario.runner import replay
from ...scenario.writer import record
from ...table.events import CardPlayed, DealScored, Event, TrickWon
from ...table.flow import Setup
from ...table.inspection import known_bonuses
from ...table.lenient_replay import LenientReplay, follow
from ...table.notation.cards import Card
from ...table.notation.moves import IllegalMove
from ...table.notation.points import Pair
from ...table.notation.words import IllegalReason, Outcome
from ...table.view import View
from ..diagnoses import belots, calls, declarations, endings, facts, play, sheets, turns
from ..diagnoses.base import Diagnosis, fact, vague
from ..diagnoses.deals import cards_played, contract_of
from ..findings import FIGURES, Case, digest_of, text_to_digest, with_offer
from ..fitting.given import GivenDeal
from ..trait_words import Traits
from ..traits import deal_traits, move_traits, trick_traits

_SHEET = FIGURES[4:9]
_FOLLOWS_THE_SHEET = "The score and the winner follow from what is written."
_BONUS_EVENTS = {
    "declarations": ("declaration_announced",),
    "belots": ("belot_announced", "belot_lost"),
}
_PAIRS = {"raw", "points", "score"}
_OVER = "A deal ends, and is scored, with its eighth trick or when all four pass."
_BY_HOUSE_RULES = "The rules and house rules say which moves are legal, and why."
_SCORED_IN_PLAY = "Declarations and belots score only as they are announced in play."
_OTHER_EVENTS = vague("The table's events follow from the moves.", "expects other events")
_NOT_THEIR_MOVE = IllegalReason.OUT_OF_TURN, IllegalReason.NOT_IN_HAND


def judged_deals(
    scenario: Scenario, rules: Rules, replayed: Sequence[GivenDeal] = ()
) -> Iterator["JudgedDeal"]:
    """`replayed`: its deals, if they have been run under other rules."""
    scenario = under(scenario, rules)
    score, hanging, past = scenario.score, scenario.hanging, list[Event]()
    dealers = dealers_of(scenario)
    for number, (script, own) in enumerate(itertools.zip_longest(scenario.deals, replayed)):
        if not (own and own.script is script and own.replayer.takings_only):
            own = GivenDeal(scenario, number, dealers[number], score, hanging)
        setup = own.replayer.setup._replace(rules=rules, score=score, hanging=hanging)
        deal = JudgedDeal(scenario, own, setup, past)
        yield deal
        score, hanging = deal.score, deal.hanging
        past += deal.events if scenario.expect else ()


class JudgedDeal:
    def __init__(
        self, scenario: Scenario, own: GivenDeal, setup: Setup, past: Sequence[Event]
    ) -> None:
        self._scenario, self._script, self._own, self._setup = scenario, own.script, own, setup
        self._options = options = options_of(scenario.rules)
        run, score, hanging = own.replayer.run(options), setup.score, setup.hanging
        self.played, self.whole = run.playing, run.over
        self.events, self.score, self.hanging = run.events, score, hanging
        self._scored: DealScored | None = None
        self._right: list[str] = []
        """The figures that the program gives, and gets right."""
        if run.over:
            self._scored = scored = run.scored(own.takings(run.takings), score, hanging, options)
            after = own.scored(scored, score)
            won = run.won(after, options)
            self.events = (*run.before_scoring, scored, *filter(None, [won]))
            self.score, self.hanging = after.score, after.hanging
        elif run.stopped:
            self.score = own.score_after(score, own.pair("points", Pair()))
            self.hanging = own.number("hanging", hanging)
        self.tests_figures = not run.stopped and bool(own.wanted(FIGURES[2:]))
        self.traits = deal_traits(self.events, scenario.rules.target)
        self._faulty_moves = own.faulty_moves(options)
        self.cases = list(self._move_cases())
        if not run.stopped:
            self.cases += (*self._bonus_cases(run), *self._sheet_cases())
            self.cases += self._event_cases(run, past)

    def sound(self, figure: str) -> Iterator[Traits]:
        """The traits of each time that the program got this figure right."""
        if figure == "legal":
            views = enumerate(self._watched().views)
            yield from (move_traits(view) for n, view in views if n not in self._faulty_moves)
        elif figure == "turn":
            tricks = [event.trick for event in self.events if isinstance(event, TrickWon)]
            yield from map(self._trick_traits, tricks[:-1])
        elif figure in self._right:
            yield self.traits

    def _watched(self) -> LenientReplay:
        """A run under exactly these rules, with its views, which are too large to keep."""
        return follow(self._setup, self._own.moves, self._options, watch=True)

    def _trick_traits(self, trick: int) -> Traits:
        cards = [each.card for each in self._trick(trick)]
        return trick_traits(contract_of(self.events).contract, cards)

    def _trick(self, trick: int) -> list[CardPlayed]:
        return [each for each in cards_played(self.events) if each.trick == trick]

    def _move_cases(self) -> Iterator[Case]:
        """Of the wrong moves in like positions, only the first."""
        if not self._faulty_moves:
            return
        run, seen = self._watched(), set[Traits]()
        for place in self._faulty_moves:
            view, refused = run.views[place], run.refusals.get(place)
            if refused and (case := self._turn_case(place, view, refused)):
                yield case
            elif (traits := move_traits(view)) not in seen:
                seen.add(traits)
                correct = " ".join(view.legal_moves) or "no more moves"
                yours, found = self._deed(place, refused), self._of_move(place, view, refused)
                yield self._case("legal", yours, correct, traits, found, place, facts.of_move(view))

    def _of_move(self, place: int, view: View, refused: IllegalMove | None) -> Iterable[Diagnosis]:
        offer, legal = self._own.offers[place], set[Any](view.legal_moves)
        move = self._script.steps[place].move.action
        whole = offer is not None and (not refused or move in offer.moves)
        offered: set[Any] = set(offer.moves) if offer and whole else legal ^ {move}
        if offered == legal or (refused and refused.reason is IllegalReason.HOUSE_RULE):
            return [vague(_BY_HOUSE_RULES, "offers other moves")]
        if isinstance(move, Card) and view.contract and legal:
            return play.of_cards(view, offered, whole=whole)
        if isinstance(move, Card):
            return calls.of_calls(view, legal, ()) if legal else [fact(_OVER, "plays on")]
        return calls.of_calls(view, () if view.contract else legal, offered)

    def _deed(self, place: int, refused: IllegalMove | None) -> str:
        """What the program does with a move, where the rules differ."""
        if refused:
            return f"allows {refused.move}"
        if offer := self._own.offers[place]:
            return f"offers {' '.join(offer.moves) or 'nothing'}"
        return f"refuses {self._script.steps[place].move}"

    def _turn_case(self, place: int, view: View, refused: IllegalMove) -> Case | None:
        """If the move is another seat's. At a lead, that seat was given the last trick."""
        holder = next((s for s, hand in self._setup.hands.items() if refused.move in hand), None)
        mover = holder if refused.seat is view.seat else refused.seat
        leads = isinstance(refused.move, Card) and not view.trick and 0 < len(view.hand) < 8
        if leads and mover not in (None, view.seat):
            trick = 8 - len(view.hand)
            yours, correct = (f"{seat} takes trick {trick}" for seat in (mover, view.seat))
            assert mover and view.contract
            bid, laid, traits = (
                view.contract.contract,
                self._trick(trick),
                self._trick_traits(trick),
            )
            found, shown = play.of_winner(bid, laid, mover), f"{bid}, {facts.laid_text(laid)}"
            return self._case("turn", yours, correct, traits, found, place, shown)
        if refused.reason not in _NOT_THEIR_MOVE:
            return None
        held = f"{holder or 'nobody'} has {refused.move} here"
        yours = held if refused.seat is view.seat else f"{refused.seat} moves"
        found = turns.of_turn(view.events, view.seat, mover)
        if mover in (None, view.seat):
            found = iter([fact("A player plays from the hand.", "plays a card that is not in it")])
        correct, traits = f"{view.seat} moves", move_traits(view)
        return self._case("turn", yours, correct, traits, found, place, facts.of_move(view))

    def _bonus_cases(self, run: LenientReplay) -> Iterator[Case]:
        for key, kinds in _BONUS_EVENTS.items():
            wanted = self._own.wanted([key])
            if failure := next(check(wanted, run.events, (), None), None):
                found = self._of_bonus(key, run.events)
                yield self._case(key, failure.expected, failure.actual, self._ruled_traits, found)
            # Where neither has a bonus to score, agreeing says nothing of the cause.
            elif wanted and any(event.event in kinds for event in self.events):
                self._right.append(key)

    def _of_bonus(self, key: str, events: Sequence[Event]) -> Iterable[Diagnosis]:
        right = known_bonuses(events).get(key)
        if right is None or not cards_played(events):
            return [vague(_SCORED_IN_PLAY, f"gives {key} where the rules give none, or not these")]
        diagnose = belots.of_belots if key == "belots" else declarations.of_declarations
        return diagnose(events, self._setup.rules, right, self._own.pair(key, right))

    def _of_sheet(self, key: str) -> Iterable[Diagnosis]:
        own, rules = self._own, self._setup.rules
        scored = self._scored
        if scored is None:
            return [fact(_OVER, "scores a deal that is not over")]
        if scored.outcome is Outcome.WRITTEN:
            return [fact(_FOLLOWS_THE_SHEET, f"gives another `{key}`")]
        answer = {each.key: each.value for each in own.wanted([*_SHEET, "winner"])}
        answer |= {k: own.pair(k, getattr(scored, k)) for k in answer.keys() & _PAIRS}
        if key != "winner":
            return sheets.of_sheet(scored, self._setup.score, rules, key, answer)
        points = own.pair("points", scored.points)
        return endings.of_ending(scored, self.score, points, rules, answer[key])

    def _sheet_cases(self) -> Iterator[Case]:
        """Each figure of the sheet follows from those before it, so only the first can differ."""
        for keys in (_SHEET, ["winner"]):
            for wanted in sorted(self._own.wanted(keys), key=lambda each: FIGURES.index(each.key)):
                if failure := next(check([wanted], self.events, (), None), None):
                    told, found = (failure.expected, failure.actual), self._of_sheet(wanted.key)
                    yield self._case(wanted.key, *told, self.traits, found)
                    break
                self._right.append(wanted.key)

    def _event_cases(self, run: LenientReplay, past: Sequence[Event]) -> Iterator[Case]:
        own, events = self._own, run.events
        if not own.by_events:
            return
        failures = [*check(own.wanted(LISTS), events, list(enumerate(events, len(past))), None)]
        if own.of_match:
            failures += check(own.of_match, events, list(enumerate((*past, *events))), None)
        if failures:
            told, found = (failures[0].expected, failures[0].actual), [_OTHER_EVENTS]
            yield self._case("events", *told, self._ruled_traits, found)
        elif own.wanted(LISTS):
            self._right.append("events")

    @functools.cached_property
    def _ruled_traits(self) -> Traits:
        """With the bonuses that the rules give, where `traits` has the program's."""
        run = follow(self._setup, self._own.moves, self._options)
        return deal_traits(run.events, self._options.target)

    def _case(
        self,
        figure: str,
        yours: str,
        correct: str,
        traits: Traits,
        diagnoses: Iterable[Diagnosis],
        move: int | None = None,
        shown: str = "",
    ) -> Case:
        script = self._script
        digest = digest_of(f"{text_to_digest(script)}{move}")
        size = len(script.steps) if move is None else move
        scenario = functools.partial(self._as_ruled, move)
        shown = shown or facts.of_figure(figure, self.events, self._setup.score)
        where, found = str(script.place), tuple(diagnoses) or (_OTHER_EVENTS,)
        return Case(figure, traits, yours, correct, where, size, digest, scenario, found, shown)

    def _as_ruled(self, move: int | None) -> Scenario:
        """The deal alone, up to the move that differs, with all that the rules give."""
        setup = self._setup
        moves = [step.move for step in self._script.steps[:move]]
        script = script_of(setup.hands, setup.totals, moves)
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
