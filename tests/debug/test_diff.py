from pathlib import Path

import pytest
from helpers import RUFF

from belot_table import BonusAwarded, HouseRule, ScenarioError, loads
from belot_table.debug import diff
from belot_table.examples.house_rules import (
    BelotWithSecondCard,
    BoastingAnnuls,
    HangingPlaysOn,
    LateDeclarations,
    NoRaiseOnTrumpLead,
    SameDealerAfterPass,
)

EXAMPLES = "belot_table.examples.house_rules"
# South ruffs with the king of the belot. Nobody holds a declaration.
RUFFED = """
dealer: S
hands:
  S: KS QS 7S JH KH TC 9C TH
  E: JC AC AH 8D KC 8H AD 9D
  N: TS QD JS QH 7H 8C TD 7D
  W: 7C QC 8S KD 9S AS 9H JD
bids: pass pass pass spades pass pass pass
tricks: [AD 7D JD KS, QS 9D TS AS, KD 7S 8D TD, KH AH QH 9H,
         JC 8C QC 9C, 9S TH 8H JS, QD 8S TC AC, 7C JH KC 7H]
"""
# South leads the king of the belot in trick 1, and the queen in trick 3.
LED = "{sketch: true, contract: hearts by S, tricks: [KH AH 7H 8H, 7C 8C TC AC, QH]}"


def differences(text, left="arena", right="arena", **house_rules):
    found = diff(loads(text)[0], left, right, **house_rules)
    return [(each.deal, each.matter.about, each.effect) for each in found.differences]


def test_the_ruffed_belot_comes_first_and_the_empty_comparison_is_left_out():
    expected = [(1, "belot", "score"), (1, "score", "consequence")]
    assert differences(RUFFED, right="classic") == expected


def test_logs_that_part_only_at_an_empty_comparison_have_no_differences():
    found = diff(loads(RUFFED)[0], "arena", "arena,compare_after=last_trick")
    assert (found.same, found.left.event, found.differences) == (False, "declarations_compared", ())


def test_a_ruling_that_moved_is_one_difference_with_both_its_cards(belot):
    Path("a.yaml").write_text(LED)
    arguments = "diff", "a.yaml", "arena", "arena", "--with", f"{EXAMPLES}:BelotWithSecondCard"
    (line,) = belot(*arguments, "--json").lines
    (moved,) = line["differences"]
    assert line["sides"] == ["arena", "arena with BelotWithSecondCard"]
    assert (moved["about"], moved["seat"], moved["effect"]) == ("belot", "S", "timing")
    places = [(each["at"], each["trick"]) for each in (*moved["left"], *moved["right"])]
    assert places == [("KH", 1), ("QH", 3)]
    result = belot(*arguments)
    assert result.exit_code == 1
    assert "(at K♥ in trick 1)" in result.stdout and "(at Q♥ in trick 3)" in result.stdout


def test_one_extra_event_disturbs_no_other_ruling():
    class FirstTrick(HouseRule):
        def on_trick_won(self, event):
            if event.trick == 1:
                yield BonusAwarded(event.seat, 10, "the first trick")

    expected = [(1, "bonus", "score"), (1, "score", "consequence")]
    assert differences(RUFFED, right_with=[FirstTrick]) == expected
    assert differences(RUFFED, house_rules=[FirstTrick]) == []


def test_a_late_declaration_is_the_cause_and_the_comparison_follows_from_it():
    text = RUFF.replace("JD KS(belot)", "JD(silent) W:(tierce) KS(silent)")
    found = diff(loads(text)[0], "arena", "arena", right_with=[LateDeclarations]).differences
    assert [(each.matter.about, each.effect) for each in found] == [
        ("declaration", "score"),
        ("claim", "ruling"),
        ("comparison", "consequence"),
    ]
    assert str(found[0].right[0].move) == "W:(tierce)"


def test_a_file_may_list_and_expect_a_rule_that_only_one_side_has():
    listing = "house_rules: [BoastingAnnuls]\nexpect: {events: [declaration_annulled]}\n"
    text = RUFF.replace("JD KS(belot)", "JD(tierce to T) KS") + listing
    for side in ("left_with", "right_with"):
        assert (1, "event", "ruling") in differences(text, **{side: [BoastingAnnuls]})
    with pytest.raises(ScenarioError, match="BoastingAnnuls"):
        differences(text, right="classic")


def test_two_rules_of_one_name_are_told_apart():
    twin = type("BelotWithSecondCard", (BelotWithSecondCard,), {})
    sides = {"left_with": [BelotWithSecondCard], "right_with": [twin]}
    found = diff(loads(LED)[0], "arena", "arena", **sides)
    assert found.same and len(set(found.names)) == 2


def test_nothing_is_compared_after_a_move_that_one_side_refuses():
    text = RUFFED.replace("QS 9D TS AS", "QS 9D TS 8S")  # West holds the ace, and must raise
    assert differences(text, right_with=[NoRaiseOnTrumpLead]) == [(1, "illegal", "play")]


@pytest.mark.parametrize("later", ["", ", {bids: pass pass pass pass}"])
def test_the_next_dealer_is_compared_whether_or_not_that_deal_is_scripted(later):
    text = f"deals: [{{bids: pass pass pass pass}}{later}]"
    assert differences(text, right_with=[SameDealerAfterPass]) == [(2, "dealer", "play")]


def test_in_a_match_of_totals_only_the_deals_that_differ_are_listed():
    # 86 : 76 is written 8 : 8, or 9 : 7 if the higher rounds up. Only then do NS reach 151.
    text = """
    score: {NS: 132, EW: 0}
    deals:
      - {contract: hearts by S, totals: {cards: {NS: 86}}}
      - {contract: hearts by S, totals: {cards: {NS: 100}}}
      - {contract: hearts by S, totals: {cards: {NS: 100}}}
    """
    expected = [(1, "score", "score"), (2, "match", "consequence")]
    assert differences(text, right="arena,rounding=higher_up") == expected


def test_a_rule_on_the_end_of_the_match_is_a_cause():
    text = "{score: {EW: 150}, contract: hearts by S, totals: {cards: {NS: 81}}}"
    assert differences(text, right_with=[HangingPlaysOn]) == [(1, "match", "score")]
