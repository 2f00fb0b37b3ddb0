"""`HouseRule` lets users change what is legal, the score, the match's end and the next dealer.

The functions below it call a house rule's methods for the table, and check what they return.
"""

from collections.abc import Iterable, Sequence

from attrs import evolve

from ...support.errors import HouseRuleError, quoted
from .. import events as ev
from ..notation.cards import Card, mask_of
from ..notation.points import Pair
from ..notation.words import Bid, Seat, Team
from ..sheet import Amendment, Sheet
from ..view import View
from .base import Listener, Spoken

_WITHOUT_CARDS: set[type[ev.Event]] = {
    *(ev.DealStarted, ev.BidMade, ev.MoveAllowed, ev.ContractSet),
    *(ev.BonusAwarded, ev.DealScored, ev.MatchWon),
}
"""A deal that is known only by its figures gives no events but these."""


class HouseRule(Listener):
    """A HouseRule is a listener that may also override the five methods below.

    Each is given the ruling so far, by the options and by any earlier house rule, and returns the
    one that stands.

    >>> from belot_table import Deal
    >>> class NoAllTrumps(HouseRule):
    ...     def legal_calls(self, view):
    ...         return [call for call in view.legal_moves if call != "all-trumps"]
    >>> Deal(seed=7, house_rules=[NoAllTrumps]).why_illegal("all-trumps").reason
    IllegalReason.HOUSE_RULE
    """

    def legal_calls(self, view: View) -> Iterable[str]:
        """Return the calls that the seat in turn may make."""
        return view.legal_moves

    def legal_cards(self, view: View) -> Iterable[str]:
        """Return the cards that the seat in turn may play: at least one of `view.hand`."""
        return view.legal_moves

    def score_sheet(self, sheet: Sheet) -> Sheet:
        """Return a played deal's sheet. Change it with `sheet.plus` or `sheet.replace`."""
        return sheet

    def match_winner(self, sheet: Sheet, score: Pair, winner: Team | None) -> Team | str | None:
        """Return the match's winner, or None to play on. `score` includes this played deal."""
        return winner

    def next_dealer(self, result: ev.DealScored, dealer: Seat, following: Seat) -> Seat | str:
        """Return who deals after the deal that `dealer` dealt. That is `following` so far."""
        return following


def overriding(listeners: Iterable[Listener], *methods: str) -> list[HouseRule]:
    """Return the house rules among the listeners that override any of these methods."""
    return [
        listener
        for listener in listeners
        if isinstance(listener, HouseRule)
        and any(getattr(type(listener), name) is not getattr(HouseRule, name) for name in methods)
    ]


def hears_the_play(rule: Listener) -> bool:
    """Tell whether the rule listens for an event that a deal without cards does not give."""
    kinds: tuple[type[ev.Event], ...] = (*ev.EVENT_TYPES.values(), Spoken)
    heard = {kind for kind in kinds if hasattr(rule, f"on_{kind.event}")}
    return bool(heard - _WITHOUT_CARDS)


def name_of(rule: Listener) -> str:
    return type(rule).__name__


def allowed_by(rule: HouseRule, view: View, calls: Sequence[Bid]) -> int:
    """Return the mask of the moves that the rule allows. Its calls must be among `calls`."""
    method, kind = ("legal_cards", Card) if view.contract else ("legal_calls", Bid)
    answer = getattr(rule, method)(view)
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise _wrong(rule, method, answer, "a list of moves")
    moves: list[Bid | Card] = [kind(move) for move in answer]
    possible = view.hand if view.contract else calls
    if not moves or not set(moves) <= set(possible):
        raise _wrong(rule, method, " ".join(moves), f"one or more of {' '.join(possible)}")
    return mask_of(moves)


def amended(sheets: Sequence[Sheet], rule: HouseRule) -> list[Sheet] | None:
    """Apply the rule to each sheet that a deal may have, or return None if the results differ.

    A played deal has one sheet. Totals may have two, since they don't tell who took the last ten.
    """
    answers = []
    for sheet in sheets:
        answer = rule.score_sheet(sheet)
        if not isinstance(answer, Sheet):
            raise _wrong(rule, "score_sheet", answer, "a sheet")
        if answer != sheet:
            change = Amendment(name_of(rule), sheet.outcome, sheet.points, sheet.hanging)
            answer = evolve(answer, amendments=(*sheet.amendments, change))
        answers.append(answer)
    results = {(sheet.outcome, sheet.points, sheet.hanging) for sheet in answers}
    return answers if len(results) == 1 else None


def winners_by(
    rule: HouseRule, sheets: Sequence[Sheet], score: Pair, winner: Team | None
) -> set[Team | None]:
    """Return the rule's answer on who has won the match, for each sheet that the deal may have."""
    winners = set()
    for sheet in sheets:
        answer = rule.match_winner(sheet, score, winner)
        if not (answer is None or isinstance(answer, str)):
            raise _wrong(rule, "match_winner", answer, "a team or None")
        winners.add(None if answer is None else Team(answer))
    return winners


def dealer_after(listeners: Iterable[Listener], result: ev.DealScored, dealer: Seat) -> Seat:
    """Return the next dealer: the next seat, unless a house rule names another."""
    following = dealer.next
    for rule in overriding(listeners, "next_dealer"):
        answer = rule.next_dealer(result, dealer, following)
        if not isinstance(answer, str):
            raise _wrong(rule, "next_dealer", answer, "a seat")
        following = Seat(answer)
    return following


def _wrong(rule: HouseRule, method: str, answer: object, wanted: str) -> HouseRuleError:
    return HouseRuleError(f"{name_of(rule)}.{method} returned {quoted(answer)}; return {wanted}")
