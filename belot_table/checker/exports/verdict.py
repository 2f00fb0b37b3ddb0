"""Work out the verdict on the games that another Belot program has exported.

`verdict_on` finds the rules that fit best, judges each deal by them, and lists what the games never
tested. A "figure" is one thing that the program reports, such as `points`, and a "case" is a wrong
one. A "clue" is the set of rules under which one part of a deal goes as the program says.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve

from ...rules.option_fields import Stage
from ...rules.options import OPTIONS
from ...scenario.expectations import offers_in
from ...scenario.model import Scenario, Script, code_of
from ...scenario.runner import replay_warnings
from ...support.errors import BelotError
from ..baseline.model import Baseline, Games, Questions, total_of
from ..evidence import CorrectAnswer, Evidence, Tally
from ..findings import FIGURES, Case, Finding, digest_of, family, text_to_digest
from ..fitting.fixes import Passing
from ..fitting.rule_sets import ALL_RULES, RuleSets
from ..fitting.search import BestRules, RuleSearch, held_to
from ..trait_words import broad_traits, trait
from ..verdict import Verdict
from .judged_deals import JudgedDeal, judged_deals

_SITUATIONS = {
    "a tie": ["hanging"],
    "a second tie in a row": ["hanging", "points-hang"],
    "a tie under contra": ["hanging", "doubled"],
    "collecting hanging points when inside": ["inside", "points-hang"],
    "a contra": ["doubled"],
    "a recontra": ["redoubled"],
    "a suit contract": ["suit"],
    "no trumps": ["no-trumps"],
    "all trumps": ["all-trumps"],
    "a capot": ["capot"],
    "a capot under contra": ["capot", "doubled"],
    "a capot in no trumps": ["capot", "no-trumps"],
    "a belot on a ruff": ["belot-ruffed"],
    "a belot on a discard": ["belot-discarded"],
    "two belots in one hand": ["two-belots-in-hand"],
    "a four": ["four"],
    "a run of more than five": ["long-run"],
    "equal sequences": ["sequences-tie"],
    "the end of a match": ["match-won"],
    "level scores at the target": ["level", "target-reached"],
}
"""Programs often go wrong in these situations. Each has the traits of a deal that tests it."""
_EXPECTED_FIGURES = ("declarations", "belots", "points", "hanging", "winner")
_UNDER_HOUSE_RULES = (
    "If a house rule reads the options for itself, the search for the rules does not follow that, "
    "and other rules may fit better."
)
_NEW_GAMES = (
    "{} not those that the accepted file was saved on. There an entry passes the same error in the "
    "same situations, and can't tell whether the program once got such a deal right."
)


def verdict_on(
    games: Sequence[Passing], baseline: Baseline | None = None
) -> tuple[Verdict, list[bool]]:
    """Return the verdict under the rules that fit best, and whether each game fits those rules."""
    if baseline and isinstance(baseline.source, Questions):
        raise BelotError("the accepted file is for questions; give it to `belot check-rules`")
    scenarios = [game.scenario for game in games]
    scripts = [script for scenario in scenarios for script in scenario.deals]
    clues_by_deal = [clues for game in games for clues in game.clues_by_deal]
    search = functools.partial(_best_rules, scenarios, baseline)
    best = search(clues_by_deal)
    judged = [list(judged_deals(game.scenario, best.rules, game.deals)) for game in games]
    deals = [deal for game in judged for deal in game]
    cases = [case for deal in deals for case in deal.cases]

    @functools.cache
    def correct_answers(question: str, figure: str) -> list[CorrectAnswer]:
        return [answer for deal in deals for answer in deal.correct_answers(figure)]

    # A deal that all four passed tests little, and counts only if it differs.
    counted = [deal for deal in deals if deal.played or deal.cases or not deal.whole]
    saved = baseline.source if baseline and isinstance(baseline.source, Games) else Games(0, "")
    # An export that has grown still starts with the deals that were saved.
    same = saved.deals if saved == _games(scripts[: saved.deals]) else 0
    notes = list(_notes(scenarios, passed=len(deals) - len(counted)))
    if saved.deals and same < len(deals):
        subject = f"The deals after the first {same:,} are" if same else "These deals are"
        notes.append(_NEW_GAMES.format(subject))
    verdict = Verdict(
        judged_by=best.rules,
        undecided=best.undecided,
        targets=best.targets,
        source=_games(scripts),
        evidence=Evidence(cases, correct_answers, _tallies(scenarios, cases)),
        checked=len(counted),
        correct=sum(not deal.cases for deal in counted),
        untested=tuple(_untested(scenarios, deals)),
        notes=tuple(notes),
    )
    repeated = [case for deal in deals[:same] for case in deal.cases] if same else None
    verdict = verdict.with_findings([deal.cases for deal in deals], baseline, repeated)
    verdict = _with_hidden_options(verdict, list(zip(deals, clues_by_deal, strict=True)), search)
    return verdict, [not any(deal.cases for deal in game) for game in judged]


def _best_rules(
    scenarios: Sequence[Scenario], baseline: Baseline | None, clues: Iterable[Sequence[RuleSets]]
) -> BestRules:
    """Find the rules that the most clues allow. A baseline leaves only its undecided ones open."""
    targets = [target for target, _ in Counter(s.rules.target for s in scenarios).most_common()]
    within = held_to(baseline.rules, baseline.undecided) if baseline else ALL_RULES
    if baseline and "target" not in baseline.undecided:
        targets = [baseline.rules.target]
    return RuleSearch(Counter(clue for deal in clues for clue in deal), targets, within).result()


def _with_hidden_options(
    verdict: Verdict,
    deals: Sequence[tuple[JudgedDeal, Sequence[RuleSets]]],
    search: Callable[[Iterable[Sequence[RuleSets]]], BestRules],
) -> Verdict:
    """Count as undecided each option that is decided only by deals within reach of a fault.

    A fault can make a deal fit the wrong value of an option, so it may look correct. Each stage's
    options are therefore inferred again, without the deals that are like the faulty ones.
    """
    undecided, targets = set(verdict.undecided), verdict.targets
    for stage in Stage:
        faults = [
            f for f in (*verdict.findings, *verdict.accepted) if stage in _stages_of(f, verdict)
        ]
        if not faults:
            continue
        reach = [(f.figure, f.condition or broad_traits(c.traits for c in f.cases)) for f in faults]
        again = search(
            clues for deal, clues in deals if not any(deal.meets(*fault) for fault in reach)
        )
        for name, option in OPTIONS.items():
            differs = getattr(again.rules, name) != getattr(verdict.judged_by, name)
            if option.stage is stage and (differs or name in again.undecided):
                undecided.add(name)
        if stage is Stage.MATCH:
            targets = min(targets[0], again.targets[0]), max(targets[1], again.targets[1])
    return evolve(verdict, undecided=tuple(n for n in OPTIONS if n in undecided), targets=targets)


def _stages_of(finding: Finding, verdict: Verdict) -> set[Stage]:
    """Return the stages of a deal whose options bear on a finding's figure."""
    match finding.figure:
        case "legal" | "turn":
            return {Stage.AUCTION if trait("call") in finding.example.traits else Stage.PLAY}
        case "declarations" | "belots":
            return {Stage.BONUSES}
        case "winner":
            return {Stage.MATCH}
        case "events":
            return set(Stage)
    gives_bonuses = {"declarations", "belots"} <= verdict.evidence.tested.keys()
    return {Stage.SCORE} if gives_bonuses else {Stage.SCORE, Stage.BONUSES}


