import math
import re
import shlex
import shutil
import statistics
from pathlib import Path

import pytest
from helpers import ROOT

from belot_table.arena import Run, play_match, play_tournament, read_tournament
from belot_table.arena.statistics import student_95
from belot_table.render.html.charts import Estimate, axis, estimate_axis

RAISER = "class Bot:\n    def bid(self, view):\n        raise KeyError('<i>')\n    play = bid\n"
HEBREW = "בוט<b>.py"


def page(belot, source):
    assert belot("report", source, "-o", "page.html").exit_code == 0
    return Path("page.html").read_text(encoding="utf-8")


def interrupt(_):
    raise KeyboardInterrupt


@pytest.mark.slow
def test_a_forfeit_is_told_with_its_game_its_error_and_a_command_that_works(belot):
    Path(HEBREW).write_text(RAISER)
    arguments = ("match", f"{HEBREW}:Bot", "random", "--games", 2)
    for text in (belot(*arguments).stdout, belot(*arguments, "--out", "a b.db").stdout):
        assert "A lost 2 games by forfeit (2 exception): games 1 and 2." in text
        assert "KeyError: '<i>'" in text and "+0.00" not in text
        assert re.search(f"^A +0  {HEBREW}:Bot$", text, re.MULTILINE)
        for command in re.search("To replay it: (.*)", text)[1].split(" && "):
            result = belot(*shlex.split(command)[1:])
            assert result.exit_code == 0
        assert "stops with South to move" in result.stdout
        assert "South forfeits here (exception)" in result.stdout
    html = page(belot, "a b.db")
    assert ">בוט&lt;b&gt;.py:Bot</bdi>" in html and "<i>" not in html
    assert [f["game"] for f in belot("report", "a b.db", "--json").lines[0]["forfeits"]] == [1, 2]


@pytest.mark.slow
def test_an_interrupted_run_says_so_until_it_is_finished(belot):
    with pytest.raises(KeyboardInterrupt):
        play_match("novice", "random", games=4, engine="table", out="run.db", progress=interrupt)
    assert "Unfinished: 2 of 4 games" in belot("report", "run.db").stdout
    assert "Unfinished: 2 of 4 games" in page(belot, "run.db")
    play_match("novice", "random", games=4, engine="table", out="run.db")
    assert "nfinished" not in page(belot, "run.db")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "verdict", "taken"),
    [(("novice", "random"), "H1", "+50"), (("random", "novice"), "H0", "+0")],
)
def test_a_sequential_test_says_what_its_verdict_does_not_mean(belot, bots, verdict, taken):
    text = belot("match", *bots, "--sprt", 0, 50, "--engine", "table").stdout
    assert f"{verdict} accepted" in text and f"not mean that the lead is {taken} Elo" in text
    assert "nfinished" not in text


@pytest.mark.slow
def test_the_interval_of_a_contract_follows_from_its_deals(belot):
    results = play_match("novice", "random", games=20, out="run.db")
    leads = [[] for _ in range(10)]
    with Run("run.db") as run:
        for game in range(20):
            for deal in run.game(game + 1).deals:
                bid, team = deal.contract, game % 2
                if bid and bid.contract == "all-trumps" and bid.declarer.team.code != team:
                    leads[game // 2].append(deal.result.points[1 - team] - deal.result.points[team])
    pairs = [each for each in leads if each]
    deals = sum(map(len, pairs))
    mean = sum(map(sum, pairs)) / deals
    spread = statistics.stdev(sum(each) - mean * len(each) for each in pairs)
    half = student_95(len(pairs) - 1) * spread * math.sqrt(len(pairs)) / deals
    assert results.contract_intervals[1]["all-trumps"] == pytest.approx((mean - half, mean + half))


@pytest.mark.slow
def test_what_the_first_release_did_not_store_is_not_made_up_even_after_more_games(belot):
    shutil.copy(ROOT / "tests" / "promises" / "baselines.db", "old.db")
    [line] = belot("report", "old.db", "--json").lines
    assert line["finished"] is line["planned_games"] is line["contract_intervals"] is None
    assert "may be unfinished" in page(belot, "old.db")
    results = play_match("novice", "random", games=40, seed=1, out="old.db")
    assert results.finished and results.contract_intervals is None
    assert "have no interval" in page(belot, "old.db")


@pytest.mark.slow
def test_a_stored_tournament_has_the_page_of_the_one_that_was_played(belot):
    bots = ["random", "novice", "novice+random"]
    belot("tournament", *bots, "--games", 10, "--out", "league", "-o", "played.html")
    html = page(belot, "league")
    assert html == Path("played.html").read_text(encoding="utf-8")
    assert html.count("<section") == 3 and "nfinished" not in html
    assert read_tournament("league").ratings == play_tournament(bots, games=10).ratings
    assert len(belot("report", "league", "--json").lines[0]["matches"]) == 3
    assert belot("report", "league", "-o", "league/match-1-2.db").exit_code == 2
    Path("league/match-2-3.db").unlink()
    assert "Unfinished: 2 of at least 3 matches" in belot("report", "league").stdout
    play_match("random", "random", games=2, out="league/match-2-3.db")
    assert "mixes tournaments" in belot("report", "league").stderr
    assert "holds no tournament" in belot("report", ".").stderr


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(0, 300, [0, 100, 200, 300]), (-7, 13, [-10, -5, 0, 5, 10, 15]), (0, 0, [0, 1])],
)
def test_ticks_are_even_and_round(low, high, ticks):
    assert axis(low, high, 1).ticks == ticks


@pytest.mark.slow
def test_a_report_opens_with_the_better_bot_and_a_tournament_has_a_cross_table(belot):
    play_tournament(["random", "club", "novice"], games=200, out="all")
    play_match("random", "club", games=200, out="run.db")
    play_match("club", "club", games=2, out="level.db")
    opening = (
        r"</h1>\s*<p><b>B is the better bot.*Of the contracts that B bid often, it did worst in"
    )
    assert re.search(opening, page(belot, "run.db"))
    assert "show which bot is better" in page(belot, "level.db")
    cross = page(belot, "all").partition('id="cross"')[2].partition("</table>")[0]
    rates = [int(each) for each in re.findall(r"(\d+)%", cross)]
    assert len(rates) == 6 and min(rates[:2]) > 50 and abs(rates[0] + rates[2] - 100) <= 1


def test_a_rare_contract_does_not_set_the_scale():
    usual, rare = Estimate("", "a", 3, (2, 4)), Estimate("", "b", -90, (-400, 220), rare=True)
    assert estimate_axis([usual, rare], 1) == estimate_axis([usual], 1)
