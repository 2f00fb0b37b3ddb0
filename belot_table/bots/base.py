"""This module defines `Bot`, the base of every bot, and the ways to ask one for a move.

`choose` simply asks. `legal_move` is for a bot that can't be trusted, and turns its mistakes and
crashes into a `Fault`. A `BotError`, which says that a bot can't be used at all, passes through.
"""

import contextlib
import traceback
from abc import ABC, abstractmethod
from typing import Any

from .. import Deal  # by its public name, so that the games of bots draw themselves in a notebook
from ..support.errors import BelotError, NotationError, describe, quoted
from ..table.inspection import view_in_turn
from ..table.notation.cards import Card
from ..table.notation.moves import Move, details_of, read_move
from ..table.notation.words import BIDS, Bid
from ..table.view import View

_KEPT_TRACEBACK = 2000


class BotError(BelotError):
    """A BotError says that a bot can't be found, loaded or started."""


class Bot(ABC):
    """A Bot plays one seat. A match makes a new instance for each seat of each game.

    >>> from belot_table import Deal
    >>> class Timid(Bot):
    ...     def bid(self, view):
    ...         return "pass"
    ...
    ...     def play(self, view):
    ...         return view.legal_moves[0]
    >>> choose(Timid(), Deal(seed=1))
    'pass'
    """

    seed: int = 0
    """The seed is set before the first move. Draw any randomness from it, and matches can be
    repeated."""

    @abstractmethod
    def bid(self, view: View) -> str:
        """Return a call, which must be one of `view.legal_moves`."""

    @abstractmethod
    def play(self, view: View) -> str:
        """Return a card from `view.legal_moves`, followed by any announcements in brackets."""


def not_a_view(given: object) -> BelotError:
    return BelotError(f"a View is needed, not a {type(given).__name__}; use deal.view(seat)")


def require_turn(view: View, playing: bool) -> None:
    """Refuse a view unless it asks its seat for a card (if `playing`) or for a call (if not)."""
    if not isinstance(view, View):
        raise not_a_view(view)
    if not view.legal_moves:
        raise BelotError(f"it is not {view.seat.full_name}'s turn, so this view has no move")
    if (view.contract is None) is playing:
        phase, method = ("not over", "bid") if playing else ("over", "play")
        raise BelotError(f"the auction is {phase}, so ask the bot to {method}")


def allowed_call(view: View, wanted: int) -> Bid | Card:
    """Return the call whose number is `wanted`.

    If a house rule forbids it, return a pass, or failing that the lowest legal call.
    """
    if BIDS[wanted] in view.legal_moves:
        return BIDS[wanted]
    return Bid.PASS if Bid.PASS in view.legal_moves else view.legal_moves[0]


def choose(bot: Bot, deal: Deal) -> str:
    """Return the bot's move for the seat in turn, which it chooses from that seat's view alone.

    The move is not made.

    >>> from belot_table import Deal
    >>> from belot_table.bots import load_bot
    >>> deal = Deal(seed=1)
    >>> choose(load_bot("club"), deal) in deal.legal_moves
    True
    """
    if isinstance(bot, type) or not (hasattr(bot, "bid") or hasattr(bot, "play")):
        raise BelotError(f"{quoted(bot)} is not a bot; give an instance, as load_bot(name) does")
    if not isinstance(deal, Deal):
        raise BelotError(f"choose needs a Deal, not a {type(deal).__name__}")
    view = view_in_turn(deal)
    if not view.legal_moves:
        raise BelotError("the deal is over, so there is no move to choose")
    return bot.bid(view) if view.contract is None else bot.play(view)


FAULTS = ("crash", "timeout", "flood", "rubbish", "illegal", "exception")


class Fault(BotError):
    """A Fault says what a bot did in place of a legal move. Its `reason` is one of `FAULTS`."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.detail} ({self.reason})"

    @property
    def error_tail(self) -> str:
        """The end of the traceback, if a Python bot raised an exception."""
        lines = traceback.format_exception(self.__cause__) if self.__cause__ else []
        return "".join(lines)[-_KEPT_TRACEBACK:].encode(errors="replace").decode()


Scope = contextlib.AbstractContextManager[Any]
"""A bot is called inside its scope, which gives a user's code its own imports and working
folder."""
NO_SCOPE: Scope = contextlib.nullcontext()


def legal_move(bot: Bot, deal: Deal, scope: Scope = NO_SCOPE) -> Move:
    """Ask a bot that can't be trusted for its move. Return a move that is legal, or raise a
    `Fault`."""
    view = view_in_turn(deal)
    answered = False
    try:
        with scope:
            answer = bot.play(view) if view.contract else bot.bid(view)
        answered = True
        move = read_move(answer)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if answered:
            why = error if type(error) is NotationError else describe(error)
            raise Fault("rubbish", f"answered with no move: {why}") from None
        if type(error) in (BotError, Fault):
            raise
        raise Fault("exception", f"raised {describe(error)}") from error
    # A run's transcript keeps only the kind of each claim, so a bot may say no more.
    if not (move.claims or move.seat) and move.action in view.legal_moves:
        return move
    if any(detail.rank or detail.suit for detail in details_of(move)):
        raise Fault("rubbish", f"answered {move}, but a bot names only the kind of a declaration")
    move = Move(move.action, move.claims, move.seat) if move.claims else move
    refused = deal.why_illegal(move)
    if refused:
        raise Fault("illegal", f"moved illegally: {str(refused).removesuffix('.')}")
    return move
