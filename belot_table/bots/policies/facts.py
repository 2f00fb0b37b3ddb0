"""What the network is told about a call or a card. Each fact is a row of the weights.

Seats are counted from the one in turn. Any change here needs new weights.
"""

import itertools

from ...kernel import ledger as book
from ...kernel import notes
from ...kernel.inlining import not_inlined
from ...kernel.position import Position
from ...rules.auction import CONTRA, RECONTRA, Auction
from ...rules.belot import RUFF_KEEPS_BELOT, belot_cards
from ...rules.bits import Table, count, highest, lowest
from ...rules.cards import (
    ALL_TRUMPS,
    NO_TRUMPS,
    NOBODY,
    TRUMPS,
    beaters,
    strength,
    suit_cards,
)
from ...rules.declarations import SEPARATE_CONTESTS
from ...rules.scoring import BELOT_POINTS, trick_factor
from .club_bidding import declared_points
from .club_merits import STYLE
from .network import BY_SUIT, COMMON, DENSE_ROWS, MOST_FACTS, Net, add_move, start
from .turn import Turn

# The first row of each block, from the blocks' sizes.
(
    CALL_DENSE, CARD_DENSE, CALL_MOVES, _CARD_MOVES, _CARD_EFFECTS, FACTS,
    _SUIT_STANDING, _SUIT_BIDDERS, _STANDING, _SPEAKING, _SEAT_CALLS, _DECLARED, _NEEDS, _EXTRAS,
    _CARD_STATES, _TOPS, _LENGTHS, _IN_TRICK, _SUIT_STORY, _SUIT_CALLS,
    _STAGE, _ROLE, _MARGIN, _TRICK_POINTS, _CAPOT, _PLAYERS, _OPEN_CLAIMS, ROWS,
) = itertools.accumulate(
    (
        DENSE_ROWS, DENSE_ROWS, 9 + 9 * 12, 4 * 8, 4 * 32, 256,
        4 * 3, 16, 4 * 4 * 3, 2 * 4 * 4, 4 * 64, 11, 8 * 8, 4 * 4,
        4 * 8 * 16, 4 * 64, 4 * 6 * 9, 4 * 16, 4 * 5 * 8, 4 * 32,
        3 * 8 * 4, 3 * 4 * 2, 3 * 41, 4 * 8, 4 * 8, 3 * 3 * 16, 5 * 5 * 2,
    ),
    initial=0,
)  # fmt: skip
_HOLDING = FACTS

_NEED_STEPS = (8, 14, 21, 32, 50, 75, 110)
_NEED = Table(sum(need > step for step in _NEED_STEPS) for need in range(_NEED_STEPS[-1] + 2))
_BY_STRENGTH = Table(
    sum(1 << strength(contract, rank) for rank in range(8) if held >> rank & 1)
    for contract in (NO_TRUMPS, ALL_TRUMPS)
    for held in range(256)
)
_NIBBLES = Table(sum((byte >> bit & 1) << 4 * bit for bit in range(8)) for byte in range(256))


def _from(turn: Turn, seat: int) -> int:
    return (seat - turn.seat) & 3


def _bidders(turn: Turn, suit: int) -> int:
    seats = 0
    for later in range(4):
        seats |= (turn.ledger[notes.CALLS + (turn.seat + later & 3)] >> suit & 1) << later
    return seats


def _need(turn: Turn, team: int) -> int:
    need = turn.options.target - turn.ledger[book.SCORES + team]
    return _NEED[max(0, min(need, _NEED_STEPS[-1] + 1))]


