"""Plays for the match: a network for calls, and a search of every trick over likely deals."""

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
DOUBLING, MATCH_PLAY, EARLY_SEARCH, BELIEF, READING, SOLVER = range(6)
"""`DOUBLING` has the number that it has for `expert`, whose natural calls both make."""
PENALTY_DOUBLES, NATURAL_CARDS, STRANGERS = range(6, 9)
FOLDER = Path(__file__).parent
WEIGHTS, TABLES = "weights.npz", "tables.npz"
