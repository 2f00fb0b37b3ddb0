"""`master`'s games, as a release played them. A new revision adds its own lines to the file."""

import json

import pytest
from helpers import ROOT

from belot_table.arena import play_game
from belot_table.bots.names import MASTER_CHANGES, REVISION

LINES = (ROOT / "tests" / "promises" / "master_games.jsonl").read_text(encoding="utf-8")
GAMES = [
    game
    for game in map(json.loads, LINES.splitlines())
    if game["revision"] == REVISION + MASTER_CHANGES
]


def test_this_revision_has_games_in_both_profiles():
    assert {game["rules"] for game in GAMES} == {"arena", "classic"}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"seed {game['seed']}")
def test_master_moves_otherwise_only_under_a_new_revision(game):
    match = play_game(*game["bots"], game["game"], seed=game["seed"], rules=game["rules"])
    assert [" ".join(move.action for move in deal.moves) for deal in match.deals] == game["deals"]
