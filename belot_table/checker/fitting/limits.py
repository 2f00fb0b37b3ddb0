"""Tell which scenarios the checker can't judge, so that it never ignores a part of one.

The checker follows a deal's calls and cards under many rule sets, and scores each run apart from
the table. What does not fit into that is left to a plain replay.
"""

from ...scenario.finishing import finishing_bots
from ...scenario.model import Scenario, chooses_dealer, code_of
from ...scenario.own_events import own_event_expectations


def beyond_fitting(scenario: Scenario) -> str | None:
    """Return what keeps the scenario out of a verdict, or None if nothing does."""
    if finishing_bots(scenario):
        return "a bot plays the rest (`finish`)"
    if any(script.words for script in scenario.deals):
        return "words are said with no card"
    if any(own_event_expectations(scenario)):
        return "a house rule's own event is expected"
    if chooses_dealer(code_of(scenario)) and not all(
        script.dealer for script in scenario.deals[1:]
    ):
        return "a house rule chooses the dealer, and a deal names no `dealer`"
    return None
