"""Line up two replays of one script, and list the matters on which they rule differently.

Rulings are paired by what they are about, such as South's belot in hearts, and not by their places
in the logs. So a ruling that only moved is one disagreement, and an extra event disturbs no other.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, frozen

from ..scenario.runner import Replay
from ..table import events as ev
from ..table.deal import Deal
from ..table.inspection import is_laid_down, next_dealer, restarted, take
from ..table.notation.moves import IllegalMove, Move, Words
from ..table.notation.words import Bid, Outcome, Seat

_Event = TypeVar("_Event", bound=ev.Event)
_FACTS = (ev.CardsDealt, ev.BidMade, ev.HandLaidDown, ev.TrickWon, ev.MoveAllowed, ev.DealStarted)
"""These events follow from the script. The dealer and illegal moves are compared apart."""
_CLOSING = ("score", "match")
"""These matters are settled as the deal ends, so their time is not compared."""


class Effect(StrEnum):
    """An Effect says how much a disagreement matters. The weightiest comes first."""

    SCORE = "score"
    """It changes the points, or who wins."""
    PLAY = "play"
    """The sides can't go on with the same play: a move or the dealer differs."""
    RULING = "ruling"
    """The rulings differ, and the points do not, as far as the script goes."""
    TIMING = "timing"
    """The same ruling falls at another time."""
    CONSEQUENCE = "consequence"
    """It follows from another disagreement."""


class Matter(NamedTuple):
    """A Matter is what a ruling is about, such as `("belot", Seat.S, Suit.HEARTS)`."""

    about: str
    seat: Seat | None = None
    which: Any = None
    """The belot's suit, the declaration's or the claim's kind, the bonus's reason, or the name of
    any other event."""


@frozen
class Ruling:
    """A Ruling is what one side decided, and when."""

    decision: ev.Event | IllegalMove
    seq: int | None = None
    """The event's place in its side's log, or None if it is not in the log."""
    move: Move | Words | None = None
    """The call, card or words at which it fell."""
    trick: int | None = None
    """The trick of that move, or None in the auction."""
    time: tuple[int, int] = (0, 0)
    """This is (0, n) at the nth call, and (1, n) at the nth move of the play. The two are counted
    apart, since a `contract` line may stand for more calls on one side."""


@frozen
class Disagreement:
    """A Disagreement is one matter on which the sides differ. A side may have no ruling on it."""

    deal: int
    """The deal's number, from 1."""
    matter: Matter
    effect: Effect
    left: tuple[Ruling, ...]
    right: tuple[Ruling, ...]


_Pairs = dict[Matter, tuple[list[Ruling], list[Ruling]]]
"""This holds the left and the right side's rulings on each matter."""


def disagreements(left: Replay, right: Replay) -> list[Disagreement]:
    """Return all that the two replays rule differently, with the weightiest first.

    Nothing is compared after a refused move, another card, another dealer or the match's end, since
    the sides are then no longer playing the same game.
    """
    found: list[Disagreement] = []
    logged = [0, 0]
    for number, deals in enumerate(zip(left.match.deals, right.match.deals, strict=False), 1):
        if deals[0].dealer is not deals[1].dealer:
            found.append(_other_dealer(number, deals[0].dealer, deals[1].dealer))
            break
        refusals = [
            _refusal_in(deal, side) for deal, side in zip(deals, (left, right), strict=True)
        ]
        same_refusal = str(refusals[0]) == str(refusals[1])
        if deals[0].events != deals[1].events or not same_refusal:
            rulings = list(map(_rulings, deals, logged, refusals))
            found += (new := list(_in_one_deal(number, deals, *rulings)))
            if any(each.effect is Effect.PLAY for each in new):
                break
        if any(refusals) or deals[0].winner is not deals[1].winner:
            break
        logged = [count + len(deal.events) for count, deal in zip(logged, deals, strict=True)]
    else:
        if not (left.deal.turn or right.deal.turn or left.match.winner):
            dealers = next_dealer(left.match), next_dealer(right.match)
            if dealers[0] is not dealers[1]:
                found.append(_other_dealer(len(left.match.deals) + 1, *dealers))
    return sorted(found, key=_weight)


def _weight(found: Disagreement) -> tuple[int, int, tuple[int, int]]:
    first_time = min(ruling.time for ruling in (*found.left, *found.right))
    return list(Effect).index(found.effect), found.deal, first_time


def _other_dealer(deal: int, left: Seat, right: Seat) -> Disagreement:
    sides = ((Ruling(ev.DealStarted(dealer)),) for dealer in (left, right))
    return Disagreement(deal, Matter("dealer"), Effect.PLAY, *sides)


