"""House rules that change the rules themselves, and the checks on what they answer."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from ...errors import BelotError, quoted
from ...notation.cards import Card, mask_of
from ...notation.points import Pair
from ...notation.words import Bid, Team
from .. import events as ev
from ..sheet import Amendment, Sheet
from ..view import View
from .base import Listener, names_used

_WITHOUT_CARDS: set[type[ev.Event]] = {
    *(ev.DealStarted, ev.BidMade, ev.MoveAllowed, ev.ContractSet),
    *(ev.BonusAwarded, ev.DealScored, ev.MatchWon),
}
_LUMPED_ITEMS = {"cards", "last_ten"}
"""Totals give only their sum."""


class HouseRule(Listener):
    """A listener that may also override these methods. Each is given the ruling so far, by the
    options and by any earlier house rule, and returns the one that stands."""

    def legal_calls(self, view: View) -> Iterable[str]:
        """For the seat in turn."""
        return view.legal_moves

    def legal_cards(self, view: View) -> Iterable[str]:
        """For the seat in turn: at least one of `view.hand`."""
        return view.legal_moves

    def score_sheet(self, sheet: Sheet) -> Sheet:
        """For a played deal. Change it with `sheet.plus` or `sheet.replace`."""
        return sheet

    def match_winner(self, sheet: Sheet, score: Pair, winner: Team | None) -> Team | str | None:
        """After a played deal, whose points are in `score`. None plays on."""
        return winner


def overriding(listeners: Iterable[Listener], *methods: str) -> list[HouseRule]:
    return [
        each
        for each in listeners
        if isinstance(each, HouseRule)
        and any(getattr(type(each), name) is not getattr(HouseRule, name) for name in methods)
    ]


def needs_the_play(rule: Listener) -> bool:
    """Whether it hears an event, or reads an item of the sheet, that totals don't give."""
    heard = {kind for kind in ev.EVENT_TYPES.values() if hasattr(rule, f"on_{kind.event}")}
    scores = overriding([rule], "score_sheet", "match_winner")
    return bool(heard - _WITHOUT_CARDS or (scores and names_used(type(rule)) & _LUMPED_ITEMS))


def name_of(rule: Listener) -> str:
    return type(rule).__name__


def allowed_by(rule: HouseRule, view: View, calls: Sequence[Bid]) -> int:
    """The set of moves. In the auction, it must lie within `calls`."""
    method, kind = ("legal_cards", Card) if view.contract else ("legal_calls", Bid)
    answer = getattr(rule, method)(view)
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise _wrong(rule, method, answer, "a list of moves")
    moves: list[Bid | Card] = [kind(move) for move in answer]
    possible = view.hand if view.contract else calls
    if not moves or not set(moves) <= set(possible):
        raise _wrong(rule, method, " ".join(moves), f"one or more of {' '.join(possible)}")
    return mask_of(moves)


def amended(sheet: Sheet, rules: Sequence[HouseRule]) -> Sheet:
    for rule in rules:
        answer = rule.score_sheet(sheet)
        if not isinstance(answer, Sheet):
            raise _wrong(rule, "score_sheet", answer, "a sheet")
        if answer != sheet:
            change = Amendment(name_of(rule), sheet.outcome, sheet.points, sheet.hanging)
            sheet = evolve(answer, amendments=(*sheet.amendments, change))
    return sheet


def winner_by(
    rules: Sequence[HouseRule], sheet: Sheet, score: Pair, winner: Team | None
) -> tuple[Team | None, str | None]:
    """The winner, and the last rule to change it."""
    changer = None
    for rule in rules:
        answer = rule.match_winner(sheet, score, winner)
        if not (answer is None or isinstance(answer, str)):
            raise _wrong(rule, "match_winner", answer, "a team or None")
        if answer != winner:
            winner, changer = None if answer is None else Team(answer), name_of(rule)
    return winner, changer


def _wrong(rule: HouseRule, method: str, answer: object, wanted: str) -> BelotError:
    return BelotError(f"{name_of(rule)}.{method} returned {quoted(answer)}; return {wanted}")
