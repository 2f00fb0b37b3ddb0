"""How `master` calls: by `expert`'s network, retrained, and told what is at stake in the match."""

from ...kernel.inlining import not_inlined
from ...kernel.state import Turn
from ...kernel.vectors import Floats
from ...rules.bits import Table, count
from ...rules.cards import ACES, JACKS, NO_TRUMPS, NOBODY
from ..club.merits import STYLE
from ..expert import features
from ..expert.network import WIDTH, Net, evaluate
from ..expert.rollout import natural_calls
from ..weights import Layout, row_of
from .winning import chance_if

_STEPS = 12
_NEED_STEPS = (0, 3, 6, 9, 12, 16, 20, 26, 32, 40, 52, 66, 85, 110)
_NEED = Table(sum(need > step for step in _NEED_STEPS) for need in range(_NEED_STEPS[-1] + 2))

LAYOUT = Layout(version=1, width=WIDTH)
INHERITED = len(features.LAYOUT.zeros())
LAYOUT.block("inherited", INHERITED)
_CHANCE = LAYOUT.block("chance", 3, _STEPS)
_NEEDS = LAYOUT.block("needs", 2, 3, len(_NEED_STEPS) + 1)
_BID_ODDS = LAYOUT.block("bid_odds", 2, 3, _STEPS)
_DOUBLE_ODDS = LAYOUT.block("double_odds", 3, _STEPS)
_TOP_CARDS = LAYOUT.block("top_cards", 4, 5, 5)

# Usual sheets, in a suit and in the higher contracts: the pot, and the defenders' share of it.
_POTS, _SHARES = Table((18, 28)), Table((5, 8))


def _step(part: float, whole: float) -> int:
    return max(0, min(_STEPS - 1, int(_STEPS * (part + 1e-6) / (whole + 2e-6))))


def _if_decided(
    chances: Floats, turn: Turn, high: int, times: int, ours: bool, made: bool
) -> float:
    """The chance to win the match after a usual deal in a contract that is `ours` or theirs."""
    share = _SHARES[high] if made and times == 1 else 0
    most = _POTS[high] * times - share
    won, lost = (most, share) if ours == made else (share, most)
    return chance_if(chances, turn.public, turn.seat & 1, won, lost)


@not_inlined
def describe(net: Net, chances: Floats, turn: Turn, calls: int) -> None:
    """Put in `expert`'s facts, and the odds at which a bid or a double pays at this score."""
    features.describe_calls(net, turn, calls)
    public, auction, team = turn.public, turn.public.auction, turn.seat & 1
    common, first = net.inputs.common, net.inputs.common_count
    standing = level = chance_if(chances, public, team, 0, 0)
    side, style, risk, gain = 0, 3, 0.0, 0.0
    if auction.contract != NOBODY:
        ours, high = auction.declarer & 1 == team, int(auction.contract >= NO_TRUMPS)
        side, style, times = 2 - ours, STYLE[auction.contract], auction.multiplier
        standing = _if_decided(chances, turn, high, times, ours, True)
        inside = _if_decided(chances, turn, high, times, ours, False)
        if_made = abs(_if_decided(chances, turn, high, 2 * times, ours, True) - standing)
        if_inside = abs(_if_decided(chances, turn, high, 2 * times, ours, False) - inside)
        risk, gain = (if_inside, if_made) if ours else (if_made, if_inside)
    common[first] = row_of(_CHANCE, side, _step(level, 1.0))
    common[first + 1] = row_of(_DOUBLE_ODDS, side, _step(risk, risk + gain))
    common[first + 2] = row_of(_TOP_CARDS, style, count(turn.hand & JACKS), count(turn.hand & ACES))
    for each in range(2):
        need = max(0, min(public.options.target - public.score[team ^ each], _NEED_STEPS[-1] + 1))
        common[first + 3 + each] = row_of(_NEEDS, each, side, _NEED[need])
        worst = _if_decided(chances, turn, each, 1, True, False)
        best = _if_decided(chances, turn, each, 1, True, True)
        common[first + 5 + each] = row_of(
            _BID_ODDS, each, side, _step(standing - worst, best - worst)
        )
    net.inputs.common_count = first + 7


def choose_call(net: Net, chances: Floats, turn: Turn) -> int:
    describe(net, chances, turn, natural_calls(turn))
    return net.inputs.moves[evaluate(net)]
