"""What a scenario says of one deal. Each stage starts from these figures where they are given."""

from collections.abc import Sequence

from attrs import evolve

from ...notation.cards import mask_of
from ...notation.points import Pair
from ...notation.words import Team
from ...scenario.expectations import LISTS, holds, offers_in
from ...scenario.model import Expectation, Scenario
from ...table.events import DealScored
from ...table.following import Followed
from ...table.sheet import Takings


class OwnFigures:
    def __init__(self, scenario: Scenario, number: int) -> None:
        script, later = scenario.deals[number], scenario.deals[number + 1 : number + 2]
        of_match = () if later else scenario.expect
        self._expect = [*script.expect, *(each for each in of_match if each.key not in LISTS)]
        if any(script.steps for script in later) and not self.wanted(["winner"]):
            self._expect.append(Expectation("winner", None, later[0].place))
        self.of_match = [each for each in of_match if each.key in LISTS]
        """The events that the whole match expects, if this is its last deal."""
        self.moves = [step.move for step in script.steps]
        """Those that were made."""
        self.refused = self.moves.pop() if self.wanted(["illegal"]) and self.moves else None
        self.offers = offers_in(script)

    def wanted(self, keys: Sequence[str]) -> list[Expectation]:
        return [each for each in self._expect if each.key in keys]

    def number(self, key: str, ours: int) -> int:
        return next((each.value for each in self._expect if each.key == key), ours)

    def pair(self, key: str, ours: Pair) -> Pair:
        given: dict[Team, int] = next((e.value for e in self._expect if e.key == key), {})
        return Pair(given.get(Team.NS, ours.NS), given.get(Team.EW, ours.EW))

    def takings(self, ours: Takings) -> Takings:
        declarations = self.pair("declarations", ours.declarations)
        return ours._replace(declarations=declarations, belots=self.pair("belots", ours.belots))

    def scored(self, ours: DealScored, before: Pair) -> DealScored:
        points = self.pair("points", ours.points)
        score = self.pair("score", Pair(before.NS + points.NS, before.EW + points.EW))
        hanging = self.number("hanging", ours.hanging)
        if (points, score, hanging) == (ours.points, ours.score, ours.hanging):
            return ours
        sheet = ours.cause and evolve(ours.cause, points=points)
        return evolve(ours, points=points, score=score, hanging=hanging, cause=sheet)

    def faulty_moves(self, run: Followed) -> list[int]:
        """The places at which a move was made, offered or refused against the rules."""
        places = set(run.refusals)
        for place, (offer, legal) in enumerate(zip(self.offers, run.legal, strict=False)):
            if offer and mask_of(offer.moves) != legal:
                places.add(place)
        refusal = run.refusal(self.refused) if self.refused else None
        if self.refused and not (run.stopped or holds(self.wanted(["illegal"]), (), refusal)):
            places.add(len(self.moves))
        return sorted(places)
