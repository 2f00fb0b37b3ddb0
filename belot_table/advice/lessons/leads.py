"""The lessons for the seat that leads to a trick.

A card is its integer code, and a set of cards is a bit set.
"""

from ...rules.bits import count
from ...rules.cards import suit_of
from ...support.language import _
from ...table.notation.cards import CARDS, cards_of
from ...table.notation.words import SEATS, SUITS
from .cards import DEAR, CardTeacher, same_suit
from .teacher import Lesson, Lessons


class LeadTeacher(CardTeacher):
    def merits(self, move: int) -> Lessons:
        card, suit, hand = CARDS[move], SUITS[suit_of(move)], self.hand
        is_top, rest = not self.above(move), hand & same_suit(move) & ~(1 << move)
        draws = self.is_trump(move) and self.theirs & self.trumps
        if draws and is_top:
            text = _("{card} is the highest trump left. Lead it to draw the opponents' trumps.")
            yield Lesson("top_trump", text, card=card)
        if self.is_sure(move):
            text = _("No opponent can beat {card}, so take a trick with it.")
            yield Lesson("sure_lead", text, card=card)
        if is_top and self.probably_wins(move):
            text = _("{card} is the highest card left in {suit}, and will probably not be ruffed.")
            if not self.is_sure(move):
                yield Lesson("top_lead", text, card=card, suit=suit)
        if not is_top and self._may_ruff(self.partner, move) and self.probably_wins(move):
            text = _("Partner has no {suit} left, and your side will probably take the trick.")
            yield Lesson("partner_ruffs", text, suit=suit)
        if rest and count(self.above(move)) == 1 and self.above(move) & self.theirs:
            kept = self.highest(rest)
            if self.above(kept.code) and self.points(move) < self.points(kept.code):
                text = _("Drive out {higher}, and your {kept} is the highest card left in {suit}.")
                higher = self.highest(self.above(move))
                yield Lesson("drive_out", text, higher=higher, kept=kept, suit=suit)
        if draws and self.public.auction.declarer & 1 == self.seat & 1:
            yield Lesson("draw", _("The bid is your side's, so draw the opponents' trumps."))
        partner_bid_it = self.public.calls[self.partner] >> suit.code & 1
        if partner_bid_it and self.possible[self.partner] & same_suit(move):
            yield Lesson("partners_suit", _("Partner bid {suit}, so lead that suit."), suit=suit)
        if self.points(move) < DEAR and self._must_ruff(self.later_opponents[0], move):
            text = _("{seat} has no {suit} left, and must spend a trump on a cheap card.")
            yield Lesson("force", text, seat=SEATS[self.later_opponents[0]], suit=suit)
        yield from self.belot_announced(move)
        can_ruff = hand & self.trumps and not self.is_trump(move)
        if can_ruff and not rest and count(self.hidden & same_suit(move)) > 3:
            text = _("{card} is your last card in {suit}, so you can ruff that suit later.")
            yield Lesson("void", text, card=card, suit=suit)
        if not self.points(move) and all(self.above(held.code) for held in cards_of(hand)):
            text = _("You hold no suit's highest card, so lead one that is worth no points.")
            yield Lesson("cheap_lead", text)
        dear = [held for held in cards_of(hand) if self.points(held.code) >= DEAR]
        if self.points(move) < DEAR and dear and self.probably_loses(move):
            text = _("{card} will probably lose the trick, but cheaply, and you keep {kept}.")
            kept = max(dear, key=lambda held: self.points(held.code))
            yield Lesson("cheap_exit", text, card=card, kept=kept)

    def faults(self, move: int, best: int) -> Lessons:
        card, suit = CARDS[move], SUITS[suit_of(move)]
        second = self.later_opponents[0]  # the last seat need not ruff its partner's trick
        if self._must_ruff(second, move) and self.probably_loses(move):
            text = _("{seat} has no {suit} left and would ruff.")
            yield Lesson("ruffed", text, seat=SEATS[second], suit=suit)
        for seat in self.later_opponents:
            if self._may_ruff(seat, move) and self.probably_loses(move):
                text = _("{seat} has no {suit} left and may ruff: the trick is probably lost.")
                yield Lesson("may_be_ruffed", text, seat=SEATS[seat], suit=suit)
        higher = self.above(move) & self.theirs
        if higher and self.points(move) >= DEAR and self.probably_loses(move):
            text = _("{higher} is still out, and the opponents would probably take your {card}.")
            yield Lesson("exposed", text, higher=self.highest(higher), card=card)
        if self.is_trump(move) and self.hidden & self.trumps and not self.theirs & self.trumps:
            text = _("The opponents have no trumps left, so a trump would draw only partner's.")
            yield Lesson("own_trumps", text)

    def _may_ruff(self, seat: int, card: int) -> bool:
        """Return whether the seat is known to be out of the card's suit, and may hold a trump."""
        return not self.possible[seat] & same_suit(card) and bool(self.possible[seat] & self.trumps)

    def _must_ruff(self, seat: int, card: int) -> bool:
        """Return whether the seat is known to be out of the card's suit, and to hold a trump."""
        too_few_others = count(self.possible[seat] & ~self.trumps) < count(self.hand)
        has_trump = too_few_others or bool(self.certain[seat] & self.trumps)
        return has_trump and self._may_ruff(seat, card)
