"""Diagnose a program's wrong answers about a trick: the legal cards, the winner and the points."""

from collections.abc import Collection, Iterator, Sequence

from ...rules import tricks
from ...rules.cards import (
    ALL_TRUMPS,
    NO_TRUMPS,
    TRUMPS,
    beaters,
    card_points,
    strength,
    suit_cards,
    suit_of,
)
from ...rules.options import options_of
from ...table.events import CardPlayed
from ...table.notation.cards import CARDS, Card, cards_of, face_rank, mask_of
from ...table.notation.words import Bid, Seat
from ...table.view import View
from .base import Diagnosis, Observation, offset, option_rule

_DUTIES = (
    ("no-follow", "A player who holds the suit led must follow it.", "allows another suit"),
    (
        "no-raise",
        "When the suit led is ranked as a trump, its best card must be beaten if it can be.",
        "allows a card that does not raise",
    ),
    (
        "no-ruff",
        "A void player must ruff when an opponent is winning.",
        "allows a discard in place of a ruff",
    ),
    (
        "no-overruff",
        "A void player must overruff an opponent who is winning with a ruff.",
        "allows a card that does not overruff",
    ),
    (
        "no-underruff",
        "A void player who can't overruff an opponent must still play a trump.",
        "allows a discard in place of an underruff",
    ),
)
"""These are the symptoms of a broken duty, by the numbers that `tricks.broken_duty` returns."""
NOT_IN_HAND = "not-in-hand", "A player plays from the hand.", "allows a card that is not in it"
_WINNING = "A player's duties depend on the card that is winning the trick, and on whose it is."
_WINNER = "The best ruff wins a trick, or else the best card of the suit led."
_ORDERS = "A plain suit ranks A 10 K Q J 9 8 7.", "A trump suit ranks J 9 A 10 K Q 8 7."
_VALUES = (
    "Trumps are worth J 20, 9 14, A 11, 10 10, K 4, Q 3; plain cards A 11, 10 10, K 4, Q 3, J 2."
)


class LegalCards(Observation):
    """LegalCards are those that a program offers to the seat in turn, held as a bit mask."""

    def __init__(self, view: View, offered: Collection[Card], *, is_whole: bool = True) -> None:
        """Unless the offer `is_whole`, only one of its cards is known to be as the program says."""
        assert view.contract
        self.given, self.correct = mask_of(offered), mask_of(view.legal_moves)
        self._view, self._hand, self._is_whole = view, mask_of(view.hand), is_whole
        self._contract, self._trick = view.contract.contract.code, tricks.NO_TRICK
        if view.trick:
            cards = [played.card.code for played in view.trick]
            self._trick = tricks.trick_of(self._contract, view.trick[0].seat.code, cards)

    def symptoms(self) -> Iterator[Diagnosis]:
        if self.given & ~self._hand:
            yield Diagnosis(*NOT_IN_HAND)
        for card in cards_of(self.given & self._hand & ~self.correct):
            duty = tricks.broken_duty(self._contract, self._trick, self._hand, card.code)
            yield Diagnosis(*_DUTIES[duty])
        if self.correct & ~self.given:
            position, rule = self._freedom()
            yield Diagnosis("refuses-card", rule, "refuses a card that may be played", (position,))

    def _freedom(self) -> tuple[str, str]:
        """Return a name for the position, and the rule that leaves the player a choice in it."""
        view, contract, trick, hand = self._view, self._contract, self._trick, self._hand
        if not view.trick:
            return "lead", "Any card may be led."
        led, can_win = suit_cards(trick.suit), hand & beaters(contract, trick.best)
        partner_wins = trick.winner == view.seat.partner.code
        if hand & led:
            if not led & TRUMPS[contract]:
                return "plain-suit", "Any card of a plain suit may follow it, with no duty to win."
            if partner_wins and can_win and not view.rules.raise_over_partner:
                return "after-partner", option_rule("raise_over_partner", view.rules)
            if can_win:
                return "raise", "Any card that beats the best one will do for a raise."
            return "no-raise", "A player who can't raise may follow with any card."
        if contract >= NO_TRUMPS:
            return "discard", "In no trumps and all trumps, a void player may play anything."
        if partner_wins:
            return "over-partner", "A void player whose partner is winning may play anything."
        if can_win:
            return "ruff", "Any trump that wins will do for a ruff."
        if hand & TRUMPS[contract]:
            return "no-overruff", option_rule("must_undertrump", view.rules)
        return "no-trump", "A void player with no trump may play anything."

    def possible_bugs(self) -> Iterator[Diagnosis]:
        if self._is_whole:
            text = "takes the player of the trick's first card to be winning"
            yield Diagnosis("leader-is-winning", _WINNING, text)

    def answer_with(self, bug: Diagnosis) -> int:
        view = self._view
        if bug.name != "leader-is-winning" or not view.trick:
            return int(self.correct)
        trick, options = (
            self._trick._replace(winner=view.trick[0].seat.code),
            options_of(view.rules),
        )
        return tricks.legal_cards(self._contract, trick, view.seat.code, self._hand, options)


