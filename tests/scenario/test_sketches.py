import random
from pathlib import Path

import pytest
from helpers import DECK, named, random_deal, seeds
from hypothesis import assume, given
from hypothesis import strategies as st

from belot_table import ScenarioError, dumps, loads, replay
from belot_table.debug import diff, explain
from belot_table.render import html_page

SKETCH = "sketch: true\ncontract: hearts by S\n"


def valuables(hand, contract):
    """The cards of a hand that are in a declaration or a belot, worked out the slow way."""
    found = set()
    for suit in "CDHS":
        groups = [{rank + suit for rank in "789TJQKA"[low : low + 3]} for low in range(6)]
        if contract == "all-trumps" or contract[0].upper() == suit:
            groups.append({f"K{suit}", f"Q{suit}"})
        groups += [{rank + other for other in "CDHS"} for rank in "9TJQKA"]
        found |= {frozenset(group) for group in groups if group <= set(hand)}
    return set() if contract == "no-trumps" else found


@pytest.mark.slow
@given(seeds, st.integers(4, 44), st.floats(0, 1))
def test_a_sketch_of_a_real_deal_is_completed_with_nothing_stray(seed, moves, share):
    deal, chance = random_deal(seed, moves=moves, talk=0), random.Random(seed)
    assume(deal.contract)
    contract, played = deal.contract.contract, named(deal.events, "card_played")
    kept = {
        seat: {card for card in cards if chance.random() < share}.union(*valuables(cards, contract))
        for seat, cards in deal.dealt.items()
    }
    script = dumps(deal)
    hands = ", ".join(f"{seat}: [{', '.join(sorted(cards))}]" for seat, cards in kept.items())
    text = script[: script.index("hands:")] + f"sketch: true\nhands: {{{hands}}}\n"
    text += script[script.index("bids:") :].partition("expect:")[0]
    result = replay(loads(text)[0])
    assert result.ok and named(result.events, "card_played") == played
    assert sorted(card for cards in result.deal.dealt.values() for card in cards) == sorted(DECK)
    for seat, cards in result.deal.dealt.items():
        assert kept[seat] <= set(cards)
        assert valuables(cards, contract) == valuables(deal.dealt[seat], contract)


def test_the_seed_picks_the_rest_and_written_cards_come_first():
    first, again, other = (
        loads(f"{SKETCH}hands: {{E: QH KH}}\nseed: {seed}")[0].deals[0].hands for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first["E"][:2] == ("QH", "KH")


@pytest.mark.parametrize(
    ("tricks", "reason"),
    [
        ("AC 7D", "must_follow"),
        ("AC 7D", "must_trump"),
        ("QH 7H", "must_raise"),
        ("AC QH 7D", "must_overtrump"),
        ("AC 7D", "not_in_hand"),
        ("AC N:7D", "out_of_turn"),
    ],
)
def test_a_move_that_is_expected_to_be_illegal_is_made_so(tricks, reason):
    for seed in range(10):
        text = (
            f"{SKETCH}seed: {seed}\ntricks: [{tricks}]\nexpect: {{illegal: {{reason: {reason}}}}}"
        )
        assert replay(loads(text)[0]).ok


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hands: {E: 7C}\ntricks:\n- AC 7D", "line 5 East.*no clubs.*line 3 gives East 7C"),
        ("tricks:\n- AC 7D 7C 8C\n- KC QC", "line 4 East.*line 5 gives East QC"),
        ("hands: {W: AC}\ntricks:\n- AC", ":5:3: South plays AC here, but line 3 gives it to West"),
        ("hands: {S: 7C 8C TC JC 7D 8D TD JD}\ntricks:\n- AS", "South's ninth card"),
        ("tricks:\n- AC 7D 8D 9D", "line 4 East.*no clubs.*line 4 West.*no room"),
        ("tricks:\n- AC 7C 8C 9C\n- AC", "AC has been played"),
    ],
)
def test_an_impossible_sketch_names_the_lines_that_conflict(text, message):
    with pytest.raises(ScenarioError, match=message):
        loads(SKETCH + text)


def test_a_forced_four_is_a_conflict():
    hands = "E: 7C 8C 9C TC QC KC AC 7S, N: 7D 8D 9D TD QD KD AD 9S, W: 7H 8H 9H TH QH KH AH QS"
    with pytest.raises(ScenarioError, match="declaration"):
        loads(
            f"{SKETCH}hands: {{S: 8S TS KS AS, {hands}}}".replace("KS AS", "AS").replace("9S", "KS")
        )


def test_short_hands_need_the_word_sketch():
    with pytest.raises(ScenarioError, match="sketch: true"):
        loads("hands: {S: AC}")


DISPUTE = f"{SKETCH}hands: {{S: QH KH AH}}\ntricks:\n- KH(tierce+belot) 9H(tierce) 7H 8H\n"


def test_a_ruling_that_rests_on_filled_in_cards_says_so():
    rulings = {each.topic: str(each) for each in explain(replay(loads(DISPUTE)[0]))}
    assert "filled in for the sketch (East 7)" in rulings["claim"]
    assert "(South 5, East 7, North 7, West 7)" in rulings["comparison"]
    assert "filled in" not in rulings["belot"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["why", "replay", "solve", "analyze"])
def test_each_command_owns_up_to_a_sketch(belot, command):
    Path("sketch.yaml").write_text(DISPUTE)
    quick = ("--samples", 1) if command == "analyze" else ()
    assert "were filled in" in belot(command, "sketch.yaml", *quick).stdout
    (line,) = belot(command, "sketch.yaml", *quick, "--json").lines
    assert line["filled_in"] == {"S": 5, "E": 7, "N": 7, "W": 7}


def test_a_page_owns_up_to_a_sketch_unless_all_its_cards_are_written():
    assert "were filled in" in html_page(replay(loads(DISPUTE)[0]))
    whole = loads(f"sketch: true\n{dumps(random_deal(1))}")[0]
    assert "were filled in" not in html_page(replay(whole))


def test_a_sketch_and_a_short_auction_follow_the_rules_that_override_the_files(belot):
    low = "sketch: true\nhands: {N: JH 7H}\ncontract: hearts by S recontra\ntricks: [9H 8H 7H]"
    Path("a.yaml").write_text(low)
    assert belot("replay", "a.yaml").exit_code == 2
    changes = "raise_over_partner=false,recontra_ends_auction=true"
    assert belot("replay", "a.yaml", "--set", changes).exit_code == 0


def test_filled_in_cards_suit_both_rule_sets_of_a_diff():
    for seed in range(10):
        text = f"sketch: true\nseed: {seed}\ncontract: hearts by S\ntricks: [AC JH 7D]"
        assert replay(loads(text)[0], rules="must_undertrump=true").ok
        assert diff(loads(text)[0], "arena", "must_undertrump=true").same
