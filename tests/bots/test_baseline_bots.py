import pytest
from helpers import deal_with

from belot_table import Deal
from belot_table.bots import choose, load_bot


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("AC AD AH AS JC", "no-trumps"),
        ("JC JD JH AS AC", "all-trumps"),
        ("7H 8H QH KH AS", "hearts"),
        ("JH 9H AH JS AS", "pass"),
    ],
)
def test_novice_bids_only_the_obvious(hand, call):
    assert choose(load_bot("novice"), deal_with(hand)) == call


@pytest.mark.parametrize(
    ("contract", "card"),
    [("clubs", "9D"), ("diamonds", "7C"), ("no-trumps", "7C"), ("all-trumps", "7C")],
)
def test_novice_leads_its_weakest_card_and_keeps_trumps(contract, card):
    deal = deal_with("7C AC 9D AD 9H QH JS AS")
    for call in (contract, "pass", "pass", "pass"):
        deal.bid(call)
    assert choose(load_bot("novice"), deal) == card


def test_random_passes_three_times_in_four_and_else_makes_any_call():
    calls = [choose(load_bot("random", seed=seed), Deal(seed=1)) for seed in range(2000)]
    assert len(set(calls)) == 7
    assert calls.count("pass") / 2000 == pytest.approx(3 / 4 + 1 / 4 / 7, abs=0.03)