class WinningCard(Observation):
    """A WinningCard is the card to which a program gives a whole trick, held as its code."""

    def __init__(self, contract: Bid, trick: Sequence[CardPlayed], winner: Seat) -> None:
        self._contract, self._cards = contract.code, [played.card.code for played in trick]
        self.given = next(played.card.code for played in trick if played.seat is winner)
        self.correct = tricks.trick_of(self._contract, 0, self._cards).best
        self._is_trump = TRUMPS[self._contract] >> self.correct & 1
        self._rivals = [card for card in self._cards if suit_of(card) == suit_of(self.correct)]

    def symptoms(self) -> Iterator[Diagnosis]:
        if self.given in self._rivals:
            yield Diagnosis("lower-card-wins", _WINNER, "gives the trick to a lower card of a suit")
        elif suit_of(self.given) == suit_of(self._cards[0]):
            yield Diagnosis("ruff-loses", _WINNER, "lets the suit led beat a ruff")
        else:
            yield Diagnosis("discard-wins", _WINNER, "lets a discard win")

    def possible_bugs(self) -> Iterator[Diagnosis]:
        yield Diagnosis("last-card-overlooked", _WINNER, "overlooks the last card")
        if self.given in self._rivals:
            order, kind = _ORDERS[self._is_trump], self._is_trump
            text = "ranks trumps as plain cards" if kind else "ranks plain cards as trumps"
            yield Diagnosis("other-order", order, text, (kind,))
            low, high = CARDS[self.given], CARDS[self.correct]
            where = "trumps" if kind else "a plain suit"
            text = f"ranks the {face_rank(low)} over the {face_rank(high)} in {where}"
            yield Diagnosis("ranks-swapped", order, text, (kind, low.rank, high.rank))

    def answer_with(self, bug: Diagnosis) -> int:
        if bug.name == "last-card-overlooked":
            return tricks.trick_of(self._contract, 0, self._cards[:3]).best
        if (bug.name, bug.values) == ("other-order", (self._is_trump,)):
            order = NO_TRUMPS if self._is_trump else ALL_TRUMPS
            return max(self._rivals, key=lambda card: strength(order, card))
        if bug.name == "ranks-swapped":
            for card in self._rivals:
                if bug.values == (self._is_trump, CARDS[card].rank, CARDS[self.correct].rank):
                    return card
        return int(self.correct)


class TrickPoints(Observation):
    """TrickPoints are the worth that a program gives to the four cards of a trick."""

    def __init__(self, contract: Bid, cards: Sequence[Card], given: float) -> None:
        trumps = TRUMPS[contract.code]
        self._names = [("trump" if trumps >> c.code & 1 else "plain", face_rank(c)) for c in cards]
        self._points = [card_points(contract.code, card.code) for card in cards]
        self.given, self.correct = given, sum(self._points)

    def symptoms(self) -> Iterator[Diagnosis]:
        yield offset("trick-off", _VALUES, "counts", {"for the trick": self.given - self.correct})

    def possible_bugs(self) -> Iterator[Diagnosis]:
        for (kind, rank), points in zip(self._names, self._points, strict=True):
            worth = points + (self.given - self.correct) // self._names.count((kind, rank))
            if worth >= 0:
                text = f"counts a {kind} {rank} as {worth:g}"
                yield Diagnosis("card-worth", _VALUES, text, (kind, rank, worth))

    def answer_with(self, bug: Diagnosis) -> float:
        cards = zip(self._names, self._points, strict=True)
        return float(sum(bug.values[2] if name == bug.values[:2] else n for name, n in cards))
