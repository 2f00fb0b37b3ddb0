import pickle
import random
from pathlib import Path

import pytest
from helpers import HANDS, random_deal, rule_mixes, seeds, with_other_hidden_cards
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

from belot_table import BelotError, IllegalMove, Rules
from belot_table.rl import ACTIONS, env


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo's advice against its own dict form
def test_pettingzoo_accepts_the_environment():
    api_test(env(), num_cycles=200)
    seed_test(env)
    render_test(env)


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


@pytest.mark.slow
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


def test_options_set_up_one_episode():
    table = env()
    setup = {"hands": HANDS, "dealer": "E", "score": (140, 20), "hanging": 8, "rules": "classic"}
    table.reset(seed=1, options=setup)
    deal = table.unwrapped.deal
    assert table.agent_selection == "player_2"
    assert (deal.score, deal.hanging, deal.rules) == ((140, 20), 8, Rules.parse("classic"))
    assert list(deal.dealt["S"]) == HANDS["S"].split()
    table.reset()
    assert (table.unwrapped.deal.score, table.unwrapped.deal.rules) == ((0, 0), Rules())


@pytest.mark.parametrize(
    "arguments",
    [{"options": each} for each in ({"deeler": "S"}, {"dealer": "X"}, {"hanging": -1}, "dealer")]
    + [{"seed": 1.5}],
)
def test_a_refused_reset_leaves_the_episode_as_it_was(arguments):
    table = env()
    table.reset(seed=1)
    deal = table.unwrapped.deal
    with pytest.raises(BelotError):
        table.reset(**arguments)
    assert table.unwrapped.deal is deal


@pytest.mark.slow
@given(seeds)
def test_a_move_in_the_deal_itself_is_as_good_as_a_step(seed):
    stepped, mixed, chance = env(), env(), random.Random(seed)
    stepped.reset(seed=seed)
    mixed.reset(seed=seed)
    deal = mixed.unwrapped.deal
    for agent in mixed.agent_iter():
        assert agent == stepped.agent_selection
        assert mixed.last(observe=False) == stepped.last(observe=False)
        action = ACTIONS.index(chance.choice(deal.legal_moves)) if deal.turn else None
        stepped.step(action)
        if deal.turn and chance.random() < 0.5:
            deal.push(ACTIONS[action])
        else:
            mixed.step(action)
    assert deal.result and not stepped.agents


def test_undoing_the_last_move_reopens_the_episode():
    table = env()
    table.reset(options={"dealer": "W"})
    for _ in range(4):
        table.unwrapped.deal.push("pass")
    assert all(table.terminations.values())
    table.unwrapped.deal.undo()
    assert table.agent_selection == "player_3"
    assert not any(table.terminations.values())


def test_the_human_mode_prints_the_deal_after_a_step(capsys):
    table = env(render_mode="human")
    table.reset(seed=1)
    capsys.readouterr()
    table.step(ACTIONS.index("hearts"))
    assert "hearts" in capsys.readouterr().out


def test_truncated_agents_take_their_last_step_and_leave():
    table = env()
    table.reset(seed=1)
    table.step(ACTIONS.index("hearts"))
    table.unwrapped.truncations = dict.fromkeys(table.agents, True)  # as a time limit does
    left = []
    for agent in table.agent_iter(9):
        assert table.last()[1:4] == (0, False, True)
        table.step(None)
        left.append(agent)
    assert sorted(left) == table.possible_agents and len(table.unwrapped.deal.moves) == 1
    table.reset()
    assert len(table.agents) == 4 and not any(table.truncations.values())


HIGHEST = """\
from belot_table import HouseRule

class Highest(HouseRule):
    def legal_cards(self, view):
        return view.hand[-1:]
"""


@pytest.mark.slow
@pytest.mark.usefixtures("belot")
@pytest.mark.parametrize("house_rules", [[], ["mine.py:Highest"]])
def test_a_table_that_is_pickled_at_every_turn_plays_as_the_original_does(house_rules):
    Path("mine.py").write_text(HIGHEST)
    table = env(house_rules=house_rules)
    twin = pickle.loads(pickle.dumps(table))
    for options in (None, {"house_rules": ["mine.py:Highest"]}):
        table.reset(options=options)
        twin.reset(options=options)
        for agent in table.agent_iter():
            twin = pickle.loads(pickle.dumps(twin))
            (seen, *rest), (seen_by_twin, *twins) = table.last(), twin.last()
            assert (agent, rest) == (twin.agent_selection, twins)
            assert all((seen[name] == seen_by_twin[name]).all() for name in seen)
            action = None if rest[1] else seen["action_mask"].argmax()
            table.step(action)
            twin.step(action)
        assert not twin.agents and twin.unwrapped.deal.events == table.unwrapped.deal.events
