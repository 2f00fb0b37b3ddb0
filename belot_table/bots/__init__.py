"""A bot chooses a move from one seat's view. This package has the built-in bots, and loads those of
users.

The five built-in bots each have a folder. From the weakest up, they are `random`, `novice`, `club`
(rules of thumb), `expert` (a network and a search) and `master` (which plays for the match).
`outside` runs bots that are separate programs.

- `base` defines `Bot`, and asks one for a move.
- `names` parses a bot's name, `codes` packs a built-in one into an integer, and `loader` makes it.
- `knowledge` works out what is certain about the other hands. `hidden_cards` samples hands that fit
  it, and `sampled_deals` offers those samples to users.
- `card_values` tells a bot's author what a card is worth, and which one wins a trick.
- `move_values` defines what a bot tells `advice` about each legal move.
- `view_state`, `compiled_bot`, `dispatch` and `precompile` connect the built-in bots to the event
  table and to the compiled kernel.
- `rng` gives them random numbers, and `weights` stores their networks.

To add a built-in bot, append its name to `codes.NAMES`, and copy the folder `novice`. Add the
translated name to web/server/saved_game.py.
"""

from typing import TYPE_CHECKING

from ..support.lazy_imports import lazy_names
from .base import Bot, BotError, choose
from .card_values import card_points, card_strength, winning_card
from .knowledge import Knowledge, knowledge
from .loader import load_bot

if TYPE_CHECKING:
    from .sampled_deals import sample_deals, sample_hands

__all__ = [
    "Bot",
    "BotError",
    "Knowledge",
    "card_points",
    "card_strength",
    "choose",
    "knowledge",
    "load_bot",
    "sample_deals",
    "sample_hands",
    "winning_card",
]
__getattr__ = lazy_names(__name__, dict.fromkeys(("sample_deals", "sample_hands"), "sampled_deals"))
