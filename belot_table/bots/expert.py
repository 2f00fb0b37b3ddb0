"""`expert` at the table."""

import functools
from typing import Any

import numpy as np

from ..kernel import notes
from ..kernel.compiling import Compiled, interruptibly
from ..kernel.position import Position, opening
from ..rules.auction import Auction, open_auction
from ..rules.bits import WORD
from ..rules.options import ARENA, options_of
from ..table.cards import CARDS, Card, cards_of
from ..table.view import View
from ..table.words import BIDS
from .base import Bot, require_turn
from .policies import appraisal, expert
from .policies.appraisal import Tools
from .policies.codes import EXPERT
from .policies.turn import Turn
from .reading import Reading, read_view
from .tools import compilable, new_tools

_NOTHING, _CALL, _CARD, _APPRAISAL = range(4)
_spare_tools: list[Tools] = []


def _work(task: int, turn: Turn, auction: Auction, at: Position, tools: Tools, samples: int) -> int:
    """One entry for every task, since each entry would compile the search anew."""
    if task == _CALL:
        return expert.choose_call(turn, auction, 0, tools)
    if task == _CARD:
        return expert.choose_card(turn, at, tools)
    if task == _APPRAISAL:
        appraisal.appraise(tools, turn, at, samples, expert.solves(turn), turn.seed)
    return 0


_compiled_work = Compiled(_work, "expert")


def _run(task: int, seen: Reading, samples: int = 0) -> tuple[int, list[float]]:
    """The move, and each card's value. Interrupted work runs on, so its tools are not put back."""
    try:
        tools = _spare_tools.pop()
    except IndexError:
        tools = new_tools()
    turn, at = compilable(seen.turn), seen.at or opening(0, 0, seen.turn.options)
    move = interruptibly(_compiled_work, task, turn, seen.auction, at, tools, samples)
    values = tools.values[appraisal.WRITTEN].tolist()
    _spare_tools.append(tools)
    return move, values


@functools.cache
def _warm_up() -> None:
    """Compile or load now, so that no move has to wait for it."""
    ledger: Any = np.zeros(notes.SIZE, np.int64)
    turn = Turn(EXPERT, 0, 0, 0, 0, ledger, options_of(ARENA))
    _run(_NOTHING, Reading(turn, open_auction(), 0, None))


class ExpertBot(Bot):
    def __init__(self, code: int) -> None:
        self._code = code
        _warm_up()

    def bid(self, view: View) -> str:
        require_turn(view, playing=False)
        return BIDS[_run(_CALL, read_view(view, self._code, self.seed & WORD))[0]]

    def play(self, view: View) -> str:
        require_turn(view, playing=True)
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return CARDS[_run(_CARD, read_view(view, self._code, self.seed & WORD))[0]]


def expected_leads(view: View, samples: int, stream: int) -> dict[Card, float]:
    """For each legal card, the lead on the sheet that the seat's team can expect of this deal."""
    seen = read_view(view, EXPERT, stream)
    _, values = _run(_APPRAISAL, seen, samples)
    return {card: values[card.code] for card in cards_of(seen.turn.legal)}