@not_inlined
def describe_calls(net: Net, turn: Turn, auction: Auction, calls: int) -> None:
    """Put in the facts of the auction, and `calls`, the set to choose from."""
    ledger, inputs, standing, team = turn.ledger, net.inputs, auction.contract, turn.seat & 1
    start(net, CALL_DENSE, 9, 3)
    style = 3 if standing == NOBODY else STYLE[standing]
    declarer = 0 if standing == NOBODY else _from(turn, auction.declarer)
    inputs[COMMON] = _STANDING + (style * 4 + declarer) * 3 + auction.multiplier // 2
    speaking = (style == 3) * 4 + auction.passes
    inputs[COMMON + 1] = _SPEAKING + speaking * 4 + _from(turn, ledger[book.DEALER])
    inputs[COMMON + 2] = _DECLARED + min(10, declared_points(turn.hand) // 20)
    inputs[COMMON + 3] = _NEEDS + _need(turn, team) * 8 + _need(turn, team ^ 1)
    habits = (turn.options.chosen & RUFF_KEEPS_BELOT != 0) + 2 * (
        turn.options.chosen & SEPARATE_CONTESTS != 0
    )
    inputs[COMMON + 4] = _EXTRAS + min(3, (ledger[book.HANGING] + 11) // 12) * 4 + habits
    for later in range(4):
        made = ledger[notes.CALLS + (turn.seat + later & 3)] >> NO_TRUMPS
        inputs[COMMON + 5 + later] = _SEAT_CALLS + 64 * later + made
    for suit in range(4):
        cell = BY_SUIT + MOST_FACTS * suit
        inputs[cell] = _HOLDING + (turn.hand >> 8 * suit & 255)
        inputs[cell + 1] = _SUIT_STANDING + 3 * suit + (suit >= standing) + (suit > standing)
        inputs[cell + 2] = _SUIT_BIDDERS + _bidders(turn, suit)
    setting = style * 3 + (0 if style == 3 else 1 + (declarer & 1))
    for call in range(RECONTRA + 1):
        if calls >> call & 1:
            kind, suits = (0, 1 << call) if call < NO_TRUMPS else (call, 15)
            add_move(net, call, suits, CALL_MOVES + kind, CALL_MOVES + 9 + 12 * kind + setting)


def _suit_role(contract: int, suit: int) -> int:
    """A side suit, the trump suit, a suit in no trumps, or one in all trumps."""
    return 1 + STYLE[contract] if contract >= NO_TRUMPS else int(suit == contract)


def _tops(contract: int, suit: int, mine: int, left: int) -> int:
    """Which of the suit's five strongest unplayed cards are this seat's, behind a leading 1."""
    table = (TRUMPS[contract] >> 8 * suit & 1) << 8
    mine = _BY_STRENGTH[table | mine >> 8 * suit & 255]
    left = _BY_STRENGTH[table | left >> 8 * suit & 255]
    pattern = 1
    while left and pattern < 32:
        top = highest(left)
        pattern = pattern << 1 | mine >> top & 1
        left ^= 1 << top
    return pattern


def _side_total(turn: Turn, contract: int, team: int) -> int:
    ledger = turn.ledger
    bonuses = ledger[book.DECLARED + team] + BELOT_POINTS * ledger[book.BELOTS + team]
    return ledger[book.TAKEN + team] + bonuses // trick_factor(contract)


def _best_claim(turn: Turn, team: int) -> int:
    """The team's highest kind of declaration that is still to be compared, from 1."""
    tally = turn.ledger[notes.ANNOUNCED + team] | turn.ledger[notes.ANNOUNCED + team + 2]
    return 1 + highest(tally) // 4 if tally and not turn.ledger[notes.COMPARED] else 0


def _describe_deal(net: Net, turn: Turn, at: Position) -> None:
    ledger, inputs, style, team = turn.ledger, net.inputs, STYLE[at.contract], turn.seat & 1
    held = count(turn.hand) - 1
    inputs[COMMON] = _STAGE + (style * 8 + held) * 4 + at.place
    declarer = _from(turn, ledger[book.DECLARER])
    inputs[COMMON + 1] = _ROLE + (style * 4 + declarer) * 2 + (ledger[book.MULTIPLIER] > 1)
    margin = _side_total(turn, at.contract, team) - _side_total(turn, at.contract, team ^ 1)
    inputs[COMMON + 2] = _MARGIN + style * 41 + max(0, min(40, (margin + 164) // 8))
    winner, points = (_from(turn, at.trick.winner), at.trick.points) if at.place else (0, 0)
    inputs[COMMON + 3] = _TRICK_POINTS + winner * 8 + min(7, (points + 3) // 5)
    blank = (ledger[book.TRICKS + team] == 0) + 2 * (ledger[book.TRICKS + (team ^ 1)] == 0)
    inputs[COMMON + 4] = _CAPOT + blank * 8 + held
    claims = _best_claim(turn, team) * 5 + _best_claim(turn, team ^ 1)
    inputs[COMMON + 5] = _OPEN_CLAIMS + claims * 2 + (turn.options.chosen & RUFF_KEEPS_BELOT != 0)
    for later in range(1, 4):
        made = ledger[notes.CALLS + (turn.seat + later & 3)]
        story = made >> NO_TRUMPS & 3 | (made >> CONTRA & 3 != 0) << 2
        story |= (made >> notes.OPENING_PASS) << 3
        inputs[COMMON + 5 + later] = _PLAYERS + (style * 3 + later - 1) * 16 + story


@not_inlined
def describe_cards(net: Net, turn: Turn, at: Position) -> None:
    """Put in the facts of the play, and the legal cards."""
    ledger, inputs, contract, hand, seat = turn.ledger, net.inputs, at.contract, turn.hand, at.seat
    start(net, CARD_DENSE, 9, 13)
    _describe_deal(net, turn, at)
    hidden, table = at.left & ~hand, ledger[notes.ON_TABLE]
    after, partner, before = (seat + 1) & 3, seat ^ 2, (seat + 3) & 3
    by_after, by_partner = ledger[notes.PLAYED + after], ledger[notes.PLAYED + partner]
    by_before = ledger[notes.PLAYED + before]
    # A card's state is four bits. Unplayed: the seats that may hold it, or 0 for our own.
    # Played: who played it, whether it is on the table, and the fourth bit.
    first = notes.possible(ledger, after, hidden) | by_after | by_before
    second = notes.possible(ledger, partner, hidden) | by_partner | by_before
    third = notes.possible(ledger, before, hidden) | table
    fourth = ~at.left
    thrown, belots = ledger[notes.THROWN], belot_cards(contract, hand)
    for suit in range(4):
        role, cards, shift = _suit_role(contract, suit), suit_cards(suit), 8 * suit
        cell = BY_SUIT + MOST_FACTS * suit
        states = _NIBBLES[first >> shift & 255] | _NIBBLES[second >> shift & 255] << 1
        states |= _NIBBLES[third >> shift & 255] << 2 | _NIBBLES[fourth >> shift & 255] << 3
        for rank in range(8):
            inputs[cell + rank] = _CARD_STATES + (role * 8 + rank) * 16 + (states >> 4 * rank & 15)
        inputs[cell + 8] = _TOPS + role * 64 + _tops(contract, suit, hand, at.left)
        length = min(5, count(hand & cards))
        inputs[cell + 9] = _LENGTHS + (role * 6 + length) * 9 + count(hidden & cards)
        in_trick = (at.trick.suit == suit) + 2 * (at.trick.best >> 3 == suit)
        inputs[cell + 10] = _IN_TRICK + role * 16 + at.place * 4 + (in_trick if at.place else 0)
        led = ledger[notes.LED] & cards
        leader = 4 if led & by_partner else 3 if led & by_after else 2 if led & by_before else 1
        throwers = (thrown & cards & by_after != 0) + 2 * (thrown & cards & by_partner != 0)
        throwers += 4 * (thrown & cards & by_before != 0)
        inputs[cell + 11] = _SUIT_STORY + (role * 5 + (leader if led else 0)) * 8 + throwers
        inputs[cell + 12] = (
            _SUIT_CALLS + role * 32 + _bidders(turn, suit) * 2 + (belots & cards != 0)
        )
    legal = turn.legal
    while legal:
        card = lowest(legal)
        legal &= legal - 1
        role = _suit_role(contract, card >> 3)
        effect = 4 * (at.place != 0 and beaters(contract, at.trick.best) >> card & 1 == 1)
        effect += 8 * (not hidden & suit_cards(card >> 3) & beaters(contract, card))
        effect += 16 * (belots >> card & 1 == 1 and not book.keeps_belot(at, card, turn.options))
        rows = _CARD_MOVES + role * 8 + (card & 7), _CARD_EFFECTS + role * 32 + effect + at.place
        add_move(net, card, 1 << (card >> 3), rows[0], rows[1])
