"""The network and the belief in PyTorch, with the loss of each."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ....rules.cards import ACE, JACK, NINE, TEN
from ...expert import network
from ...expert.features import CALL_DENSE
from ...expert.network import MOST_FACTS, MOST_MOVES, WIDTH
from ..belief import OWN_STORIES, SETTINGS, UNIT, Belief
from .auctions import GAIN_UNIT

_NO_MOVE = -1e4


def _tensor(field: Any) -> Tensor:
    return torch.from_numpy(np.array(field))


def _summed(weights: Tensor, rows: Tensor) -> Tensor:
    """The sum of the weights' rows along the last axis of `rows`."""
    bags = functional.embedding_bag(rows.reshape(-1, rows.shape[-1]), weights, mode="sum")
    return bags.view(*rows.shape[:-1], WIDTH)


def scores(weights: Tensor, inputs: Any) -> Tensor:
    """What `network.evaluate` gives, for an array of the `Inputs` of calls."""

    def dense(layer: Tensor, block: int) -> Tensor:
        return layer @ blocks[block : block + WIDTH] + blocks[block + WIDTH]

    blocks = weights[CALL_DENSE.first : CALL_DENSE.first + 3 * (WIDTH + 1)]
    common = _tensor(inputs["common"])[:, : inputs["common_count"][0]]
    by_suit = _tensor(inputs["by_suit"]).view(-1, 4, MOST_FACTS)[..., : inputs["suit_count"][0]]
    suits = (_summed(weights, common)[:, None] + _summed(weights, by_suit)).relu()
    embedding = dense(suits.sum(1), network.TO_EMBEDDING).relu()
    shared = dense(embedding, network.EMBEDDING_TO_HEAD)[:, None]
    heads = (shared + dense(suits, network.SUIT_TO_HEAD)).relu()
    rows, places = _tensor(inputs["move_rows"]).unique(return_inverse=True)
    by_row = (heads @ weights[rows].T).gather(2, places[:, None].expand(-1, 4, -1))
    wanted = _tensor(inputs["move_suits"])[:, None] >> torch.arange(4)[:, None] & 1
    found = (by_row.view(-1, 4, MOST_MOVES, 2).sum(3) * wanted).sum(1)
    return found.masked_fill(
        torch.arange(MOST_MOVES) >= _tensor(inputs["move_count"])[:, None], _NO_MOVE
    )


def call_loss(weights: Tensor, lessons: Any, temperature: float) -> Tensor:
    """Less for a higher mean gain of the calls, each by its chance, and for more entropy."""
    logarithms = scores(weights, lessons["inputs"]).log_softmax(1).clamp(min=-30)
    gains = _tensor(lessons["gains"]) / GAIN_UNIT
    return -(logarithms.exp() * (gains - temperature * logarithms)).sum(1).mean()


def _traits(holding: int) -> list[bool]:
    held = [holding >> rank & 1 == 1 for rank in range(8)]
    pairs = [held[JACK] and held[NINE], held[ACE] and held[TEN]]
    return [*held, *(sum(held) > length for length in range(5)), *pairs]


_TRAITS = torch.tensor([*map(_traits, range(256))], dtype=torch.float32)


def new_opinions() -> Tensor:
    """What each story says of each trait of a holding. The last setting is added to the others."""
    return torch.zeros(SETTINGS + 1, OWN_STORIES, _TRAITS.shape[1])


def _by_story(opinions: Tensor) -> Tensor:
    return (opinions[:-1] / 2 + opinions[-1]).flatten(0, 1)


def belief_loss(opinions: Tensor, auctions: Any, rng: np.random.Generator) -> Tensor:
    """Less for telling the true hands from the same with a few cards dealt again."""
    held = np.asarray(auctions["hands"])[:, :, None] >> np.arange(32) & 1
    rows, other = np.arange(len(held))[:, None], held.copy()
    cards = rng.random((len(held), 32)).argsort(axis=1)[:, :8]
    other[rows, :, cards] = held[rows, :, np.roll(cards, 1, axis=1)]
    true, false = (
        _TRAITS[_tensor(each.reshape(-1, 16, 8) @ (1 << np.arange(8)))] for each in (held, other)
    )
    said = functional.embedding(_tensor(auctions["stories"]), _by_story(opinions))
    return functional.softplus((said * (false - true)).sum((1, 2))).mean()


def belief_of(opinions: Tensor) -> Belief:
    table = _by_story(opinions.detach()) @ _TRAITS.T
    centred = UNIT * (table - table.mean(1, keepdim=True))
    belief: Belief = centred.round().clamp(-127, 127).to(torch.int8).numpy()
    return belief
