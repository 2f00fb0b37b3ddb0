import re
import shlex
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from helpers import RUFF, named, played, random_deal

from belot_table import Deal, load, loads, replay, save
from belot_table.arena import Run
from belot_table.debug import analyze, analyze_bonuses, analyze_calls, hint
from belot_table.kernel import solve

pytestmark = pytest.mark.slow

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


def four_jacks_pass():
    hands = {
        "S": "JC JD JH JS 9H 7C 7D 7S",
        "E": "8C 8D 8H QS TC 7H KD AS",
        "N": "9C QD KH 8S AC TD QH TS",
        "W": "QC 9D TH KS KC AD AH 9S",
    }
    return played(hands, "pass pass pass pass", dealer="S")


def test_passing_a_deal_out_with_four_jacks_is_marked_and_analyze_still_gives_only_cards():
    deal = four_jacks_pass()
    [mark] = [each for each in analyze_calls(deal, samples=200) if each.seat == "S"]
    assert mark.call == "pass" and mark.known_better != "no-trumps"
    assert mark.known_cost > 15  # the jacks alone write 20
    assert (deal.events[mark.seq].seat, deal.events[mark.seq].bid) == ("S", "pass")
    assert analyze(deal) == []


def test_the_commands_show_a_call_that_cost_points(belot):
    save("deal.yaml", four_jacks_pass())
    assert "South  pass" in belot("analyze", "deal.yaml", "--samples", 80).stdout
    [line] = belot("analyze", "deal.yaml", "--samples", 80, "--json").lines
    assert line["mistakes"] == [] and line["calls"][-1]["call"] == "pass"
    assert belot("view", "deal.yaml", "--analyze", "-o", "page.html").exit_code == 0
    assert "call of pass was a mistake" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("auction", ["contract: all-trumps by S", "bids: AT pass pass pass"])
def test_a_call_is_not_judged_if_it_or_its_hand_was_made_up(auction):
    hands = "hands: {S: 7C 8D 7H 8S QS}" if "contract" in auction else "hands: {S: 7C 8D}"
    [scenario] = loads(f"sketch: true\n{hands}\n{auction}")
    assert analyze_calls(replay(scenario), samples=40) == []


def test_a_run_adds_up_each_bots_losses_and_its_worst_deal_opens(belot):
    belot("match", "random", "novice", "--games", 2, "--set", "target=40", "--out", "a run.db")
    quick, flags = {"samples": 40, "bot": "expert"}, ("--samples", 40, "--bot", "expert")
    [line] = belot("analyze", "a run.db", *flags, "--json").lines
    with Run("a run.db") as run:
        games, deals = [run.game(1), run.game(2)], run.results.deals
    for side, losses in enumerate(line["losses"]):
        lost = sum(
            mark.known_cost
            for number, game in enumerate(games)
            for mark in (*analyze(game, **quick), *analyze_calls(game, **quick))
            if mark.seat.team.code == side ^ number
        )
        assert losses["overall"]["deals"] == deals
        for parts in ({"": losses["overall"]}, losses["by_contract"], losses["by_role"]):
            shares = [each["total"] * each["deals"] for each in parts.values() if each["deals"]]
            assert sum(shares) == pytest.approx(lost)
    text = belot("analyze", "a run.db", *flags).stdout
    export = shlex.split(re.search("belot (export .*?) &&", text)[1])
    assert belot(*export).exit_code == 0
    worst = line["losses"][0]["worst_deals"][0]
    assert replay(load("worst.yaml")[0]).deal.moves == (
        games[worst["game"] - 1].deals[worst["deal"] - 1].moves
    )
    assert "has no deal 99" in belot(*export, "--deal", 99).stderr


def test_each_players_mistakes_are_ranked_and_linked_to_their_cards(belot):
    belot("init")
    [line] = belot("analyze", "deal.yaml", "--samples", 100, "-o", "a.html", "--json").lines
    events, marks = replay(load("deal.yaml")[0]).events, line["mistakes"] + line["calls"]
    assert line["bot"] == "master" and "was a mistake" in Path("a.html").read_text("utf-8")
    for seat in "SENW":
        own = sorted(
            (m["rank"], -m["known_cost"]) for m in marks if m["seat"] == seat and m["rank"]
        )
        assert own == list(enumerate(sorted(cost for _rank, cost in own), 1))
    for mark in line["mistakes"]:
        linked = events[int(mark["link"].removeprefix("a.html#event="))]
        assert (linked.card, linked.trick) == (mark["card"], mark["trick"])


def test_a_run_names_each_bots_habits_and_links_their_examples_with_any_jobs(belot):
    belot("match", "random", "novice", "--games", 2, "--set", "target=40", "--out", "run.db")
    flags = "run.db", "--samples", 40, "--bot", "expert", "-o", "habits.html"
    [line] = belot("analyze", *flags, "--json").lines
    assert belot("analyze", *flags, "--json", "--jobs", 2).lines == [line]
    for losses, habits in zip(line["losses"], line["habits"], strict=True):
        costs = [habit["cost"] for habit in habits]
        assert costs == sorted(costs, reverse=True)
        assert sum(costs) == pytest.approx(losses["overall"]["total"])
        assert len({habit["lesson"] for habit in habits}) == len(habits) > 1
    text = belot("analyze", *flags).stdout
    with Run("run.db") as run:
        for number, habit in enumerate([*line["habits"][0], *line["habits"][1]], 1):
            mark, link = habit["example"]["mark"], dict(parse_qsl(habit["link"].partition("#")[2]))
            deal = run.game(habit["example"]["game"]).deals[mark["deal"] - 1]
            event = deal.events[int(link["event"])]
            move = event.card if "card" in mark else event.bid
            assert (event.seat, move) == (mark["seat"], mark.get("card") or mark["call"])
            assert int(link.get("game", 1)) == number and habit["link"] in text


# South holds all the clubs, and so takes every trick: 162 and the capot's 90, beside any bonus.
ALL_CLUBS = """
hands:
  S: 7C 8C 9C TC JC QC KC AC
  E: 7D 9D JD KD 7H 9H JH KH
  N: 8D TD QD AD 7S 9S JS KS
  W: 8H TH QH AH 8S TS QS AS
dealer: {dealer}
contract: clubs by S
tricks: {tricks}
finish: novice
"""


@pytest.mark.parametrize(
    ("dealer", "tricks", "lost"),
    [
        ("W", "7C 7D 8D 8H", []),
        ("W", "7C(silent) 7D 8D 8H", [(("quinte",), "silent", 10, True)]),
        ("W", "[7C 7D 8D 8H, KC(silent) 9D TD TH]", [(("belot",), "silent", 2, True)]),
        ("N", "8H KC 7H 7S", [(("belot",), "ruffed", 2, False)]),
    ],
)
def test_a_lost_declaration_or_belot_costs_what_it_would_have_written(belot, dealer, tricks, lost):
    Path("a.yaml").write_text(ALL_CLUBS.format(dealer=dealer, tricks=tricks))
    game = replay(load("a.yaml")[0])
    marks = analyze_bonuses(game)
    assert [(m.claims, m.reason, m.known_cost, m.is_mistake) for m in marks] == lost
    assert all(game.events[mark.seq].card == mark.card and mark.seat == "S" for mark in marks)
    flags = "analyze", "a.yaml", "--samples", 10, "--bot", "expert"
    assert len(belot(*flags, "--json").lines[0]["bonuses"]) == len(lost)
    assert all(mark.summary in belot(*flags).stdout for mark in marks)
