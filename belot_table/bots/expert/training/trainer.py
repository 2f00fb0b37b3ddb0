"""A whole training run: Adam over batches of self-play, half under each profile."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ....kernel.compiling import Compiled
from ....kernel.records import record
from ....kernel.state import Public, State
from ....kernel.vectors import Floats
from ....rules.chance import branch
from ....rules.options import PROFILES, Rules, options_of
from ....table.dealing import stream_key
from ..buffers import new_net
from ..features import CALL_DENSE, CALL_MOVES, CARD_DENSE, HOLDING, LAYOUT
from ..network import EMBEDDING_TO_HEAD, WIDTH
from .self_play import Workspace, learn

STEPS = 30_000
_DEALS_A_BATCH = 96
_RATES = (3e-3, 5e-5)
_CALL_TEMPERATURES = (1.0, 0.25)
_CARD_TEMPERATURES = (0.35, 0.06)
_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.998, 0.01
_learn = Compiled(learn, "the training loop")


def first_weights(seed: int) -> Floats:
    weights = LAYOUT.zeros()
    weights[:] = np.random.default_rng(stream_key(seed, "weights")).normal(size=weights.shape)
    weights[: CALL_MOVES.first] *= math.sqrt(1 / WIDTH)
    for dense in (CALL_DENSE.first, CARD_DENSE.first):
        weights[dense : dense + EMBEDDING_TO_HEAD] *= 0.5
    weights[CALL_MOVES.first : HOLDING.first] *= 0.02
    weights[HOLDING.first :] *= 0.12
    return weights


def _new_workspace(weights: Floats, rules: Rules) -> Workspace:
    nets = new_net(weights), new_net(weights), new_net(LAYOUT.zeros())
    state = State(Public(options_of(rules)))
    bots: Any = np.zeros(8, np.int64)
    return Workspace(*nets, bots, record(state), record(state))


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[1] + (ends[0] - ends[1]) * (1 - progress)


def train(weights: Floats, seed: int, steps: int) -> Iterator[int]:
    """Improve the weights in place, and yield each step's number."""
    rooms = [_new_workspace(weights, rules) for rules in PROFILES.values()]
    key = stream_key(seed, "training")
    mean: Any = np.zeros_like(weights)
    square: Any = np.zeros_like(weights)
    _learn(rooms[0], key, 0, (1.0, 1.0))
    with ThreadPoolExecutor(len(rooms)) as threads:
        for step in range(1, steps + 1):
            progress = step / steps
            heat = _between(_CALL_TEMPERATURES, progress), _between(_CARD_TEMPERATURES, progress)
            batches = [
                threads.submit(_learn, room, branch(key, 2 * step + n), _DEALS_A_BATCH, heat)
                for n, room in enumerate(rooms)
            ]
            slope = np.zeros_like(weights)
            for room, batch in zip(rooms, batches, strict=True):
                batch.result()
                slope += room.gradients.weights
                room.gradients.weights[:] = 0
            # The small constants keep rows that are never used clear of slow subnormal floats.
            mean += (1 - _MOMENTUM) * (slope - mean + 1e-12)
            square += (1 - _MEMORY) * (slope * slope - square + 1e-6)
            rate = _between(_RATES, progress) * min(1, step / 100)
            weights *= 1 - rate * _DECAY
            weights += rate * math.sqrt(1 - _MEMORY**step) * mean / np.sqrt(square)
            yield step
