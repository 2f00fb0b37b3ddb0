"""What can be ruled on a deal from memory, and what it depends on."""

from collections.abc import Callable, Iterator, Mapping

from attrs import evolve, field, frozen

from ...errors import BelotError, listed
from ...language import N_, _
from ...rules import belot
from ...rules.bits import highest
from ...rules.options import PROFILES
from ...scenario.expectations import Failure
from ...scenario.memory import Spoken
from ...scenario.model import Scenario, code_of
from ...scenario.places import ScenarioError
from ...table.cards import cards_of
from ...table.deal import Deal
from ...table.events import DeclarationsCompared
from ...table.names import pair_text, say
from ...table.records import Pair
from ...table.words import KINDS, SEATS, SUITS, Claim, Seat
from ..arithmetic import outcome_line, rounding_lines
from ..contests import comparison_lines
from ..explanations import Explanation
from ..narration import cited
from . import questions
from .conflicts import conflict
from .tricks import Fate, keeps_quiet, pair_of
from .weighing import FIGURES, STEPS, Weighing
from .wording import rank_text, spoken_text, trick_text

_RESULTS = {
    "declarations": (
        N_("Declarations score {results}."),
        N_("Declarations may score {results}."),
        N_("Too little is known to rule on the declarations."),
    ),
    "belots": (N_("Belots score {results}."), N_("Belots may score {results}."), ""),
    "points": (
        N_("{results} is written."),
        N_("What is written may be {results}."),
        N_("Too little is known to say what is written."),
    ),
}
"""For one result, for several, and for none."""
_MOST_LISTED = 6


@frozen
class Possible:
    """Each figure lists every pair that a deal which fits could give, or is None where too little
    is known."""

    declarations: list[Pair] | None
    belots: list[Pair] | None
    points: list[Pair] | None
    explanations: list[Explanation]
    questions: list[str]
    """For each figure that is open, what would do most to settle it."""
    failures: list[Failure]
    """The scenario's expectations that some deal which fits does not meet."""
    _deals: Mapping[tuple[str, object], Deal] = field(eq=False, repr=False)

    def example(self, figure: str, result: tuple[int, int]) -> Deal | None:
        """A made-up deal that fits and gives this result, if the search has found one."""
        return self._deals.get((figure, Pair(*result)))


def possible(scenario: Scenario, *, effort: int = 1) -> Possible:
    """Rule on a `partial` scenario. More `effort` searches longer for whole deals."""
    memory = scenario.deals[0].memory
    if memory is None:
        raise BelotError("this scenario is not `partial`; use replay and explain")
    if scenario.house_rules or code_of(scenario):
        raise ScenarioError(scenario.place, _("a deal from memory can't follow a house rule"))
    found = Weighing(scenario, memory, STEPS * effort).confirm()
    if not found.cases and memory.contract and (error := found.impossible):
        raise ScenarioError(memory.places.get(error.key, scenario.place), str(error))
    if not found.cases:
        raise conflict(scenario, memory, STEPS * effort)
    results = {figure: found.possible(figure) for figure in FIGURES}
    teller = _Teller(found)
    told = [*teller.notes(), *teller.rulings(), *_other_profiles(found, results)]
    failures = list(_failures(scenario, results))
    declarations, belots, points = results.values()
    return Possible(declarations, belots, points, told, teller.questions, failures, found.deals)


def _results_text(results: list[Pair]) -> str:
    texts = list(map(pair_text, results))
    if len(texts) > _MOST_LISTED:
        return _("anything from {first} to {last}").format(first=texts[0], last=texts[-1])
    return listed(texts, _("or"))


def _sentence(figure: str, results: list[Pair] | None) -> str:
    one, several, unknown = _RESULTS[figure]
    if results is None:
        return _(unknown)
    return _(several if results[1:] else one).format(results=_results_text(results))


