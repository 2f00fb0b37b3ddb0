import re
from pathlib import Path

import numpy as np
import pytest
from helpers import played

from belot_table import Deal, loads, replay
from belot_table.advice.hints import _advised
from belot_table.bots.move_values import MoveValue, load_adviser
from belot_table.debug import hint
from belot_table.render.terminal.analyses import hint_lines
from belot_table.support.language import speaking

pytestmark = pytest.mark.slow

FIVE = "hands: {S: JH 9H AH TH AS}\n"


def advice(belot, text):
    Path("deal.yaml").write_text(text)
    result = belot("hint", "deal.yaml", "--json")
    assert result.exit_code == 0, result.stderr
    [line] = result.lines
    return {key: line[key] for key in ("seat", "move", "values", "margins", "reasons", "close")}


def test_five_cards_are_enough_and_no_other_card_changes_the_answer(belot):
    alone = advice(belot, FIVE)
    assert len(alone["values"]) == 7 and alone["values"]["hearts"] > alone["values"]["clubs"]
    assert alone["move"] == max(alone["values"], key=alone["values"].get)
    assert alone["values"].keys() == alone["margins"].keys() == alone["reasons"].keys()
    assert advice(belot, f"{FIVE}sketch: true\nseed: 7") == alone
    assert advice(belot, "hands: {S: AS TH AH 9H JH 7C 8C 9C, E: JC JD JS}") == alone
    assert belot("replay", "deal.yaml").exit_code == 2


def test_the_last_pass_of_a_passed_deal_is_worth_exactly_nothing(belot):
    line = advice(belot, f"{FIVE}dealer: S\nbids: pass pass pass")
    assert (line["values"]["pass"], line["margins"]["pass"]) == (0, 0)
    assert "All pass in 100%" in line["reasons"]["pass"] and line["move"] != "pass"


@pytest.mark.parametrize(
    "text", ["hands: {S: JH 9H AH}", f"{FIVE}bids: pass", f"{FIVE}contract: hearts by S"]
)
def test_no_advice_rests_on_cards_filled_into_the_seats_own_hand(belot, text):
    Path("deal.yaml").write_text(text)
    result = belot("hint", "deal.yaml")
    assert result.exit_code == 2 and "not written" in result.stderr


def test_no_advice_passes_over_a_declaration_whose_cards_are_not_written(belot):
    text = "sketch: true\ndealer: N\ncontract: hearts by S\ntricks: [7S(tierce)]\n"
    Path("deal.yaml").write_text(text + "hands: {S: KH QH 7H 7C 8C 7D 8D AD}")
    result = belot("hint", "deal.yaml")
    assert result.exit_code == 2 and "West claims a tierce" in result.stderr


def test_a_bid_tells_whose_side_has_the_cards():
    def all_trumps_after(auction):
        text = f"sketch: true\nhands: {{S: JH 9H 9C 7D 8S}}\n{auction}"
        return hint(replay(loads(text)[0])).values["all-trumps"]

    by_partner = all_trumps_after("dealer: E\nbids: clubs pass")
    assert by_partner > all_trumps_after("dealer: E\nbids: pass clubs") + 3


def test_the_reason_for_a_card_tells_of_the_trick_and_of_a_lost_belot():
    text = """
    sketch: true
    dealer: S
    hands: {S: KH QH 7H 7C 8C 7D 8D AD}
    contract: hearts by S
    tricks: [7S 8S AS]
    """
    reasons = hint(replay(loads(text)[0])).reasons
    assert "take this trick in 100%" in reasons["7H"]
    assert [card for card, reason in reasons.items() if "It loses a belot" in reason] == [
        "QH",
        "KH",
    ]


@pytest.mark.parametrize("bot", ["expert", "master"])
def test_a_margin_holds_the_value_that_many_more_samples_give(bot):
    view = played(Deal(seed=1).dealt, "pass pass spades no-trumps pass pass").view("N")
    value_moves = load_adviser(bot).value_moves
    truth, held = value_moves(view, 4000, 0), []
    for stream in range(1, 21):
        for move, worth in value_moves(view, 200, stream).items():
            held.append(abs(worth.lead - truth[move].lead) <= worth.margin())
    assert sum(held) / len(held) >= 0.85


def test_no_english_is_left_in_a_hint():
    deals = Deal(seed=1), played(Deal(seed=1).dealt, "clubs pass pass pass")
    with speaking("bg"):
        text = " ".join(str(line) for deal in deals for line in hint_lines(hint(deal)))
    assert "Съвет" in text and not re.findall("[A-Za-z]{2,}", text)


def test_master_advises_unless_another_bot_is_named_and_only_it_gives_chances(belot):
    Path("five.yaml").write_text("{dealer: N, hands: {S: JH 9H AH 7H AS}, bids: pass}")
    usual, other = (
        belot("hint", "five.yaml", "--json", *flags).lines[0] for flags in ((), ("--bot", "expert"))
    )
    assert (usual["bot"], other["bot"]) == ("master", "expert")
    assert (
        usual["move"] in ("hearts", "all-trumps")
        and "the jack and the nine" in usual["reasons"][usual["move"]]
    )
    assert usual["chances"].keys() == usual["values"].keys() and "chances" not in other
    assert 0.5 < usual["chances"]["hearts"] < 1
    assert other["move"] == max(other["values"], key=other["values"].get)
    refused = belot("hint", "five.yaml", "--bot", "club")
    assert refused.exit_code == 2 and "use master or expert" in refused.stderr


@pytest.mark.parametrize("seed", range(6))
def test_the_advised_call_agrees_with_its_figures_or_the_lesson_says_why_not(seed):
    text = "{sketch: true, dealer: W, hands: {S: JS KC TC 8C 7C}, bids: pass no-trumps pass pass}"
    advice = hint(Deal(seed=seed) if seed else replay(loads(text)[0]))
    highest = max(advice.values, key=advice.values.get)
    gap = advice.values[highest] - advice.values[advice.move]
    assert gap <= 1.25 * advice.margins[advice.move]  # at 0 : 0 the match goes nearly by the points
    assert gap < 0.25 or "within the margin" in advice.lessons[advice.move]


def test_the_advice_is_the_bots_own_move_only_within_the_margin():
    def value(lead):  # these errors make a margin of 1.96
        errors = np.array([0.5, -0.5])
        return MoveValue(lead, 0, 0, 0, 0, None, lead, errors, errors)

    assert _advised({"pass": value(1.9), "hearts": value(0)}, "hearts") == "hearts"
    assert _advised({"pass": value(2.0), "hearts": value(0)}, "hearts") == "pass"
