"""`possible` rules on a deal from memory: it lists the results that may be, and explains them.

This is the package's entry point. A "figure" is one of the three things that are ruled on: the
declarations, the belots and the points written. `Results` finds the values of each, and this module
adds the sentences, a comparison with the other rule profile, and any failed expectations.

`Results.goals` holds each result that is not ruled out, so it is empty if no deal fits.
`Results.deals` holds an example deal for each result that the search has confirmed. A profile is a
named set of rules.
"""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, field, frozen

from ...rules.options import PROFILES, options_of
from ...support.errors import BelotError, listed
from ...support.language import N_, _
from ...table.deal import Deal
from ...table.notation.names import naming, pair_text
from ...table.notation.points import Pair, agrees, as_pair
from ...table.totals import ImpossibleTotals, card_totals, check_bonuses
from ..expectations import Failure, expected_text
from ..explanations.narration import otherwise_line
from ..explanations.rulings import Explanation
from ..model import PartialScript, Scenario, code_of
from ..partial_model import Memory
from ..places import ScenarioError
from .conflicts import conflict
from .illegal_cards import illegal_card
from .questions import dealer_question
from .reasons import MOST_LISTED, Reasoner
from .results import FIGURES, Results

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
"""Each figure has a sentence for one result, for several, and for too little known."""


@frozen
class Possible:
    """Possible is the ruling on a deal from memory.

    `declarations`, `belots` and `points` each list every pair that a deal which fits could give, or
    are None where too little is known.
    """

    declarations: list[Pair] | None
    belots: list[Pair] | None
    points: list[Pair] | None
    explanations: list[Explanation]
    questions: list[str]
    """The question that would do most to settle each figure that is open."""
    failures: list[Failure]
    """The scenario's expectations that some deal which fits does not meet."""
    hanging: list[int]
    """The points that may hang after the deal. It is empty where `points` is None."""
    _deals: Mapping[tuple[str, Pair | None], Deal] = field(eq=False, repr=False)

    def example(self, figure: str, result: tuple[int, int]) -> Deal | None:
        """Return a made-up deal that fits and gives this result, if the search has found one."""
        return self._deals.get((figure, Pair(*result)))


def possible(scenario: Scenario, *, effort: int = 1, figures: Sequence[str] = FIGURES) -> Possible:
    """Rule on a `partial` scenario. More `effort` searches longer for whole deals.

    A figure that is left out of `figures` is not ruled on, which saves time.

    Here a quarte beats a tierce whatever their cards were, but the points can't be known:

    >>> from belot_table import loads
    >>> text = "{partial: true, contract: hearts by S, declared: {S: tierce, E: quarte}}"
    >>> ruling = possible(loads(text)[0])
    >>> ruling.declarations, ruling.points
    ([Pair(NS=0, EW=50)], None)
    """
    if not isinstance(script := scenario.deals[0], PartialScript):
        raise BelotError("this scenario is not `partial`; use replay and explain")
    if scenario.house_rules or code_of(scenario):
        raise ScenarioError(scenario.place, _("a deal from memory can't follow a house rule"))
    memory = script.memory
    with naming(scenario.players):
        _check_totals(memory)
        solved = Results(scenario, memory, figures=figures).settle(effort)
        if not solved.goals:
            raise illegal_card(memory, options_of(scenario.rules)) or conflict(scenario, memory)
        results = {f: solved.possible(f) if f in figures else None for f in FIGURES}
        explanations = [*_rulings(solved), *_other_profiles(solved, effort)]
        questions = [explanation.question for explanation in explanations if explanation.question]
        failures = list(_failures(scenario, results))
    declarations, belots, points = results.values()
    sheets = (sheet for goal in solved.goals_of("points") for sheet in goal.sheets.values())
    hanging = sorted({sheet.hanging for sheet in sheets}) if points else []
    return Possible(
        declarations, belots, points, explanations, questions, failures, hanging, solved.deals
    )


