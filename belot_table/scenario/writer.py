"""From a game to a scenario, and from a scenario to YAML."""

import itertools
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from ..table.cards import Card
from ..table.deal import Deal
from ..table.errors import BelotError
from ..table.match import Match
from ..table.options import Rules, nearest_profile
from ..table.records import ZERO, Pair
from ..table.words import Outcome, Team
from .expectations import LISTS
from .model import FORMAT, Expectation, Scenario, Script, Step
from .patterns import Pattern

_UNFOLDED = 2**31 - 1


def record(game: Deal | Match, *, title: str | None = None) -> Scenario:
    """A scenario that replays to the same events, and expects the results so far."""
    deals = (game,) if isinstance(game, Deal) else game.deals
    if not deals:
        raise BelotError("the match has no deal to record; call next_deal() first")
    return record_deals(deals, title)


def record_deals(deals: tuple[Deal, ...], title: str | None) -> Scenario:
    first = deals[0]
    return Scenario(
        title=title,
        rules=first.rules,
        score=first.score,
        hanging=first.hanging,
        dealer=first.dealer,
        deals=tuple(
            Script(deal.dealt, tuple(map(Step, deal.moves)), tuple(_results(deal)))
            for deal in deals
        ),
    )


def _results(deal: Deal) -> Iterator[Expectation]:
    result = deal.result
    if result is None:
        return
    played = ("declarations", "belots", "raw", "points", "hanging", "score")
    for key in ("outcome", *(() if result.outcome is Outcome.PASSED else played)):
        value = getattr(result, key)
        yield Expectation(
            key, dict(zip(Team, value, strict=True)) if isinstance(value, Pair) else value
        )
    if deal.winner:
        yield Expectation("winner", deal.winner)


def dumps(*games: Scenario | Deal | Match) -> str:
    """Scenarios as the text of one file. A deal or a match is recorded first."""
    scenarios = (game if isinstance(game, Scenario) else record(game) for game in games)
    return "---\n".join("\n".join(_lines(scenario)) + "\n" for scenario in scenarios)


def _lines(scenario: Scenario) -> Iterator[str]:
    yield f"format: {FORMAT}"
    if scenario.title is not None:
        yield yaml.safe_dump({"title": scenario.title}, allow_unicode=True, width=_UNFOLDED)[:-1]
    yield f"rules: {_flow(rules_value(scenario.rules))}"
    if scenario.score != ZERO:
        yield f"score: {_flow(scenario.score._asdict())}"
    if scenario.hanging:
        yield f"hanging: {scenario.hanging}"
    yield f"dealer: {scenario.dealer}"
    if len(scenario.deals) == 1 and not scenario.expect:
        yield from _script_lines(scenario.deals[0])
        return
    yield "deals:"
    for script in scenario.deals:
        yield "  - " + textwrap.indent("\n".join(_script_lines(script)), "    ").lstrip()
    yield from _expect_lines(scenario.expect)


def rules_value(rules: Rules) -> str | dict[str, Any]:
    name, changes = nearest_profile(rules)
    return {"profile": name, **changes} if changes else name


def _script_lines(script: Script) -> Iterator[str]:
    yield "hands:"
    for seat, cards in script.hands.items():
        yield f"  {seat}: {' '.join(cards)}"
    bids = [str(step.move) for step in script.steps if not isinstance(step.move.action, Card)]
    cards_played = [str(step.move) for step in script.steps if isinstance(step.move.action, Card)]
    if bids:
        yield f"bids: {' '.join(bids)}"
    if cards_played:
        yield "tricks:"
    for start in range(0, len(cards_played), 4):
        yield f"  - {' '.join(cards_played[start : start + 4])}"
    yield from _expect_lines(script.expect)


def _expect_lines(expect: tuple[Expectation, ...]) -> Iterator[str]:
    if expect:
        yield "expect:"
    for key, group in itertools.groupby(expect, key=lambda wanted: wanted.key):
        if key in LISTS:
            yield f"  {key}:"
            yield from (f"    - {_flow(wanted.value)}" for wanted in group)
        else:
            yield from (f"  {key}: {_flow(wanted.value)}" for wanted in group)


def _flow(value: Any) -> str:
    if isinstance(value, Pattern):
        return _flow(_pattern_value(value))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_flow, value))}]"
    if type(value) is str and not (value.isascii() and value.isidentifier()):
        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=_UNFOLDED)[:-1]
    return str(value) if isinstance(value, str) else str(value).lower()


def _pattern_value(pattern: Pattern) -> str | dict[str, Any]:
    """A mapping if one can say it, else the text form."""
    fields: dict[str, Any] = {"event": pattern.event} if pattern.event else {}
    tested = {(condition.field, condition.team) for condition in pattern.conditions}
    for condition in pattern.conditions:
        if condition.sign != "=" or condition.values[1:] or len(tested) < len(pattern.conditions):
            return str(pattern)
        if condition.team:
            fields.setdefault(condition.field, {})[condition.team] = condition.values[0]
        else:
            fields[condition.field] = condition.values[0]
    return fields
