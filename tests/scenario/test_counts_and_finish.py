import importlib.util
from pathlib import Path

import pytest
from helpers import RUFF, named

from belot_table import HouseRule, ScenarioError, dumps, loads, replay
from belot_table.debug import fit_rules, fixes

JACKS = """\
sketch: true
hands: {E: JC JD JH JS}
contract: hearts by S
finish: novice
"""


def one(text):
    (scenario,) = loads(text)
    assert loads(dumps(scenario)) == [scenario]
    return scenario


@pytest.mark.parametrize(
    "expect",
    [
        "counts: [{event: card_played, times: 8}, {event: card_played, seat: S, times: 2}]",
        "counts: [{event: belot_announced, times: 0}, {reason: ruffed, times: 2}]",
        "counts: ['card_played seat=S|N trick>=2 times=2', trick_won times = 2]",
        "брой: {събитие: belot_lost, играч: Юг, пъти: 1}",
    ],
)
def test_a_right_count_holds(expect):
    assert replay(one(f"{RUFF}expect:\n  {expect}")).ok


@pytest.mark.parametrize(
    ("count", "expected", "actual"),
    [
        ("belot_lost times=0", "0 times: belot_lost", "1 time: belot_lost trick=1 seat=S"),
        ("trick_won times=3", "3 times: trick_won", "2 times: trick_won trick=1"),
        ("belot_lost seat=E times=1", "1 time: belot_lost seat=E", "0 times; nearest: belot_lost"),
        ("belot_announced times=1", "1 time: belot_announced", "0 times"),
    ],
)
def test_a_wrong_count_gives_both_numbers(count, expected, actual):
    (failure,) = replay(one(f"{RUFF}expect: {{counts: [{count}]}}")).failures
    assert failure.expected == expected and failure.actual.startswith(actual)


def test_a_count_of_the_match_covers_all_its_deals_and_has_its_fix():
    passes = "deals: [{bids: pass pass pass pass}, {bids: pass pass pass pass}]\n"
    assert replay(one(passes + "expect: {counts: [bid_made times=8]}")).ok
    belot = one(RUFF + "expect: {counts: [belot_announced times=1]}")
    assert fixes(belot) == [{"belot_on_ruff": "counts"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RUFF + "expect: {counts: [{event: belot_lost}]}", "`times` is missing"),
        (RUFF + "expect: {counts: [belot_lost times>=1]}", "ends with the number"),
        (RUFF + "expect: {counts: [{event: belot_lost, times: -1}]}", "not a whole number"),
        (RUFF + "expect: {counts: [{times: 1}]}", "empty pattern"),
        (RUFF + "expect: {counts: [{event: belot_lots, times: 0}]}", "did you mean belot_lost"),
        (RUFF + "expect: {never: [{event: belot_lost, times: 2}]}", "unknown field"),
        (RUFF + "finish: my_bot.py:Bot", "never runs code"),
        (RUFF + "finish: novise", "did you mean novice"),
        (RUFF + "  - lay down\nfinish: novice", "nothing to play after `lay down`"),
        (RUFF + "finish: club\nexpect: {illegal: {move: QC}}", "nothing to play after `illegal`"),
        ("{contract: hearts by S, totals: {cards: {NS: 90}}, finish: club}", "after `totals`"),
        ("{partial: true, contract: hearts by S, finish: club}", "makes nothing up"),
        ("{finish: club, deals: [{bids: pass pass pass pass}]}", "move it into a deal"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ScenarioError, match=message):
        loads(text)


@pytest.mark.parametrize("bot", ["random", "novice", "club"])
def test_a_bot_plays_on_from_the_script_alike_each_time(bot):
    script = replay(one(RUFF)).events
    first, again = (replay(one(f"{RUFF}finish: {bot}")) for _ in range(2))
    assert first.events[: len(script)] == script and first.events == again.events
    assert len(named(first.events, "card_played")) == 32


def test_a_bot_finishes_an_auction_in_a_match_under_a_house_rule():
    class OnlySpades(HouseRule):
        def legal_calls(self, view):
            return ["spades"] if "spades" in view.legal_moves else ["pass"]

    match = one("{sketch: true, deals: [{finish: novice}, {bids: spades, finish: club}]}")
    deals = replay(match, house_rules=[OnlySpades]).match.deals
    assert [(deal.contract.contract, deal.turn) for deal in deals] == [("spades", None)] * 2


def test_a_deal_to_finish_after_the_match_is_won_is_refused():
    text = "{score: {NS: 150}, sketch: true, deals: [{written: {NS: 9, EW: 7}}, {finish: club}]}"
    with pytest.raises(ScenarioError, match="too late"):
        replay(one(text))


def test_a_bot_that_cannot_run_here_is_refused(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(ScenarioError, match="needs Numba"):
        replay(one(RUFF + "finish: master"))


@pytest.mark.parametrize("command", ["replay", "why"])
def test_output_says_that_a_bot_played(belot, command):
    Path("a.yaml").write_text(JACKS)
    assert "The bot novice plays on" in belot(command, "a.yaml").stdout
    assert "The bot novice plays on" in belot(command, "a.yaml", "a.yaml").stdout
    assert belot(command, "a.yaml", "--json").lines[0]["finished_by"] == {"1": "novice"}


def test_no_verdict_rests_on_a_bots_moves(belot):
    Path("a.yaml").write_text(f"{JACKS}---\n{RUFF}")
    assert (
        "Left out of the verdict: 1 scenario in which a bot plays" in belot("why", "a.yaml").stdout
    )
    fit = belot("why", "a.yaml", "--fit")
    assert fit.exit_code == 2 and "no verdict can cover" in fit.stderr
    assert belot("why", "a.yaml:1", "--details").exit_code == 2
    with pytest.raises(ScenarioError, match="no verdict"):
        fit_rules(loads(JACKS))


def test_why_finds_the_option_for_a_finished_deal_and_says_expected(belot):
    Path("a.yaml").write_text(RUFF + "finish: novice\nexpect: {belots: {NS: 20}}")
    told = belot("why", "a.yaml").stdout
    assert "    expected  NS 20\n    actual    NS 0 : EW 0\n" in told
    assert told.rstrip().endswith("It passes with --set belot_on_ruff=counts")


def test_one_declaration_must_meet_all_of_a_pattern_on_the_comparison():
    [scenario] = loads("""
        sketch: true
        hands: {S: 7C 8C 9C, E: 7S 8S 9S TS}
        contract: hearts by S
        tricks: [AD 7D 8D 9D]
        expect:
          events: [{event: declarations_compared, kind: quarte, counts: true, trick: 1}]
          never: [declarations_compared kind=tierce counts=true]
    """)
    assert replay(scenario).ok and loads(dumps(scenario))[0].deals == scenario.deals
