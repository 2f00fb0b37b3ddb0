"""What each move comes to on the cards of one sample."""

from ...kernel import search
from ...kernel.inference import apply
from ...kernel.inlining import not_inlined
from ...kernel.records import copy
from ...kernel.state import BIDDING, Turn, is_over, observe
from ...rules.bits import count, lowest, nth
from ...rules.chance import below, branch
from ..codes import MASTER, uses
from ..expert import pimc, rollout
from ..sampling import auction_fit
from . import MATCH_PLAY, bidding, winning
from .workspace import CHANCE, LEAD, WORTH, Workspace

_RAW_POINT = 0.02
_SOLVED_TRICKS = 4
_FIVES_TRIED = 6


@not_inlined
def _add_result(workspace: Workspace, turn: Turn, move: int, share: float, slope: float) -> None:
    public, team, results = workspace.inner.trial.public, turn.seat & 1, workspace.results
    chance, lead = winning.outcome(workspace.chances, public, team, 0)
    worth = lead / public.auction.multiplier
    if uses(turn.bot, MATCH_PLAY):
        worth = winning.worth(chance, worth, slope)
    results[LEAD, move] += share * lead
    results[CHANCE, move] += share * chance
    results[WORTH, move] += share * (worth + _RAW_POINT * rollout.raw_lead(public, team))


def _clear(workspace: Workspace, move: int) -> None:
    for row in range(WORTH + 1):
        workspace.results[row, move] = 0.0


@not_inlined
def try_cards(workspace: Workspace, turn: Turn, cards: int) -> None:
    """The network plays each card out. In the last tricks, half of the result is the solver's."""
    inner, public, at = workspace.inner, turn.public, turn.public.at
    solves, won = count(turn.hand) <= _SOLVED_TRICKS, at.stake // 2
    slope = winning.slope(workspace.chances, public, turn.seat & 1, public.auction.multiplier)
    if solves:
        for seat in range(4):
            inner.memory[seat] = inner.trial.hands[seat]
        search.forget(inner.memory, at)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        _clear(workspace, card)
        if solves:
            won = search.card_value(inner.memory, at, card, won)
            pimc.enter_ending(inner.trial, turn, card, won)
            _add_result(workspace, turn, card, 0.5, slope)
        copy(public, inner.trial.public)
        rollout.play_out(inner.net, inner.trial, card)
        _add_result(workspace, turn, card, 0.5 if solves else 1.0, slope)


def _first_five(calls: int, hand: int, stream: int) -> int:
    """Five of the eight cards, and more often five that fit the seat's calls."""
    chosen, whole = 0, 0.0
    for attempt in range(_FIVES_TRIED):
        five, rng = hand, branch(stream, attempt)
        while count(five) > 5:
            five ^= 1 << nth(five, below(branch(rng, count(five)), count(five)))
        odds = 2.0 ** (auction_fit(calls, five) / 8)
        whole += odds
        chosen = five if below(rng, 1 << 20) * whole < odds * (1 << 20) else chosen
    return chosen


def try_calls(workspace: Workspace, turn: Turn, stream: int) -> None:
    """The networks bid on from each legal call, and play the cards."""
    net, trial, calls = workspace.inner.net, workspace.inner.trial, turn.legal
    for seat in range(4):
        five = _first_five(turn.public.calls[seat], trial.hands[seat], branch(stream, seat))
        trial.first_five[seat] = turn.hand if seat == turn.seat else five
    while calls:
        call = lowest(calls)
        calls &= calls - 1
        _clear(workspace, call)
        copy(turn.public, trial.public)
        apply(trial, call)
        while trial.public.phase == BIDDING:
            apply(trial, bidding.choose_call(net, workspace.chances, observe(trial, MASTER, 0)))
        if not is_over(trial):
            rollout.play_out(net, trial, rollout.choose_card(net, observe(trial, MASTER, 0)))
        _add_result(workspace, turn, call, 1.0, 1.0)