def _refusal_in(deal: Deal, side: Replay) -> IllegalMove | None:
    """Return the move that was refused in this deal. One after the match's end is in no deal."""
    after_the_match = deal.winner and len(side.scenario.deals) > len(side.match.deals)
    return side.illegal if deal is side.deal and not after_the_match else None


def _rulings(deal: Deal, logged: int, refusal: IllegalMove | None) -> list[Ruling]:
    """Return a deal's rulings. It is played again, to learn which move set off each of them."""
    again = restarted(deal)
    moments = [Ruling(event) for event in again.events]
    time, cards = (0, 0), 0
    for move in deal.moves:
        is_call = isinstance(move, Move) and isinstance(move.action, Bid)
        time, trick = _time_after(time, is_call), None if is_call else cards // 4 + 1
        cards += isinstance(move, Move) and not is_call
        take(again, move)
        moments += (Ruling(e, None, move, trick, time) for e in again.events[len(moments) :])
    rulings = [
        evolve(ruling, seq=seq)
        for seq, ruling in enumerate(moments, logged)
        if not isinstance(ruling.decision, _FACTS)
    ]
    if refusal:
        is_call = isinstance(refusal.move, Bid)
        trick = None if is_call or cards == 32 else cards // 4 + 1
        rulings.append(Ruling(refusal, trick=trick, time=_time_after(time, is_call)))
    return rulings


def _time_after(time: tuple[int, int], is_call: bool) -> tuple[int, int]:
    """Return the time of the move that follows the one at `time`."""
    return (time[0], time[1] + 1) if is_call or time[0] else (1, 1)


def _in_one_deal(
    number: int, deals: Sequence[Deal], left: list[Ruling], right: list[Ruling]
) -> Iterator[Disagreement]:
    """Yield the disagreements of one deal, up to the first move that the sides don't share."""
    stops = [r.time for r in (*left, *right) if isinstance(r.decision, IllegalMove)]
    if other := _other_card(deals, left, right):
        yield Disagreement(number, Matter("card"), Effect.PLAY, (other[0],), (other[1],))
        stops.append(other[0].time)
    pairs: _Pairs = {}
    for side, rulings in enumerate((left, right)):
        for ruling in rulings:
            is_refusal = isinstance(ruling.decision, IllegalMove)
            in_time = not stops or ruling.time < min(stops)
            in_time = in_time or (is_refusal and ruling.time == min(stops))
            if in_time and not isinstance(ruling.decision, ev.CardPlayed):
                pairs.setdefault(matter_of(ruling.decision), ([], []))[side].append(ruling)
    differing = {matter: pair for matter, pair in pairs.items() if _differ(matter, *pair)}
    is_over = not (stops or deals[0].turn or deals[1].turn)
    for matter, (ours, theirs) in differing.items():
        effect = _effect(matter, differing, deals, is_over)
        if matter.about not in ("belot", "declaration"):  # for these, the whole story is short
            ours, theirs = _without(ours, theirs), _without(theirs, ours)
        yield Disagreement(number, matter, effect, tuple(ours), tuple(theirs))


def _other_card(
    deals: Sequence[Deal], left: list[Ruling], right: list[Ruling]
) -> tuple[Ruling, Ruling] | None:
    """Return the first two cards that differ, as they may if a bot finishes the script.

    The order in which the table plays out a hand that is laid down does not matter.
    """
    if any(map(is_laid_down, deals)):
        return None
    cards = ([r for r in side if isinstance(r.decision, ev.CardPlayed)] for side in (left, right))
    pairs = zip(*cards, strict=False)
    return next(
        ((ours, theirs) for ours, theirs in pairs if ours.decision != theirs.decision), None
    )


def matter_of(decision: ev.Event | IllegalMove) -> Matter:
    """Return what an event or a refusal is about."""
    match decision:
        case IllegalMove():
            return Matter("illegal", decision.seat, decision.move)
        case ev.BelotAnnounced() | ev.BelotLost():
            return Matter("belot", decision.seat, decision.suit)
        case ev.DeclarationAnnounced() | ev.DeclarationWithheld():
            return Matter("declaration", decision.seat, decision.kind)
        case ev.ClaimRefused():
            return Matter("claim", decision.seat, decision.claim)
        case ev.BonusAwarded():
            return Matter("bonus", decision.seat, decision.reason)
        case ev.DeclarationsCompared():
            return Matter("comparison")
        case ev.ContractSet():
            return Matter("contract")
        case ev.DealScored():
            return Matter("score")
        case ev.MatchWon():
            return Matter("match")
    seat = getattr(decision, "seat", None)
    return Matter("event", seat if isinstance(seat, Seat) else None, decision.event)


