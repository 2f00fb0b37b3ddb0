import json
import random
from pathlib import Path

import pytest
from helpers import named, random_deal, rule_mixes, seeds
from hypothesis import assume, given, settings

from belot_table import ScenarioError, dumps, loads
from belot_table.debug import possible

TIERCES = """
contract: hearts by S
hands: {S: JH QH KH AS TS 7D 8C 7C}
declared: {S: tierce to K, E: tierce}
"""


def ruled(text):
    return possible(loads(f"partial: true\n{text}")[0])


def told(found):
    return " ".join(map(str, found.explanations))


def test_a_tierce_to_the_king_of_trumps_loses_only_to_one_to_the_ace():
    found = ruled(TIERCES)
    assert (found.declarations, found.points) == ([(20, 0), (0, 20)], None)
    assert found.questions[0] == "Was East's tierce to the ace?"
    assert "The classic rules rule otherwise." in told(found) and "NS 0 : EW 0" in told(found)


def test_a_card_in_my_hand_is_in_nobody_elses_sequence():
    found = ruled(TIERCES.replace("AS TS 7D 8C", "AS TS QD QC"))
    assert found.declarations == [(20, 0)]


def test_a_hundred_in_cards_under_contra_loses_to_their_fifty_unless_we_have_the_belot():
    text = "contract: hearts by S contra\ndeclared: {E: петдесет}\ntotals: {cards: {NS: 100}"
    assert ruled(text + "}").points == [(46, 0), (0, 42), (0, 46)]
    assert ruled(text + ", belots: {NS: 0}}").points == [(0, 42)]


def test_ruffing_with_the_king_loses_the_belot_unless_the_queen_went_before():
    text = "contract: hearts\nhands: {S: KH QH}\ntricks:\n- E:AC ? ? KH\n"
    found = ruled(text)
    assert found.belots == [(20, 0), (0, 0)] and "Had South played Q♥ before K♥?" in found.questions
    for first in (text + "dealer: S", text + "- ...\n- S:QH"):
        assert ruled(first).belots == [(0, 0)]
        assert "classic rules rule otherwise. Belots score NS 20" in told(ruled(first))


@pytest.mark.parametrize(
    ("spoken", "results"),
    [
        ("каре валета", [(200, 0)]),
        ("four nines + tierce", [(170, 0)]),
        ("150", [(150, 0)]),
        ("сто", [(100, 0)]),
        ("терца до поп купа", [(0, 20)]),
        ("a tierce to the ace in hearts", [(0, 0)]),
    ],
)
def test_declarations_are_taken_as_they_were_spoken(spoken, results):
    rival = "tierce to A in spades" if "валета" not in spoken else "tierce to 9"
    assert ruled(f"contract: clubs\ndeclared:\n  S: {spoken}\n  E: {rival}").declarations == results


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("hands: {S: QH}\ndeclared: {E: tierce to KH}", ["South holds Q♥", "East's tierce"]),
        ("hands: {E: 7C AS}\ndealer: W\ntricks: [AC 7D]", ["the trick", "East holds 7♣"]),
        ("declared: {S: four jacks, N: quinte}", ["South's four of J", "North's quinte"]),
        ("tricks: [AC 7C, 'E:AC']", ["A♣ 7♣", "E: A♣"]),
        ("totals: {cards: {NS: 170}}", ["add up to 162"]),
        ("declared: {S: tierce + tierce + tierce}", ["so many declarations"]),
    ],
)
def test_memories_that_no_deal_fits_get_the_facts_that_conflict(text, facts):
    with pytest.raises(ScenarioError) as error:
        ruled(f"contract: hearts by S\n{text}")
    assert all(fact in str(error.value) for fact in facts) and "A♠" not in str(error.value)


def remembered(deal, chance):
    """The deal as a partial scenario, with a random share of it forgotten."""
    hidden, bid, sheet = chance.choice([0.1, 0.5, 0.9]), deal.contract, deal.result.cause
    kept = lambda: chance.random() > hidden  # noqa: E731
    played, moves = named(deal.events, "card_played"), deal.moves[-32:]
    tricks = []
    for start in range(0, 32, 4):
        cards = [str(move) if kept() else "?" for move in moves[start : start + 4]]
        line = f"{played[start].seat}:" * kept() + " ".join(cards)
        tricks.append(line if chance.random() > hidden / 2 else "...")
    shown = [d for e in named(deal.events, "declarations_compared") for d in e.declarations]
    said = lambda d: d.kind + f" to {d.cards[-1].rank}" * kept()  # noqa: E731
    doubling = {1: "", 2: " contra", 4: " recontra"}[bid.multiplier]
    memory = {
        "partial": True,
        "rules": str(deal.rules),
        "hanging": deal.hanging,
        "dealer": deal.dealer if kept() else None,
        "contract": f"{bid.contract} by {bid.declarer}{doubling}",
        "hands": {seat: [card for card in hand if kept()] for seat, hand in deal.dealt.items()},
        "declared": {s: [said(d) for d in shown if d.seat == s] for s in "SENW"}
        if kept()
        else None,
        "tricks": tricks,
        "totals": {"cards": {"NS": sheet.cards.NS + sheet.last_ten.NS}} if kept() else None,
    }
    return loads(json.dumps(memory))[0]


@settings(max_examples=30)
@given(seeds, rule_mixes)
def test_the_true_result_is_possible_and_each_example_fits(seed, rules):
    deal = random_deal(seed, rules, talk=0)
    assume(deal.contract)
    scenario = remembered(deal, random.Random(seed))
    assert loads(dumps(scenario)) == [scenario]
    found, memory = possible(scenario), scenario.deals[0].memory
    for figure in ("declarations", "belots", "points"):
        results = getattr(found, figure)
        assert results is None or getattr(deal.result, figure) in results
        for result in results or ():
            if example := found.example(figure, result):
                assert getattr(example.result, figure) == result
                assert all(card in example.dealt[seat] for seat, card in memory.hands)


@pytest.mark.parametrize("text", [TIERCES, "contract: all-trumps\nhands: {S: KH QH KS, E: QC}"])
def test_each_possible_result_has_a_deal_that_shows_it(text):
    found = ruled(text)
    results = [(f, pair) for f in ("declarations", "belots") for pair in getattr(found, f) or ()]
    assert len(results) > 3 and all(found.example(*each) for each in results)


def test_the_commands_rule_on_it_or_say_what_they_need(belot):
    Path("a.yaml").write_text(f"partial: true{TIERCES}tricks:\n- ? ? 7S\n")
    (line,) = belot("why", "a.yaml", "--json").lines
    assert line["possible"]["declarations"] == [{"NS": 20, "EW": 0}, {"NS": 0, "EW": 20}]
    for command in ("replay", "solve", "analyze"):
        result = belot(command, "a.yaml")
        assert result.exit_code == 2 and "9 of 32 cards known" in result.stderr
