"""The checks of `belot check-bot`, which try one bot in many positions and say what it gets
wrong."""

import contextlib
from collections.abc import Iterator

from attrs import frozen

from ..bots.base import NO_SCOPE, Bot, BotError, Fault, Scope, choose, legal_move
from ..bots.loader import bot_maker, load_bot
from ..bots.names import COMMAND, is_command
from ..bots.outside.bot import MOVE_TIME, OutsideBot
from ..table.deal import Deal
from ..table.notation.words import CONTRACTS, SEATS, Bid, Seat
from . import arguments
from .jobs import checked_move_time

_DEALS = 24
_TIME_TO_QUIT = 2.0


@frozen
class Check:
    """A Check is one thing that a bot must do, with the problem that was found if it does not.

    >>> Check("starts").ok, Check("bids", problem="it gave no answer").ok
    (True, False)
    """

    name: str
    problem: str | None = None
    error_tail: str = ""
    """The end of the bot's standard error, or of its traceback."""

    @property
    def ok(self) -> bool:
        return self.problem is None


def check_bot(name: str, *, move_time: float = MOVE_TIME) -> list[Check]:
    """Start the bot, have it bid and play in every contract, and return how each step went.

    A `cmd:` bot must also give its name, and quit when its input ends.

    >>> [(check.name, check.ok) for check in check_bot("novice")]
    [('starts', True), ('bids', True), ('plays in all six contracts', True)]
    """
    name, move_time = arguments.bot_name(name), checked_move_time(move_time)
    if not is_command(name):
        maker = bot_maker(name)
        return [Check("starts"), *_move_checks(maker.new(0), maker.scope)]
    with contextlib.closing(OutsideBot(name.removeprefix(COMMAND), move_time)) as bot:
        checks = []
        try:
            bot.start()
            named = isinstance(bot.greeting.get("name"), str)
            problem = (
                None if named else 'its answer to hello has no "name"; send {"name": "my bot"}'
            )
            checks += [Check("starts"), Check("gives its name", problem)]
            checks += _move_checks(bot)
            bot.start()
        except BotError as error:
            return [*checks, Check("starts", str(error))]
        problem = None if bot.close(_TIME_TO_QUIT) else "it kept running after its input had ended"
        return [*checks, Check("quits at the end of input", problem)]


def _move_checks(bot: Bot, scope: Scope = NO_SCOPE) -> Iterator[Check]:
    yield _check("bids", bot, scope, _auctions())
    yield _check("plays in all six contracts", bot, scope, _plays())


def _check(name: str, bot: Bot, scope: Scope, deals: Iterator[Deal]) -> Check:
    """Ask the bot for South's move in each position of `deals`, and stop at its first fault."""
    for deal in deals:
        try:
            deal.push(legal_move(bot, deal, scope))
        except Fault as fault:
            asked = f"asked for one of {' '.join(deal.legal_moves)}, it {fault}"
            if not isinstance(bot, OutsideBot):
                return Check(name, asked, fault.error_tail)
            bot.close()
            return Check(name, asked, bot.error_tail)
    return Check(name)


def _auctions() -> Iterator[Deal]:
    """Yield auctions with South to call: first, or after a bid, a contra, a recontra or passes."""
    openings = ("", "hearts", "clubs contra", "all-trumps contra recontra", "pass pass pass")
    for seed in range(_DEALS):
        calls = openings[seed % len(openings)].split()
        deal = Deal(seed=seed, dealer=SEATS[-1 - len(calls)], score=(5 * seed, 90), hanging=seed)
        for call in calls:
            deal.bid(call)
        yield deal


def _plays() -> Iterator[Deal]:
    """Yield a deal each time that South is to play in it. The caller makes South's move."""
    others = load_bot("random")
    for seed in range(_DEALS):
        deal = Deal(seed=seed, dealer=SEATS[seed // 6], rules=("arena", "classic")[seed // 12])
        for call in (CONTRACTS[seed % 6], Bid.PASS, Bid.PASS, Bid.PASS):
            deal.bid(call)
        while deal.turn:
            if deal.turn is Seat.S:
                yield deal
            else:
                deal.push(choose(others, deal))
