import json
from pathlib import Path

import pytest

from belot_table import load

BOTS = """
class First:
    def bid(self, view):
        print("chatter")
        return view.legal_moves[0] if view.bids else "clubs"

    def play(self, view):
        return view.legal_moves[0]


class Passer(First):
    def bid(self, view):
        return "pass"
"""


@pytest.fixture(autouse=True)
def bots(belot):
    Path("my_bots.py").write_text(BOTS)


def match(belot, *arguments):
    result = belot("match", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    (line,) = result.lines
    return {key: value for key, value in line.items() if "seconds" not in key}


@pytest.mark.slow
def test_the_same_seed_gives_the_same_result(belot):
    first, again, other = (
        match(belot, "novice", "random", "--games", 10, "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert sum(first["wins"]) == first["games"] == 10


@pytest.mark.slow
def test_a_bot_against_itself_splits_every_pair(belot):
    line = match(belot, "novice", "novice", "--games", 6)
    assert line["wins"] == [3, 3]
    assert line["interval"][0] < 0.5 < line["interval"][1]


@pytest.mark.slow
def test_recorded_games_replay_and_share_their_cards_in_pairs(belot):
    line = match(belot, "novice", "random", "--games", 3, "--record", "games")
    games = load("games")
    assert len(games) == line["games"] == 4
    assert sum(len(game.deals) for game in games) == line["deals"]
    assert games[0].deals[0].hands == games[1].deals[0].hands != games[2].deals[0].hands
    assert belot("replay", "games").exit_code == 0


@pytest.mark.parametrize("name", ["my_bots.py:First", "my_bots:First"])
def test_a_users_class_plays_and_its_prints_stay_out_of_the_results(belot, name):
    assert match(belot, name, "random", "--games", 2)["games"] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("novise", "did you mean novice"),
        ("absent.py:Bot", "absent.py"),
        ("my_bots.py:Second", "it has First, Passer"),
        ("my_bots.py:Passer", "can't end"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(belot, name, message):
    result = belot("match", name, name, "--games", 2)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.slow
def test_a_game_that_is_exported_to_a_json_name_is_json(belot):
    belot("match", "novice", "random", "--games", 2, "--out", "run.db")
    for source in (["run.db"], ["novice", "random"]):
        belot("export", *source, "--game", 1, "-o", "game.json")
        assert json.loads(Path("game.json").read_text())["deals"][-1]["expect"]["winner"]