def _content(ruling: Ruling) -> object:
    """Return what a ruling says, apart from its time and from what earlier deals have written."""
    event = ruling.decision
    if isinstance(event, IllegalMove):
        return event.move
    if isinstance(event, ev.DeclarationsCompared):
        return set(event.declarations), event.points, event.decided_by
    record = ev.record_of(event, 0)
    record.pop("trick", None)
    if isinstance(event, ev.DealScored | ev.MatchWon):
        del record["score"]
    if isinstance(event, ev.DealScored) and event.outcome is Outcome.PASSED:
        del record["hanging"]
    return record


def _without(rulings: list[Ruling], others: list[Ruling], *, timed: bool = True) -> list[Ruling]:
    """Return the rulings that have no equal among the others. Each of those serves only once."""

    def key(ruling: Ruling) -> object:
        return _content(ruling), timed and (ruling.time, getattr(ruling.decision, "trick", None))

    unused, alone = list(map(key, others)), []
    for ruling in rulings:
        if key(ruling) in unused:
            unused.remove(key(ruling))
        else:
            alone.append(ruling)
    return alone


def _same(left: list[Ruling], right: list[Ruling], *, timed: bool) -> bool:
    return len(left) == len(right) and not _without(left, right, timed=timed)


def _differ(matter: Matter, left: list[Ruling], right: list[Ruling]) -> bool:
    """Tell whether two sides' rulings on a matter differ. Empty comparisons never do."""
    comparisons = _events(ev.DeclarationsCompared, [*left, *right])
    if comparisons and not any(each.declarations or any(each.points) for each in comparisons):
        return False
    return not _same(left, right, timed=matter.about not in _CLOSING)


def _effect(matter: Matter, differing: _Pairs, deals: Sequence[Deal], is_over: bool) -> Effect:
    """Return the effect of one of the matters that differ in a deal."""
    left, right = differing[matter]
    if matter.about == "illegal":
        return Effect.PLAY
    if _same(left, right, timed=False):
        return Effect.TIMING
    if matter.about == "match":
        scores = {deal.result and deal.result.score for deal in deals}
        return Effect.CONSEQUENCE if len(scores) > 1 else Effect.SCORE
    if matter.about == "score":
        has_cause = deals[0].hanging != deals[1].hanging or any(
            _changes_points(other, differing, is_over) for other in differing
        )
        is_amended_alike = _amending_rules(left) == _amending_rules(right)
        return Effect.CONSEQUENCE if has_cause and is_amended_alike else Effect.SCORE
    if matter.about == "comparison" and left and right and _other_announcements(differing):
        return Effect.CONSEQUENCE
    return Effect.SCORE if _changes_points(matter, differing, is_over) else Effect.RULING


def _amending_rules(rulings: list[Ruling]) -> list[str]:
    """Return the names of the house rules that have changed what is written for a deal."""
    sheets = [scored.cause for scored in _events(ev.DealScored, rulings) if scored.cause]
    return [amendment.rule for sheet in sheets for amendment in sheet.amendments]


def _other_announcements(differing: _Pairs) -> list[Matter]:
    """Return the declarations that one side has announced and the other has not."""
    return [
        matter
        for matter, sides in differing.items()
        if len({len(_events(ev.DeclarationAnnounced, side)) for side in sides}) > 1
    ]


def _changes_points(matter: Matter, differing: _Pairs, is_over: bool) -> bool:
    """Tell whether the rulings on a matter give the teams other raw points.

    Until the deal is over, a side that has not ruled may yet give the same points.
    """
    if not (is_over or all(differing[matter])):
        return False
    if matter.about != "declaration":
        left, right = map(_worth, differing[matter])
        return left != right
    compared = differing.get(Matter("comparison"), ([], []))
    announced = _other_announcements(differing)
    if matter not in announced or _worth(compared[0]) == _worth(compared[1]):
        return False
    comparisons = _events(ev.DeclarationsCompared, itertools.chain(*compared))
    scoring = {
        Matter("declaration", shown.seat, shown.kind)
        for comparison in comparisons
        for shown in comparison.declarations
        if shown.counts
    }
    # If none of them scores, they have changed the points by making a tie.
    return matter in scoring or scoring.isdisjoint(announced)


def _worth(rulings: list[Ruling]) -> object:
    """Return a value that is equal for two sides whose rulings bring the same points."""
    return (
        len(_events(ev.BelotAnnounced, rulings)),
        sum(bonus.points for bonus in _events(ev.BonusAwarded, rulings)),
        [each.points for each in _events(ev.DeclarationsCompared, rulings) if any(each.points)],
    )


def _events(kind: type[_Event], rulings: Iterable[Ruling]) -> list[_Event]:
    return [ruling.decision for ruling in rulings if isinstance(ruling.decision, kind)]
