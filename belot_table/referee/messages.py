"""The types of the requests that `belot referee` takes, and of the answers that it gives.

Requests are checked against these types, and `belot schema --typescript` is made from them, so a
TypedDict's docstring is also a comment for the authors of apps. `Annotated[form, Class]` is a value
that Python holds as `form`, and that the TypeScript declares as the JSON of `Class`.
"""

from enum import StrEnum
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from ..rules.options import Rules
from ..table.events import Event
from ..table.notation.cards import Card
from ..table.notation.points import Pair
from ..table.notation.words import Bid, Claim, IllegalReason, Outcome, Seat, Team


class Reason(StrEnum):
    """A Reason says why a request is refused, when the cause is not an illegal move."""

    LINE_TOO_LONG = "line_too_long"
    BAD_JSON = "bad_json"
    BAD_REQUEST = "bad_request"
    BAD_STATE = "bad_state"
    BAD_MOVE = "bad_move"
    UNKNOWN_BOT = "unknown_bot"
    MATCH_OVER = "match_over"
    HOUSE_RULE_FAILED = "house_rule_failed"
    INTERNAL_ERROR = "internal_error"


class Refused(Exception):
    """A request is refused. A player may see the message, so it names no other hand."""

    def __init__(self, reason: Reason | IllegalReason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class State(TypedDict):
    """A State is a snapshot of a match. Store all of it as it is, and send it to no player."""

    format: Literal[1]


class Scenario(TypedDict):
    """A Scenario is a match in the form that `belot replay` reads. It holds every hand."""

    format: Literal[1]


OPAQUE = State, Scenario
"""These types have further keys, which an app should not look at."""
StateJson = Annotated[dict[str, Any], State]
PairJson = Annotated[dict[str, int], Pair]
Events = list[Annotated[dict[str, Any], Event]]
Seed = int | str
Hands = dict[Seat, str | list[Card]]


class Message(TypedDict):
    id: NotRequired[Any]


class NewRequest(Message):
    """This request starts a match, and deals.

    Give no `seed` when people play. Send a seed past 2^53 as text. With the `dealer` "random", the
    first dealer is drawn.
    """

    type: Literal["new"]
    rules: NotRequired[str | dict[str, str | bool | int] | None]
    seed: NotRequired[Seed | None]
    dealer: NotRequired[Annotated[str, Seat | Literal["random"]] | None]
    score: NotRequired[dict[Team, int] | None]
    hanging: NotRequired[int | None]
    hands: NotRequired[Hands | None]


class MoveRequest(Message):
    """The `move` is a call, `lay down`, or a card with any announcements, as in `KH(belot)`."""

    type: Literal["move"]
    state: StateJson
    seat: Seat
    move: str


class NextDealRequest(Message):
    type: Literal["next_deal"]
    state: StateJson
    hands: NotRequired[Hands | None]


class ViewRequest(Message):
    """This request asks what a seat may know. A `seat` of null is a spectator."""

    type: Literal["view"]
    state: StateJson
    seat: Seat | None


class WhyRequest(Message):
    """This request asks for the rulings that a seat may know, in the last deal or in the one with
    the number `deal`, from 1. A `seat` of null is a spectator."""

    type: Literal["why"]
    state: StateJson
    seat: Seat | None
    deal: NotRequired[int | None]


class BotMoveRequest(Message):
    """This request asks a built-in bot for the move of the seat in turn, and does not make it."""

    type: Literal["bot"]
    state: StateJson
    bot: str
    seed: NotRequired[Seed | None]


class ScenarioRequest(Message):
    type: Literal["scenario"]
    state: StateJson


class Standing(Message):
    turn: Seat | None
    score: PairJson
    winner: Team | None


class NewEvents(TypedDict):
    """Each list of events may be sent only to the seat or spectator that it is named after."""

    S: Events
    E: Events
    N: Events
    W: Events
    spectator: Events


class Step(Standing):
    """A Step answers a request that changes the match. Its `turn` is null between deals."""

    state: StateJson
    events: NewEvents


class TableCard(TypedDict):
    seat: Seat
    card: Card


class View(TypedDict):
    """A View is what one seat may know. `score` and `hanging` are the sheet before this deal."""

    seat: Seat | None
    dealer: Seat
    hand: list[Card]
    contract: Bid | None
    declarer: Seat | None
    multiplier: int | None
    trick: list[TableCard]
    score: PairJson
    hanging: int
    rules: Annotated[dict[str, Any], Rules]
    house_rules: list[str]
    usual_duties: bool
    usual_belots: bool
    usual_declarations: bool
    events: Events


class ScoreRow(TypedDict):
    """A ScoreRow is one finished deal on the score sheet. `score` and `hanging` are after it."""

    contract: Bid | None
    declarer: Seat | None
    multiplier: int | None
    outcome: Outcome
    points: PairJson
    score: PairJson
    hanging: int


class ViewAnswer(Standing):
    """The whole of this answer may be sent to the seat that it is for."""

    view: Annotated[dict[str, Any], View]
    legal: list[Bid | Card]
    announcements: dict[Card, list[Claim]]
    can_lay_down: bool
    rows: list[ScoreRow]


class Ruling(TypedDict):
    """A Ruling is one sentence on what counted or was lost, with the sentences that say why."""

    topic: str
    ruling: str
    causes: list[str]


class SumRow(TypedDict):
    """A SumRow is one line of a deal's sum. `item` is a fixed key, and `label` is for people."""

    item: str
    label: str
    points: PairJson


class WhyAnswer(Message):
    """The whole of this answer may be sent to the seat that it is for. `sum` is empty until the
    deal is over."""

    deal: int
    rulings: list[Ruling]
    sum: list[SumRow]


class BotMoveAnswer(Message):
    seat: Seat
    move: str


class ScenarioAnswer(Message):
    scenario: Annotated[dict[str, Any], Scenario]


class Problem(TypedDict):
    reason: Reason | IllegalReason
    message: str


class Refusal(Message):
    error: Problem


Answer = Step | ViewAnswer | WhyAnswer | BotMoveAnswer | ScenarioAnswer | Refusal
EXCHANGES: dict[str, tuple[type, type]] = {
    "new": (NewRequest, Step),
    "move": (MoveRequest, Step),
    "next_deal": (NextDealRequest, Step),
    "view": (ViewRequest, ViewAnswer),
    "why": (WhyRequest, WhyAnswer),
    "bot": (BotMoveRequest, BotMoveAnswer),
    "scenario": (ScenarioRequest, ScenarioAnswer),
}
"""Each `type` has the class of its request, and that of its answer unless it is refused."""
