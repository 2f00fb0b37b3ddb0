import pytest
from helpers import RUFF, named

from belot_table import Match, ScenarioError, dumps, loads, record, replay
from belot_table.debug import fit_rules, fixes
from belot_table.examples.house_rules import LateDeclarations, SameDealerAfterPass

SKETCH = "sketch: true\nplayers: {S: Ivo}\nhands: {S: 7C 8C 9C}\ncontract: hearts by S\n"
PASSED = "{bids: pass pass pass pass}"


def one(text):
    (scenario,) = loads(text)
    assert loads(dumps(scenario)) == [scenario]
    return scenario


def dealers(result):
    return "".join(deal.dealer for deal in result.match.deals)


@pytest.mark.parametrize(
    ("lines", "cards_before"),
    [
        (["S:(tierce) AD 7D 8D 9D"], 0),
        (["S:(tierce)", "AD 7D 8D 9D"], 0),
        (["AD 7D Ivo:(терца) 8D 9D"], 2),
        (["AD 7D", "S: (tierce)"], 2),
        (["[AD, 7D, 8D, 9D, S:(tierce)]", "AS"], 4),
        (["AD 7D 8D 9D", "S:(tierce)", "AS"], 4),
    ],
)
def test_words_are_said_where_they_stand_and_are_saved(lines, cards_before):
    result = replay(one(SKETCH + "tricks:\n" + "".join(f"- {line}\n" for line in lines)))
    assert result.ok and str(result.deal.moves[4 + cards_before]) == "S:(tierce)"
    assert replay(*loads(dumps(result.deal))).events == result.events


def test_a_house_rule_hears_the_words_and_legal_skips_them():
    text = SKETCH + "tricks: [AD(silent) S:(tierce) 7D 8D 9D]\n"
    (scenario,) = loads(text + "expect: {declarations: {NS: 20}, legal: [null, null, null, null]}")
    assert replay(scenario, house_rules=[LateDeclarations]).ok
    assert not replay(scenario).ok and fixes(scenario) == []
    with pytest.raises(ScenarioError, match="words are said with no card"):
        fit_rules([scenario])


def test_words_out_of_the_play_are_an_illegal_move():
    text = "sketch: true\nbids: hearts\ntricks: [S:(tierce)]\n"
    (failure,) = replay(one(text)).failures
    assert (failure.key, failure.place.line) == ("move", 3)
    assert replay(one(text + "expect: {illegal: {move: 'S:(tierce)', reason: wrong_phase}}")).ok


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{partial: true, contract: hearts by S, tricks: [AD S:(tierce)]}", "from memory"),
        (SKETCH + "tricks: [(tierce) AD]", "need their seat"),
        (SKETCH + "tricks: [AD 7D S:(tierce) 8D, AS]", "trick 1 has 3 cards"),
        ("{dealer: S, deals: [{dealer: E, bids: pass pass pass pass}]}", "different dealers"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ScenarioError, match=message):
        loads(text)


def test_later_deals_go_on_from_a_named_dealer_and_a_record_keeps_it():
    named_north = "{dealer: N, contract: hearts by NS, totals: {cards: {NS: 100}}}"
    result = replay(one(f"deals: [{PASSED}, {named_north}, {PASSED}]"))
    assert dealers(result) == "WNW" and result.match.deals[1].contract.declarer == "S"
    assert [script.dealer for script in record(result.match).deals] == [None, "N", None]
    assert replay(*loads(dumps(result.match))).events == result.events


# After West's passed deal, South deals, so East leads. Under the house rule, South leads.
LED_BY_SOUTH = f"""\
sketch: true
deals:
  - {PASSED}
  - {{hands: {{S: AD}}, contract: hearts by NS, tricks: [AD 7D 8D 9D]}}
"""


@pytest.mark.parametrize("listed", ["", "house_rules: [SameDealerAfterPass]\n"])
def test_a_contract_line_and_a_sketch_follow_the_real_dealer(listed):
    result = replay(one(listed + LED_BY_SOUTH), house_rules=[SameDealerAfterPass])
    assert result.ok and dealers(result) == "WW" and result.deal.contract.declarer == "S"
    assert named(result.events, "card_played")[0].seat == "S"
    saved = loads(dumps(one(listed + LED_BY_SOUTH)))
    assert replay(*saved, house_rules=[SameDealerAfterPass]).events == result.events


def test_a_sketch_that_suits_only_another_dealer_is_refused_at_the_replay():
    with pytest.raises(ScenarioError, match=r"East plays AD here.*South deals deal 2"):
        replay(one(LED_BY_SOUTH))


def test_a_record_keeps_a_dealer_that_overrode_the_house_rule():
    text = f"deals: [{PASSED}, {{dealer: S, bids: pass pass pass pass}}, {PASSED}]"
    result = replay(one(text), house_rules=[SameDealerAfterPass])
    again = replay(*loads(dumps(result.match)), house_rules=[SameDealerAfterPass])
    assert dealers(result) == dealers(again) == "WSS"


def test_a_verdict_follows_a_named_dealer_and_refuses_an_unnamed_one():
    ruff = RUFF.partition("\n")[2].replace("\n", "\n    ")
    assert fit_rules(loads(f"dealer: E\ndeals:\n  - {PASSED}\n  - {ruff}")).fitting == 1
    match = Match(seed=1, house_rules=[SameDealerAfterPass])
    for _ in range(2):
        deal = match.next_deal()
        for _ in range(4):
            deal.bid("pass")
    assert fit_rules([record(match)]).fitting == 1
    with pytest.raises(ScenarioError, match="chooses the dealer"):
        fit_rules([one(f"deals: [{PASSED}, {PASSED}]").with_house_rules(SameDealerAfterPass)])
