"""Plays the deals of one arm in the compiled kernel.

This is the Python side: it compiles the loops of `kernel_deals` and `kernel_events`, and gives them
their arrays.
"""

import functools
from typing import Any

import numpy as np

from ...bots.codes import CLUB, NAMES, kind_of
from ...bots.dispatch import chooser, new_workspaces
from ...bots.names import built_in_code
from ...kernel.compiler.jit import Compiled, interruptibly
from ...kernel.compiler.records import record
from ...kernel.state import KernelState, Public
from ...rules.cards import NOBODY
from ...rules.options import Options, options_of
from ...scenario.patterns import Pattern
from ...table.hands import stream_key
from ...table.notation.moves import Move
from ...table.notation.words import Bid
from . import kernel_deals, kernel_events
from .kernel_deals import MOST_MOVES, Start
from .kernel_patterns import count_matches, events_wanted
from .played import Played, endless_match
from .question import ArmPlan, Question
from .uniform_deals import KnownCards, ways_to_deal

_list_events = Compiled(kernel_events.list_events, "the kernel's events")
_ALL_EVENTS = (1 << len(kernel_events.NAMES)) - 1
_COLUMNS = {
    "hands": (kernel_deals.HANDS, 4),
    "first_five": (kernel_deals.FIRST_FIVE, 4),
    "cards": (kernel_deals.CARDS, 32),
    "declarations": (kernel_deals.DECLARATIONS, 2),
    "belots": (kernel_deals.BELOTS, 2),
    "raw": (kernel_deals.RAW, 2),
    "points": (kernel_deals.POINTS, 2),
}
"""These arrays of `Played` lie in the deals' rows, each from a column and with a width."""


@functools.cache
def _loop(strongest: int) -> Any:
    return Compiled(
        kernel_deals.make_loop(chooser(strongest)), f"the simulator for {NAMES[strongest]}"
    )


@functools.lru_cache(maxsize=4)
def _ways(known: KnownCards) -> Any:
    return np.array(ways_to_deal(known), np.int64)


def play_in_kernel(question: Question, arm: ArmPlan, numbers: Any) -> Played:
    """Play the deals with these numbers, and count the question's patterns in each."""
    start, options = _start(question, arm), options_of(arm.side.rules)
    strongest = max(CLUB, *map(kind_of, (*start.bidders, *start.players)))
    rows = np.zeros((len(numbers), kernel_deals.WIDTH), np.int64)
    moves = np.zeros((len(numbers) + 1, MOST_MOVES), np.int8)
    state, cards = record(KernelState(Public(options))), (question.known, _ways(question.known))
    workspaces = new_workspaces(strongest)
    interruptibly(_loop(strongest), state, record(start), *cards, workspaces, numbers, rows, moves)
    matches = np.zeros((len(numbers), len(question.patterns)), np.int64)
    of_events = {n: p for n, p in enumerate(question.patterns) if isinstance(p, Pattern)}
    moves = moves[:-1]
    if of_events or not len(numbers):  # with no deals, the call only loads the code
        listed = _events(events_wanted([*of_events.values()]), options, rows, moves)
        for column, pattern in of_events.items():
            matches[:, column] = count_matches(pattern, listed, rows)

    def tables(kept: Any) -> Any:
        from .kernel_tables import tables_of_rows

        listed = _events(_ALL_EVENTS, options, rows[kept], moves[kept])
        return tables_of_rows(arm.name, question.settings.bots, numbers[kept], rows[kept], listed)

    is_natural, winners = rows[:, kernel_deals.IS_NATURAL] == 1, rows[:, kernel_deals.LAST_WINNER]
    if question.whole_match and (endless := numbers[is_natural & (winners == NOBODY)]).size:
        raise endless_match(int(endless[0]))
    arrays = {name: rows[:, first : first + width] for name, (first, width) in _COLUMNS.items()}
    # A trick's winner leads to the next.
    leads, hands = arrays["cards"][:, 4::4], arrays["hands"]
    leaders = sum(seat * (hands[:, [seat]] >> leads & 1) for seat in range(1, 4))
    return Played(
        **arrays,
        trick_winners=np.column_stack((leaders, rows[:, kernel_deals.LAST_TRICK])),
        facts=_facts(rows),
        winners=winners,
        is_natural=is_natural,
        matches=matches,
        tables=tables,
    )


def _facts(rows: Any) -> dict[str, Any]:
    is_passed = rows[:, kernel_deals.CONTRACT] == NOBODY
    return {
        "contract": rows[:, kernel_deals.CONTRACT],
        "declarer": np.where(is_passed, NOBODY, rows[:, kernel_deals.DECLARER]),
        "multiplier": np.where(is_passed, NOBODY, rows[:, kernel_deals.MULTIPLIER]),
        "dealer": rows[:, kernel_deals.DEALER],
        "outcome": rows[:, kernel_deals.OUTCOME],
        "hanging": rows[:, kernel_deals.HANGING],
    }


def _start(question: Question, arm: ArmPlan) -> Start:
    settings = question.settings
    # The players are NS's two and then EW's two, so this is the order of the seats.
    players = [settings.players[place] for place in (0, 2, 1, 3)]
    start = Start(
        cards_key=question.cards_key,
        bots_key=stream_key(settings.seed, "bots"),
        dealer=question.dealer.code if question.dealer else NOBODY,
        score=[*question.score],
        hanging=question.hanging,
        bidders=[built_in_code(player.bidder) or 0 for player in players],
        players=[built_in_code(player.card_player) or 0 for player in players],
        forced=len(arm.moves),
        whole_match=int(question.whole_match),
    )
    for place, move in enumerate(arm.moves):
        assert isinstance(move, Move)
        start.moves[place] = move.action.code
        if place < arm.scripted and isinstance(move.action, Bid):
            start.must_agree[place] = question.is_asked_to_agree((start.dealer + 1 + place) % 4)
    return start


def _events(wanted: int, options: Options, rows: Any, moves: Any) -> Any:
    listed = np.empty((kernel_events.MOST_ROWS_A_DEAL * len(rows), kernel_events.WIDTH), np.int64)
    return listed[
        : _list_events(record(kernel_events.Cursor(wanted)), options, rows, moves, listed)
    ]
