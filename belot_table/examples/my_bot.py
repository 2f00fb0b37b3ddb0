"""A Belot bot to start from. Try it with: belot match my_bot.py:MyBot novice"""

from belot_table import Bid, View
from belot_table.bots import Bot


class MyBot(Bot):
    def bid(self, view: View) -> str:
        """Name a suit in which we hold the jack and two more cards."""
        for card in view.hand:
            length = sum(other.suit == card.suit for other in view.hand)
            if card.rank == "J" and length >= 3 and Bid(card.suit) in view.legal_moves:
                return Bid(card.suit)
        return "pass"

    def play(self, view: View) -> str:
        return view.legal_moves[0]
