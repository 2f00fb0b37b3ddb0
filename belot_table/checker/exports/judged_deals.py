"""Compare each deal that a program has exported with what the rules give.

A `JudgedDeal` has a "case" for each move or figure that differs, and can list the program's correct
answers. Each deal starts from the program's own score, so that one wrong deal does not make all the
later ones wrong.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from ...rules.options import Rules, options_of
from ...scenario.expectations import LISTS, check, expected_text
from ...scenario.model import Scenario, dealers_of, script_of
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
from ...table.notation.words import IllegalReason, Outcome, Seat
from ...table.view import View
from ..diagnoses import belots, calls, declarations, endings, facts, play, sheets, turns
from ..diagnoses.base import Described, Observation
from ..diagnoses.deals import cards_played, contract_of
from ..evidence import CorrectAnswer
from ..findings import FIGURES, SHEET, Case, digest_of, text_to_digest, with_offer
from ..fitting.given import GivenDeal
from ..trait_words import Trait, Traits
from ..traits import deal_traits, move_traits, trick_traits

_SHEET = ("raw", *SHEET)
_PAIRS = {"raw", "points", "score"}
_BONUS_EVENTS = {
    "declarations": ("declaration_announced",),
    "belots": ("belot_announced", "belot_lost"),
}
_NOT_THEIR_MOVE = IllegalReason.OUT_OF_TURN, IllegalReason.NOT_IN_HAND
_OTHER_EVENTS = Described(
    "other-events", "The table's events follow from the moves.", "expects other events"
)
_OTHER_MOVES = Described(
    "other-moves", "The rules and house rules say which moves are legal.", "offers other moves"
)
_NOT_ANNOUNCED = Described(
    "unannounced-bonus",
    "Declarations and belots score only as they are announced in play.",
    "gives other points for them",
)
_WRITTEN_DIFFERS = Described(
    "written-differs", "The score and the winner follow from what is written.", "gives others"
)


def judged_deals(
    scenario: Scenario, rules: Rules, replayed: Sequence[GivenDeal] = ()
) -> Iterator["JudgedDeal"]:
    """Judge each deal of a scenario. `replayed` has its deals, if they have been run before."""
    scenario = under(scenario, rules)
    score, hanging, past = scenario.score, scenario.hanging, list[Event]()
    dealers = dealers_of(scenario)
    for number, (script, given) in enumerate(itertools.zip_longest(scenario.deals, replayed)):
        if not (given and given.script is script and given.replayer.totals_only):
            given = GivenDeal(scenario, number, dealers[number], score, hanging)
        setup = given.replayer.setup._replace(rules=rules, score=score, hanging=hanging)
        deal = JudgedDeal(scenario, given, setup, past)
        yield deal
        score, hanging = deal.score, deal.hanging
        past += deal.events if scenario.expect else ()


class JudgedDeal:
    """A JudgedDeal is one exported deal, replayed under the rules of its `setup`.

    `past` has the events of the match's earlier deals. `score` and `hanging` are those after the
    deal, by the program's own figures.
    """

    def __init__(
        self, scenario: Scenario, given: GivenDeal, setup: Setup, past: Sequence[Event]
    ) -> None:
        self._scenario, self._script, self._given, self._setup = (
            scenario,
            given.script,
            given,
            setup,
        )
        self._options = options = options_of(scenario.rules)
        self._run = run = given.replayer.run(options)
        self.played, self.whole = run.playing, run.over
        self.events, self.score, self.hanging = run.events, setup.score, setup.hanging
        self._scored: DealScored | None = None
        self._correct_figures: set[str] = set()
        if run.over:
            self._scored = run.scored(
                given.totals(run.takings), setup.score, setup.hanging, options
            )
            after = given.scored(self._scored, setup.score)
            won = run.won(after, options)
            self.events = (*run.before_scoring, self._scored, *filter(None, [won]))
            self.score, self.hanging = after.score, after.hanging
        elif run.stopped:
            self.score = given.score_after(setup.score, given.pair("points", Pair()))
            self.hanging = given.number("hanging", setup.hanging)
        self.tests_figures = not run.stopped and bool(given.wanted(FIGURES[2:]))
        self.traits = deal_traits(self.events, scenario.rules.target)
        self._faulty_moves = given.faulty_moves(options)
        cases = list(self._move_cases())
        if not run.stopped:
            cases += (*self._bonus_cases(), *self._sheet_cases(), *self._event_cases(past))
        self.cases = cases[:1] + [evolve(case, first=False) for case in cases[1:]]

    def correct_answers(self, figure: str) -> Iterator[CorrectAnswer]:
        """Yield each time in this deal that the program got a figure right."""
        if figure == "legal":
            for place, view in enumerate(_watched(self).views):
                if place not in self._faulty_moves:
                    is_offered = place < len(self._given.offers) and self._given.offers[place]
                    observe = functools.partial(self._move_observation, place, None)
                    yield CorrectAnswer(move_traits(view), observe if is_offered else None)
        elif figure == "turn":
            won = [event for event in self.events if isinstance(event, TrickWon)]
            for event in won[:-1]:
                observe = functools.partial(self._winner_observation, event.trick, event.seat)
                yield CorrectAnswer(self._trick_traits(event.trick), observe)
        elif figure in _BONUS_EVENTS and figure in self._correct_figures:
            is_telling = any(event.event in _BONUS_EVENTS[figure] for event in self.events)
            yield CorrectAnswer(self.traits, lambda: self._bonus_observation(figure), is_telling)
        elif figure in self._correct_figures:
            observe = functools.partial(self._sheet_observation, figure)
            yield CorrectAnswer(self.traits, functools.cache(observe) if figure in SHEET else None)

    def meets(self, figure: str, condition: Iterable[Trait]) -> bool:
        """Tell whether the deal, or any move of it that shows this figure, meets a condition."""
        situations = [self.traits, *(case.traits for case in self.cases if case.figure == figure)]
        if figure in ("legal", "turn"):
            situations = situations[1:] + [answer.traits for answer in self.correct_answers(figure)]
        return any(traits.issuperset(condition) for traits in situations)

    def _trick(self, number: int) -> list[CardPlayed]:
        return [played for played in cards_played(self.events) if played.trick == number]

    def _trick_traits(self, number: int) -> Traits:
        cards = [played.card for played in self._trick(number)]
        return trick_traits(contract_of(self.events).contract, cards)

    def _winner_observation(self, trick: int, winner: Seat) -> Observation:
        return play.WinningCard(contract_of(self.events).contract, self._trick(trick), winner)

    def _move_cases(self) -> Iterator[Case]:
        """Yield a case for each wrong move, but only for the first of those in like positions."""
        seen = set[Traits]()
        for place in self._faulty_moves:
            view, refused = _watched(self).views[place], _watched(self).refusals.get(place)
            if refused and (case := self._turn_case(place, view, refused)):
                yield case
            elif (traits := move_traits(view)) not in seen:
                seen.add(traits)
                verb, moves = "refuses", [str(self._script.steps[place].move)]
                if refused:
                    verb, moves = "allows", [str(refused.move)]
                elif offer := self._given.offers[place]:
                    verb, moves = "offers", list(offer.moves)
                yours = f"{verb} {' '.join(moves) or 'nothing'}"
                answers = yours, " ".join(view.legal_moves) or "no more moves"
                observation = self._move_observation(place, refused)
                case = self._case("legal", answers, traits, observation, place)
                yield evolve(case, value=" ".join(sorted(moves)), shown=facts.move_text(view))

    def _move_observation(self, place: int, refused: IllegalMove | None) -> Observation:
        """Observe the moves offered. Where none are given, only the move that was made is known."""
        view, offer = _watched(self).views[place], self._given.offers[place]
        move, legal = self._script.steps[place].move.action, set[Any](view.legal_moves)
        is_whole = offer is not None and (not refused or move in offer.moves)
        offered: set[Any] = set(offer.moves) if offer and is_whole else legal ^ {move}
        is_unexplained = offered == legal and place in self._faulty_moves
        if is_unexplained or (refused and refused.reason is IllegalReason.HOUSE_RULE):
            return _OTHER_MOVES
        if isinstance(move, Card) and view.contract and legal:
            return play.LegalCards(view, offered, is_whole=is_whole)
        if isinstance(move, Card) and not legal:
            return Described("plays-on", turns.DEAL_ENDS, "plays on")
        if isinstance(move, Card):
            return calls.LegalCalls(view, legal, ())
        return calls.LegalCalls(view, () if view.contract else legal, offered)

    def _turn_case(self, place: int, view: View, refused: IllegalMove) -> Case | None:
        """Return a case if the move is another seat's. At a lead, that seat took the last trick."""
        holder = next((s for s, hand in self._setup.hands.items() if refused.move in hand), None)
        mover = holder if refused.seat is view.seat else refused.seat
        leads = isinstance(refused.move, Card) and not view.trick and 0 < len(view.hand) < 8
        if leads and mover and mover is not view.seat:
            trick = 8 - len(view.hand)
            answers = f"{mover} takes trick {trick}", f"{view.seat} takes trick {trick}"
            observation = self._winner_observation(trick, mover)
            case = self._case("turn", answers, self._trick_traits(trick), observation, place)
            shown = f"{contract_of(self.events).contract}, {facts.trick_text(self._trick(trick))}"
            return evolve(case, value=str(mover), shown=shown)
        if refused.reason not in _NOT_THEIR_MOVE:
            return None
        held = f"{holder or 'nobody'} has {refused.move} here"
        answers = (
            held if refused.seat is view.seat else f"{refused.seat} moves",
            f"{view.seat} moves",
        )
        observation = turns.Turn(view.events, view.seat, mover)
        if mover in (None, view.seat):
            observation = Described(*play.NOT_IN_HAND)
        case = self._case("turn", answers, move_traits(view), observation, place)
        return evolve(case, value=str(mover), shown=facts.move_text(view))

    def _bonus_cases(self) -> Iterator[Case]:
        for figure in _BONUS_EVENTS:
            wanted = self._given.wanted([figure])
            if failure := next(check(wanted, self._run.events, (), None), None):
                answers = _figure_text(wanted[0].value), failure.actual
                yield self._case(
                    figure, answers, self._ruled_traits, self._bonus_observation(figure)
                )
            elif wanted:
                self._correct_figures.add(figure)

    def _bonus_observation(self, figure: str) -> Observation:
        events, correct = self._run.events, known_bonuses(self._run.events).get(figure)
        if correct is None or not cards_played(events):
            return _NOT_ANNOUNCED
        kind = belots.Belots if figure == "belots" else declarations.Declarations
        return kind(events, self._setup.rules, correct, self._given.pair(figure, correct))

    def _sheet_cases(self) -> Iterator[Case]:
        """Yield the first wrong figure of the sheet, as the others follow, and a wrong winner."""
        for figures in (_SHEET, ["winner"]):
            for wanted in sorted(self._given.wanted(figures), key=lambda w: FIGURES.index(w.key)):
                if failure := next(check([wanted], self.events, (), None), None):
                    answers = _figure_text(wanted.value), failure.actual
                    observation = self._sheet_observation(wanted.key)
                    case = self._case(wanted.key, answers, self.traits, observation)
                    yield evolve(case, score_items=self._score_items(wanted.key))
                    break
                self._correct_figures.add(wanted.key)

    def _score_items(self, figure: str) -> tuple[facts.ScoreItem, ...]:
        wanted = self._given.wanted(_SHEET if figure in ("score", "winner") else _SHEET[:-1])
        yours = {expected.key: _figure_text(expected.value) for expected in wanted}
        return tuple(facts.score_items(self._scored, yours)) if self._scored else ()

    def _sheet_observation(self, figure: str) -> Observation:
        given, rules, scored = self._given, self._setup.rules, self._scored
        if scored is None:
            return Described("scored-early", turns.DEAL_ENDS, "scores a deal that is not over")
        if scored.outcome is Outcome.WRITTEN:
            return _WRITTEN_DIFFERS
        answer = {wanted.key: wanted.value for wanted in given.wanted([*_SHEET, "winner"])}
        answer |= {key: given.pair(key, getattr(scored, key)) for key in answer.keys() & _PAIRS}
        if figure != "winner":
            return sheets.sheet_observation(scored, self._setup.score, rules, figure, answer)
        points = given.pair("points", scored.points)
        return endings.wrong_winner(scored, self.score, points, rules, answer[figure])

    def _event_cases(self, past: Sequence[Event]) -> Iterator[Case]:
        given, events = self._given, self._run.events
        if not given.by_events:
            return
        failures = [*check(given.wanted(LISTS), events, list(enumerate(events, len(past))), None)]
        if given.of_match:
            failures += check(given.of_match, events, list(enumerate((*past, *events))), None)
        if failures:
            first = min(failures, key=lambda failure: failure.key)
            answers = first.expected, first.actual
            case = self._case("events", answers, self._ruled_traits, _OTHER_EVENTS)
            yield evolve(case, value=f"{len(failures)} {first.key} {first.seq}")
        elif given.wanted(LISTS):
            self._correct_figures.add("events")

    @functools.cached_property
    def _ruled_traits(self) -> Traits:
        """These are the deal's traits with the rules' bonuses, where `traits` has the program's."""
        run = follow(self._setup, self._given.moves, self._options)
        return deal_traits(run.events, self._options.target)

    def _case(
        self,
        figure: str,
        answers: tuple[str, str],
        traits: Traits,
        observation: Observation,
        move: int | None = None,
    ) -> Case:
        """Return a case with the program's and the rules' `answers`, at the place of any `move`."""
        return Case(
            figure=figure,
            traits=traits,
            observation=observation,
            yours=answers[0],
            correct=answers[1],
            value=answers[0],
            digest=digest_of(f"{text_to_digest(self._script)}{move}"),
            where=str(self._script.place),
            size=len(self._script.steps) if move is None else move,
            scenario=functools.partial(self._as_ruled, move),
            shown=facts.deal_text(figure, self.events, self._setup.score),
        )

    def _as_ruled(self, move: int | None) -> Scenario:
        """Return the deal alone, up to the move that differs, expecting all that the rules give."""
        setup = self._setup
        moves = [step.move for step in self._script.steps[:move]]
        alone = evolve(
            self._scenario,
            score=setup.score,
            hanging=setup.hanging,
            dealer=setup.dealer,
            deals=(script_of(setup.hands, setup.totals, moves),),
            expect=(),
        )
        deal = replay(alone).deal
        ruled = evolve(record(deal), meta=self._script.meta or self._scenario.meta)
        return ruled if move is None else with_offer(ruled, deal)


@functools.lru_cache(maxsize=1)
def _watched(deal: JudgedDeal) -> LenientReplay:
    """Replay a deal with the view at each move. Views are large, so only one deal's are kept."""
    return follow(deal._setup, deal._given.moves, deal._options, watch=True)


def _figure_text(value: object) -> str:
    """Return an exported figure as text, with NS before EW whichever the export has first."""
    if isinstance(value, dict):
        value = dict(sorted(value.items(), key=lambda item: item[0].code))
    return expected_text(value)
