"""`diff` replays one scenario on two sides, and finds all that they rule differently.

Each side has a rule set, and may have house rules of its own.
"""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ..rules.options import Rules, as_rules
from ..scenario.model import CardScript, Scenario, code_of, hands_of
from ..scenario.other_rules import under
from ..scenario.runner import Replay, replay
from ..table.events import Event, record_of
from ..table.listeners.base import Listener
from ..table.listeners.loader import HouseRules, house_rules_of, rules_label
from ..table.notation.moves import IllegalMove, Move, Words
from .disagreements import Disagreement, Ruling, disagreements


class Side(NamedTuple):
    """A Side is a rule set together with all the house rules that are played with it."""

    rules: Rules
    house_rules: tuple[type[Listener], ...] = ()

    @property
    def names(self) -> list[str]:
        """The class names of the house rules."""
        return [rule.__name__ for rule in self.house_rules]

    def __str__(self) -> str:
        return rules_label(self.rules, self.house_rules)


def sides_of(
    left: Rules | str,
    right: Rules | str,
    shared: HouseRules,
    left_with: HouseRules,
    right_with: HouseRules,
) -> tuple[Side, Side]:
    """Return two sides that both play the `shared` house rules, and then each its own."""
    both = house_rules_of(shared)
    return (
        Side(as_rules(left), (*both, *house_rules_of(left_with))),
        Side(as_rules(right), (*both, *house_rules_of(right_with))),
    )


def names_of(sides: tuple[Side, Side]) -> tuple[str, str]:
    """Return a name for each side. A letter is added if the two would be the same."""
    left, right = map(str, sides)
    return (f"{left} (A)", f"{right} (B)") if left == right else (left, right)


def on_side(scenario: Scenario, side: Side, other: Side) -> Scenario:
    """Return the scenario with a side's house rules. It need not have the other side's."""
    needed = (n for n in scenario.house_rules if n in side.names or n not in other.names)
    return evolve(scenario, house_rules=tuple(needed), code=side.house_rules)


@frozen
class Difference:
    """A Difference holds the two replays of a scenario, and all that they rule differently."""

    sides: tuple[Side, Side]
    replays: tuple[Replay, Replay]
    seq: int | None
    """The place at which the two logs part, or None if they never do."""
    left: Event | None
    """The event there under the first rules, or None if that log has ended."""
    right: Event | None
    """The event there under the second rules, or None if that log has ended."""
    differences: tuple[Disagreement, ...]
    """Each difference that matters, with those that change the score first."""

    @property
    def same(self) -> bool:
        return self.seq is None and not self.differences

    @property
    def names(self) -> tuple[str, str]:
        """The names of the two sides, such as "arena" and "arena with Rebelot"."""
        return names_of(self.sides)


def diff(
    scenario: Scenario,
    left: Rules | str,
    right: Rules | str,
    *,
    house_rules: HouseRules = (),
    left_with: HouseRules = (),
    right_with: HouseRules = (),
) -> Difference:
    """Find all that goes differently when the script is played under the two rule sets.

    Both sides play under `house_rules`, or else under those that the scenario has been given.
    `left_with` and `right_with` are house rules for one side alone.

    Here both totals end in 6, and an option says which of them rounds up:

    >>> from belot_table import loads
    >>> [scenario] = loads("{contract: hearts by S, totals: {cards: {NS: 86}}}")
    >>> difference = diff(scenario, "arena", "arena,rounding=higher_up")
    >>> difference.left.points, difference.right.points
    (Pair(NS=8, EW=8), Pair(NS=9, EW=7))
    >>> [each.matter.about for each in difference.differences]
    ['score']
    """
    shared = house_rules_of(house_rules) or code_of(scenario)
    return compare(scenario, sides_of(left, right, shared, left_with, right_with))


def compare(scenario: Scenario, sides: tuple[Side, Side]) -> Difference:
    """Replay the scenario on each of the two sides, and compare the results."""
    left, right = sides
    first = under(scenario, left.rules, right.rules)
    # Both must have the same cards, so the second may change only the auction.
    scripts = (
        evolve(script, hands=hands_of(original)) if isinstance(script, CardScript) else script
        for original, script in zip(first.deals, under(first, right.rules).deals, strict=True)
    )
    second = evolve(first, rules=right.rules, deals=tuple(scripts))
    replays = _replayed(on_side(first, left, right)), _replayed(on_side(second, right, left))
    return Difference(sides, replays, *_parting(*replays), tuple(disagreements(*replays)))


def _replayed(scenario: Scenario) -> Replay:
    """Replay a scenario without its expectations, which may name the other side's own events."""
    scripts = tuple(evolve(script, expect=()) for script in scenario.deals)
    return replay(evolve(scenario, deals=scripts, expect=()))


def _parting(left: Replay, right: Replay) -> tuple[int | None, Event | None, Event | None]:
    """Return the first place at which two logs differ, and the event of each there."""
    for seq, (ours, theirs) in enumerate(itertools.zip_longest(left.events, right.events)):
        if ours == theirs:
            continue
        if ours is None or theirs is None or record_of(ours, seq) != record_of(theirs, seq):
            return seq, ours, theirs
    return None, None, None


def difference_records(difference: Difference) -> Iterator[dict[str, Any]]:
    """Yield each difference as a JSON object."""
    for each in difference.differences:
        yield {
            "deal": each.deal,
            "about": each.matter.about,
            "seat": each.matter.seat,
            "which": each.matter.which and str(each.matter.which),
            "effect": each.effect,
            "left": list(map(_ruling_record, each.left)),
            "right": list(map(_ruling_record, each.right)),
        }


def _ruling_record(ruling: Ruling) -> dict[str, Any]:
    decision, move = ruling.decision, ruling.move
    if isinstance(decision, IllegalMove):
        return {"seat": decision.seat, "move": str(decision.move), "reason": decision.reason}
    at = str(move) if isinstance(move, Words) else move.action if isinstance(move, Move) else None
    return record_of(decision, 0) | {"seq": ruling.seq, "at": at}
