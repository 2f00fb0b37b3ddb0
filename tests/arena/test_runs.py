import os
import signal
import sqlite3
import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pytest
from helpers import BELOT, EXAMPLES, repeatable, stored_games, wait_until

from belot_table import BelotError, load, loads, replay
from belot_table.arena import (
    Run,
    RunError,
    check_bot,
    play_game,
    play_match,
    play_tournament,
    pools,
    run_writer,
)

pytestmark = pytest.mark.usefixtures("belot")
MY_BOT = f"{EXAMPLES / 'my_bot.py'}:MyBot"
TALKER = """
import random

class Talker:
    def bid(self, view):
        return random.choice(view.legal_moves[:3])

    def play(self, view):
        return random.choice(view.legal_moves) + random.choice(["", "(silent)", "(belot+tierce)"])

class Raiser(Talker):
    def play(self, view):
        raise SystemExit("no cards, please")

class Cheat(Talker):
    def play(self, view):
        return view.hand[0]
"""


@pytest.mark.slow
def test_neither_workers_nor_the_engine_change_a_result():
    runs = [{"engine": "table"}, {"engine": "table", "jobs": 2}, {}, {"jobs": 3}]
    results = [play_match("novice", "random", games=40, seed=2, **options) for options in runs]
    assert [each.engine for each in results] == ["table", "table", "kernel", "kernel"]
    assert all(repeatable(each) == repeatable(results[0]) for each in results)


@pytest.mark.slow
def test_a_sequential_test_stops_at_the_same_pair_however_it_is_run():
    def run(**options):
        return play_match("novice", "novice+random", seed=3, sprt=(0, 5), **options)

    whole = run(games=10**6)
    assert whole.sprt["verdict"] == "H1"
    assert run(games=whole.games - 2, out="run.db").sprt["verdict"] is None
    for options in ({"jobs": 2}, {"out": "run.db"}, {"out": "run.db"}):
        assert repeatable(run(games=10**6, **options)) == repeatable(whole)


def test_the_kernel_explains_why_it_cannot_run_a_bot():
    with pytest.raises(BelotError, match="only built-in bots"):
        play_match(MY_BOT, "random", engine="kernel")


@pytest.mark.slow
def test_the_breakdown_agrees_with_the_games_events():
    results = play_match("random", "random", games=10, record="games", engine="kernel")
    counts = {"belots": 0, "belots_lost": 0, "declarations": 0, "contras": 0, "points": 0}
    counted = {
        "belot_announced": "belots",
        "belot_lost": "belots_lost",
        "declaration_announced": "declarations",
    }
    for number, scenario in enumerate(load("games")):
        team = ("NS", "EW")[number % 2]
        for event in replay(scenario).events:
            if event.event in counted and event.seat.team == team:
                counts[counted[event.event]] += 1
            elif event.event == "contract_set" and event.declarer.team != team:
                counts["contras"] += event.multiplier > 1
            elif event.event == "deal_scored":
                counts["points"] += event.points.of(team)
    assert {name: results.breakdown(0)[name] for name in counts} == counts


@pytest.mark.parametrize(("name", "reason"), [("Raiser", "exception"), ("Cheat", "illegal")])
def test_a_python_bot_forfeits(belot, name, reason):
    Path("talk.py").write_text(TALKER)
    result = belot("match", "novice", f"talk.py:{name}", "--games", 30)
    assert result.exit_code == 0 and f"lost 30 games by forfeit (30 {reason})" in result.stdout
    assert len(load("forfeits")) == 20


@pytest.mark.slow
def test_a_larger_number_of_games_extends_a_run():
    play_match(MY_BOT, "random", games=4, out="run.db")
    longer = play_match(MY_BOT, "random", games=10, out="run.db", record="games")
    assert longer.resumed_games == 4 and len(load("games")) == 10
    with Run("run.db") as run:
        assert repeatable(run.results) == repeatable(longer)
    assert repeatable(longer) == repeatable(play_match(MY_BOT, "random", games=10))


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["novice", "talk.py:Talker"])
def test_any_stored_game_is_exported_as_it_was_played(belot, bot):
    Path("talk.py").write_text(TALKER)
    play_match(bot, "random", games=12, out="run.db", record="games")
    Path("talk.py").unlink()
    with Run("run.db") as run:
        for number, scenario in enumerate(load("games"), 1):
            assert loads(run.export(number)) == [scenario]
        assert run.game(12).events == replay(scenario).events
    assert belot("export", "run.db", "--game", 3, "-o", "game.yaml").exit_code == 0
    assert belot("export", "run.db", "--game", 13, "-o", "game.yaml").exit_code == 2
    assert belot("export", "run.db", "--game", 3, "-o", "run.db").exit_code == 2


