"""Random hands, auctions and talk that put the timing rules to work.

Belots and declarations are common in these hands, and the players talk as people do. Every choice
is made by a `Pick`, which a seed or Hypothesis supplies. The plainest option always comes first,
since that is the one towards which Hypothesis shrinks a failing deal.
"""

import itertools
from collections.abc import Sequence
from typing import Protocol, TypeVar

from ..rules import belot, declarations
from ..rules.cards import suit_cards
from ..rules.random_numbers import below, branch
from ..table.deal import Deal
from ..table.hands import Hands
from ..table.notation.cards import CARDS, Card, cards_of, mask_of
from ..table.notation.moves import Move, Words, move_with
from ..table.notation.phrases import NO_DETAIL, Detail, Phrase, phrase_for
from ..table.notation.words import BIDS, KINDS, SEATS, SUITS, Bid, Claim, Seat

_T = TypeVar("_T")


class Pick(Protocol):
    """A Pick chooses one of the options. One that is listed twice is twice as likely."""

    def __call__(self, options: Sequence[_T], /) -> _T: ...


def seeded_pick(stream: int) -> Pick:
    """Return a Pick whose choices follow from this stream of random numbers."""
    numbers = itertools.count()

    def pick(options: Sequence[_T], /) -> _T:
        return options[below(branch(stream, next(numbers)), len(options))]

    return pick


def _sometimes(pick: Pick, one_in: int) -> bool:
    return pick(range(one_in)) == one_in - 1


# The hands

CONTRACT_CHOICES = (*BIDS[:4], Bid.ALL_TRUMPS, Bid.ALL_TRUMPS, Bid.NO_TRUMPS)
_PLAIN_DECK = sorted(CARDS, key=lambda card: (card.code + card.suit.code) % 4)
"""Dealt in packets of eight, this deck gives nobody a declaration or a belot."""
_BONUSES = (None, None, Claim.BELOT, Claim.BELOT, Claim.BELOT, Claim.TIERCE, *KINDS)
_BONUSES_TRIED = 4


def rich_hands(pick: Pick, contract: Bid, shuffle: Pick | None = None) -> Hands:
    """Return shuffled hands, in which a few belots and declarations have been put on purpose.

    The other cards are placed by `shuffle`, or else by `pick` too.
    """
    given: dict[Card, Seat] = {}
    for _try in range(_BONUSES_TRIED):
        bonus, seat = pick(_BONUSES), pick(SEATS)
        cards = cards_of(pick(_shapes(bonus, contract)))
        hand = {card for card in given if given[card] is seat}.union(cards)
        if len(hand) <= 8 and all(given.get(card, seat) is seat for card in cards):
            given |= dict.fromkeys(cards, seat)
    deck = _PLAIN_DECK.copy()
    for place in range(31):
        other = (shuffle or pick)(range(place, 32))
        deck[place], deck[other] = deck[other], deck[place]
    for card, seat in given.items():
        packet = range(8 * seat.code, 8 * seat.code + 8)
        if (source := deck.index(card)) not in packet:
            target = next(place for place in packet if given.get(deck[place]) is not seat)
            deck[source], deck[target] = deck[target], deck[source]
    packets = {seat: deck[8 * seat.code : 8 * seat.code + 8] for seat in SEATS}
    return {
        seat: (*cards_of(mask_of(cards[:5])), *cards_of(mask_of(cards[5:])))
        for seat, cards in packets.items()
    }


def _shapes(bonus: Claim | None, contract: Bid) -> list[int]:
    """Return each set of cards that makes this bonus, as a mask."""
    if bonus is None:
        return [0, 0]  # a choice is made all the same, so that the later ones keep their places
    if bonus is not Claim.BELOT:
        return declarations.shapes(bonus.code)
    suits = [contract.code] if contract.code < len(SUITS) else range(len(SUITS))
    return [belot.marriages(suit_cards(suit)) for suit in suits]


# The moves


