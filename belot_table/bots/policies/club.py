"""`club` and the bots below it, as the kernel's loop calls them."""

from ...kernel.position import Position
from ...rules.auction import Auction
from . import club_bidding, club_play, simple
from .codes import CLUB, kind_of
from .turn import Turn


def choose_call(turn: Turn, auction: Auction, calls: int, tools: object) -> int:
    if kind_of(turn.bot) < CLUB:
        return simple.choose_call(turn, auction, calls, 0)
    return club_bidding.choose_call(turn, auction)


def choose_card(turn: Turn, at: Position, tools: object) -> int:
    if kind_of(turn.bot) < CLUB:
        return simple.choose_card(turn, at, 0)
    return club_play.choose_card(turn, at)
