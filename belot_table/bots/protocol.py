"""The line protocol's messages: one JSON object a line."""

import json
from typing import Any

from attrs import asdict

from ..table.errors import quoted
from ..table.events import Event, record_of
from ..table.view import View
from .base import Fault

PROTOCOL = 1
HELLO = json.dumps({"type": "hello", "protocol": PROTOCOL}).encode() + b"\n"


class RequestWriter:
    """Writes one seat's requests. Each repeats the deal's events, so it keeps their JSON."""

    def __init__(self) -> None:
        self._start: Event | None = None
        self._events: list[str] = []
        self._rules: dict[str, Any] = {}

    def request(self, view: View, seed: int) -> bytes:
        events, contract = view.events, view.contract
        if events[1] is not self._start or len(events) < len(self._events):
            self._start, self._events, self._rules = events[1], [], asdict(view.rules)
        for seq in range(len(self._events), len(events)):
            self._events.append(json.dumps(record_of(events[seq], seq)))
        message = {
            "type": "play" if contract else "bid",
            "legal": view.legal_moves,
            "seed": seed,
            "view": {
                "seat": view.seat,
                "hand": view.hand,
                "dealer": view.dealer,
                "contract": contract and contract.contract,
                "declarer": contract and contract.declarer,
                "multiplier": contract and contract.multiplier,
                "trick": [{"seat": each.seat, "card": each.card} for each in view.trick],
                "score": view.score._asdict(),
                "hanging": view.hanging,
                "rules": self._rules,
            },
        }
        unclosed = json.dumps(message).removesuffix("}}")
        return f'{unclosed}, "events": [{", ".join(self._events)}]}}}}\n'.encode()


def read_object(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Fault("rubbish", f"wrote {quoted(line.decode(errors='replace'))}, not a JSON object")
    return message


def read_answer(line: bytes) -> str:
    move = read_object(line).get("move")
    if not isinstance(move, str):
        text = quoted(line.decode(errors="replace"))
        raise Fault("rubbish", f'wrote {text}, not an answer such as {{"move": "KH"}}')
    return move
