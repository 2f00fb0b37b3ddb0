"""Work out which of a hand's declarations a player's words name.

Each thing that is said is a `Phrase`: a kind, such as a tierce, with any `Detail`, such as its top
card. A declaration is held as the mask of its cards, as in `rules.declarations`. When words may be
said is for the `DeclarationTracker` to decide.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from ...rules import declarations as rule
from ...rules.cards import NO_TRUMPS
from ...rules.options import Options
from ..notation.phrases import NO_DETAIL, Detail, Phrase, kinds_meant
from ..notation.words import KINDS, Claim, RefusalReason


@functools.cache
def kind_of(declaration: int) -> Claim:
    return KINDS[rule.kind_of(declaration)]


class DeclaringHand(NamedTuple):
    """A DeclaringHand is a seat's eight cards, in a contract and under a set of rules."""

    cards: int
    contract: int
    options: Options

    def declarations(self) -> list[int]:
        """Return what the hand declares if it announces everything, strongest first."""
        fours, runs = rule.declarable(self.contract, self.cards, self.options)
        return self._split(fours, runs) if fours or runs else []

    def named_by(
        self, phrases: Sequence[Phrase], announced: Sequence[int] = (), *, too_late: bool = False
    ) -> tuple[list[int], list[tuple[Claim, RefusalReason]]]:
        """Return the declarations that the phrases name, and why each other phrase is refused.

        Nothing is named twice, so the seat's `announced` declarations come too late.
        """
        named = [phrase for phrase in phrases if phrase[0] in KINDS]
        if self.contract == NO_TRUMPS:
            return [], [(claim, RefusalReason.NO_TRUMPS) for claim, _ in named]
        all_fours = self._split(rule.fours_in(self.cards), 0)
        all_runs = self._split(0, rule.runs_in(self.cards))
        named = self._exact_first(named, all_fours, all_runs)
        unnamed = [four for four in all_fours if four not in announced]
        fours = []
        for claim, detail in named:
            if claim is Claim.FOUR and (fitting := self.fitting(claim, detail, unnamed)):
                unnamed.remove(fitting[0])
                fours.append(fitting[0])
        # Unless the rules let a card serve twice, a four that is announced blocks each run that
        # needs one of its cards. Once it is too late, every four is taken to be announced.
        taken = sum(all_fours) - (0 if too_late else sum(unnamed))
        runs = self._split(0, rule.runs_beside(self.cards, taken, self.options))
        free = [cards for cards in fours + runs if self.may_join(cards, announced)]
        repeated = list(announced)
        blocked = [cards for cards in fours + all_runs if cards not in free + repeated]
        said, refusals = [], []
        for claim, detail in named:
            sources = (
                cards for cards in (free, repeated, blocked) if self.fitting(claim, detail, cards)
            )
            if (source := next(sources, None)) is None:
                refusals.append((claim, RefusalReason.NOT_HELD))
                continue
            source.remove(cards := self.fitting(claim, detail, source)[0])
            if too_late or source is repeated:
                refusals.append((claim, RefusalReason.TOO_LATE))
            elif source is blocked:
                refusals.append((claim, RefusalReason.SHARED_CARD))
            else:
                said.append(cards)
        return said, refusals

    def may_join(self, declaration: int, announced: Sequence[int]) -> bool:
        """Tell whether a declaration shares no card that it may not with those announced."""
        for earlier in announced:
            if declaration & earlier:
                run, four = sorted((declaration, earlier), key=rule.kind_of)
                is_pair = kind_of(four) is Claim.FOUR and kind_of(run) is not Claim.FOUR
                if not is_pair or rule.runs_beside(run, four, self.options) != run:
                    return False
        return True

    def fitting(self, claim: Claim, detail: Detail, held: Sequence[int]) -> list[int]:
        """Return those of the held declarations that the words may name."""
        return [
            cards for cards in held if kind_of(cards) is claim and detail.fits(cards, self.contract)
        ]

    def _exact_first(self, named: list[Phrase], fours: list[int], runs: list[int]) -> list[Phrase]:
        """Settle what each "hundred" is, and put the most exact phrases first.

        A bare "hundred" is a quinte if the hand has one, and otherwise a four that is worth 100.
        The order keeps a vague "tierce" from taking the cards that "tierce to K" needs.
        """
        spare = len(fours) - sum(claim is Claim.FOUR for claim, _ in named)
        phrases = []
        for claim, detail in named:
            no_quinte = kinds_meant(claim, detail)[1:] and not self.fitting(claim, detail, runs)
            if no_quinte and spare > 0 and self.fitting(Claim.FOUR, detail, fours):
                claim, spare = Claim.FOUR, spare - 1
            phrases.append((claim, detail))

        def vagueness(phrase: Phrase) -> tuple[bool, int]:
            claim, detail = phrase
            if detail == NO_DETAIL or (detail == Detail(hundred=True) and claim is Claim.QUINTE):
                return True, 0
            return False, len(self.fitting(claim, detail, fours + runs))

        return sorted(phrases, key=vagueness)

    def _split(self, fours: int, runs: int) -> list[int]:
        """Return the single declarations in these masks, strongest first."""
        declarations = list(rule.each_of((fours, runs)))
        return sorted(declarations, key=self._order) if declarations[1:] else declarations

    def _order(self, declaration: int) -> tuple[int, int]:
        return -rule.power(self.contract, declaration, self.options), declaration
