"""`find` searches random deals for given events, or for a difference between two sides.

The `random` bot plays seeded deals until one shows what is looked for. That deal is then cut down
to the fewest moves and words that still show it, and returned as a scenario.
"""

from collections.abc import Callable, Iterator

from ..rules.options import Rules, as_rules
from ..scenario.model import Scenario, code_of, figures_of
from ..scenario.other_rules import under
from ..scenario.patterns import Pattern, parse_pattern
from ..scenario.runner import replay
from ..scenario.writer import record
from ..support.errors import BelotError
from ..support.typed_text import integer
from ..table.deal import Deal
from ..table.listeners.loader import HouseRules, house_rules_of
from ..table.notation.words import RefusalReason
from .difference_search import find_differences
from .differences import Side, on_side, sides_of
from .searched_deals import (
    Progress,
    deals_from,
    match_deals,
    play_as_people_do,
    play_quietly,
    play_with_remarks,
    played_out,
)
from .short_scripts import (
    Moves,
    matched,
    on_a_blank_sheet,
    playing,
    shortest_start,
    with_direct_auction,
    with_earlier_words,
    with_expectations,
    without_idle_words,
)


def find(
    *patterns: str,
    seed: int = 0,
    budget: int = 20_000,
    rules: Rules | str | None = None,
    house_rules: HouseRules = (),
    diff: tuple[Rules | str, Rules | str] | None = None,
    left_with: HouseRules = (),
    right_with: HouseRules = (),
    start: Scenario | None = None,
    progress: Progress = None,
) -> Iterator[Scenario]:
    """Yield scenarios in which each pattern fits an event of its own.

    With `diff`, a pair of rule sets, the two must also rule differently on each scenario. The
    patterns are then optional, and must all fit on one side. The scenarios are those of the left
    side. `left_with` and `right_with` are house rules for one side alone.

    At most `budget` deals are played. With `start`, every deal begins as that scenario does; a
    sketch is filled in afresh each time, with cards that may make declarations and belots of their
    own.

    >>> scenario = next(find("contract_set contract=hearts"))
    >>> replay(scenario).deal.contract.contract
    Bid.HEARTS
    """
    shared = house_rules_of(house_rules) or (code_of(start) if start else ())
    left_with, right_with = house_rules_of(left_with), house_rules_of(right_with)
    wanted = [parse_pattern(text) for text in patterns]  # a house rule may bring its own events
    if integer(budget, "the budget") < 1:
        raise BelotError("a search needs a budget of at least one deal")
    if start is not None and len(start.deals) > 1:
        raise BelotError(f"{start.place}: a search starts from one deal, and this is a match")
    if start is not None and figures_of(start.deals[0]):
        raise BelotError(f"{start.place}: a search needs cards, and this deal has only totals")
    if diff is not None:
        if isinstance(diff, str) or len(diff) != 2 or rules is not None:
            raise BelotError("give diff two rule sets, such as ('arena', 'classic'), and no rules")
        sides = sides_of(*diff, shared, left_with, right_with)
        if sides[0] == sides[1]:
            raise BelotError(
                f"both sides are {sides[0]}; give one of them other rules, or a house rule"
            )
        return find_differences(wanted, sides, seed, start, budget, progress)
    if left_with or right_with:
        raise BelotError("a house rule for one side needs two sides; give diff too")
    if not wanted:
        raise BelotError("give at least one pattern, such as 'belot_lost reason=ruffed'")
    side = Side(as_rules(rules or (start.rules if start else "arena")), shared)
    return _find_events(wanted, side, seed, start, budget, progress)


def _find_events(
    wanted: list[Pattern],
    side: Side,
    seed: int,
    start: Scenario | None,
    budget: int,
    progress: Progress,
) -> Iterator[Scenario]:
    def shows(scenario: Scenario) -> bool:
        return bool(matched(wanted, replay(scenario).events))

    if start is None:
        deals = match_deals(seed, side)
    else:
        deals = deals_from(under(on_side(start, side, side), side.rules), seed)
    play, title = _way_to_play(wanted, side), " and ".join(map(str, wanted))
    for deal, scripted in played_out(deals, play, seed, bool(start), budget, progress):
        if not matched(wanted, deal.events):
            continue
        best = record(deal)
        moves: Moves = deal.moves
        if deal.contract and not scripted:
            moves = with_direct_auction(best, moves, deal.contract, shows)
        moves = shortest_start(best, moves, scripted, shows)
        moves = without_idle_words(best, moves, scripted, shows, in_part=play is play_as_people_do)
        moves = with_earlier_words(best, moves, scripted, shows)
        best = playing(best, moves)
        yield with_expectations(best if start else on_a_blank_sheet(best, shows), wanted, title)


def _way_to_play(wanted: list[Pattern], side: Side) -> Callable[[Deal, int], None]:
    """Return the quietest way to play in which the patterns can fit."""
    values = [value for p in wanted for condition in p.conditions for value in condition.values]
    if side.house_rules or RefusalReason.NO_CARD in values:
        return play_as_people_do
    about_words = any(p.event in ("claim_refused", "declaration_withheld") for p in wanted)
    return play_with_remarks if about_words or "silent" in values else play_quietly
