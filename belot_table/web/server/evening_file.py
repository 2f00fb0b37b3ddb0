"""This module writes an evening's matches as a file of scenarios, for the Sheet's Download.

The Sheet is the page that keeps the score of real play. Each of its matches has a row for each deal
or penalty. A scored row has a `fault` if it does not count, and no `deal` if it is a penalty. What
a scenario can't express goes under its free key `meta`, so that nothing typed is lost.
"""

import json
from collections.abc import Iterator
from typing import Any

import yaml

from ...rules.options import Rules
from ...scenario.lines import read_points
from ...scenario.model import FORMAT
from ...scenario.writer import rules_value
from ...support.errors import BelotError
from ...support.language import _
from ...table.notation.words import TEAMS
from .evening import Evening, SheetMatch, deal_keys


def evening_text(evening: Evening) -> str:
    """Write the matches as YAML. Each expects the score that the Sheet shows for it.

    They say only what was typed, so a team's bid names no seat.
    """
    teams = ", ".join(f"{team} {evening.name(team)}" for team in TEAMS)
    scenarios = [
        scenario
        for number, match in enumerate(evening.matches, 1)
        for scenario in _scenarios(match, _("Match {number}").format(number=number) + f": {teams}")
    ]
    if not scenarios:
        raise BelotError(_("There is no deal to send yet."))
    # A scenario needs a deal, so a match that has only other rows is kept beside the last one.
    without_deals = {
        f"match_{number}": match.rows
        for number, match in enumerate(evening.matches, 1)
        if match.rows and not match.last_deal
    }
    if without_deals:
        scenarios[-1]["meta"] = scenarios[-1].get("meta", {}) | without_deals
    # Seats and teams are subclasses of str, which YAML refuses. JSON makes plain strings of them.
    plain = json.loads(json.dumps(scenarios))
    return yaml.safe_dump_all(plain, allow_unicode=True, sort_keys=False, default_flow_style=None)


def _scenarios(match: SheetMatch, title: str) -> Iterator[dict[str, Any]]:
    """Give a match as one scenario, and one more for the deals after each penalty.

    A scenario has no penalties. So the next one starts from the score that a penalty left, and
    `meta` names the penalty.
    """
    scenarios: list[dict[str, Any]] = []
    penalties, not_counted = [], []
    for index, scored in enumerate(match.scored_rows()):
        if scored.fault:
            not_counted.append(dict(scored.row))
        elif not scored.deal:
            penalties.append(scored.points._asdict())
        else:
            if penalties or not scenarios:
                scenarios.append(
                    {
                        "format": FORMAT,
                        "title": title,
                        "meta": {"penalties_before": penalties} if penalties else {},
                        "rules": rules_value(Rules.parse(match.rules)),
                        "score": any(scored.deal.score) and scored.deal.score._asdict(),
                        "hanging": scored.deal.hanging,
                        "dealer": match.dealer_at(index),
                        "deals": [],
                    }
                )
                penalties = []
            keys = _with_numbers(deal_keys(scored.row, scored.deal.hanging))
            scenarios[-1]["deals"].append(keys)
            winner = {"winner": scored.deal.winner} if scored.deal.winner else {}
            scenarios[-1]["expect"] = {"score": scored.score._asdict(), **winner}
    if scenarios:
        rest = {"penalties_after": penalties, "not_counted": not_counted}
        scenarios[-1]["meta"] |= _without_empty(rest)
    return map(_without_empty, scenarios)


def _without_empty(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _with_numbers(value: Any, key: str = "") -> Any:
    """Turn the points that were typed, such as "50+20", into numbers, at any depth."""
    if isinstance(value, dict):
        return {name: _with_numbers(inner, name) for name, inner in value.items()}
    return read_points(value) if key in (*TEAMS, "hanging") else value
