"""Whatever a line holds, it gets one answer, and the next line gets its own."""

import io
import json
import re
import subprocess
import sys
import tracemalloc

import pytest
from helpers import BELOT, HANDS, ROOT, run_belot
from hypothesis import given
from hypothesis import strategies as st
from refereeing import ask, reason

from belot_table.referee.line_server import serve
from belot_table.referee.messages import EXCHANGES, Reason
from belot_table.referee.requests import LONGEST_LINE

NEW = b'{"type":"new","seed":1,"id":"next"}\n'
STATE = ask("new", seed=1)["state"]


def answers(lines, *flags):
    result = run_belot("referee", *flags, input=lines)
    assert result.exit_code == 0
    return [json.loads(line, parse_constant=pytest.fail) for line in result.stdout.splitlines()]


BAD_LINES = [
    (b"", "bad_json", "empty"),
    (b"rubbish", "bad_json", "character 1"),
    (b"[1]", "bad_json", "one JSON object"),
    (b'{"type":"new\xff"}', "bad_json", "byte 13 is not UTF-8"),
    (b"\x00" * 9, "bad_json", "not JSON"),
    (b'{"id":' + b"[" * 500_000, "bad_json", ""),
    (b'{"type":"new","seed":' + b"9" * 5000 + b"}", "bad_json", "vast number"),
    (b'{"type":"new","seed":1,"seed":2}', "bad_json", "'seed' twice"),
    (b"{}", "bad_request", "needs `type`"),
    (b'{"type":["new"]}', "bad_request", "needs `type`"),
    (b'{"type":"mov"}', "bad_request", "did you mean move"),
    (b'{"type":"\\ud800"}', "bad_request", "unknown type"),
    (b'{"type":"new","sede":1}', "bad_request", "did you mean seed"),
    (b'{"type":"new","seed":true}', "bad_request", "`seed` must be"),
    (b'{"type":"new","seed":"1.5"}', "bad_request", "`seed` must be"),
    (b'{"type":"new","hanging":NaN}', "bad_request", "`hanging` must be"),
    (b'{"type":"new","hanging":-1}', "bad_request", "can't stand on the sheet"),
    (b'{"type":"new","score":{"NS":1,"SN":2}}', "bad_request", "mean the same"),
    (b'{"type":"new","dealer":""}', "bad_request", "unknown seat"),
    (b'{"type":"new","rules":{"self":1}}', "bad_request", "unknown option"),
    (b'{"type":"new","hands":{}}', "bad_request", "give each seat eight"),
    (b'{"type":"new","hands":{"S":[[]]}}', "bad_request", "`hands.S[0]` must be text"),
    (b'{"type":"new","id":1e999}', "bad_request", "`id`"),
    (b'{"type":"new","id":' + b"[" * 600 + b"]" * 600 + b"}", "bad_request", "`id`"),
    (b'{"type":"view","state":{}}', "bad_request", "needs `seat`"),
    (b'{"type":"view","state":{},"seat":null}', "bad_state", "needs `format`"),
    (b" " * (LONGEST_LINE + 1), "line_too_long", str(LONGEST_LINE)),
]


@pytest.mark.parametrize(("line", "why", "words"), BAD_LINES, ids=range(len(BAD_LINES)))
def test_a_bad_line_is_refused_with_its_cause_and_the_next_is_answered(line, why, words):
    refusal, step = answers(line + b"\n" + NEW)
    assert reason(refusal) == why and words in refusal["error"]["message"]
    assert (step["id"], step["state"]) == ("next", STATE)


@pytest.mark.parametrize(
    "line",
    [b"\xef\xbb\xbf" + NEW, NEW[:-1] + b"\r\n", NEW[:-1], NEW.rjust(LONGEST_LINE + 1)],
    ids=["BOM", "CRLF", "unended", "longest"],
)
def test_a_line_is_read_as_other_systems_write_it(line):
    assert [step["state"] for step in answers(line)] == [STATE]


@pytest.mark.parametrize("given", [0, None, "маса \ud800", 2**70, {"table": [3]}])
def test_the_id_comes_back_with_a_refusal_too(given):
    assert ask("new", id=given)["id"] == ask("new", id=given, seed=[])["id"] == given


@pytest.mark.parametrize("move", ["", "pass pass", "\ud800", "KH(" + "belot+" * 30 + "belot)"])
def test_what_is_no_move_is_refused(move):
    assert reason(ask("move", state=STATE, seat="S", move=move)) == "bad_move"


