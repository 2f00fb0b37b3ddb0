"""These are the two types of question that a program is asked about the play of the cards.

A `trick` question asks who wins a trick, and what its cards are worth. A `cards` question asks
which cards the seat in turn may play.

Each question is about a `Position`, often named `at`: a real deal up to some move. Its `cards` are
all those played so far, and its `table` is those of the unfinished trick. A card is the number `8 *
suit + rank`, and a hand is a bit mask of cards.

A "trait" is a fact about a question, by which the checker describes when a program goes wrong.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from attrs import evolve

from ....rules import tricks
from ....rules.cards import NO_TRUMPS, TRUMPS, beaters
from ....rules.option_fields import Stage
from ....rules.options import Options, Rules
from ....scenario.model import Expectation, Scenario
from ....scenario.patterns import pattern_of
from ....scenario.writer import record
from ....table.events import TrickWon
from ....table.notation.cards import CARDS, Card, cards_of, mask_of
from ....table.notation.words import BIDS, SEATS, Seat
from ...trait_words import Trait, Traits, trait
from ...traits import move_traits, trick_traits
from ..deal_builder import reaching
from ..positions import Numbers, Position, codes_in
from .base import Answer, Question, moves_reader, read_number

_DUTIES = (
    trait("must-follow"),
    *(trait("must", duty) for duty in ("raise", "ruff", "overruff", "underruff")),
)
"""These are the duties of a player, by the numbers that `tricks.broken_duty` returns."""


class TrickWinner(Question):
    """A TrickWinner question asks who wins the position's last trick, and for its card points."""

    type, subject, stage = "trick", "a trick's winner, and card values", Stage.PLAY
    figures: ClassVar = {"winner": (Seat, "S, E, N or W"), "points": (read_number, "a number")}

    @property
    def _cards(self) -> Numbers:
        return self.position.cards[-4:]

    def _fields(self) -> dict[str, Any]:
        return _trick_fields(self.position, self._cards)

    @property
    def result(self) -> Answer:
        """Return the correct answer, which no option changes."""
        trick = self.position.trick(self._cards)
        return {"winner": SEATS[trick.winner], "points": trick.points}

    def correct(self, options: Options) -> Answer:
        return self.result

    def traits(self, options: Options) -> Traits:
        """Return the facts about this trick that a bug might depend on."""
        contract, cards = self.position.bid.contract, [CARDS[card] for card in self._cards]
        more_traits = [
            trait("trump-in-trick" if TRUMPS[contract] >> c.code & 1 else "plain-in-trick", c.rank)
            for c in cards
        ]
        if self.position.is_whole:  # all 32 cards have been played
            more_traits.append(trait("last-trick"))
        return trick_traits(BIDS[contract], cards).union(more_traits)

    def describe(self) -> str:
        """Return the question as one line of a report."""
        return _trick_text(self._fields())

    def size(self) -> int:
        """Rate how hard the question is to read. An earlier trick and lower cards make it
        smaller."""
        return 8 * len(self.position.cards) + sum(card % 8 for card in self._cards)

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        """Yield questions that may make a smaller example of the same bug.

        They have this trick as the first of a deal: unchanged, and then with one card lowered
        within its suit.
        """
        at, cards = self.position, self._cards
        lowered = (
            [lower if each == card else each for each in cards]
            for card in cards
            for lower in range(card // 8 * 8, card)
            if lower not in cards
        )
        leader = at.holder(cards[0])
        # `reaching` makes up a legal deal that stops at these cards, or returns None if it fails.
        positions = (reaching(rng, at.bid.contract, leader, each) for each in (cards, *lowered))
        return map(TrickWinner, filter(None, positions))

    def scenario(self, rules: Rules) -> Scenario:
        """Return a scenario that plays up to this trick, and expects its correct winner and
        points."""
        deal = self.position.played(rules)
        recorded, tricks_won = (
            record(deal),
            [event for event in deal.events if isinstance(event, TrickWon)],
        )
        script = evolve(
            recorded.deals[0], expect=(Expectation("events", pattern_of(tricks_won[-1])),)
        )
        return evolve(recorded, deals=(script,))


class Cards(Question):
    """A Cards question asks which cards of its hand the seat in turn may play."""

    type, subject, stage = "cards", "legal cards", Stage.PLAY
    figures: ClassVar = {"legal": moves_reader(Card, '["KH", "TS"]')}

    def _fields(self) -> dict[str, Any]:
        at = self.position
        return {"seat": SEATS[at.turn], "hand": cards_of(at.hand), **_trick_fields(at, at.table)}

    def correct(self, options: Options) -> Answer:
        """Return the answer that the rules give."""
        at = self.position
        legal = at.hand
        if at.table:
            legal = tricks.legal_cards(at.bid.contract, at.trick(at.table), at.turn, legal, options)
        return {"legal": cards_of(legal)}

    def traits(self, options: Options) -> Traits:
        """Return the facts about this turn that a bug might depend on."""
        # Replay the position at the table. `watch` keeps what the seat in turn sees at each move,
        # so the last view is of the turn that is asked about.
        view = self.position.followed(options, watch=True).views[-1]
        return move_traits(view).union(_choices(self.position, mask_of(view.legal_moves)))

    def describe(self) -> str:
        """Return the question as one line of a report."""
        fields = self._fields()
        return f"{_trick_text(fields)}, {fields['seat']} holds {' '.join(fields['hand'])}"

    def size(self) -> int:
        """Rate how hard the question is to read. Fewer cards, held or on the table, make it
        smaller."""
        return self.position.hand.bit_count() + 2 * len(self.position.table)

    def simpler(self, rng: Random, options: Options) -> Iterator[Question]:
        """Yield questions with one card fewer on the table or in the hand, as smaller examples."""
        at, table, hand = self.position, self.position.table, self.position.hand
        fewer = [(table[:place] + table[place + 1 :], hand) for place in range(len(table))]
        # `reaching` makes up a legal deal that stops at the given table and hand. It searches at
        # random and may fail, so each smaller hand is listed twice, to give it a second try.
        fewer += [(table, hand ^ 1 << card) for card in codes_in(hand) if hand != 1 << card] * 2
        for cards, held in fewer:
            if position := reaching(rng, at.bid.contract, (at.turn - len(cards)) % 4, cards, held):
                yield Cards(position)


def _trick_fields(at: Position, cards: Numbers) -> dict[str, Any]:
    """Return the contract and the trick, as the fields of the message that the program gets."""
    trick = [{"seat": SEATS[at.holder(card)], "card": CARDS[card]} for card in cards]
    return {"contract": BIDS[at.bid.contract], "trick": trick}


def _trick_text(fields: dict[str, Any]) -> str:
    cards = " ".join(f"{each['seat']}:{each['card']}" for each in fields["trick"])
    return f"{fields['contract']}, {cards or 'a lead'}"


def _duties(at: Position, cards: int) -> set[Trait]:
    """Return the duties that the seat in turn would break by playing these cards."""
    contract, trick = at.bid.contract, at.trick(at.table)
    return {_DUTIES[tricks.broken_duty(contract, trick, at.hand, c)] for c in codes_in(cards)}


def _choices(at: Position, legal: int) -> Iterator[Trait]:
    """Yield a trait for each duty that binds the seat in turn, and each choice that it is left.

    They matter because a right answer shows nothing about a rule unless the hand gave the
    program a chance to get it wrong.
    """
    if not at.table:
        return
    contract, trick = at.bid.contract, at.trick(at.table)
    yield from _duties(at, at.hand & ~legal)
    # `0 != legal & cards != legal` means that some of the legal cards are among them, but not all.
    if 0 != legal & beaters(contract, trick.best) != legal:
        yield trait("free-to-win")
    if contract < NO_TRUMPS and 0 != legal & TRUMPS[contract] != legal:
        yield trait("free-to-trump")