def _other_profiles(
    found: Weighing, ours: Mapping[str, list[Pair] | None]
) -> Iterator[Explanation]:
    scenario = found.scenario
    for name, rules in PROFILES.items():
        memory = scenario.deals[0].memory
        if memory and rules.replace(target=scenario.rules.target) != scenario.rules:
            other = Weighing(evolve(scenario, rules=rules), memory)
            if all(other.possible(figure) == ours[figure] for figure in FIGURES):
                continue
            other.confirm()
            theirs = {figure: other.possible(figure) for figure in FIGURES}
            lines = [_("No deal fits these memories.")]
            if other.cases:
                lines = [_sentence(f, theirs[f]) for f in FIGURES if theirs[f] != ours[f]]
            if lines:
                ruling = _("The {profile} rules rule otherwise.").format(profile=name)
                yield Explanation("profile", 1, 0, ruling, tuple(lines))


def _failures(scenario: Scenario, results: Mapping[str, list[Pair] | None]) -> Iterator[Failure]:
    for wanted in scenario.deals[0].expect:
        pairs = results[wanted.key]
        if pairs is None or any(p.of(t) != n for p in pairs for t, n in wanted.value.items()):
            expected = " : ".join(f"{team} {figure}" for team, figure in wanted.value.items())
            yield Failure(wanted.place, wanted.key, expected, _sentence(wanted.key, pairs))


