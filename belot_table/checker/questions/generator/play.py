"""Draw the `trick` and `cards` questions: who wins a trick, and which cards may be played.

A card is the number `8 * suit + rank`, and a set of cards is a bit mask. `reaching` builds a legal
deal around the cards that are wanted, or returns None if it finds none.
"""

import functools
import itertools
from random import Random

from ....rules.cards import (
    ACE,
    ALL_TRUMPS,
    DECK,
    JACK,
    NO_TRUMPS,
    beaters,
    rank_cards,
    strength,
    suit_cards,
)
from ..deal_builder import (
    reaching,
)
from ..kinds import Cards, Question, TrickWinner
from ..positions import Position, codes_in
from .choices import (
    CONTRACT_KINDS,
    any_contract,
    random_deals,
)

_TRIES = 10


def trick_questions(rng: Random, values_rng: Random) -> list[Question]:
    tricks = *_ranking_tricks(rng), *_value_tricks(values_rng)
    return [TrickWinner(trick) for trick in tricks if trick]


def card_questions(rng: Random, raises_rng: Random) -> list[Question]:
    turns = *_random_turns(rng), *_raising_turns(raises_rng)
    return [Cards(turn) for turn in turns if turn]


def _trick_cards(rng: Random, contract: int, number: int) -> list[int]:
    """Return cards for a trick. The suit led, trumps and the top cards are favoured."""
    led, cards = rng.randrange(4), list[int]()
    suits = [*range(4), led, led, *[contract if contract < NO_TRUMPS else led]]
    while len(cards) < number:
        card = 8 * (rng.choice(suits) if cards else led) + rng.choice((*range(8), JACK, ACE))
        if card not in cards:
            cards.append(card)
    return cards


def _ranking_tricks(rng: Random) -> list[Position | None]:
    """Let each two ranks meet under each ranking. Add ruffs, discards and later tricks."""
    wanted = []
    for contract, trumps in ((None, True), (None, False), (NO_TRUMPS, False), (ALL_TRUMPS, False)):
        for ranks in itertools.permutations(range(8), 2):
            suit, other = rng.sample(range(4), 2)
            bid = contract or (suit if trumps else other)
            cards = [8 * suit + rank for rank in ranks]
            weaker = min(strength(bid, card) for card in cards)
            rest = [c for c in range(32) if c not in cards and c >> 3 not in (suit, bid)]
            rest += [c for c in codes_in(suit_cards(suit)) if strength(bid, c) < weaker] * 8
            for card in list(dict.fromkeys(rng.sample(rest, len(rest))))[:2]:
                cards.insert(rng.randint(1, len(cards)), card)
            wanted.append((bid, cards))
    for _ in range(350):
        bid = any_contract(rng)
        wanted.append((bid, _trick_cards(rng, bid, 4)))
    found = [reaching(rng, bid, rng.randrange(4), cards) for bid, cards in wanted]
    found += [deal.until(4 * n) for deal in random_deals(rng, 15) for n in range(2, 9)]
    return found


def _value_tricks(rng: Random) -> list[Position | None]:
    """Put each card among worthless ones in each contract, and throw each rank on each rank led."""
    wanted: list[tuple[int, list[int], list[int]]] = []
    for contract, card in itertools.product(range(6), range(32)):
        wanted.append((contract, [card], codes_in(rank_cards(0) | rank_cards(1))))
    for kind, ruffs in ((None, True), *itertools.product(CONTRACT_KINDS, [False])):
        for led, thrown in itertools.product(range(8), repeat=2):
            suit, other, third = rng.sample(range(4), 3)
            contract = kind or (other if ruffs else rng.choice((suit, third)))
            weakest = sorted(codes_in(suit_cards(suit)), key=functools.partial(strength, contract))
            wanted.append((contract, [8 * suit + led, 8 * other + thrown], weakest[:3]))
    return [_trick_with(rng, *trick) for trick in wanted]


def _trick_with(rng: Random, contract: int, cards: list[int], others: list[int]) -> Position | None:
    """Return a first trick in which the first card is led. Some of the `others` fill it."""
    others = [card for card in others if card not in cards]
    for _ in range(_TRIES):
        others.sort(key=lambda card: rng.random() - (card >> 3 == cards[0] >> 3))
        rest = [*cards[1:], *others][:3]
        if found := reaching(rng, contract, rng.randrange(4), [cards[0], *rng.sample(rest, 3)]):
            return found
    return None


def _random_turns(rng: Random) -> list[Position]:
    """Return many turns in a first trick, where a hand has the most choice, and some later ones."""
    found = [deal.until(n) for deal in random_deals(rng, 10) for n in range(32)]
    for _ in range(1100):
        contract = any_contract(rng)
        cards = _trick_cards(rng, contract, rng.choice((1, 2, 2, 3, 3)))
        free, led = DECK & ~sum(1 << card for card in cards), suit_cards(cards[0] >> 3)
        void = rng.random() < (0.65 if NO_TRUMPS > contract != cards[0] >> 3 else 0.25)
        held = [] if void else rng.sample(codes_in(free & led), rng.choice((1, 2, 2, 3)))
        held += rng.sample(codes_in(free & ~led), 8 - len(held))
        hand = sum(1 << card for card in held)
        found += filter(None, [reaching(rng, contract, rng.randrange(4), cards, hand)])
    return found


def _raising_turns(rng: Random) -> list[Position | None]:
    """Hold each trump against each on the table: led, led in all trumps, or ruffed with."""
    found = []
    for way, (best, held) in itertools.product(range(3), itertools.permutations(range(8), 2)):
        suit, other = rng.sample(range(4), 2)
        contract = ALL_TRUMPS if way == 1 else suit
        table = [8 * other + rng.randrange(8)] * (way == 2) + [8 * suit + best]
        lower = codes_in(suit_cards(suit) & ~beaters(contract, table[-1]) & ~(1 << table[-1]))
        cards = {8 * suit + held, *lower[:1]}
        rest = codes_in(DECK & ~suit_cards(suit) & ~suit_cards(table[0] >> 3))
        hand = sum(1 << card for card in (*cards, *rng.sample(rest, 8 - len(cards))))
        found.append(reaching(rng, contract, rng.randrange(4), table, hand))
    return found
