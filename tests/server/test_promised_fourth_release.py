"""What release 0.4 stored opens whole. That release wrote all of these files.

Its requests to the referee are in promises/referee.jsonl.
"""

import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from serving import Player, client_of, text_of
from test_promises import PROMISES, stored

from belot_table import load, replay
from belot_table.web.server.evening import Evening


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(PROMISES / "fourth_release", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_a_game_of_format_2_opens_under_its_house_rule():
    seen = stored("pages.json")
    player = Player(Path.cwd(), seen["address"], house_rules=[seen["rule"]])
    assert "House rule: LateDeclarations" in text_of(player.page)
    assert list(map(str, player.match.deals[0].moves)) == seen["moves"]


def test_an_evening_with_penalties_and_added_hanging_points_keeps_its_scores():
    seen = stored("pages.json")
    [match] = Evening.read(seen["evening"]).matches
    assert [list(row.score) for row in match.scored_rows()] == seen["scores"]
    results = list(map(replay, load("evening.yaml")))
    assert all(result.ok for result in results)
    assert list(results[-1].match.score) == seen["scores"][-1]


def test_the_links_of_asks_questions_get_the_same_rulings():
    client = client_of(Path.cwd())
    for link, ruling in stored("pages.json")["links"].items():
        form = dict(parse_qsl(link, keep_blank_values=True))
        assert ruling in text_of(client.post("/ask/ruling", data=form).text, "verdict")


def test_a_baseline_of_format_3_still_accepts_its_deals(belot):
    games = PROMISES / "third_release" / "paper.yaml"
    assert belot("why", games).exit_code == 1
    assert belot("why", games, "--accept", "paper_accepted.yaml").exit_code == 0
