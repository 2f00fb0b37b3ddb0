"""The listener that keeps the score."""

from collections.abc import Sequence
from itertools import starmap
from typing import Any

from attrs import evolve

from ...errors import BelotError, quoted
from ...notation.points import ZERO, Pair
from ...notation.words import TEAMS, Outcome
from ...rules import scoring
from ...rules.cards import NOBODY
from ...rules.options import Options
from ..events import (
    BelotAnnounced,
    BonusAwarded,
    ContractSet,
    DealScored,
    DeclarationsCompared,
    Event,
    MatchWon,
    TrickWon,
)
from ..sheet import Takings, write_sheet
from ..written import Written
from .base import Listener
from .house import HouseRule, amended, winner_by


class Scorekeeper(Listener):
    """Adds up what each team takes."""

    def __init__(self, house_rules: Sequence[Listener] = ()) -> None:
        self._house_rules = [rule for rule in house_rules if isinstance(rule, HouseRule)]
        self.totals: Takings | None = None
        """Those of a deal that has no cards."""
        self.written: Written | None = None
        self._contract: ContractSet | None = None
        self._closed = False
        self._tricks, self._cards, self._last_ten = [0, 0], [0, 0], [0, 0]
        self._declarations, self._belots, self._house = ZERO, [0, 0], [0, 0]

    def on_contract_set(self, event: ContractSet) -> None:
        self._contract = event

    def on_trick_won(self, event: TrickWon) -> None:
        team = event.seat.code & 1
        self._tricks[team] += 1
        self._cards[team] += event.points
        if event.trick == 8:
            self._last_ten[team] = scoring.LAST_TRICK_POINTS

    def on_belot_announced(self, event: BelotAnnounced) -> None:
        self._belots[event.seat.team.code] += scoring.BELOT_POINTS

    def on_declarations_compared(self, event: DeclarationsCompared) -> None:
        self._declarations = event.points

    def on_bonus_awarded(self, event: BonusAwarded) -> None:
        if self._closed:
            raise BelotError(
                f"the bonus {quoted(event.reason)} comes after the deal is scored; award it by "
                "the last trick_won"
            )
        self._house[event.seat.team.code] += event.points

    @property
    def takings(self) -> Takings:
        if self.totals:
            return self.totals._replace(house=Pair(*self._house))
        lists = self._cards, self._last_ten, self._tricks, self._declarations, self._belots
        return Takings(*starmap(Pair, (*lists, self._house)))

    def close(self, score: Pair, hanging: int, options: Options) -> list[Event]:
        """Write the deal on the sheet, and end the match if it is won."""
        self._closed = True
        scored = self.scored(self.takings, score, hanging, options)
        won, rule = self.won(scored, options)
        if rule and scored.cause:
            scored = evolve(scored, cause=evolve(scored.cause, ending_rule=rule))
        return [scored, won] if won else [scored]

    def scored(self, takings: Takings, score: Pair, hanging: int, options: Options) -> DealScored:
        bid = self._contract
        if self.written and not self.written.is_passed(hanging):
            unknown: Any = None
            points, hanging = self.written.points, self.written.hanging_after(hanging)
            score = Pair(score.NS + points.NS, score.EW + points.EW)
            return DealScored(
                Outcome.WRITTEN, unknown, unknown, unknown, points, hanging, score, None
            )
        if bid is None or self.written:
            return DealScored(Outcome.PASSED, ZERO, ZERO, ZERO, ZERO, hanging, score, None)
        sheet = write_sheet(
            bid.contract, bid.declarer.team, bid.multiplier, takings, hanging, options
        )
        sheet = amended(sheet, self._house_rules)
        score = Pair(score.NS + sheet.points.NS, score.EW + sheet.points.EW)
        figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points
        return DealScored(sheet.outcome, *figures, sheet.hanging, score, sheet)

    def won(self, scored: DealScored, options: Options) -> tuple[MatchWon | None, str | None]:
        """Also the house rule that has made it so, if any."""
        if scored.outcome is Outcome.PASSED:
            return None, None
        sheet, rule = scored.cause, None
        capot = any(sheet.capot) if sheet else bool(self.written and self.written.capot)
        winner = scoring.match_winner(scored.score, scored.points, capot, options)
        team = None if winner == NOBODY else TEAMS[winner]
        if sheet:
            team, rule = winner_by(self._house_rules, sheet, scored.score, team)
        return MatchWon(team, scored.score) if team else None, rule
