"""Find the rules that fit many scenarios at once, such as the games that a program has exported.

`fit_rules` is public, as part of `belot_table.debug`. `best_fit` also gives the whole verdict, for
`belot why`.
"""

from collections.abc import Iterable

from attrs import frozen

from ...rules.options import Rules
from ...scenario.model import Scenario
from ...scenario.places import Place
from ..baseline.model import Baseline
from ..fitting.fixes import Passing, passes, passing
from ..verdict import Verdict
from .verdict import verdict_on

_FEWEST_DEALS = 3


@frozen
class Suspect:
    """A Suspect is a condition, with how many faulty deals and correct (`sound`) ones meet it."""

    traits: tuple[str, ...]
    faulty: int
    sound: int


@frozen
class Fit:
    """A Fit sums up a verdict: the rules that explain the most scenarios, and those left over."""

    scenarios: int
    rules: Rules
    """Of the rule sets that fit best, this is the one nearest to a profile."""
    undecided: tuple[str, ...]
    """The scenarios leave these options open, so their values in `rules` are only ones that fit."""
    fit_other_rules: tuple[Place, ...]
    fit_no_rules: tuple[Place, ...]
    suspects: tuple[Suspect, ...]
    """These say what the deals that differ under `rules` have in common."""
    targets: tuple[int, int]
    """These are the lowest and the highest target under which the same scenarios fit."""

    @property
    def fitting(self) -> int:
        return self.scenarios - len(self.fit_other_rules) - len(self.fit_no_rules)


def fit_rules(scenarios: Iterable[Scenario]) -> Fit:
    """Learn which options another program plays by, and where it is wrong under any.

    The first deal here needs rounding to the nearest ten. No rules write 100 as 12, as the second
    one does.

    >>> from belot_table import loads
    >>> deal = "{contract: hearts by S, totals: {cards: {NS: %d}}, expect: {points: {NS: %d}}}"
    >>> fit = fit_rules([*loads(deal % (85, 9)), *loads(deal % (100, 12))])
    >>> str(fit.rules)
    'arena,rounding=nearest'
    >>> fit.fitting, len(fit.fit_no_rules)
    (1, 1)
    """
    return best_fit(list(map(passing, scenarios)))[0]


def best_fit(results: list[Passing], baseline: Baseline | None = None) -> tuple[Fit, Verdict]:
    """Return the summary of the verdict on these scenarios, and the verdict itself."""
    verdict, fits = verdict_on(results, baseline)
    rules = verdict.judged_by
    # A single deal has just been replayed. A match may still fail as a whole.
    left = [
        result
        for result, fit in zip(results, fits, strict=True)
        if not fit or (result.scenario.deals[1:] and not passes(result.scenario, rules))
    ]
    curable = [bool(result.candidates) for result in left]
    fit = Fit(
        scenarios=len(results),
        rules=rules,
        undecided=verdict.undecided,
        fit_other_rules=tuple(r.scenario.place for r, ok in zip(left, curable, strict=True) if ok),
        fit_no_rules=tuple(r.scenario.place for r, ok in zip(left, curable, strict=True) if not ok),
        suspects=tuple(
            Suspect(tuple(trait.text for trait in found.condition), len(found.cases), found.correct)
            for found in verdict.findings
            if found.condition and len(found.cases) >= _FEWEST_DEALS
        ),
        targets=verdict.targets,
    )
    return fit, verdict
