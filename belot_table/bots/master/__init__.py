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

Three natural additions are left out, because they do not make `master` stronger:

- A search of the network's best two calls, on 1,024 samples, gains 0.10 ± 0.07 points a deal
  against `master:effort=0` (530 deals), but -0.03 ± 0.07 against `club` (843 deals). Each call was
  played on 512 deals that fit the auction, from a random match score, and the chance to win the
  match was converted into points.
- A network that predicts who holds each card, trained on 6 million positions, has a log loss of
  0.81 a card. The sampler does better, with 0.74, on 1,500 positions against `club`.
- Discarding the suit that partner should not lead costs 0.026 ± 0.013 points a deal, at effort 0
  against `club` on 100,000 paired deals of `belot simulate`. A weaker preference costs nothing, but
  signals almost nothing either. Of the discards with a choice of suits, 24% are then made from a
  suit with a top card, against 27% without the preference.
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
number that it has for `expert`, since both bots call `natural_calls`.

"match-play" values cards by the chance to win the match. "early-search" searches the first three
tricks too. "belief" and "reading" fit the samples to the calls and to the played cards. "solver"
solves the last four tricks."""
PENALTY_DOUBLES, CARD_PENALTIES, ALL_PLAYER_TYPES = range(6, 9)
"""Without `ALL_PLAYER_TYPES` ("strangers"), each opponent is taken for `expert`, and the partner
for `master`."""
FOLDER = Path(__file__).parent
WEIGHTS, TABLES = "weights.npz", "tables.npz"
