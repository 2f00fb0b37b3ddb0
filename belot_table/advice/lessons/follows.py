"""The lessons for a seat that plays to a trick after the lead: it follows, ruffs or discards.

A card is its integer code, and a set of cards is a bit set. A move's rivals are the other cards
that were valued.
"""

from ...rules.bits import count
from ...rules.cards import beaters, suit_cards, suit_of
from ...support.language import _
from ...table.notation.cards import CARDS, Card, cards_of
from ...table.notation.words import SEATS, SUITS
from .cards import DEAR, CardTeacher, same_suit
from .teacher import Lesson, Lessons


class FollowTeacher(CardTeacher):
    def merits(self, move: int) -> Lessons:
        rivals = [card for card in self.values if card != move]
        for rival in rivals:
            if self.loses_belot(rival) and not self.loses_belot(move):
                text = _("Playing {kept} now would lose your belot, so keep it.")
                yield Lesson("keep_belot", text, kept=CARDS[rival])
        if self._beats(move):
            yield from self._winner_merits(move, rivals)
        else:
            yield from self._point_merits(move, rivals)
            yield from self._kept_card_merits(move, rivals)
        yield from self.belot_announced(move)

    def _winner_merits(self, move: int, rivals: list[int]) -> Lessons:
        """Yield the lessons for a card that beats the best one in the trick so far."""
        card, led = CARDS[move], self.at.trick.suit
        if not self.is_sure(move):
            if self.probably_wins(move) and not all(map(self.probably_wins, rivals)):
                text = _("With {card} your side will probably take the trick.")
                yield Lesson("take_likely", text, card=card)
            return
        risky = [rival for rival in rivals if not self.is_sure(rival)]
        for seat in self.later_opponents:
            is_void = not self.possible[seat] & suit_cards(led)
            if is_void and any(
                self._beats(rival) and self.may_beat(seat, rival) for rival in risky
            ):
                text = _("{seat} has no {suit} either, and can't overruff {card}.")
                if self._ruffs(move):
                    yield Lesson("ruff_high", text, seat=SEATS[seat], suit=SUITS[led], card=card)
        higher = self.above(move) & self.theirs
        if higher and self.points(move) >= DEAR and self._has_cheaper(move, rivals):
            text = _("Your {card} is safe in this trick, while later {higher} could take it.")
            yield Lesson("bank", text, card=card, higher=self.highest(higher))
        stronger = sum(1 << rival for rival in rivals) & beaters(self.contract, move)
        if stronger and self.at.trick.winner != self.partner:
            kept = self.highest(stronger)
            if self._ruffs(move):
                text = _("A ruff with {card} is enough, so keep {kept}.")
                yield Lesson("ruff_low", text, card=card, kept=kept)
            else:
                text = _("{card} is enough to win the trick, so keep {kept}.")
                yield Lesson("enough", text, card=card, kept=kept)
        if risky:
            yield Lesson("take", _("{card} makes sure of the trick for your side."), card=card)

    def _point_merits(self, move: int, rivals: list[int]) -> Lessons:
        """Yield the lessons on giving points to partner's trick, and few to the opponents'."""
        card, best, points = CARDS[move], CARDS[self.at.trick.best], self.points(move)
        dearest = points >= DEAR or all(points >= self.points(rival) for rival in rivals)
        gives = dearest and self._has_cheaper(move, rivals)
        if gives and self.is_sure(move) and self.at.place == 3:
            text = _("Partner's {best} is winning and you play last, so give it your {card}.")
            yield Lesson("feed_last", text, best=best, card=card)
        elif gives and self.is_sure(move):
            text = _("No opponent can beat partner's {best}, so give it your {card}.")
            yield Lesson("feed_safe", text, best=best, card=card)
        elif gives and points >= DEAR and self.probably_wins(move):
            text = _("Partner will probably take this trick, so give it your {card}.")
            yield Lesson("feed_likely", text, card=card)
        if self.is_ahead(move) and not self.is_trump(move) and any(map(self._ruffs, rivals)):
            text = _("Partner's {best} is winning, so you need not ruff. Keep your trumps.")
            yield Lesson("no_ruff", text, best=best)
        others = sorted(map(self.points, rivals))
        if others and points <= others[0] and points < others[-1]:
            if all(map(self.is_lost, self.values)):
                text = _("The trick is the opponents', so give it as few points as you can.")
                yield Lesson("lost", text)
            elif all(map(self.probably_loses, self.values)):
                text = _("The opponents will probably take this trick, so play a cheap card.")
                yield Lesson("lost_likely", text)

    def _kept_card_merits(self, move: int, rivals: list[int]) -> Lessons:
        """Yield the lessons on the cards that this one leaves in the hand."""
        for rival in rivals:
            if self._throws_winner(rival) and not self._throws_winner(move):
                text = _("Keep {kept} for a later trick: it is the highest card left in {suit}.")
                yield Lesson("keep_winner", text, kept=CARDS[rival], suit=SUITS[suit_of(rival)])
        for rival in rivals:
            if (kept := self._bared_by(rival)) and kept.code != move:
                text = _("Keep {guard} beside your {kept}, since {higher} is still out.")
                higher = self.highest(self.above(kept.code))
                yield Lesson("keep_guard", text, guard=CARDS[rival], kept=kept, higher=higher)
        is_last = self.hand & same_suit(move) == 1 << move and self.hidden & same_suit(move)
        if is_last and self._discards(move) and self.hand & self.trumps:
            text = _("{card} is your last card in {suit}, so you can ruff that suit later.")
            yield Lesson("void", text, card=CARDS[move], suit=SUITS[suit_of(move)])
        better = self.hand & same_suit(move) & beaters(self.contract, move)
        if better and not any(self._beats(held.code) for held in cards_of(better)):
            text = _("{kept} can't take this trick either, so keep it for a later one.")
            yield Lesson("keep_higher", text, kept=self.highest(better))

    def faults(self, move: int, best: int) -> Lessons:
        card = CARDS[move]
        if self.loses_belot(move):
            yield Lesson(
                "loses_belot",
                _("{card} makes a belot only if you lead it or follow suit with it."),
                card=card,
            )
        if self._ruffs(move) and not self._beats(best) and self.is_sure(best):
            text = _("Partner's {best} wins the trick anyway, so a ruff wastes a trump.")
            yield Lesson("ruffs_partner", text, best=CARDS[self.at.trick.best])
        if self._ruffs(move) and not self._beats(move) and not self.is_trump(best):
            text = _("{card} can't beat {best}, so it wastes a trump.")
            yield Lesson("underruff", text, card=card, best=CARDS[self.at.trick.best])
        if self.points(move) > self.points(best) and self.is_lost(move) and self.is_lost(best):
            text = _("The trick is the opponents', so {card} only gives them more points.")
            yield Lesson("gift", text, card=card)
        elif self.points(move) >= DEAR > self.points(best) and self.probably_loses(move):
            text = _("The opponents will probably take this trick, and your {card} with it.")
            yield Lesson("gift_likely", text, card=card)
        if self._throws_winner(move):
            text = _("{card} is the highest card left in {suit}, and could win a later trick.")
            yield Lesson("throws_winner", text, card=card, suit=SUITS[suit_of(move)])
        if (kept := self._bared_by(move)) and kept.code != best:
            text = _("Throwing {card} leaves your {kept} alone, while {higher} is still out.")
            higher = self.highest(self.above(kept.code))
            yield Lesson("bares", text, card=card, kept=kept, higher=higher)

    def _beats(self, card: int) -> bool:
        return bool(beaters(self.contract, self.at.trick.best) >> card & 1)

    def _ruffs(self, card: int) -> bool:
        return self.is_trump(card) and suit_of(card) != self.at.trick.suit

    def _discards(self, card: int) -> bool:
        return not self.is_trump(card) and suit_of(card) != self.at.trick.suit

    def _has_cheaper(self, card: int, rivals: list[int]) -> bool:
        return any(self.points(rival) < self.points(card) for rival in rivals)

    def _throws_winner(self, card: int) -> bool:
        """Return whether the card is the highest left in its suit, and yet can't take this
        trick."""
        return not (
            self._beats(card) or beaters(self.contract, card) & same_suit(card) & self.at.left
        )

    def _bared_by(self, card: int) -> Card | None:
        """Return the dear card that this discard would leave alone in its suit, if there is one.

        It counts only if exactly one higher card is out, and an opponent may hold it.
        """
        rest = self.hand & same_suit(card) & ~(1 << card)
        if count(rest) != 1 or not self._discards(card):
            return None
        kept = self.highest(rest)
        threatened = count(self.above(kept.code)) == 1 and self.above(kept.code) & self.theirs
        return kept if threatened and self.points(kept.code) >= DEAR > self.points(card) else None
