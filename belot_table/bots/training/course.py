"""A whole training run: Adam over batches of lessons, half under each profile."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ...kernel import notes
from ...kernel.compiling import Compiled
from ...kernel.vectors import WIDTH, Floats
from ...rules.chance import branch
from ...rules.options import PROFILES, options_of
from ...table.dealing import stream_key
from ..policies import facts, network
from ..tools import aligned, new_cells, new_net
from .lessons import SEAT_CELLS, Class, learn

STEPS = 30_000
_DEALS_A_BATCH = 96
_RATES = (3e-3, 5e-5)
_CALL_TEMPERATURES = (1.0, 0.25)
_CARD_TEMPERATURES = (0.35, 0.06)
_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.998, 0.01
_learn = Compiled(learn, "the training loop")


def first_weights(seed: int) -> Floats:
    weights = aligned(facts.ROWS)
    weights[:] = np.random.default_rng(stream_key(seed, "weights")).normal(size=weights.shape)
    weights[: facts.CALL_MOVES] *= math.sqrt(1 / WIDTH)
    for dense in (facts.CALL_DENSE, facts.CARD_DENSE):
        weights[dense : dense + network.PICTURE_TO_HEAD] *= 0.5
    weights[facts.CALL_MOVES : facts.FACTS] *= 0.02
    weights[facts.FACTS :] *= 0.12
    return weights


def _new_class(weights: Floats) -> Class:
    nets = new_net(weights), new_net(weights), new_net(aligned(facts.ROWS))
    return Class(*nets, *map(new_cells, (32, SEAT_CELLS, notes.SIZE, notes.SIZE)))


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[1] + (ends[0] - ends[1]) * (1 - progress)


def train(weights: Floats, seed: int, steps: int) -> Iterator[int]:
    """Improve the weights in place, and yield each step's number."""
    rooms = [_new_class(weights) for _ in PROFILES]
    profiles = [options_of(rules) for rules in PROFILES.values()]
    key = stream_key(seed, "training")
    mean: Any = np.zeros_like(weights)
    square: Any = np.zeros_like(weights)
    _learn(rooms[0], key, 0, (1.0, 1.0), profiles[0])
    with ThreadPoolExecutor(len(rooms)) as threads:
        for step in range(1, steps + 1):
            progress = step / steps
            heat = _between(_CALL_TEMPERATURES, progress), _between(_CARD_TEMPERATURES, progress)
            lessons = [
                threads.submit(_learn, room, branch(key, 2 * step + n), _DEALS_A_BATCH, heat, rules)
                for n, (room, rules) in enumerate(zip(rooms, profiles, strict=True))
            ]
            slope = np.zeros_like(weights)
            for room, lesson in zip(rooms, lessons, strict=True):
                lesson.result()
                slope += room.slopes.weights
                room.slopes.weights[:] = 0
            # The small constants keep rows that are never used clear of slow subnormal floats.
            mean += (1 - _MOMENTUM) * (slope - mean + 1e-12)
            square += (1 - _MEMORY) * (slope * slope - square + 1e-6)
            rate = _between(_RATES, progress) * min(1, step / 100)
            weights *= 1 - rate * _DECAY
            weights += rate * math.sqrt(1 - _MEMORY**step) * mean / np.sqrt(square)
            yield step
