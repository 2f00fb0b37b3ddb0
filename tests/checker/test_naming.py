"""Each difference leads with the rule that is broken, and claims no more than is known."""

import json
import re
from pathlib import Path

import pytest
from mutants import MUTANTS, Mutant, source

from belot_table import Rules
from belot_table.checker.questions.verdict import check_rules
from belot_table.render.terminal.verdicts import verdict_lines


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        {
            "capot is 100": ("a capot, which adds 90", "counts a capot as 100"),
            "hanging is doubled": ("unmultiplied", "multiplies the points that hung"),
            "both round down": ("the items that the example lists", ""),
            "level scores win": ("With level scores, the match goes on", "names a winner"),
        },
        {
            "contra outlives a bid": ("wipes out a contra", "remembers a contra"),
            "three opening passes": ("four when nobody has bid", "offers no call"),
            "ace over nine": ("ranks J 9 A 10", "the A over the 9 in trumps"),
            "declarations in no trumps": ("has no declarations", "gives points for declarations"),
            "a tie scores for both": ("neither team scores", "lets both teams score in a tie"),
            "belot on a discard": ("thrown on another suit", "counts a belot that is discarded"),
        },
        {
            "partner's lead excuses": ("winning the trick", "first card to be winning"),
            "raise in any suit": ("no duty to win", "refuses a card that may be played"),
            "a second tie pays": ("the points pile up", "points that hung to the defenders"),
        },
        {
            "last ten to the first trick": ("last trick get 10", "winners of the first trick"),
            "all the points are a capot": ("all eight tricks", "a team that won a trick"),
        },
    ],
)
def test_each_fault_is_one_difference_with_its_rule_and_its_bug(faults, ask_only):
    types = {MUTANTS[name][0] for name in faults}
    ask_only(*types)
    findings = check_rules(Mutant(*faults, only=types), Rules()).findings
    stated = [re.split(" Your program | Here your program |$", found.rule) for found in findings]
    assert len(stated) == len(faults)
    for rule, bug in faults.values():
        assert any(rule in ours and bug in theirs for ours, theirs, *_ in stated), (rule, stated)


@pytest.mark.slow
def test_a_fault_that_no_suspected_bug_predicts_gets_only_rules_that_its_examples_break(ask_only):
    ask_only("bonuses")
    program, ranking = (
        Mutant(only=["bonuses"]),
        "(0, points, place, suit == TRUMP_SUIT.get(contract))",
    )
    shorter_run_wins = source().replace(ranking, "(-length, points, place, 0)")
    exec(shorter_run_wins, program.code)
    findings = check_rules(program, Rules(trump_breaks_tie=False)).findings
    assert findings and not any(found.bug for found in findings)
    for found in findings:
        assert ("nothing separates" in found.rule) == (found.example.correct == "NS 0 : EW 0")


