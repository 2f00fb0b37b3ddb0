"""The Parquet tables of `belot simulate` and `belot export`."""

import json
from pathlib import Path

import pytest
from helpers import RUFF

from belot_table import BelotError, event_records, loads, replay
from belot_table.arena import Run, play_match, simulate

parquet = pytest.importorskip("pyarrow.parquet")
pytestmark = pytest.mark.usefixtures("belot")


def rows(folder, table):
    return parquet.read_table(f"{folder}/{table}.parquet").to_pylist()


@pytest.mark.slow
def test_both_engines_write_the_same_tables():
    keywords = {"deals": 200, "versus": "classic", "unless": "bid_made bid=spades"}
    arms = simulate(**keywords, engine="kernel", tables="kernel")
    simulate(**keywords, engine="table", tables="table")
    for table in ("deals", "events"):
        assert rows("kernel", table) == rows("table", table)
    assert {str(field.type) for field in parquet.read_schema("kernel/events.parquet")} == {
        "string",
        "int64",
    }
    for arm in arms:
        deals = [row for row in rows("kernel", "deals") if row["arm"] == arm.arm]
        lead = sum(row["points_ns"] - row["points_ew"] for row in deals) / arm.deals
        assert len(deals) == arm.deals and lead == pytest.approx(arm.lead.mean)


def test_a_scenario_gives_its_events_and_leaves_unknown_figures_null(belot):
    Path("ruff.yaml").write_text(RUFF)
    assert belot("export", "ruff.yaml", "--tables", "out").exit_code == 0
    records = event_records(replay(*loads(RUFF)).events)
    for row, record in zip(rows("out", "events"), records, strict=True):
        for column in ("seq", "event", "trick", "seat", "card", "kind", "claim", "reason"):
            assert row[column] == record.get(column)
    [deal] = rows("out", "deals")
    assert (deal["contract"], deal["outcome"], deal["points_ns"]) == ("spades", None, None)


def test_a_field_of_ones_own_is_kept_as_json(belot):
    Path("rule.py").write_text(
        "from attrs import frozen\nfrom belot_table import *\n"
        "@frozen\nclass Odd(Event):\n    seat: int\n    mood: str\n"
        "class Rule(Listener):\n    def on_deal_started(self, event):\n        yield Odd(3, "
        "'glad')\n"
    )
    simulate(deals=1, bot="novice", house_rules=["rule.py:Rule"], tables="out")
    [odd] = [row for row in rows("out", "events") if row["event"] == "odd"]
    assert odd["seat"] is None and json.loads(odd["more"]) == {"seat": 3, "mood": "glad"}


@pytest.mark.parametrize(("opponent", "games"), [("novice", {1, 3}), ("random", {1, 2, 3, 4})])
@pytest.mark.slow
def test_a_run_leaves_out_only_the_games_that_repeat_another(belot, opponent, games):
    play_match("novice", opponent, games=4, out="run.db")
    result = belot("export", "run.db", "--tables", "out")
    deals = rows("out", "deals")
    assert {row["game"] for row in deals} == games
    assert ("Left out 2 games" in result.stderr) == (len(games) == 2)
    with Run("run.db") as run:
        last = [row for row in deals if row["game"] == 3][-1]
        assert (last["score_ns"], last["score_ew"]) == run.game(3).score
    assert "belot export --tables" in belot("replay", "run.db").stderr


def test_only_our_own_tables_are_replaced_and_only_by_whole_ones(belot):
    keywords = {"deals": 2, "bot": "novice", "engine": "table", "tables": "out"}
    simulate(**keywords)
    simulate(**keywords | {"deals": 3})
    Path("bad.yaml").write_text(f"{RUFF}---\nhands: nonsense")
    assert belot("export", "bad.yaml", "--tables", "out").exit_code == 2
    with pytest.raises(BelotError, match="none of the 2 deals"):
        simulate(**keywords, given="claim_refused")
    assert len(rows("out", "deals")) == 3 and len(list(Path("out").iterdir())) == 2
    Path("out/events.parquet").write_text("mine")
    with pytest.raises(BelotError, match="left as it is"):
        simulate(**keywords)
    assert Path("out/events.parquet").read_text() == "mine"
