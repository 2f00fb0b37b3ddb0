"""A GivenDeal holds what a scenario says of one deal: its moves, and the figures that it expects.

The checker starts each stage of the deal from these figures where they are given, and from its own
otherwise, so that one wrong figure does not make the later ones wrong.
"""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ...rules.options import Options, options_of
from ...scenario.expectations import ANYWHERE, LISTS, check, holds, offers_in
from ...scenario.model import (
    CardScript,
    Expectation,
    Scenario,
    ScriptedMove,
    claim_of,
    code_of,
    figures_of,
    hands_of,
)
from ...scenario.patterns import parse_pattern
from ...table.events import DealScored
from ...table.flow import Setup
from ...table.lenient_replay import LayDown
from ...table.notation.cards import mask_of
from ...table.notation.points import ZERO, Pair
from ...table.notation.words import Seat, Team
from ...table.sheet import TeamTotals
from .replayer import Replayer


class GivenDeal:
    """A method that takes `ours`, the rules' figure, returns the scenario's where it has one."""

    def __init__(
        self, scenario: Scenario, number: int, dealer: Seat, score: Pair = ZERO, hanging: int = 0
    ) -> None:
        self.script = script = scenario.deals[number]
        later = scenario.deals[number + 1 : number + 2]
        of_match = () if later else scenario.expect
        self._expect = [*script.expect, *(wanted for wanted in of_match if wanted.key not in LISTS)]
        if any(script.steps or figures_of(script) for script in later) and not self.wanted(
            ["winner"]
        ):
            self._expect.append(Expectation("winner", None, later[0].place))
        self.of_match = [wanted for wanted in of_match if wanted.key in LISTS]
        """These are the events that the whole match expects, if this is its last deal."""
        self.keeps_past = any(wanted.key in LISTS for wanted in scenario.expect)
        if claim := claim_of(script):
            # Whether the table agrees with the script about the claim shows in the events.
            key = "never" if self.wanted(["illegal"]) else ANYWHERE
            self._expect.append(Expectation(key, parse_pattern("hand_laid_down"), claim.place))
        self.by_events = self.keeps_past or bool(self.wanted(LISTS))
        self.moves: list[Any] = [step.move for step in script.steps]
        """These are the moves that were made, and then any `LayDown`."""
        refuses = self.wanted(["illegal"]) and self.moves and not claim
        self.refused = self.moves.pop() if refuses else None
        self.moves += [LayDown(claim.seat, claim.silent)] if claim else []
        self.offers = offers_in(script)
        self._offered = [offer and mask_of(offer.moves) for offer in self.offers]
        code = code_of(scenario)
        figures = figures_of(script)
        if figures and any(wanted.value for wanted in self.wanted(["winner"])):
            # A program that names a winner knows if there was a capot, and is not blamed for it.
            figures = evolve(figures, capot_is="given")
        setup = Setup(hands_of(script), dealer, scenario.rules, score, hanging, code, figures)
        self.replayer = Replayer(
            setup, self.moves, totals_only=not (self.by_events or self.refused)
        )
        if claim and isinstance(script, CardScript):
            run = self.replayer.run(options_of(scenario.rules))
            # The example of a finding is made from the steps.
            steps = (*script.steps, *map(ScriptedMove, run.laid_down))
            self.script = evolve(script, steps=steps, laying_down=None)
            if run.not_laid_down and run.playing:  # no option changes why
                others = check(self.wanted(["illegal"]), (), (), run.not_laid_down)
                self._expect += [Expectation(ANYWHERE, wanted, wanted.place) for wanted in others]

    def wanted(self, keys: Sequence[str]) -> list[Expectation]:
        keys = (*keys, ANYWHERE) if "events" in keys else keys
        return [wanted for wanted in self._expect if wanted.key in keys]

    def number(self, key: str, ours: int) -> int:
        return next((wanted.value for wanted in self._expect if wanted.key == key), ours)

    def pair(self, key: str, ours: Pair) -> Pair:
        given: dict[Team, int] = next((e.value for e in self._expect if e.key == key), {})
        return Pair(given.get(Team.NS, ours.NS), given.get(Team.EW, ours.EW))

    def totals(self, ours: TeamTotals) -> TeamTotals:
        declarations = self.pair("declarations", ours.declarations)
        return ours._replace(declarations=declarations, belots=self.pair("belots", ours.belots))

    def score_after(self, before: Pair, points: Pair) -> Pair:
        return self.pair("score", Pair(before.NS + points.NS, before.EW + points.EW))

    def scored(self, ours: DealScored, before: Pair) -> DealScored:
        points = self.pair("points", ours.points)
        score = self.score_after(before, points)
        hanging = self.number("hanging", ours.hanging)
        if (points, score, hanging) == (ours.points, ours.score, ours.hanging):
            return ours
        sheet = ours.cause and evolve(ours.cause, points=points)
        return evolve(ours, points=points, score=score, hanging=hanging, cause=sheet)

    def faulty_moves(self, options: Options) -> list[int]:
        """Return the places at which a move was made, offered or refused against the rules."""
        legal, places = self.replayer.legal(options)
        for place, (offered, open_moves) in enumerate(zip(self._offered, legal, strict=False)):
            if offered is not None and offered != open_moves:
                places.add(place)
        if self.refused:
            run = self.replayer.run(options)
            if not (run.stopped or holds(self.wanted(["illegal"]), (), run.refusal(self.refused))):
                places.add(len(self.moves))
        return sorted(places)
