"""The types of the messages that outside bots and adapters exchange, for the TypeScript only.

An adapter is the program through which `belot check-rules` puts questions to another Belot engine.
A figure is one key of its reply, such as `legal` or `points`. Nothing is checked against these
types at run time.
"""

from typing import Any, Literal, TypedDict

from ..checker.questions import kinds
from ..checker.questions.scope import FEATURES
from ..table.notation.cards import Card
from ..table.notation.points import Pair
from ..table.notation.words import Bid, Outcome, Seat, Team
from .messages import TableCard, View

_typed_dict: Any = TypedDict
_literal: Any = Literal
_list: Any = list
"""These aliases hide from mypy the types that are built at run time, which it can't follow."""


class Hello(TypedDict):
    """Hello is the first line that a bot or an adapter gets."""

    type: Literal["hello"]
    protocol: Literal[1]


class BotGreeting(TypedDict, total=False):
    name: str
    warm_up: float


class BidRequest(TypedDict):
    type: Literal["bid"]
    legal: list[Bid]
    seed: int
    view: View


class PlayRequest(TypedDict):
    type: Literal["play"]
    legal: list[Card]
    seed: int
    view: View


class BotAnswer(TypedDict):
    move: str


class BotRefusal(TypedDict):
    """`belot bot` gives this answer to a request that it can't use."""

    error: str


class AllHands(TypedDict):
    S: list[Card]
    E: list[Card]
    N: list[Card]
    W: list[Card]


class DealSoFar(TypedDict):
    dealer: Seat
    score: Pair
    hanging: int
    hands: AllHands
    bids: list[Bid]
    tricks: list[list[Card]]


AdapterGreeting = _typed_dict(
    "AdapterGreeting",
    {
        **BotGreeting.__annotations__,
        "asks": _list[_literal[tuple(kind.type for kind in kinds.TYPES)]],
        "lacks": _list[_literal[FEATURES]],
    },
    total=False,
)
_TRICK = {"contract": Bid, "trick": list[TableCard]}
_QUESTION_FIELDS: dict[type[kinds.Question], dict[str, Any]] = {
    kinds.Calls: {"dealer": Seat, "bids": list[Bid], "seat": Seat},
    kinds.TrickWinner: _TRICK,
    kinds.Cards: {"seat": Seat, "hand": list[Card], **_TRICK},
    kinds.Score: {"contract": Bid, "declarer": Seat, "multiplier": int, "capot": Team | None}
    | dict.fromkeys(("cards", "declarations", "belots", "score"), Pair)
    | {"hanging": int},
}
_NOBODY = Literal["none"] | None
_FIGURE_TYPES: dict[str, Any] = {
    "calls.legal": list[Bid],
    "cards.legal": list[Card],
    "trick.winner": Seat,
    "trick.points": int,
    "contract": Bid,
    "declarer": Seat,
    "multiplier": int,
    "turn": Seat | _NOBODY,
    "outcome": Outcome,
    "hanging": int,
    **dict.fromkeys(("capot", "winner"), Team | _NOBODY),
    **dict.fromkeys(("cards", "declarations", "belots", "points", "score"), Pair),
}
"""A key is a figure's name, after the type of question where that makes a difference."""


def _question_and_reply(kind: type[kinds.Question]) -> tuple[type, type]:
    name = kind.type.capitalize()
    fields = {"type": _literal[kind.type], **_QUESTION_FIELDS.get(kind, {}), "deal": DealSoFar}
    figures = {
        key: _FIGURE_TYPES.get(f"{kind.type}.{key}") or _FIGURE_TYPES[key] for key in kind.figures
    }
    figures["refused"] = str
    return _typed_dict(f"{name}Question", fields), _typed_dict(f"{name}Reply", figures, total=False)


QUESTIONS = {kind.type: _question_and_reply(kind) for kind in kinds.TYPES}
"""Each `type` has the class of its question, and that of the reply."""