class _Teller:
    def __init__(self, found: Weighing) -> None:
        self._found, self._cases, self._rules = found, found.cases, found.scenario.rules
        self._contract = self._cases[0].contract
        self._memory = found.memories[self._contract]
        self._one_contract = len({case.contract for case in self._cases}) == 1
        self.questions: list[str] = []

    def notes(self) -> Iterator[Explanation]:
        """How the tricks were placed, and whether a whole deal was found."""
        tricks = self._memory.tricks
        causes = []
        for number, trick in enumerate(tricks if len(tricks) < 8 else ()):
            if trick.after_gap:
                template = _(
                    "The trick {cards} is taken to come from anywhere after those above it."
                )
                template = template if number else _("The trick {cards} may be any of the deal.")
                causes.append(template.format(cards=trick_text(trick)))
            elif not number:
                template = _(
                    "The trick {cards} is taken as the first, and any others as following it. "
                    "Put ... where tricks are left out."
                )
                causes.append(template.format(cards=trick_text(trick)))
        if tricks and not self._found.deals:
            causes.append(_("No whole deal that fits was found in time, so check the tricks."))
        ruling = _("This deal is from memory. Each ruling holds whatever the unknown cards were.")
        yield Explanation("memory", 1, 0, ruling, tuple(causes))

    def rulings(self) -> Iterator[Explanation]:
        return map(self._ruling, FIGURES, (self._declarations, self._belots, self._points))

    def _ruling(
        self, figure: str, reasons: Callable[[bool], tuple[list[str], str | None]]
    ) -> Explanation:
        results = self._found.possible(figure)
        causes, question = reasons(results is None or len(results) > 1)
        if question and question not in self.questions:
            self.questions.append(question)
            causes.append(_("To settle it: {question}").format(question=question))
        return Explanation(figure, 1, 0, _sentence(figure, results), tuple(causes))

    def _declarations(self, is_open: bool) -> tuple[list[str], str | None]:
        cases, memory = self._cases, self._memory
        question = questions.on_declarations(memory, cases) if is_open else None
        deal = self._found.deals.get(("declarations", cases[0].declarations))
        exact = len({case.world.announced for case in cases}) == 1 and cases[0].world.announced
        if deal and exact and self._one_contract:
            compared = [event for event in deal.events if isinstance(event, DeclarationsCompared)]
            return [line for e in compared for line in comparison_lines(e, self._rules)[1:]], None
        if not all(case.world.announced for case in cases):
            return [], question
        lines = [self._range(n, *slot) for n, slot in enumerate(questions.slots(memory))]
        return [line for line in lines if line], question

    def _range(self, number: int, seat: Seat, spoken: Spoken) -> str | None:
        """What the other cards leave for a declaration."""
        ways, name = {case.world.spoken[number] for case in self._cases}, spoken_text(seat, spoken)
        if len(ways) == 1:
            return say(_("{declaration} is {cards}."), declaration=name, cards=cards_of(min(ways)))
        if spoken.rank or spoken.kinds[0] not in KINDS or spoken.kinds[1:]:
            return None
        ranks = listed(map(rank_text, sorted({highest(cards) & 7 for cards in ways})), _("or"))
        if spoken.kinds[0] is Claim.FOUR:
            return say(_("{declaration} can be of {ranks}."), declaration=name, ranks=ranks)
        return say(_("{declaration} can be to the {ranks}."), declaration=name, ranks=ranks)

    def _belots(self, is_open: bool) -> tuple[list[str], str | None]:
        if not self._one_contract:
            return [], _("What was the contract?") if is_open else None
        lines, asked = list[str](), []
        worlds = {case.world for case in self._cases}
        by_world = [self._found.fates_in(self._contract, world) for world in worlds]
        for suit in range(4):
            teams = {case.goal.belots[suit] for case in self._cases if case.goal.belots}
            every = dict.fromkeys(fate for each in by_world for fate in each[suit])
            fates = sorted(
                (f for f in every if (f.seat & 1 if f and f.scores else None) in teams), key=str
            )
            if len(teams) > 1:
                asked.append((None in fates, questions.on_belot(suit, self._contract.code, fates)))
            if None not in fates and len({fate.seat for fate in fates if fate}) == 1:
                lines += self._belot(suit, [fate for fate in fates if fate])
        return lines, min(asked, key=lambda each: each[0])[1] if asked and is_open else None

    def _belot(self, suit: int, fates: list[Fate]) -> Iterator[str]:
        queen, king = cards_of(pair_of(self._contract.code, suit))
        values = {"seat": SEATS[fates[0].seat], "suit": SUITS[suit], "king": king, "queen": queen}
        if all(fate.scores for fate in fates):
            yield say(_("{seat}'s belot in {suit} scores."), **values)
        elif not any(fate.scores for fate in fates):
            yield say(_("{seat}'s belot in {suit} is lost."), **values)
        else:
            yield say(
                _("{seat} held {king} and {queen}, and the first of them settles the belot."),
                **values,
            )
        if any(keeps_quiet(fate.move) for fate in fates):
            yield say(_("{seat} said nothing, and the second card can't bring it back."), **values)
        if any(fate.manner == belot.RUFFED for fate in fates):
            yield f"{cited('belot_on_ruff', self._rules.belot_on_ruff)}."
        if any(fate.manner == belot.DISCARDED for fate in fates):
            yield _(
                "In all trumps, a card discarded on another suit loses the belot under any rules."
            )

    def _points(self, is_open: bool) -> tuple[list[str], str | None]:
        sheets = list(dict.fromkeys(case.sheet for case in self._cases))
        if len(sheets) == 1 and sheets[0]:
            return [outcome_line(sheets[0]), *rounding_lines(sheets[0])], None
        if any(case.goal.cards is None for case in self._cases):
            return [], _("How many points did one team take in cards, with the last ten?")
        if self._memory.declarer is None:
            return [], _("Who bid the contract?")
        template = _("With declarations {declarations} and belots {belots}: {outcome}, {points}.")
        lines = [say(template, sheet) for sheet in sheets if sheet]
        question = None
        if is_open and len({case.goal.cards for case in self._cases}) > 1:
            lines, question = (
                [],
                _("How many points did one team take in cards, with the last ten?"),
            )
        elif is_open and len({case.goal.capot for case in self._cases}) > 1:
            lines, question = [], _("Did one team take every trick?")
        return lines if len(lines) <= _MOST_LISTED and None not in sheets else [], question