def _check_totals(memory: Memory) -> None:
    """Refuse a total that no deal in the contract gives, with a message that says why."""
    if not memory.bid:
        return
    contract, totals = memory.bid.contract, memory.totals
    try:
        if "cards" in totals:
            card_totals(contract, totals["cards"], memory.capots[0])
        check_bonuses(contract, *(as_pair(totals.get(key, {})) for key in FIGURES[:2]))
    except ImpossibleTotals as error:
        raise ScenarioError(memory.places[error.key], str(error)) from None


def _rulings(solved: Results) -> Iterator[Explanation]:
    """Yield the assumptions, then an explanation of each figure, and then any end of the match."""
    reasoner, asked = Reasoner(solved), set()
    notes = list(reasoner.assumptions())
    if not solved.deals:
        notes.append(_("No whole deal that fits was found in time, so the memories may conflict."))
    ruling = _("This deal is from memory. Each ruling holds whatever the unknown cards were.")
    # The two numbers place an explanation at the first deal's first event, as a memory has none.
    yield Explanation("memory", 1, 0, ruling, tuple(notes))
    for figure in solved.figures:
        results = solved.possible(figure)
        causes, question, lost = getattr(reasoner, figure)(results)
        if solved.deals and (
            unseen := [r for r in results or () if (figure, r) not in solved.deals]
        ):
            template = _("No deal that gives {results} was found in time, and there may be none.")
            causes.append(template.format(results=_results_text(unseen)))
        if question and reasoner.lacks_only_the_dealer:
            question = dealer_question()
        if question in asked:
            question = None
        if question:
            asked.add(question)
            causes.append(_("To settle it: {question}").format(question=question))
        explanation = Explanation(
            figure, 1, 0, _sentence(figure, results), (*causes,), question=question
        )
        yield evolve(explanation, tone="lost") if lost else explanation
    if ending := reasoner.match():
        yield Explanation("match", 1, 0, ending)


def _results_text(results: list[Pair]) -> str:
    texts = list(map(pair_text, results))
    if len(texts) > MOST_LISTED:
        template = _("one of {number} results, from {first} to {last}")
        return template.format(number=len(texts), first=texts[0], last=texts[-1])
    return listed(texts, _("or"))


def _sentence(figure: str, results: list[Pair] | None) -> str:
    one, several, unknown = _RESULTS[figure]
    if results is None:
        return _(unknown)
    return _(several if results[1:] else one).format(results=_results_text(results))


def _other_profiles(solved: Results, effort: int) -> Iterator[Explanation]:
    """Yield an explanation for each other rule profile that would rule otherwise."""
    scenario = solved.scenario
    for name, rules in PROFILES.items():
        if rules.replace(target=scenario.rules.target) != scenario.rules:
            other = Results(evolve(scenario, rules=rules), solved.memory, figures=solved.figures)
            other.settle(effort, hints=solved.grids)
            differing = [figure for figure in solved.figures if _differ(solved, other, figure)]
            lines = [_("No deal fits these memories.")]
            if other.goals:
                lines = [_sentence(figure, other.possible(figure)) for figure in differing]
            if lines:
                yield Explanation("profile", 1, 0, otherwise_line(name), tuple(lines))


def _differ(ours: Results, theirs: Results, figure: str) -> bool:
    """Tell whether either side has a deal with a result that the other rules out."""
    return any(
        name == figure
        and None not in (result, other.possible(figure))
        and (name, result) not in other.goals
        for one, other in ((ours, theirs), (theirs, ours))
        for name, result in one.deals
    )


def _failures(scenario: Scenario, results: Mapping[str, list[Pair] | None]) -> Iterator[Failure]:
    for wanted in scenario.deals[0].expect:
        pairs = results[wanted.key]
        if pairs is None or not all(agrees(wanted.value, pair) for pair in pairs):
            expected = expected_text(wanted.value)
            yield Failure(wanted.place, wanted.key, expected, _sentence(wanted.key, pairs))
