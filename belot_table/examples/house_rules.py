"""Four house rules. Use one as `--house-rule belot_table.examples.house_rules:BelotStaysInside`."""

from collections.abc import Iterable

from belot_table import HouseRule, Pair, Sheet, Team, View


class BelotStaysInside(HouseRule):
    """Declarers who go inside keep their belot."""

    def score_sheet(self, sheet: Sheet) -> Sheet:
        if sheet.outcome != "inside":
            return sheet
        kept = sheet.belots.of(sheet.declarers) // 10
        in_pot = kept * sheet.pot.multiplier if self.rules.contra_multiplies_declarations else kept
        return sheet.plus(sheet.declarers, kept).plus(sheet.declarers.other, -in_pot)


class CapotStaysSingle(HouseRule):
    """A contra leaves the capot's 90 single, as the option `contra_multiplies_capot=false` does."""

    def score_sheet(self, sheet: Sheet) -> Sheet:
        if sheet.outcome == "hanging" or not self.rules.contra_multiplies_capot:
            return sheet
        winners = max(Team, key=sheet.raw.of)
        return sheet.plus(winners, -(sum(sheet.capot) // 10) * (sheet.pot.multiplier - 1))


class HangingPlaysOn(HouseRule):
    """A hanging deal can't end the match."""

    def match_winner(self, sheet: Sheet, score: Pair, winner: Team | None) -> Team | None:
        return None if sheet.outcome == "hanging" else winner


class NoRaiseOnTrumpLead(HouseRule):
    """A trump lead must be followed, but need not be raised."""

    def legal_cards(self, view: View) -> Iterable[str]:
        if not view.trick:
            return view.legal_moves
        # Of a plain suit, any card that follows is legal already.
        following = [card for card in view.hand if card.suit == view.trick[0].card.suit]
        return following or view.legal_moves
