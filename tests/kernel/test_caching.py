"""Compiled code is kept on disk, and later processes use it."""

import os
import subprocess
import sys

import pytest
from helpers import BELOT, RUFF


@pytest.mark.parametrize(
    "first, later",
    [
        ("match random novice --games 2", "match novice random --games 4 --rules classic"),
        ("match random novice --games 2", "match random novice --games 4 --jobs 2"),
        ("match club novice --games 2", "match club club:without=guards --games 2"),
        ("match expert club --games 2", "match expert:effort=0 club --games 2"),
        ("solve deal.yaml --contracts", "solve deal.yaml --contracts --json"),
        ("analyze deal.yaml --samples 5", "analyze deal.yaml --samples 6"),
    ],
)
def test_a_later_command_compiles_nothing(first, later, tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF)
    for line in (first, later):
        command = [*BELOT, *line.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Compiling" not in done.stderr


def test_the_kernel_is_kept_although_its_first_use_had_no_bytecode(tmp_path):
    folders = {"PYTHONPYCACHEPREFIX": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path)}
    environment = {**os.environ, **folders, "PYTHONDONTWRITEBYTECODE": ""}
    command = [*BELOT, "match", "random", "novice", "--games", "2"]
    first, later = (
        subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert "Compiling" in first.stderr
    assert "Compiling" not in later.stderr


SAMPLE = """
from belot_table.kernel.compiling import Compiled
from belot_table.kernel.position import opening
from belot_table.rules.options import ARENA, options_of
print(Compiled(opening, "a sample")(0, 0, options_of(ARENA)).stake)
"""


def python(code, cache, **variables):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache), **variables}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return done.stdout, done.stderr


def cut_short(data):
    return data[: len(data) // 2]


def overwritten(data):
    return b"garbage" * 9


def one_bit_flipped(data):
    place = len(data) // 4
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def test_a_damaged_cache_is_compiled_anew_and_mended(tmp_path):
    python(SAMPLE, tmp_path)
    for kind, damage in [
        ("nbi", cut_short),
        ("nbi", overwritten),
        ("nbc", cut_short),
        ("nbc", one_bit_flipped),
    ]:
        [file] = tmp_path.rglob(f"*.{kind}")
        file.write_bytes(damage(file.read_bytes()))
        assert python(SAMPLE, tmp_path) == ("162\n", "Compiling a sample. This happens once.\n")
    assert python(SAMPLE, tmp_path) == ("162\n", "")


def test_a_cache_that_cannot_be_written_costs_only_a_notice(tmp_path):
    python(SAMPLE, tmp_path)
    [file] = tmp_path.rglob("*.nbc")
    file.unlink()
    file.mkdir()
    answer, notice = python(SAMPLE, tmp_path)
    assert answer == "162\n"
    assert "Can't write to" in notice and "NUMBA_CACHE_DIR" in notice


def test_a_constant_from_any_module_is_part_of_the_fingerprint(monkeypatch):
    from belot_table.arena import kernel_loop
    from belot_table.bots.novice.bot import choose
    from belot_table.kernel.caching import fingerprint, reachable
    from belot_table.kernel.state import apply

    functions = reachable(kernel_loop.make_loop(choose, apply))
    before = fingerprint(functions, (), ())
    assert fingerprint(functions, (), ()) == before
    monkeypatch.setattr(kernel_loop, "MOST_PASSED_DEALS", 7)
    assert fingerprint(functions, (), ()) != before


@pytest.mark.parametrize(
    "line",
    ["match random novice --games 2", "match expert club --games 2", "solve deal.yaml"],
)
def test_a_switched_off_compiler_is_named_in_one_line(line, tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF)
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    command = [*BELOT, *line.split()]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    [message] = done.stderr.splitlines()
    assert done.returncode == 2 and "NUMBA_DISABLE_JIT" in message
