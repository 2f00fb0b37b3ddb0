"""Ask a bot that can't be trusted for its move."""

from ..table.errors import NotationError
from ..table.flow import Flow
from ..table.legality import refusal
from ..table.moves import Move, read_move
from ..table.view import view_of
from .base import Bot, BotError, Fault
from .loading import NO_SCOPE, Scope, describe


def legal_move(bot: Bot, flow: Flow, scope: Scope = NO_SCOPE) -> Move:
    """A move that the flow can take, or else a `Fault`."""
    view = view_of(flow, flow.turn)
    answered = False
    try:
        with scope:
            answer = bot.play(view) if flow.contract else bot.bid(view)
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
    refused = refusal(flow, move)
    if refused:
        raise Fault("illegal", f"moved illegally: {str(refused).removesuffix('.')}")
    return move
