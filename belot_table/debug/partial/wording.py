"""Remembered things, as a player reads them."""

from ...language import N_, _
from ...scenario.memory import Spoken, Trick
from ...table.cards import CARDS, Card
from ...table.names import say, seat_letter
from ...table.words import Claim, Seat

_SPOKEN = {
    (False, False): N_("{seat}'s {kind}"),
    (True, False): N_("{seat}'s {kind} to the {rank}"),
    (False, True): N_("{seat}'s {kind} in {suit}"),
    (True, True): N_("{seat}'s {kind} to the {rank} in {suit}"),
}
"""By whether the rank is known, and the suit."""


def rank_text(card: int) -> str:
    return CARDS[card].pretty[:-1]


def spoken_text(seat: Seat, spoken: Spoken) -> str:
    rank = rank_text(spoken.rank.code) if spoken.rank else ""
    template = _(_SPOKEN[spoken.rank is not None, spoken.suit is not None])
    if spoken.kinds[1:]:
        template = _("{seat}'s hundred")
    elif rank and spoken.kinds[0] is Claim.FOUR:
        template = _("{seat}'s four of {rank}")
    return say(template, seat=seat, kind=spoken.kinds[0], rank=rank, suit=spoken.suit)


def trick_text(trick: Trick) -> str:
    cards = " ".join(Card(move.action).pretty if move else "?" for move in trick.moves)
    return f"{seat_letter(trick.leader)}: {cards}" if trick.leader else cards
