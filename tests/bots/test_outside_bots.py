import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from helpers import (
    BELOT,
    EXAMPLES,
    faulty,
    is_running,
    python_bot,
    random_deal,
    repeatable,
    wait_until,
)

from belot_table import event_records, load, replay
from belot_table.arena import Run, check_bot, play_match
from belot_table.bots import BotError
from belot_table.bots.outside.protocol import RequestWriter

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="POSIX"),
    pytest.mark.usefixtures("belot"),
]
LINE_BOT = python_bot(EXAMPLES / "line_bot.py")


def survivors():
    return [pid for pid in map(int, Path("pids").read_text().split()) if is_running(pid)]


def test_a_request_holds_the_seats_view_and_nothing_else():
    writer = RequestWriter()
    for seed in range(3):
        for moves in range(0, 30, 3):
            deal = random_deal(seed, moves=moves)
            view = deal.view("N")
            sent = json.loads(writer.request(view, 7))["view"]
            assert sent["events"] == list(event_records(view.events))
            fields = "seat hand dealer contract declarer multiplier trick score hanging rules"
            usual = "usual_duties", "usual_belots", "usual_declarations"
            assert set(sent) == {*fields.split(), "events", "house_rules", *usual}
            assert sent["hand"] == list(deal.hands["N"])


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_examples_pass_their_checks_and_play_alike():
    node = f"cmd:node '{EXAMPLES / 'line_bot.js'}'"
    for bot in (LINE_BOT, node, f"{EXAMPLES / 'my_bot.py'}:MyBot"):
        assert all(check.ok for check in check_bot(bot))
    results = play_match(LINE_BOT, node, games=4)
    assert (results.pairs, results.faults) == ((0, 2, 0), (0, 0))


@pytest.mark.parametrize("fault", ["crash", "timeout", "flood", "rubbish", "illegal"])
def test_a_faulty_bot_forfeits_is_restarted_and_leaves_its_position(fault):
    bot = faulty(fault, 3)
    results = play_match(bot, "novice", games=2, move_time=1, forfeits="lost", out="run.db")
    assert (results.wins, results.faults) == ((0, 2), (2, 0))
    assert results.breakdown(0)["forfeits"] == {fault: 2}
    for scenario, forfeit in zip(load("lost"), results.forfeits, strict=True):
        assert replay(scenario).deal.turn == forfeit.seat
        assert "# last words" in Path(scenario.place.file).read_text()
    with Run("run.db") as run:
        assert run.results.forfeits == results.forfeits
        assert f"forfeits here ({fault})" in run.export(2)
    assert not survivors()


@pytest.mark.parametrize("fault", ["noisy", "stays"])
def test_a_bot_may_log_a_lot_or_linger(fault):
    assert play_match(faulty(fault), "novice", games=2, rules="target=20").faults == (0, 0)
    assert not survivors()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("bot", ["cmd:no-such-program", "cmd:", "cmd:'", faulty("crash", -1)])
def test_a_bot_that_never_starts_stops_the_run(bot, jobs):
    with pytest.raises(BotError, match="start"):
        play_match(bot, "novice", games=10**6, jobs=jobs)


def test_no_process_sits_in_both_games_of_a_pair():
    play_match(faulty("memory"), faulty("memory"), games=4, rules="target=20")
    sights = set(Path("sights").read_text().splitlines())
    assert len(sights) == len({sight.split()[0] for sight in sights}) == 8


def test_workers_give_the_same_result_with_outside_bots():
    one, two = (play_match(LINE_BOT, "random", games=8, jobs=jobs) for jobs in (1, 2))
    assert repeatable(one) == repeatable(two)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_a_run(ending, jobs):
    command = [*BELOT, "match", faulty("timeout"), "novice", "--move-time", "50", "--jobs", jobs]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        wait_until(lambda: any(p.name() == "sleep" for p in psutil.Process(run.pid).children(True)))
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(getattr(signal, ending))
        errors = run.communicate(timeout=20)[1]
    wait_until(lambda: not any(is_running(process.pid) for process in family), 10)
    assert "Traceback" not in errors
    assert run.returncode == (130 if ending == "SIGINT" else -9)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (faulty("illegal", 5), "can't call recontra"),
        (faulty("crash", -1), "last words"),
        (faulty("stays"), "kept running"),
        ("cmd:cat", 'no "name"'),
    ],
    ids=["illegal", "crash", "stays", "echo"],
)
def test_check_bot_says_what_is_wrong(belot, bot, words):
    result = belot("check-bot", bot)
    assert result.exit_code == 1 and words in result.stdout
