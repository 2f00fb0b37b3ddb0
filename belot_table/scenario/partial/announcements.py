"""What one seat may have announced, and the cards that this gives it or denies it.

In the constraint problem of a deal from memory, each seat has one variable for its declarations. An
`Announcement` is one value of that variable. `Hand` lists the values that the seat's known cards
allow, and `Speaker` narrows the domain as more cards become known. Sets of cards are bit masks:
`sure` is those that the seat surely holds, and `may` those that it may hold.

A variable's domain is a bit mask of the values that it may still have. A `rule.Held` is a seat's
declarations as two masks of cards, its fours and its runs, and a run is a sequence. A `Phrase` is
one thing that a player says: a claim such as "tierce", with any detail such as its top card.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...rules import declarations as rule
from ...rules.bits import count
from ...rules.cards import DECK, NO_TRUMPS
from ...rules.options import Options, choice
from ...table.listeners.naming import DeclaringHand
from ...table.notation.moves import Move, details_of
from ...table.notation.phrases import NO_DETAIL, Detail, Phrase, kinds_meant
from ...table.notation.words import KINDS, Claim
from ..partial_model import Declared
from .grid import members, union

_MOST_HANDS = 130
"""If a hand can be completed in no more ways than this, each of them is tried."""
_SHAPES = [rule.shapes(kind) for kind in range(4)]
"""`_SHAPES[kind]` lists the cards of every declaration of that kind, long quintes included."""
_SHAPES[rule.QUINTE] = [
    (1 << length) - 1 << start
    for length in range(5, 9)
    for start in range(32)
    if start % 8 + length <= 8
]


class Announcement(NamedTuple):
    """An Announcement is one set of declarations that a seat may have announced."""

    held: rule.Held
    """The fours and the runs that enter the comparison."""
    holds: int
    """The cards that the seat must then hold."""
    lacks: int
    """The cards that it can't hold, since they would make one of its runs longer."""
    named: tuple[tuple[Declared, int], ...] = ()
    """Each declaration that is remembered, with the cards that it stands for here."""
    by_hand: rule.Held | None = None
    """The declarations that the whole hand must give, or None if it may have withheld some.

    They are known if the seat announces all that it holds, or if its words are remembered.
    """
    is_late: bool = False
    """This is true if a declaration was left out because it was named too late."""

    def bound(self) -> "Announcement":
        """Return this announcement as one that the whole hand must give, with nothing more."""
        return self._replace(by_hand=self.held)

    def named_late(self, move: Move, contract: int) -> "Announcement":
        """Return this announcement less the declarations that were named with this later card."""
        phrases = list(zip(move.claims, details_of(move), strict=True))
        late = union(
            cards
            for cards in rule.each_of(self.held)
            for claim, detail in phrases
            if KINDS[rule.kind_of(cards)] in kinds_meant(claim, detail)
            if detail.fits(cards, contract)
        )
        fours, runs = (
            union(cards for cards in rule.each_of(part) if cards & ~late)
            for part in ((self.held[0], 0), (0, self.held[1]))
        )
        holds = self.holds | 1 << move.action.code
        return self._replace(held=(fours, runs), holds=holds, is_late=True)


class Hand(NamedTuple):
    """A Hand is what is known of one seat's cards."""

    contract: int
    options: Options
    sure: int
    may: int

    def completions(self) -> int:
        """Count the ways to fill the hand up to eight cards."""
        return math.comb(count(self.may & ~self.sure), max(0, 8 - count(self.sure)))

    def named(self, phrases: Sequence[Phrase]) -> Iterator[tuple[Announcement, tuple[int, ...]]]:
        """Yield each way to announce just these phrases, with the cards of each phrase."""
        choices = [self._shapes(kinds_meant(claim, detail), detail) for claim, detail in phrases]
        seen = set()
        for chosen in itertools.product(*choices):
            if (announcement := self._announcing(chosen)) and announcement.held not in seen:
                seen.add(announcement.held)
                yield announcement, chosen

    def named_with_a_shared_card(
        self, phrases: Sequence[Phrase]
    ) -> Iterator[tuple[Announcement, tuple[int, ...]]]:
        """Yield the ways in which a four and a run among these phrases may share a card.

        Where a card can't serve twice, the four takes it, and the run is refused.
        """
        sharing = self.options._replace(chosen=self.options.chosen | choice("shared_cards", True))
        for announcement, chosen in self._replace(options=sharing).named(phrases):
            fours, runs = announcement.held
            refused = union(run for run in rule.each_of((0, runs)) if run & fours)
            yield announcement._replace(held=(fours, runs ^ refused)), chosen

    def anything(self) -> list[Announcement]:
        """Return each set of declarations that the hand may hold."""
        # The fours go first, since a run may end at a card that one of them has taken.
        shapes, announcements = self._shapes(KINDS, NO_DETAIL)[::-1], []

        def extend(chosen: tuple[int, ...], start: int) -> None:
            if announcement := self._announcing(chosen):
                announcements.append(announcement)
                for n in range(start, len(shapes)):
                    if count(self.sure | announcement.holds | shapes[n]) <= 8:
                        extend((*chosen, shapes[n]), n + 1)

        extend((), 0)
        return announcements

    def _shapes(self, kinds: Sequence[Claim], detail: Detail) -> list[int]:
        """Return the cards of each such declaration that the hand has room for."""
        return [
            cards
            for kind, shapes in zip(KINDS, _SHAPES, strict=True)
            if self.contract != NO_TRUMPS and kind in kinds
            for cards in shapes
            if not cards & ~self.may and count(cards | self.sure) <= 8
            if detail.fits(cards, self.contract)
        ]

    def _announcing(self, chosen: Sequence[int]) -> Announcement | None:
        """Return the announcement of these declarations, or None if one hand can't make it."""
        holds = union(chosen)
        if count(holds | self.sure) > 8 or len(set(chosen)) < len(chosen):
            return None
        fours = sum(cards for cards in chosen if cards in _SHAPES[rule.FOUR])
        runs = [cards for cards in chosen if cards not in _SHAPES[rule.FOUR]]
        # A run is announced whole: all that the hand has in a row, less what a four has taken.
        taken = fours & ~rule.runs_beside(DECK, fours, self.options)
        lacks = union(map(rule.neighbours, runs)) & ~taken
        apart = count(union(runs)) == sum(map(count, runs))
        if apart and not union(runs) & taken and not lacks & (holds | self.sure):
            return Announcement((fours, union(runs)), holds, lacks)
        return None


