"""What a seat can work out about the other hands, from its view alone."""

from collections.abc import Mapping

from attrs import frozen

from ..kernel import inference
from ..rules.bits import count
from ..rules.cards import DECK, suit_cards
from ..table.cards import Card, cards_of
from ..table.view import View
from ..table.words import SEATS, SUITS, Seat, Suit
from .view_state import read_view


@frozen
class Knowledge:
    """Each mapping has all four seats, and speaks of the cards that they hold now."""

    sizes: Mapping[Seat, int]
    possible: Mapping[Seat, tuple[Card, ...]]
    """The cards that nothing rules out, the certain ones included."""
    certain: Mapping[Seat, tuple[Card, ...]]
    voids: Mapping[Seat, tuple[Suit, ...]]


def knowledge(view: View) -> Knowledge:
    """Certain facts only: duties not met, cards shown, belots announced, and what then is left."""
    turn = read_view(view)
    played = turn.public.played
    sizes = [(8 if view.contract else 5) - count(cards) for cards in played]
    hidden = DECK & ~turn.hand & ~sum(played)
    possible = [
        inference.possible(turn.public, seat, hidden) * (sizes[seat] > 0) for seat in range(4)
    ]
    possible[turn.seat] = turn.hand
    # A group of seats with only as many possible cards as places holds them all.
    for group in 3 * [*range(1, 16)]:
        members = [seat for seat in range(4) if group >> seat & 1]
        cards = 0
        for seat in members:
            cards |= possible[seat]
        if count(cards) == sum(sizes[seat] for seat in members):
            possible = [own if n in members else own & ~cards for n, own in enumerate(possible)]
    certain = [
        own & ~(possible[n ^ 1] | possible[n ^ 2] | possible[n ^ 3])
        for n, own in enumerate(possible)
    ]
    return Knowledge(
        dict(zip(SEATS, sizes, strict=True)),
        dict(zip(SEATS, map(cards_of, possible), strict=True)),
        dict(zip(SEATS, map(cards_of, certain), strict=True)),
        {
            seat: tuple(suit for suit in SUITS if not possible[seat.code] & suit_cards(suit.code))
            for seat in SEATS
        },
    )
