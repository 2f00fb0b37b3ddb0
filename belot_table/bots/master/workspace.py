"""This module holds the arrays that `master` works in, since compiled code allocates nothing.

It also loads the trained weights and tables that ship with the package.

`master` picks a card by sampling the hidden cards and playing each candidate out on each *sample*.
A card's *utility* is what that ending is worth. A sample's *likelihood* is how well it explains the
other seats' moves. An opponent *model* is one way to choose cards, and a player *type* is a mixture
of models.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from ...kernel.compiler.jit import Numbers
from ...kernel.compiler.records import records
from ...kernel.compiler.vectors import Floats
from ...kernel.state import Public
from ..expert import network, pimc
from . import FOLDER, TABLES, WEIGHTS
from .auction_likelihood import AuctionTable
from .features import LAYOUT
from .opponent_models import MODEL_COUNT, TYPE_COUNT, Doubles, player_type_table

CACHE_ROWS, LOG_LIKELIHOOD = 4096, MODEL_COUNT
"""These are the number of rows of `likelihood_cache`, and its column for a hand's log
likelihood."""

PRIOR, SUM = 32, 33
"""These are the last rows of `sums`: each card's prior, and the sum of its utilities. The other
rows hold the sums of the products of two cards' utilities."""


class MasterWorkspace(NamedTuple):
    """A MasterWorkspace holds all that one call of `master` reads and writes, beside its turn."""

    inner: pimc.Workspace
    """This has `expert`'s network, the solver's memory, the sample and the trial (the imagined
    deal)."""
    net: network.Net
    """This is `master`'s own network."""
    win_table: Floats
    """This has the probability of winning the match from each score."""
    auction_table: AuctionTable
    """This says how well each holding in a suit fits a seat's calls."""
    past_states: Any
    """These are the public states from before each card that has been played."""
    cache_keys: Numbers
    """This says which hand and seat each row of `likelihood_cache` is for."""
    likelihood_cache: Doubles
    """A row has the running sum of the opponent models' posterior weights, and then the log
    likelihood."""
    player_types: Doubles
    """This has each player type's mixture of models, and its prior probability."""
    by_model: Doubles
    by_type: Doubles
    """This and `by_model` are scratch space for `play_likelihood` and `bidders`."""
    seat_models: Numbers
    """This gives each seat's opponent model for the last sample."""
    log_likelihoods: Doubles
    """For the last sample, this has the log likelihood of what each seat said, and then of what
    each played."""
    utilities: Doubles
    """This has each card's utility on the last sample."""
    sums: Doubles
    """This has the running totals of the search in `elimination`."""


@functools.cache
def _shipped() -> tuple[Floats, Floats, AuctionTable]:
    """Load the network's weights, the table of win probabilities and the table of auction
    likelihoods. The file calls those two "chances" and "belief".
    """
    with np.load(FOLDER / TABLES) as tables:
        return LAYOUT.load(FOLDER / WEIGHTS), tables["chances"], tables["belief"]


def new_workspace() -> MasterWorkspace:
    weights, win_table, auction_table = _shipped()
    return MasterWorkspace(
        pimc.new_workspace(),
        network.new_net(weights),
        win_table,
        auction_table,
        records(Public(), 32),
        np.zeros(CACHE_ROWS, np.int64),
        np.zeros((CACHE_ROWS, LOG_LIKELIHOOD + 1)),
        player_type_table(),
        np.zeros(MODEL_COUNT),
        np.zeros(TYPE_COUNT),
        np.zeros(4, np.int64),
        np.zeros(8),
        np.zeros(32),
        np.zeros((SUM + 1, 32)),
    )
