"""The listener that adds up what each team takes, scores the deal, and tells if the match is
won."""

from collections.abc import Sequence
from itertools import starmap
from typing import Any

from attrs import evolve

from ...rules import scoring
from ...rules.cards import NOBODY
from ...rules.options import Options
from ...support.errors import HouseRuleError, quoted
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
from ..notation.points import ZERO, Pair
from ..notation.words import TEAMS, Outcome, Team
from ..sheet import Sheet, TeamTotals, write_sheet
from ..totals import Totals, with_the_last_ten
from ..written import Written, possible_capot
from .base import Listener
from .house_rules import HouseRule, amended, hears_the_play, name_of, winners_by


def _too_late(what: str) -> HouseRuleError:
    return HouseRuleError(f"{what} comes after the deal is scored; award it by the last trick_won")


class Scorekeeper(Listener):
    """The Scorekeeper counts tricks and bonuses as it hears them, and `close` scores the deal.

    For a deal without cards, it scores the `figures` that it is given. In both cases, house rules
    may then change the sheet and the match's winner.
    """

    def __init__(self, house_rules: Sequence[Listener] = ()) -> None:
        self._house_rules = [rule for rule in house_rules if isinstance(rule, HouseRule)]
        self.figures: Totals | Written | None = None
        """All that is known of a deal that has no cards."""
        self.not_applied: tuple[str, ...] = ()
        """The house rules whose answer depends on what the figures do not tell."""
        self.capot_blocking_the_win: Team | None = None
        """The team that may have had a capot, if the match is won only in case it had none."""
        self._hanging_before = 0
        self.contract: ContractSet | None = None
        self.is_scored = False
        self.tricks, self.card_points, self.last_ten = [0, 0], [0, 0], [0, 0]
        self.declarations, self.belots, self.bonuses = ZERO, [0, 0], [0, 0]

    def on_contract_set(self, event: ContractSet) -> None:
        self.contract = event

    def on_trick_won(self, event: TrickWon) -> None:
        team = event.seat.code & 1
        self.tricks[team] += 1
        self.card_points[team] += event.points
        if event.trick == 8:
            self.last_ten[team] = scoring.LAST_TRICK_POINTS

    def on_belot_announced(self, event: BelotAnnounced) -> None:
        if self.is_scored:
            raise _too_late("a belot")
        self.belots[event.seat.team.code] += scoring.BELOT_POINTS

    def on_declarations_compared(self, event: DeclarationsCompared) -> None:
        if self.is_scored:
            raise _too_late("the comparison")
        self.declarations = event.points

    def on_bonus_awarded(self, event: BonusAwarded) -> None:
        if self.is_scored:
            raise _too_late(f"the bonus {quoted(event.reason)}")
        self.bonuses[event.seat.team.code] += event.points

    @property
    def takings(self) -> TeamTotals:
        if isinstance(self.figures, Totals) and self.contract:
            return self.figures.takings(self.contract.contract)._replace(house=Pair(*self.bonuses))
        lists = self.card_points, self.last_ten, self.tricks, self.declarations, self.belots
        return TeamTotals(*starmap(Pair, (*lists, self.bonuses)))

    def close(self, score: Pair, hanging: int, options: Options) -> list[Event]:
        """Write the deal on the sheet, and end the match if it is won."""
        self.is_scored = True
        scored = self.scored(self.takings, score, hanging, options)
        won, rule = self.won(scored, options)
        if rule and scored.cause:
            scored = evolve(scored, cause=evolve(scored.cause, ending_rule=rule))
        return [scored, won] if won else [scored]

    def scored(
        self, takings: TeamTotals, score: Pair, hanging: int, options: Options
    ) -> DealScored:
        """Return the deal's score, given the score and the hanging points before it."""
        bid, written = self.contract, self.figures if isinstance(self.figures, Written) else None
        self._hanging_before = hanging
        if written and not written.is_passed(hanging):
            unknown: Any = None
            points, hanging = written.points, written.hanging_after(hanging)
            score = Pair(score.NS + points.NS, score.EW + points.EW)
            return DealScored(
                Outcome.WRITTEN, unknown, unknown, unknown, points, hanging, score, None
            )
        if bid is None or written:
            return DealScored(Outcome.PASSED, ZERO, ZERO, ZERO, ZERO, hanging, score, None)
        sheet = write_sheet(
            bid.contract, bid.declarer.team, bid.multiplier, takings, hanging, options
        )
        sheet = self._under_house_rules(sheet)
        score = Pair(score.NS + sheet.points.NS, score.EW + sheet.points.EW)
        figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points
        return DealScored(sheet.outcome, *figures, sheet.hanging, score, sheet)

    def won(self, scored: DealScored, options: Options) -> tuple[MatchWon | None, str | None]:
        """Return the end of the match, if this is it, and any house rule that has the last word."""
        if scored.outcome is Outcome.PASSED:
            return None, None
        sheet, last_word = scored.cause, None
        capot = any(sheet.capot) if sheet else bool(self.figures and self.figures.capot)
        winner = scoring.match_winner(scored.score, scored.points, capot, options)
        team = None if winner == NOBODY else TEAMS[winner]
        if sheet:
            team, last_word = self._winner_by_house_rules(sheet, scored.score, team)
        if team and self.figures and not last_word:
            team = self._unless_a_capot_forbids(team, scored, options)
        return MatchWon(team, scored.score) if team else None, last_word

    def _winner_by_house_rules(
        self, sheet: Sheet, score: Pair, winner: Team | None
    ) -> tuple[Team | None, str | None]:
        """Return the winner after each house rule's answer, and the last rule that changed it."""
        last_word = None
        for rule in self._rules_that_apply():
            answers = winners_by(rule, self._possible_sheets(sheet), score, winner)
            if len(answers) > 1:
                self.not_applied += (name_of(rule),)
            elif answers != {winner}:
                winner, last_word = answers.pop(), name_of(rule)
        return winner, last_word

    def _unless_a_capot_forbids(
        self, winner: Team, scored: DealScored, options: Options
    ) -> Team | None:
        """Return the winner, or None if the figures allow a capot that would keep the match
        going."""
        if scoring.match_winner(scored.score, scored.points, True, options) != NOBODY:
            return winner
        hung = self._hanging_before
        self.capot_blocking_the_win = possible_capot(self.figures, hung, self.contract, options)
        return None if self.capot_blocking_the_win else winner

    def _rules_that_apply(self) -> list[HouseRule]:
        return [rule for rule in self._house_rules if not (self.figures and hears_the_play(rule))]

    def _possible_sheets(self, sheet: Sheet) -> list[Sheet]:
        """Return the sheets that the deal may have. Totals don't tell who took the last ten."""
        return with_the_last_ten(sheet) if self.figures else [sheet]

    def _under_house_rules(self, sheet: Sheet) -> Sheet:
        for rule in self._rules_that_apply():
            answers = amended(self._possible_sheets(sheet), rule)
            if answers is None:
                self.not_applied += (name_of(rule),)
            else:
                sheet = evolve(answers[0], cards=sheet.cards, last_ten=sheet.last_ten)
        return sheet
