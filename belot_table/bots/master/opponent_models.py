"""These are `master`'s models of how another seat plays, whether it is an opponent or the partner.

A model is one way to choose a move: by a network, or by fixed rules. A player type is a mixture of
models, and takes each move from one of them at random. A bot can't see who it is playing with, so
each type has a prior probability, which `play_likelihood` updates by how well the type explains the
seat's cards, and `bidders` by how well it explains the seat's calls.

`master`, `expert` and `club` are built-in bots. `CAREFUL` and `BOLD` are two simple players that
follow a few fixed rules. The setting `without=strangers` makes `master` take its opponents for
`expert`, and its partner for itself.
"""

import numpy as np
import numpy.typing as npt

from ...kernel.compiler.no_inline import not_inlined
from ...kernel.state import Turn
from ...rules.random_numbers import below
from ..club.bidding import choose_call as club_call
from ..club.play import choose_card as club_card
from ..codes import CLUB
from . import simple_players

Doubles = npt.NDArray[np.float64]

(
    MASTER_MODEL,
    LOOSE_MASTER_MODEL,
    EXPERT_MODEL,
    LOOSE_EXPERT_MODEL,
    CLUB_MODEL,
    CAREFUL_MODEL,
    BOLD_MODEL,
    MODEL_COUNT,
) = range(8)
"""The first four models follow a network's scores, closely or loosely. The others follow rules."""
TYPE_PRIOR = MODEL_COUNT
"""A player type's row holds how often it follows each model, and then, in this column, its
prior."""

# Each line is a player type. It has the type's mixture of models, and then its priors as an
# (opponent, partner): first for a bot with `without=strangers`, and then for the usual one.
_PLAYER_TYPES = (
    ({MASTER_MODEL: 1.0}, (0.0, 0.7), (0.22, 0.6)),
    ({LOOSE_MASTER_MODEL: 1.0}, (0.0, 0.3), (0.1, 0.15)),
    ({EXPERT_MODEL: 1.0}, (0.5, 0.0), (0.08, 0.0)),
    ({LOOSE_EXPERT_MODEL: 1.0}, (0.5, 0.0), (0.08, 0.0)),
    ({CLUB_MODEL: 0.95, LOOSE_MASTER_MODEL: 0.05}, (0.0, 0.0), (0.24, 0.15)),
    (
        {LOOSE_MASTER_MODEL: 0.3, CLUB_MODEL: 0.2, CAREFUL_MODEL: 0.25, BOLD_MODEL: 0.25},
        (0.0, 0.0),
        (0.28, 0.1),
    ),
)
TYPE_COUNT = len(_PLAYER_TYPES)


def player_type_table() -> Doubles:
    """Return the player types as an array for compiled code.

    It is indexed by whether all types are allowed for, by whether the seat is the partner, and by
    type.
    """
    player_types = np.zeros((2, 2, TYPE_COUNT, TYPE_PRIOR + 1))
    for player_type, (mixture, *priors) in enumerate(_PLAYER_TYPES):
        player_types[:, :, player_type, [*mixture]] = [*mixture.values()]
        player_types[:, :, player_type, TYPE_PRIOR] = priors
    return player_types


def start_types(types: Doubles, by_type: Doubles) -> None:
    """Give each player type its prior. `types` is one seat's part of `player_type_table`."""
    for player_type in range(TYPE_COUNT):
        by_type[player_type] = types[player_type, TYPE_PRIOR]


def weigh_types(types: Doubles, by_model: Doubles, by_type: Doubles) -> None:
    """Multiply each type's weight by its probability of a move, given each model's."""
    for player_type in range(TYPE_COUNT):
        probability = 0.0
        for model in range(MODEL_COUNT):
            probability += types[player_type, model] * by_model[model]
        by_type[player_type] *= probability


def add_up_models(types: Doubles, by_type: Doubles, running_sums: Doubles) -> None:
    """Fill in the running sum of the models' weights, which they get from the types that follow
    them."""
    total = 0.0
    for model in range(MODEL_COUNT):
        for player_type in range(TYPE_COUNT):
            total += by_type[player_type] * types[player_type, model]
        running_sums[model] = total


def pick_model(running_sums: Doubles, rng: int) -> int:
    """Pick a model at random, each in proportion to its weight."""
    # Draw a point below the total weight, and find the first running sum that passes it.
    threshold, model = running_sums[MODEL_COUNT - 1] * below(rng, 1 << 24) / (1 << 24), 0
    while model < MODEL_COUNT - 1 and threshold >= running_sums[model]:
        model += 1
    return model


def _bot_behind(model: int) -> int:
    """Return the code of the bot behind a model that follows rules."""
    if model == CLUB_MODEL:
        return CLUB
    return simple_players.CAREFUL if model == CAREFUL_MODEL else simple_players.BOLD


@not_inlined
def card_by_rules(model: int, turn: Turn) -> int:
    """Return the card that a model which follows rules, and no network, plays at this turn."""
    asked = Turn(_bot_behind(model), 0, turn.seat, turn.hand, turn.legal, turn.public)
    return club_card(asked) if model == CLUB_MODEL else simple_players.choose_card(asked)


def call_by_rules(model: int, turn: Turn) -> int:
    """Return the call that a model which follows rules makes at this turn."""
    asked = Turn(_bot_behind(model), 0, turn.seat, turn.hand, turn.legal, turn.public)
    return club_call(asked) if model == CLUB_MODEL else simple_players.choose_call(asked)
