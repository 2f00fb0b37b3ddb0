"""The public helpers on cards, against the rules' tables and the tricks of played deals."""

import random

import pytest
from helpers import named, seeds
from hypothesis import given

from belot_table import BelotError, Deal
from belot_table.bots import card_points, card_strength, winning_card


@pytest.mark.parametrize(
    ("contract", "weakest_first", "points"),
    [
        ("hearts", "78QKTA9J", [0, 0, 3, 4, 10, 11, 14, 20]),
        ("all-trumps", "78QKTA9J", [0, 0, 3, 4, 10, 11, 14, 20]),
        ("spades", "789JQKTA", [0, 0, 0, 2, 3, 4, 10, 11]),
        ("no-trumps", "789JQKTA", [0, 0, 0, 2, 3, 4, 10, 11]),
    ],
)
def test_a_heart_has_its_points_and_strength(contract, weakest_first, points):
    cards, lowest = [f"{rank}H" for rank in weakest_first], 8 * (contract == "hearts")
    assert [card_points(contract, card) for card in cards] == points
    assert [card_strength(contract, card) - lowest for card in cards] == [*range(8)]


@given(seeds)
def test_the_winning_card_is_that_of_the_seat_that_takes_the_trick(seed):
    deal, chance = Deal(seed=seed), random.Random(seed)
    while deal.turn:
        view, move = deal.view(deal.turn), chance.choice(deal.legal_moves)
        for won in named(deal.push(move), "trick_won"):
            cards = {played.seat: played.card for played in view.trick} | {view.seat: move}
            assert winning_card(view.contract, [*view.trick, move]) == cards[won.seat]


@pytest.mark.parametrize(
    ("contract", "cards", "message"),
    [
        (None, ["7H"], "no contract during the auction"),
        ("pass", ["7H"], "'pass' is no contract"),
        (["7H"], "hearts", "the first argument is a suit"),
        ("hearts", [["7H"]], "is no card"),
        ("hearts", [], "one to four different cards"),
        ("hearts", ["7H", "7H"], "one to four different cards"),
        ("hearts", "7H 8H 9H TH JH", "one to four different cards"),
    ],
)
def test_what_is_no_contract_or_no_trick_is_refused(contract, cards, message):
    with pytest.raises(BelotError, match=message):
        winning_card(contract, cards)
