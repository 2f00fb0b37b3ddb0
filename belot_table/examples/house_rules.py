"""These are examples of house rules, which change the rules beyond what the options offer.

Use one as `--house-rule belot_table.examples.house_rules:BelotStaysInside`.
"""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from belot_table import (
    BelotPlay,
    BelotTracker,
    BonusAwarded,
    Claim,
    DealScored,
    Declaration,
    DeclarationsCompared,
    DeclarationTracker,
    Event,
    HouseRule,
    Pair,
    Rules,
    Seat,
    Sheet,
    Spoken,
    Team,
    View,
)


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
        # When a plain suit is led, every card that follows is legal anyway.
        following = [card for card in view.hand if card.suit == view.trick[0].card.suit]
        return following or view.legal_moves


class HigherUpInSuits(HouseRule):
    """Totals are rounded as at deck.bg: if both end in 6 in a suit, the higher one rounds up.

    In all trumps, the lower one still does.
    """

    def score_sheet(self, sheet: Sheet) -> Sheet:
        in_suit = sheet.contract not in ("no-trumps", "all-trumps")
        both_write = sheet.outcome == "made" and sheet.multiplier == 1
        if not (in_suit and both_write and sheet.raw.NS % 10 == sheet.raw.EW % 10 == 6):
            return sheet
        ns, ew = (sheet.raw.of(team) // 10 + sheet.collected.of(team) for team in Team)
        return sheet.replace(points=(ns, ew)).plus(sheet.declarers, 1)


class EightIsQuinteAndTierce(HouseRule):
    """Eight cards of a suit are a quinte and a tierce. The tierce scores if the quinte does."""

    def on_declarations_compared(self, event: DeclarationsCompared) -> Iterable[BonusAwarded]:
        for shown in event.declarations:
            if shown.counts and len(shown.cards) == 8:
                yield BonusAwarded(shown.seat, 20, "a tierce beside the quinte")


class LosersCapotEndsMatch(HouseRule):
    """A capot keeps the match going only if the team that would lose it took no card points."""

    def match_winner(self, sheet: Sheet, score: Pair, winner: Team | None) -> Team | None:
        losers, leaders = sorted(Team, key=score.of)
        ahead = score.of(leaders) >= max(self.rules.target, score.of(losers) + 1)
        may_win = sheet.points.of(leaders) or not self.rules.winner_must_score
        return leaders if sheet.capot.of(losers) and ahead and may_win else winner


# The rules below change when things happen.


class LateDeclarations(DeclarationTracker):
    """A player who kept silent may name declarations with no card, until the first trick ends."""

    def why_refused(self, words: Spoken) -> str | None:
        has_played = self.card_counts[words.seat] > 0
        return None if has_played else super().why_refused(words)

    def is_too_late(self, seat: Seat) -> bool:
        return sum(self.card_counts.values()) >= 4


@frozen
class DeclarationAnnulled(Event):
    """A player has told more of a declaration than its kind, so it is not compared."""

    trick: int
    seat: Seat
    kind: Claim

    def __str__(self) -> str:
        return f"{self.seat}'s {self.kind} is annulled"


class BoastingAnnuls(DeclarationTracker):
    """A declaration is annulled if its holder tells more than its kind before the comparison."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.annulled: list[Declaration] = []

    def on_spoken(self, event: Spoken) -> Iterator[Event]:
        yield from super().on_spoken(event)
        for declaration in self.described_by(event):
            if not self.is_compared and declaration not in self.annulled:
                self.annulled.append(declaration)
                yield DeclarationAnnulled(event.trick, event.seat, declaration.kind)

    def is_in_comparison(self, declaration: Declaration) -> bool:
        return declaration not in self.annulled


class BelotWithSecondCard(BelotTracker):
    """The second of the two cards settles the belot. The first says nothing, and may ruff."""

    def settles(self, plays: Sequence[BelotPlay]) -> bool:
        return len(plays) == 2


class Rebelot(BelotWithSecondCard):
    """The second card announces the belot on any lead, unless either card was played in silence."""

    def why_lost(self, plays: Sequence[BelotPlay]) -> str | None:
        return "silent" if any(play.silent for play in plays) else None


class SameDealerAfterPass(HouseRule):
    """After four passes, the same seat deals again, as in Rib4o0/BeloteACS."""

    def next_dealer(self, result: DealScored, dealer: Seat, following: Seat) -> Seat:
        return dealer if result.outcome == "passed" else following
