"""The adapters that `belot init` writes, and that of the second release."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from drawn_once import questions_of_a_check
from helpers import EXAMPLES, ROOT

pytestmark = pytest.mark.slow

PYTHON = f"'{sys.executable}' stateful_adapter.py"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
TEMPLATES = [PYTHON, pytest.param("node stateful_adapter.js", marks=needs_node)]


@pytest.fixture(scope="module")
def questions():
    """Give a sample of the questions of a whole check."""
    asked = questions_of_a_check()
    return asked[:: len(asked) // 300]


def answers(belot, command, questions):
    Path("q.jsonl").write_text("\n".join(questions))
    done = belot("check-rules", f"cmd:{command}", "--ask", "q.jsonl", "--json")
    assert (done.exit_code, len(done.lines)) == (0, len(questions))
    return done.lines


def edited(belot, command, *changes):
    """Each change is to one language or the other."""
    belot("init")
    file = Path(command.split()[-1])
    text = file.read_text()
    [(old, new)] = [change for change in changes if change[0] in text]
    file.write_text(text.replace(old, new))


@pytest.mark.parametrize("command", TEMPLATES)
def test_a_stateful_template_gives_every_figure_as_the_rules_do(belot, command, questions):
    belot("init")
    Path("package.json").write_text('{"type": "module"}')
    for each in answers(belot, command, questions):
        assert each["answer"] == each["correct"]


@pytest.mark.parametrize("command", TEMPLATES)
def test_an_engine_that_lists_no_moves_has_each_one_tried(belot, command, questions):
    edited(belot, command, (', "legal": game.legal_moves', ""), ("legal: game.legal,", ""))
    moves = [line for line in questions if json.loads(line)["type"] in ("calls", "cards")]
    assert all(each["answer"] for each in answers(belot, command, moves[::3]))


@pytest.mark.parametrize("command", TEMPLATES)
def test_an_engine_that_takes_no_score_is_not_asked_what_depends_on_it(belot, command, questions):
    edited(belot, command, ("SCORE = True", "SCORE = False"), ("SCORE = true", "SCORE = false"))
    scores = [line for line in questions if json.loads(line)["type"] == "score"]
    found = answers(belot, command, scores)
    given = {(bool(each["question"]["hanging"]), *each["answer"]) for each in found}
    assert given == {(True, "outcome"), (False, "outcome", "points", "hanging")}


@pytest.mark.parametrize("command", TEMPLATES)
def test_a_move_that_the_engine_refuses_is_an_answer(belot, command, questions):
    belot("init")
    question = json.loads(questions[0])
    question["deal"]["bids"] = ["hearts", "clubs"]
    lines = f"{json.dumps(question)}\n{questions[0]}\n"
    done = subprocess.run(shlex.split(command), input=lines, capture_output=True, text=True)
    refused, answered = map(json.loads, done.stdout.splitlines())
    assert (refused, "legal" in answered) == ({"refused": "clubs"}, True)


@needs_node
def test_the_javascript_stand_in_says_when_the_adapter_beside_it_is_too_old(tmp_path, questions):
    shutil.copy(EXAMPLES / "stateful_adapter.js", tmp_path)
    (tmp_path / "rules_adapter.js").write_text("")
    command = "node", tmp_path / "stateful_adapter.js"
    done = subprocess.run(command, input=questions[0], capture_output=True, text=True)
    assert (done.returncode, "Error: rules_adapter.js is an old one" in done.stderr) == (1, True)


def test_the_adapter_of_the_second_release_is_still_cleared(belot):
    command = f"cmd:'{sys.executable}' '{ROOT / 'tests/promises/second_adapter.py'}'"
    done = belot("check-rules", command, "--json")
    [verdict] = done.lines
    assert (done.exit_code, verdict["rules"], verdict["differences"]) == (0, "arena", [])
    assert verdict["sound"] == verdict["checked"] > 4000
