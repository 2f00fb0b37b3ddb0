"""One game between bots at the event table."""

from collections.abc import Sequence

from ..bots.base import Bot, BotError, choose
from ..bots.loading import describe, load_bot
from ..bots.policies.baseline import seat_seed
from ..table.dealing import stream_key
from ..table.errors import BelotError
from ..table.match import Match
from ..table.options import Rules
from ..table.words import SEATS

MOST_PASSED_DEALS = 1000


class EndlessMatch(BelotError):
    def __init__(self, game: int) -> None:
        super().__init__(game)

    def __str__(self) -> str:
        return (
            f"game {self.args[0] + 1} can't end: all four seats passed {MOST_PASSED_DEALS} deals "
            "in a row; at least one bot must bid"
        )


def play_game(bots: tuple[str, str], rules: Rules, seed: int, game: int) -> Match:
    """Games 2n and 2n + 1 have the same cards. A sits NS in the first and EW in the second."""
    key = stream_key(seed, "bots")
    players = [
        load_bot(bots[(seat.code ^ game) & 1], seed=seat_seed(key, game, seat.code))
        for seat in SEATS
    ]
    match = Match(seed=seed, game=game // 2, rules=rules)
    passed = 0
    while match.winner is None:
        _play_deal(match, players)
        passed = 0 if match.deals[-1].contract else passed + 1
        if passed == MOST_PASSED_DEALS:
            raise EndlessMatch(game)
    return match


def _play_deal(match: Match, players: Sequence[Bot]) -> None:
    deal = match.next_deal()
    flow = deal._flow
    while flow.legal:
        seat = SEATS[flow.turn]
        try:
            deal.push(choose(players[flow.turn], deal))
        except Exception as error:
            raise BotError(f"the bot in seat {seat} failed: {describe(error)}") from error
