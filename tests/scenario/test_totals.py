import pytest
from helpers import random_deal, rule_mixes, seeds
from hypothesis import assume, given

from belot_table import BelotError, ScenarioError, dumps, loads, record, replay
from belot_table.debug import Debugger, explain, find, fixes
from belot_table.render import html_page


def by_totals(contract, totals, more=""):
    return loads(f"contract: {contract}\ntotals: {{{totals}}}\n{more}")[0]


@pytest.mark.slow
@given(seeds, rule_mixes)
def test_a_played_deal_scores_the_same_from_its_totals(seed, rules):
    deal = random_deal(seed, rules)
    assume(deal.contract)
    bid, sheet = deal.contract, deal.result.cause
    capot = next((team for team in ("NS", "EW") if sheet.capot.of(team)), "null")
    scenario = by_totals(
        f"{bid.contract} by {bid.declarer} {({1: '', 2: 'X', 4: 'XX'})[bid.multiplier]}",
        f"cards: {{EW: {sheet.cards.EW + sheet.last_ten.EW}}}, capot: {capot}, "
        f"declarations: {sheet.declarations._asdict()}, belots: {sheet.belots._asdict()}",
        f"rules: {rules}\nscore: {deal.score._asdict()}\nhanging: {deal.hanging}",
    )
    known = replay(scenario).deal
    assert (repr(known.result), known.winner) == (repr(deal.result), deal.winner)
    told = [[str(e) for e in explain(game) if e.topic == "rounding"] for game in (known, deal)]
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("contract", "totals", "cause"),
    [
        ("hearts", "cards: {NS: 170}", "add up to 162"),
        ("hearts", "cards: {NS: 100, EW: 60}", "come to 160"),
        ("no-trumps", "cards: {NS: 140, EW: 120}", "add up to 130"),
        ("hearts", "cards: {NS: 161}", "no tricks in hearts add up to 1"),
        ("all-trumps", "cards: {NS: 2}", "add up to 2"),
        ("hearts", "cards: {NS: 150}, capot: NS", "yet they have 12"),
        ("hearts", "belots: {NS: 20}", "card points are missing"),
        ("no-trumps", "cards: {NS: 70}, declarations: {NS: 20}", "no trumps has no"),
        ("no-trumps", "cards: {NS: 70}, belots: {EW: 20}", "no trumps has no"),
        ("hearts", "cards: {NS: 70}, belots: {NS: 20, EW: 20}", "20 at most"),
        ("all-trumps", "cards: {NS: 70}, belots: {NS: 30}", "a belot is 20"),
        ("hearts", "cards: {NS: 70}, declarations: {NS: 30}", "add up to 30"),
        ("hearts", "cards: {NS: 70}, declarations: {NS: 900}", "add up to 900"),
        ("hearts", "cards: {NS: 70}, declarations: {NS: 20, EW: 50}", "both teams"),
        ("hearts", "cards: {NS: 70}, declarations: {NS: 100, EW: 50}", "comparison: joint"),
    ],
)
def test_figures_that_no_deal_gives_are_refused(contract, totals, cause):
    with pytest.raises(ScenarioError, match=cause):
        replay(by_totals(f"{contract} by S", totals))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "need a contract"),
        ("bids: hearts pass", "whole auction"),
        ("contract: hearts by S\ntricks: [AC]", "in place of `tricks`"),
    ],
)
def test_totals_need_an_auction_and_no_cards(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        replay(loads(f"totals: {{cards: {{NS: 100}}}}\n{text}")[0])


def test_a_match_of_totals_carries_its_hanging_points_and_is_saved_whole():
    (match,) = loads(
        "deals:\n- {contract: hearts by S, totals: {cards: {NS: 81}}}\n"
        "- {contract: clubs by E, totals: {capot: EW, belots: {NS: 20}}}\n"
    )
    result = replay(match)
    assert result.match.score == (2, 8 + 25 + 8)
    for saved in (match, record(result.match)):
        assert replay(loads(dumps(saved))[0]).events == result.events
    assert "Cards and last ten" in html_page(result)
    debugger = Debugger(match)
    debugger.goto(len(debugger.events))
    assert debugger.phase == "finished"


def test_the_rounding_of_a_scorekeeper_is_found():
    scenario = by_totals("hearts by S", "cards: {NS: 85}", "expect: {points: {NS: 9}}")
    assert fixes(scenario) == [{"rounding": "nearest"}]
    with pytest.raises(BelotError, match="only totals"):
        find("belot_lost", start=scenario)
