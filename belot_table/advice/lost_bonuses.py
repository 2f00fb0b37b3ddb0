"""Finds the declarations and belots that a game's players held and did not score, with their cost.

The cost is exact: it is how much more the team would have led by on the sheet, had the same cards
been played and the declaration or belot counted.
"""

from collections.abc import Iterator

from attrs import evolve

from ..kernel.solver import refuse_house_rules
from ..rules.options import options_of
from ..rules.scoring import BELOT_POINTS
from ..scenario.explanations.rulings import deals_of
from ..scenario.runner import Replay
from ..table.deal import Deal
from ..table.events import BelotLost, CardPlayed, DeclarationWithheld
from ..table.inspection import restarted
from ..table.match import Match
from ..table.notation.moves import Move
from ..table.notation.points import Pair, plus
from ..table.notation.words import Claim, LossReason, Seat, Team
from ..table.sheet import Sheet, TeamTotals, write_sheet
from .marks import LostBonus


def analyze_bonuses(game: Replay | Match | Deal) -> list[LostBonus]:
    """Return the withheld declarations and the lost belots that cost points, in the order of play.

    Only finished deals are looked at. Here East says nothing, and so loses a quinte:

    >>> from belot_table import loads, replay
    >>> (scenario,) = loads('''
    ... sketch: true
    ... hands: {E: 7H 8H 9H TH JH 7S 9D KC}
    ... contract: hearts by E
    ... tricks: AS 7S(silent) 8S 9S
    ... finish: novice
    ... ''')
    >>> lost = analyze_bonuses(replay(scenario))[0]
    >>> print(lost.seat, *lost.claims, lost.reason)
    E quinte silent
    """
    marks: list[LostBonus] = []
    start = 0
    for number, deal in enumerate(deals_of(game), 1):
        refuse_house_rules(deal.house_rules)
        if deal.result and isinstance(deal.result.cause, Sheet):
            marks += _lost_in(deal, deal.result.cause, number, start)
        start += len(deal.events)
    return marks


def _lost_in(deal: Deal, sheet: Sheet, number: int, start: int) -> Iterator[LostBonus]:
    """Yield the marks of deal `number`, whose first event has the number `start` in the game."""
    events = deal.events
    withheld = [event for event in events if isinstance(event, DeclarationWithheld)]
    lost_belots = [event for event in events if isinstance(event, BelotLost)]
    for seq, played in enumerate(events, start):
        if not isinstance(played, CardPlayed):
            continue
        seat, losses = played.seat, []
        if kinds := [e.kind for e in withheld if (e.trick, e.seat) == (played.trick, seat)]:
            counted = evolve(sheet, declarations=_declarations_if_named(deal, seat))
            losses.append((tuple(kinds), LossReason.SILENT, counted))
        for event in lost_belots:
            if (event.trick, event.seat) == (played.trick, seat):
                counted = evolve(sheet, belots=plus(sheet.belots, seat.team, BELOT_POINTS))
                losses.append(((Claim.BELOT,), event.reason, counted))
        for claims, reason, counted in losses:
            cost = _lead(deal, counted, seat.team) - _lead(deal, sheet, seat.team)
            if cost > 0:
                yield LostBonus(number, seq, played.trick, seat, played.card, claims, reason, cost)


def _declarations_if_named(deal: Deal, seat: Seat) -> Pair:
    """Return what each team would have scored for declarations, had the seat named all of its
    own."""
    twin = restarted(deal)
    for move in deal.moves:
        if isinstance(move, Move):
            twin.push(Move(move.action, () if twin.turn is seat else move.claims))
        else:
            twin.push(move)
    assert twin.result and isinstance(twin.result.cause, Sheet)
    return twin.result.cause.declarations


def _lead(deal: Deal, items: Sheet, team: Team) -> int:
    """Score a sheet's items again, and return what the team writes less what the other does."""
    tricks = Pair(*(8 if capot else 0 for capot in items.capot))  # only a capot counts tricks
    taken = items.cards, items.last_ten, tricks, items.declarations, items.belots, items.house
    terms = items.contract, items.declarers, items.multiplier
    sheet = write_sheet(*terms, TeamTotals(*taken), items.hanging_before, options_of(deal.rules))
    return sheet.points[team.code] - sheet.points[team.code ^ 1]
