"""The baseline bots as the kernel's loop calls them."""

from ...kernel.ledger import HANGING, SCORES
from ...kernel.position import Position
from ...rules.auction import Auction
from ...rules.bits import count
from . import baseline
from .codes import RANDOM
from .turn import Turn


def card_luck(turn: Turn) -> int:
    points = turn.ledger[SCORES] + turn.ledger[SCORES + 1] + turn.ledger[HANGING]
    return baseline.card_luck(turn.seed, count(turn.hand), points)


def choose_call(turn: Turn, auction: Auction, calls: int, tools: object) -> int:
    if turn.bot == RANDOM:
        return baseline.random_call(baseline.call_luck(turn.seed, turn.hand, calls), turn.legal)
    return baseline.novice_call(turn.hand, turn.legal)


def choose_card(turn: Turn, at: Position, tools: object) -> int:
    if turn.bot == RANDOM:
        return baseline.random_choice(card_luck(turn), turn.legal)
    return baseline.novice_card(at.contract, turn.legal)
