"""The state machine of a deal. One machine serves every deal; each deal's `Flow` is its model."""

import functools
from enum import StrEnum
from typing import Any

from transitions import Machine


class Phase(StrEnum):
    BIDDING = "bidding"
    FIRST_TRICK = "first_trick"
    COMPARISON = "comparison"
    PLAY = "play"
    SCORING = "scoring"
    FINISHED = "finished"

    @functools.cached_property
    def name(self) -> str:
        """The member's name, cached: the library asks at each step, and an enum's own is slow."""
        return self._name_

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


def _step(trigger: str, source: Phase, dest: Phase | None, **hooks: str) -> dict[str, Any]:
    return {"trigger": trigger, "source": source, "dest": dest, **hooks}


# Of the rows for one trigger and source, the first whose condition holds is taken. A row without
# a destination stays in its state. Conditions and actions are methods of `Flow`.
TRANSITIONS = (
    _step("bid", Phase.BIDDING, None, after="take_bid"),
    _step("close_auction", Phase.BIDDING, Phase.SCORING, conditions="all_passed"),
    _step(
        "close_auction",
        Phase.BIDDING,
        Phase.SCORING,
        conditions="totals_only",
        before="take_totals",
    ),
    _step("close_auction", Phase.BIDDING, Phase.FIRST_TRICK, after="set_contract"),
    _step("card", Phase.FIRST_TRICK, None, after="take_card"),
    _step("say", Phase.FIRST_TRICK, None, after="take_words"),
    _step("close_first_trick", Phase.FIRST_TRICK, Phase.COMPARISON, conditions="comparison_due"),
    _step("close_first_trick", Phase.FIRST_TRICK, Phase.PLAY),
    _step("card", Phase.PLAY, None, after="take_card"),
    _step("say", Phase.PLAY, None, after="take_words"),
    _step("close_trick", Phase.PLAY, Phase.COMPARISON),  # only if a house rule compares then
    _step("close_last_trick", Phase.PLAY, Phase.COMPARISON, conditions="comparison_due"),
    _step("close_last_trick", Phase.PLAY, Phase.SCORING),
    _step("compared", Phase.COMPARISON, Phase.SCORING, conditions="last_trick_won"),
    _step("compared", Phase.COMPARISON, Phase.PLAY),
    _step("scored", Phase.SCORING, Phase.FINISHED),
)
_ON_ENTER = {Phase.COMPARISON: "compare", Phase.SCORING: "score"}

MOVE_TRIGGERS: dict[Phase, str] = {
    row["source"]: row["trigger"] for row in TRANSITIONS if row["trigger"] in ("bid", "card")
}
"""Each state that takes a call or a card is mapped to the trigger of that move."""


MACHINE = Machine(
    model=None,
    states=[{"name": phase, "on_enter": _ON_ENTER.get(phase)} for phase in Phase],
    transitions=TRANSITIONS,
    initial=Phase.BIDDING,
    auto_transitions=False,
    model_attribute="phase",
)


def arrows() -> list[tuple[Phase, Phase, str]]:
    """Return each transition as its source, its destination and a label."""
    return [
        (
            row["source"],
            row["dest"] or row["source"],
            row["trigger"] + (f" [{row['conditions']}]" if "conditions" in row else ""),
        )
        for row in TRANSITIONS
    ]