def bid_for(deal: Deal, contract: Bid, pick: Pick) -> None:
    """Finish the auction, which mostly ends in this contract. Somebody bids if anybody may."""
    opening_passes = pick(range(4))
    while deal.turn and not deal.contract:
        legal = deal.legal_moves
        others = [call for call in legal if call is not Bid.PASS]
        if len(deal.moves) < opening_passes:
            wanted: Bid | Card = Bid.PASS
        elif all(str(move) == Bid.PASS for move in deal.moves):
            wanted = contract if contract in legal or not others else others[0]
        else:
            wanted = pick(others) if others and _sometimes(pick, 10) else Bid.PASS
        deal.push(wanted if wanted in legal else legal[0])


def play_with_talk(deal: Deal, pick: Pick) -> None:
    """Play one card, which may come with words. Before it, any seat may speak without a card."""
    if words := words_alone(deal, pick):
        deal.push(words)
    card = any_card(deal, pick)
    deal.push(move_with(card, words_with(card, deal, pick)))


def any_card(deal: Deal, pick: Pick) -> Card:
    """Return a legal card. The plainest choice is the card of a belot, so that it falls early."""
    legal, pairs = [card for card in deal.legal_moves if isinstance(card, Card)], _pairs(deal)
    return pick(sorted(legal, key=lambda card: card not in pairs))


def _pairs(deal: Deal) -> tuple[Card, ...]:
    """Return the kings and queens of one suit that the seat in turn was dealt together."""
    return cards_of(belot.marriages(mask_of(deal.dealt[deal.turn]))) if deal.turn else ()


def _cards_played(deal: Deal) -> int:
    return sum(isinstance(move, Move) and isinstance(move.action, Card) for move in deal.moves)


# The talk

_WITH_A_DECLARATION = ("nothing", "nothing", "silent", "silent", "all", "one", "exact", "wrong")
_WITH_A_BELOT = ("nothing", "nothing", "belot", "silent")
_WORDS_ALONE = ("one", "one", "all", "all", "exact", "exact", "belot", "wrong")
_OUT_OF_PLACE = ("belot", "silent", "one", "exact", "wrong")


def words_alone(deal: Deal, pick: Pick) -> Words | None:
    """Return what some seat now says with no card, if anything. Most is said in the first trick."""
    if not (deal.contract and _sometimes(pick, 3 if _cards_played(deal) <= 5 else 16)):
        return None
    holders = [seat for seat in SEATS if _declarations(deal, seat)]
    speaker = pick([*holders * 4, *SEATS])
    claims, details = zip(*_phrases(deal, speaker, pick, pick(_WORDS_ALONE)), strict=True)
    words = Words(speaker, claims, details)
    return None if deal.why_illegal(words) else words


def words_with(card: Card, deal: Deal, pick: Pick) -> list[Phrase]:
    """Return what the seat in turn says with this card."""
    seat, manners = deal.turn, []
    assert seat
    if _cards_played(deal) < 4 and _declarations(deal, seat):
        manners.append(pick(_WITH_A_DECLARATION))
    if card in _pairs(deal):
        manners.append(pick(_WITH_A_BELOT))
    if _sometimes(pick, 16):
        manners.append(pick(_OUT_OF_PLACE))
    return [p for manner in dict.fromkeys(manners) for p in _phrases(deal, seat, pick, manner)]


def _declarations(deal: Deal, seat: Seat) -> list[int]:
    """Return the masks of the fours and runs that a seat was dealt, whether they count or not."""
    hand = mask_of(deal.dealt[seat])
    return list(declarations.each_of((declarations.fours_in(hand), declarations.runs_in(hand))))


def _phrases(deal: Deal, seat: Seat, pick: Pick, manner: str) -> list[Phrase]:
    """Return what a seat says in this manner. One that holds no declaration makes one up."""
    if manner == "nothing":
        return []
    if manner in (Claim.SILENT, Claim.BELOT):
        return [(Claim(manner), NO_DETAIL)]
    held = _declarations(deal, seat)
    if manner == "wrong" or not held:
        held = [pick(declarations.shapes(pick(KINDS).code))]
        manner = pick(("one", "exact"))
    if manner == "all":
        return [(phrase_for(cards)[0], NO_DETAIL) for cards in held]
    kind, whole = phrase_for(pick(held))
    if manner == "one":
        return [(kind, NO_DETAIL)]
    details = [Detail(whole.rank), whole, *([Detail(suit=whole.suit)] if whole.suit else [])]
    return [(kind, pick(details))]
