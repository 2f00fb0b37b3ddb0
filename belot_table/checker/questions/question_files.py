"""Read the questions in a JSON file, for `belot check-rules --ask`.

The file may hold questions that a developer wrote, or any part of a verdict that has questions in
it. Each question's deal is replayed, and one that is illegal or disagrees with the question's other
fields is refused with its line.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...rules.options import Rules, options_of
from ...scenario.formats import encoding_of
from ...scenario.places import Place, ScenarioError
from ...support.errors import BelotError, printable, quoted, unknown
from ...support.json_data import structure
from ...table.deal import Deal
from ...table.notation.cards import Card, mask_of
from ...table.notation.moves import IllegalMove, Move
from ...table.notation.points import Pair
from ...table.notation.words import SEATS, Bid, Seat
from .kinds import TYPES, Question, Score
from .positions import Position
from .program import line_of

_KINDS: dict[str, type[Question]] = {kind.type: kind for kind in TYPES}
_START = re.compile(r"\S")


class _Score(NamedTuple):
    NS: int
    EW: int


class _WrittenDeal(NamedTuple):
    dealer: Seat
    hands: dict[Seat, list[Card]]
    bids: list[Bid]
    tricks: tuple[list[Card], ...] = ()
    score: _Score = _Score(0, 0)
    hanging: int = 0


class Written(NamedTuple):
    """A Written is one question as the file has it, before it is checked."""

    place: Place
    message: Any
    rules: Rules | None
    """These are the rules of the verdict that the question stands in, if any."""

    def question(self, rules: Rules) -> Question:
        try:
            return _question(self.message, rules)
        except BelotError as error:
            raise ScenarioError(self.place, str(error)) from None


def written_in(data: bytes, file: str) -> list[Written]:
    """Find the questions in JSON values that are questions, examples, differences or verdicts."""
    text = data.decode(encoding_of(data), "replace")
    found: list[Written] = []
    decoder, end, line, counted = json.JSONDecoder(), 0, 1, 0
    while start := _START.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        place = Place(file, line)
        try:
            value, end = decoder.raw_decode(text, start.start())
            found += _unwrapped(value, place, None)
        except json.JSONDecodeError as error:
            reason = f"this is not JSON ({error.msg}); give a question as `example.question` has it"
            raise ScenarioError(Place(file, error.lineno, error.colno), reason) from None
        except BelotError as error:
            raise ScenarioError(place, str(error)) from None
        except (RecursionError, ValueError):
            raise ScenarioError(place, "this is too deep or too long for a question") from None
    if not found:
        raise ScenarioError(Place(file), "there is no question to ask, and no difference with one")
    return found


def _unwrapped(value: Any, place: Place, rules: Rules | None) -> Iterator[Written]:
    keys = value if isinstance(value, dict) else {}
    if isinstance(value, list):
        for item in value:
            yield from _unwrapped(item, place, rules)
    elif "differences" in keys:
        named = keys.get("judged_by", keys.get("rules"))
        rules = Rules.parse(named) if isinstance(named, str) else None
        yield from _unwrapped(keys["differences"], place, rules)
        if stopped_at := keys.get("stopped_at") or _stop_of_an_earlier_release(keys):
            yield Written(place, stopped_at, rules)
    elif "example" in keys:
        yield from _unwrapped(keys["example"], place, rules)
    else:
        inner = keys.get("question")
        yield Written(place, inner if isinstance(inner, dict) else value, rules)


def _stop_of_an_earlier_release(verdict: dict[str, Any]) -> Any:
    """Migrate a verdict that was saved without `stopped_at`, when only `error` had the question."""
    _, start, rest = str(verdict.get("error")).partition('{"type":')
    return json.JSONDecoder().raw_decode(start + rest)[0] if start else None


def _question(message: Any, rules: Rules) -> Question:
    if not (isinstance(message, dict) and "type" in message and "deal" in message):
        raise BelotError(
            f"{quoted(line_of(message))} is not a question; "
            "give an object with `type` and `deal`, as `example.question` of check-rules has it"
        )
    if (kind := _KINDS.get(str(message["type"]))) is None:
        raise unknown("type of question", message["type"], _KINDS)
    at, deal = _position(message["deal"], rules)
    _check_cut(kind.type, at, deal)
    question = Score.of(at, options_of(rules)) if kind is Score else kind(at)
    fields = json.loads(line_of(question.message()))
    for key, given in message.items():
        if key not in fields:
            raise unknown("key of this question", key, fields)
        if key == "hand" and isinstance(given, list):
            given, fields[key] = sorted(given, key=str), sorted(fields[key])
        if key != "deal" and given != fields[key]:
            raise BelotError(
                f"`{key}` is {printable(line_of(given)[:200])}, but under {rules} its `deal` gives "
                f"{line_of(fields[key])}; mend either, or leave `{key}` out to have it worked out"
            )
    return question


def _position(data: Any, rules: Rules) -> tuple[Position, Deal]:
    # The deal is checked under its key, so that an error's path starts with `deal`.
    written = structure({"deal": data}, dict[str, _WrittenDeal])["deal"]
    if any(len(trick) != 4 for trick in written.tricks[:-1]):
        raise BelotError("each of `tricks` but the last must have four cards")
    calls, cards = written.bids, [card for trick in written.tricks for card in trick]
    # Where the auction is not what is asked, a recontra may come with or without its passes.
    ends = rules.recontra_ends_auction
    if Bid.RECONTRA in calls and cards:
        ends = calls[-1] is Bid.RECONTRA
    deal = Deal(
        written.hands,
        dealer=written.dealer,
        score=Pair(*written.score),
        hanging=written.hanging,
        rules=rules.replace(recontra_ends_auction=ends),
    )
    script: list[Bid | Card] = [*calls, *cards]
    for number, move in enumerate(script):
        try:
            deal.push(Move(move))
        except IllegalMove as error:
            played = number - len(calls)
            where = f"call {number + 1}" if played < 0 else f"trick {played // 4 + 1}"
            raise BelotError(f"under {rules}, the deal is illegal at {where}: {error}") from None
    hands = tuple(mask_of(deal.dealt[seat]) for seat in SEATS)
    moves = tuple(call.code for call in calls), tuple(card.code for card in cards)
    return Position(deal.dealer.code, hands, *moves, deal.score, deal.hanging), deal


def _check_cut(kind: str, at: Position, deal: Deal) -> None:
    whole = len(at.cards) == 32, "has all eight tricks"
    fits, wanted = {
        "calls": (not at.cards, "has no card played"),
        "trick": (at.cards and not at.table, "ends with a whole trick"),
        "cards": (deal.contract and deal.turn, "has a contract, and a card still to play"),
        "bonuses": whole,
        "score": whole,
    }.get(kind, (True, ""))
    if not fits:
        raise BelotError(f"a `{kind}` question needs a deal that {wanted}")
