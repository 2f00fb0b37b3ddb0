import random
import subprocess
import sys

import numpy as np
import pytest
from helpers import rule_mixes, seeds, with_other_hidden_cards
from hypothesis import given, settings
from hypothesis import strategies as st

from belot_table import BelotError, IllegalMove, load, replay, save
from belot_table.bots import choose, load_bot
from belot_table.rl import ACTIONS, batch_env, encode

PASS = ACTIONS.index("pass")
BOTS = {"E": "club", "N": "novice", "W": "bid=random,play=club"}


def any_legal(step, chance):
    weights = chance.random(step.action_mask.shape) + 0.01
    weights[:, PASS] *= 2
    return (weights * step.action_mask).argmax(axis=1)


def steps(tables, count, seed=0):
    chance, step = np.random.default_rng(seed), tables.reset()
    yield step
    for _ in range(count - 1):
        step = tables.step(any_legal(step, chance))
        yield step


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


def shows(step, table, deal, **options):
    seen = encode(deal.view(deal.turn), **options)
    own = step.observation[table], step.action_mask[table], step.seat[table]
    return same(own, (*seen.values(), "SENW".index(deal.turn)))


@pytest.mark.slow
@settings(max_examples=12)
@given(seeds, st.lists(rule_mixes, min_size=3, max_size=3), st.sampled_from([None, BOTS]))
def test_observations_and_rewards_are_the_tables(seed, rules, opponents):
    scores = [(0, 0), (140, 20), (7, 400)]
    tables = batch_env(3, rules=rules, seed=seed, opponents=opponents, score=scores, hanging=9)
    for step in steps(tables, 50, seed):
        for table in range(3):
            (deal,) = tables.episode(table).deals
            assert (deal.rules, deal.score, deal.hanging) == (rules[table], scores[table], 9)
            assert shows(step, table, deal, with_score=True)
            lead = 0
            if step.done[table]:
                points = tables.episode(table, finished=True).deals[0].result.points
                lead = points.NS - points.EW
            assert step.reward[table].tolist() == [lead, -lead, lead, -lead]


@pytest.mark.slow
@settings(max_examples=15)
@given(seeds, rule_mixes, st.integers(1, 36))
def test_no_observation_depends_on_a_hidden_card(seed, rules, moves):
    tables = batch_env(1, rules=rules, seed=seed)
    *_, step = steps(tables, moves, seed)
    deal = tables.episode(0).deals[0]
    for twin in (deal, *with_other_hidden_cards(deal, deal.turn, random.Random(seed))):
        assert shows(step, 0, twin)


@pytest.mark.slow
def test_a_match_pays_only_for_the_win_and_can_be_saved(tmp_path):
    tables, wins = batch_env(2, seed=1, episode="match", rules="target=601", opponents=BOTS), 0
    for number, step in enumerate(steps(tables, 500)):
        assert step.reward.any(axis=1).tolist() == step.done.tolist()
        if number % 50 == 0:
            assert shows(step, 1, tables.episode(1).deals[-1], with_score=True)
        for table in step.done.nonzero()[0]:
            save(tmp_path / "episode.yaml", tables.episode(table, finished=True))
            again = replay(*load(tmp_path / "episode.yaml"))
            won = 1 if again.match.winner == "NS" else -1
            assert again.ok and max(again.match.score) >= 601
            assert step.reward[table].tolist() == [won, -won, won, -won]
            wins += 1
    assert wins


@pytest.mark.slow
def test_a_bot_moves_inside_the_step_as_it_would_at_the_table():
    tables = batch_env(8, seed=2, opponents={"S": "club", "E": "novice", "W": "club"})
    assert all((step.seat == 2).all() for step in steps(tables, 25))
    bots = {"S": load_bot("club"), "E": load_bot("novice"), "W": load_bot("club")}
    for table in range(8):
        deal = tables.episode(table, finished=True).deals[0]
        while deal.moves:
            move = deal.undo()
            assert deal.turn == "N" or choose(bots[deal.turn], deal) == move.action


@pytest.mark.slow
def test_a_seed_gives_the_same_episodes_in_a_batch_of_any_size():
    first, second = batch_env(4, seed=5, opponents=BOTS), batch_env(4, seed=5, opponents=BOTS)
    played = list(steps(first, 30))
    assert all(map(same, played, steps(second, 30)))
    assert not same(first.reset(), played[0])
    assert same(first.reset(seed=5), played[0])
    larger = batch_env(9, seed=5, opponents=BOTS).reset()
    assert same([column[:4] for column in larger], played[0])


@pytest.mark.slow
def test_a_reset_in_the_middle_of_a_trick_leaves_nothing_behind():
    tables = batch_env(16, seed=1)
    list(steps(tables, 18))
    step = tables.reset()
    assert all(shows(step, table, tables.episode(table).deals[0]) for table in range(16))
    with pytest.raises(BelotError, match="finished no episode"):
        tables.episode(0, finished=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([PASS, 0, PASS], IllegalMove, "table 1: "),
        ([PASS, PASS, 40], IllegalMove, "table 2: "),
        ([PASS, PASS, 41], BelotError, "table 2: '41' is no action"),
        ([PASS, -1, PASS], BelotError, "table 1: '-1' is no action"),
        ([PASS, 38.5, PASS], BelotError, "table 1: '38.5' is no action"),
        ([PASS, None, PASS], BelotError, "table 1: 'None' is no action"),
        ([PASS, [PASS, PASS], PASS], BelotError, "table 1: "),
        (np.ones(3, bool), BelotError, "table 0: "),
        ([PASS, PASS], BelotError, "table 2 has none"),
        ([[PASS]] * 3, BelotError, r"shape \(3, 1\)"),
    ],
)
def test_a_bad_action_names_its_table_and_changes_nothing(actions, error, message):
    tables, twin = batch_env(3, seed=1), batch_env(3, seed=1)
    tables.reset().action_mask[:] = 1
    twin.reset()
    with pytest.raises(error, match=message):
        tables.step(actions)
    assert same(tables.step(np.full(3, PASS, np.uint8)), twin.step([PASS] * 3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tables": 0}, "1 to"),
        ({"rules": ["arena"]}, "1 rule sets for 2 tables"),
        ({"episode": "game"}, "unknown episode"),
        ({"score": (-1, 0)}, "can't stand on the sheet"),
        ({"opponents": "club"}, "by seat"),
        ({"opponents": {"E": "my_bot.py:Bot"}}, "use a built-in bot"),
        ({"opponents": dict.fromkeys("SENW", "club")}, "leave one"),
    ],
)
def test_a_bad_setting_is_refused(options, message):
    with pytest.raises(BelotError, match=message):
        batch_env(**{"tables": 2} | options)


def test_a_step_needs_a_reset_first():
    with pytest.raises(BelotError, match="reset"):
        batch_env(1).step([PASS])


@pytest.mark.slow
def test_it_needs_none_of_the_learning_libraries():
    barred = "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, torch=None)"
    used = "from belot_table.rl import batch_env, encode, write_dataset"
    subprocess.run([sys.executable, "-c", f"{barred}; {used}"], check=True)
