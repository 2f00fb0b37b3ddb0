"""Deals the hidden cards so that they fit all that a seat has seen, and lean towards the auction.

A sample starts as a random fit, and is then stirred by swaps (the Metropolis rule).
"""

from ...kernel import notes
from ...kernel.inlining import not_inlined
from ...kernel.ledger import Cells
from ...rules import declarations
from ...rules.bits import Table, count, lowest, nth
from ...rules.cards import (
    ACE,
    ALL_TRUMPS,
    DECK,
    JACK,
    NINE,
    NO_TRUMPS,
    NOBODY,
    TEN,
    rank_cards,
    suit_cards,
)
from ...rules.chance import below, branch
from ...rules.declarations import FOUR
from . import codes
from .turn import Turn

# A sample's cells: the four hands as dealt, and then for each seat the hidden cards that it may
# hold, those that it may hold in this attempt, its empty places, and its hand's likelihood.
_MAY, _OPEN, _ROOM, _FIT, SIZE = 4, 8, 12, 16, 20
_ATTEMPTS, _SWAPS = 5000, 30

# Likelihoods are in eighths of a bit. These are for each such card in the hand.
_JACKS, _NINES, _ACES, _TENS = map(rank_cards, (JACK, NINE, ACE, TEN))
_TRUMP, _TRUMP_JACK, _TRUMP_NINE = 9, 14, 7
_TOP_CARD, _SECOND_CARD = 15, 5  # after a bid of no trumps or all trumps
_SILENT_JACK, _SILENT_OTHER = -6, -2  # after an opening pass and no bid; others are nines and aces
_KEPT_QUIET, _IMPOSSIBLE = -64, -100_000
_ODDS = Table(round(2 ** (16 - loss / 8)) for loss in range(129))

_RUNS = [
    [(1 << length) - 1 << start for start in range(32) if start % 8 + length <= 8]
    for length in (3, 4, 5)
]
_FOURS = [rank_cards(rank) for rank in range(8) if declarations.fours_in(rank_cards(rank))]
_SHAPES = Table(
    shapes[n] if n < len(shapes) else 0 for shapes in (*_RUNS, _FOURS) for n in range(32)
)
"""By kind, 32 places: each set of cards that is such a declaration, and then zeros."""


def auction_fit(calls: int, hand: int) -> int:
    fit = 0
    for suit in range(4):
        if calls >> suit & 1:
            trumps = hand & suit_cards(suit)
            fit += _TRUMP * count(trumps) + _TRUMP_JACK * count(trumps & _JACKS)
            fit += _TRUMP_NINE * count(trumps & _NINES)
    if calls >> NO_TRUMPS & 1:
        fit += _TOP_CARD * count(hand & _ACES) + _SECOND_CARD * count(hand & _TENS)
    if calls >> ALL_TRUMPS & 1:
        fit += _TOP_CARD * count(hand & _JACKS) + _SECOND_CARD * count(hand & _NINES)
    if calls >> notes.OPENING_PASS and not calls & (2 << ALL_TRUMPS) - 1:
        fit += _SILENT_JACK * count(hand & _JACKS) + _SILENT_OTHER * count(hand & (_NINES | _ACES))
    return fit


def _spoken_fit(turn: Turn, contract: int, seat: int, hand: int) -> int:
    """What a seat announced, it holds. What it did not announce, it is unlikely to hold."""
    ledger = turn.ledger
    if not ledger[notes.PLAYED + seat] or contract == NO_TRUMPS:
        return 0
    said, fours = ledger[notes.ANNOUNCED + seat], declarations.fours_in(hand)
    taken = fours if notes.number_of(FOUR, said) else 0
    held = notes.tally_of(fours, declarations.runs_beside(hand, taken, turn.options))
    fit = _KEPT_QUIET * count(hand & ledger[notes.DOUBTED + seat])
    if held != said:
        for kind in range(4):
            unsaid = notes.number_of(kind, held) - notes.number_of(kind, said)
            fit += _IMPOSSIBLE if unsaid < 0 else _KEPT_QUIET * unsaid
    return fit


@not_inlined
def _fit(turn: Turn, contract: int, seat: int, hand: int) -> int:
    fit = _spoken_fit(turn, contract, seat, hand)
    if codes.uses(turn.bot, codes.LEANING):
        fit += auction_fit(turn.ledger[notes.CALLS + seat], hand)
    return fit


def can_deal(sample: Cells, seat: int, cards: int) -> bool:
    """Hall's condition: every group of the other seats has enough cards open to it."""
    for group in range(1, 8):
        open_cards = room = 0
        for later in range(3):
            if group >> later & 1:
                open_cards |= sample[_OPEN + (seat + 1 + later & 3)]
                room += sample[_ROOM + (seat + 1 + later & 3)]
        if count(open_cards & cards) < room:
            return False
    return True


