"""A closed pipe, an output that can't be written and Ctrl-C, with real processes."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from helpers import BELOT, RUFF, SCENARIOS

pytestmark = pytest.mark.slow


def run(*arguments, **options):
    command = [*BELOT, *map(str, arguments)]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=60, **options)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_the_command_in_silence(flags):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("replay", SCENARIOS, *flags, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("arguments", [["replay", SCENARIOS], ["--help"]])
def test_a_full_disk_is_named(arguments):
    with Path("/dev/full").open("w") as full:
        done = run(*arguments, stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr


def test_the_status_holds_without_any_output(tmp_path):
    (tmp_path / "wrong.yaml").write_text(RUFF + "expect: {belots: {NS: 20}}")
    for path, status in ((SCENARIOS, 0), (tmp_path, 1)):
        assert run("replay", path, preexec_fn=lambda: os.close(1)).returncode == status


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF)
    (tmp_path / "page.html").write_text("good")
    done = run(
        *("view", "deal.yaml", "-o", "page.html"),
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # the limit would cut those files short
    )
    assert done.returncode == 2 and "page.html" in done.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "deal.yaml": RUFF,
        "page.html": "good",
    }


def test_ctrl_c_ends_a_compilation(tmp_path):
    command = [*BELOT, "match", "expert", "club"]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("Interrupted.\n", 130)
