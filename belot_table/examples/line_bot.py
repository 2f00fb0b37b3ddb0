"""A bot that speaks the line protocol. Try: belot check-bot "cmd:python3 line_bot.py"."""

import json
import sys

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def bid(hand: list[str], legal: list[str]) -> str:
    """Name a suit in which we hold the jack and two more cards."""
    for letter, suit in SUITS.items():
        cards = [card for card in hand if card[1] == letter]
        if "J" + letter in cards and len(cards) >= 3 and suit in legal:
            return suit
    return "pass"


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            answer = {"name": "line bot"}
        elif message["type"] == "bid":
            answer = {"move": bid(message["view"]["hand"], message["legal"])}
        else:
            answer = {"move": message["legal"][0]}
        print(json.dumps(answer), flush=True)
