"""What is to be played, and a batch of it once it has been."""

import functools
from typing import Literal

from attrs import evolve, frozen

from ..bots.names import Player, built_in_code, read_team
from ..table.errors import BelotError, quoted
from ..table.options import Rules
from . import transcripts

Engine = Literal["table", "kernel"]
MOST_PASSED_DEALS = 1000


class EndlessMatch(BelotError):
    def __str__(self) -> str:
        return (
            f"game {self.args[0] + 1} can't end: all four seats passed {MOST_PASSED_DEALS} deals "
            "in a row; at least one bot must bid"
        )


@frozen
class Settings:
    """All that the games of a run depend on."""

    bots: tuple[str, str]
    seed: int
    rules: Rules

    @functools.cached_property
    def players(self) -> tuple[Player, ...]:
        """A's two players, then B's. The first of each sits South or East."""
        return (*read_team(self.bots[0]), *read_team(self.bots[1]))

    @property
    def names(self) -> list[str]:
        """The bot that bids and the bot that plays, for each player in turn."""
        return [name for player in self.players for name in (player.bidder, player.card_player)]


@frozen
class Job:
    """Settings, with how to play them and what to hand back."""

    settings: Settings
    engine: Engine
    transcribe: bool = False
    keep_rows: bool = False


def pick_engine(settings: Settings, asked: str | None, needs_events: bool) -> Engine:
    outsiders = [name for name in settings.names if built_in_code(name) is None]
    if asked == "kernel" and outsiders:
        raise BelotError(
            f"the kernel runs only built-in bots, and {quoted(outsiders[0])} is not one; "
            "use the table engine"
        )
    if asked not in (None, "table", "kernel"):
        raise BelotError(f"unknown engine {quoted(asked)}; use table or kernel")
    table = asked == "table" or (asked is None and (outsiders or needs_events))
    return "table" if table else "kernel"


@frozen
class Batch:
    """Consecutive pairs of games."""

    first: int
    pairs: int
    total: list[int]
    rows: list[list[int]]
    """Each pair's own counters, if the job keeps them."""
    transcript: bytes
    seconds: float

    def head(self, pairs: int) -> "Batch":
        rows = self.rows[:pairs]
        return evolve(
            self,
            pairs=pairs,
            total=[*map(sum, zip(*rows, strict=True))],
            rows=rows,
            transcript=transcripts.first_games(self.transcript, 2 * pairs),
        )
