"""Tell which answers an earlier fault of the program may have spoiled.

A program that gives a trick to the wrong seat also gets the deal's totals wrong, and may then get
its score wrong. Those are knock-on errors, and no further bugs. So once a figure has failed, an
answer that builds on it counts only if the program gets that figure right in the same deal. Any
other answer is hidden, and the verdict lists it as untested. Nothing is searched for or explained.

A figure is one field of an answer, such as `winner`. A move that an engine refuses needs none of
this, since the adapter then says so in place of an answer.
"""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ...rules.cards import DECK, beaters, strength, suit_cards, suit_of
from ...rules.options import Options
from ...rules.scoring import LAST_TRICK_POINTS
from ...table.notation.cards import CARDS, mask_of
from ...table.notation.points import Pair
from ...table.notation.words import BIDS, TEAMS, Bid
from .deal_builder import reaching
from .kinds import Answer, Bonuses, Calls, Cards, DealState, Question, Score, TrickWinner
from .positions import Position, codes_in

Figure = tuple[type[Question], str]
"""A Figure is named by the type of question that has it, and by its key in the answer."""
LEGAL_CALLS, LEGAL_CARDS, TURN = (Calls, "legal"), (Cards, "legal"), (DealState, "turn")
CONTRACT, WINNER, POINTS = (Calls, "contract"), (TrickWinner, "winner"), (TrickWinner, "points")
MOVES = LEGAL_CALLS, LEGAL_CARDS, TURN, WINNER, CONTRACT
"""A fault in one of these figures can make an engine refuse the rest of a deal."""
_SCORE_INPUTS: dict[str, set[Figure]] = {
    "contract": {CONTRACT, (Calls, "declarer"), (Calls, "multiplier")},
    "cards": {WINNER, POINTS, TURN, (DealState, "cards"), (DealState, "capot")},
    "bonuses": {(Bonuses, "declarations"), (Bonuses, "belots")},
}
"""A `score` question gives these three inputs, which a program may work out for itself instead."""
_SAMPLE, _SEARCHED = 24, 400
"""So many scores, found among so many, tell whether a program goes by the input given."""


class Step(NamedTuple):
    """A Step is one figure that a program must get right on its way through a deal."""

    question: Question
    figure: str
    move: str | None = None
    """This move of the deal must be among the legal ones. Without it, the auction must be over."""

    def is_taken(self, answer: Answer, options: Options) -> bool:
        if self.figure not in answer:
            return True
        if self.figure == "legal":
            return self.move in answer["legal"] if self.move else not answer["legal"]
        return bool(answer[self.figure] == self.question.correct(options)[self.figure])


