"""The listener that rules on belots: a king and queen of trumps in one hand, worth 20 points."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from ...rules import belot
from ...rules.options import Rules
from ..events import BelotAnnounced, BelotLost, CardPlayed, ClaimRefused, Event
from ..notation.cards import Card, cards_of, mask_of
from ..notation.words import Bid, Claim, LossReason, Manner, RefusalReason, Seat, Suit
from ..records import BelotPlay, Grounds
from .base import Spoken, Tracker

_MANNERS = tuple(Manner)


class BelotTracker(Tracker):
    """The BelotTracker follows each belot's two cards, and announces the belot or loses it.

    A house rule that subclasses it takes its place, and may override `settles` and `why_lost`.

    >>> from belot_table import loads, replay
    >>> class OnlyWhenLed(BelotTracker):
    ...     def why_lost(self, plays):
    ...         return super().why_lost(plays) if plays[-1].manner == "led" else "house_rule"
    >>> [scenario] = loads("{sketch: true, contract: hearts by S, hands: {E: QH}, tricks: [7H KH]}")
    >>> replay(scenario, house_rules=[OnlyWhenLed]).events[-1]
    BelotLost(trick=1, seat=Seat.E, suit=Suit.HEARTS, reason=LossReason.HOUSE_RULE)
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.open_belots: dict[Suit, Seat] = {}
        """The suit of each belot that is neither announced nor lost yet, with its holder."""
        self.belot_plays: dict[Suit, tuple[BelotPlay, ...]] = {}
        """The cards of each belot that have been played while it was open."""
        self.last_lead: CardPlayed | None = None

    # The decisions. `plays` has the belot's one or two cards so far, the latest last.

    def settles(self, plays: Sequence[BelotPlay]) -> bool:
        """Tell whether the latest card settles the belot. The first card does."""
        return True

    def why_lost(self, plays: Sequence[BelotPlay]) -> LossReason | str | None:
        """Return why the belot that is being settled is lost, or None if it stands."""
        play = plays[-1]
        if not belot.belot_stands(play.manner.code, self.options):
            return LossReason(play.manner)
        return LossReason.SILENT if play.silent else None

    # The events

    def look_at_hand(self, seat: Seat, contract: Bid) -> None:
        if held := belot.belot_cards(contract.code, mask_of(self.dealt_cards[seat])):
            self.open_belots |= {card.suit: seat for card in cards_of(held)}

    def on_spoken(self, event: Spoken) -> Iterable[Event]:
        if event.card:
            self.words_with_card = event
            return []
        refusal = ClaimRefused(
            event.trick, event.seat, Claim.BELOT, RefusalReason.NO_CARD, Grounds(None)
        )
        return [refusal] if Claim.BELOT in event.claims else []

    def on_card_played(self, event: CardPlayed) -> Iterable[Event]:
        if self.last_lead is None or self.last_lead.trick != event.trick:
            self.last_lead = event
        claims = self.take_words().claims if self.words_with_card else ()
        if event.card.suit in self.open_belots and event.card.rank in "KQ":
            return self._follow_belot(event, self.last_lead.card, claims)
        if claims and Claim.BELOT in claims:
            return [self._refusal(event, self._why_no_belot(event.seat, event.card))]
        return []

    def on_belot_announced(self, event: BelotAnnounced) -> None:
        self.open_belots.pop(event.suit, None)

    def on_belot_lost(self, event: BelotLost) -> None:
        self.open_belots.pop(event.suit, None)

    def _follow_belot(
        self, event: CardPlayed, lead: Card, claims: tuple[Claim, ...]
    ) -> list[Event]:
        """Note a card of an open belot, and return the ruling if the card settles it."""
        assert self.contract_bid
        trick, seat, card = event.trick, event.seat, event.card
        manner = belot.manner_of(self.contract_bid.code, card.code, card is lead, lead.suit.code)
        earlier = self.belot_plays.get(card.suit, ())
        play = BelotPlay(trick, seat, card, lead, _MANNERS[manner], not earlier, claims)
        plays = self.belot_plays[card.suit] = (*earlier, play)
        if not self.settles(plays):
            return []
        cause = evolve(play, claims=()) if claims else play
        if not (reason := self.why_lost(plays)):
            return [BelotAnnounced(trick, seat, card.suit, cause)]
        lost = BelotLost(trick, seat, card.suit, reason, cause)
        if Claim.BELOT in claims and lost.reason is not LossReason.SILENT:
            return [self._refusal(event, RefusalReason(lost.reason)), lost]
        return [lost]

    def _why_no_belot(self, seat: Seat, card: Card) -> RefusalReason:
        """Return why a belot can't be claimed with a card that is in no open belot."""
        assert self.contract_bid
        hand = mask_of(self.dealt_cards[seat])
        if self.contract_bid is Bid.NO_TRUMPS:
            return RefusalReason.NO_TRUMPS
        if card not in cards_of(belot.marriages(hand)):
            return RefusalReason.NOT_HELD
        if card not in cards_of(belot.belot_cards(self.contract_bid.code, hand)):
            return RefusalReason.NOT_TRUMP
        return RefusalReason.TOO_LATE

    def _refusal(self, event: CardPlayed, reason: RefusalReason) -> ClaimRefused:
        return ClaimRefused(event.trick, event.seat, Claim.BELOT, reason, Grounds(event.card))
