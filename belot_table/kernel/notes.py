"""What an attentive onlooker notes about each seat, in the cells after the ledger's own."""

from ..rules import belot, declarations, tricks
from ..rules.auction import PASS, Auction
from ..rules.bits import count
from ..rules.cards import DECK, NOBODY, SEVENS, TRUMPS, suit_cards
from ..rules.options import Options
from . import ledger as book
from .inlining import not_inlined
from .ledger import Cells
from .position import Position

# One cell for each seat.
CALLS = book.SIZE  # the set of calls that it has made, and OPENING_PASS
PLAYED = CALLS + 4
BARRED = PLAYED + 4  # cards that it can't hold
SHOWN = BARRED + 4  # cards that it is known to have been dealt
DOUBTED = SHOWN + 4  # cards that it holds only if it kept silent about a belot
ANNOUNCED = DOUBTED + 4  # a tally of kinds of declaration
# Single cells: the cards led, those played to another suit, those on the table, and a flag.
LED, THROWN, ON_TABLE, COMPARED = range(ANNOUNCED + 4, ANNOUNCED + 8)
HISTORY = COMPARED + 1  # the cards in playing order
SIZE = HISTORY + 32

OPENING_PASS = 9
"""Among a seat's calls: a pass while nobody had bid."""


def clear(ledger: Cells) -> None:
    for cell in range(CALLS, HISTORY):
        ledger[cell] = 0


def rewind(ledger: Cells) -> None:
    """Back to the opening lead."""
    for cell in range(book.TAKEN, book.SIZE):
        ledger[cell] = 0
    for cell in range(PLAYED, HISTORY):
        ledger[cell] = 0


def copy(source: Cells, target: Cells) -> None:
    for cell in range(SIZE):
        target[cell] = source[cell]


def note_call(ledger: Cells, before: Auction, seat: int, call: int) -> None:
    opening_pass = call == PASS and before.contract == NOBODY
    ledger[CALLS + seat] |= 1 << (OPENING_PASS if opening_pass else call)


def one_of(kind: int) -> int:
    """One declaration in a tally, which has four bits for each kind."""
    return 1 << 4 * kind


def number_of(kind: int, tally: int) -> int:
    return tally >> 4 * kind & 15


def tally_of(fours: int, runs: int) -> int:
    tally = (count(fours) >> 2) * one_of(declarations.FOUR)
    while runs:
        run = declarations.first_run(runs)
        tally += one_of(declarations.kind_of(run))
        runs ^= run
    return tally


def neighbours(runs: int) -> int:
    """The cards that would make these runs longer."""
    return (runs << 1 & 0xFE * SEVENS | runs >> 1 & 0x7F * SEVENS) & ~runs


def note_shown(ledger: Cells, seat: int, fours: int, runs: int) -> None:
    ledger[SHOWN + seat] |= fours | runs
    ledger[BARRED + seat] |= neighbours(runs)  # a run can't be passed off as a shorter one


def note_card(
    ledger: Cells, at: Position, card: int, announces: bool, options: Options
) -> Position:
    """Enter a card and what it gives away. Returns the position after it."""
    seat, bit = at.seat, 1 << card
    ledger[HISTORY + 32 - count(at.left)] = card
    ledger[PLAYED + seat] |= bit
    ledger[ON_TABLE] = 0 if at.place == 3 else ledger[ON_TABLE] | bit
    if at.place:
        ledger[THROWN] |= bit & ~suit_cards(at.trick.suit)
        ledger[BARRED + seat] |= _ruled_out(at, card)
    else:
        ledger[LED] |= bit
    pair = belot.belot_cards(at.contract, at.left) & suit_cards(card >> 3)
    if announces:
        ledger[SHOWN + seat] |= pair
    elif pair & bit and book.keeps_belot(at, card, options):
        ledger[DOUBTED + seat] |= pair ^ bit
    return book.enter_card(ledger, at, card, announces)


def _ruled_out(at: Position, card: int) -> int:
    """The cards that the player would have had to play instead."""
    rest = at.left
    duty = tricks.legal_cards(at.contract, at.trick, at.seat, rest, at.options)
    while not duty >> card & 1:
        rest ^= duty
        duty = tricks.legal_cards(at.contract, at.trick, at.seat, rest, at.options)
    return at.left ^ rest


@not_inlined
def play_card(ledger: Cells, hands: Cells, at: Position, card: int, options: Options) -> Position:
    """Note a card of a player who announces everything. `hands` are the cards as dealt."""
    contract, hand = at.contract, hands[at.seat]
    if not ledger[PLAYED + at.seat]:
        fours, runs = declarations.declarable(contract, hand, options)
        ledger[ANNOUNCED + at.seat] = tally_of(fours, runs)
    announces = book.opens_belot(at, hand, card) and book.keeps_belot(at, card, options)
    after = note_card(ledger, at, card, announces, options)
    if not after.place and declarations.comparison_due(
        contract, 8 - count(after.left) // 4, options
    ):
        _compare(ledger, hands, contract, options)
    return after


@not_inlined
def _compare(ledger: Cells, hands: Cells, contract: int, options: Options) -> None:
    if TRUMPS[contract]:
        ledger[COMPARED] = 1
        book.compare_declarations(ledger, contract, hands, options)
        for seat in range(4):
            fours, runs = declarations.declarable(contract, hands[seat], options)
            note_shown(ledger, seat, fours, runs)


def possible(ledger: Cells, seat: int, hidden: int) -> int:
    """Which of the cards that an observer can't see may be in another seat's hand."""
    shown = ledger[SHOWN] | ledger[SHOWN + 1] | ledger[SHOWN + 2] | ledger[SHOWN + 3]
    return hidden & (DECK & ~ledger[BARRED + seat] & ~shown | ledger[SHOWN + seat])
