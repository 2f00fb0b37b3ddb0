"""A run of format 2 that release aaf693e wrote, under a house rule and an option that it added:

belot match novice random --games 10 --seed 1 --set rounding=nearest --out house_rule.db
    --house-rule second_house_rule.py:FirstToForty

`house_rule.out` is its `belot report --json`, and `house_rule.yaml` its export of game 9.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest
from helpers import repeatable
from test_promises import PROMISES, stored, within

from belot_table import load
from belot_table.arena import Run, play_game, play_match

RULE = "second_house_rule.py:FirstToForty"
SETTINGS = {"seed": 1, "rules": "arena,rounding=nearest", "house_rules": [RULE]}


@pytest.fixture(autouse=True)
def _in_a_copy(belot, tmp_path):
    for file in PROMISES.glob("*house_rule.*"):
        shutil.copy(file, tmp_path)


def stored_format():
    with closing(sqlite3.connect("house_rule.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.slow
def test_a_run_under_a_house_rule_opens_whole(belot):
    assert stored_format() == 2
    assert within(stored("house_rule.out"), belot("report", "house_rule.db", "--json").lines[0])
    belot("export", "house_rule.db", "--game", 9, "--house-rule", RULE, "-o", "again.yaml")
    assert load("again.yaml") == load("house_rule.yaml")
    with Run("house_rule.db", house_rules=[RULE]) as run:
        games = [run.game(number) for number in range(1, 11)]
    assert all(game.winner and 40 <= max(game.score) < 151 for game in games)
    assert sum(len(game.deals) for game in games) == stored("house_rule.out")["deals"]


@pytest.mark.slow
def test_it_goes_on_in_its_own_format_to_the_result_of_an_unbroken_run():
    resumed = play_match("novice", "random", games=12, out="house_rule.db", **SETTINGS)
    assert (resumed.resumed_games, stored_format()) == (10, 2)
    assert repeatable(resumed) == repeatable(play_match("novice", "random", games=12, **SETTINGS))
    with Run("house_rule.db", house_rules=[RULE]) as run:
        for number in (10, 11):
            assert (
                run.game(number).events == play_game("novice", "random", number, **SETTINGS).events
            )
