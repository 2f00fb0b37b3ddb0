"""The arrays that compiled bots work in, since compiled code allocates nothing."""

import functools
from pathlib import Path
from typing import Any

import numpy as np

from ..kernel import notes, search
from ..kernel.vectors import WIDTH, Floats
from .policies import network, sampling
from .policies.appraisal import Tools
from .policies.turn import Turn

WEIGHTS = Path(__file__).with_name("expert.npy")


def new_cells(size: int) -> Any:
    return np.zeros(size, np.int64)


def aligned(rows: int) -> Floats:
    """Rows of zeros that start at a cache line, which makes vector loads much faster."""
    room = np.zeros(rows * WIDTH + 16, np.float32)
    skip = -room.ctypes.data % 64 // 4
    return room[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


def new_net(weights: Floats) -> network.Net:
    return network.Net(weights, aligned(network.LAYERS), new_cells(network.INPUTS))


@functools.cache
def shipped_weights() -> Floats:
    stored = np.load(WEIGHTS)
    weights = aligned(len(stored))
    weights[:] = stored
    return weights


def new_tools() -> Tools:
    cells = new_cells(sampling.SIZE), new_cells(notes.SIZE)
    return Tools(new_net(shipped_weights()), search.new_memory(), *cells, np.zeros((2, 32)))


def compilable(turn: Turn) -> Turn:
    ledger: Any = np.array(turn.ledger, np.int64)
    return turn._replace(ledger=ledger)
