import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from belot_table import BelotError
from belot_table.rl import ACTIONS, batch_env, encode, gym_env, gym_vector_env

SPEC = EnvSpec("Belot-v0", "belot_table.rl:gym_env", vector_entry_point=gym_vector_env)
CARD = 0
"""An action that is illegal in the auction."""


@pytest.mark.slow
@pytest.mark.parametrize("episode", ["deal", "match"])
def test_gymnasium_accepts_the_environment(episode):
    check_env(gymnasium.make(SPEC, episode=episode, render_mode="ansi").unwrapped)


@pytest.mark.slow
def test_an_episode_ends_with_souths_last_view_and_its_teams_lead():
    table = gym_env(opponents="novice")
    table.reset(seed=1)
    for _ in range(10):
        (seen, info), over = table.reset(), False
        while not over:
            assert table.action_masks().tolist() == info["action_mask"].tolist()
            seen, reward, over, _, info = table.step(table.action_masks().argmax())
            deal = table.episode().deals[0]
            assert np.array_equal(seen, encode(deal.view("S"))["observation"])
        assert reward == deal.result.points.NS - deal.result.points.EW
    with pytest.raises(BelotError, match="reset"):
        table.step(38)


@pytest.mark.slow
def test_an_illegal_action_changes_nothing_and_is_reported(caplog):
    table = gym_env()
    before, _ = table.reset(seed=1)
    after, reward, over, _, info = table.step(0)
    assert np.array_equal(before, after) and (reward, over, info["illegal"]) == (0, False, True)
    assert "illegal action" in caplog.text


@pytest.mark.slow
def test_a_vector_starts_a_finished_table_again_in_the_next_step():
    tables = gym_vector_env(3, seed=1)
    counted, ended, episodes = RecordEpisodeStatistics(tables), np.zeros(3, bool), 0
    counted.reset(seed=2)
    for _ in range(30):
        was_over = ended
        actions = np.where(was_over, 0, tables.action_masks().argmax(axis=1))
        seen, rewards, ended, _, info = counted.step(actions)
        assert tables.observation_space.contains(seen) and not info["illegal"].any()
        for table in range(3):
            deal = tables.episode(table).deals[0]
            assert np.array_equal(seen[table], encode(deal.view("S"))["observation"])
            assert not was_over[table] or len(deal.moves) < 4
            if ended[table]:
                lead = deal.result.points.NS - deal.result.points.EW
                assert rewards[table] == info["episode"]["r"][table] == lead
                episodes += 1
    assert episodes >= 3


@pytest.mark.slow
@pytest.mark.parametrize(("keywords", "limit"), [({}, 100), ({"max_illegal_actions": 3}, 3)])
def test_illegal_actions_in_a_row_truncate_the_episode(keywords, limit):
    table = gym_env(**keywords)
    for _ in range(2):
        table.reset()
        ends = [table.step(CARD)[1:4] for _ in range(limit)]
        assert ends == [(0, False, False)] * (limit - 1) + [(0, False, True)]


@pytest.mark.slow
def test_a_legal_action_starts_the_count_again():
    table, over = gym_env(max_illegal_actions=2), False
    table.reset(seed=1)
    while not over:
        assert not table.step(table.action_masks().argmin())[3]
        _, _, over, truncated, _ = table.step(table.action_masks().argmax())
        assert not truncated


@pytest.mark.slow
def test_a_vector_with_a_list_of_seeds_is_gymnasiums_own_vector_of_single_tables():
    ours = gym_vector_env(3, max_illegal_actions=2)
    theirs = SyncVectorEnv([lambda: gym_env(max_illegal_actions=2)] * 3)
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )
    chance, ends = np.random.default_rng(0), np.zeros(2)
    for seeds in ([7, 2**70, 7], [None, 5, None], *[None] * 8):
        assert data_equivalence(ours.reset(seed=seeds), theirs.reset(seed=seeds))
        for _ in range(31):
            masks = ours.action_masks()
            actions = np.where(chance.random(3) < 0.2, masks.argmin(axis=1), masks.argmax(axis=1))
            step, twin = ours.step(actions), theirs.step(actions)
            assert all(map(np.array_equal, step[:4], twin[:4]))
            ends += step[2].sum(), step[3].sum()
            for table in range(3):
                assert ours.episode(table).events == theirs.envs[table].episode().events
    assert ends.all()


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [[1], [1, 2, 3], [1, 2.5], "12"])
def test_bad_seeds_change_no_table(seeds):
    tables, twin = gym_vector_env(2, seed=1), gym_vector_env(2, seed=1)
    with pytest.raises(BelotError, match="seed"):
        tables.reset(seed=seeds)
    assert data_equivalence(tables.reset(), twin.reset())


@pytest.mark.slow
def test_the_single_table_plays_every_episode_of_its_seed():
    table, batch = gym_env(seed=4), batch_env(1, seed=4, opponents=dict.fromkeys("ENW", "club"))
    step = batch.reset()
    for _ in range(4):
        (seen, _), over = table.reset(), False
        while not over:
            assert np.array_equal(seen, step.observation[0])
            action = table.action_masks().argmax()
            (seen, _, over, _, _), step = table.step(action), batch.step([action])


@pytest.mark.slow
@pytest.mark.parametrize("make", [gym_env, lambda: gym_vector_env(3)])
def test_the_action_space_samples_by_either_mask(make):
    table = make()
    _, info = table.reset(seed=np.int64(1))
    assert (table.action_masks().dtype, info["action_mask"].dtype) == (bool, np.int8)
    for mask in (table.action_masks(), info["action_mask"]) * 20:
        actions = np.asarray(table.action_space.sample(mask))
        assert np.take_along_axis(mask, actions[..., None], -1).all()


@pytest.mark.slow
def test_gymnasium_makes_the_vector_with_its_own_keywords():
    tables = gymnasium.make_vec(SPEC, num_envs=3, render_mode="ansi")
    tables.reset(seed=1)
    tables.step(tables.action_masks().argmax(axis=1))
    assert tables.num_envs == len(set(tables.render())) == 3


@pytest.mark.slow
def test_the_human_mode_prints_the_deal_after_a_step(capsys):
    table = gym_env(render_mode="human")
    table.reset(seed=1)
    capsys.readouterr()
    table.step(ACTIONS.index("pass"))
    assert "S pass" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
@pytest.mark.parametrize("make", [gym_env, lambda **setup: gym_vector_env(2, **setup)])
def test_a_copy_plays_on_as_the_original_does(make, copied):
    table = make(episode="match", rules="classic")
    twin = copied(table)
    assert data_equivalence(table.reset(), twin.reset())
    for number in range(40):
        twin = copied(table) if number == 10 else twin
        action = table.action_masks().argmax(axis=-1)
        step = table.step(action)
        assert data_equivalence(step, twin.step(action))
        if np.any(step[2]):
            assert data_equivalence(table.reset(), twin.reset())


@pytest.mark.parametrize(
    "make", [gym_env, lambda **s: gym_vector_env(2, **s), lambda **s: batch_env(2, **s)]
)
def test_house_rules_are_refused_with_the_name_of_what_takes_them(make):
    with pytest.raises(BelotError, match=r"rl\.env\(house_rules"):
        make(house_rules=["mine.py:Highest"])


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"tables": 2, "num_envs": 3},
        {"num_envs": 2, "render_mode": "rgb_array"},
        {"num_envs": 2, "max_illegal_actions": 0},
    ],
)
def test_bad_keywords_are_refused(keywords):
    with pytest.raises(BelotError):
        gym_vector_env(**keywords)
