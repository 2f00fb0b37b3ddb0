"""Which rules make a scenario pass, and which rules fit many scenarios at once.

A mix of the nine two-valued options is a number, with a bit set for each that differs from
`arena`. Mixes that a deal can't tell apart share one replay of it.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve, frozen

from ..rules.declarations import fours_in, runs_in
from ..scenario.model import Scenario, Script
from ..scenario.places import Place
from ..scenario.runner import Replay, replay
from ..table.cards import mask_of
from ..table.deal import Deal
from ..table.events import BelotAnnounced, BelotLost, Event, TrickWon
from ..table.options import CHOICES, MOST_POINTS, Rules, changes, nearest_profile
from ..table.records import Pair
from ..table.words import Manner
from .explaining import failing_deal
from .suspects import Suspect, Traits, suspects, traits_of

MIXES = range(1 << len(CHOICES))
_BITS = {name: 1 << place for place, name in enumerate(CHOICES)}
_USUAL_TARGETS = (151, 101, 201, 301, 501, 1001)
_SHEET_KEYS = ("outcome", "declarations", "belots", "raw", "points", "hanging", "score")


@functools.lru_cache(maxsize=4096)
def rules_of(mix: int, target: int) -> Rules:
    values = {name: CHOICES[name][bool(mix & bit)] for name, bit in _BITS.items()}
    return Rules(target=target).replace(**values)


def mix_of(rules: Rules) -> int:
    return sum(bit for name, bit in _BITS.items() if getattr(rules, name) != CHOICES[name][0])


def options_in_play(deal: Deal) -> int:
    """The options that might change this deal's figures. It may name too many, never too few."""
    if deal.contract is None:
        return 0
    hands = [mask_of(cards) for cards in deal.dealt.values()]
    fours, runs = sum(map(fours_in, hands)), sum(map(runs_in, hands))
    belots = [event for event in deal.events if isinstance(event, BelotAnnounced | BelotLost)]
    winners = {event.seat.team for event in deal.events if isinstance(event, TrickWon)}
    in_play = {
        "belot_on_ruff": any(event.cause.manner is Manner.RUFFED for event in belots),
        "comparison": fours and runs,
        "compare_after": deal.result is None,
        "shared_cards": fours & runs,
        "trump_breaks_tie": runs.bit_count() >= 6,
        "longer_run_wins": runs.bit_count() >= 11,
        "rank_breaks_fours": fours.bit_count() >= 8,
        "capot_cancels_contra": deal.contract.multiplier > 1 and len(winners) == 1,
        "contra_multiplies_declarations": deal.contract.multiplier > 1,
    }
    return sum(_BITS[name] for name, matters in in_play.items() if matters)


def _lookalikes(scenario: Scenario) -> tuple[list[list[int]], int | None]:
    """The mixes that meet each deal's expected figures, in groups that pass or fail together.

    If there are none, also the number of the deal that ruled out the last.
    """
    expected = [*scenario.expect, *(each for script in scenario.deals for each in script.expect)]
    timing = _BITS["compare_after"] * any(each.key in ("events", "never") for each in expected)
    groups = [(list(MIXES), scenario.score, scenario.hanging)]
    dealer = scenario.dealer
    for number, script in enumerate(scenario.deals, 1):
        figures = evolve(script, expect=tuple(e for e in script.expect if e.key in _SHEET_KEYS))
        alone = evolve(scenario, deals=(figures,), dealer=dealer, expect=())
        groups = [
            part
            for mixes, score, hanging in groups
            for part in _split(evolve(alone, score=score, hanging=hanging), mixes, timing)
        ]
        if not groups:
            return [], number
        dealer = dealer.next
    return [mixes for mixes, _, _ in groups], None


def _split(alone: Scenario, mixes: list[int], timing: int) -> Iterator[tuple[list[int], Pair, int]]:
    @functools.cache
    def played(mix: int) -> Replay:
        return replay(alone, rules=rules_of(mix, MOST_POINTS))

    in_play = options_in_play(played(0).deal) | timing
    by_choice = defaultdict(list)
    for mix in mixes:
        by_choice[mix & in_play].append(mix)
    by_events: dict[tuple[Event, ...], tuple[list[int], Pair, int]] = {}
    for choice, members in by_choice.items():
        result = played(choice)
        if all(failure.key == "move" for failure in result.failures):
            sheet = result.match.score, result.match.hanging
            by_events.setdefault(result.events, ([], *sheet))[0].extend(members)
    return iter(by_events.values())


