import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from belot_table import BelotError
from belot_table.rl import encode, gym_env, gym_vector_env


@pytest.mark.parametrize("episode", ["deal", "match"])
def test_gymnasium_accepts_the_environment(episode):
    check_env(gym_env(episode=episode), skip_render_check=True)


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


def test_an_illegal_action_changes_nothing_and_is_reported(caplog):
    table = gym_env()
    before, _ = table.reset(seed=1)
    after, reward, over, _, info = table.step(0)
    assert np.array_equal(before, after) and (reward, over, info["illegal"]) == (0, False, True)
    assert "illegal action" in caplog.text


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
