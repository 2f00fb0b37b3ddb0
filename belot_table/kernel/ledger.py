"""A deal's running account in compiled play: the kernel's counterpart of the table's listeners.

The ledger is one array, and holds only what the whole table knows. It decides nothing itself:
each ruling is a call into `rules`. Players here always announce all that they may.
"""

from collections.abc import MutableSequence

from ..rules import belot, declarations, scoring
from ..rules.auction import Auction
from ..rules.options import Options
from .position import Position, advance

Cells = MutableSequence[int]

# Cells that last for the match. A name in the plural starts one cell for each team.
SCORES, HANGING, DEALER = 0, 2, 3
# Cells that each deal clears.
DECLARER, MULTIPLIER, TAKEN, TRICKS, BELOTS, DECLARED = 4, 5, 6, 8, 10, 12
SIZE = 14


def open_deal(ledger: Cells, dealer: int) -> None:
    ledger[DEALER] = dealer
    for cell in range(DECLARER, SIZE):
        ledger[cell] = 0


def pick_up(deck: Cells, hands: Cells, cell: int, seat: int, cards: int) -> None:
    """Put a seat's first five or all eight cards of a shuffled deck in one cell of `hands`."""
    hand = 0
    for place in range(8 * seat, 8 * seat + cards):
        hand |= 1 << deck[place]
    hands[cell] = hand


def enter_contract(ledger: Cells, auction: Auction) -> None:
    ledger[DECLARER], ledger[MULTIPLIER] = auction.declarer, auction.multiplier


def compare_declarations(
    ledger: Cells, contract: int, hands: Cells, options: Options
) -> tuple[int, int]:
    """Enter what each team's declarations score, and return how many each announced."""
    south = declarations.declarable(contract, hands[0], options)
    east = declarations.declarable(contract, hands[1], options)
    north = declarations.declarable(contract, hands[2], options)
    west = declarations.declarable(contract, hands[3], options)
    points = declarations.declared_points(contract, (south, east, north, west), options)
    ledger[DECLARED], ledger[DECLARED + 1] = points
    return _number(south) + _number(north), _number(east) + _number(west)


def _number(held: declarations.Held) -> int:
    number = 0
    while held[0] | held[1]:
        number, held = number + 1, declarations.take_first(held)[1]
    return number


def opens_belot(at: Position, hand: int, card: int) -> bool:
    """Whether the card is the first of a belot: the hand still holds both."""
    return belot.belot_cards(at.contract, hand & at.left) >> card & 1 == 1


def keeps_belot(at: Position, card: int, options: Options) -> bool:
    manner = belot.manner_of(at.contract, card, at.place == 0, at.trick.suit)
    return belot.belot_stands(manner, options)


def enter_card(ledger: Cells, at: Position, card: int, announces: bool) -> Position:
    """Enter a card, and the belot if it `announces` one. Returns the position after it."""
    if announces:
        ledger[BELOTS + (at.seat & 1)] += 1
    after = advance(at, card)
    if at.place == 3:
        ledger[TAKEN + (after.seat & 1)] += at.stake - after.stake
        ledger[TRICKS + (after.seat & 1)] += 1
    return after


def is_capot(ledger: Cells) -> bool:
    return ledger[TRICKS] == 8 or ledger[TRICKS + 1] == 8


def _column(ledger: Cells, contract: int, team: int, options: Options) -> scoring.Column:
    taken, tricks = ledger[TAKEN + team], ledger[TRICKS + team]
    belots = scoring.BELOT_POINTS * ledger[BELOTS + team]
    return scoring.column(contract, taken, 0, tricks, ledger[DECLARED + team], belots, 0, options)


def settlement(ledger: Cells, contract: int, options: Options) -> scoring.Sheet:
    ns, ew = _column(ledger, contract, 0, options), _column(ledger, contract, 1, options)
    declarers, multiplier = ledger[DECLARER] & 1, ledger[MULTIPLIER]
    return scoring.settle(contract, declarers, multiplier, ns, ew, ledger[HANGING], options)


def write_score(ledger: Cells, settled: scoring.Sheet) -> None:
    ledger[SCORES] += settled.points[0]
    ledger[SCORES + 1] += settled.points[1]
    ledger[HANGING] = settled.hanging
