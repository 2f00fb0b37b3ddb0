"""The program that is asked, and the reading of its answers."""

import json
import math
from collections.abc import Callable
from typing import Any, Protocol

from ...bots.base import Fault
from ...bots.outside.bot import MOVE_TIME, OutsideBot
from ...bots.outside.protocol import read_object
from ...errors import BelotError, quoted
from ...notation.cards import Card
from ...notation.points import Pair
from ...notation.words import Bid, Outcome, Seat
from ...scenario.expectations import read_winner
from .kinds import Answer, Question

line_of = json.JSONEncoder(separators=(",", ":")).encode


class Program(Protocol):
    def reply(self, line: str) -> dict[str, Any]:
        """Raises a `Fault` if there is none. It may be asked again after that."""


class OutsideProgram:
    def __init__(self, command: str, seconds: float = MOVE_TIME) -> None:
        self.bot = OutsideBot(command, seconds)

    def reply(self, line: str) -> dict[str, Any]:
        try:
            return read_object(self.bot.exchange(f"{line}\n".encode()))
        except Fault:
            self.bot.close()
            raise


def _number(value: Any) -> int | float:
    """A fraction is a wrong figure, and is reported as one."""
    if isinstance(value, bool) or not math.isfinite(value):
        raise TypeError
    return int(value) if value == int(value) else float(value)


def _pair(value: Any) -> Pair:
    return Pair._make(_number(value[team]) for team in Pair._fields)


def _moves(kind: Callable[[str], Bid | Card]) -> Callable[[Any], object]:
    def read(value: Any) -> object:
        if not isinstance(value, list):
            raise TypeError
        return tuple(sorted(set(map(kind, value)), key=lambda move: move.code))

    return read


_PAIR = _pair, 'a pair such as {"NS": 0, "EW": 20}'
_READERS: dict[tuple[str, str], tuple[Callable[[Any], object], str]] = {
    ("calls", "legal"): (_moves(Bid), 'a list such as ["spades", "pass"]'),
    ("cards", "legal"): (_moves(Card), 'a list such as ["KH", "TS"]'),
    ("trick", "winner"): (Seat, "S, E, N or W"),
    ("bonuses", "declarations"): _PAIR,
    ("bonuses", "belots"): _PAIR,
    ("score", "outcome"): (Outcome, "made, inside or hanging"),
    ("score", "points"): _PAIR,
    ("score", "hanging"): (_number, "a number"),
    ("score", "score"): _PAIR,
    ("score", "winner"): (lambda value: read_winner(str(value)) or "none", "NS, EW or none"),
}


def answer_of(program: Program, question: Question) -> Answer:
    reply, answer = program.reply(line_of(question.message())), {}
    for figure in question.figures:
        key = question.type, figure
        # As in a scenario, null is an absent value, but as a match's winner it is nobody.
        if reply.get(figure) is not None or (figure in reply and key == ("score", "winner")):
            read, wanted = _READERS[key]
            try:
                answer[figure] = read(reply[figure])
            except (BelotError, TypeError, KeyError, OverflowError):
                given = quoted(line_of(reply[figure]))
                raise Fault("rubbish", f"gave {given} as `{figure}`, not {wanted}") from None
    return answer
