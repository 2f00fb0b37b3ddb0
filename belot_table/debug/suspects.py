"""What the deals that another program gets wrong have in common."""

import itertools
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import frozen

from ..rules.cards import NO_TRUMPS
from ..table import events as ev
from ..table.deal import Deal
from ..table.moves import IllegalMove
from ..table.names import bid_name

Traits = tuple[str, ...]
_FEWEST_DEALS = 3
_LEAST_LIFT = 3
"""How many times as common a suspect must be among the faulty deals as among the sound ones."""
_SECOND_TRAIT_COST = 0.05
_MOST_SUSPECTS = 3


@frozen
class Suspect:
    """One or two traits of a deal, and how many faulty and sound deals have them."""

    traits: Traits
    faulty: int
    sound: int


def traits_of(deal: Deal, illegal: IllegalMove | None) -> Traits:
    found = {trait for event in deal.events for trait in _traits(event)}
    if illegal:
        found.add(f"a move that is refused ({illegal.reason})")
    return tuple(sorted(map(sys.intern, found)))


def _traits(event: ev.Event) -> Iterator[str]:
    match event:
        case ev.ContractSet():
            yield "a suit contract" if event.contract.code < NO_TRUMPS else bid_name(event.contract)
            if event.multiplier > 1:
                yield from ("a contra", "a recontra")[: event.multiplier // 2]
        case ev.BelotAnnounced():
            yield "a belot"
            yield f"a belot with the {'queen' if event.cause.card.rank == 'Q' else 'king'} first"
            yield f"a belot whose first card {event.cause.manner}"
            yield f"a belot {'in' if event.trick == 1 else 'after'} the first trick"
        case ev.BelotLost():
            yield f"a lost belot ({event.reason})"
        case ev.ClaimRefused():
            yield f"a refused claim ({event.reason})"
        case ev.DeclarationAnnounced():
            yield from ("a declaration", f"a {event.kind}")
        case ev.DeclarationsCompared():
            yield from (f"a comparison decided by `{line}`" for line in event.decided_by)
            for team, counts in (("scores", True), ("loses", False)):
                if sum(each.counts is counts for each in event.declarations) > 1:
                    yield f"a team that {team} several declarations"
        case ev.DealScored():
            yield f"the outcome `{event.outcome}`"
            if sheet := event.cause:
                yield from (f"a raw total that ends in {raw % 10}" for raw in event.raw)
                if any(sheet.capot):
                    yield "a capot"
                if sheet.hanging_before:
                    yield "points hanging from before"
        case ev.MatchWon():
            yield "the end of the match"


def suspects(faulty: Iterable[Traits], sound: Iterable[Traits]) -> Iterator[Suspect]:
    """The traits that best part the faulty deals from the sound, and then those that are left."""
    left, others = Counter(faulty), Counter(sound)
    in_sound = _count(others)
    for _ in range(_MOST_SUSPECTS):
        found = [
            Suspect(traits, hits, in_sound[traits])
            for traits, hits in sorted(_count(left).items())
            if hits >= _FEWEST_DEALS
            and hits * others.total() >= _LEAST_LIFT * in_sound[traits] * left.total()
        ]
        if not found:
            return
        best = max(found, key=lambda suspect: _merit(suspect, left.total()))
        yield best
        left = Counter({deal: n for deal, n in left.items() if not {*best.traits} <= {*deal}})


def _count(deals: Counter[Traits]) -> Counter[Traits]:
    counts = Counter[Traits]()
    for deal, number in deals.items():
        for traits in (*itertools.combinations(deal, 1), *itertools.combinations(deal, 2)):
            counts[traits] += number
    return counts


def _merit(suspect: Suspect, all_faulty: int) -> float:
    """The F1 score of the traits as a test for a faulty deal."""
    score = 2 * suspect.faulty / (all_faulty + suspect.faulty + suspect.sound)
    return score * (1 - _SECOND_TRAIT_COST * len(suspect.traits[1:]))
