"""A `score` question asks a program what is written for a deal, and whether that ends the match.

It gives the contract and the totals: each team's card points, declarations and belots. Only the
first wrong figure of the sheet counts, since the later ones follow from it. The match's winner is
judged by the program's own score.
"""

import functools
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from ....rules import scoring
from ....rules.cards import NOBODY
from ....rules.option_fields import Stage
from ....rules.options import Options
from ....scenario.expectations import read_winner
from ....table.events import DealScored, MatchWon
from ....table.notation.points import ZERO, Pair
from ....table.notation.words import TEAMS, Outcome
from ....table.sheet import Sheet, TeamTotals, write_sheet
from ...findings import SHEET
from ...fitting.rule_sets import ANY, Product, joined, partition
from ...trait_words import Traits
from ...traits import deal_traits
from ..deal_builder import calls_for
from ..positions import Position
from .base import NONE, PAIR, Answer, Clue, Question, Reader, read_number
from .bonuses import Bonuses


@frozen(cache_hash=True)
class Score(Question):
    type: ClassVar[str] = "score"
    subject: ClassVar[str] = "the score"
    stage: ClassVar[Stage] = Stage.SCORE
    figures: ClassVar[Mapping[str, Reader]] = {
        "outcome": (Outcome, "made, inside or hanging"),
        "points": PAIR,
        "hanging": (read_number, "a number"),
        "score": PAIR,
        "winner": (lambda value: read_winner(str(value)) or NONE, "NS, EW or none"),
    }
    nullable: ClassVar[tuple[str, ...]] = ("winner",)
    totals: TeamTotals
    """These are the teams' totals. The last ten are counted among the cards."""

    @staticmethod
    def of(deal: Position, options: Options) -> "Score":
        cards, tricks = deal.taken()
        bonuses = Bonuses(deal).correct(options)
        return Score(deal, TeamTotals(cards, ZERO, tricks, house=ZERO, **bonuses))

    def _fields(self) -> dict[str, Any]:
        bid, totals = self.position.contract, self.totals
        return {
            "contract": bid.contract,
            "declarer": bid.declarer,
            "multiplier": bid.multiplier,
            "cards": totals.cards._asdict(),
            "capot": next((team for team in TEAMS if totals.tricks[team.code] == 8), None),
            "declarations": totals.declarations._asdict(),
            "belots": totals.belots._asdict(),
            "hanging": self.position.hanging,
            "score": self.position.score._asdict(),
        }

    def sheet(self, options: Options) -> Sheet:
        bid, hanging = self.position.contract, self.position.hanging
        team = bid.declarer.team
        return write_sheet(bid.contract, team, bid.multiplier, self.totals, hanging, options)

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
            team = scoring.match_winner(score, points, 8 in self.totals.tricks, options)
            return NONE if team == NOBODY else TEAMS[team]

        return winner

    def program_score(self, answer: Answer) -> Answer:
        """Return the score by the program's own figures, if it gives any."""
        if "score" in answer:
            return {"score": answer["score"]}
        return {"score": self._after(answer["points"])} if "points" in answer else {}

    def correct(self, options: Options) -> Answer:
        return _correct_score(self, options)

    def wrong(self, answer: Answer, options: Options) -> list[str]:
        differing = super().wrong(answer, options)
        wrong = [figure for figure in SHEET if figure in differing][:1]
        if "winner" in differing:
            written = self.program_score(answer)
            follows = self._winner(written)(options) == answer["winner"] if written else bool(wrong)
            wrong += [] if follows else ["winner"]
        return wrong

    def clues(self, answer: Answer, base: Options) -> Iterator[Clue]:
        derived = ("winner", "score") if "points" in answer else ("winner",)
        yield from super().clues({k: v for k, v in answer.items() if k not in derived}, base)
        if "winner" in answer:
            allowed: list[Product] = []
            written = self.program_score(answer)
            for figures, giving in [(written, 0)] if written else self.outcomes(base):
                product = ANY.only(Stage.SCORE, giving) if giving else ANY
                endings = partition(Stage.MATCH, self._winner(figures), base)
                if answer["winner"] in endings:
                    allowed.append(product.only(Stage.MATCH, endings[answer["winner"]]))
            yield "winner", joined(allowed)

    def fits_some_rules(self, answer: Answer, base: Options) -> bool:
        """Return whether each figure of the answer is correct under some choice of options."""
        return all(allowed for _, allowed in self.clues(answer, base))

    def traits(self, options: Options) -> Traits:
        sheet, correct = self.sheet(options), self.correct(options)
        figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points, sheet.hanging
        scored = DealScored(sheet.outcome, *figures, correct["score"], sheet)
        won = [MatchWon(team, scored.score) for team in TEAMS if team == correct["winner"]]
        return deal_traits([self.position.contract, scored, *won], options.target)

    def describe(self) -> str:
        fields = self._fields()
        doubling = ("", " contra", " recontra")[fields["multiplier"] // 2]
        pairs = {key: Pair(**fields[key]) for key in ("cards", "declarations", "belots", "score")}
        parts = [f"{fields['contract']} by {fields['declarer']}{doubling}"]
        parts += [f"{key} {pair}" for key, pair in pairs.items() if any(pair)]
        parts += [f"{key} {fields[key]}" for key in ("capot", "hanging") if fields[key]]
        return ", ".join(parts)

    def size(self) -> int:
        at, totals = self.position, self.totals
        bonuses = sum(map(bool, (*totals.declarations, *totals.belots)))
        extras = bool(at.hanging) + at.bid.multiplier // 2 + (8 in totals.tricks)
        return 2 * (bonuses + extras) + sum(map(bool, at.score))

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        at = self.position
        for score in (ZERO, Pair(at.score.NS, 0), Pair(0, at.score.EW)):
            yield self.varied(score=score)
        yield self.varied(hanging=0)
        yield from (self.bid_by(at.bid.declarer, multiplier) for multiplier in (1, 2))

    def varied(self, **changes: Any) -> "Score":
        """Return the question about the same cards, with other fields of the position."""
        return Score(self.position._replace(**changes), self.totals)

    def bid_by(self, declarer: int, multiplier: int = 1, *, at_once: bool = False) -> "Score":
        at = self.position
        return self.varied(
            calls=calls_for(at.dealer, at.bid.contract, declarer, multiplier, at_once)
        )


@functools.lru_cache(maxsize=8192)
def _correct_score(question: Score, options: Options) -> Answer:
    figures = question._figures(options)
    return {**figures, "winner": question._winner(figures)(options)}
