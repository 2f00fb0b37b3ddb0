"""The five types of question: what each says, what the rules answer, and what an answer shows."""

import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from attrs import frozen

from ...notation.cards import CARDS, cards_of
from ...notation.points import Pair
from ...notation.words import BIDS, SEATS, TEAMS, Bid
from ...rules import belot, declarations, scoring, tricks
from ...rules.cards import NOBODY
from ...rules.declaring import Stage
from ...rules.options import Options
from ...table.events import ContractSet
from ...table.sheet import Sheet, Takings, write_sheet
from ..fitting.mixes import ANY, MixSet, Product, joined, partition
from .positions import Numbers, Position, open_calls

Answer = Mapping[str, Any]
"""By figure. Moves are tuples in the order of their codes."""
SHEET = ("outcome", "points", "hanging", "score")


@frozen(cache_hash=True)
class Question:
    type: ClassVar[str]
    stage: ClassVar[Stage]
    figures: ClassVar[tuple[str, ...]]
    position: Position

    def message(self) -> dict[str, Any]:
        return {"type": self.type, **self._fields(), "deal": self.position.data()}

    def _fields(self) -> dict[str, Any]:
        return {}

    def correct(self, options: Options) -> Answer:
        raise NotImplementedError

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        """The figures that differ, but for those that only follow from another."""
        correct = self.correct(options)
        return [figure for figure in answer if answer[figure] != correct[figure]]

    def clues(self, answer: Answer, base: Options) -> Iterator[MixSet]:
        """For each figure, the rules that give it."""
        classes = self.classes(base)
        for figure, value in answer.items():
            mixes = sum(mixes for correct, mixes in classes if correct[figure] == value)
            yield (ANY.only(self.stage, mixes),) if mixes else ()

    def _figures(self, options: Options) -> Answer:
        """Those that depend on the options of the question's stage alone."""
        return self.correct(options)

    def classes(self, base: Options) -> list[tuple[Answer, int]]:
        classes = partition(self.stage, lambda options: (*self._figures(options).items(),), base)
        return [(dict(items), mixes) for items, mixes in classes.items()]

    def _on_table(self, cards: Numbers) -> dict[str, Any]:
        trick = [{"seat": SEATS[self.position.holder(c)], "card": CARDS[c]} for c in cards]
        return {"contract": BIDS[self.position.bid.contract], "trick": trick}


class Calls(Question):
    type, stage, figures = "calls", Stage.AUCTION, ("legal",)

    def _fields(self) -> dict[str, Any]:
        dealer, calls = self.position.dealer, self.position.calls
        seat = SEATS[(dealer + 1 + len(calls)) % 4]
        return {"dealer": SEATS[dealer], "bids": [BIDS[call] for call in calls], "seat": seat}

    def correct(self, options: Options) -> Answer:
        calls = open_calls(self.position.dealer, self.position.calls, options)
        return {"legal": tuple(bid for bid in Bid if calls >> bid.code & 1)}


class TrickWinner(Question):
    type, stage, figures = "trick", Stage.PLAY, ("winner",)

    def _fields(self) -> dict[str, Any]:
        return self._on_table(self.position.cards[-4:])

    def correct(self, options: Options) -> Answer:
        return {"winner": SEATS[self.position.turn]}


class Cards(Question):
    type, stage, figures = "cards", Stage.PLAY, ("legal",)

    def _fields(self) -> dict[str, Any]:
        at = self.position
        return {"seat": SEATS[at.turn], "hand": cards_of(at.hand), **self._on_table(at.table)}

    def correct(self, options: Options) -> Answer:
        at = self.position
        legal = at.hand
        if at.table:
            legal = tricks.legal_cards(at.bid.contract, at.trick(at.table), at.turn, legal, options)
        return {"legal": cards_of(legal)}