class KnockOnFilter:
    """A KnockOnFilter knows which figures have failed, and tells the answers that they may spoil.

    `ask` puts a further question to the program, and returns None if that gets no answer.
    """

    def __init__(self, ask: Callable[[Question], Answer | None], unknown_calls: int) -> None:
        self._ask, self._unknown_calls = ask, unknown_calls
        self.failed: set[Figure] = set()
        self.half_tested: set[Figure] = set()
        """Some questions on these figures were hidden, so they may have a fault that is unseen."""
        self._trusted_inputs: set[str] = set()
        self._auctions: dict[object, Calls] = {}

    def is_clear(self, question: Question, answer: Answer, options: Options) -> bool:
        """Return whether no failed figure can have played a part in this answer."""
        if isinstance(question, Score):
            inputs = self._doubtful_inputs()
            return all(self._with_program_input(question, name) == question for name in inputs)
        if isinstance(question, TrickWinner | DealState) and not question.wrong(answer, options):
            return True  # no option is inferred from these, so a lucky answer does no harm
        if isinstance(question, Cards | Bonuses):
            figures = self.failed & {CONTRACT}
        elif isinstance(question, TrickWinner):
            figures = self.failed & {CONTRACT, WINNER}
        else:
            figures = self.failed - {LEGAL_CARDS} | self.half_tested & {WINNER, POINTS}
        steps: Iterator[Step | None] = self.steps_to(question, figures, options)
        if isinstance(question, Cards):
            if self.failed & {LEGAL_CALLS, TURN, WINNER} and _is_for_another_seat(question, answer):
                return False
            if WINNER in self.failed:
                steps = itertools.chain(steps, _rival_tricks(question, answer))
        return all(step is not None and self._takes(step, options) for step in steps)

    def _takes(self, step: Step, options: Options) -> bool:
        answer = self._ask(step.question)
        return answer is not None and step.is_taken(answer, options)

    def steps_to(
        self, question: Question, figures: Collection[Figure], options: Options
    ) -> Iterator[Step]:
        """Yield the steps of these figures that come before the question, in the deal's order."""
        if figures:
            for step in self._all_steps(question, options):
                if (type(step.question), step.figure) in figures and step.question != question:
                    yield step

    def _all_steps(self, question: Question, options: Options) -> Iterator[Step]:
        deal = question.position
        for made, call in enumerate(deal.calls):
            if made:
                yield Step(DealState(deal.until_call(made)), "turn")
            yield Step(Calls(deal.until_call(made), self._unknown_calls), "legal", BIDS[call])
        if isinstance(question, Calls):
            return
        if deal.is_bidding(options):
            yield Step(self._auction_of(deal), "legal", Bid.PASS)
            return
        yield Step(self._auction_of(deal), "legal")
        yield Step(self._auction_of(deal), "contract")
        for played, card in enumerate(deal.cards):
            before = deal.until(played)
            yield Step(DealState(before), "turn")
            yield Step(Cards(before), "legal", CARDS[card])
            if played % 4 == 3:
                trick = TrickWinner(deal.until(played + 1))
                yield Step(trick, "winner")
                if deal.is_whole:
                    yield Step(trick, "points")

    def _auction_of(self, deal: Position) -> Calls:
        """Return the question about the deal's whole auction. Deals with equal calls share it."""
        question = Calls(deal.until(0), self._unknown_calls)
        return self._auctions.setdefault((deal.dealer, deal.calls), question)

    def _doubtful_inputs(self) -> list[str]:
        return [
            name
            for name, figures in _SCORE_INPUTS.items()
            if figures & (self.failed | self.half_tested) and name not in self._trusted_inputs
        ]

    def learn_trusted_inputs(self, scores: Sequence[Score], options: Options) -> None:
        """Find the inputs that the program takes from a `score` question, and does not work out.

        A fault in such an input hides no score. It shows in the deals where the program's own
        version would give another score: most of those must be scored by the question's.
        """
        for name in self._doubtful_inputs():
            votes = (self._follows_question(score, name, options) for score in scores[:_SEARCHED])
            sample = list(itertools.islice((vote for vote in votes if vote is not None), _SAMPLE))
            if sum(sample) > max(3, len(sample) // 2):
                self._trusted_inputs.add(name)

    def _follows_question(self, question: Score, name: str, options: Options) -> bool | None:
        """Return whether the score fits the given input alone, or None if this deal can't tell."""
        as_played = self._with_program_input(question, name)
        if as_played == question or not (answer := self._ask(question)):
            return None
        if as_played is None:
            return question.fits_some_rules(answer, options)
        given, played = question.correct(options), as_played.correct(options)
        if all(given[figure] == played[figure] for figure in answer):
            return None
        fits_given = question.fits_some_rules(answer, options)
        return fits_given and not as_played.fits_some_rules(answer, options)

    def _with_program_input(self, question: Score, name: str) -> Score | None:
        """Return the question with one input as the program has it, or None if that is unknown."""
        deal, totals = question.position.until(32), question.totals
        if name == "contract":
            auction = self._auction_of(deal)
            if (answer := self._ask(auction)) is None:
                return None
            differing = [
                key for key, value in auction.result.items() if answer.get(key, value) != value
            ]
            if differing == ["declarer"]:
                return question.bid_by(answer["declarer"].code, deal.bid.multiplier)
            return None if differing else question
        answer = self._ask(Bonuses(deal)) if name == "bonuses" else self._card_totals(deal)
        if answer is None:
            return None
        figures = dict(answer)
        figures.pop("turn", None)
        if "capot" in figures and (capot := figures.pop("capot")) != (deal.capot or "none"):
            figures["tricks"] = Pair(*(8 * (capot == team) for team in TEAMS))
        return Score(question.position, totals._replace(**figures))

    def _card_totals(self, deal: Position) -> Answer | None:
        """Ask for a deal's card points. If the program gives none, add up its eight tricks."""
        answer = self._ask(DealState(deal))
        if answer is None or "cards" in answer:
            return answer
        points = [0, 0]
        for played in range(4, 33, 4):
            question = TrickWinner(deal.until(played))
            if (given := self._ask(question)) is None:
                return None
            trick = {**question.result, **given}
            points[trick["winner"].code & 1] += trick["points"] + LAST_TRICK_POINTS * (played == 32)
        return {**answer, "cards": Pair(*points)}


def _is_for_another_seat(question: Cards, answer: Answer) -> bool:
    """Return whether the cards that the program offers show that it has another seat in turn."""
    offered = mask_of(answer["legal"])
    return not offered or bool(offered & ~question.position.hand)


def _rival_tricks(question: Cards, answer: Answer) -> Iterator[Step | None]:
    """Yield tricks that show whether the program knows which cards would win the question's trick.

    The first has the cards on the table. Each later one adds a card of the hand that follows suit,
    beats the best card, or was singled out by the program. Cards that can't win fill it up to four.
    None stands for a trick that no deal is found for.
    """
    deal = question.position
    if not deal.table:
        return
    contract, trick, rng = deal.bid.contract, deal.trick(deal.table), Random(0)
    rivals = deal.hand & (suit_cards(trick.suit) | beaters(contract, trick.best))
    if (offered := mask_of(answer["legal"])) != deal.hand:
        rivals |= offered & deal.hand
    losers = codes_in(DECK & ~beaters(contract, trick.best))
    losers.sort(key=lambda card: (suit_of(card) != trick.suit, strength(contract, card)))
    for cards in (deal.table, *((*deal.table, card) for card in codes_in(rivals))):
        whole = [*cards, *(card for card in losers if card not in cards)][:4]
        found = reaching(rng, contract, deal.holder(cards[0]), whole)
        yield Step(TrickWinner(found), "winner") if found else None
