"""A dataset is called finished only when it is, and those of release 0.2 still open."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, random_deal

from belot_table import BelotError, Deal
from belot_table.rl import Dataset, open_dataset, shards, write_dataset

OF_RELEASE_0_2 = ROOT / "tests" / "promises" / "dataset"
"""That release wrote it with these settings, and a shard for each game."""
SETTINGS = {"match": ("club", "novice"), "games": 2, "seed": 3, "with_score": True}
pytestmark = pytest.mark.usefixtures("belot")


@pytest.fixture
def written(monkeypatch):
    monkeypatch.setattr(shards, "ROWS", 1)
    return write_dataset("out", [*map(random_deal, (1, 2, 3)), Deal(seed=1)])


def test_a_finished_dataset_opens_as_it_was_written_and_holds_only_shards(written):
    assert open_dataset("out") == written
    assert (written.finished, written.games, written.left_out) == (True, 4, {"unfinished": 1})
    assert written.decisions == sum(len(random_deal(seed).moves) for seed in (1, 2, 3))
    assert tuple(sorted(Path("out").iterdir())) == written.shards


KILLED = """
import os, pathlib, signal
from belot_table.rl import shards, write_dataset

def kill_if(due):
    if due:
        os.kill(os.getpid(), signal.SIGKILL)

def replace(draft, path, real=pathlib.Path.replace):
    kill_if(path.name == "shard-000002.npz")
    return real(draft, path)

shards.ROWS, pathlib.Path.replace = 1, replace
write_dataset("out", match=("club", "club"), games=3, progress=lambda games: kill_if(games == {}))
"""


@pytest.mark.slow
@pytest.mark.parametrize(("games", "named"), [(3, 0), (None, 2)], ids=["writing", "naming"])
def test_the_dataset_of_a_killed_writer_is_refused(belot, games, named):
    assert (
        subprocess.run([sys.executable, "-c", KILLED.format(games)]).returncode == -signal.SIGKILL
    )
    left = sorted(Path("out").iterdir())
    assert len(left) >= 2 and len([*Path("out").glob("*.npz")]) == named
    with pytest.raises(BelotError, match="unfinished"):
        open_dataset("out")
    again = belot("dataset", "--match", "club", "club", "-o", "out")
    assert again.exit_code == 2 and "unfinished" in again.stderr
    assert sorted(Path("out").iterdir()) == left


def test_a_writer_leaves_a_folder_that_another_has_filled_since_it_began():
    def sources():
        write_dataset("out", random_deal(1))
        yield random_deal(2)

    with pytest.raises(BelotError, match="not empty"):
        write_dataset("out", sources())
    assert open_dataset("out").decisions == len(random_deal(1).moves)


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (Path.unlink, "{}.npz is missing"),
        (lambda shard: shard.write_bytes(shard.read_bytes()[:999]), "{}.npz is damaged"),
        (lambda shard: shutil.copy(OF_RELEASE_0_2 / "shard-000000.npz", shard), "mixes"),
    ],
)
def test_a_dataset_that_has_lost_a_shard_is_refused(written, number, harm, said):
    harm(written.shards[number])
    with pytest.raises(BelotError, match=said.format(number)):
        open_dataset("out")


def test_a_folder_without_shards_is_no_dataset():
    with pytest.raises(BelotError, match="no dataset"):
        open_dataset("nowhere")


def arrays(dataset):
    parts = [dict(np.load(shard)) for shard in dataset.shards]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


@pytest.mark.slow
def test_a_dataset_of_release_0_2_opens_whole_and_is_not_called_finished(caplog):
    old, new = open_dataset(OF_RELEASE_0_2), write_dataset("out", **SETTINGS)
    files = tuple(sorted(OF_RELEASE_0_2.iterdir()))
    assert old == Dataset(files, decisions=901, games=None, left_out=None, finished=None)
    assert "no sign of whether it finished" in caplog.text
    np.testing.assert_equal(arrays(old), arrays(new))


@pytest.mark.parametrize(
    ("name", "said"), [(".shard-000001.npz.tmp", "unfinished"), ("shard-000002.npz", "missing")]
)
def test_a_dataset_of_release_0_2_that_is_plainly_not_whole_is_refused(name, said):
    shutil.copytree(OF_RELEASE_0_2, "out")
    Path("out/shard-000001.npz").rename(f"out/{name}")
    with pytest.raises(BelotError, match=said):
        open_dataset("out")
