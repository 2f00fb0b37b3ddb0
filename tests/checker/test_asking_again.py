"""`belot check-rules --ask`, and what is shown of a program that breaks down."""

import json
import os
import sys
from pathlib import Path

import pytest
from drawn_once import questions_of_a_check
from mutants import FROM_THE_START, source

from belot_table import Rules
from belot_table.checker.questions.question_files import written_in

slow = pytest.mark.slow
DEAL = {
    "dealer": "W",
    "hands": {
        "S": ["TC", "7C", "8C", "7S", "8S", "9S", "TS", "JS"],
        "E": ["KC", "9C", "7D", "8D", "9D", "TD", "JD", "QD"],
        "N": ["QC", "JC", "KD", "AD", "QS", "KS", "AS", "7H"],
        "W": ["AC", "8H", "9H", "TH", "JH", "QH", "KH", "AH"],
    },
    "bids": ["hearts", "pass", "pass", "pass"],
}
ACE_WINS = {"type": "trick", "deal": DEAL | {"tricks": [["TC", "KC", "QC", "AC"]]}}
AFTER_CONTRA = {"type": "calls", "deal": DEAL | {"bids": ["spades", "contra"]}}
TRICK_WINNER = "def trick_winner(q: Json) -> Json:\n"


def adapter(text):
    Path("adapter.py").write_text(text)
    return f"cmd:'{sys.executable}' adapter.py"


def at_a_trick(statement):
    return adapter(source().replace(TRICK_WINNER, f"{TRICK_WINNER}    {statement}\n"))


def asking(*questions, indent=None):
    Path("q.jsonl").write_text("".join(json.dumps(q, indent=indent) + "\n" for q in questions))
    return "--ask", "q.jsonl"


def with_deal(**changes):
    return ACE_WINS | {"deal": ACE_WINS["deal"] | changes}


@slow
def test_each_answer_stands_beside_the_correct_one(belot):
    command = adapter(source("no recontra"))
    done = belot("check-rules", command, *asking(ACE_WINS, AFTER_CONTRA))
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert (done.exit_code, rows[0]) == (1, "Rules: arena")
    assert "winner W W" in rows
    assert "legal no-trumps all-trumps pass no-trumps all-trumps pass recontra differs" in rows
    assert belot("check-rules", command, *asking(ACE_WINS)).exit_code == 0


@slow
def test_the_rules_come_from_the_flags_then_the_accepted_file_then_the_verdict(belot):
    def ruled(*flags):
        done = belot("check-rules", adapter(source()), "--json", *flags)
        [record] = done.lines
        return done.exit_code, record["rules"], record["correct"]["legal"], record["differs"]

    closed = "arena,overcall_contra=false"
    differs = 1, closed, ["pass", "recontra"], ["legal"]
    agrees = 0, "arena", ["no-trumps", "all-trumps", "pass", "recontra"], []
    Path("known.yaml").write_text(f"rules: {closed}")
    assert ruled(*asking(AFTER_CONTRA), "--set", "overcall_contra=false") == differs
    assert ruled(*asking(AFTER_CONTRA), "--accept", "known.yaml") == differs
    verdict = {"rules": closed, "differences": [{"example": {"question": AFTER_CONTRA}}]}
    assert ruled(*asking(verdict)) == differs
    assert ruled(*asking(verdict), "--rules", "arena") == agrees


@slow
def test_the_program_shares_our_process_group_and_standard_error(belot, capfd):
    command = at_a_trick("import os; print('group', os.getpgrp(), file=sys.stderr)")
    assert belot("check-rules", command, *asking(ACE_WINS)).exit_code == 0
    assert f"group {os.getpgrp()}" in capfd.readouterr().err


@slow
def test_a_crash_fails_its_question_and_the_next_is_still_put(belot):
    done = belot("check-rules", at_a_trick("1 / 0"), "--json", *asking(ACE_WINS, AFTER_CONTRA))
    assert (done.exit_code, [each["ok"] for each in done.lines]) == (1, [False, True])
    assert "exited with status 1" in done.lines[0]["error"]


@slow
@pytest.mark.parametrize(
    ("statement", "is_stray"), [("return '(Pdb)'", True), ("return {'winner': 5}", False)]
)
def test_only_stray_output_gets_the_hint_about_debuggers(belot, statement, is_stray):
    done = belot("check-rules", at_a_trick(statement), *asking(ACE_WINS))
    assert (done.exit_code, "/dev/tty" in done.stdout) == (1, is_stray)


@slow
def test_the_greeting_limits_what_is_put_and_what_is_judged(belot):
    command = adapter(
        source("no recontra").replace('{"asks": ["deal"]}', '{"lacks": ["recontra"]}')
    )
    done = belot(
        "check-rules", command, "--json", *asking(AFTER_CONTRA, ACE_WINS | {"type": "deal"})
    )
    calls, deal = done.lines
    assert (calls["ok"], calls["correct"]) == (True, {"legal": ["no-trumps", "all-trumps", "pass"]})
    assert (done.exit_code, deal["answer"], "not put" in deal["error"]) == (1, {}, True)


