from pathlib import Path

from helpers import RUFF, named, played, random_deal

from belot_table import Deal, save
from belot_table.debug import analyze, hint
from belot_table.kernel import solve

# In no trumps North takes the first trick with the ace. South must choose between ten and seven.
HANDS = {
    "S": "TD 7D 7C 8C 7H 8H 7S 8S",
    "E": "8D 9D 9C TC 9H TH 9S TS",
    "N": "KD QD KC AC KH AH KS AS",
    "W": "AD JD JC QC JH QH JS QS",
}


def ten_under_the_ace():
    return played(HANDS, "no-trumps pass pass pass 8D QD AD TD", dealer="S")


def test_a_ten_thrown_under_the_opponents_ace_is_a_mistake_by_both_measures():
    deal = ten_under_the_ace()
    [mistake] = [each for each in analyze(deal) if each.seat == "S"]
    assert (mistake.trick, mistake.card, mistake.open_better, mistake.known_better) == (
        1,
        "TD",
        "7D",
        "7D",
    )
    assert mistake.open_cost >= 10 and mistake.known_cost > 1
    assert deal.events[mistake.seq].card == "TD"


def test_the_open_costs_lead_from_the_value_of_the_deal_to_what_was_taken():
    for deal in (random_deal(seed) for seed in range(6)):
        if not deal.contract:
            continue
        costs = [(1 if m.seat.team == "EW" else -1) * m.open_cost for m in analyze(deal, samples=4)]
        tricks = named(deal.events, "trick_won")
        taken = sum(t.points + 10 * (t.trick == 8) for t in tricks if t.seat.team == "NS")
        while named(deal.events, "card_played"):
            deal.undo()
        opening = solve(deal)
        assert opening.cards[opening.best] + sum(costs) == taken


def test_a_hint_comes_for_a_card_and_for_a_call():
    deal = ten_under_the_ace()
    deal.undo()
    assert hint(deal).move == "7D"
    assert hint(Deal(seed=1)).move in Deal(seed=1).legal_moves


def test_the_commands_show_the_mistake(belot):
    save("deal.yaml", ten_under_the_ace())
    assert "better 7♦" in belot("analyze", "deal.yaml").stdout
    assert belot("analyze", "deal.yaml", "--json").lines[0]["mistakes"][-1]["known_better"] == "7D"
    assert belot("view", "deal.yaml", "--analyze", "-o", "page.html").exit_code == 0
    assert "was a mistake" in Path("page.html").read_text(encoding="utf-8")
    assert "Hint for East" in belot("debug", "deal.yaml", input="hint\n").stdout


def test_an_illegal_move_ends_the_analysis_with_a_notice(belot):
    Path("deal.yaml").write_text(RUFF.replace("KS(belot)", "7C"))
    result = belot("analyze", "deal.yaml", "--samples", 10)
    assert result.exit_code == 1 and "analyzed up to here" in result.stderr
