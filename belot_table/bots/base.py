"""What every bot is."""

from abc import ABC, abstractmethod

from ..table.deal import Deal
from ..table.errors import BelotError
from ..table.view import View, view_of


class BotError(BelotError):
    """A bot that can't be found, loaded or started."""


class Bot(ABC):
    """A player for one seat. A match makes a new instance for each seat of each game."""

    seed: int = 0
    """Set before the first move. Draw any randomness from it, and matches can be repeated."""

    @abstractmethod
    def bid(self, view: View) -> str:
        """One of `view.legal_moves`."""

    @abstractmethod
    def play(self, view: View) -> str:
        """One of `view.legal_moves`, with words in brackets if the bot has any to say."""


def choose(bot: Bot, deal: Deal) -> str:
    """The bot's move for the seat in turn, from that seat's view alone."""
    view = view_of(deal._flow, deal._flow.turn)
    if not view.legal_moves:
        raise BelotError("the deal is over, so there is no move to choose")
    return bot.bid(view) if view.contract is None else bot.play(view)


FAULTS = ("crash", "timeout", "flood", "rubbish", "illegal", "exception")


class Fault(BotError):
    """What a bot did in place of a legal move. `reason` is one of `FAULTS`."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.detail} ({self.reason})"
