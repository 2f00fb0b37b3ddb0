"""Which rules make a scenario pass, and which rules fit many scenarios at once.

A mix of the nine two-valued options is a number, with a bit set for each that differs from
`arena`. Mixes that a deal can't tell apart share one replay of it.
"""

import functools
import itertools
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ..rules.cards import NOBODY
from ..rules.declarations import fours_in, runs_in
from ..rules.scoring import match_winner
from ..scenario.model import Scenario
from ..scenario.places import Place
from ..scenario.runner import Replay, replay
from ..table.cards import mask_of
from ..table.deal import Deal
from ..table.events import BelotAnnounced, BelotLost, Event, TrickWon
from ..table.options import CHOICES, MOST_POINTS, Rules, changes, nearest_profile, options_of
from ..table.records import Pair
from ..table.words import Manner
from .explaining import failing_deal
from .suspects import Suspect, Traits, suspects, traits_of

MIXES = range(1 << len(CHOICES))
_BITS = {name: 1 << place for place, name in enumerate(CHOICES)}
_USUAL_TARGETS = (151, 101, 201, 301, 501, 1001)
_FEWEST_MATCHES = 3
"""That must be won by an unusual target, before it is taken for a rule and not for a fault."""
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


class Way(NamedTuple):
    """Mixes, as a set of bits, under which a scenario passes with any of these targets."""

    mixes: int
    targets: range

    @property
    def ends_match(self) -> bool:
        return MOST_POINTS not in self.targets


@frozen
class Passing:
    """All the rules under which a scenario passes."""

    scenario: Scenario
    ways: tuple[Way, ...]
    sound: tuple[Traits, ...]
    faulty: tuple[Traits, ...] = ()
    """The first deal that no rules get through, if there is one. `sound` are those before it."""

    def mixes(self, target: int) -> int:
        return sum(way.mixes for way in self.ways if target in way.targets)

    @property
    def fixes(self) -> list[dict[str, Any]]:
        own = self.scenario.rules
        target = _curing_target(own, self.ways)
        passes = self.mixes(target)
        distances = {mix: (mix ^ mix_of(own)).bit_count() for mix in MIXES if passes >> mix & 1}
        fewest = min(distances.values(), default=0)
        found = [rules_of(mix, target) for mix, away in distances.items() if away == fewest]
        return [changes(own, rules) for rules in found if rules != own]


def _curing_target(own: Rules, ways: Sequence[Way]) -> int:
    """Some target hides almost any fault in ending a match. So another one is a cure only if
    tables play to it, and the scenario shows a match being won by it."""
    if any(own.target in way.targets for way in ways):
        return own.target
    shown = (t for t in _USUAL_TARGETS for way in ways if way.ends_match and t in way.targets)
    return next(shown, own.target)


def passing(result: Replay) -> Passing:
    scenario, deals = result.scenario, result.match.deals
    traits = tuple(traits_of(deal, result.illegal if deal is deals[-1] else None) for deal in deals)
    groups, stuck = _lookalikes(scenario)
    ways = tuple(
        Way(sum(1 << mix for mix in group), targets)
        for group in groups
        for targets in _passing_targets(scenario, group[0])
    )
    if any(_curing_target(scenario.rules, ways) in way.targets for way in ways):
        return Passing(scenario, ways, traits)
    stuck = stuck or failing_deal(result) or len(deals)
    if result.illegal:
        stuck = min(stuck, len(deals))
    return Passing(scenario, ways, traits[: stuck - 1], traits[stuck - 1 : stuck])


def _passing_targets(scenario: Scenario, mix: int) -> Iterator[range]:
    """Targets that end the match with the same deal pass or fail together."""
    endless = replay(scenario, rules=rules_of(mix, MOST_POINTS))
    tops = [0, *map(_winning_score, endless.match.deals)]
    # A match that ends sooner leaves whole deals unplayed, so only the last ranges can pass.
    edges = sorted({min(top, MOST_POINTS) for top in tops} | {MOST_POINTS})[-4:]
    for low, high in itertools.pairwise(edges):
        result = endless if high == MOST_POINTS else replay(scenario, rules=rules_of(mix, high))
        if result.ok:
            yield range(low + 1, high + 1)


def _winning_score(deal: Deal) -> int:
    """The highest target under which this deal would end the match, or 0 if none would do."""
    result, options = deal.result, options_of(deal.rules)._replace(target=1)
    if result is None or result.cause is None:
        return 0
    winner = match_winner(*result.score, any(result.cause.capot), options)
    return 0 if winner == NOBODY else result.score[winner]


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
    targets: tuple[int, int]
    """The lowest and the highest target under which the same scenarios fit."""

    @property
    def fitting(self) -> int:
        return self.scenarios - len(self.fit_other_rules) - len(self.fit_no_rules)


def fit_rules(scenarios: Iterable[Scenario]) -> Fit:
    """Learn which options another program plays by, and where it is wrong under any."""
    return best_fit([passing(replay(scenario)) for scenario in scenarios])


def best_fit(results: list[Passing]) -> Fit:
    votes = {target: _votes(results, target) for target in _likely_targets(results)}
    target = max(votes, key=lambda target: max(votes[target]))
    most = max(votes[target])
    best = [mix for mix in MIXES if votes[target][mix] == most]
    chosen = min(best, key=lambda mix: len(nearest_profile(rules_of(mix, target))[1]))
    rules = rules_of(chosen, target)
    fits = [replay(result.scenario, rules=rules).ok for result in results]
    left = list(itertools.compress(results, map(operator.not_, fits)))
    spans = [
        [way.targets for way in result.ways if way.mixes >> chosen & 1]
        for result in itertools.compress(results, fits)
    ]
    low = max((ranges[0][0] for ranges in spans), default=1)
    high = min((ranges[-1][-1] for ranges in spans), default=MOST_POINTS)
    undecided = [name for name, bit in _BITS.items() if any((m ^ chosen) & bit for m in best)]
    faulty = (deal for result in left for deal in result.faulty)
    sound = (deal for result in results for deal in result.sound)
    return Fit(
        scenarios=len(results),
        rules=rules,
        undecided=(*undecided, *["target"] * (low < high)),
        fit_other_rules=tuple(result.scenario.place for result in left if not result.faulty),
        fit_no_rules=tuple(result.scenario.place for result in left if result.faulty),
        suspects=tuple(suspects(faulty, sound)),
        targets=(low, high),
    )


def _votes(results: list[Passing], target: int) -> list[int]:
    sets = Counter(result.mixes(target) for result in results)
    return [sum(number for mixes, number in sets.items() if mixes >> mix & 1) for mix in MIXES]


def _likely_targets(results: list[Passing]) -> list[int]:
    """The scenarios' own; then the usual ones that end some match, and others that end several."""
    own = Counter(result.scenario.rules.target for result in results)
    endings = [[way.targets for way in result.ways if way.ends_match] for result in results]

    def matches_won(target: int) -> int:
        return sum(any(target in targets for targets in ranges) for ranges in endings)

    odd = sorted({targets[0] for ranges in endings for targets in ranges})
    return [
        *([target for target, _ in own.most_common()] or [Rules().target]),
        *filter(matches_won, _USUAL_TARGETS),
        *(target for target in odd if matches_won(target) >= _FEWEST_MATCHES),
    ]
