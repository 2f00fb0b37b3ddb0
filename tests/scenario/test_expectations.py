import pytest
from helpers import RUFF

from belot_table import ScenarioError, dumps, loads, replay

PASSED = RUFF.partition("bids:")[0].partition("dealer: S\n")[2] + "bids: pass pass pass pass\n"


def failures(expect, script=RUFF):
    (scenario,) = loads(f"{script}expect: {expect}")
    assert loads(dumps(scenario)) == [scenario]
    return replay(scenario).failures


def match_of(*deals):
    return "deals:\n" + "".join("- " + deal.strip().replace("\n", "\n  ") + "\n" for deal in deals)


@pytest.mark.parametrize(
    "expect",
    [
        "{declarations: {NS: 20, EW: 0}, belots: {N-S: 0}, winner: none}",
        "{events: [{event: claim_refused, reason: ruffed}, {event: belot_lost, suit: ♠}]}",
        "{events: [{event: cards_dealt, seat: S, cards: AH 9C 7C}]}",
        "{events: [{event: declarations_compared, decided_by: [top_card], points: {NS: 20}}]}",
        "{events: [{event: declarations_compared, declarations: [{counts: yes}, {seat: W}]}]}",
        "{events: [{event: deal_started, seq: 0}, 'trick_won points>=17 seat=S|N']}",
        "{never: [{event: belot_announced}, {event: belot_lost, seat: E}]}",
    ],
)
def test_what_happened_holds(expect):
    assert not failures(expect)


@pytest.mark.parametrize(
    ("expect", "actual"),
    [
        ("{declarations: {NS: 0, EW: 20}}", "NS 20 : EW 0"),
        ("{outcome: made}", "stops before"),
        ("{hanging: 0}", "stops before"),
        ("{winner: NS}", "none"),
        ("{events: [{event: belot_lost}, {event: claim_refused}]}", "not after belot_lost"),
        ("{events: [{event: belot_lost}, {event: belot_lost}]}", "not after"),
        ("{events: [{event: trick_won, trick: 1, seat: E}]}", "trick_won trick=1 seat=S"),
        ("{events: [{event: declarations_compared, declarations: []}]}", "seat=W"),
        ("{never: [{reason: ruffed}]}", "claim_refused"),
        ("{illegal: {move: QC}}", "no refusal"),
    ],
)
def test_what_did_not_happen_fails_at_its_line_with_what_did(expect, actual):
    (failure,) = failures(expect)
    assert actual in failure.actual
    assert failure.place.line == 12


def test_only_the_last_move_may_be_expected_to_be_illegal():
    script = RUFF.replace("KS(belot)", "7C")
    expect = "{illegal: {move: 7C, reason: must_trump}}"
    assert [failure.key for failure in failures(expect, script)] == ["move", "illegal"]
    assert not failures(expect, script.replace("  - AC 8C KC QC\n", ""))


def test_a_wrong_seat_exposes_the_wrong_trick_winner():
    result = replay(loads(RUFF.replace("AC 8C KC QC", "E:8C"))[0])
    assert (result.illegal.seat, result.illegal.reason) == ("E", "out_of_turn")
    assert "South won trick 1 with KS" in str(result.failures[0])


def test_a_deal_that_is_never_reached_fails_its_expectations():
    text = match_of(
        PASSED.replace("pass pass pass pass", "contra"), PASSED + "expect: {hanging: 0}"
    )
    assert [failure.key for failure in replay(loads(text)[0]).failures] == ["move", "hanging"]


def test_a_deal_must_end_before_the_next():
    with pytest.raises(ScenarioError, match="deal 2 can't start"):
        replay(loads(match_of(PASSED.replace("pass pass pass pass", "pass"), PASSED))[0])
