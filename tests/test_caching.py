"""Compiled code is kept on disk, and later processes use it."""

import os
import subprocess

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