class Bonuses(Question):
    type, stage, figures = "bonuses", Stage.BONUSES, ("declarations", "belots")

    def correct(self, options: Options) -> Answer:
        at = self.position
        return {"declarations": at.declarations(options), "belots": at.belots(options)}

    def bears_on(self, figure: str) -> bool:
        """Where there is no bonus to score, a right answer says nothing."""
        found = belot.marriages if figure == "belots" else _declarable
        return any(map(found, self.position.bonus_cards()))


def _declarable(cards: int) -> bool:
    return cards != belot.marriages(cards) or bool(declarations.fours_in(cards))


@frozen(cache_hash=True)
class Score(Question):
    type: ClassVar[str] = "score"
    stage: ClassVar[Stage] = Stage.SCORE
    figures: ClassVar[tuple[str, ...]] = (*SHEET, "winner")
    takings: Takings

    @property
    def contract(self) -> ContractSet:
        bid = self.position.bid
        return ContractSet(BIDS[bid.contract], SEATS[bid.declarer], bid.multiplier)

    def _fields(self) -> dict[str, Any]:
        bid, takings = self.contract, self.takings
        return {
            "contract": bid.contract,
            "declarer": bid.declarer,
            "multiplier": bid.multiplier,
            "cards": takings.cards._asdict(),
            "capot": next((team for team in TEAMS if takings.tricks[team.code] == 8), None),
            "declarations": takings.declarations._asdict(),
            "belots": takings.belots._asdict(),
            "hanging": self.position.hanging,
            "score": self.position.score._asdict(),
        }

    def sheet(self, options: Options) -> Sheet:
        bid, hanging = self.contract, self.position.hanging
        team = bid.declarer.team
        return write_sheet(bid.contract, team, bid.multiplier, self.takings, hanging, options)

    def _figures(self, options: Options) -> Answer:
        sheet = self.sheet(options)
        figures = sheet.outcome, sheet.points, sheet.hanging, self._after(sheet.points)
        return dict(zip(SHEET, figures, strict=True))

    def _after(self, points: Pair) -> Pair:
        before = self.position.score
        return Pair(before.NS + points.NS, before.EW + points.EW)

    def _winner(self, figures: Answer) -> Callable[[Options], str]:
        score = figures["score"]
        points = score.NS - self.position.score.NS, score.EW - self.position.score.EW

        def winner(options: Options) -> str:
            team = scoring.match_winner(score, points, 8 in self.takings.tricks, options)
            return "none" if team == NOBODY else TEAMS[team]

        return winner

    def own_score(self, answer: Answer) -> Answer:
        """The score by the program's own figures, if it gives any."""
        if "score" in answer:
            return {"score": answer["score"]}
        return {"score": self._after(answer["points"])} if "points" in answer else {}

    def correct(self, options: Options) -> Answer:
        return _correct_score(self, options)

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        differing = super().wrong(answer, options)
        wrong = [figure for figure in SHEET if figure in differing][:1]
        if "winner" in differing:
            own = self.own_score(answer)
            follows = self._winner(own)(options) == answer["winner"] if own else bool(wrong)
            wrong += [] if follows else ["winner"]
        return wrong

    def clues(self, answer: Answer, base: Options) -> Iterator[MixSet]:
        echoes = ("winner", "score") if "points" in answer else ("winner",)
        yield from super().clues({k: v for k, v in answer.items() if k not in echoes}, base)
        if "winner" in answer:
            allowed: list[Product] = []
            own = self.own_score(answer)
            for figures, mixes in [(own, 0)] if own else self.classes(base):
                product = ANY.only(Stage.SCORE, mixes) if mixes else ANY
                endings = partition(Stage.MATCH, self._winner(figures), base)
                if answer["winner"] in endings:
                    allowed.append(product.only(Stage.MATCH, endings[answer["winner"]]))
            yield joined(allowed)


@functools.lru_cache(maxsize=8192)
def _correct_score(question: Score, options: Options) -> Answer:
    figures = question._figures(options)
    return {**figures, "winner": question._winner(figures)(options)}


TYPES = (Calls, TrickWinner, Cards, Bonuses, Score)
"""In the order of asking. A fault in one may show again in those after it."""
