"""The command in ordinary surroundings: an early Ctrl-C, and a narrow encoding."""

import os
import subprocess
import sys

import pytest
from helpers import BELOT, RUFF

pytestmark = pytest.mark.slow

CTRL_C_AT_IMPORT = """
import runpy, signal, sys
def press(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(press)
runpy.run_module("belot_table", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["attrs", "click", "transitions", "yaml", "numba"])
def test_ctrl_c_during_an_import_ends_quietly_with_130(module, tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF)
    command = [sys.executable, "-c", CTRL_C_AT_IMPORT.format(module=module), "solve", "deal.yaml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 130
    assert done.stderr.strip() in ("", "Interrupted.")


def test_cp1251_gets_suits_as_letters_and_keeps_its_cyrillic(tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF)
    environment = {**os.environ, "PYTHONIOENCODING": "cp1251"}
    command = [*BELOT, "why", "deal.yaml", "няма♠.yaml"]
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "encoding": "cp1251"}
    assert "South held KS and QS." in subprocess.run(command[:-1], **options).stdout
    assert "нямаS.yaml" in subprocess.run(command, **options).stderr


def test_a_game_draws_itself_although_only_the_arena_was_imported():
    code = "from belot_table.arena import play_game as p; g = p('random', 'novice', 1)"
    command = [sys.executable, "-c", f"{code}; print(g._repr_html_()[:7])"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "<iframe\n"


def test_the_help_groups_every_command_and_cuts_no_summary_short(belot):
    from belot_table.cli import belot as group

    listed = belot("--help").stdout.partition("Replay a scripted deal:")[2]
    assert "Debug a timing rule:" in listed and "..." not in listed
    assert all(f"\n  {name} " in listed for name in group.commands)
