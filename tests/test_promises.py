"""What a release has promised. The files in promises/ may gain lines, and never lose or change one.

The one exception is `revised_bots.json`, which goes with `bots.names.REVISION`.
"""

import json
import shutil
from importlib import import_module
from pathlib import Path

import pytest
import surface
from helpers import ROOT, repeatable

from belot_table import Deal, Match, load
from belot_table.arena import Run, RunError, jobs, play_match
from belot_table.bots.names import REVISION

PROMISES = ROOT / "tests" / "promises"
RUNS = {"baselines": ("novice", "random"), "forfeits": ("moody_bot.py:Moody", "random")}


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(PROMISES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def stored(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def within(old, new):
    """Whether `new` is `old`, but for keys that were added and the last digits of a float."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def test_the_api_and_the_commands_are_those_listed():
    assert list(surface.lines()) == Path("api.txt").read_text(encoding="utf-8").splitlines()


def test_the_manual_names_all_of_the_api():
    page = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    names = [name for module in surface.MODULES for name in import_module(module).__all__]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_manual_names_every_command():
    manual = surface.manual()
    assert [name for name in surface.belot.commands if f"belot {name}" not in manual] == []


def test_a_stored_scenario_gives_the_same_json(belot):
    assert within(stored("scenarios.out"), belot("replay", "scenarios.yaml", "--json").lines)


def test_a_seed_gives_the_same_deals():
    for seed, hands in stored("deals.json").items():
        match = Match(seed=int(seed), game=3)
        first = match.next_deal()
        for _ in range(4):
            first.bid("pass")
        deals = Deal(seed=int(seed)), first, match.next_deal()
        assert [" ".join(sum(deal.dealt.values(), ())) for deal in deals] == hands


def test_the_keys_of_the_second_release_mean_the_same(belot):
    lines = belot("why", "second_release.yaml", "--json").lines
    assert [line["ok"] for line in lines] == [True] * 3


def test_a_hand_laid_down_means_the_same(belot):
    lines = belot("replay", "laying_down.yaml", "--json").lines
    assert [line["ok"] for line in lines] == [True] * 2


def test_written_points_mean_the_same(belot):
    assert [line["ok"] for line in belot("replay", "written.yaml", "--json").lines] == [True]


def test_a_bot_is_sent_every_option():
    released = {
        *("belot_on_ruff", "comparison", "compare_after", "shared_cards", "trump_breaks_tie"),
        *("longer_run_wins", "rank_breaks_fours", "capot_cancels_contra", "target", "rounding"),
        *("contra_multiplies_declarations", "overcall_contra", "recontra_ends_auction"),
        *("raise_over_partner", "must_undertrump", "round_after_contra", "doubled_tie"),
        *("no_trumps_doubles_capot", "capot_can_end_match", "winner_must_score"),
    }
    for rules, multiplies in (("arena", True), ("contra_multiplies_capot=false", False)):
        sent = Deal(seed=1, rules=rules).view("S").as_json()["rules"]
        assert sent.keys() >= released and sent["contra_multiplies_capot"] is multiplies


def test_the_referee_answers_as_it_did(belot):
    """The stored answers leave out what may change: messages, and what is inside a state."""
    pinned = [*map(json.loads, Path("referee.jsonl").read_text(encoding="utf-8").splitlines())]
    lines = "\n".join(json.dumps(each["request"]) for each in pinned)
    answers = map(json.loads, belot("referee", input=lines).stdout.splitlines())
    for each, answer in zip(pinned, answers, strict=True):
        assert within(each["answer"], answer), each["request"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*RUNS, "options"])
def test_a_stored_run_opens_whole(name, belot):
    assert within(stored(f"{name}.out"), belot("report", f"{name}.db", "--json").lines[0])
    assert belot("report", f"{name}.db", "-o", "report.html").exit_code == 0
    assert belot("export", f"{name}.db", "--game", 2, "-o", "again.yaml").exit_code == 0
    assert load("again.yaml") == load(f"{name}.yaml")
    with Run(f"{name}.db") as run:
        finished = [run.game(number).winner is not None for number in range(1, 21)]
        assert sum(finished) == 20 - sum(run.results.faults)


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_goes_on_to_the_result_of_an_unbroken_one(name):
    resumed = play_match(*RUNS[name], games=24, seed=1, out=f"{name}.db")
    assert resumed.resumed_games == 20
    assert repeatable(resumed) == repeatable(play_match(*RUNS[name], games=24, seed=1))


@pytest.mark.slow
def test_club_and_expert_move_otherwise_only_under_a_new_revision():
    results = play_match("expert", "club", games=4, seed=1)
    assert stored("revised_bots.json") == [REVISION, results.deals, round(results.points, 6)]


@pytest.mark.slow
def test_a_run_of_another_revision_can_be_read_but_not_extended(monkeypatch):
    play_match("club", "novice", games=2, out="club.db")
    monkeypatch.setattr(jobs, "REVISION", REVISION + 1)
    with pytest.raises(RunError, match="revision of the built-in bots"):
        play_match("club", "novice", games=4, out="club.db")
    with Run("club.db") as run:
        assert run.game(2).winner


@pytest.mark.slow
def test_a_change_to_master_alone_closes_only_the_runs_that_seat_it(monkeypatch):
    play_match("club", "novice", games=2, out="club.db")
    play_match("club+master:effort=0", "novice", games=2, out="master.db")
    monkeypatch.setattr(jobs, "MASTER_CHANGES", jobs.MASTER_CHANGES + 1)
    assert play_match("club", "novice", games=4, out="club.db").resumed_games == 2
    with pytest.raises(RunError, match="revision of the built-in bots"):
        play_match("club+master:effort=0", "novice", games=4, out="master.db")
