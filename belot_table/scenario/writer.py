"""Record a game as a scenario, and write scenarios as YAML or JSON.

Both formats hold the standard form, which `as_data` gives: English keys in a fixed order, whole
hands, and one spelling of each card and call. The exception is a match whose dealers only a replay
can tell. Its `contract` lines and its sketches stay as they were written.
"""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from ..rules.options import Rules, nearest_profile
from ..support.errors import BelotError
from ..table.deal import Deal
from ..table.inspection import moves_to_script, setup_of
from ..table.match import Match
from ..table.notation.moves import Words, script_lines
from ..table.notation.points import ZERO, Pair
from ..table.notation.words import Outcome, Seat, Team
from ..table.totals import Totals
from ..table.written import Written
from .counts import TIMES, Count
from .expectations import LISTS, offers_in
from .json_nodes import SURROGATE
from .model import (
    FORMAT,
    Expectation,
    Offer,
    PartialScript,
    Scenario,
    Script,
    SketchScript,
    chooses_dealer,
    claim_of,
    code_of,
    dealers_of,
    figures_of,
    finish_of,
    hands_of,
    in_order,
    script_of,
)
from .partial_text import memory_data
from .patterns import OwnCondition, Pattern, ShownCondition
from .yaml_writer import yaml_text


def record(game: Deal | Match, *, title: str | None = None) -> Scenario:
    """Return a scenario that replays to the game's events, and expects its results so far.

    >>> from belot_table import replay
    >>> deal = Deal(seed=1)
    >>> events = deal.bid("hearts")
    >>> replay(record(deal)).events == deal.events
    True
    """
    deals = (game,) if isinstance(game, Deal) else game.deals
    if not deals:
        raise BelotError("the match has no deal to record; call next_deal() first")
    return record_deals(deals, title)


def record_deals(deals: tuple[Deal, ...], title: str | None) -> Scenario:
    """Return the scenario of consecutive deals. It starts from the first one's score and dealer."""
    first = deals[0]
    # Under a house rule that chooses the dealer, even the next seat can't be taken for granted.
    names_all = chooses_dealer(setup_of(first).house_rules)
    later = (
        _recorded(deal, deal.dealer if names_all or deal.dealer is not before.dealer.next else None)
        for before, deal in itertools.pairwise(deals)
    )
    return Scenario(
        title=title,
        rules=first.rules,
        house_rules=first.house_rules,
        code=setup_of(first).house_rules,
        score=first.score,
        hanging=first.hanging,
        dealer=first.dealer,
        deals=(_recorded(first, None), *later),
    )


def _recorded(deal: Deal, dealer: Seat | None) -> Script:
    script = script_of(deal.dealt, setup_of(deal).totals, moves_to_script(deal))
    return evolve(script, dealer=dealer, expect=tuple(_results(deal)))


def _results(deal: Deal) -> Iterator[Expectation]:
    """Yield the expectations that a finished deal has the result which it had."""
    result = deal.result
    if result is None:
        return
    played = ("declarations", "belots", "raw", "points", "hanging", "score")
    for key in ("outcome", *(() if result.outcome is Outcome.PASSED else played)):
        if (value := getattr(result, key)) is None:
            continue
        yield Expectation(
            key, dict(zip(Team, value, strict=True)) if isinstance(value, Pair) else value
        )
    if deal.winner:
        yield Expectation("winner", deal.winner)


def dumps(*games: Scenario | Deal | Match) -> str:
    """Return scenarios as the text of one YAML file. A deal or a match is recorded first.

    >>> from belot_table import loads
    >>> print(dumps(*loads("{игра: купа от Юг, сборове: {карти: {ние: 100}}}")))
    format: 1
    rules: arena
    dealer: W
    bids: hearts pass pass pass
    totals:
      cards: {NS: 100}
    """
    return yaml_text(map(as_data, games))


def json_text(games: Iterable[Scenario | Deal | Match], *, lines: bool) -> str:
    """Return the games as JSON Lines if `lines`, or else as one object or an array of several."""
    data = [as_data(game) for game in games]
    if lines:
        return "".join(json.dumps(scenario, ensure_ascii=False) + "\n" for scenario in data)
    return json.dumps(data[0] if len(data) == 1 else data, ensure_ascii=False, indent=2) + "\n"


def as_data(game: Scenario | Deal | Match) -> dict[str, Any]:
    """Return the keys and values of a game's standard form."""
    scenario = game if isinstance(game, Scenario) else record(game)
    data = {
        "format": FORMAT,
        # A file's name may hold bytes that are not text, and no file could hold those.
        "title": scenario.title and SURROGATE.sub("\ufffd", scenario.title),
        "meta": scenario.meta,
        "rules": rules_value(scenario.rules),
        "house_rules": list(scenario.house_rules) or None,
        "players": dict(scenario.players) or None,
        "score": None if scenario.score == ZERO else scenario.score._asdict(),
        "hanging": scenario.hanging or None,
        "dealer": scenario.dealer,
    }
    if isinstance(first := scenario.deals[0], PartialScript):
        expect = _expect_data(first.expect)
        return _without_none(data | memory_data(first.memory) | {"expect": expect})
    as_written = _awaits_a_dealer(scenario)
    sketches = (script for script in scenario.deals if isinstance(script, SketchScript))
    if as_written and (sketch := next(sketches, None)):
        data |= {"sketch": True, "seed": sketch.seed or None}
    deals = [_script_data(script, as_written=as_written) for script in scenario.deals]
    if len(deals) == 1 and not scenario.expect and "meta" not in deals[0]:
        return _without_none(data | deals[0])
    return _without_none(data | {"deals": deals, "expect": _expect_data(scenario.expect)})


