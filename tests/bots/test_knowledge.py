import random

import pytest
from helpers import (
    HANDS,
    deal_with,
    played,
    public,
    random_deal,
    rule_mixes,
    seeds,
    with_other_hidden_cards,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from belot_table import BelotError, Seat, Suit
from belot_table.bots import choose, knowledge, load_bot, sample_deals, sample_hands

lengths = st.integers(0, 44)
seats = st.sampled_from(Seat)
SPADES = "pass pass pass spades pass pass pass"


def north_knows(cards, **options):
    return knowledge(played(HANDS, SPADES, cards, dealer="S", **options).view("N"))


def test_a_ruff_shows_a_void():
    assert north_knows("AD 7D JD 7S").voids["S"] == (Suit.DIAMONDS,)


def test_a_failure_to_raise_rules_out_the_higher_trumps():
    known = north_knows("AD 7D JD 7S KS 8S", rules="classic")
    assert [card for card in known.possible["E"] if card.suit == "spades"] == []
    assert {"9S", "TS", "JS"} <= set(known.possible["W"])


def test_a_failure_to_ruff_rules_out_trumps():
    deal = deal_with("7C 8C 9C TC JC QC KC AC", "hearts pass pass pass", "7C 7D")
    assert set(knowledge(deal.view("W")).voids["E"]) >= {Suit.CLUBS, Suit.HEARTS}


def test_the_comparison_shows_cards_only_once_it_is_held():
    assert north_knows("AD 7D JD 7S").certain["W"] == ("8H", "9H", "TH")
    assert north_knows("AD 7D JD 7S", rules="classic").certain["W"] == ()


def test_a_belot_gives_away_its_other_card_only_if_it_is_announced():
    assert north_knows("AD 7D JD KS", rules="classic").certain["S"] == ("QS",)
    assert north_knows("AD 7D JD KS(silent)", rules="classic").certain["S"] == ()


@pytest.mark.slow
@settings(max_examples=400)
@given(seeds, rule_mixes, lengths, seats)
def test_the_true_deal_is_always_possible(seed, rules, moves, seat):
    deal = random_deal(seed, rules, moves)
    known = knowledge(deal.view(seat))
    for other, hand in deal.hands.items():
        assert set(known.certain[other]) <= set(hand) <= set(known.possible[other])
        assert known.sizes[other] == len(hand)
        assert not {card.suit for card in hand} & set(known.voids[other])


@pytest.mark.slow
@settings(max_examples=300)
@given(seeds, rule_mixes, lengths, seats)
def test_every_sample_replays_to_what_the_seat_has_seen(seed, rules, moves, seat):
    deal = random_deal(seed, rules, moves)
    assume(deal.turn)
    for sample in sample_deals(deal.view(seat), 3, seed=seed):
        assert public(sample.events) == public(deal.events)
        assert sample.hands[seat] == deal.hands[seat]


@pytest.mark.slow
def test_samples_are_not_the_true_deal_and_put_a_hidden_card_anywhere_alike():
    deal = played(HANDS, SPADES, dealer="S")
    samples = sample_hands(deal.view("S"), 3000, lean=False)
    assert deal.hands not in samples
    assert len({str(sample) for sample in samples}) > 2990
    for seat in "ENW":
        share = sum("AD" in sample[seat] for sample in samples) / 3000
        assert share == pytest.approx(1 / 3, abs=0.035)


@pytest.mark.slow
def test_the_true_ending_comes_up_among_the_samples():
    deals = [random_deal(seed) for seed in range(40)]
    for deal in (deal for deal in deals if deal.contract):
        for _ in range(8):
            deal.undo()
        assert deal.hands in sample_hands(deal.view(deal.turn), 5000, lean=False)


@pytest.mark.slow
def test_samples_lean_towards_the_auction():
    view = played(HANDS, SPADES, dealer="S").view("N")
    assert sum("JS" in sample["S"] for sample in sample_hands(view, 1000)) > 500


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "novice", "club", "expert", "master"])
@settings(max_examples=60)
@given(seeds, rule_mixes, lengths)
def test_a_move_stays_the_same_when_only_hidden_cards_change(name, seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    assume(deal.turn)
    move = choose(load_bot(name, seed=seed), deal)
    assert move in deal.legal_moves
    for twin in with_other_hidden_cards(deal, deal.turn, random.Random(seed), 6):
        assert choose(load_bot(name, seed=seed), twin) == move
        assert sample_hands(twin.view(deal.turn), 2) == sample_hands(deal.view(deal.turn), 2)


@pytest.mark.slow
def test_a_view_that_no_deal_gives_is_refused():
    view = played(HANDS, SPADES, "AD", dealer="S").view("N")
    with pytest.raises(BelotError, match="dealt 3 cards"):
        sample_hands(view._replace(hand=view.hand[:3]), 1)