def _pin(turn: Turn, sample: Cells, seat: int, kind: int, pinned: int, stream: int) -> int:
    """Choose cards for a declaration that was announced and not shown, and keep them for it."""
    played = turn.ledger[notes.PLAYED + seat]
    within, chosen, odds = (sample[_OPEN + seat] | played) & ~pinned, 0, 0
    for place in range(32 * kind, 32 * kind + 32):
        shape = _SHAPES[place]
        if shape and not shape & ~within:
            weight = 1 << 2 * count(shape & (played | turn.ledger[notes.SHOWN + seat]))
            odds += weight
            chosen = shape if below(branch(stream, place), odds) < weight else chosen
    for later in range(1, 4):
        sample[_OPEN + (seat + later & 3)] &= ~chosen
    return chosen


@not_inlined
def _deal(turn: Turn, sample: Cells, cards: int, pins: bool, stream: int) -> bool:
    ledger, me = turn.ledger, turn.seat
    for later in range(1, 4):
        seat = me + later & 3
        sample[seat], sample[_OPEN + seat] = ledger[notes.PLAYED + seat], sample[_MAY + seat]
        sample[_ROOM + seat] = 8 - count(sample[seat])
    for later in range(1, 4 if pins else 0):
        seat, runs = me + later & 3, 0
        for kind in range(FOUR, -1, -1):
            for number in range(notes.number_of(kind, ledger[notes.ANNOUNCED + seat])):
                luck = branch(stream, 32 + 4 * later + number)
                pinned = _pin(turn, sample, seat, kind, runs | notes.neighbours(runs), luck)
                runs |= 0 if kind == FOUR else pinned
    if not can_deal(sample, me, cards):
        return False
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        chosen, odds = NOBODY, 0
        for later in range(1, 4):
            seat = me + later & 3
            room = sample[_ROOM + seat]
            if room and sample[_OPEN + seat] >> card & 1:
                sample[_ROOM + seat] -= 1
                if can_deal(sample, me, cards):
                    odds += room
                    luck = branch(stream, 64 + 4 * card + later)
                    chosen = seat if below(luck, odds) < room else chosen
                sample[_ROOM + seat] += 1
        sample[chosen] |= 1 << card
        sample[_ROOM + chosen] -= 1
    return True


def _swap(turn: Turn, sample: Cells, contract: int, luck: int) -> None:
    skip = below(luck, 3)
    one, other = turn.seat + 1 + skip & 3, turn.seat + 1 + (skip + 1) % 3 & 3
    ones, others = sample[one] & sample[_MAY + other], sample[other] & sample[_MAY + one]
    if ones and others:
        moved = 1 << nth(ones, below(branch(luck, 0), count(ones)))
        moved |= 1 << nth(others, below(branch(luck, 1), count(others)))
        one_fit = _fit(turn, contract, one, sample[one] ^ moved)
        other_fit = _fit(turn, contract, other, sample[other] ^ moved)
        loss = sample[_FIT + one] + sample[_FIT + other] - one_fit - other_fit
        if loss <= 0 or (loss <= 128 and luck & 0xFFFF < _ODDS[loss]):
            sample[one], sample[_FIT + one] = sample[one] ^ moved, one_fit
            sample[other], sample[_FIT + other] = sample[other] ^ moved, other_fit


@not_inlined
def draw(turn: Turn, contract: int, sample: Cells, stream: int) -> bool:
    """Put four hands of eight, played cards included, in the first cells of `sample`.

    Returns False, for a view that no deal gives, if the hidden cards can't be dealt.
    """
    ledger, me = turn.ledger, turn.seat
    mine, number = turn.hand | ledger[notes.PLAYED + me], 0
    while count(mine) < 8:  # in the auction, three cards are still to come
        mine |= 1 << below(branch(branch(stream, _ATTEMPTS + 1), number), 32)
        number += 1
    sample[me], hidden = mine, DECK & ~mine
    for seat in range(4):
        hidden &= ~ledger[notes.PLAYED + seat]
    for seat in range(4):
        sample[_MAY + seat] = notes.possible(ledger, seat, hidden)
    dealt = False
    for attempt in range(_ATTEMPTS):
        pins = not ledger[notes.COMPARED] and attempt < _ATTEMPTS - 1
        dealt, worst = _deal(turn, sample, hidden, pins, branch(stream, attempt)), 0
        for later in range(1, 4 if dealt else 0):
            seat = me + later & 3
            sample[_FIT + seat] = _fit(turn, contract, seat, sample[seat])
            worst = min(worst, sample[_FIT + seat])
        if dealt and worst > _IMPOSSIBLE // 2:
            break
    for swap in range(_SWAPS if dealt else 0):
        _swap(turn, sample, contract, branch(branch(stream, _ATTEMPTS), swap))
    return dealt
