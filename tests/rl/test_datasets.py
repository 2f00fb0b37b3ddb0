import sqlite3
from pathlib import Path

import numpy as np
import pytest
from helpers import RUFF, random_deal

from belot_table import BelotError, Deal, dumps, loads, save
from belot_table.arena import Run, play_game, play_match
from belot_table.rl import ACTIONS, encode, shards, write_dataset

USERS_CODE = """\
from belot_table import HouseRule
from belot_table.bots import Bot

class Quiet(Bot):
    def bid(self, view):
        return view.legal_moves[0] if view.bids else "hearts"

    def play(self, view):
        return f"{view.legal_moves[0]}({'quinte' if view.seat == 'N' else 'silent'})"

class Quitter(Quiet):
    def play(self, view):
        return "7X" if sum(view.score) else view.legal_moves[0]

class Highest(HouseRule):
    def legal_cards(self, view):
        return view.hand[-2:]
"""
pytestmark = pytest.mark.usefixtures("belot")


def opened(folder="out"):
    parts = [dict(np.load(path)) for path in sorted(Path(folder).iterdir())]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def rows_of(deal, **options):
    """What each seat saw, by taking the moves back."""
    lead, rows = deal.result.points.NS - deal.result.points.EW, []
    while deal.moves:
        move, seat = deal.undo(), "SENW".index(deal.turn)
        hands = [deal.hands["SENW"[(seat + later) % 4]] for later in range(4)]
        rows.append(
            encode(deal.view(deal.turn), **options)
            | {"action": ACTIONS.index(move.action), "seat": seat, "return": lead * (-1) ** seat}
            | {"hands": [[card in hand for card in ACTIONS[:32]] for hand in hands]}
        )
    return rows[::-1]


def check(rows):
    data = opened()
    assert [n for n in rows[0] if not np.array_equal(data[n], [row[n] for row in rows])] == []


def check_games(games, **options):
    rows = []
    for game, match in enumerate(games, 1):
        winner = {"NS": 1, "EW": -1, None: 0}[match.winner]
        for number, deal in enumerate(match.deals, 1):
            for row in rows_of(deal, **options) if deal.result else ():
                side, win = (row["seat"] + game - 1) % 2, winner * (-1) ** row["seat"]
                rows.append(row | {"game": game, "deal": number, "side": side, "win": win})
    check(rows)


@pytest.mark.slow
def test_a_match_gives_the_decisions_of_its_games_in_shards(belot, monkeypatch):
    monkeypatch.setattr(shards, "ROWS", 100)
    flags = "--games 3 --seed 4 --rules classic --with-score --compress -o out --json"
    (said,) = belot("dataset", "--match", "club", "random", *flags.split()).lines
    assert (len(said["shards"]), said["decisions"]) == (3, len(opened()["seat"]))
    games = [play_game("club", "random", n, seed=4, rules="classic") for n in (1, 2, 3)]
    check_games(games, with_score=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "house_rules"),
    [
        ("random", []),
        ("club", []),
        ("mine.py:Quiet", []),
        ("mine.py:Quitter", []),
        ("club", ["mine.py:Highest"]),
    ],
)
def test_a_stored_run_gives_the_decisions_of_its_games(belot, bot, house_rules):
    Path("mine.py").write_text(USERS_CODE)
    played = play_match(bot, "novice", games=4, out="run.db", house_rules=house_rules)
    if house_rules:
        assert "mine.py:Highest" in belot("dataset", "run.db", "-o", "out").stderr
    flags = [f"--house-rule={name}" for name in house_rules]
    (said,) = belot("dataset", "run.db", "-o", "out", "--json", *flags).lines
    assert said["left_out"].get("unfinished", 0) == sum(played.faults)
    with Run("run.db", house_rules=house_rules) as run:
        check_games(map(run.game, (1, 2, 3, 4)))


@pytest.mark.slow
def test_scenarios_keep_what_was_withheld_or_misclaimed(belot):
    deals = [random_deal(seed, talk=0.5) for seed in range(12)]
    save("deals.yaml", *deals)
    assert belot("dataset", "deals.yaml", "-o", "out").exit_code == 0
    check([row for deal in deals for row in rows_of(deal)])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (RUFF, "unfinished"),
        (RUFF + "expect: {outcome: made}", "fails"),
        ("sketch: true\nbids: pass pass pass pass", "sketch"),
        ("bids: pass pass pass pass", "no cards"),
        ("bids: hearts pass pass pass\ntotals: {cards: {NS: 100}}", "totals"),
    ],
)
def test_nothing_is_made_up_for_a_deal_that_is_not_fully_known(belot, text, reason):
    with pytest.raises(BelotError, match=f"no decision.*{reason}"):
        write_dataset("out", loads(text))
    whole = random_deal(1)
    Path("both.yaml").write_text(f"{text}\n---\n{dumps(whole)}")
    assert "Deals left out" in belot("dataset", "both.yaml", "-o", "out").stderr
    check(rows_of(whole))


@pytest.mark.slow
def test_damaged_moves_are_refused():
    play_match("club", "novice", games=2, out="run.db")
    with sqlite3.connect("run.db") as database:
        database.execute("UPDATE batches SET moves = x'888f888f'")
    with Run("run.db") as run, pytest.raises(BelotError, match="damaged"):
        write_dataset("out", run)


def test_a_folder_in_use_is_left_alone():
    Path("notes.txt").write_text("mine")
    with pytest.raises(BelotError, match="not empty"):
        write_dataset(".", Deal(seed=1))


@pytest.mark.parametrize("flags", ["", "a.yaml --match club club", "a.yaml --games 5", "a.yaml"])
def test_bad_usage_writes_nothing(belot, flags):
    assert belot("dataset", "-o", "out", *flags.split()).exit_code == 2
    assert not Path("out").exists()
