"""What the other packages may ask of a deal or a match, beyond what users may.

Only `table` touches the private parts of `Deal` and `Match`. The scenario runner, the bots, the
referee and the checker go through these functions.
"""

import itertools
from collections.abc import Iterable, Sequence

from attrs import evolve

from ..rules.auction import Auction
from . import events as ev
from .deal import Deal, start_deal
from .flow import Flow, Setup
from .hands import Hands
from .listeners.base import Tracker
from .listeners.house_rules import dealer_after, hears_the_play, name_of
from .listeners.score import Scorekeeper
from .log import Log
from .machine import Phase
from .match import Match
from .notation.moves import LaidDown, Move, Words
from .notation.points import Pair
from .notation.words import Bid, Seat, Team
from .rule_errors import add_context
from .sheet import TeamTotals
from .totals import Totals
from .view import View
from .written import Written

# Where a deal stands


def setup_of(deal: Deal) -> Setup:
    return deal._flow.setup


def view_in_turn(deal: Deal) -> View:
    """Return the view of the seat to move. It has no legal moves once the deal is over."""
    return deal._flow.view(deal._flow.turn)


def legal_codes(deal: Deal) -> int:
    """Return the legal calls or cards, as a mask of the numbers that `rules` knows them by."""
    return deal._flow.legal


def auction_of(deal: Deal) -> Auction:
    return deal._flow.auction


def phases_of(deal: Deal) -> Sequence[Phase]:
    """Return the machine's state at each event."""
    return deal._flow.log.phases


def listener_names(deal: Deal) -> list[str]:
    """Return the class names of the deal's listeners, in the order in which they hear an event."""
    return list(map(name_of, deal._flow.log.listeners))


def house_rule_behind(deal: Deal, place: int) -> str | None:
    """Return the name of the house rule that gave the event at this place of the log, if any."""
    name = deal._flow.log.givers.get(place)
    return name if name in deal.house_rules else None


def is_laid_down(deal: Deal) -> bool:
    return deal._flow.laid_down


# A deal's moves


def restarted(deal: Deal) -> Deal:
    """Return a new deal with the same set-up, before its first call."""
    return start_deal(deal._flow.setup)


def following_deal(deal: Deal, hands: Hands) -> Deal:
    """Return the deal that follows a finished one in its match, with these cards."""
    flow, result = deal._flow, deal.result
    assert result
    dealer = dealer_after(flow.house_rules, result, deal.dealer)
    return start_deal(
        Setup(hands, dealer, deal.rules, result.score, result.hanging, flow.setup.house_rules)
    )


def with_usual_trackers(deal: Deal) -> Deal:
    """Return the deal as it goes with the same moves, but with the table's own trackers."""
    flow = deal._flow
    rules = zip(flow.setup.house_rules, flow.house_rules, strict=True)
    others = tuple(kind for kind, rule in rules if not isinstance(rule, Tracker))
    usual = start_deal(flow.setup._replace(house_rules=others))
    for move in deal.moves:
        take(usual, move)
    return usual


def take(deal: Deal, move: Move | Words) -> None:
    """Make a move that is known to be legal, without checking it or telling any observer."""
    deal._moves.append(move)
    try:
        deal._flow.take(move)
    except Exception as error:
        add_context(error, deal._flow.setup, deal._moves)
        raise


def lay_down(deal: Deal, seat: Seat | None, *, silent: bool) -> None:
    """Lay the hand down as `Deal.lay_down` does, but refuse it if a `seat` is not in turn."""
    deal._lay_down(seat, silent=silent)


def chosen_moves(deal: Deal) -> list[Move | Words]:
    """Return the deal's moves, less the cards that the table played for a hand laid down."""
    return list(itertools.takewhile(lambda move: type(move) is not LaidDown, deal._moves))


def moves_to_script(deal: Deal) -> tuple[Move | Words, ...]:
    """Return a deal's moves, as a script must have them to give the same play again.

    A stored deal may have a claim that was played out otherwise than `lay down` would be now. Its
    cards are then given as ordinary moves.
    """
    chosen = chosen_moves(deal)
    played = deal._moves[len(chosen) :]
    if played and isinstance(claim := played[0], LaidDown):
        before = Flow(deal._flow.setup, chosen)
        if before.rest_of_the_cards(silent=claim.silent) != played:
            return (*chosen, Move(claim.action, claim.claims), *played[1:])
    return deal.moves


# What the teams have taken


def takings_of(deal: Deal) -> TeamTotals:
    """Return what each team has taken in the deal so far: cards, tricks and bonuses."""
    return deal._flow.scorekeeper.takings


def team_totals_after(events: Iterable[ev.Event]) -> TeamTotals:
    """Return what each team has taken by the end of these events of one deal."""
    keeper = Scorekeeper()
    log = Log([keeper])
    for event in events:
        log.emit(event, Phase.PLAY)
    return keeper.takings


def known_bonuses(events: Sequence[ev.Event]) -> dict[str, Pair]:
    """Return an unfinished deal's belots so far, and its declarations once they are settled."""
    takings = team_totals_after(events)
    settled = any(
        isinstance(event, ev.DeclarationsCompared)
        or (isinstance(event, ev.ContractSet) and event.contract is Bid.NO_TRUMPS)
        for event in events
    )
    return {"belots": takings.belots} | ({"declarations": takings.declarations} if settled else {})


def bonus_rulings(deal: Deal) -> list[ev.Event]:
    """Return the events that listeners gave, such as each announcement and each lost belot."""
    log = deal._flow.log
    return [log.events[place] for place in log.givers]


# Deals that are known only by their figures


def capot_blocking_the_win(deal: Deal) -> Team | None:
    """Return the team that may have had a capot, if that alone keeps the deal from winning."""
    return deal._flow.scorekeeper.capot_blocking_the_win


def rules_not_applied(deal: Deal) -> list[str]:
    """Return the names of the house rules that a deal without cards tells too little for."""
    flow, figures = deal._flow, deal._flow.setup.totals
    return [
        name_of(rule)
        for rule in (flow.house_rules if figures else ())
        if isinstance(figures, Written)
        or hears_the_play(rule)
        or name_of(rule) in flow.scorekeeper.not_applied
    ]


def rescore_as_capot(match: Match, team: Team) -> Deal:
    """Score the match's last deal again, as a capot that the deals after it have shown."""
    deal = match._deals.pop()
    figures = deal._flow.setup.totals
    assert figures
    again = match._start(deal.dealt, evolve(figures, capot=team, capot_is="inferred"), deal.dealer)
    for move in deal.moves:
        again.push(move)
    return again


# Matches


def open_at(match: Match, score: Pair, hanging: int) -> None:
    """Start a new match from figures that have been checked. The score may be below zero."""
    match._opening = score, hanging


def next_dealer(match: Match) -> Seat:
    """Return who deals next, once the match's last deal is over."""
    return match._next_dealer()


def next_deal(
    match: Match, hands: Hands, totals: Totals | Written | None, dealer: Seat | None = None
) -> Deal:
    """Start the match's next deal, from hands that have been checked or from its figures."""
    return match._start(hands, totals, dealer)


def last_deal(match: Match) -> Deal | None:
    """Return the latest deal. Unlike `match.deals`, this replays no others of a restored match."""
    return match._deals[-1] if match._deals else None


def deal_count(match: Match) -> int:
    return match._count
