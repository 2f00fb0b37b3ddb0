"""`expert` and the bots below it, as the kernel's loop calls them."""

from ...kernel import ledger as book
from ...kernel import notes
from ...kernel.compiling import spliced
from ...kernel.inlining import not_inlined
from ...kernel.position import Position
from ...rules.auction import PASS, Auction
from ...rules.bits import count
from . import club, codes, facts, instinct, network, simple
from .appraisal import RAW, WRITTEN, Tools, appraise
from .codes import EXPERT, kind_of, uses
from .turn import Turn

_SOLVED_TRICKS = 5
_SAMPLES = 48
_EFFORT_FOR_EARLY_SEARCH = 8
_CLEAR_LEAD = 7.0
_RAW_POINT = 0.02
_INSTINCT, _EARLY_INSTINCT = 0.1, 0.25
"""What a unit of the network's score counts for beside the search, in written points."""


def solves(turn: Turn) -> bool:
    """Whether sampled deals are also solved exactly. Before that they are only played out."""
    return count(turn.hand) <= _SOLVED_TRICKS


@not_inlined
def _sober_call(turn: Turn, auction: Auction, tools: Tools) -> int:
    """The network doubles on even chances, and on worse when far behind. That loses points, so a
    contra must also be the clear choice at a level score."""
    net, (bot, seed, seat, hand, legal, ledger, options) = tools.net, turn
    call = instinct.choose_call(net, turn, auction)
    if call <= PASS:
        return call
    notes.copy(ledger, tools.trial)
    tools.trial[book.SCORES] = tools.trial[book.SCORES + 1] = 0
    instinct.choose_call(net, Turn(bot, seed, seat, hand, legal, tools.trial, options), auction)
    last, clear = net.inputs[network.MOVE_COUNT] - 1, True  # a double is the last of the calls
    for other in range(last):
        gap = net.layers[network.SCORES, last] - net.layers[network.SCORES, other]
        clear &= gap >= _CLEAR_LEAD
    if clear:
        return call
    undoubled = Turn(bot, seed, seat, hand, legal ^ 1 << call, ledger, options)
    return instinct.choose_call(net, undoubled, auction)


@spliced
def choose_call(turn: Turn, auction: Auction, calls: int, tools: Tools) -> int:
    if kind_of(turn.bot) == EXPERT:
        return _sober_call(turn, auction, tools)
    return club.choose_call(turn, auction, calls, 0)


@spliced
def choose_card(turn: Turn, at: Position, tools: Tools) -> int:
    if kind_of(turn.bot) == EXPERT and count(turn.legal) > 1:
        effort = codes.effort_of(turn.bot)
        if effort >= (1 if solves(turn) else _EFFORT_FOR_EARLY_SEARCH):
            return _search(turn, at, tools, _SAMPLES * effort)
        if uses(turn.bot, codes.LEARNED_PLAY):
            return instinct.choose_card(tools.net, turn, at)
    return club.choose_card(turn, at, 0)


@spliced
def _search(turn: Turn, at: Position, tools: Tools, samples: int) -> int:
    appraise(tools, turn, at, samples, solves(turn), simple.card_luck(turn))
    bot, net, best, best_merit = turn.bot, tools.net, 0, -1e9
    facts.describe_cards(net, turn, at)
    network.evaluate(net)
    for number in range(count(turn.legal)):
        card, merit = network.move_at(net, number), 0.0
        if uses(bot, codes.GAME_POINTS):
            merit += tools.values[WRITTEN, card] / turn.ledger[book.MULTIPLIER]
        else:
            merit += tools.values[RAW, card] / 10
        if uses(bot, codes.TIE_BREAK):
            merit += _RAW_POINT * tools.values[RAW, card]
        if uses(bot, codes.LEARNED_PLAY):
            merit += (_INSTINCT if solves(turn) else _EARLY_INSTINCT) * net.layers[
                network.SCORES, number
            ]
        if merit > best_merit:
            best, best_merit = card, merit
    return best
