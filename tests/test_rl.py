import random

import pytest
from helpers import random_deal, rule_mixes, seeds, with_other_hidden_cards
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from belot_table import BelotError, IllegalMove
from belot_table.rl import ACTIONS, env


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo's advice against its own dict form
def test_pettingzoo_accepts_the_environment():
    api_test(env(), num_cycles=200)
    seed_test(env)


def test_the_mask_is_the_legal_moves_and_the_reward_is_the_teams_lead():
    table, chance, rewards = env(render_mode="ansi"), random.Random(1), {}
    table.reset(seed=1)
    deal = table.unwrapped.deal
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        legal = seen["action_mask"].nonzero()[0]
        assert {ACTIONS[action] for action in legal} == set(deal.legal_moves)
        table.step(None if over else chance.choice(legal))
    lead = deal.result.points.NS - deal.result.points.EW
    assert lead and [rewards[f"player_{n}"] for n in range(4)] == [lead, -lead, lead, -lead]
    assert "Trick 8" in table.render()


def test_a_bad_action_changes_nothing():
    table = env()
    table.reset(seed=1)
    with pytest.raises(IllegalMove):
        table.step(0)
    with pytest.raises(BelotError, match="no action"):
        table.step(-1)
    assert table.unwrapped.deal.moves == ()


@given(seeds, rule_mixes, st.integers(0, 44))
def test_an_observation_is_in_its_space_and_holds_no_hidden_card(seed, rules, moves):
    table, deal = env(), random_deal(seed, rules, moves)
    table.reset()
    table.unwrapped.deal = deal
    seen = table.observe("player_0")
    assert table.observation_space("player_0").contains(seen)
    for twin in with_other_hidden_cards(deal, "S", random.Random(seed), 4):
        table.unwrapped.deal = twin
        assert (table.observe("player_0")["observation"] == seen["observation"]).all()
