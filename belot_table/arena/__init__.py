"""Run and judge many matches."""

from .bot_check import Check, check_bot
from .jobs import Forfeit
from .matches import play_match
from .played_games import play_game
from .results import Results
from .store import Run, RunError
from .tournament import Rating, Tournament, play_tournament, read_tournament

__all__ = [
    "Check",
    "Forfeit",
    "Rating",
    "Results",
    "Run",
    "RunError",
    "Tournament",
    "check_bot",
    "play_game",
    "play_match",
    "play_tournament",
    "read_tournament",
]
