"""`belot check-rules`: a program is cleared, or its faults are named, by asking it."""

import hashlib
import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from drawn_once import questions_of_a_check
from helpers import EXAMPLES, ROOT
from mutants import Mutant, source

from belot_table import Deal, Rules, Team, load, replay
from belot_table.checker.questions.verdict import check_rules

pytestmark = pytest.mark.slow

MIX = Rules.parse(
    "classic,comparison=runs_only,target=87,overcall_contra=false,recontra_ends_auction=true,"
    "raise_over_partner=false,must_undertrump=true,rounding=higher_up,round_after_contra=true,"
    "doubled_tie=split,capot_cancels_contra=wholly,no_trumps_doubles_capot=true,"
    "capot_can_end_match=true,winner_must_score=true,contra_multiplies_declarations=false"
)


class Table:
    """Plays each question's deal at a table, which refuses an illegal one, and checks that the
    question's other fields are those of the deal."""

    def __init__(self, rules, types):
        self.rules, self.types, self.greeting = rules, types, {"asks": ["deal"]}

    def reply(self, line):
        q = json.loads(line)
        if q["type"] not in self.types:
            return {}
        start = {key: q["deal"][key] for key in ("hands", "dealer", "score", "hanging")}
        deal = Deal(**start, rules=self.rules)
        for move in (
            *q["deal"]["bids"],
            *(card for trick in q["deal"]["tricks"] for card in trick),
        ):
            deal.push(move)
        if q["type"] == "calls":
            if not (bid := deal.contract):
                return {"legal": list(deal.legal_moves)}
            result = {key: getattr(bid, key) for key in ("contract", "declarer", "multiplier")}
            return {"legal": [], **result}
        if q["type"] == "cards":
            assert (q["seat"], tuple(q["hand"])) == (deal.turn, deal.hands[deal.turn])
            assert q["trick"] == [{"seat": each.seat, "card": each.card} for each in deal.trick]
            return {"legal": list(deal.legal_moves)}
        won = [event for event in deal.events if event.event == "trick_won"]
        if q["type"] == "trick":
            return {"winner": won[-1].seat, "points": won[-1].points}
        if q["type"] == "deal" and len(won) < 8:
            return {"turn": deal.turn}
        result, sheet = deal.result, deal.result.cause
        if q["type"] == "deal":
            cards = {t: sheet.cards.of(t) + sheet.last_ten.of(t) for t in Team}
            capot = next((team for team in Team if sheet.capot.of(team)), None)
            return {"turn": None, "cards": cards, "capot": capot}
        bonuses = {key: getattr(result, key)._asdict() for key in ("declarations", "belots")}
        if q["type"] == "bonuses":
            return bonuses
        assert bonuses.items() <= q.items()
        assert q["cards"]["NS"] == sheet.cards.NS + sheet.last_ten.NS
        assert (q["multiplier"], bool(q["capot"])) == (sheet.multiplier, any(sheet.capot))
        pairs = {"points": result.points._asdict(), "score": result.score._asdict()}
        return pairs | {"outcome": result.outcome, "hanging": result.hanging, "winner": deal.winner}


def adapter(text):
    Path("adapter.py").write_text(text)
    return f"cmd:'{sys.executable}' adapter.py"


def test_a_seed_draws_the_questions_that_it_drew_in_the_last_release():
    """Baselines name questions by their digests. Release 9acbf70 asked all of these too."""
    digest = hashlib.sha256("\n".join(sorted(set(questions_of_a_check()))).encode()).hexdigest()
    assert digest.startswith("854b491ae3db2e4d")


def test_a_sound_program_is_cleared_with_exactly_its_options():
    verdict = check_rules(
        Table(MIX, ("calls", "cards", "trick", "deal", "bonuses", "score")), seed=1
    )
    assert verdict.rules == MIX
    assert (verdict.findings, verdict.untested, verdict.stopped) == ((), (), "")
    # No fours are compared, and no capot is multiplied.
    assert verdict.undecided == ("compare_after", "rank_breaks_fours", "contra_multiplies_capot")


def test_a_program_that_only_scores_gets_deals_that_any_table_would_play_alike():
    rules = MIX.replace(recontra_ends_auction=False, target=501)
    verdict = check_rules(Table(rules, ["score"]))
    assert not verdict.findings
    for name in ("target", "rounding", "round_after_contra", "doubled_tie", "winner_must_score"):
        assert getattr(verdict.rules, name) == getattr(rules, name)
    assert {"comparison", "must_undertrump", "overcall_contra"} <= set(verdict.undecided)
    assert "cards questions (legal cards)" in verdict.untested


def test_no_knock_on_error_is_reported_for_a_program_that_plays_each_deal_from_its_start():
    program = Mutant("king over ten", "four nines are 100", "level scores win", from_the_start=True)
    verdict = check_rules(program)
    found = sorted((each.example.question, each.figure) for each in verdict.findings)
    assert found == [("bonuses", "declarations"), ("score", "winner"), ("trick", "winner")]
    assert (str(verdict.rules), verdict.stopped) == ("arena", "")
    assert program.starts == 1
    assert any(text.endswith("an earlier difference hides") for text in verdict.untested)


