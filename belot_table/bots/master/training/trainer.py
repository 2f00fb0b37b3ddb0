"""A training run. Each step follows from the seed and the step before, so it can be resumed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from ....errors import BelotError
from ....rules.chance import branch
from ....rules.options import ARENA, PROFILES
from ....table.dealing import stream_key
from ...expert.buffers import shipped_weights
from .. import TABLES, WEIGHTS
from ..bidding import INHERITED, LAYOUT
from ..winning import MOST_LEAD, MOST_NEED
from . import auctions, models
from .chances import chances_from

CHECKPOINT = "checkpoint.pt"
_DEALS_A_ROOM, _DEALS_FOR_CHANCES, _STEPS_A_SAVE = 64, 25_000, 200
_CALL_RATES, _BELIEF_RATES = (1.5e-3, 3e-5), (2e-2, 1e-3)
_TEMPERATURES = (0.7, 0.2)
_WARM_UP = 50


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


class Run:
    def __init__(self, folder: Path, seed: int, steps: int) -> None:
        """Start from `expert`'s weights, or go on from the folder's checkpoint."""
        torch.set_num_threads(1)  # the same sums in the same order on any number of cores
        torch.set_flush_denormal(True)  # rows that are seldom used would slow every step
        self._folder, self._seed, self._steps, self.step = folder, seed, steps, 0
        self._weights = LAYOUT.zeros()
        self._weights[:INHERITED] = shipped_weights()
        self._chances = np.zeros((MOST_NEED + 1, 2 * MOST_LEAD + 1), np.float32)
        # These share their memory with the arrays that compiled code plays by.
        self._tensors = {
            "weights": torch.from_numpy(self._weights).requires_grad_(),
            "chances": torch.from_numpy(self._chances),
            "opinions": models.new_opinions().requires_grad_(),
        }
        groups = [{"params": [self._tensors[name]]} for name in ("weights", "opinions")]
        self._optimiser = torch.optim.Adam(groups, betas=(0.9, 0.998), fused=True)
        if (folder / CHECKPOINT).exists():
            self._resume()
        else:
            room = auctions.new_room(self._weights, self._chances, ARENA, _DEALS_FOR_CHANCES)
            self._chances[:] = chances_from(auctions.sheets(room, stream_key(seed, "sheets")))

    def _resume(self) -> None:
        saved = torch.load(self._folder / CHECKPOINT)
        if (saved["seed"], saved["steps"]) != (self._seed, self._steps):
            raise BelotError(
                f"{self._folder} holds a run with --seed {saved['seed']} --steps {saved['steps']};"
                " give those to go on, or another folder"
            )
        for name, tensor in self._tensors.items():
            tensor.detach().copy_(saved[name])
        self._optimiser.load_state_dict(saved["optimiser"])
        self.step = saved["step"]

    def save(self) -> None:
        LAYOUT.save(self._weights, self._folder / WEIGHTS)
        belief = models.belief_of(self._tensors["opinions"])
        np.savez_compressed(self._folder / TABLES, chances=self._chances, belief=belief)
        place = {"seed": self._seed, "steps": self._steps, "step": self.step}
        unfinished = self._folder / f"{CHECKPOINT}.part"
        torch.save(self._tensors | place | {"optimiser": self._optimiser.state_dict()}, unfinished)
        unfinished.replace(self._folder / CHECKPOINT)

    def train(self) -> Iterator[int]:
        """Take the steps that are left, half of each under either profile, and yield each."""
        rooms = [
            auctions.new_room(self._weights, self._chances, rules, _DEALS_A_ROOM)
            for rules in PROFILES.values()
        ]
        while self.step < self._steps:
            self._take_step(rooms, branch(stream_key(self._seed, "training"), self.step))
            self.step += 1
            if self.step % _STEPS_A_SAVE == 0 or self.step == self._steps:
                self.save()
            yield self.step

    def _take_step(self, rooms: list[auctions.Room], stream: int) -> None:
        progress, warmth = self.step / self._steps, min(1, (self.step + 1) / _WARM_UP)
        lessons = np.concatenate(
            [
                room.lessons[: auctions.play(room, branch(stream, number), True)]
                for number, room in enumerate(rooms)
            ]
        )
        heard = np.concatenate([room.auctions for room in rooms])
        loss = models.call_loss(
            self._tensors["weights"], lessons, _between(_TEMPERATURES, progress)
        )
        loss += models.belief_loss(self._tensors["opinions"], heard, np.random.default_rng(stream))
        for group, rates in zip(
            self._optimiser.param_groups, (_CALL_RATES, _BELIEF_RATES), strict=True
        ):
            group["lr"] = warmth * _between(rates, progress)
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.step()