def verdict_on(belot, *rows):
    Path("games.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return belot("why", "games.jsonl", "--fit", "--json").lines[-1]


def row(cards, points, **more):
    expect = {"points": dict(zip(("NS", "EW"), points, strict=True))}
    return {"contract": "hearts by S", "totals": {"cards": {"NS": cards}}, "expect": expect} | more


def test_an_export_gets_the_rule_too(belot):
    ties = [row(81, (0, 8 + lot), hanging=lot) for lot in (8, 13, 21)]
    [found] = verdict_on(belot, row(100, (10, 6)), row(81, (0, 8)), *ties)["differences"]
    assert found["rule"] == (
        "When a second deal hangs, the points pile up. "
        "Your program pays the points that hung to the defenders."
    )


@pytest.mark.slow
def test_a_bug_that_explains_only_a_part_of_another_fault_is_not_stated(ask_only):
    """To count a belot only in the first trick looks at times like counting one for a team."""
    ask_only("bonuses")
    [found] = check_rules(Mutant("belot in first trick only", only=["bonuses"]), Rules()).findings
    assert found.bug is None


def test_what_no_bug_explains_is_not_given_a_cause(belot):
    wrong = [row(cards, (0, points)) for cards, points in ((30, 3), (41, 29), (52, 77), (63, 1))]
    correct = [row(cards, (cards // 10, 16 - cards // 10)) for cards in range(90, 160, 10)]
    [found] = verdict_on(belot, *wrong, *correct)["differences"]
    assert found["bug"] is None and "program" not in found["rule"]


def test_a_bug_that_a_correct_answer_refutes_is_not_stated(belot):
    """In two ties the defenders get what hung, and in a third they rightly don't."""
    wrong = [row(81, (0, 8 + lot), hanging=lot) for lot in (8, 13)]
    assert verdict_on(belot, *wrong)["differences"][0]["bug"] == "second-tie-pays"
    refuted = verdict_on(belot, *wrong, row(81, (0, 8), hanging=21))["differences"]
    assert [found["bug"] for found in refuted] == [None]


def test_a_wrong_score_shows_the_rules_sum_beside_the_programs_figures(belot):
    """The capot's 90 is not added, and the 8 that hung are paid but not cleared."""
    expect = {"points": {"NS": 24, "EW": 0}, "hanging": 8}
    deal = {"contract": "hearts by S", "totals": {"capot": "NS"}, "hanging": 8, "expect": expect}
    [found] = verdict_on(belot, deal)["differences"]
    assert [tuple(line.values()) for line in found["sum"]] == [
        ("cards and last ten", "NS 162 : EW 0", ""),
        ("+ capot", "NS 90 : EW 0", ""),
        ("= raw totals", "NS 252 : EW 0", ""),
        ("outcome for NS", "made", ""),
        ("each rounded to tens", "NS 25 : EW 0", ""),
        ("+ hanging points collected", "NS 8 : EW 0", ""),
        ("= points", "NS 33 : EW 0", "NS 24 : EW 0"),
        ("hanging before", "8", ""),
        ("hanging after", "0", "8"),
    ]
    done = belot("why", "games.jsonl", "--fit", "-o", "page.html", "--junit", "report.xml")
    assert re.search("hanging after +0 +8 +differs", done.stdout)
    for file in ("page.html", "report.xml"):
        assert "+ capot" in Path(file).read_text(encoding="utf-8")


@pytest.mark.slow
def test_every_difference_is_listed(ask_only):
    ask_only("calls", "trick")
    faults = ["contra on partner", "no recontra", "equal bid", "three opening passes"]
    faults += ["the doubler declares", "ace over nine", "a plain jack is worthless"]
    verdict = check_rules(Mutant(*faults, only=["calls", "trick"]), Rules())
    text = "\n".join(line.plain for line in verdict_lines(verdict, details=False))
    assert len(re.findall(r"^\d\. ", text, re.MULTILINE)) == len(faults)
    assert "The declarer is the player who bid the contract" in text


def test_the_example_of_a_winner_shows_the_score_before(belot):
    deal = row(100, (10, 6), score={"NS": 20, "EW": 30})
    deal["expect"]["winner"] = "EW"
    Path("games.jsonl").write_text(json.dumps(deal))
    assert "the score before is NS 20 : EW 30" in belot("why", "games.jsonl", "--fit").stdout


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_rounding_down_is_taken_neither_for_a_smaller_capot_nor_for_an_option(ask_only, seed):
    ask_only("score")
    program, rounding = Mutant(only=["score"]), "(raw[team] + 9 - edge) // 10"
    assert rounding in source()
    exec(source().replace(rounding, "raw[team] // 10"), program.code)
    verdict = check_rules(program, seed=seed)
    assert verdict.findings and not any(found.bug for found in verdict.findings)
    assert verdict.rules == Rules()
    for found in verdict.findings:
        assert set(found.rests_on) <= set(verdict.undecided)
        assert ("rests on the undecided" in found.rule) == bool(found.rests_on)
        assert not found.rests_on or "your program" not in found.rule
