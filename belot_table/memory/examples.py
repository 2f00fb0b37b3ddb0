"""A solved grid, played at the table. Only the table's own ruling confirms a result."""

from ..notation.cards import CARDS, cards_of
from ..notation.moves import Move, move_with
from ..notation.phrases import NO_DETAIL, phrase_for
from ..notation.words import SEATS, Bid, Claim
from ..rules import declarations as rule
from ..rules.bits import lowest
from ..rules.cards import suit_of
from ..rules.options import options_of
from ..scenario.auctions import ContractLine, shortest_auction
from ..scenario.model import Scenario
from ..table.deal import Deal
from .belots import APART, FIRST_CARDS, SCORING
from .grid import ANNOUNCED, BELOT, CARD, LEADER, Grid, holdings
from .readings import Reading


def at_the_table(scenario: Scenario, reading: Reading, grid: Grid) -> Deal:
    memory, (hands, _may) = reading.memory, holdings(grid)
    deal = Deal(
        dict(zip(SEATS, map(cards_of, hands), strict=True)),
        dealer=SEATS[lowest(grid[LEADER]) - 1],
        rules=scenario.rules,
        score=scenario.score,
        hanging=scenario.hanging,
    )
    _bid(deal, reading)
    remembered = {move.action: move for trick in memory.tricks for move in trick.moves if move}
    for number in range(32):
        assert deal.turn
        seat = deal.turn.code
        card = CARDS[lowest(grid[CARD + number // 4 * 4 + seat])]
        move = remembered.get(card, Move(card))
        if number < 4 and {*move.claims} <= {Claim.BELOT}:
            move = _announcing(move, reading, grid, seat, deal)
        deal.push(move)
    return deal


def _bid(deal: Deal, reading: Reading) -> None:
    calls, bid = reading.memory.calls, reading.memory.bid or ContractLine(reading.contract)
    if not calls:
        made = bid._replace(by=bid.by or deal.dealer).made_first(deal.dealer)
        calls = tuple(shortest_auction(deal.dealer, made, deal.rules))
    for move in calls:
        deal.push(move)
    while not deal.contract:
        deal.push(Move(reading.contract if reading.contract in deal.legal_moves else Bid.PASS))


def _announcing(move: Move, reading: Reading, grid: Grid, seat: int, deal: Deal) -> Move:
    """The first card, with words if they are needed to announce less than the hand holds."""
    speaker, card = reading.declarations.speakers[seat], move.action.code
    everything = rule.declarable(
        reading.contract.code, holdings(grid)[0][seat], options_of(deal.rules)
    )
    held = speaker.choices[lowest(grid[ANNOUNCED + seat])].held if speaker else everything
    if held == everything:
        return move
    phrases = list(map(phrase_for, rule.each_of(held))) or [(Claim.SILENT, NO_DETAIL)]
    belot = grid[BELOT + suit_of(card)]
    first = FIRST_CARDS[lowest(belot)] if belot != APART and belot & SCORING else None
    if move.claims or (first and first[:3] == (seat, 0, card & 7)):
        phrases.append((Claim.BELOT, NO_DETAIL))
    return move_with(move.action, phrases)
