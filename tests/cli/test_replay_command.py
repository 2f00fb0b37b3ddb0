from pathlib import Path

import pytest
from helpers import RUFF, SCENARIOS

LOST = "expect: {events: [{event: belot_lost}]}\n"


@pytest.fixture(autouse=True)
def deal_file(belot):
    Path("deal.yaml").write_text(RUFF + LOST, encoding="utf-8")


def test_one_scenario_is_told_in_full(belot):
    result = belot("replay", "deal.yaml")
    assert result.exit_code == 0
    for words in ("♠ K Q J 7", "spades by South", "South wins 17", "at K♠: South loses the belot"):
        assert words in result.stdout
    assert "\x1b" not in result.stdout


def test_many_scenarios_are_listed_as_tests(belot):
    Path("wrong.yaml").write_text(RUFF + "expect: {belots: {NS: 20, EW: 0}}")
    result = belot("replay", ".")
    assert result.exit_code == 1
    for words in ("wrong.yaml:12:18", "expected  NS 20", "actual    NS 0", "1 passed, 1 failed"):
        assert words in result.stdout


@pytest.mark.slow
def test_every_rulebook_file_can_be_told(belot):
    for file in SCENARIOS.rglob("*.yaml"):
        assert belot("replay", file).exit_code == 0


def test_json_has_the_documented_shape(belot):
    (line,) = belot("replay", "deal.yaml", "--json").lines
    assert list(line) == ["file", "title", "ok", "failures", "illegal", "events"]
    assert line["events"][0] == {"event": "deal_started", "seq": 0, "dealer": "S"}
    compared = next(e for e in line["events"] if e["event"] == "declarations_compared")
    assert compared["declarations"] == [
        {"seat": "W", "kind": "tierce", "cards": ["8H", "9H", "TH"], "counts": False},
        {"seat": "S", "kind": "tierce", "cards": ["JS", "QS", "KS"], "counts": True},
    ]


def test_a_seat_sees_no_secret(belot):
    (line,) = belot("replay", "deal.yaml", "--json", "--seat", "north").lines
    assert line["ok"]
    assert {e["seat"] for e in line["events"] if e["event"] == "cards_dealt"} == {"N"}
    told = belot("replay", "deal.yaml", "--seat", "N").stdout
    assert "belot" not in told and "K Q J 7" not in told


def test_rules_and_set_override_the_file(belot):
    assert belot("replay", "deal.yaml", "--rules", "classic").exit_code == 1
    assert belot("replay", "deal.yaml", "--set", "belot_on_ruff=counts").exit_code == 1
    both = ("--rules", "classic", "--set", "belot_on_ruff=lost")
    assert belot("replay", "deal.yaml", *both).exit_code == 0
    assert belot("replay", "deal.yaml", "--set", "belot=lost").exit_code == 2


def test_an_illegal_move_is_status_1(belot):
    Path("deal.yaml").write_text(RUFF.replace("KS(belot)", "7C"))
    result = belot("replay", "deal.yaml", "--json")
    assert result.exit_code == 1
    assert result.lines[0]["illegal"] == {"seat": "S", "move": "7C", "reason": "must_trump"}


def test_a_bad_scenario_does_not_stop_the_others_but_broken_yaml_ends_its_file(belot):
    Path("many.yaml").write_text("---\n".join([RUFF, "hnds: 1\n", RUFF, "a: [\n", RUFF]))
    result = belot("replay", "many.yaml", "missing.yaml", "deal.yaml", "--json")
    assert result.exit_code == 2
    assert [line["ok"] for line in result.lines] == [True, False, True, False, False, True]
    assert "many.yaml:13:1: unknown key" in result.stderr
    assert result.lines[4]["file"] == "missing.yaml"


def test_an_empty_folder_is_an_error(belot):
    Path("nothing").mkdir()
    assert belot("replay", "nothing").exit_code == 2


def test_a_title_is_neither_markup_nor_a_terminal_command(belot):
    Path("deal.yaml").write_text(RUFF.replace("South ruffs with the king", '"[/red] \\e[2J"'))
    assert belot("replay", "deal.yaml").stdout.startswith("[/red] \\x1b[2J")


@pytest.mark.parametrize("third", [RUFF + "expect: {belots: {NS: 20}}", "hnds: 1"])
def test_a_file_is_not_ok_unless_all_of_it_passes(belot, third):
    Path("m.yaml").write_text("---\n".join([RUFF, RUFF, third]))
    told = belot("replay", "m.yaml", "deal.yaml").stdout
    assert "FAIL  m.yaml (2 of 3 scenarios passed)" in told and "ok    m.yaml" not in told
    assert "ok    deal.yaml" in told
