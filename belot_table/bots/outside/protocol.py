"""The table's side of the line protocol: write a bot's requests, and read its answers.

Each message is one JSON object on a line. docs/reference/writing-bots.md describes them.
"""

import functools
import json
from typing import Any

from ...support.errors import quoted
from ...table.events import CardsDealt, Event, record_of
from ...table.view import View, unchanging_json
from ..base import Fault

PROTOCOL = 1
_compact = json.JSONEncoder(separators=(",", ":")).encode
HELLO = json.dumps({"type": "hello", "protocol": PROTOCOL}).encode() + b"\n"


@functools.lru_cache(maxsize=4096)
def _without_seq(event: Event) -> str:
    """Return an event's JSON without its opening brace or `seq`. Most events recur often."""
    record = record_of(event, 0)
    del record["seq"]
    return _compact(record)[1:]


class RequestWriter:
    """A RequestWriter writes the requests for one seat.

    A request repeats most of the one before it, so the writer keeps those parts as JSON text.
    """

    def __init__(self) -> None:
        self._first_cards: Event | None = None
        self._events: list[str] = []
        self._contract: object = None
        self._lasting_fields = ""

    def request(self, view: View, seed: int) -> bytes:
        events, contract = view.events, view.contract
        cards = next(event for event in events if isinstance(event, CardsDealt))
        if cards is not self._first_cards or len(events) < len(self._events):
            self._first_cards, self._events = cards, []
        if not self._events or contract is not self._contract:
            self._contract, self._lasting_fields = contract, _compact(unchanging_json(view))[1:-1]
        for seq in range(len(self._events), len(events)):
            self._events.append(f'{{"seq":{seq},{_without_seq(events[seq])}')
        trick = ",".join([f'{{"seat":"{play.seat}","card":"{play.card}"}}' for play in view.trick])
        return (
            f'{{"type":"{"play" if contract else "bid"}","legal":{_json_list(view.legal_moves)},'
            f'"seed":{seed:d},"view":{{{self._lasting_fields},"hand":{_json_list(view.hand)},'
            f'"trick":[{trick}],"events":[{",".join(self._events)}]}}}}\n'
        ).encode()


def _json_list(moves: tuple[str, ...]) -> str:
    """Return cards or bids as a JSON list. Their names need no escaping."""
    return '["' + '","'.join(moves) + '"]' if moves else "[]"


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
