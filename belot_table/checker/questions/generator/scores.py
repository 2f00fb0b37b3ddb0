"""Draw the `score` questions: ties, each last digit, capots, contras and the ends of matches.

Each is about a real deal, whose ending is replayed at random until its totals are the wanted ones.
`rule_sets` are the rules on bonuses that the program may be playing. A deal is used only if its
bonuses are the same under all of them.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from random import Random

from ....rules.cards import (
    ALL_TRUMPS,
    NO_TRUMPS,
    strength,
    suit_cards,
)
from ....rules.option_fields import MOST_POINTS
from ....rules.options import Options
from ....rules.scoring import ROUNDS_UP_FROM, trick_factor
from ....table.notation.points import ZERO, Pair
from ....table.sheet import TeamTotals
from ...fitting.rule_sets import Watched
from ..deal_builder import played_out
from ..kinds import Bonuses, Score
from ..positions import Position, codes_in
from .choices import Shapes, any_declaration, holding, marriage, run_of, seat_of

_Goal = Callable[[int, int, TeamTotals], int]
"""A goal says how far a deal is from what is wanted, given its raw totals without a capot's 90."""
_REPLAYS, _HOPELESS = 25, 30
"""One set of hands is replayed so often, but is soon given up if it is so many points off."""


def _margin(wanted: int) -> _Goal:
    return lambda ns, ew, _: abs(abs(ns - ew) - wanted)


def _last_digit(digit: int) -> _Goal:
    return lambda ns, ew, _: (max(ns, ew) - digit) % 10 != 0


def _capot(ns: int, ew: int, totals: TeamTotals) -> int:
    return 15 * min(totals.tricks)


def _empty_trick(ns: int, ew: int, totals: TeamTotals) -> int:
    """Aim at a deal in which one team takes all the points, and yet has no capot."""
    return min(totals.cards) + 15 * (8 in totals.tricks)


def _goals(contract: int) -> list[_Goal]:
    step = trick_factor(contract)
    edge = [ROUNDS_UP_FROM[contract] - 1] * 2 * (contract != NO_TRUMPS)
    margins = [0, 0, *(2 * step * n for n in (1, 1, 2, 4))]
    digits = [*range(0, 10, step), *edge]
    return [*map(_margin, margins), *map(_last_digit, digits), *[_capot] * 3]


def _bonus_shapes(rng: Random, contract: int, layout: int) -> Shapes:
    """Return no bonus, a tierce, a quarte (to move a tie's last digit), a belot or a mixture."""
    pair = rng.randrange(4), marriage(rng, contract)
    tierce, quarte, *others = (
        (rng.randrange(4), cards)
        for cards in (run_of(rng, 3), run_of(rng, 4), any_declaration(rng), any_declaration(rng))
    )
    return [[], [tierce], [quarte], [pair], [pair, *others][rng.randrange(2) :]][layout]


def _top_cards(contract: int) -> Shapes:
    """Share the best card of each suit between two partners. A capot seldom comes without them."""
    best = [max(codes_in(suit_cards(s)), key=lambda c: strength(contract, c)) for s in range(4)]
    return [(suit % 2 * 2, 1 << card) for suit, card in enumerate(best)]


def close_deals(rng: Random, rule_sets: Sequence[Options]) -> tuple[list[Score], list[Score]]:
    """Return ties, near ties, each last digit and capots; and the other deals met on the way."""
    found, met = list[Score](), list[Score]()
    for kind, layout in itertools.product((None, NO_TRUMPS, ALL_TRUMPS), range(5)):
        if kind == NO_TRUMPS and layout > 2:
            continue
        spare: list[Score] = []  # those that were met on the way to another goal
        for goal in [*_goals(kind or 0), *[_empty_trick] * (layout == 0)]:
            rng.shuffle(spare)
            deal = next((other for other in spare if not _miss(other, goal)), None)
            for _ in range(30):
                if deal and deal not in found and _is_agreed(deal.position, rule_sets):
                    found.append(deal)
                    break
                contract = kind or rng.randrange(4)
                shapes = _bonus_shapes(rng, contract, layout)
                shapes += _top_cards(contract) if goal in (_capot, _empty_trick) else []
                start = holding(rng, contract, shapes)
                deal = start and _meeting(rng, start, goal, rule_sets[0], spare)
        met += spare
    return found, met


def _is_agreed(deal: Position, rule_sets: Sequence[Options]) -> bool:
    """Return whether the deal's bonuses are the same under all these rule sets.

    There may be hundreds, so those that differ only in options that the deal never reads are
    scored once.
    """
    results = set()
    while rule_sets:
        watched = Watched(rule_sets[0])
        results.add((*Bonuses(deal).correct(watched.options).values(),))
        rule_sets = [
            options for options in rule_sets if (options.chosen ^ watched.chosen) & watched.read
        ]
    return len(results) == 1


