"""The bot `club` bids and plays by a club player's rules of thumb.

They are quick enough as plain Python, so nothing is compiled at the event table. `bidding` chooses
calls, `play` chooses cards, `merits` has the figures of both, and `bot` joins them.
"""

from ..codes import Kind

KIND = Kind(
    without=(
        *("doubling", "declarations", "competing", "counting", "drawing"),
        *("masters", "feeding", "guards", "last-ten", "belots"),
    ),
    always=("doubles", "overbids"),
)
DOUBLING, DECLARATIONS, COMPETING, COUNTING, DRAWING = range(5)
MASTERS, FEEDING, GUARDS, LAST_TEN, BELOTS, DOUBLES, OVERBIDS = range(5, 12)
"""These two lines number the switches of `KIND` in order, for `codes.uses` and `codes.always`.

The manual describes the most valuable parts. The others follow, each with its worth in Elo as
`tests/benchmarks/strength.py club` measures it:

- "counting" remembers voids (9), and "guards" guards a second-best card (8).
- "last-ten" saves a winner for the last trick (7).
- "declarations" counts declarations when bidding (2).
- "doubling" calls contra and recontra (0), and "belots" avoids losing a belot (-6).
"""