@pytest.mark.slow
def test_a_kernel_game_can_be_had_from_its_seed(belot):
    play_match("novice", "random", games=4, seed=5, record="games", engine="kernel")
    assert play_game("novice", "random", 4, seed=5).events == replay(load("games")[3]).events
    assert belot("export", "novice", "random", "--game", 10**6, "-o", "game.yaml").exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [{"seed": 1}, {"rules": "classic"}, {"b": "novice"}, {"sprt": (0, 5)}, {"games": 2}],
    ids=str,
)
def test_other_settings_are_refused_and_the_file_is_untouched(change):
    options = {"a": "novice", "b": "random", "games": 4, "out": "run.db"}
    play_match(**options)
    before = Path("run.db").read_bytes()
    with pytest.raises(RunError):
        play_match(**options | change)
    assert Path("run.db").read_bytes() == before


def test_an_edited_bot_cannot_extend_a_run():
    Path("talk.py").write_text(TALKER)
    play_match("talk.py:Talker", "random", games=2, out="run.db")
    Path("talk.py").write_text(TALKER + "# better now")
    with pytest.raises(RunError, match="bots' files"):
        play_match("talk.py:Talker", "random", games=4, out="run.db")


@pytest.mark.slow
def test_a_file_that_is_not_a_run_of_this_release_is_refused_untouched(belot):
    Path("notes.db").write_text("my notes")
    play_match("novice", "random", games=2, out="newer.db")
    Path("cut.db").write_bytes(Path("newer.db").read_bytes()[:5000])
    for name, statement in (
        ("other.db", "CREATE TABLE t (x)"),
        ("newer.db", "PRAGMA user_version = 9"),
    ):
        database = sqlite3.connect(name)
        database.execute(statement)
        database.close()
    for name, words in (
        ("notes", "not a run"),
        ("other", "not a run"),
        ("newer", "upgrade"),
        ("cut", "damaged"),
    ):
        before = Path(f"{name}.db").read_bytes()
        for command in (("match", "novice", "random", "--out"), ("report",)):
            result = belot(*command, f"{name}.db")
            assert result.exit_code == 2 and words in result.stderr
        assert Path(f"{name}.db").read_bytes() == before


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="POSIX")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_broken_run_keeps_others_out_and_resumes_to_the_same_result(ending):
    command = [*BELOT, "match", "random", "novice", "--games", "1000000000", "--out", "run.db"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        try:
            wait_until(lambda: stored_games("run.db"))
            with pytest.raises(RunError, match="in use"):
                play_match("random", "novice", games=2, out="run.db")
        finally:
            run.send_signal(getattr(signal, ending))
        assert b"Traceback" not in run.communicate(timeout=20)[1]
    games = stored_games("run.db") + 1000
    resumed = play_match("random", "novice", games=games, out="run.db")
    assert resumed.resumed_games == games - 1000
    assert repeatable(resumed) == repeatable(play_match("random", "novice", games=games))


def test_a_second_match_cannot_slip_in_while_the_first_commits(monkeypatch):
    refusals, open_file = [], run_writer.RunWriter._open

    def second_match(statement):
        if statement == "BEGIN IMMEDIATE" and Path("run.db").stat().st_size and not refusals:
            refusals.append(None)
            try:
                play_match("novice", "random", games=2, engine="table", out="run.db")
            except RunError as error:
                refusals[0] = str(error)

    def open_and_watch(writer, *arguments, **keywords):
        open_file(writer, *arguments, **keywords)
        writer._db.set_trace_callback(second_match)

    monkeypatch.setattr(run_writer.RunWriter, "_open", open_and_watch)
    results = play_match("novice", "random", games=4, engine="table", out="run.db")
    assert "in use" in refusals[0] and results.games == stored_games("run.db") == 4
    assert [path.name for path in Path().glob("run.db*")] == ["run.db"]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="POSIX")
def test_a_full_disk_is_reported_and_the_run_resumes():
    import resource

    play_match(MY_BOT, "random", games=2, out="run.db")
    room = Path("run.db").stat().st_size
    full = subprocess.run(
        [*BELOT, "match", MY_BOT, "random", "--games", "60", "--out", "run.db"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # the limit would cut those files short
        capture_output=True,
        text=True,
    )
    assert full.returncode == 2 and "free space" in full.stderr
    resumed = play_match(MY_BOT, "random", games=60, out="run.db")
    assert repeatable(resumed) == repeatable(play_match(MY_BOT, "random", games=60))


@pytest.mark.slow
def test_a_report_prints_the_run_and_draws_it_with_names_as_text(belot):
    Path("<b>.py").write_text(TALKER)
    results = play_match("<b>.py:Talker", "random", games=6, out="run.db")
    assert repeatable(results).items() <= belot("report", "run.db", "--json").lines[0].items()
    assert "Belots lost" in belot("report", "run.db").stdout
    assert belot("report", "run.db", "-o", "page.html").exit_code == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;.py" in page and "<b>.py" not in page and "<polyline" in page


@pytest.mark.slow
def test_a_tournament_ranks_its_bots_and_resumes(belot):
    bots = ["random", "novice", "novice+random"]
    first = play_tournament(bots, games=400, out="league")
    assert [rating.bot for rating in first.ratings] == ["novice", "novice+random", "random"]
    assert sum(rating.elo for rating in first.ratings) == pytest.approx(0, abs=1e-6)
    (line,) = belot("tournament", *bots, "--games", 400, "--out", "league", "--json").lines
    assert [match["resumed_games"] for match in line["matches"]] == [400] * 3
    assert "novice against novice+random" in belot("tournament", *bots, "--games", 2).stdout


@pytest.mark.slow
def test_reading_a_run_from_its_own_process_does_not_let_a_second_writer_in(tmp_path):
    path, refusals = tmp_path / "run.db", []
    intruder = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    )

    def look(_):
        Run(path).close()
        done = subprocess.run([sys.executable, "-c", intruder, path], capture_output=True)
        refusals.append(b"locked" in done.stderr)

    play_match("novice", "random", games=2, engine="table", out=path, progress=look)
    assert refusals == [True]


