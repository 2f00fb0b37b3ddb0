"""A PettingZoo environment, in which an episode is one deal. It needs the extra `rl`."""

import random
from typing import Any, ClassVar

import numpy as np
import numpy.typing as npt

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install belot-table[rl]", name=error.name) from None

from .bots.knowing import knowledge
from .bots.reading import read_view
from .kernel import ledger as book
from .kernel import notes
from .render.deals import deal_lines
from .table.cards import CARDS, Card, mask_of
from .table.deal import Deal
from .table.errors import BelotError, quoted
from .table.options import Rules, as_rules
from .table.view import View
from .table.words import BIDS, SEATS, Bid

__all__ = ["ACTIONS", "env"]

ACTIONS: tuple[Card | Bid, ...] = (*CARDS, *BIDS)
"""The move that each action's number stands for."""

_SIZE = 478
_FULL_SCALE = 500


def _bits(mask: int, size: int) -> list[float]:
    return [mask >> place & 1 for place in range(size)]


def _observation(view: View) -> npt.NDArray[np.float32]:
    seen, possible = read_view(view), knowledge(view).possible
    ledger, me, auction = seen.turn.ledger, view.seat.code, seen.auction
    seats = [(me + later) % 4 for later in range(4)]
    figures: list[float] = []
    for seat in seats:
        figures += _bits(mask_of(possible[SEATS[seat]]), 32)
        figures += _bits(ledger[notes.PLAYED + seat], 32)
        figures += _bits(ledger[notes.PLAYED + seat] & ledger[notes.ON_TABLE], 32)
        figures += _bits(ledger[notes.CALLS + seat], 10)
        figures += [notes.number_of(kind, ledger[notes.ANNOUNCED + seat]) / 2 for kind in range(4)]
        figures += [seat == view.dealer.code, seat == auction.declarer]
    figures += [contract == auction.contract for contract in range(6)]
    figures += [*_bits(auction.multiplier, 3), *_bits(1 << auction.passes, 4), seen.at is not None]
    figures += [*_bits(1 << seen.at.trick.suit if seen.at and seen.at.place else 0, 4)]
    figures += _bits(1 << len(view.trick), 4)
    for team in (me & 1, me & 1 ^ 1):
        figures += [ledger[book.TRICKS + team] / 8, ledger[book.BELOTS + team] / 4]
        figures += [ledger[cell + team] / _FULL_SCALE for cell in (book.TAKEN, book.DECLARED)]
    return np.minimum(np.array(figures, np.float32), 1)


class _Table(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "belot_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat.code}" for seat in SEATS]
        self._rules = rules
        self._chance = random.Random()
        self._actions = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self._observations = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self._observations[agent]

    def action_space(self, agent: str) -> Any:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance.seed(int(seed))
        dealer = self._chance.choice(SEATS)
        self.deal = Deal(seed=self._chance.getrandbits(62), dealer=dealer, rules=self._rules)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[dealer.next.code]

    def observe(self, agent: str) -> dict[str, npt.NDArray[Any]]:
        view = self.deal.view(SEATS[self.possible_agents.index(agent)])
        mask = np.array([move in view.legal_moves for move in ACTIONS], np.int8)
        return {"observation": _observation(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(ACTIONS):
            raise BelotError(f"{quoted(action)} is no action; give 0 to {len(ACTIONS) - 1}")
        self.deal.push(ACTIONS[action])
        if self.deal.turn:
            self.agent_selection = self.possible_agents[self.deal.turn.code]
        elif result := self.deal.result:
            for seat, agent in zip(SEATS, self.possible_agents, strict=True):
                self.rewards[agent] = result.points.of(seat.team) - result.points.of(
                    seat.team.other
                )
                self.terminations[agent] = True
            self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        return "\n".join(line.plain for line in deal_lines(self.deal.events))

    def close(self) -> None:
        """It holds nothing to release, but PettingZoo wants this beside `render`."""


def env(*, rules: Rules | str = "arena", render_mode: str | None = None) -> Any:
    """An AEC environment. `player_0` to `player_3` are South, East, North and West."""
    if render_mode not in (None, "ansi"):
        raise BelotError(f"unknown render mode {quoted(render_mode)}; use ansi or None")
    return OrderEnforcingWrapper(_Table(as_rules(rules), render_mode))
