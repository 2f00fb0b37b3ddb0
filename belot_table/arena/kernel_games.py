"""Batches of games in the kernel."""

import time
from typing import Any

import numpy as np

from ..bots.names import built_in_code
from ..bots.policies import simple
from ..kernel import ledger
from ..kernel.compiling import Compiled, interruptibly
from ..table.dealing import stream_key
from ..table.options import options_of
from . import tally
from .jobs import Batch, EndlessMatch, Job
from .kernel_loop import ENDLESS, OUT_OF_ROOM, SCRATCH, Desk, Keys, make_loop

_LOOP = Compiled(make_loop(simple.choose_call, simple.choose_card), "the kernel")
_USUAL_MOVES_A_PAIR = 2000


def _cells(size: int, kind: type = np.int64) -> Any:
    return np.zeros(size, kind)


def play_batch(job: Job, first: int, pairs: int, sheets: Any = None) -> Batch:
    settings = job.settings
    bots = np.array([built_in_code(name) for name in settings.names], np.int64)
    keys = Keys(stream_key(settings.seed, "cards"), stream_key(settings.seed, "bots"))
    room = _USUAL_MOVES_A_PAIR * pairs if job.transcribe else 0
    start = time.perf_counter()
    while True:
        rows = np.zeros((pairs, tally.WIDTH), np.int64)
        desk = Desk(
            _cells(32),
            _cells(SCRATCH),
            _cells(ledger.SIZE),
            _cells(room, np.uint8),
            _cells(0) if sheets is None else sheets,
        )
        written, game = interruptibly(
            _LOOP, desk, rows, bots, keys, first, options_of(settings.rules)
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
