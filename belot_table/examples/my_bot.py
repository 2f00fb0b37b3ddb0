"""A Belot bot to start from. Try it with: belot match my_bot.py:MyBot novice"""

from belot_table import Bid, View
from belot_table.bots import Bot, card_points, card_strength, winning_card


class MyBot(Bot):
    def bid(self, view: View) -> str:
        """Name a suit in which we hold the jack and two more cards."""
        for card in view.hand:
            length = sum(other.suit == card.suit for other in view.hand)
            if card.rank == "J" and length >= 3 and Bid(card.suit) in view.legal_moves:
                return Bid(card.suit)
        return "pass"

    def play(self, view: View) -> str:
        """Beat the trick with the weakest card that can, or else play the cheapest one."""
        contract, legal = view.contract, view.legal_moves
        winners = [card for card in legal if winning_card(contract, [*view.trick, card]) == card]
        if view.trick and winners:
            return min(winners, key=lambda card: card_strength(contract, card))
        return min(legal, key=lambda card: card_points(contract, card))
