"""Plays many games between bots, stores them, and says which bot is better.

A game is played to 151. A match is many games between bot A (side 0) and bot B (side 1). Its games
come in pairs, on the same cards with the teams swapped, and a batch is some consecutive pairs. A
run is a match that is stored in a file. Games are played by one of two engines: the table, which
emits events and takes any bot, or the compiled kernel, which takes only built-in bots.

- To start: `matches`, `tournament`, `played_games` (single games) and `bot_check`. `arguments`
  checks what callers pass, and `jobs` holds the settings.
- Where batches are played: `pools` starts a `pool` on this machine, or a `cluster` on others, for
  the work that `batches` describes.
- How they are played: `table_games` with the bots of a `lineup`, or `kernel_games` with the
  compiled `kernel_loop`.
- What comes of them: `tally` counts and `transcripts` keeps the moves. `results` and
  `result_figures` give the figures, by the methods of `statistics`.
- Stored runs: `store` reads, `run_writer` writes, `run_file` opens the file and `run_format` lays
  it out. `fingerprints` notices a bot that was edited.
- Studying deals: `simulation` answers questions by playing single deals. `tables` writes deals and
  events as Parquet, and `stored_tables` takes them from runs and scenarios.
"""

from typing import TYPE_CHECKING

from ..support.lazy_imports import lazy_names
from .bot_check import Check, check_bot
from .jobs import Forfeit
from .matches import play_match
from .played_games import play_game
from .results import Results
from .store import Run, RunError
from .tournament import Rating, Tournament, play_tournament, read_tournament

if TYPE_CHECKING:
    from .simulation.figures import Arm
    from .simulation.intervals import Figure
    from .simulation.run import simulate

__getattr__ = lazy_names(
    __name__,
    {"Arm": "simulation.figures", "Figure": "simulation.intervals", "simulate": "simulation.run"},
)
__all__ = [
    "Arm",
    "Check",
    "Figure",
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
    "simulate",
]