@frozen
class Passing:
    """The mixes under which a scenario passes, as a set of bits, and the target that it needs."""

    place: Place
    own: Rules
    mixes: int
    target: int
    sound: tuple[Traits, ...]
    faulty: tuple[Traits, ...] = ()
    """The first deal that no mix gets through, if there is one. `sound` are those before it."""

    @property
    def fixes(self) -> list[dict[str, Any]]:
        mixes = [mix for mix in MIXES if self.mixes >> mix & 1]
        own = mix_of(self.own)
        fewest = min(((mix ^ own).bit_count() for mix in mixes), default=0)
        nearest = [mix for mix in mixes if (mix ^ own).bit_count() == fewest]
        found = [changes(self.own, rules_of(mix, self.target)) for mix in nearest]
        return [fix for fix in found if fix]


def passing(result: Replay) -> Passing:
    scenario, deals = result.scenario, result.match.deals
    traits = tuple(traits_of(deal, result.illegal if deal is deals[-1] else None) for deal in deals)
    groups, stuck = _lookalikes(scenario)
    for target in _targets(scenario, groups):
        fitting = [g for g in groups if replay(scenario, rules=rules_of(g[0], target)).ok]
        if fitting:
            mixes = sum(1 << mix for group in fitting for mix in group)
            return Passing(scenario.place, scenario.rules, mixes, target, traits)
    stuck = stuck or failing_deal(result) or len(deals)
    if result.illegal:
        stuck = min(stuck, len(deals))
    sound, faulty = traits[: stuck - 1], traits[stuck - 1 : stuck]
    return Passing(scenario.place, scenario.rules, 0, scenario.rules.target, sound, faulty)


def _targets(scenario: Scenario, groups: list[list[int]]) -> Iterator[int]:
    """The scenario's own target; failing that, the usual ones, then those by its last score."""
    yield scenario.rules.target
    if groups and (len(scenario.deals) > 1 or _speaks_of_winning(scenario.deals[0])):
        top = max(replay(scenario, rules=rules_of(groups[0][0], MOST_POINTS)).match.score)
        yield from (t for t in (*_USUAL_TARGETS, top, top + 1) if 1 <= t <= MOST_POINTS)


def _speaks_of_winning(script: Script) -> bool:
    return any(e.key == "winner" or "match_won" in str(e.value) for e in script.expect)


def fixes(scenario: Scenario) -> list[dict[str, Any]]:
    """The smallest sets of options that make a failing scenario pass. Empty if none does."""
    return passing(replay(scenario)).fixes


@frozen
class Fit:
    """The rules that explain the most scenarios."""

    scenarios: int
    rules: Rules
    """Of the rule sets that fit the most, the one nearest to a profile."""
    undecided: tuple[str, ...]
    """The options whose value the scenarios leave open."""
    fit_other_rules: tuple[Place, ...]
    fit_no_rules: tuple[Place, ...]
    suspects: tuple[Suspect, ...]
    """What the deals that fit no rules have in common."""

    @property
    def fitting(self) -> int:
        return self.scenarios - len(self.fit_other_rules) - len(self.fit_no_rules)


def fit_rules(scenarios: Iterable[Scenario]) -> Fit:
    """Learn which options another program plays by, and where it is wrong under any."""
    return best_fit([passing(replay(scenario)) for scenario in scenarios])


def best_fit(results: list[Passing]) -> Fit:
    sets = Counter(result.mixes for result in results)
    votes = [sum(number for mixes, number in sets.items() if mixes >> mix & 1) for mix in MIXES]
    moved = [result.target for result in results if result.target != result.own.target]
    targets = Counter(moved or [result.target for result in results] or [Rules().target])
    target, most = targets.most_common(1)[0][0], max(votes)
    best = [mix for mix in MIXES if votes[mix] == most]
    chosen = min(best, key=lambda mix: len(nearest_profile(rules_of(mix, target))[1]))
    faulty = (deal for result in results for deal in result.faulty)
    sound = (deal for result in results for deal in result.sound)
    return Fit(
        scenarios=len(results),
        rules=rules_of(chosen, target),
        undecided=tuple(n for n, bit in _BITS.items() if any((m ^ chosen) & bit for m in best)),
        fit_other_rules=tuple(r.place for r in results if r.mixes and not r.mixes >> chosen & 1),
        fit_no_rules=tuple(result.place for result in results if not result.mixes),
        suspects=tuple(suspects(faulty, sound)),
    )
