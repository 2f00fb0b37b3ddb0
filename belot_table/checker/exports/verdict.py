"""Work out the verdict on the games that another Belot program has exported.

`verdict_on` finds the rules that fit best, judges each deal by them, sets aside what a baseline
accepts, and groups the other differences by bug. It also lists what the games never tested.

- A *figure* is one thing that the program reports, such as `points`, or `legal` for its moves.
- A *case* is one figure of one deal that differs from the rules. A *sound* figure is correct.
- A *trait* is a fact about a deal, such as "under contra".
- A *finding* is a group of cases that seem to come from one bug.
- The *baseline* (`Accepted`, or the "accepted file") lists the differences that a developer has
  accepted. It was saved either on exported games (`Games`) or on questions that were put to a
  running program (`Asking`).
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from ...scenario.expectations import offers_in
from ...scenario.model import Scenario, Script, code_of
from ...scenario.runner import replay_warnings
from ...support.errors import BelotError
from ..baseline.compare import Holding
from ..baseline.evidence import Evidence, entries_of
from ..baseline.model import Accepted, Asking, Games, Tally, family, total_of
from ..findings import FIGURES, Case, digest_of, text_to_digest
from ..fitting.fixes import Passing
from ..fitting.search import RuleSearch, held_to
from ..group_cases import findings_in
from ..trait_words import Traits
from ..verdict import Verdict
from .judged_deals import JudgedDeal, judged_deals

_SITUATIONS = {
    "a tie": ["a tie"],
    "a second tie in a row": ["a tie", "while points hang"],
    "a tie under contra": ["a tie", "under contra"],
    "collecting hanging points when inside": ["inside", "while points hang"],
    "a contra": ["under contra"],
    "a recontra": ["under recontra"],
    "a suit contract": ["a suit contract"],
    "no trumps": ["no trumps"],
    "all trumps": ["all trumps"],
    "a capot": ["a capot"],
    "a capot under contra": ["a capot", "under contra"],
    "a capot in no trumps": ["a capot", "no trumps"],
    "a belot on a ruff": ["a belot on a ruff"],
    "a belot on a discard": ["a belot on a discard"],
    "two belots in one hand": ["two belots in one hand"],
    "a four": ["a four"],
    "a run of more than five": ["a run of more than five"],
    "equal sequences": ["the best sequences tie"],
    "the end of a match": ["the match is won"],
    "level scores at the target": ["the scores are level", "a team has reached the target"],
}
"""These are the situations in which programs go wrong, each with the traits of a deal that tests
it.
"""
_FIGURES = ("declarations", "belots", "points", "hanging", "winner")
_UNDER_HOUSE_RULES = (
    "If a house rule reads the options for itself, the search for the rules does not follow that, "
    "and other rules may fit better."
)
_NEW_GAMES = (
    "{} not those that the accepted file was saved on. There an entry passes the same error in the "
    "same situations, and can't tell whether the program once got such a deal right."
)


def verdict_on(
    results: Sequence[Passing], accepted: Accepted | None = None
) -> tuple[Verdict, list[bool]]:
    """Return the verdict under the rules that fit best, and whether each game fits those rules.

    Each of the `results` is one exported game (a scenario) with its clues. A clue is the set of all
    the rules under which one part of the game comes out as the program says.
    """
    if accepted and isinstance(accepted.source, Asking):
        raise BelotError("the accepted file is for questions; give it to `belot check-rules`")
    scenarios = [result.scenario for result in results]
    # Find the rules that the most clues allow. With a baseline, `held_to` limits the search to its
    # rules, and only the options that it left undecided may vary.
    clues = Counter(clue for result in results for clue in result.clues)
    if accepted:
        within = held_to(accepted.rules, accepted.undecided)
        search = RuleSearch(clues, [accepted.rules.target], within)
    else:
        target_counts = Counter(scenario.rules.target for scenario in scenarios).most_common()
        search = RuleSearch(clues, [target for target, _ in target_counts])
    rules, undecided, targets = search.result()
    games = [list(judged_deals(result.scenario, rules, result.deals)) for result in results]
    deals = [deal for game in games for deal in game]
    scripts = [script for scenario in scenarios for script in scenario.deals]
    # Only the case at place 0 of a deal is marked `first`, since the later ones may follow from it.
    cases_by_deal = [
        [evolve(case, first=not place) for place, case in enumerate(deal.cases)] for deal in deals
    ]

    @functools.cache
    def sound(question: str, figure: str) -> list[Traits]:
        """Return the traits of each time that the figure was right. Exports have no `question`."""
        return [traits for deal in deals for traits in deal.sound(figure)]

    cases = [case for deal_cases in cases_by_deal for case in deal_cases]
    # The evidence is all that a baseline is compared with or made from: what went wrong, what went
    # right, and how often each figure was tested.
    evidence = Evidence(cases, sound, _tested(scenarios, cases))
    saved = accepted.source if accepted and isinstance(accepted.source, Games) else None
    # An export that has grown still starts with the deals that were saved.
    saved_deal_count = saved.deals if saved and saved == _games(scripts[: saved.deals]) else 0
    repeated = (
        [case for deal_cases in cases_by_deal[:saved_deal_count] for case in deal_cases]
        if saved_deal_count
        else None
    )
    # A Holding works out which cases the baseline covers. The `repeated` ones, from the very deals
    # that it was saved on, are compared one by one, and the others by their kind of error. With no
    # baseline, an empty one covers nothing.
    holding = Holding(accepted or Accepted(rules, (), source=Games(0, "")), evidence, repeated)
    new, known = list[Case](), list(filter(holding.covers, cases))
    for deal_cases in cases_by_deal:
        not_accepted = (case for case in deal_cases if not holding.covers(case))
        new += (evolve(case, first=not place) for place, case in enumerate(not_accepted))
    subject = (
        f"The deals after the first {saved_deal_count:,} are"
        if saved_deal_count
        else "These deals are"
    )
    baseline_notes = (
        [_NEW_GAMES.format(subject)]
        if saved and saved.deals and saved_deal_count < len(scripts)
        else []
    )

    def baseline() -> Accepted:
        """Return a new baseline that accepts all the cases of this check."""
        entries = entries_of(findings_in(cases, sound), evidence)
        return Accepted(rules, undecided, entries, _games(scripts), evidence.tested)

    # A deal that all four passed tests little, and counts only if it differs.
    counted = [deal for deal in deals if deal.played or deal.cases or not deal.whole]
    passed = len(deals) - len(counted)
    verdict = Verdict(
        rules=rules,
        undecided=undecided,
        targets=targets,
        unit="deal",
        checked=len(counted),
        sound=sum(not deal.cases for deal in counted),
        findings=tuple(findings_in(new, sound)),
        accepted=tuple(findings_in(known, sound)),
        untested=tuple(_untested(scenarios, deals)),
        notes=(*_notes(scenarios, passed), *baseline_notes),
        baseline=baseline,
    )
    # `held_by` adds which entries of the baseline are fixed or changed, and what is tested less.
    return verdict.held_by(holding), [not any(deal.cases for deal in game) for game in games]


def _games(scripts: Sequence[Script]) -> Games:
    """Return the deals' number and digest. The digest covers what was played, and not what the
    program made of it.
    """
    played = map(text_to_digest, scripts)
    return Games(len(scripts), total_of(map(digest_of, played)))


def _tested(scenarios: Sequence[Scenario], cases: Sequence[Case]) -> dict[str, Tally]:
    """Return, for each figure, how many deals or matches give it and how many have it right."""
    scripts = [script for scenario in scenarios for script in scenario.deals]
    expected = [*(script.expect for script in scripts), *(each.expect for each in scenarios)]
    given = Counter(key for expect in expected for key in {each.key for each in expect})
    given["legal"] = sum(any(offers_in(script)) for script in scripts)
    # The figures of the score sheet are one `family`: a case in any of them counts against all.
    wrong = Counter(figure for case in cases for figure in family(case.figure))
    keys = sorted(+given, key=lambda key: (key not in FIGURES, key))
    return {key: Tally(given[key], max(given[key] - wrong[key], 0)) for key in keys}


def _notes(scenarios: Sequence[Scenario], passed: int) -> Iterator[str]:
    """Yield the notes on passed deals, and on lines of the games that were not applied."""
    if passed:
        yield f"Not counted: {passed:,} passed by all four."
    yield from dict.fromkeys(line for each in scenarios for line in replay_warnings(each))
    if any(map(code_of, scenarios)):
        yield _UNDER_HOUSE_RULES


def _untested(scenarios: Sequence[Scenario], deals: Sequence[JudgedDeal]) -> Iterator[str]:
    """Yield the name of each figure that is never given, and each situation that never arose."""
    scripts = [script for scenario in scenarios for script in scenario.deals]
    if not any(any(offers_in(script)) for script in scripts):
        yield "the moves that it offers (no `legal` is given)"
    expected = [*(script.expect for script in scripts), *(each.expect for each in scenarios)]
    given = {each.key for expect in expected for each in expect}
    yield from (f"its {key} (no `{key}` is given)" for key in _FIGURES if key not in given)
    seen = {frozenset(trait.text for trait in deal.traits) for deal in deals if deal.tests_figures}
    for text, traits in _SITUATIONS.items():
        if not any(each.issuperset(traits) for each in seen):
            yield text
