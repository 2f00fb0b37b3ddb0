"""The questions that have been put, and which answers only echo a fault of an earlier stage.

A program may work a score out by playing the deal, or find the legal cards with its own idea of who
is winning. So before a wrong answer counts, the program is asked about the steps that lead to it.
"""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from random import Random

from attrs import evolve

from ...bots.base import BotError, Fault
from ...notation.cards import CARDS, mask_of
from ...notation.words import BIDS
from ...rules.cards import DECK, beaters, strength, suit_cards, suit_of
from ...rules.options import Options
from ...table.events import TrickWon
from ...table.inspection import takings_after
from .arranging import reaching
from .kinds import TYPES, Answer, Bonuses, Calls, Cards, Question, Score, TrickWinner
from .positions import Position, codes_in
from .program import Program, answer_of

_SAMPLE = 16
"""Of answers that tell whether a program scores from the figures that it is given."""


class Stopped(Exception):
    def __init__(self, question: Question, fault: BotError) -> None:
        self.question, self.fault = question, fault
        self.hangs = not isinstance(fault, Fault) or fault.reason == "timeout"
        """Or does not start again. Either way, it is asked no more."""


class Interview:
    def __init__(self, program: Program, options: Options, progress: Callable[[], None]) -> None:
        self._program, self._progress = program, progress
        self.options = options
        """The rules that the program is taken to play so far."""
        self.answers: dict[Question, Answer] = {}
        self.echoes: set[Question] = set()
        """Those that were set aside, answered or not."""
        self.stopped: Stopped | None = None
        self._faulty: set[type[Question]] = set()
        self._steps: dict[Question, Answer] = {}
        self._fragile = False
        """Whether it has broken down on a deal that it would have played otherwise."""
        self._reads_figures: dict[type[Question], bool] = {}

    @property
    def restarts(self) -> int:
        return max(getattr(self._program, "starts", 1) - 1, 0)

    def ask_all(self, questions: Iterable[Question]) -> None:
        for question in questions:
            self.ask(question)
            self._progress()

    def ask(self, question: Question) -> Answer:
        """Empty if it is passed, or can't be put."""
        if question in self.answers or self.stopped:
            return self.answers.get(question, {})
        if self._fragile and self._divergence(question):
            self.echoes.add(question)
            return {}
        try:
            self.answers[question] = answer_of(self._program, question)
        except BotError as fault:
            stop = Stopped(question, fault)
            divergence = None if stop.hangs else self._divergence(question, TYPES)
            if divergence is None:
                self.stopped = stop
                return {}
            self._faulty.add(type(divergence))
            self._fragile = True
            self.echoes.add(question)
        return self.answers.get(question, {})

    def tries(self, question: Question) -> Answer:
        """For a deal that the program may refuse, since its rules are not known."""
        try:
            return {} if self.stopped else answer_of(self._program, question)
        except BotError as fault:
            if (stop := Stopped(question, fault)).hangs:
                self.stopped = stop
            return {}

    def counted(self, *types: type[Question]) -> list[tuple[Question, Answer]]:
        return [
            (question, answer)
            for question, answer in self.answers.items()
            if answer and type(question) in types and question not in self.echoes
        ]

    def is_wrong(self, question: Question) -> bool:
        return bool(question.wrong(self.ask(question), self.options))

    def sift(self, kind: type[Question]) -> bool:
        """Set aside the wrong answers of this type that are echoes. Returns whether any was."""
        wrong = [question for question, _ in self.counted(kind) if self.is_wrong(question)]
        echoes = list(filter(self.is_echo, wrong))
        self.echoes.update(echoes)
        if len(echoes) < len(wrong):
            self._faulty.add(kind)
        return bool(echoes)

    def is_echo(self, question: Question) -> bool:
        earlier = TYPES[: TYPES.index(type(question))]
        divergence = self._divergence(question)
        if self.stopped and self._faulty.intersection(earlier):  # there is no way to find out
            return True
        if isinstance(question, Score) and divergence:
            return not self._scores_from_figures(type(divergence))
        if isinstance(question, Cards) and TrickWinner in self._faulty and not divergence:
            tricks = _same_trick(question, self.answers[question])
            return any(trick is None or self.is_wrong(trick) for trick in tricks)
        return bool(divergence)

    def is_clean(self, question: Question) -> bool:
        return not self._divergence(question)

    def _divergence(
        self, question: Question, suspects: Collection[type[Question]] = ()
    ) -> Question | None:
        """The first step on the way to a question at which the program would go another way.
        Of all the steps, only that one counts as a question."""
        try:
            step = self._first_divergence(question, suspects or self._faulty)
        except Stopped as stop:
            # The step may itself lie beyond a divergence of a type that was not suspected.
            step = None if suspects or stop.hangs else self._divergence(question, TYPES)
            if step is None:
                self.stopped = stop
                return None
            self._faulty.add(type(step))
        if step:
            self.answers.setdefault(step, self._step(step))
        return step

    def _first_divergence(
        self, question: Question, suspects: Collection[type[Question]]
    ) -> Question | None:
        at = question.position
        calls = len(at.calls) + (not isinstance(question, Calls))
        for made in range(calls * (Calls in suspects)):
            step: Question = Calls(Position(at.dealer, at.hands, at.calls[:made]))
            if "legal" in (answer := self._step(step)):
                ends = made == len(at.calls)
                if answer["legal"] if ends else BIDS[at.calls[made]] not in answer["legal"]:
                    return step
        for place, card in enumerate(at.cards):
            if Cards in suspects:
                step = Cards(at.until(place))
                # Leads and forced cards are many, and are seldom refused: they wait for a crash.
                doubtful = suspects is TYPES or (place % 4 and _has_choice(step, self.options))
                if doubtful and CARDS[card] not in self._step(step).get("legal", CARDS):
                    return step
            if TrickWinner in suspects and place % 4 == 3:
                step = TrickWinner(at.until(place + 1))
                if step != question and step.wrong(self._step(step), self.options):
                    return step
        if isinstance(question, Score):
            step = Bonuses(at.until(len(at.cards)))
            if step.wrong(self._step(step), self.options):
                return step
        return None

    def _step(self, step: Question) -> Answer:
        """Asks without a look at the way there, which has been gone already."""
        if step in self.answers:
            return self.answers[step]
        if step not in self._steps and not self.stopped:
            try:
                self._steps[step] = answer_of(self._program, step)
            except BotError as fault:
                raise Stopped(step, fault) from None
        return self._steps.get(step, {})

    def _scores_from_figures(self, kind: type[Question]) -> bool:
        """Whether it mostly scores right where its fault in this type would change the score."""
        if kind not in self._reads_figures:
            asked = (q for q, _ in self.counted(Score)[:400] if isinstance(q, Score))
            telling = (
                q for q in asked if type(self._divergence(q)) is kind and self._tells(q, kind)
            )
            wrong = list(map(self.is_wrong, itertools.islice(telling, _SAMPLE)))
            self._reads_figures[kind] = len(wrong) > max(3, 2 * sum(wrong))
        return self._reads_figures[kind]

    def _tells(self, question: Score, kind: type[Question]) -> bool:
        at, takings = question.position, question.takings
        if kind is Bonuses:
            takings = takings._replace(**self.answers[Bonuses(at.until(len(at.cards)))])
        elif kind is TrickWinner:
            step = self._divergence(question)
            assert step
            number, winner = len(step.position.cards) // 4, self.answers[step]["winner"]
            taken = takings_after(
                evolve(each, seat=winner) if each.trick == number else each
                for each in at.followed(self.options).events
                if isinstance(each, TrickWon)
            )
            takings = taken._replace(declarations=takings.declarations, belots=takings.belots)
        else:
            return True
        ours, theirs = (each.correct(self.options) for each in (question, Score(at, takings)))
        return any(ours[figure] != theirs[figure] for figure in self.answers[question])


def _has_choice(step: Question, options: Options) -> bool:
    return len(step.correct(options)["legal"]) > 1


def _same_trick(question: Cards, answer: Answer) -> Iterator[TrickWinner | None]:
    """Whole tricks that show whether the program knows who is winning this one, and which cards
    of the hand would win it. None for one that no deal is found for."""
    at = question.position
    if not at.table:
        return
    contract, trick, rng = at.bid.contract, at.trick(at.table), Random(0)
    offered = mask_of(answer["legal"]) & at.hand
    rivals = at.hand & (suit_cards(trick.suit) | beaters(contract, trick.best))
    losers = codes_in(DECK & ~beaters(contract, trick.best))
    losers.sort(key=lambda card: (suit_of(card) != trick.suit, strength(contract, card)))
    tried = codes_in(rivals | (0 if offered == at.hand else offered))
    for cards in (at.table, *((*at.table, card) for card in tried)):
        whole = [*cards, *(card for card in losers if card not in cards)][:4]
        found = reaching(rng, contract, at.holder(cards[0]), whole)
        yield TrickWinner(found) if found else None
