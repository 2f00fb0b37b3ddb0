"""`random` and `novice`. Other engines have the same novice, so it never changes."""

from ...rules.auction import PASS
from ...rules.bits import Table, count, lowest, nth
from ...rules.cards import (
    ACE,
    ALL_TRUMPS,
    JACK,
    NO_TRUMPS,
    TRUMPS,
    rank_cards,
    strength,
    suit_cards,
)
from ...rules.chance import below, branch

_SEED_BITS = (1 << 53) - 1  # a JSON number holds this many in any language

_BY_STRENGTH = Table(
    sum(1 << card for card in range(32) if strength(contract, card) == level)
    for contract in range(6)
    for level in range(8)
)


def seat_seed(key: int, game: int, seat: int) -> int:
    """The seed of one seat's bot for one game."""
    return branch(branch(key, game), seat) & _SEED_BITS


def call_luck(seed: int, hand: int, calls: int) -> int:
    """A stream for one call. The hand tells the deals of a game apart."""
    return branch(seed, hand << 10 | calls << 4)


def card_luck(seed: int, cards_held: int, points: int) -> int:
    """A stream for one card. The points written or hanging rise with each played deal."""
    return branch(seed, points << 4 | cards_held)


def random_call(stream: int, legal: int) -> int:
    return PASS if stream & 3 else random_choice(stream, legal)


def random_choice(stream: int, legal: int) -> int:
    return nth(legal, below(stream, count(legal)))


def novice_call(hand: int, legal: int) -> int:
    if count(hand & rank_cards(ACE)) == 4 and legal >> NO_TRUMPS & 1:
        return NO_TRUMPS
    if count(hand & rank_cards(JACK)) >= 3 and legal >> ALL_TRUMPS & 1:
        return ALL_TRUMPS
    for suit in range(4):
        if count(hand & suit_cards(suit)) >= 4 and legal >> suit & 1:
            return suit
    return PASS


def novice_card(contract: int, legal: int) -> int:
    plain = legal & ~TRUMPS[contract]
    choices = plain if plain else legal
    level = 8 * contract
    while not choices & _BY_STRENGTH[level]:
        level += 1
    return lowest(choices & _BY_STRENGTH[level])