def _games(scripts: Sequence[Script]) -> Games:
    """Return the deals' number and digest, which leaves out what the program made of them."""
    return Games(len(scripts), total_of(digest_of(text_to_digest(script)) for script in scripts))


def _given_figures(scenarios: Sequence[Scenario]) -> Counter[str]:
    """Count the deals or matches that give each figure."""
    scripts = [script for scenario in scenarios for script in scenario.deals]
    expected = [*(script.expect for script in scripts), *(match.expect for match in scenarios)]
    given = Counter(key for expect in expected for key in {figure.key for figure in expect})
    given["legal"] = sum(any(offers_in(script)) for script in scripts)
    return +given


def _tallies(scenarios: Sequence[Scenario], cases: Sequence[Case]) -> dict[str, Tally]:
    given = _given_figures(scenarios)
    wrong = Counter(figure for case in cases for figure in family(case.figure))
    keys = sorted(given, key=lambda key: (key not in FIGURES, key))
    return {key: Tally(given[key], max(given[key] - wrong[key], 0)) for key in keys}


def _notes(scenarios: Sequence[Scenario], passed: int) -> Iterator[str]:
    """Yield the notes on passed deals, and on lines of the games that were not applied."""
    if passed:
        yield f"Not counted: {passed:,} passed by all four."
    yield from dict.fromkeys(line for scenario in scenarios for line in replay_warnings(scenario))
    if any(map(code_of, scenarios)):
        yield _UNDER_HOUSE_RULES


def _untested(scenarios: Sequence[Scenario], deals: Sequence[JudgedDeal]) -> Iterator[str]:
    """Yield the name of each figure that is never given, and each situation that never arose."""
    given = _given_figures(scenarios)
    if "legal" not in given:
        yield "the moves that it offers (no `legal` is given)"
    yield from (f"its {key} (no `{key}` is given)" for key in _EXPECTED_FIGURES if key not in given)
    seen = {deal.traits for deal in deals if deal.tests_figures}
    for text, names in _SITUATIONS.items():
        if not any(traits.issuperset(map(trait, names)) for traits in seen):
            yield text
