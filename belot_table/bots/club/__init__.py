"""Rules of thumb. They are quick enough as plain Python, so the table compiles nothing."""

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
