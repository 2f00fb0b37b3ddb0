import numpy as np
import pytest
from helpers import HANDS, deal_with, played, random_deal, rule_mixes, seeds
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from belot_table.arena import play_match
from belot_table.bots import choose, load_bot
from belot_table.bots.master import belief, winning
from belot_table.bots.master.bot import appraise, new_workspace
from belot_table.bots.master.training.chances import chances_from
from belot_table.bots.view_state import read_view
from belot_table.table.cards import mask_of

WORKSPACE = new_workspace()


def chance(ours, theirs, hanging=0, target=151):
    return winning.chance_before(WORKSPACE.chances, ours, theirs, hanging, target)


def turn_of(deal, seed=0):
    return read_view(deal.view(deal.turn), seed=seed)


@given(st.integers(0, 400), st.integers(0, 400), st.integers(0, 60), st.integers(1, 3000))
def test_one_team_or_the_other_wins_the_match(ours, theirs, hanging, target):
    both = chance(ours, theirs, hanging, target) + chance(theirs, ours, hanging, target)
    assert both == pytest.approx(1, abs=1e-3)


def test_a_lead_is_safer_near_the_target_and_with_nothing_hanging():
    assert 0.5 < chance(30, 0, target=1001) < chance(30, 0) < chance(140, 110) < 1
    assert 0.5 < chance(140, 110, hanging=40) < chance(140, 110)


def test_the_chances_of_a_game_of_tosses_for_ten_points():
    chances = chances_from(np.array([[10, 0, 0]]))
    # One toss is needed against two, and then two against three.
    assert winning.chance_before(chances, 141, 131, 0, 151) == pytest.approx(3 / 4, abs=0.01)
    assert winning.chance_before(chances, 131, 121, 0, 151) == pytest.approx(11 / 16, abs=0.01)


def test_a_bidder_is_believed_to_hold_its_suit_but_may_hold_anything():
    public = turn_of(played(HANDS, "hearts")).public
    strong, void = (
        belief.fit(WORKSPACE.belief, public, 0, mask_of(deal_with(hand).hands["S"])) / belief.UNIT
        for hand in ("JH 9H AH 7H 7C 8D QD 8S", "JS 9S AS 7S 7C 8D QD 8C")
    )
    assert 2 < strong - void < 12


def test_it_doubles_for_nothing_when_the_contract_would_lose_the_match_anyway():
    def call(name, score):
        deal = deal_with("JC 9C AD 7H 8S", "pass pass all-trumps", dealer="S", score=score)
        return choose(load_bot(name), deal)

    assert call("master", (0, 0)) == call("master", (145, 100)) == "pass"
    assert call("master", (100, 145)) == "contra"
    assert call("master:without=doubling", (100, 145)) == "pass"


@settings(max_examples=25)
@given(seeds, rule_mixes, st.integers(0, 5) | st.integers(6, 36))
def test_every_legal_move_is_appraised_and_the_same_for_a_seed(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    assume(deal.turn)
    values = appraise(turn_of(deal, seed), 16)
    assert sorted(values) == sorted(move.code for move in deal.legal_moves)
    assert values == appraise(turn_of(deal, seed), 16)
    assert all(0 <= each.chance <= 1 and each.error >= 0 for each in values.values())
    assert max(values.values(), key=lambda each: each.lead).gap_error == 0


def test_eight_trumps_are_worth_a_capot_a_quinte_and_a_belot_for_certain():
    deal = deal_with("7S 8S 9S TS JS QS KS AS", "spades pass pass pass", rules="target=1001")
    for value in appraise(turn_of(deal), 64).values():
        # 162 + 90 + 100 + 20 is 37 on the sheet. Only the others' fours and runs can change that.
        assert value.lead == pytest.approx(37, abs=4)


def test_the_error_is_how_far_another_seed_moves_the_value():
    deal = deal_with("JH 9H AH 7H 8S")
    hearts = [appraise(turn_of(deal, seed), 64)[2] for seed in range(30)]
    spread = np.std([each.lead for each in hearts])
    assert np.mean([each.error for each in hearts]) == pytest.approx(spread, rel=0.4)


def test_its_calls_win_more_matches_than_those_of_expert():
    assert play_match("master:effort=0", "expert:effort=0", games=4000).interval[0] > 0.51
