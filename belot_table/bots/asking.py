"""Ask a bot that can't be trusted for its move."""

from ..table.errors import NotationError
from ..table.flow import Flow
from ..table.legality import refusal
from ..table.moves import Move, read_move
from ..table.view import view_of
from .base import Bot, BotError, Fault
from .loading import describe


def legal_move(bot: Bot, flow: Flow) -> Move:
    """A move that the flow can take, or else a `Fault`."""
    view = view_of(flow, flow.turn)
    try:
        answer = bot.play(view) if flow.contract else bot.bid(view)
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise Fault("exception", f"raised {describe(error)}") from error
    try:
        move = read_move(answer)
    except NotationError as error:
        raise Fault("rubbish", f"answered with no move: {error}") from None
    refused = refusal(flow, move)
    if refused:
        raise Fault("illegal", f"moved illegally: {str(refused).removesuffix('.')}")
    return move
