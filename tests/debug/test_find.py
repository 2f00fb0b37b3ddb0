from pathlib import Path

import attrs
import pytest

from belot_table import NotationError, dumps, load, loads, replay
from belot_table.debug import find
from belot_table.scenario.patterns import parse_pattern


@pytest.mark.slow
@pytest.mark.parametrize(
    "patterns",
    [
        ["belot_lost reason=ruffed"],
        ["belot_lost reason=silent"],
        ["claim_refused reason=too_late claim=belot"],
        ["belot_announced", "belot_announced"],
        ["declarations_compared decided_by=top_card", "trick_won points >= 30"],
        ["bid_made bid=recontra"],
        ["deal_scored outcome=passed"],
        ["match_won team=EW"],
    ],
    ids=" and ".join,
)
def test_a_find_shows_its_patterns_and_stops_at_the_move_that_does(patterns):
    (scenario,) = loads(dumps(next(find(*patterns, seed=1))))
    result = replay(scenario)
    assert result.ok
    for pattern in map(parse_pattern, patterns):
        assert any(pattern.matches(event, seq) for seq, event in enumerate(result.events))
    (script,) = scenario.deals
    shorter = attrs.evolve(scenario, deals=(attrs.evolve(script, steps=script.steps[:-1]),))
    assert not replay(shorter).ok


def test_four_against_four_is_reached_from_a_sketch(belot):
    Path("fours.yaml").write_text("sketch: true\nhands: {S: AC AD AH AS, E: KC KD KH KS}")
    pattern = "declarations_compared decided_by=rank"
    options = ("--from", "fours.yaml", "--rules", "classic", "--count", 3, "--budget", 50)
    assert belot("find", pattern, *options, "-o", "found.yaml").exit_code == 0
    assert len({str(each.deals[0].hands) for each in load("found.yaml")}) == 3
    assert belot("find", pattern, *options, "-o", "fours.yaml").exit_code == 2


def test_finding_nothing_says_so_and_writes_nothing(belot):
    arguments = ("belot_lost reason=ruffed", "--rules", "classic", "--budget", 50, "-o", "x.yaml")
    result = belot("find", *arguments)
    assert result.exit_code == 1 and "Found nothing in 50 deals" in result.stderr
    assert not Path("x.yaml").exists()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "belot_lots",
        "belot_lost seat",
        "belot_lost seat>E",
        "deal_scored raw=5",
        "bid_made bid.NS=X",
    ],
)
def test_a_bad_pattern_is_refused_before_the_search(text):
    with pytest.raises(NotationError):
        find(text)


def test_a_search_keeps_the_sketchs_sheet_and_may_fill_in_a_declaration():
    (start,) = loads("sketch: true\nscore: {NS: 140, EW: 96}\nhanging: 16\nhands: {S: QH KH}")
    found = next(find("declaration_announced seat=E", start=start, budget=200))
    assert (found.score, found.hanging) == ((140, 96), 16)
    assert {"QH", "KH"} <= set(found.deals[0].hands["S"])