@pytest.mark.slow
def test_a_reader_holds_up_the_saving_but_not_the_run(monkeypatch):
    monkeypatch.setattr(run_writer, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(run_writer, "PATIENCE", 0.01)
    options = {"a": "novice", "b": "random", "engine": "table", "out": "run.db"}
    play_match(**options, games=2)
    reader = sqlite3.connect("run.db", isolation_level=None)
    reader.execute("BEGIN").execute("SELECT * FROM run").fetchall()
    with pytest.raises(RunError, match="another program is reading"):
        play_match(**options, games=4)
    results = play_match(**options, games=8, progress=lambda done: done == 8 and reader.close())
    with Run("run.db") as run:
        assert (results.resumed_games, run.results.games) == (2, 8)


@pytest.mark.parametrize("lost", [1, 100, 4096, 5000])
def test_no_game_is_exported_from_a_database_whose_end_is_cut_off(belot, lost):
    play_match(MY_BOT, "random", games=2, out="run.db")
    Path("run.db").write_bytes(Path("run.db").read_bytes()[:-lost])
    result = belot("export", "run.db", "--game", 1, "-o", "game.yaml")
    assert result.exit_code == 2 and "damaged" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_bot_whose_file_name_is_not_utf_8_is_reported_and_exported(belot):
    file = os.fsdecode("бот.py".encode("cp1251"))
    Path(file).write_text(TALKER)
    play_match(f"{file}:Raiser", "random", games=2, out="run.db", record="games")
    assert belot("report", "run.db", "-o", "page.html").exit_code == 0
    assert "\ufffd.py:Raiser" in Path("page.html").read_text(encoding="utf-8")
    for source in (["run.db"], [f"{file}:Talker", "random"]):
        assert belot("export", *source, "--game", 1, "-o", "game.yaml").exit_code == 0
        assert "\ufffd.py:" in load("game.yaml")[0].title


def test_windows_is_asked_for_no_more_processes_than_it_can_wait_for(monkeypatch):
    def executor(workers, *_):
        raise OverflowError(workers)

    monkeypatch.setattr(pools, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pools, "ProcessPoolExecutor", executor)
    with pytest.raises(OverflowError, match="61"):
        play_match("novice", "random", engine="table", jobs=62)


@pytest.mark.slow
def test_numpys_integers_are_the_integers_that_they_are():
    one, two, most = np.int64(1), np.uint8(2), np.uint8(255)
    options = {"engine": "table", "games": two, "seed": most, "jobs": one}
    results = play_match("novice", "random", **options, sprt=np.array([0, 5]), out="run.db")
    plain = play_match("novice", "random", engine="table", games=2, seed=255, sprt=(0, 5))
    assert repeatable(results) == repeatable(plain)
    with Run("run.db") as run:
        assert run.game(two).events == play_game("novice", "random", two, seed=most).events
    league = play_tournament(["novice", "random", "novice+random"], **options, record="games")
    assert [match.seed for match in league.matches] == [255, 256, 257]
    assert len(load("games")) == 6


@pytest.mark.parametrize(
    "wrong",
    [
        *({name: 2.5} for name in ("seed", "games", "jobs", "a", "rules", "sprt", "scheduler")),
        *({name: 2.5} for name in ("out", "record", "forfeits", "progress", "engine")),
        *({"seed": "1"}, {"seed": None}, {"sprt": (1,)}, {"sprt": "05"}, {"move_time": "soon"}),
    ],
    ids=str,
)
def test_an_argument_of_a_match_that_cannot_be_used_is_refused(wrong):
    with pytest.raises(BelotError):
        play_match(**{"a": "novice", "b": "random", "games": 2} | wrong)


def test_other_arguments_that_cannot_be_used_are_refused():
    for call in (
        lambda: play_tournament(["novice", "random"], job=2),
        lambda: play_tournament("novice"),
        lambda: play_game("novice", "random", 1.5),
        lambda: check_bot(object),
        lambda: check_bot("novice", move_time=-1),
        lambda: Run(None),
        lambda: play_match("novice", "random", games=2, engine="table").breakdown(2),
    ):
        with pytest.raises(BelotError):
            call()
