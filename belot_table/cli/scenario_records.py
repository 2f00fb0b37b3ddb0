"""These functions make the keys that describe a scenario in the `--json` lines of commands."""

from typing import Any

from ..scenario import runner
from ..scenario.explanations.caveats import capot_note
from ..scenario.finishing import finish_record
from ..scenario.sketches import filled_in


def scenario_record(result: runner.Replay) -> dict[str, Any]:
    """Return the keys that name a scenario in JSON, and any that say what it leaves uncertain."""
    scenario = result.scenario
    record = {"file": scenario.place.file, "title": scenario.title}
    caveats: dict[str, Any] = {
        "filled_in": filled_in(scenario.deals),
        "not_applied": runner.not_applied(scenario),
        "doubt": " ".join(capot_doubts(result)),
    }
    return (
        record | finish_record(scenario) | {key: value for key, value in caveats.items() if value}
    )


def capot_doubts(result: runner.Replay) -> list[str]:
    """Return a note for each deal whose totals leave open whether it was a capot."""
    return [note for deal in result.match.deals if (note := capot_note(deal))]


def replay_record(result: runner.Replay) -> dict[str, Any]:
    """Return the keys of `scenario_record`, and those that say whether the scenario passed."""
    illegal = result.illegal
    return scenario_record(result) | {
        "ok": result.ok,
        "failures": list(map(str, result.failures)),
        "illegal": illegal
        and {"seat": illegal.seat, "move": str(illegal.move), "reason": illegal.reason},
    }
