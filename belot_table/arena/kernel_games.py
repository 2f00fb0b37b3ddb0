"""Batches of games in the kernel."""

import time
from typing import Any

import numpy as np

from ..bots.names import built_in_code
from ..bots.policies import club, expert, simple
from ..bots.policies.codes import EXPERT, kind_of
from ..bots.tools import new_cells, new_tools
from ..kernel import notes
from ..kernel.compiling import Compiled, interruptibly
from ..rules.options import options_of
from ..table.dealing import stream_key
from . import tally
from .jobs import Batch, EndlessMatch, Job
from .kernel_loop import ENDLESS, OUT_OF_ROOM, SCRATCH, Desk, Keys, make_loop

_SIMPLE_LOOP = Compiled(make_loop(simple.choose_call, simple.choose_card, False), "the kernel")
_CLUB_LOOP = Compiled(make_loop(club.choose_call, club.choose_card, True), "the kernel for club")
_EXPERT_LOOP = Compiled(
    make_loop(expert.choose_call, expert.choose_card, True), "the kernel for expert"
)
_LOOPS = (_SIMPLE_LOOP, _SIMPLE_LOOP, _CLUB_LOOP, _EXPERT_LOOP)
_USUAL_MOVES_A_PAIR = 2000


def play_batch(job: Job, first: int, pairs: int, sheets: Any = None) -> Batch:
    settings = job.settings
    bots = np.array([built_in_code(name) for name in settings.names], np.int64)
    strongest = max(map(kind_of, bots.tolist()))
    keys = Keys(stream_key(settings.seed, "cards"), stream_key(settings.seed, "bots"))
    room = _USUAL_MOVES_A_PAIR * pairs if job.transcribe else 0
    start = time.perf_counter()
    while True:
        rows = np.zeros((pairs, tally.WIDTH), np.int64)
        moves: Any = np.zeros(room, np.uint8)
        desk = Desk(
            new_cells(32),
            new_cells(SCRATCH),
            new_cells(notes.SIZE),
            moves,
            new_cells(0) if sheets is None else sheets,
            new_tools() if strongest == EXPERT else 0,
        )
        written, game = interruptibly(
            _LOOPS[strongest], desk, rows, bots, keys, first, options_of(settings.rules)
        )
        if written == ENDLESS:
            raise EndlessMatch(game)
        if written != OUT_OF_ROOM:
            break
        room *= 4
    return Batch(
        first,
        pairs,
        rows.sum(axis=0).tolist(),
        rows.tolist() if job.keep_rows else [],
        bytes(desk.moves[:written]),
        [],
        time.perf_counter() - start,
    )
