"""Add to a house rule's error the move at which it came, and a scenario that repeats it."""

import json
from collections.abc import Sequence

from ..support.errors import HouseRuleError
from .flow import Setup
from .notation.cards import Card
from .notation.moves import LaidDown, Move, Words, script_lines


def add_context(error: Exception, setup: Setup, moves: Sequence[Move | Words]) -> None:
    """Tell in the error where the deal stood. The last of `moves` is the one that failed.

    The scenario goes into a note and not into the message, since it shows all four hands.
    """
    if not setup.house_rules:
        return
    if isinstance(error, HouseRuleError):
        error.args = (f"{error}. {_moment(moves)}",)
    else:
        error.add_note(_moment(moves))
    if setup.totals is None:
        error.add_note(f"This scenario repeats it:\n{_scenario(setup, moves)}")


def _moment(moves: Sequence[Move | Words]) -> str:
    if not moves:
        return "It happened before the first call."
    cards = sum(isinstance(move, Move) and isinstance(move.action, Card) for move in moves[:-1])
    if isinstance(last := moves[-1], Move) and not isinstance(last.action, Card):
        return f"It happened at call {len(moves)}, {last}."
    return f"It happened at {last}, in trick {cards // 4 + 1}."


def _scenario(setup: Setup, moves: Sequence[Move | Words]) -> str:
    """Return the deal as one line of JSON, which is a scenario."""
    claim = next((move for move in moves if isinstance(move, LaidDown)), None)
    bids, tricks = script_lines(moves[: moves.index(claim)] if claim else moves)
    if claim:
        tricks.append("lay down(silent)" if claim.silent else "lay down")
    keys = {
        "rules": str(setup.rules),
        "house_rules": [rule.__name__ for rule in setup.house_rules if isinstance(rule, type)],
        "score": any(setup.score) and setup.score._asdict(),
        "hanging": setup.hanging,
        "dealer": setup.dealer,
        "hands": {seat: " ".join(cards) for seat, cards in setup.hands.items()},
        "bids": bids,
        "tricks": tricks,
    }
    return json.dumps({key: value for key, value in keys.items() if value})
