"""Plays the deals of one arm at the event table, which takes any bot and any house rule."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...bots.base import BotError, Fault, legal_move
from ...rules.cards import NOBODY
from ...scenario.patterns import Pattern
from ...scenario.writer import json_text
from ...support.errors import BelotError
from ...table.deal import Deal, start_deal
from ...table.events import CardPlayed, TrickWon
from ...table.flow import Setup
from ...table.inspection import following_deal, take
from ...table.notation.cards import Card, mask_of
from ...table.notation.moves import Move
from ...table.notation.words import Claim, Team
from ..lineup import Lineup, Seated
from ..table_games import MOST_CALLS
from .played import FACTS, MOST_LATER_DEALS, Played, endless_match
from .question import ArmPlan, Question, hands_of_deal, hands_of_later_deal

_PAIRS = ("declarations", "belots", "raw", "points")
_WIDTHS = {"hands": 4, "first_five": 4, "cards": 32, "trick_winners": 8} | dict.fromkeys(_PAIRS, 2)


def play_at_table(question: Question, arm: ArmPlan, numbers: Any, lineup: Lineup) -> Played:
    """Play the deals with these numbers, and count the question's patterns in each."""
    deals = [play_deal(question, arm, int(number), lineup) for number in numbers]
    is_natural = np.array([deal.result is not None for deal in deals], bool)
    arrays = {name: np.zeros((len(deals), width), np.int64) for name, width in _WIDTHS.items()}
    facts = {name: np.full(len(deals), NOBODY) for name in FACTS}
    matches = np.zeros((len(deals), len(question.patterns)), np.int64)
    winners = np.full(len(deals), NOBODY)
    for place in np.flatnonzero(is_natural):
        deal, events = deals[place], deals[place].events
        for name, numbers_of_deal in _numbers(deal).items():
            (arrays | facts)[name][place] = numbers_of_deal
        for column, pattern in enumerate(question.patterns):
            if isinstance(pattern, Pattern):
                matches[place, column] = sum(map(pattern.matches, events, range(len(events))))
        if question.whole_match:
            winners[place] = _match_winner(question, arm, deal, int(numbers[place]), lineup).code

    def tables(kept: Any) -> Any:
        from ..tables import DealLabel, tables_of_deals

        return tables_of_deals(
            (DealLabel(arm.name, 1, int(numbers[place]) + 1, *question.settings.bots), deals[place])
            for place in np.flatnonzero(kept)
        )

    return Played(
        **arrays,
        facts=facts,
        winners=winners,
        is_natural=is_natural,
        matches=matches,
        tables=tables,
    )


def _numbers(deal: Deal) -> dict[str, Any]:
    """Return a finished deal's entries for the arrays and the facts of `Played`."""
    result, bid, hands = deal.result, deal.contract, deal.dealt.values()
    assert result
    numbers = {
        "hands": [mask_of(hand) for hand in hands],
        "first_five": [mask_of(hand[:5]) for hand in hands],
        "dealer": deal.dealer.code,
        "outcome": result.outcome.code,
        **{name: getattr(result, name) for name in ("hanging", *_PAIRS)},
    }
    if bid is None:
        return numbers
    return numbers | {
        "contract": bid.contract.code,
        "declarer": bid.declarer.code,
        "multiplier": bid.multiplier,
        "cards": [event.card.code for event in deal.events if isinstance(event, CardPlayed)],
        "trick_winners": [event.seat.code for event in deal.events if isinstance(event, TrickWon)],
    }


def play_deal(question: Question, arm: ArmPlan, number: int, lineup: Lineup) -> Deal:
    """Play one deal to its end. It stops at a scripted call that `natural_calls` rules out."""
    hands = hands_of_deal(question.known, question.cards_key, number)
    sheet, rules = (question.score, question.hanging), lineup.house_rules(arm.side.house_rules)
    deal = start_deal(Setup(hands, question.dealer_of(number), arm.side.rules, *sheet, (*rules,)))
    bots = lineup.seated(2 * number)  # in an even game, the first bot sits NS
    with _blaming_the_bot(deal, number):
        for place, move in enumerate(arm.moves):
            is_scripted_call = place < arm.scripted and deal.turn and not deal.contract
            if is_scripted_call and not _bot_agrees(question, deal, bots, move):
                return deal
            if refused := deal.why_illegal(move):
                raise BelotError(f"in deal {number + 1}, {refused.cause}")
            take(deal, _as_withheld(move, deal, arm) if isinstance(move, Move) else move)
    _play_on(deal, bots, arm, number)
    return deal


def _play_on(deal: Deal, bots: Sequence[tuple[Seated, Seated]], arm: ArmPlan, number: int) -> None:
    with _blaming_the_bot(deal, number):
        while deal.turn:
            take(deal, _as_withheld(_bots_move(deal, bots), deal, arm))
            if not deal.contract and len(deal.moves) > MOST_CALLS:
                raise BelotError(f"the auction of deal {number + 1} does not end")


def _match_winner(
    question: Question, arm: ArmPlan, deal: Deal, number: int, lineup: Lineup
) -> Team:
    """Play the deals that follow this one, until a team has won the match."""
    bots = lineup.seated(2 * number)
    for later in range(MOST_LATER_DEALS):
        if winner := deal.winner:
            return winner
        deal = following_deal(deal, hands_of_later_deal(question.cards_key, number, later))
        _play_on(deal, bots, arm, number)
    raise endless_match(number)


@contextlib.contextmanager
def _blaming_the_bot(deal: Deal, number: int) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        error = BotError(f"in deal {number + 1}, the bot of {deal.turn} {fault}")
        error.add_note(f"This scenario stops there:\n{json_text([deal], lines=True).strip()}")
        raise error from fault


def _bots_move(deal: Deal, bots: Sequence[tuple[Seated, Seated]]) -> Move:
    assert deal.turn
    bot, scope = bots[deal.turn.code][deal.contract is not None]
    return legal_move(bot, deal, scope)


def _bot_agrees(
    question: Question, deal: Deal, bots: Sequence[tuple[Seated, Seated]], call: object
) -> bool:
    assert deal.turn and isinstance(call, Move)
    is_asked = question.is_asked_to_agree(deal.turn.code)
    return not is_asked or _bots_move(deal, bots).action is call.action


def _as_withheld(move: Move, deal: Deal, arm: ArmPlan) -> Move:
    """Return the move without any declaration, if its seat withholds them. A belot stays."""
    seat, card = deal.turn, move.action
    if seat not in arm.side.withholding or not isinstance(card, Card):
        return move
    offered = deal.view(seat).announcements[card]
    if all(claim is Claim.BELOT for claim in offered):
        return move
    says_belot = Claim.BELOT in (move.claims if Claim.SILENT in move.claims else offered)
    return Move(card, (Claim.SILENT, Claim.BELOT) if says_belot else (Claim.SILENT,))
