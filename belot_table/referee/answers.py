"""The referee's answer to each type of request.

Nothing is kept between requests. Each brings the whole match as its `state`, which is a snapshot.
A `Step` is the answer to a request that changes the match: the new state, and the new events.
"""

import contextlib
import re
import secrets
from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from ..bots.base import BotError, choose
from ..bots.codes import NAMES
from ..bots.loader import load_bot
from ..bots.names import built_in_code
from ..bots.rng import seat_seed
from ..rules.options import Rules, as_rules, option_name, profile
from ..scenario.explanations.arithmetic import sheet_rows
from ..scenario.explanations.rulings import explain
from ..scenario.writer import as_data
from ..support.errors import NotationError, unknown
from ..support.language import _
from ..table.deal import Deal
from ..table.events import plain, record_of
from ..table.hands import read_hands, stream_key
from ..table.inspection import deal_count, last_deal
from ..table.listeners.base import Listener
from ..table.match import Match
from ..table.notation import citations
from ..table.notation.moves import Move, Words, is_lay_down, read_move_or_words
from ..table.notation.names import say
from ..table.notation.points import ZERO, as_pair, checked_points
from ..table.notation.words import SEATS, IllegalReason, Seat
from . import messages as m
from .messages import Reason, Refused

_VIEWERS: dict[str, Seat | None] = {**{str(seat): seat for seat in SEATS}, "spectator": None}
_LARGEST_EXACT = 2**53 - 1
"""JavaScript rounds a whole number that is larger than this."""
LONGEST_MOVE = 120
"""A move's length is limited because the state keeps its words, and must still fit in a line."""


@contextlib.contextmanager
def refusing(reason: Reason) -> Iterator[None]:
    """Turn bad input in the block into a refusal with this reason.

    The error's text goes to the client, so the block must look at no hidden card.
    """
    try:
        yield
    except (NotationError, BotError) as error:
        raise Refused(reason, str(error)) from None


@frozen
class Referee:
    """A Referee answers requests. Each public method is named after the `type` that it answers."""

    house_rules: tuple[type[Listener], ...] = ()

    def new(self, request: m.NewRequest) -> m.Step:
        with refusing(Reason.BAD_REQUEST):
            seed = _read_seed(request.get("seed"))
            match = Match(
                seed=seed,
                dealer=_first_dealer(request.get("dealer"), seed),
                rules=_read_rules(request.get("rules")),
                score=as_pair(request.get("score") or ZERO),
                hanging=checked_points(request.get("hanging") or 0),
                house_rules=self.house_rules,
            )
        return _start_next_deal(match, request.get("hands"))

    def next_deal(self, request: m.NextDealRequest) -> m.Step:
        match = self._restored(request["state"])
        if match.winner:
            raise Refused(Reason.MATCH_OVER, f"{match.winner} have won the match; start a new one")
        if (deal := last_deal(match)) and deal.turn:
            raise Refused(IllegalReason.WRONG_PHASE, "the deal is not over; finish it first")
        return _start_next_deal(match, request.get("hands"))

    def move(self, request: m.MoveRequest) -> m.Step:
        match, seat = self._restored(request["state"]), request["seat"]
        deal, move = _current_deal(match), _read_move(request["move"], seat)
        _refuse_if_illegal(deal, seat, move)
        seen = {name: len(deal.view(viewer).events) for name, viewer in _VIEWERS.items()}
        deal.push(evolve(move, seat=None) if isinstance(move, Move) else move)
        return _step(match, seen)

    def view(self, request: m.ViewRequest) -> m.ViewAnswer:
        match = self._restored(request["state"])
        view = _current_deal(match).view(request["seat"])
        return {
            **_standing(match),
            "view": view.as_json(),
            "legal": plain(view.legal_moves),
            "announcements": {card: [*claims] for card, claims in view.announcements.items()},
            "can_lay_down": view.can_lay_down,
            "rows": [_score_row(deal) for deal in match.deals if deal.result],
        }

    def why(self, request: m.WhyRequest) -> m.WhyAnswer:
        match, seat = self._restored(request["state"]), request["seat"]
        deal, number, last = _current_deal(match), request.get("deal"), deal_count(match)
        if number is not None and not 1 <= number <= last:
            raise Refused(Reason.BAD_REQUEST, f"`deal` must be from 1 to {last}")
        deal = deal if number is None else match.deals[number - 1]
        # A spectator may know only what all four seats may.
        readers = {seat} if seat else set(SEATS)
        rulings: list[m.Ruling] = [
            {"topic": r.topic, "ruling": r.headline, "causes": [*map(citations.plain, r.causes)]}
            for r in explain(deal)
            if readers.issubset(r.seen_by)
        ]
        rows = sheet_rows(deal.result) if deal.result else []
        return {
            "deal": number or last,
            "rulings": rulings,
            "sum": [
                {"item": item, "label": label, "points": pair._asdict()}
                for item, label, pair in rows
            ],
        }

    def bot(self, request: m.BotMoveRequest) -> m.BotMoveAnswer:
        with refusing(Reason.UNKNOWN_BOT):  # any other name would run a file of the asker's choice
            if built_in_code(request["bot"]) is None:
                raise unknown("built-in bot", request["bot"], NAMES)
        with refusing(Reason.BAD_REQUEST):
            key = stream_key(_read_seed(request.get("seed")) or 0, "bots")
        match = self._restored(request["state"])
        deal = _current_deal(match)
        if deal.turn is None:
            raise Refused(IllegalReason.WRONG_PHASE, "the deal is over, so no seat is in turn")
        # Nothing that the cards come from goes into the bot's seed.
        bot = load_bot(request["bot"], seed=seat_seed(key, deal_count(match), deal.turn.code))
        return {"seat": deal.turn, "move": str(choose(bot, deal))}

    def scenario(self, request: m.ScenarioRequest) -> m.ScenarioAnswer:
        match = self._restored(request["state"])
        _current_deal(match)
        return {"scenario": as_data(match)}

    def _restored(self, state: m.StateJson) -> Match:
        return Match.restore(state, house_rules=self.house_rules)


