"""Against a real scheduler and workers, all on loopback."""

import contextlib
import json
import platform
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve
from bot_folders import COMPUTED, contracts, write_bot
from helpers import EXAMPLES, ROOT, repeatable, wait_until

from belot_table import BelotError
from belot_table.arena import play_match, simulate

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextlib.contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def worker(folder, address, *options):
    with distributed.Client(address, set_as_default=False) as client:
        before = set(client.nthreads())
        with dask(folder, "worker", address, "--nthreads", "1", "--no-nanny", *options) as process:
            wait_until(lambda: set(client.nthreads()) - before)
            yield process
        wait_until(lambda: set(client.nthreads()) <= before)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cluster")


@pytest.fixture(scope="module")
def address(folder):
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", file):
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        with worker(folder, address):
            yield address


def test_a_cluster_gives_the_local_result_and_stopping_point(address):
    options = {"a": "novice", "b": "novice+random", "games": 10**5, "sprt": (0, 3)}
    assert repeatable(play_match(**options, scheduler=address)) == repeatable(play_match(**options))


def test_a_worker_that_is_killed_mid_run_changes_nothing(address, tmp_path):
    options = {"a": "novice", "b": "random", "games": 200, "engine": "table"}
    with worker(tmp_path, address) as victim:
        results = play_match(
            **options, scheduler=address, progress=lambda n: n > 10 and victim.kill()
        )
        assert victim.poll() is not None
    assert repeatable(results) == repeatable(play_match(**options | {"engine": "kernel"}))


def test_a_cluster_gives_a_simulation_its_local_figures(address):
    options = {"deals": 5000, "count": "belot_lost", "versus": "classic"}
    there, here = simulate(**options, scheduler=address), simulate(**options)
    assert [evolve(arm, seconds=0) for arm in there] == [evolve(arm, seconds=0) for arm in here]


def test_workers_follow_a_house_rule(address):
    rule = f"{EXAMPLES / 'house_rules.py'}:NoRaiseOnTrumpLead"
    options = {"a": "novice", "b": "random", "games": 4, "house_rules": [rule]}
    assert repeatable(play_match(**options, scheduler=address)) == repeatable(play_match(**options))


def test_a_bot_that_workers_lack_is_a_clear_error(address, belot):
    shutil.copy(EXAMPLES / "my_bot.py", ".")
    with pytest.raises(BelotError, match=r"on a worker.*my_bot\.py"):
        play_match("my_bot.py:MyBot", "random", scheduler=address)


def test_a_worker_on_another_version_is_a_clear_error(address, tmp_path):
    shutil.copytree(ROOT / "belot_table", tmp_path / "belot_table")
    Path(tmp_path, "belot_table", "version.py").write_text('__version__ = "0.0.1"')
    with worker(tmp_path, address), pytest.raises(BelotError, match=r"0\.0\.1.*same version"):
        play_match("novice", "random", scheduler=address)


def test_a_worker_plays_an_edited_helper_and_not_its_old_import(address, tmp_path):
    bot = write_bot(tmp_path, "from helper import CALL", CALL="pass")
    assert contracts(play_match(bot, "novice", games=2, scheduler=address)) == set()
    write_bot(tmp_path, "from helper import CALL", CALL="clubs")
    assert contracts(play_match(bot, "novice", games=2, scheduler=address)) == {"clubs"}


@pytest.mark.parametrize("importing", ["from helper import CALL", COMPUTED])
def test_a_worker_with_another_file_at_the_same_path_is_refused(address, folder, belot, importing):
    write_bot(Path("same"), importing, CALL="clubs")
    write_bot(folder / "same", importing, CALL="hearts")
    with pytest.raises(BelotError, match=r"helper\.py"):
        play_match("same/bot.py:B", "novice", games=2, scheduler=address)


def test_a_worker_on_another_python_is_told_with_both_versions(address, tmp_path):
    Path(tmp_path, "older.py").write_text(
        "import platform\nplatform.python_version = lambda: '3.9.1'"
    )
    with (
        worker(tmp_path, address, "--preload", tmp_path / "older.py"),
        pytest.raises(BelotError, match=rf"Python 3\.9\.1.*{platform.python_version()}"),
    ):
        play_match("novice", "random", scheduler=address)


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(BelotError, match="can't reach a scheduler"):
            play_match("novice", "random", scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
