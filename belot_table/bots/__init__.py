"""Players that choose a move from a seat's view."""

from .base import Bot, BotError, choose
from .loading import load_bot

__all__ = ["Bot", "BotError", "choose", "load_bot"]