def _read_seed(given: m.Seed | None) -> int | None:
    if isinstance(given, str):
        if not re.fullmatch("-?[0-9]{1,100}", given):
            raise NotationError("`seed` must be a whole number, of at most 100 digits")
        return int(given)
    if given is not None and abs(given) > _LARGEST_EXACT:
        raise NotationError(
            f"a `seed` past {_LARGEST_EXACT} may have been rounded on its way; send it as text"
        )
    return given


def _first_dealer(given: str | None, seed: int | None) -> Seat:
    """Return the dealer that is named, or draw one: from the seed, if there is one."""
    if given != "random":
        return Seat.W if given is None else Seat(given)
    return secrets.choice(SEATS) if seed is None else SEATS[stream_key(seed, "dealer") % len(SEATS)]


def _score_row(deal: Deal) -> m.ScoreRow:
    bid, scored = deal.contract, deal.result
    assert scored
    return {
        "contract": bid.contract if bid else None,
        "declarer": bid.declarer if bid else None,
        "multiplier": bid.multiplier if bid else None,
        "outcome": scored.outcome,
        "points": scored.points._asdict(),
        "score": scored.score._asdict(),
        "hanging": scored.hanging,
    }


def _read_rules(given: str | dict[str, str | bool | int] | None) -> Rules:
    if not isinstance(given, dict):
        return as_rules("arena" if given is None else given)
    options = {option_name(key): value for key, value in given.items() if key != "profile"}
    return profile(str(given.get("profile", "arena"))).replace(**options)


def _read_move(text: str, seat: Seat) -> Move | Words | str:
    if len(text) > LONGEST_MOVE:
        raise Refused(Reason.BAD_MOVE, f"a move may have {LONGEST_MOVE} characters at most")
    if is_lay_down(text):
        return text
    with refusing(Reason.BAD_MOVE):
        is_words = text.lstrip().startswith(("(", "["))
        move = read_move_or_words(f"{seat}:{text}" if is_words else text)
    if move.seat not in (None, seat):
        raise Refused(Reason.BAD_MOVE, f"the move names {move.seat}, but `seat` is {seat}")
    return evolve(move, seat=seat)


def _refuse_if_illegal(deal: Deal, seat: Seat, move: Move | Words | str) -> None:
    """Refuse an illegal move.

    The table's full message speaks of the hand in turn, so any other seat gets only the cause.
    """
    if deal.turn not in (None, seat) and isinstance(move, str):
        reason, cause = IllegalReason.OUT_OF_TURN, say(_("it is {seat}'s turn"), seat=deal.turn)
        template = _("{seat} can't lay the hand down: {cause} ({reason}).")
        raise Refused(reason, say(template, seat=seat, cause=cause, reason=reason))
    if refusal := deal.why_illegal(move):
        raise Refused(refusal.reason, str(refusal) if seat is deal.turn else refusal.cause)


def _current_deal(match: Match) -> Deal:
    if (deal := last_deal(match)) is None:
        raise Refused(IllegalReason.WRONG_PHASE, "the match has no deal yet; ask for `next_deal`")
    return deal


def _start_next_deal(match: Match, given: m.Hands | None) -> m.Step:
    with refusing(Reason.BAD_REQUEST):
        hands = None if given is None else read_hands(given)
    match.next_deal(hands)
    return _step(match, dict.fromkeys(_VIEWERS, 0))


def _standing(match: Match) -> m.Standing:
    return {
        "turn": _current_deal(match).turn,
        "score": match.score._asdict(),
        "winner": match.winner,
    }


def _step(match: Match, seen: dict[str, int]) -> m.Step:
    """Return the new state and events. `seen` counts the events that each viewer had before."""
    events: Any = {}
    for name, viewer in _VIEWERS.items():
        visible = _current_deal(match).view(viewer).events
        events[name] = [record_of(visible[seq], seq) for seq in range(seen[name], len(visible))]
    return {**_standing(match), "events": events, "state": match.snapshot()}