def test_a_line_that_is_too_long_is_not_held_in_memory():
    stream = io.BufferedReader(io.BytesIO(b"x" * 20 * LONGEST_LINE + b"\n" + NEW))
    tracemalloc.start()
    refusal, step = serve(stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (reason(refusal), step["id"]) == ("line_too_long", "next")
    assert peak < 5 * LONGEST_LINE


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["S", "NS", "target"]), inner),
    max_leaves=4,
)
GOOD = {"state": STATE, "seat": "S", "move": "pass", "bot": "novice", "seed": 1, "hands": HANDS}
GOOD |= {"rules": {"target": 61}, "dealer": "N", "score": {"NS": 1}, "hanging": 0, "id": 1}
GOOD |= {"deal": 1}


@given(st.sampled_from([*EXCHANGES]), st.data())
def test_no_value_anywhere_in_a_request_breaks_the_referee(kind, data):
    keys = EXCHANGES[kind][0].__annotations__.keys() - {"type"}
    owner = request = json.loads(json.dumps({key: GOOD[key] for key in sorted(keys)}))
    while True:
        key = data.draw(st.sampled_from([*owner] if type(owner) is dict else range(len(owner))))
        if not (
            isinstance(owner[key], dict | list) and owner[key] and data.draw(st.integers(0, 3))
        ):
            break
        owner = owner[key]
    owner[key] = data.draw(json_values)
    answer = ask(kind, **request)
    assert "error" not in answer or reason(answer) != "internal_error"
    json.dumps(answer, allow_nan=False)


def test_the_manual_lists_every_reason():
    page = (ROOT / "docs" / "reference" / "referee.md").read_text(encoding="utf-8")
    assert set(Reason) <= set(re.findall(r"^\| `(\w+)` \|", page, re.M))


def test_a_refusal_of_the_rules_may_be_in_bulgarian():
    line = json.dumps({"type": "move", "state": STATE, "seat": "E", "move": "lay down"})
    [refusal] = answers(line, "--lang", "bg")
    assert reason(refusal) == "out_of_turn" and "Юг" in refusal["error"]["message"]


UNRULY = """
import os, sys
from attrs import frozen
from belot_table import Event, Listener
print("loading")

@frozen
class Odd(Event):
    value: object

class Unruly(Listener):
    def on_bid_made(self, event):
        print("heard")
        os.write(1, b"raw\\n")
        if event.bid == "clubs":
            raise KeyError("no clubs")
        if event.bid == "hearts":
            sys.exit(3)
        if event.bid == "spades":
            yield Odd({1})
"""


@pytest.mark.slow
def test_a_house_rule_that_prints_raises_or_exits_does_not_stop_the_answers(tmp_path):
    (tmp_path / "rule.py").write_text(UNRULY)
    flags = ["--house-rule", f"{tmp_path}/rule.py:Unruly"]
    [step] = answers(NEW, *flags)
    move = {"type": "move", "state": step["state"], "seat": "S"}
    requests = [move | {"move": call} for call in ("clubs", "hearts", "spades", "pass")]
    lines = "\n".join(map(json.dumps, [move | {"move": "pass", "state": STATE}, *requests]))
    done = subprocess.run([*BELOT, "referee", *flags], input=lines, capture_output=True, text=True)
    *refusals, last = map(json.loads, done.stdout.splitlines())
    assert [*map(reason, refusals)] == ["bad_state", *["house_rule_failed"] * 3]
    assert (last["turn"], done.returncode) == ("E", 0)
    assert all(word in done.stderr for word in ("loading", "heard", "raw", "no clubs"))


@pytest.mark.slow
def test_a_closed_pipe_ends_the_referee_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*BELOT, "referee"], **pipes) as referee:
        referee.stdout.close()
        referee.stdin.write(NEW)
        referee.stdin.close()
        assert (referee.stderr.read(), referee.wait(60)) == (b"", 141)


@pytest.mark.slow
def test_the_referee_and_the_plain_bots_need_neither_numba_nor_flask():
    bots = [{"type": "bot", "state": STATE, "bot": name} for name in ("random", "novice", "club")]
    command = [sys.executable, "-X", "importtime", *BELOT[1:], "referee"]
    lines = "\n".join(map(json.dumps, bots))
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert all("move" in json.loads(line) for line in done.stdout.splitlines())
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.M))
    assert done.stdout.count("\n") == 3 and imported & {"click", "numba", "flask"} == {"click"}