@slow
def test_a_program_that_passes_every_question_is_not_cleared(belot):
    done = belot("check-rules", at_a_trick("return {}"), *asking(ACE_WINS))
    assert (done.exit_code, "nothing was checked" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("question", "told"),
    [
        (ACE_WINS | {"contract": "spades"}, '`contract` is "spades", but under arena its `deal` g'),
        (ACE_WINS | {"contrakt": "hearts"}, "did you mean contract?"),
        (ACE_WINS | {"type": "score"}, "needs a deal that has all eight tricks"),
        (ACE_WINS | {"type": "tricks"}, "did you mean trick?"),
        (with_deal(tricks=[["TC", "7D"]]), "the deal is illegal at trick 1"),
        (with_deal(tricks=[["TC", "KC"]]), "needs a deal that ends with a whole trick"),
        (with_deal(tricks=[["TC"], ["KC", "QC", "AC"]]), "must have four cards"),
        (with_deal(bids=["hearts", "clubs"]), "the deal is illegal at call 2"),
        (with_deal(hands=DEAL["hands"] | {"S": DEAL["hands"]["E"]}), "is dealt twice"),
        (with_deal(hands={"S": [7]}), "`deal.hands.S[0]` must be text"),
        (with_deal(score={"NS": 5}), "`deal.score` needs `EW`"),
        ({"type": "trick"}, "is not a question"),
        ({"figure": "points", "example": "export.jsonl:3:1"}, "is not a question"),
    ],
)
def test_a_bad_question_is_refused_by_its_line_before_the_program_starts(belot, question, told):
    done = belot("check-rules", "cmd:./no-such-program", *asking(AFTER_CONTRA, question))
    assert done.exit_code == 2
    assert done.stderr.startswith("q.jsonl:2:1: ")
    assert told in done.stderr


@pytest.mark.parametrize(
    ("text", "told"),
    [("", "no question"), ('\n{"type":\n oops}', ":3:2: this is not JSON"), ("[" * 10**5, "deep")],
    ids=["empty", "broken", "deep"],
)
def test_a_file_of_no_questions_is_refused(belot, text, told):
    Path("q.jsonl").write_text(text)
    done = belot("check-rules", "cmd:./no-such-program", "--ask", "q.jsonl")
    assert (done.exit_code, told in done.stderr) == (2, True)


def test_single_questions_save_no_baseline_and_write_no_page(belot):
    flags = "--save-accepted", "known.yaml", "-o", "page.html"
    done = belot("check-rules", "cmd:./no-such-program", *asking(ACE_WINS), *flags)
    assert (done.exit_code, "--ask gives no verdict" in done.stderr) == (2, True)
    assert [each.name for each in Path().iterdir()] == ["q.jsonl"]


def test_a_question_is_found_in_all_that_a_verdict_wraps_it_in():
    example = {"question": ACE_WINS, "answer": {}, "correct": {}}
    difference = {"question": "trick", "example": example}
    stopped = {"differences": [], "error": "The program crashed.", "stopped_at": ACE_WINS}
    older = {"differences": [], "error": 'at this question: {"type":' + json.dumps(ACE_WINS)[8:]}
    verdicts = {"differences": [difference]}, stopped, older
    wrapped = ACE_WINS, example, difference, [difference], *verdicts
    text = "\n".join(json.dumps(each, indent=2) for each in wrapped)
    found = written_in(text.encode("utf-16"), "q.json")
    assert [each.message for each in found] == [ACE_WINS] * 7
    assert found[1].place.line == json.dumps(ACE_WINS, indent=2).count("\n") + 2


@slow
def test_the_questions_of_a_check_are_read_back_as_they_were_put():
    for each in written_in("\n".join(questions_of_a_check()[::7]).encode(), "q.jsonl"):
        assert json.loads(json.dumps(each.question(Rules()).message())) == each.message


@slow
def test_a_crash_that_stops_the_check_shows_its_traceback_though_the_program_was_restarted(belot):
    done = belot("check-rules", at_a_trick("print('my log', file=sys.stderr); {}['oops']"))
    assert done.exit_code == 1
    for told in ("my log", "in trick_winner", "KeyError: 'oops'"):
        assert told in done.stderr


@slow
def test_a_crash_that_the_check_survives_shows_its_traceback(belot, ask_only):
    ask_only("calls")
    few = 'if q["type"] != "calls" or len(q["bids"]) > 4:\n        return {}\n    '
    replaying = FROM_THE_START.replace("deal, bids =", few + "deal, bids =") + "CRASHES = True\n"
    main = 'if __name__ == "__main__":'
    done = belot("check-rules", adapter(source("no recontra").replace(main, replaying + main)))
    assert "the check went on" in done.stderr
    assert "AssertionError" in done.stderr
    assert "legal calls" in done.stdout


@slow
@pytest.mark.parametrize(("key", "status"), [("Points", 1), ("point", 1), ("debug", 0)])
def test_a_misspelt_key_fails_the_check_but_an_extra_one_does_not(belot, key, status):
    Path("one.jsonl").write_text(json.dumps(ACE_WINS))
    answer = json.dumps({"winner": "W", key: 28})
    Path("mine.py").write_text(f"import sys\nfor _ in sys.stdin: print({answer!r}, flush=True)")
    done = belot("check-rules", f"cmd:'{sys.executable}' mine.py", "--ask", "one.jsonl")
    assert done.exit_code == status
    assert (f"gave '{key}', but no `points`" in done.output) == bool(status)
