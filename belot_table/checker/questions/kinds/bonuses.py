"""A `bonuses` question asks a program what the declarations and the belots of a whole deal score.

Everything that may be announced counts as announced.
"""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from ....rules import belot, declarations
from ....rules.cards import EIGHT, SEVEN, TRUMPS, rank_cards, suit_of
from ....rules.option_fields import Stage
from ....rules.options import Options
from ....rules.scoring import BELOT_POINTS
from ....table.notation.cards import cards_of
from ....table.notation.points import Pair
from ....table.notation.words import BIDS, SEATS
from ...trait_words import Trait, Traits, trait
from ...traits import deal_traits
from ..deal_builder import dealt_around, played_out
from ..positions import Position, codes_in
from .base import PAIR, Answer, Question


class Bonuses(Question):
    type, subject, stage = "bonuses", "declarations and belots", Stage.BONUSES
    figures: ClassVar = {"declarations": PAIR, "belots": PAIR}

    def correct(self, options: Options) -> Answer:
        at, contract = self.position, self.position.bid.contract
        south, east, north, west = (declarations.declarable(contract, h, options) for h in at.hands)
        declared = declarations.declared_points(contract, (south, east, north, west), options)
        return {"declarations": Pair(*declared), "belots": _belots(at, options)}

    def traits(self, options: Options) -> Traits:
        events = self.position.followed(options).before_scoring
        return deal_traits(events, 0).union(_worthless(self.position))

    def describe(self) -> str:
        shown = zip(SEATS, map(cards_of, self.position.bonus_cards()), strict=True)
        hands = (f"{seat} holds {' '.join(cards)}" for seat, cards in shown if cards)
        return ", ".join((BIDS[self.position.bid.contract], *hands))

    def size(self) -> int:
        return sum(map(int.bit_count, self.position.bonus_cards()))

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        """Yield deals with fewer bonus cards. A belot depends on the play, so each gets several."""
        held = self.position.bonus_cards()
        for dropped in [*filter(None, held), *(1 << card for card in codes_in(sum(held)))] * 4:
            hands = dealt_around(rng, [cards & ~dropped for cards in held])
            yield Bonuses(played_out(rng, self.position._replace(hands=tuple(hands), cards=())))

    def bears_on(self, figure: str) -> bool:
        """Return whether there is a bonus to score. Without one, a right answer says nothing."""
        found = belot.marriages if figure == "belots" else _declarable
        return any(map(found, self.position.bonus_cards()))


def _belots(at: Position, options: Options) -> Pair:
    contract, points = at.bid.contract, [0, 0]
    held = codes_in(sum(belot.belot_cards(contract, hand) for hand in at.hands))
    for queen, king in zip(held[::2], held[1::2], strict=True):
        place = min(at.cards.index(queen), at.cards.index(king))
        card, led = at.cards[place], at.cards[place // 4 * 4]
        manner = belot.manner_of(contract, card, card == led, suit_of(led))
        points[at.holder(card) & 1] += BELOT_POINTS * belot.belot_stands(manner, options)
    return Pair(*points)


def _declarable(cards: int) -> bool:
    return cards != belot.marriages(cards) or bool(declarations.fours_in(cards))


def _worthless(at: Position) -> Iterator[Trait]:
    """Yield a trait for what looks like a bonus and is none, and so is in no event."""
    if any(belot.marriages(hand) & ~TRUMPS[at.bid.contract] for hand in at.hands):
        yield trait("plain-marriage")
    if any(not rank_cards(rank) & ~hand for hand in at.hands for rank in (SEVEN, EIGHT)):
        yield trait("worthless-four")
