"""The lessons for a seat that is to call in the auction, where it holds five cards.

A call is its code: the four suits, then no trumps, all trumps, pass, contra and recontra.
"""

from ...bots.club.bidding import declared_points
from ...rules import declarations
from ...rules.auction import CONTRA, PASS
from ...rules.belot import belot_cards
from ...rules.bits import count
from ...rules.cards import ACES, ALL_TRUMPS, JACKS, NINES, NO_TRUMPS, NOBODY, suit_cards
from ...support.language import _
from ...table.notation.words import KINDS, SUITS
from .teacher import LIKELY, Lesson, Lessons, Teacher

_BIG_DECLARATION = 50
"""A declaration of this many points says more about a hand than its high cards do."""
_POINT, _CHANCE = 1.0, 0.005
"""A call is said to give up points for the match only if it loses this many points, and adds
this much to the chance of winning."""


class CallTeacher(Teacher):
    def merits(self, move: int) -> Lessons:
        value, passing = self.values[move], self.values.get(PASS)
        if passing and value.chance is not None and passing.chance is not None:
            gains = (
                value.is_clearly_better_than(passing) and value.chance - passing.chance >= _CHANCE
            )
            if gains and passing.lead - value.lead >= _POINT:
                text = _(
                    "It loses points on average, but at this score it wins the match more often "
                    "than a pass."
                )
                yield Lesson("for_the_match", text)
        is_big = declared_points(self.hand) >= _BIG_DECLARATION
        if is_big:
            yield from self._declaration_merits(move)
        if move < NO_TRUMPS:
            yield from self._suit_merits(move)
        elif move < PASS:
            yield from self._high_bid_merits(move)
        elif move == PASS:
            yield from self._pass_merits()
        elif move == CONTRA and value.inside >= LIKELY:
            yield Lesson("contra", _("They will probably go inside, so double the stake."))
        elif move > CONTRA and value.made >= LIKELY:
            text = _("Your side will probably make the bid, so double the stake again.")
            yield Lesson("recontra", text)
        if not is_big:
            yield from self._declaration_merits(move)

    def _declaration(self) -> dict[str, object]:
        """Return the facts of the seat's declaration, for a lesson. Five cards can't make two."""
        cards = declarations.fours_in(self.hand) or declarations.runs_in(self.hand)
        return {"claim": KINDS[declarations.kind_of(cards)], "n": declared_points(self.hand)}

    def _declaration_merits(self, move: int) -> Lessons:
        """Yield the lesson for a bid or a double of a contract in which the declaration counts."""
        contract = move if move < PASS else self.public.auction.contract
        if move != PASS and contract != NO_TRUMPS and declared_points(self.hand):
            text = _(
                "{claim:The} in your hand is worth {n} points, unless the opponents' declaration "
                "is as good."
            )
            yield Lesson("declares", text, **self._declaration())

    def _suit_merits(self, code: int) -> Lessons:
        cards, suit = self.hand & suit_cards(code), SUITS[code]
        if cards & JACKS and cards & NINES:
            text = _("In {suit} you hold the jack and the nine, the two highest trumps.")
            yield Lesson("jack_and_nine", text, suit=suit)
        if cards & JACKS and count(cards) >= 3:
            text = _("In {suit} you hold {n} cards with the jack, the highest trump.")
            yield Lesson("long_jack", text, suit=suit, n=count(cards))
        if count(cards) >= 4:
            text = _("In {suit} you already hold {n} of the eight trumps.")
            yield Lesson("long_suit", text, suit=suit, n=count(cards))
        if belot_cards(code, cards):
            text = _("With {suit} as trumps, your king and queen are a belot.")
            yield Lesson("belot_bid", text, suit=suit)
        if cards & JACKS and count(cards) == 2:
            text = _("In {suit} you hold the jack, the highest trump, and a card beside it.")
            yield Lesson("short_jack", text, suit=suit)
        if cards & NINES and count(cards) == 3:
            text = _("In {suit} you hold three cards with the nine, the second highest trump.")
            yield Lesson("long_nine", text, suit=suit)

    def _high_bid_merits(self, bid: int) -> Lessons:
        """Yield the lessons in favour of no trumps or all trumps."""
        aces, jacks = count(self.hand & ACES), count(self.hand & JACKS)
        if bid == NO_TRUMPS and aces >= 2:
            text = _("You hold {n} aces, and in no trumps an ace is the highest card of its suit.")
            yield Lesson("aces", text, n=aces)
        if bid != ALL_TRUMPS:
            return
        if jacks >= 2:
            text = _(
                "You hold {n} jacks, and in all trumps a jack is the highest card of its suit."
            )
            yield Lesson("jacks", text, n=jacks)
        for suit in SUITS:
            partner_bid_it = self.public.calls[self.partner] >> suit.code & 1
            if partner_bid_it and self.hand & JACKS & ~suit_cards(suit.code):
                text = _("Partner bid {suit}, and you add the jack of another suit.")
                yield Lesson("jack_for_partner", text, suit=suit)
            if count(self.hand & suit_cards(suit.code) & (JACKS | NINES)) == 2:
                text = _("In {suit} you hold the jack and the nine, the two highest trumps.")
                yield Lesson("jack_and_nine", text, suit=suit)

    def _pass_merits(self) -> Lessons:
        auction, hand, value = self.public.auction, self.hand, self.values[PASS]
        is_ours = auction.contract != NOBODY and auction.declarer & 1 == self.seat & 1
        if is_ours and value.made >= LIKELY:
            yield Lesson(
                "leave", _("If your side's bid stands it will probably be made: leave it.")
            )
        if not any(move < PASS for move in self.values):
            if CONTRA in self.values and self.values[CONTRA].made >= LIKELY:
                yield Lesson("no_contra", _("They will probably make the bid, so don't double it."))
            return
        if declared_points(self.hand) >= _BIG_DECLARATION:
            if auction.contract not in (NOBODY, NO_TRUMPS):
                text = _(
                    "You can name {claim:the} in the contract that stands, so you need not bid."
                )
                yield Lesson("declares_anyway", text, **self._declaration())
            return
        suits = [hand & suit_cards(suit) for suit in range(4)]
        strong = any(count(cards) + count(cards & (JACKS | NINES)) >= 4 for cards in suits)
        if not strong and count(hand & ACES) < 2 and count(hand & JACKS) < 2:
            text = _("You have no strong suit for trumps, and at most one ace and one jack.")
            yield Lesson("weak", text)
        if all(self.values[bid].made < 1 / 2 for bid in self.values if bid < PASS):
            text = _("In the sampled deals, no bid of yours is made even half of the time.")
            yield Lesson("no_bid_is_safe", text)

    def faults(self, move: int, best: int) -> Lessons:
        value = self.values[move]
        if move < NO_TRUMPS and not self.hand & suit_cards(move) & (JACKS | NINES):
            text = _("In {suit} you hold neither the jack nor the nine, the two highest trumps.")
            yield Lesson("no_honour", text, suit=SUITS[move])
        if move == NO_TRUMPS and declared_points(self.hand) >= _BIG_DECLARATION:
            text = _("In no trumps {claim:the} in your hand does not count.")
            yield Lesson("no_declaring", text, **self._declaration())
        if move == NO_TRUMPS and not self.hand & ACES:
            yield Lesson("no_ace", _("You hold no ace, and in no trumps aces take the tricks."))
        if move == ALL_TRUMPS and not self.hand & JACKS:
            yield Lesson("no_jack", _("You hold no jack, and in all trumps jacks take the tricks."))
        if move not in (PASS, CONTRA) and value.inside >= LIKELY:
            yield Lesson("inside", _("If the bid stands, your side will probably go inside."))
        if move == CONTRA and value.made >= LIKELY:
            text = _("They will probably make the bid, and a contra doubles what they write.")
            yield Lesson("bad_contra", text)
