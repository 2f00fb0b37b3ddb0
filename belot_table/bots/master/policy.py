"""The moves of `master`'s network alone, with no search."""

from ...compiler.inlining import not_inlined
from ...compiler.vectors import Floats
from ...kernel.state import BIDDING, Turn
from ...rules.bits import count, lowest
from ..expert.network import Net, evaluate
from ..expert.rollout import natural_calls
from . import features


def choices(turn: Turn) -> int:
    return natural_calls(turn) if turn.public.phase == BIDDING else turn.legal


@not_inlined
def score(net: Net, chances: Floats, turn: Turn, moves: int) -> int:
    """Returns the number of the best of the moves, which for cards are all the legal ones."""
    if turn.public.phase == BIDDING:
        features.describe_calls(net, chances, turn, moves)
    else:
        features.describe_cards(net, turn)
    return evaluate(net)


def choose(net: Net, chances: Floats, turn: Turn) -> int:
    moves = choices(turn)
    return (
        lowest(moves) if count(moves) == 1 else net.inputs.moves[score(net, chances, turn, moves)]
    )
