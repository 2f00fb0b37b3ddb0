"""A small learned network, and a search of sampled deals."""

from pathlib import Path

from ..codes import Kind

KIND = Kind(
    without=("doubling", "learned-play", "leaning", "reading", "game-points", "tie-break"),
    has_effort=True,
    compiles=True,
)
DOUBLING, LEARNED_PLAY, LEANING, READING, GAME_POINTS, TIE_BREAK = range(6)
WEIGHTS = Path(__file__).with_name("weights.npz")