def test_a_program_that_crashes_at_each_move_that_it_refuses_is_seldom_restarted():
    program = Mutant("king over ten", "ruff over partner", from_the_start=True, crashes=True)
    verdict = check_rules(program)
    assert {finding.example.question for finding in verdict.findings} == {"trick", "cards"}
    assert not verdict.stopped and 1 < program.starts <= 12
    assert any("restarted" in note for note in verdict.notes)


def test_a_refusal_that_no_other_answer_explains_fails_the_check_and_the_rest_is_asked(ask_only):
    ask_only("trick")
    program = Mutant(only=("calls", "trick"))
    reply = program.reply
    program.reply = lambda line: {"refused": "recontra"} if '"recontra"' in line else reply(line)
    verdict = check_rules(program)
    assert verdict.stopped.startswith("The program refused the legal move")
    assert "recontra" in json.loads(verdict.stopped_at)["bids"]
    assert verdict.checked > 1000


@pytest.mark.parametrize("plays_each_deal", [False, True])
def test_the_result_of_the_auction_is_asked_and_spoils_no_score(plays_each_deal, ask_only):
    ask_only("score")
    faults = "the doubler declares", "a contra is kept"
    verdict = check_rules(Mutant(*faults, from_the_start=plays_each_deal, only=("calls", "score")))
    assert sorted(finding.figure for finding in verdict.findings) == ["declarer", "multiplier"]
    assert any("score questions that an" in text for text in verdict.untested) == plays_each_deal


def test_ctrl_c_shows_the_findings_so_far(belot):
    head = "def trick_winner(q: Json) -> Json:\n"
    press = f"    import os, time; os.kill({os.getpid()}, {signal.SIGINT:d}); time.sleep(0.1)\n"
    done = belot("check-rules", adapter(source("no recontra").replace(head, head + press)))
    assert (done.exit_code, "interrupted" in done.stderr) == (130, True)
    assert "legal calls" in done.stdout and "still to be asked" in " ".join(done.stdout.split())


def test_faults_are_told_apart_shrunk_saved_and_then_accepted(belot):
    command = adapter(source("no overruff", "a second tie pays", "no recontra", "king over ten"))
    saving = "--save-accepted", "known.yaml", "--save-scenarios", "faults.yaml", "-o", "page.html"
    record = json.loads(belot("check-rules", command, "--json", *saving).stdout)
    found = {each["question"]: each for each in record["differences"]}
    assert (record["rules"], len(record["differences"]), len(found)) == ("arena", 4, 4)
    assert found["score"]["when"] == "a tie while points hang"
    assert len(found["calls"]["example"]["question"]["bids"]) == 2
    assert len(found["cards"]["example"]["question"]["hand"]) <= 3
    assert [replay(each).ok for each in load("faults.yaml")] == [True] * 4
    assert belot("check-rules", command, "--accept", "known.yaml").exit_code == 0


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_adapter_plays_arena(belot):
    done = belot("check-rules", f"cmd:node '{EXAMPLES / 'rules_adapter.js'}'", "--rules", "arena")
    assert (done.exit_code, "Never tested" in done.stdout) == (0, False)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("print('x' * 100_000, flush=True)", "flood"),
        ("return {'winner': 5}", "not S, E, N or W"),
        ("return {'taker': 'S'}", "gave 'taker', but no `winner` or `points`"),
    ],
)
def test_a_breakdown_names_its_question_and_keeps_the_findings(belot, body, told):
    head = "def trick_winner(q: Json) -> Json:\n"
    command = adapter(source("no recontra").replace(head, f"{head}    {body}\n"))
    done = belot("check-rules", command, "--json")
    record = json.loads(done.stdout)
    assert done.exit_code == 1
    assert told in done.stderr
    assert '{"type":"trick"' in record["error"]
    assert record["stopped_at"]["type"] == "trick"
    assert [each["question"] for each in record["differences"]] == ["calls"]


def test_a_capot_that_goes_in_once_is_an_option_and_a_file_that_accepts_it_still_holds(
    belot, ask_only
):
    ask_only("score")
    pot = '// 10 * q["multiplier"]'
    once = pot + ' - 9 * bool(q["capot"]) * (q["multiplier"] - 1)'
    command = adapter(source().replace(pot, once))
    [found] = belot("check-rules", command, "--json").lines
    assert (found["rules"], found["differences"]) == ("arena,contra_multiplies_capot=false", [])
    # The second release had no such option, and wrote this file for the same program.
    held = belot(
        "check-rules", command, "--json", "--accept", ROOT / "tests/promises/accepted.yaml"
    )
    assert (held.exit_code, held.lines[0]["rules"]) == (0, "arena")
    assert [each["when"] for each in held.lines[0]["accepted"]] == ["under contra, and a capot"]
