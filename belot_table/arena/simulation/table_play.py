"""Plays the deals of one arm at the event table, which takes any bot and any house rule."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...bots.base import BotError, Fault, legal_move
from ...scenario.writer import json_text
from ...support.errors import BelotError
from ...table.deal import Deal, start_deal
from ...table.flow import Setup
from ...table.inspection import take
from ...table.notation.cards import Card
from ...table.notation.moves import Move
from ...table.notation.words import Claim
from ..lineup import Lineup, Seated
from ..table_games import MOST_CALLS
from .played import Played
from .question import ArmPlan, Question, hands_of_deal


def play_at_table(question: Question, arm: ArmPlan, numbers: Any, lineup: Lineup) -> Played:
    """Play the deals with these numbers, and count the question's patterns in each."""
    patterns = question.patterns
    matches = np.zeros((len(patterns), len(numbers)), np.int64)
    points, outcomes = np.zeros((len(numbers), 2), np.int64), np.zeros(len(numbers), np.int64)
    deals = [play_deal(question, arm, int(number), lineup) for number in numbers]
    for place, deal in enumerate(deals):
        if result := deal.result:
            points[place], outcomes[place], events = result.points, result.outcome.code, deal.events
            for row, pattern in enumerate(patterns):
                matches[row, place] = sum(map(pattern.matches, events, range(len(events))))
    is_natural = np.array([deal.result is not None for deal in deals], bool)

    def tables(kept: Any) -> Any:
        from ..tables import DealLabel, tables_of_deals

        return tables_of_deals(
            (DealLabel(arm.name, 1, int(numbers[place]) + 1, *question.settings.bots), deals[place])
            for place in np.flatnonzero(kept)
        )

    return Played(points, outcomes, is_natural, matches, tables)


def play_deal(question: Question, arm: ArmPlan, number: int, lineup: Lineup) -> Deal:
    """Play one deal to its end. It stops at a scripted call that `natural_calls` rules out."""
    hands = hands_of_deal(question.known, question.cards_key, number)
    sheet, rules = (question.score, question.hanging), lineup.house_rules(arm.side.house_rules)
    deal = start_deal(Setup(hands, question.dealer_of(number), arm.side.rules, *sheet, (*rules,)))
    bots = lineup.seated(2 * number)  # in an even game, the first bot sits NS
    try:
        for place, move in enumerate(arm.moves):
            is_scripted_call = place < arm.scripted and deal.turn and not deal.contract
            if is_scripted_call and not _bot_agrees(question, deal, bots, move):
                return deal
            if refused := deal.why_illegal(move):
                raise BelotError(f"in deal {number + 1}, {refused.cause}")
            take(deal, _as_withheld(move, deal, arm) if isinstance(move, Move) else move)
        while deal.turn:
            take(deal, _as_withheld(_bots_move(deal, bots), deal, arm))
            if not deal.contract and len(deal.moves) > MOST_CALLS:
                raise BelotError(f"the auction of deal {number + 1} does not end")
    except Fault as fault:
        error = BotError(f"in deal {number + 1}, the bot of {deal.turn} {fault}")
        error.add_note(f"This scenario stops there:\n{json_text([deal], lines=True).strip()}")
        raise error from fault
    return deal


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
