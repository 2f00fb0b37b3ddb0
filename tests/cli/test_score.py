"""`belot score`."""

from pathlib import Path

import pytest


def test_a_hundred_with_contra_against_a_fifty_is_inside(belot):
    flags = "купа от нас с контра --cards ние=100 --declarations вие=50"
    told = belot("score", *flags.split())
    assert told.stdout.splitlines()[0] == "Write NS 0 : EW 42: inside, under arena."
    assert "100 + 112 = 212 → 21 × 2 = 42" in told.stdout


@pytest.mark.parametrize(
    ("flags", "outcome", "points", "hanging"),
    [
        ("AT by S contra --cards NS=134 --declarations NS=50 --belots EW=20", "made", (66, 0), 0),
        ("hearts by EW --cards NS=81", "hanging", (8, 0), 8),
        ("hearts by EW --capot EW --hanging 8", "made", (0, 33), 0),
        ("clubs by N --cards EW=62 --declarations NS=50+20", "made", (17, 6), 0),
    ],
)
def test_json_has_the_figures(belot, flags, outcome, points, hanging):
    [line] = belot("score", *flags.split(), "--json").lines
    assert (line["outcome"], line["hanging"]) == (outcome, hanging)
    assert (line["points"]["NS"], line["points"]["EW"]) == points


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("hearts --cards NS=100", "not a contract"),
        ("hearts by NS", "card points are missing"),
        ("hearts by NS --cards 100", "TEAM=N"),
        ("AT by NS --cards NS=134 --belots NS=20 EW=20", "'EW=20' has no flag"),
        ("hearts by NS --cards NS=200", "162"),
        ("hearts by NS --cards NS=100 --cards ние=90", "two figures"),
        ("NT by NS --cards NS=100 --belots NS=20", "no belots"),
    ],
)
def test_figures_that_no_deal_gives_are_refused(belot, flags, cause):
    refused = belot("score", *flags.split())
    assert refused.exit_code == 2 and cause in refused.stderr


RULES = "belot_table.examples.house_rules"


def test_a_house_rule_that_follows_the_play_is_named_as_not_applied(belot):
    flags = f"hearts by NS --cards NS=100 --house-rule {RULES}:EightIsQuinteAndTierce".split()
    told = belot("score", *flags).stdout.splitlines()
    assert "EightIsQuinteAndTierce could not be applied" in told[1]
    assert belot("score", *flags, "--json").lines[0]["not_applied"] == ["EightIsQuinteAndTierce"]


@pytest.mark.parametrize("command", ["replay", "why", "why --fit"])
@pytest.mark.parametrize("deals", [1, 12])
def test_totals_in_a_file_say_so_too(belot, command, deals):
    Path("a.yaml").write_text("---\ncontract: hearts by S\ntotals: {cards: {NS: 100}}\n" * deals)
    told = belot(*command.split(), "a.yaml", "--house-rule", f"{RULES}:EightIsQuinteAndTierce")
    assert "EightIsQuinteAndTierce could not be applied" in told.stdout


def test_a_house_rule_of_the_sheet_alone_is_applied_to_totals(belot):
    flags = f"hearts by NS --cards NS=50 --belots NS=20 --house-rule {RULES}:BelotStaysInside"
    [line] = belot("score", *flags.split(), "--json").lines
    assert (line["points"], line["not_applied"]) == ({"NS": 2, "EW": 16}, [])


@pytest.mark.parametrize("flags", ["--hanging 8 --hanging 16", "--capot NS --capot EW"])
def test_neither_of_two_values_is_dropped(belot, flags):
    refused = belot("score", "hearts", "by", "NS", "--cards", "NS=162", *flags.split())
    assert refused.exit_code == 2 and "given twice" in refused.stderr


def test_a_score_that_is_left_out_is_said_to_be_taken_as_nought(belot):
    flags = ["score", "hearts by NS", "--cards", "NS=100", "--score", "NS=145"]
    assert "no figure for EW, so it is taken as 0" in belot(*flags).stdout
    assert "taken as 0" not in belot(*flags, "--score", "EW=0").stdout


LAST_TEN = """
from belot_table import HouseRule

def took_the_last_trick(sheet):
    return "NS" if sheet.last_ten.NS else "EW"

class OneForTheLastTrick(HouseRule):
    def score_sheet(self, sheet):
        return sheet.plus(took_the_last_trick(sheet), 1)

class WinWithTheLastTrick(HouseRule):
    def match_winner(self, sheet, score, winner):
        return took_the_last_trick(sheet)

class OneForAHundred(HouseRule):
    def score_sheet(self, sheet):
        return sheet.plus("NS", sheet.cards.NS + sheet.last_ten.NS >= 100)
"""


@pytest.mark.parametrize(
    ("rule", "figures", "points", "applied"),
    [
        ("OneForTheLastTrick", "--cards NS=100", (10, 6), False),
        ("WinWithTheLastTrick", "--cards NS=100", (10, 6), False),
        ("OneForTheLastTrick", "--capot NS", (26, 0), True),
        ("OneForAHundred", "--cards NS=100", (11, 6), True),
    ],
)
def test_a_house_rule_applies_to_totals_unless_it_matters_who_took_the_last_ten(
    belot, rule, figures, points, applied
):
    Path("mine.py").write_text(LAST_TEN)
    flags = f"hearts by NS {figures} --house-rule mine.py:{rule} --json"
    [line] = belot("score", *flags.split()).lines
    assert (tuple(line["points"].values()), line["winner"]) == (points, None)
    assert line["not_applied"] == ([] if applied else [rule])
