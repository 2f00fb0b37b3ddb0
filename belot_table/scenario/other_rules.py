"""Adapt a scenario to other rules than its own, and a script to another dealer.

Two parts of a script follow from the rules and the dealer, and so must be worked out again: the
calls that a `contract` line stands for, and the cards that fill in a sketch.
"""

import contextlib
from typing import TypeVar

from attrs import evolve

from ..rules.options import Rules
from ..table.notation.cards import Card
from ..table.notation.words import Seat
from .auctions import shortest_auction
from .model import Scenario, Script, ScriptedMove, SketchScript, dealers_of
from .places import ScenarioError
from .sketches import complete

_Kind = TypeVar("_Kind", bound=Script)


def under(scenario: Scenario, rules: Rules, *also: Rules) -> Scenario:
    """Return the scenario with other rules. A sketch is filled to suit them and those in `also`."""
    if rules == scenario.rules and not also:
        return scenario
    scripts = []
    for number, (script, usual) in enumerate(
        zip(scenario.deals, dealers_of(scenario), strict=True)
    ):
        dealer = script.assumed_dealer or usual
        script = with_auction(script, dealer, rules)
        if isinstance(script, SketchScript):
            # If no cards suit, the sketch keeps its old ones, and a replay shows the refused move.
            with contextlib.suppress(ScenarioError):
                script = complete(script, dealer, [rules, *also], script.seed, number)
        scripts.append(script)
    return evolve(scenario, rules=rules, deals=tuple(scripts))


def dealt_by(script: Script, dealer: Seat, rules: Rules, number: int) -> Script:
    """Return the script as it goes with this dealer. `number` is the deal's index in its match.

    Raise a `ScenarioError` if it is a sketch that no cards then suit.
    """
    if script.assumed_dealer in (None, dealer):
        return script
    script = with_auction(evolve(script, assumed_dealer=dealer), dealer, rules)
    if isinstance(script, SketchScript):
        return complete(script, dealer, [rules], script.seed, number)
    return script


def with_auction(script: _Kind, dealer: Seat, rules: Rules) -> _Kind:
    """Return the script with the calls that its `contract` line stands for, if it has that line."""
    if script.contract is None:
        return script
    line, place = script.contract
    auction = shortest_auction(dealer, line.made_first(dealer), rules)
    cards = (step for step in script.steps if isinstance(step.move.action, Card))
    return evolve(script, steps=(*(ScriptedMove(call, place) for call in auction), *cards))
