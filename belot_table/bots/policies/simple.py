"""The baseline bots as the kernel's loop calls them."""

from ...kernel.ledger import HANGING, SCORES, Cells
from ...kernel.position import Position
from ...rules.bits import count
from . import baseline
from .codes import RANDOM


def choose_call(bot: int, seed: int, hand: int, legal: int, calls: int) -> int:
    if bot == RANDOM:
        return baseline.random_call(baseline.call_luck(seed, hand, calls), legal)
    return baseline.novice_call(hand, legal)


def choose_card(bot: int, seed: int, hand: int, legal: int, at: Position, ledger: Cells) -> int:
    if bot == RANDOM:
        points = ledger[SCORES] + ledger[SCORES + 1] + ledger[HANGING]
        return baseline.random_choice(baseline.card_luck(seed, count(hand), points), legal)
    return baseline.novice_card(at.contract, legal)