class Speaker:
    """A Speaker keeps a seat's possible announcements consistent with its cards.

    Value `n` of the seat's variable is `choices[n]`. `words` is the seat's first card with what was
    said with it, if that is known.
    """

    def __init__(self, hand: Hand, choices: Iterable[Announcement], words: Move | None) -> None:
        self._contract, self._options, self._words = hand.contract, hand.options, words
        self.choices = sorted(choices, key=lambda candidate: count(candidate.holds))
        self.narrowed = functools.lru_cache(maxsize=256)(self._narrowed)
        self._heard = functools.cache(self._hear)

    def _narrowed(self, domain: int, sure: int, may: int) -> tuple[int, int, int]:
        """Return the domain that these cards leave, and what the seat then holds and may hold."""
        left = {
            value: self.choices[value]
            for value in members(domain)
            if self._fits(self.choices[value], sure, may)
        }
        # A case is a value, with the cards that the seat then holds and those that it may hold.
        bound = [(value, candidate) for value, candidate in left.items() if candidate.by_hand]
        if bound and Hand(self._contract, self._options, sure, may).completions() <= _MOST_HANDS:
            free = [1 << card for card in members(may & ~sure)]
            hands = (sure | sum(more) for more in itertools.combinations(free, 8 - count(sure)))
            by_held = defaultdict(list)
            for value, candidate in bound:
                by_held[candidate.by_hand].append((value, candidate))
            cases = [
                (value, hand, hand)
                for hand in hands
                for value, candidate in by_held[self._heard(hand)]
                if not candidate.holds & ~hand
            ]
            cases += [
                (value, candidate.holds, may & ~candidate.lacks)
                for value, candidate in left.items()
                if not candidate.by_hand
            ]
        else:
            cases = [
                (value, candidate.holds, self._room(candidate, sure, may, len(left)))
                for value, candidate in left.items()
            ]
        return (
            union(1 << value for value, _holds, _may in cases),
            DECK & ~union(~holds for _value, holds, _may in cases),
            union(cards for _value, _holds, cards in cases),
        )

    def _fits(self, candidate: Announcement, sure: int, may: int) -> bool:
        """Tell whether a hand of eight, within `may` and with all of `sure`, could announce
        this."""
        return (
            not candidate.holds & ~may
            and not candidate.lacks & sure
            and count(candidate.holds | sure) <= 8 <= count(may & ~candidate.lacks)
            and (
                not candidate.by_hand
                or bool(self._words)
                or self._all_in(candidate.holds | sure) == candidate.by_hand
            )
        )

    def _room(self, candidate: Announcement, sure: int, may: int, rivals: int) -> int:
        """Return the cards that the seat may hold with this announcement, one of `rivals` left.

        A player who announces all has no card that would make one more declaration.
        """
        may &= ~candidate.lacks
        if rivals > 1 or self._words or not candidate.by_hand:
            return may
        hand = sure | candidate.holds
        return sum(1 << c for c in members(may) if self._all_in(hand | 1 << c) == candidate.by_hand)

    def _all_in(self, hand: int) -> rule.Held:
        """Return the declarations of a hand that announces all that it holds."""
        return rule.declarable(self._contract, hand, self._options)

    def _hear(self, hand: int) -> rule.Held:
        """Return what a whole hand announces with the seat's words, as the table's listener
        rules."""
        if self._words is None:
            return self._all_in(hand)
        phrases = list(zip(self._words.claims, details_of(self._words), strict=True))
        said, _refusals = DeclaringHand(hand, self._contract, self._options).named_by(phrases)
        fours = union(cards for cards in said if cards in _SHAPES[rule.FOUR])
        return fours, union(cards for cards in said if cards not in _SHAPES[rule.FOUR])
