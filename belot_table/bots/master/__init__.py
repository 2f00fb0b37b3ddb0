"""The bot `master` is the strongest. It plays to win the match, and not for points in a deal.

Its calls come from a neural network (`features`, `policy`), which chooses among the calls that mean
what they say (`doubles`). Its cards come from a Monte Carlo search:

1. Sample the hidden cards (`metropolis`). A deal comes up in proportion to its likelihood: how
   probable the other seats' calls (`auction_likelihood`) and cards (`play_likelihood`) would have
   been with those hands.
2. Pick an opponent model for each other seat, the partner included (`opponent_models`). A model is
   a way of playing: one of two networks, the bot `club`, or one of `simple_players`. The better a
   model explains the seat's cards so far, the more often it is picked.
3. Try each candidate card by a rollout, which plays the sampled deal to its end with each seat
   following its model (`playouts`). In the last four tricks, half of the result is the solver's.
4. Value each ending by the probability of winning the match from the score that it leaves
   (`win_probability`). Take a penalty off a card that would look wrong to a human partner
   (`card_penalties`).
5. Repeat, and drop each card once it can't be expected to catch the best (`elimination`). The
   network's score of a card is the prior.

`bot` has the entry points, `trials` values every move for hints, `bidders` picks the models against
which it values a call, `workspace` holds the arrays of the search, and `hand_shapes` has small
helpers for sets of cards. `training` makes `weights.npz`, the network, and `tables.npz`, the tables
of win probabilities and of auction likelihoods.
"""

from pathlib import Path

from ..codes import Kind

KIND = Kind(
    without=(
        *("doubling", "match-play", "early-search", "belief", "reading", "solver"),
        *("penalty-doubles", "natural-cards", "strangers"),
    ),
    has_effort=True,
    compiles=True,
)
DOUBLING, MATCH_PLAY, EARLY_SEARCH, AUCTION_LIKELIHOOD, PLAY_LIKELIHOOD, SOLVER = range(6)
"""These number the parts of `KIND.without` in order, for `codes.uses`. `DOUBLING` must have the
number that it has for `expert`, since both bots call `natural_calls`."""
PENALTY_DOUBLES, CARD_PENALTIES, ALL_PLAYER_TYPES = range(6, 9)
"""Without `ALL_PLAYER_TYPES` ("strangers"), each opponent is taken for `expert`, and the partner
for `master`."""
FOLDER = Path(__file__).parent
WEIGHTS, TABLES = "weights.npz", "tables.npz"