def _awaits_a_dealer(scenario: Scenario) -> bool:
    """Tell whether a deal's calls or cards follow from a dealer that a house rule may change."""
    code = code_of(scenario)
    may_change = chooses_dealer(code) if code else bool(scenario.house_rules)
    return any(
        script.assumed_dealer
        and not script.dealer
        and (may_change or script.assumed_dealer != usual)
        for script, usual in zip(scenario.deals[1:], dealers_of(scenario)[1:], strict=True)
    )


def _without_none(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}


def rules_value(rules: Rules) -> str | dict[str, Any]:
    """Return the value of the key `rules`: the nearest profile, with any options that differ."""
    name, changes = nearest_profile(rules)
    return {"profile": name, **changes} if changes else name


def _script_data(script: Script, *, as_written: bool) -> dict[str, Any]:
    """Return a deal's keys. `as_written` keeps a `contract` line, and a sketch's own cards."""
    bids, tricks = script_lines(step.move for step in in_order(script))
    tricks += [str(claim)] if (claim := claim_of(script)) else []
    contract = str(script.contract[0]) if as_written and script.contract else None
    hands, finish = hands_of(script), finish_of(script)
    if as_written and isinstance(script, SketchScript):
        hands = {seat: tuple(card for card, _place in line) for seat, line in script.listed.items()}
    return _without_none(
        {
            "meta": script.meta,
            "dealer": script.dealer,
            "hands": {seat: " ".join(cards) for seat, cards in hands.items() if cards} or None,
            "bids": None if contract else bids or None,
            "contract": contract,
            "tricks": tricks or None,
            "finish": finish and finish.bot,
            **_figures_data(figures_of(script)),
            "expect": _expect_data(script.expect, offers_in(script)),
        }
    )


def _figures_data(totals: Totals | Written | None) -> dict[str, Any]:
    if totals is None:
        return {}
    capot = None if totals.capot_is == "unknown" else totals.capot or "none"
    if isinstance(totals, Written):
        more = {"hanging": totals.hanging, "capot": capot}
        return {"written": totals.points._asdict() | _without_none(more)}
    bonuses = {"declarations": totals.declarations, "belots": totals.belots}
    given = {key: pair._asdict() for key, pair in bonuses.items() if any(pair)}
    return {"totals": _without_none({"cards": dict(totals.cards) or None, **given, "capot": capot})}


def _expect_data(
    expect: tuple[Expectation, ...], offers: Sequence[Offer | None] = ()
) -> dict[str, Any] | None:
    data: dict[str, Any] = {}
    for wanted in expect:
        if wanted.key == "legal":
            data["legal"] = [offer and (" ".join(offer.moves) or []) for offer in offers]
        elif wanted.key in LISTS:
            data.setdefault(wanted.key, []).append(_value_data(wanted.value))
        else:
            data[wanted.key] = _value_data(wanted.value)
    return data or None


def _value_data(value: Any) -> Any:
    if isinstance(value, Count):
        pattern = _value_data(value.pattern)
        if isinstance(pattern, dict) and TIMES not in pattern:
            return pattern | {TIMES: value.times}
        return f"{value.pattern} {TIMES}={value.times}"
    if isinstance(value, Pattern):
        return _value_data(_pattern_value(value))
    if isinstance(value, Words):
        return str(value)
    if isinstance(value, dict):
        return {key: _value_data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_value_data(item) for item in value]
    return "none" if value is None else value


def _pattern_value(pattern: Pattern) -> str | dict[str, Any]:
    """Return a pattern as a mapping if one can express it, and otherwise as text."""
    fields: dict[str, Any] = {"event": pattern.event} if pattern.event else {}
    tested = {(condition.field, condition.team) for condition in pattern.conditions}
    tests_a_field_twice = len(tested) < len(pattern.conditions)
    for condition in pattern.conditions:
        if isinstance(condition, ShownCondition):
            return str(pattern)
        if condition.sign != "=" or len(condition.values) > 1 or tests_a_field_twice:
            return str(pattern)
        value = condition.values[0]
        if isinstance(condition, OwnCondition):
            value = _unquoted(value)
        if condition.team:
            fields.setdefault(condition.field, {})[condition.team] = value
        else:
            fields[condition.field] = value
    return fields


def _unquoted(text: str | tuple[str, ...]) -> object:
    """Return the text of an own event's field as a number or a truth, if that is written alike."""
    if isinstance(text, tuple):
        return tuple(map(_unquoted, text))
    return json.loads(text) if re.fullmatch("true|false|0|-?[1-9][0-9]{0,14}", text) else text
