"""A deal's running account in compiled play: the kernel's counterpart of the table's listeners.

The ledger is one array, and holds only what the whole table knows. It decides nothing itself:
each ruling is a call into `rules`. Players here always announce all that they may.
"""

from collections.abc import MutableSequence

from ..rules import belot, declarations, scoring
from ..rules.auction import Auction
from ..rules.cards import NOBODY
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


def _entries(contract: int, hand: int, contest: int, options: Options) -> tuple[int, int, int]:
    """A hand's declarations in one contest: the best one's power, their points and their number."""
    fours, runs = declarations.declarable(contract, hand, options)
    best = points = number = 0
    while fours | runs:
        entry = declarations.first_four(fours) if fours else declarations.first_run(runs)
        fours, runs = (fours ^ entry, runs) if fours else (fours, runs ^ entry)
        if declarations.contest_of(entry, options) == contest:
            best = max(best, declarations.power(contract, entry, options))
            points += declarations.points_of(entry)
            number += 1
    return best, points, number


def compare_declarations(
    ledger: Cells, contract: int, hands: Cells, options: Options
) -> tuple[int, int]:
    """Enter what each team's declarations score, and return how many each announced."""
    ns_number = ew_number = 0
    ledger[DECLARED] = ledger[DECLARED + 1] = 0
    for contest in range(2 if options.separate_contests else 1):
        south = _entries(contract, hands[0], contest, options)
        east = _entries(contract, hands[1], contest, options)
        north = _entries(contract, hands[2], contest, options)
        west = _entries(contract, hands[3], contest, options)
        winner = declarations.contest_winner(max(south[0], north[0]), max(east[0], west[0]))
        if winner != NOBODY:
            ledger[DECLARED + winner] += east[1] + west[1] if winner else south[1] + north[1]
        ns_number += south[2] + north[2]
        ew_number += east[2] + west[2]
    return ns_number, ew_number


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


def settlement(ledger: Cells, contract: int, options: Options) -> scoring.Settlement:
    ours = ledger[DECLARER] & 1
    theirs = ours ^ 1
    our_bonus = ledger[DECLARED + ours] + belot.BELOT_POINTS * ledger[BELOTS + ours]
    their_bonus = ledger[DECLARED + theirs] + belot.BELOT_POINTS * ledger[BELOTS + theirs]
    return scoring.settle(
        contract,
        ledger[MULTIPLIER],
        scoring.raw_total(contract, ledger[TAKEN + ours], ledger[TRICKS + ours], our_bonus),
        scoring.raw_total(contract, ledger[TAKEN + theirs], ledger[TRICKS + theirs], their_bonus),
        our_bonus + their_bonus,
        is_capot(ledger),
        ledger[HANGING],
        options,
    )


def write_score(ledger: Cells, settled: scoring.Settlement) -> None:
    declarers = ledger[DECLARER] & 1
    ledger[SCORES + declarers] += settled.declarers
    ledger[SCORES + (declarers ^ 1)] += settled.defenders
    ledger[HANGING] = settled.hanging
