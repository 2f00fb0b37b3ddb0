"""A "phrase" is a declaration as exactly as a player names it: `tierce`, or
`tierce to K in hearts`.

It is a pair of a `Claim`, which gives the kind, and a `Detail`, which has whatever else was said.
"""

from attrs import frozen

from ...rules import declarations as rule
from ...rules.bits import highest, lowest
from ...rules.cards import ALL_TRUMPS, suit_of
from .words import KINDS, RANKS, SUITS, Claim, Rank, Suit


@frozen
class Detail:
    """A Detail is what is said of a declaration beside its kind."""

    rank: Rank | None = None
    """The rank of a four, or of a sequence's top card."""
    suit: Suit | None = None
    hundred: bool = False
    """The declaration is worth a hundred. Said in place of "quinte", it may also be a four."""
    low: Rank | None = None
    """The rank of a sequence's lowest card, where the top one does not give it."""
    trumps: bool = False
    """The sequence is in trumps, whichever suit that is."""

    def fits(self, declaration: int, contract: int) -> bool:
        """Tell whether the cards of a declaration agree with all that is said of it."""
        top = highest(declaration)
        return (
            self.rank in (None, RANKS[top & 7])
            and self.low in (None, RANKS[lowest(declaration) & 7])
            and self.suit in (None, SUITS[suit_of(top)])
            and (not self.trumps or contract in (suit_of(top), ALL_TRUMPS))
            and (not self.hundred or rule.points_of(declaration) == 100)
        )


NO_DETAIL = Detail()
Phrase = tuple[Claim, Detail]


def kinds_meant(claim: Claim, detail: Detail) -> tuple[Claim, ...]:
    """Return the kinds that a phrase may mean. A bare "hundred" is a quinte or a four."""
    vague = claim is Claim.QUINTE and detail.hundred and not (detail.suit or detail.trumps)
    return (claim, Claim.FOUR) if vague else (claim,)


def tells_more_than_kind(claim: Claim, detail: Detail) -> bool:
    """Tell whether a phrase gives away a rank, a suit or a four's value. "A hundred" does not."""
    return detail != NO_DETAIL and (claim, detail) != (Claim.QUINTE, Detail(hundred=True))


def phrase_for(cards: int) -> Phrase:
    """Return the phrase that names just the declaration with this mask of cards."""
    kind, top = KINDS[rule.kind_of(cards)], highest(cards)
    suit = None if kind is Claim.FOUR else SUITS[suit_of(top)]
    low = RANKS[lowest(cards) & 7] if kind is Claim.QUINTE else None
    return kind, Detail(RANKS[top & 7], suit, low=low)


def phrase_text(claim: Claim, detail: Detail) -> str:
    """Return the phrase in English words that can be read back."""
    is_four = claim is Claim.FOUR
    words = (
        "100" if detail.hundred and not is_four else claim,
        detail.low and f"from {detail.low}",
        detail.rank and f"{'of' if is_four or detail.hundred else 'to'} {detail.rank}",
        detail.suit and f"in {detail.suit}",
        "in trumps" if detail.trumps else None,
        "100" if detail.hundred and is_four else None,
    )
    return " ".join(filter(None, words))
