"""Read a request of the line protocol into the `View` that a built-in bot decides from.

Another program's table wrote the request, so all that is used of it is checked. The NamedTuples
here declare the keys that are read. Other keys are ignored, and so are the events that no built-in
bot looks at.
"""

import json
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from ...rules.options import ARENA, Rules, as_rules, option_name
from ...support.errors import BelotError, quoted
from ...support.json_data import ReadAs, structure
from ...table import events as ev
from ...table.notation.cards import Card
from ...table.notation.points import ZERO, Pair, as_pair, checked_points
from ...table.notation.words import CONTRACTS, KINDS, Bid, Claim, Seat, Suit, Team
from ...table.records import Declaration
from ...table.view import View
from .protocol import PROTOCOL

_T = TypeVar("_T")
_NO_CAUSE: Any = None


def read_request(line: bytes) -> tuple[View | None, int | None]:
    """Return the request's view (None for `hello`) and its seed, or raise a `BelotError`."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BelotError(f"the request can't be read: {error}") from None
    header = _read(message, _Header)
    if header.protocol != PROTOCOL:
        raise BelotError(f"this bot speaks protocol {PROTOCOL}")
    if header.type == "hello":
        return None, header.seed
    if header.type == "bid":
        return _view_of(_read(message, _BidRequest)), header.seed
    return _view_of(_read(message, _PlayRequest)), header.seed


def _read(data: object, fields: type[_T]) -> _T:
    return structure(data, fields, "the request", extra_keys=True)


def _read_rules(given: str | dict[str, str | bool | int]) -> Rules:
    if isinstance(given, str):
        return as_rules(given)
    return ARENA.replace(**{option_name(name): value for name, value in given.items()})


def _declaration_kind(claim: Claim) -> Claim:
    if claim not in KINDS:
        raise BelotError(f"{quoted(claim)} is not a kind of declaration")
    return claim


def _read_event(record: dict[str, Any]) -> ev.Event | None:
    """Return the event, or None if no built-in bot looks at events of its type."""
    match _read(record, _AnyEvent).event:
        case "bid_made":
            return ev.BidMade(*_read(record, _BidMade))
        case "contract_set":
            contract = _read(record, _ContractSet)
            if contract.contract not in CONTRACTS or contract.multiplier not in (1, 2, 4):
                raise BelotError("contract_set needs a contract, and a multiplier of 1, 2 or 4")
            return ev.ContractSet(*contract)
        case "card_played":
            return ev.CardPlayed(*_read(record, _CardPlayed))
        case "declaration_announced":
            return ev.DeclarationAnnounced(1, *_read(record, _DeclarationAnnounced))
        case "belot_announced":
            return ev.BelotAnnounced(*_read(record, _BelotAnnounced), _NO_CAUSE)
        case "declarations_compared":
            compared = _read(record, _DeclarationsCompared)
            shown = tuple(Declaration(*fields, False, 0) for fields in compared.declarations)
            return ev.DeclarationsCompared(1, shown, compared.points, (), ())
    return None


_Pair = Annotated[Pair, ReadAs(dict[Team, int] | list[int], as_pair)]
_Kind = Annotated[Claim, ReadAs(Claim, _declaration_kind)]


class _AnyEvent(NamedTuple):
    event: str


class _BidMade(NamedTuple):
    seat: Seat
    bid: Bid


class _ContractSet(NamedTuple):
    contract: Bid
    declarer: Seat
    multiplier: int


class _CardPlayed(NamedTuple):
    trick: int
    seat: Seat
    card: Card


class _DeclarationAnnounced(NamedTuple):
    seat: Seat
    kind: _Kind


class _BelotAnnounced(NamedTuple):
    trick: int
    seat: Seat
    suit: Suit


class _ShownDeclaration(NamedTuple):
    seat: Seat
    kind: _Kind
    cards: tuple[Card, ...]


class _DeclarationsCompared(NamedTuple):
    declarations: list[_ShownDeclaration]
    points: _Pair


class _ViewFields(NamedTuple):
    seat: Seat
    dealer: Seat
    hand: list[Card]
    events: list[Annotated[ev.Event | None, ReadAs(dict[str, Any], _read_event)]]
    score: _Pair = ZERO
    hanging: Annotated[int, ReadAs(int, checked_points)] = 0
    rules: Annotated[Rules, ReadAs(str | dict[str, str | bool | int], _read_rules)] = ARENA
    house_rules: tuple[str, ...] = ()
    usual_duties: bool = True
    usual_belots: bool = True
    usual_declarations: bool = True


class _Header(NamedTuple):
    type: Literal["hello", "bid", "play"]
    protocol: int = PROTOCOL
    seed: Annotated[int, ReadAs(str, int)] | int | None = None


class _BidRequest(NamedTuple):
    legal: frozenset[Bid]
    view: _ViewFields


class _PlayRequest(NamedTuple):
    legal: frozenset[Card]
    view: _ViewFields


def _view_of(request: _BidRequest | _PlayRequest) -> View:
    fields, is_play = request.view, isinstance(request, _PlayRequest)
    events = tuple(filter(None, fields.events))
    contract = next((event for event in events if isinstance(event, ev.ContractSet)), None)
    if is_play != (contract is not None):
        raise BelotError("the events must hold contract_set in a play request, and only then")
    legal: list[Bid | Card] = list(request.legal)
    must_have_pass = fields.usual_duties and not is_play
    if not legal or (must_have_pass and Bid.PASS not in legal):
        raise BelotError("legal must list the moves, with pass among the calls")
    played = [event for event in events if isinstance(event, ev.CardPlayed)]
    return View(
        fields.seat,
        tuple(sorted(fields.hand, key=lambda card: card.code)),
        tuple(sorted(legal, key=lambda move: move.code)),
        fields.dealer,
        tuple(event for event in events if isinstance(event, ev.BidMade)),
        contract,
        tuple(played[len(played) // 4 * 4 :]),
        fields.score,
        fields.hanging,
        fields.rules,
        events,
        fields.house_rules,
        fields.usual_duties,
        fields.usual_belots,
        fields.usual_declarations,
    )
