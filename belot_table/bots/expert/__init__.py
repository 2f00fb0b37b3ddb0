"""The bot `expert` plays by a small neural network, and searches sampled deals in the last five
tricks.

The network scores each legal call or card. The search is perfect-information Monte Carlo: it
samples the hidden cards many times, tries each legal card on each sample with all hands open, and
picks the card with the best mean result.

- `features` turns a position into the network's inputs, and `network` evaluates them.
- `rollout` plays by the network alone, `pimc` is the search, and `policy` chooses between the two.
- `trials` values every legal move for hints and analysis.
- `bot` has the entry points, and `weights.npz` the trained weights.
"""

from pathlib import Path

from ..codes import Kind

KIND = Kind(
    without=("doubling", "learned-play", "leaning", "reading", "game-points", "tie-break"),
    has_effort=True,
    compiles=True,
)
DOUBLING, LEARNED_PLAY, AUCTION_LIKELIHOOD, PLAY_LIKELIHOOD, GAME_POINTS, TIE_BREAK = range(6)
"""These number the parts of `KIND.without` in order, for `codes.uses`. With "leaning", samples are
drawn to suit the calls. With "reading", they are weighted by the likelihood of the cards played.
"learned-play" uses the network for cards. "game-points" values cards by written points, and
"tie-break" breaks ties by raw points. `tests/benchmarks/strength.py expert` measures each part."""
WEIGHTS = Path(__file__).with_name("weights.npz")
