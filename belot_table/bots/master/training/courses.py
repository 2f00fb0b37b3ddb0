"""The two courses of a training run, which learn different rows of the weights.

Each step follows from the seed and the step before, so a course can be resumed.
"""

from pathlib import Path

import numpy as np
import torch
from attrs import frozen

from ....errors import BelotError
from ....kernel.state import BIDDING, OVER, PLAYING
from ....rules.chance import branch
from ....rules.options import ARENA, PROFILES
from ....table.dealing import stream_key
from ..features import POINTS_A_SCORE
from ..winning import MOST_LEAD, MOST_NEED
from . import deals, models, seats
from .chances import chances_from

_DEALS_FOR_CHANCES, _WARM_UP = 100_000, 200
_BELIEF_RATES, _BELIEF_DEALS = (1e-2, 2e-4), 256


@frozen
class CoursePlan:
    name: str
    phase: int
    population: seats.Population
    deals: int
    """In a step, under each profile."""
    points_a_score: float
    rates: tuple[float, float]
    """At the first step and at the last, as is `sharpness`."""
    sharpness: tuple[float, float]


CALLS = CoursePlan("calls", BIDDING, seats.FOR_CALLS, 512, 0.25, (1.5e-3, 1e-5), (0.4, 1.0))
CARDS = CoursePlan("cards", PLAYING, seats.FOR_CARDS, 128, POINTS_A_SCORE, (1e-3, 1e-5), (0.6, 1.0))


class Course:
    def __init__(self, plan: CoursePlan, folder: Path, seed: int, steps: int) -> None:
        """Start from `expert`'s weights, or go on from the folder's checkpoint."""
        self._plan, self._file = plan, folder / f"{plan.name}.pt"
        self._seed, self._steps, self.step = seed, steps, 0
        self.weights = models.widened(np.random.default_rng(stream_key(seed, "weights")))
        self.start = self.weights.copy()
        self.chances = np.zeros((MOST_NEED + 1, 2 * MOST_LEAD + 1), np.float32)
        self.opinions = models.new_opinions().requires_grad_()
        # These share their memory with the arrays that compiled code plays by.
        self._tensors = {
            "weights": torch.from_numpy(self.weights).requires_grad_(),
            "chances": torch.from_numpy(self.chances),
            "opinions": self.opinions,
        }
        groups = [{"params": [self._tensors[name]]} for name in ("weights", "opinions")]
        self._optimiser = torch.optim.Adam(groups, betas=(0.9, 0.998), fused=True)
        self._envs = [
            deals.new_self_play(
                plan.phase, plan.population, self.weights, self.chances, rules, plan.deals
            )
            for rules in PROFILES.values()
        ]
        if self._file.exists():
            self._resume()
        elif plan.phase == BIDDING:
            self._find_chances()

    def _find_chances(self) -> None:
        arrays = self.weights, self.chances
        env = deals.new_self_play(OVER, seats.FOR_CHANCES, *arrays, ARENA, _DEALS_FOR_CHANCES)
        deals.play(env, 0.0, stream_key(self._seed, "sheets"))
        sheets = np.asarray(env.played["sheet"])
        self.chances[:] = chances_from(sheets[sheets[:, :2].any(axis=1)])

    def _resume(self) -> None:
        saved = torch.load(self._file)
        if (saved["seed"], saved["steps"]) != (self._seed, self._steps):
            raise BelotError(
                f"{self._file.parent} holds a run with --seed {saved['seed']}"
                f" --steps {saved['steps']}; give those to go on, or another folder"
            )
        for name, tensor in self._tensors.items():
            tensor.detach().copy_(saved[name])
        self._optimiser.load_state_dict(saved["optimiser"])
        self.step = saved["step"]

    def save(self) -> None:
        place = {"seed": self._seed, "steps": self._steps, "step": self.step}
        unfinished = self._file.with_suffix(".part")
        torch.save(self._tensors | place | {"optimiser": self._optimiser.state_dict()}, unfinished)
        unfinished.replace(self._file)

    def _now(self, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * self.step / self._steps

    def take_steps(self, until: int) -> None:
        """For a thread of its own, whose settings it changes."""
        torch.set_num_threads(1)  # the same sums in the same order on any number of cores
        torch.set_flush_denormal(True)  # rows that are seldom used would slow every step
        while self.step < until:
            self._take_step(branch(stream_key(self._seed, self._plan.name), self.step))
            self.step += 1

    def _take_step(self, stream: int) -> None:
        plan, warmth = self._plan, min(1, (self.step + 1) / _WARM_UP)
        self._optimiser.zero_grad()
        for number, env in enumerate(self._envs):
            taught = deals.play(env, self._now(plan.sharpness), branch(stream, number))
            examples = np.asarray(env.examples[:taught])
            loss = models.move_loss(self._tensors["weights"], examples, plan.points_a_score)
            if plan.phase == BIDDING:
                rng = np.random.default_rng(branch(stream, number))
                loss += models.belief_loss(self.opinions, env.played[:_BELIEF_DEALS], rng)
            torch.autograd.backward(loss)
        groups = self._optimiser.param_groups
        for group, rates in zip(groups, (plan.rates, _BELIEF_RATES), strict=True):
            group["lr"] = warmth * self._now(rates)
        self._optimiser.step()
