"""The listener that keeps the score."""

from ...rules import scoring
from ...rules.belot import BELOT_POINTS
from ...rules.cards import NOBODY
from ..errors import BelotError, quoted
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
from ..options import Rules, options_of
from ..records import ZERO, Pair, Sheet, plus
from ..words import TEAMS, Outcome
from .base import Listener

_OUTCOMES = tuple(Outcome)


class Scorekeeper(Listener):
    """Adds up what each team takes."""

    def __init__(self, rules: Rules, score: Pair, hanging: int) -> None:
        super().__init__(rules)
        self._score = score
        self._hanging = hanging
        self._contract: ContractSet | None = None
        self._closed = False
        self.tricks = self.cards = self.last_trick = ZERO
        self.declarations = self.belots = self.house = ZERO

    def on_contract_set(self, event: ContractSet) -> None:
        self._contract = event

    def on_trick_won(self, event: TrickWon) -> None:
        team = event.seat.team
        self.tricks = plus(self.tricks, team, 1)
        self.cards = plus(self.cards, team, event.points)
        if event.trick == 8:
            self.last_trick = plus(ZERO, team, scoring.LAST_TRICK_POINTS)

    def on_belot_announced(self, event: BelotAnnounced) -> None:
        self.belots = plus(self.belots, event.seat.team, BELOT_POINTS)

    def on_declarations_compared(self, event: DeclarationsCompared) -> None:
        self.declarations = event.points

    def on_bonus_awarded(self, event: BonusAwarded) -> None:
        if self._closed:
            raise BelotError(
                f"the bonus {quoted(event.reason)} comes after the deal is scored; award it by "
                "the last trick_won"
            )
        self.house = plus(self.house, event.seat.team, event.points)

    def close(self) -> list[Event]:
        """Write the deal on the sheet, and end the match if it is won."""
        self._closed = True
        if self._contract is None:
            return [
                DealScored(Outcome.PASSED, ZERO, ZERO, ZERO, ZERO, self._hanging, self._score, None)
            ]
        scored = self._settle(self._contract)
        winner = scoring.match_winner(*scored.score, 8 in self.tricks, options_of(self.rules))
        return [scored] if winner == NOBODY else [scored, MatchWon(TEAMS[winner], scored.score)]

    def _settle(self, bid: ContractSet) -> DealScored:
        options, contract, declarers = options_of(self.rules), bid.contract.code, bid.declarer.team
        bonuses = [self.declarations[t] + self.belots[t] + self.house[t] for t in (0, 1)]
        taken = [self.cards[t] + self.last_trick[t] for t in (0, 1)]
        raw = Pair(
            *(scoring.raw_total(contract, taken[t], self.tricks[t], bonuses[t]) for t in (0, 1))
        )
        capot = 8 in self.tricks
        settled = scoring.settle(
            contract,
            bid.multiplier,
            raw[declarers.code],
            raw[declarers.other.code],
            sum(bonuses),
            capot,
            self._hanging,
            options,
        )
        points = plus(plus(ZERO, declarers, settled.declarers), declarers.other, settled.defenders)
        collector = declarers if settled.outcome == scoring.MADE else declarers.other
        sheet = Sheet(
            contract=bid.contract,
            declarers=declarers,
            multiplier=bid.multiplier,
            tricks=self.tricks,
            cards=self.cards,
            last_trick=self.last_trick,
            trick_factor=scoring.trick_factor(contract),
            capot=Pair(*(scoring.raw_total(contract, 0, tricks, 0) for tricks in self.tricks)),
            house=self.house,
            pot_multiplier=scoring.pot_multiplier(bid.multiplier, capot, options),
            unmultiplied=scoring.unmultiplied(sum(bonuses), options),
            on_the_edge=scoring.both_on_the_edge(contract, *raw),
            rounds_up_from=scoring.ROUNDS_UP_FROM[contract],
            hanging_before=self._hanging,
            collected=plus(ZERO, collector, max(0, self._hanging - settled.hanging)),
        )
        return DealScored(
            _OUTCOMES[settled.outcome],
            self.declarations,
            self.belots,
            raw,
            points,
            settled.hanging,
            Pair(self._score.NS + points.NS, self._score.EW + points.EW),
            sheet,
        )
