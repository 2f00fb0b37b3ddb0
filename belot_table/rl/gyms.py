"""Gymnasium environments, in which one learner sits South among built-in bots."""

import logging
from typing import Any

import numpy as np

try:
    from gymnasium import Env, spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install belot-table[rl]", name=error.name) from None

from ..errors import BelotError, quoted
from ..table.match import Match
from .batch import batch_env
from .batch_loop import WAIT
from .flags import Row
from .observation import ACTIONS

Info = dict[str, Any]


class _Seat:
    """South's side of a batch. Gymnasium's checker steps without the mask, so an illegal action
    can't be an error here: its table waits."""

    def __init__(self, tables: int, opponents: str, partner: str, setup: dict[str, Any]) -> None:
        bots = {"E": opponents, "N": partner, "W": opponents}
        self.batch = batch_env(tables, opponents=bots, **setup)
        self.observation_space = spaces.Box(0, 1, (self.batch._width,), np.float32)
        self.ended = np.zeros(tables, bool)
        self._warned = False

    def masks(self) -> Row:
        return self.batch._require_reset().astype(bool)

    def reset(self, seed: int | None, options: Info | None) -> tuple[Row, Info]:
        if options:
            raise BelotError(f"reset takes no options, and is given {quoted(options)}")
        step = self.batch.reset(seed)
        self.ended[:] = False
        return step.observation, {"action_mask": step.action_mask}

    def step(self, actions: Any) -> tuple[Row, Row, Row, Info]:
        chosen = self.batch._read(actions)
        illegal = self.batch._refused(chosen) & ~self.ended
        if illegal.any() and not self._warned:
            self._warned = True
            advice = "An illegal action changes nothing. Choose among action_masks()."
            logging.getLogger(__package__).warning(advice)
        # A table whose episode has ended is already in its next, and now only shows it.
        chosen[illegal | self.ended] = WAIT
        out = self.batch._advance(chosen, finals=True)
        out.observation[out.done] = out.final[out.done]
        self.ended = out.done.copy()
        info = {"action_mask": out.action_mask, "illegal": illegal}
        return out.observation, out.reward[:, 0], out.done, info

    def episode(self, table: int) -> Match:
        return self.batch.episode(table, finished=any(self.ended[table : table + 1]))


class _Single(Env[Row, Any]):
    def __init__(self, seat: _Seat) -> None:
        self._seat = seat
        self.observation_space = seat.observation_space
        self.action_space = spaces.Discrete(len(ACTIONS))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Row, Info]:
        super().reset(seed=seed)
        observations, info = self._seat.reset(seed, options)
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: Any) -> tuple[Row, float, bool, bool, Info]:
        if self._seat.ended[0]:
            raise BelotError("the episode is over; call reset()")
        observations, rewards, ended, info = self._seat.step([action])
        own = {"action_mask": info["action_mask"][0], "illegal": bool(info["illegal"][0])}
        return observations[0], float(rewards[0]), bool(ended[0]), False, own

    def action_masks(self) -> Row:
        mask: Row = self._seat.masks()[0]
        return mask

    def episode(self) -> Match:
        return self._seat.episode(0)


class _Vector(VectorEnv[Row, Any, Row]):
    def __init__(self, seat: _Seat) -> None:
        self._seat = seat
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = len(seat.batch)
        self.single_observation_space = seat.observation_space
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Row, Info]:
        super().reset(seed=seed)
        observations, info = self._seat.reset(seed, options)
        return observations, self._for_all(info)

    def step(self, actions: Any) -> tuple[Row, Row, Row, Row, Info]:
        observations, rewards, ended, info = self._seat.step(actions)
        return observations, rewards, ended, np.zeros_like(ended), self._for_all(info)

    def _for_all(self, info: Info) -> Info:
        """In Gymnasium, `_key` says which tables have a `key`."""
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def action_masks(self) -> Row:
        return self._seat.masks()

    def episode(self, table: int) -> Match:
        return self._seat.episode(table)


def gym_env(*, opponents: str = "club", partner: str = "club", **setup: Any) -> Any:
    """A `gymnasium.Env`. The other keywords are those of `batch_env`."""
    return _Single(_Seat(1, opponents, partner, setup))


def gym_vector_env(
    tables: int, *, opponents: str = "club", partner: str = "club", **setup: Any
) -> Any:
    """A `gymnasium.vector.VectorEnv`. The other keywords are those of `batch_env`."""
    return _Vector(_Seat(tables, opponents, partner, setup))