def _miss(deal: Score, goal: _Goal) -> int:
    """Return how far the deal is from the goal."""
    taken, factor = deal.totals, trick_factor(deal.position.bid.contract)
    ns, ew = (taken.cards[t] * factor + taken.declarations[t] + taken.belots[t] for t in (0, 1))
    return goal(ns, ew, taken)


def _meeting(
    rng: Random, start: Position, goal: _Goal, options: Options, met: list[Score]
) -> Score | None:
    """Replay a deal's ending again and again, and keep what comes no further from the goal."""
    best, least = start, math.inf
    for replays in range(_REPLAYS):
        if replays > 2 and least > _HOPELESS:
            break
        deal = played_out(rng, best.until(4 * rng.randrange(7)))
        met.append(Score.of(deal, options))
        if not (distance := _miss(met[-1], goal)):
            return met[-1]
        if distance <= least:
            best, least = deal, distance
    return None


def with_each_bid(rng: Random, deals: Sequence[Score], options: Options) -> list[Score]:
    """Return each deal as made and as inside, with and without contra and hanging points."""
    found = []
    for deal in deals:
        sheet = deal.sheet(options)
        stronger = int(sheet.raw.EW > sheet.raw.NS)
        ways = [(stronger, 1), (1 - stronger, 1)]
        doubled = list(itertools.product((0, 1), (2, 4)))
        special = sheet.raw.NS == sheet.raw.EW or any(sheet.capot)
        ways += [*doubled, *ways] if special else rng.sample(doubled, 1)
        for team, multiplier in ways:
            hanging = rng.choice((8, 13, 21, 32, 52)) * (rng.random() < (0.5 if special else 0.25))
            score = Pair(*(rng.randrange(options.target // 2 + 1) for _ in range(2)))
            seat = seat_of(rng, team)
            score = rng.choice((score, ZERO))
            found.append(deal.bid_by(seat, multiplier).varied(hanging=hanging, score=score))
    return found


def _ending_at(deal: Score, after: Pair, options: Options) -> Score | None:
    """Return the deal with the score before it that leads to this one, if there is any."""
    points = deal.sheet(options).points
    before = Pair(after.NS - points.NS, after.EW - points.EW)
    if min(before) < 0 or max(before) > MOST_POINTS:
        return None
    return deal.varied(score=before)


def match_endings(rng: Random, deals: Sequence[Score], options: Options) -> list[Score]:
    """Return each way for two scores to stand about the target, after each kind of deal."""
    kinds: dict[object, list[Score]] = {}
    for deal in deals:
        sheet = deal.sheet(options)
        kind = "capot" if any(sheet.capot) else sheet.outcome, sheet.multiplier > 1
        kinds.setdefault(kind, []).append(deal)
    found, target = list[Score](), options.target
    for alike, over, team in itertools.product(kinds.values(), (-1, 0, 1, 9, 40), (0, 1)):
        lead = target + over
        for other in sorted({lead, lead - 1, min(lead, target - 1), target * 2 // 3, target // 2}):
            after = Pair(other, lead) if team else Pair(lead, other)
            fitting = (_ending_at(rng.choice(alike), after, options) for _ in range(5))
            found += itertools.islice(filter(None, fitting), 1)
    return found


def each_plain_total(rng: Random, plain: Sequence[Position], options: Options) -> list[Score]:
    """Return each deal without bonuses as made and as inside, with and without contra."""
    found = []
    for deal in plain:
        team = rng.randrange(2)
        for side in (Score.of(deal, options), Score.of(deal.turned(), options)):
            found.append(side.bid_by(seat_of(rng, team)))
            found.append(side.bid_by(seat_of(rng, 1 - team), 2))
    return found


def each_bonus_total(
    rng: Random, deals: Iterable[Score], rule_sets: Sequence[Options]
) -> list[Score]:
    """Pick from deals with bonuses each raw total as made, and each pot as it is written."""
    found, seen = [], set[object]()
    for deal in deals:
        taken = deal.totals
        raw = [
            sum(items) for items in zip(taken.cards, taken.declarations, taken.belots, strict=True)
        ]
        kind, capot = max(deal.position.bid.contract, 3), 8 in taken.tricks
        totals = {
            (kind, capot, "low", min(raw)),
            (kind, capot, "margin", min(abs(raw[0] - raw[1]), 20)),
        }
        pot = kind, capot, sum(raw)
        if sum(raw) == sum(taken.cards) or (totals <= seen and pot in seen):
            continue
        if not _is_agreed(deal.position, rule_sets):
            continue
        sheet = deal.sheet(rule_sets[0])
        stronger = int(sheet.raw.EW > sheet.raw.NS)
        found.append(deal.bid_by(seat_of(rng, stronger)))
        if pot not in seen:
            for team, multiplier in ((1 - stronger, 1), (stronger, 2), (1 - stronger, 2)):
                hanging = rng.choice((0, 0, rng.randrange(7, 130)))
                found.append(deal.bid_by(seat_of(rng, team), multiplier).varied(hanging=hanging))
        seen |= {*totals, pot}
    return found
