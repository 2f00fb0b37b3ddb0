"""Run and judge many matches."""

from .results import Results
from .running import play_match

__all__ = ["Results", "play_match"]
