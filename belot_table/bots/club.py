"""`club` at the table. Its policy is quick enough as plain Python, so nothing is compiled."""

from ..table.cards import CARDS
from ..table.view import View
from ..table.words import BIDS
from .base import Bot, require_turn
from .policies import club_bidding, club_play
from .reading import read_view


class ClubBot(Bot):
    def __init__(self, code: int) -> None:
        self._code = code

    def bid(self, view: View) -> str:
        require_turn(view, playing=False)
        seen = read_view(view, self._code)
        return BIDS[club_bidding.choose_call(seen.turn, seen.auction)]

    def play(self, view: View) -> str:
        require_turn(view, playing=True)
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        seen = read_view(view, self._code)
        assert seen.at
        return CARDS[club_play.choose_card(seen.turn, seen.at)]
