"""Ask a bot that can't be trusted for its move."""

from ..errors import NotationError
from ..table.deal import Deal
from ..table.inspection import view_in_turn
from ..table.moves import Move, read_move
from .base import Bot, BotError, Fault
from .loading import NO_SCOPE, Scope, describe


def legal_move(bot: Bot, deal: Deal, scope: Scope = NO_SCOPE) -> Move:
    """A move that the deal can take, or else a `Fault`."""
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
    refused = deal.why_illegal(move)
    if refused:
        raise Fault("illegal", f"moved illegally: {str(refused).removesuffix('.')}")
    return move
