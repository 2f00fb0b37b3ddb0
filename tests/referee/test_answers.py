"""The referee rules as the table does."""

import json
import random

import pytest
from helpers import HANDS, RUFF, random_deal, rule_mixes, seeds, spades_by_south
from hypothesis import given, settings
from refereeing import VIEWERS, ask, exchanges, reason, state_of

from belot_table import Deal, Match, loads, replay
from belot_table.bots.outside.protocol import RequestWriter


@pytest.mark.slow
@settings(max_examples=6)
@given(seeds, rule_mixes)
def test_each_viewers_events_add_up_to_its_view_and_the_match_replays(seed, rules):
    for request, step, table in exchanges(random.Random(seed), seed=seed, rules=str(rules)):
        deal = table.deals[-1]
        if request["type"] != "move":
            heard = {name: [] for name in VIEWERS}
        for name, viewer in VIEWERS.items():
            heard[name] += step["events"][name]
            assert heard[name] == deal.view(viewer).as_json()["events"]
        assert (step["turn"], step["winner"]) == (deal.turn, table.winner)
        assert step["score"] == table.score._asdict()
    [scenario] = loads(json.dumps(ask("scenario", state=step["state"])["scenario"]))
    result = replay(scenario)
    assert result.ok and result.events == table.events
    assert reason(ask("next_deal", state=step["state"])) == "match_over"


@settings(max_examples=30)
@given(seeds, rule_mixes)
def test_a_view_is_what_a_bot_is_sent(seed, rules):
    deal = random_deal(seed, rules, seed % 38)
    for seat in "SENW":
        sent = json.loads(RequestWriter().request(deal.view(seat), 0))
        answer = ask("view", state=state_of(deal), seat=seat)
        assert (answer["view"], answer["legal"]) == (sent["view"], sent["legal"])


def test_a_view_says_what_may_be_announced():
    state = state_of(spades_by_south(rules="classic"))
    for seat, card in zip("ENW", ("AD", "7D", "JD"), strict=True):
        state = ask("move", state=state, seat=seat, move=card)["state"]
    answer = ask("view", state=state, seat="S")
    both = ["tierce", "belot"]
    assert answer["announcements"] == {"7S": ["tierce"], "JS": ["tierce"], "QS": both, "KS": both}
    assert (answer["can_lay_down"], answer["turn"]) == (False, "S")
    assert reason(ask("move", state=state, seat="S", move="7C")) == "must_trump"


def test_a_hand_of_all_the_trumps_is_laid_down_by_its_own_seat_only():
    suits = zip("SENW", "SHDC", strict=True)
    hands = {seat: [rank + suit for rank in "789TJQKA"] for seat, suit in suits}
    step = ask("new", hands=hands)
    for move in "spades pass pass pass 7S 7H 7D 7C".split():  # noqa: SIM905
        step = ask("move", state=step["state"], seat=step["turn"], move=move)
    assert ask("view", state=step["state"], seat="S")["can_lay_down"]
    assert reason(ask("move", state=step["state"], seat="N", move="lay down")) == "out_of_turn"
    end = ask("move", state=step["state"], seat="S", move="lay down")
    names = [event["event"] for event in end["events"]["spectator"]]
    assert (names[0], names[-1], end["turn"]) == ("hand_laid_down", "deal_scored", None)
    for kind, fields in ("bot", {"bot": "novice"}), ("move", {"seat": "E", "move": "lay down"}):
        assert reason(ask(kind, state=end["state"], **fields)) == "wrong_phase"
    [scenario] = loads(json.dumps(ask("scenario", state=end["state"])["scenario"]))
    assert replay(scenario).events == Match.restore(end["state"]).events
    dealt = ask("next_deal", state=end["state"], hands=HANDS)
    assert dealt["events"]["S"][1]["cards"] == HANDS["S"].split()[:5]


def test_a_match_starts_as_it_is_asked_to():
    rules = {"profile": "classic", "target": 101}
    step = ask("new", rules=rules, dealer="S", score={"EW": 40}, hanging=8, seed=None, hands=None)
    view = ask("view", state=step["state"], seat=None)["view"]
    assert (step["turn"], step["score"], view["hanging"]) == ("E", {"NS": 0, "EW": 40}, 8)
    assert (view["rules"]["target"], view["rules"]["belot_on_ruff"]) == (101, "counts")
    assert reason(ask("next_deal", state=step["state"])) == "wrong_phase"
    [scenario] = loads(json.dumps(ask("scenario", state=step["state"])["scenario"]))
    again = replay(scenario).match
    assert (again.score, again.hanging, again.rules.target) == ((0, 40), 8, 101)


def test_a_seed_that_javascript_may_have_rounded_must_come_as_text():
    seed = 2**53 + 1
    assert "as text" in ask("new", seed=seed - 1)["error"]["message"]
    assert reason(ask("new", seed=float(seed))) == "bad_request"
    dealt = Match.restore(ask("new", seed=str(seed))["state"]).deals[0].dealt
    assert dealt == Deal(seed=seed).dealt != Deal(seed=seed - 1).dealt


def test_a_match_that_python_saved_before_its_first_deal_needs_one():
    state = Match(seed=3).snapshot()
    assert reason(ask("view", state=state, seat="S")) == "wrong_phase"
    assert ask("next_deal", state=state) == ask("new", seed=3)


def test_a_seat_can_not_move_for_another():
    state = ask("new", seed=1)["state"]
    assert reason(ask("move", state=state, seat="E", move="pass")) == "out_of_turn"
    assert reason(ask("move", state=state, seat="E", move="S:pass")) == "bad_move"


@pytest.mark.parametrize("name", ["bot.py:Bot", "os:system", "cmd:true", "clb", "club:effort=x"])
def test_only_a_built_in_bot_is_asked(name):
    assert reason(ask("bot", state=ask("new")["state"], bot=name)) == "unknown_bot"


def test_a_bots_own_seed_varies_its_play():
    state = state_of(spades_by_south())
    moves = {ask("bot", state=state, bot="random", seed=seed)["move"] for seed in range(20)}
    assert len(moves) > 1 and moves <= set(HANDS["E"].split())


def test_a_request_and_a_state_that_have_been_through_gson_are_taken():
    def through_gson(data):
        return json.loads(json.dumps(data), parse_int=float)

    start = {"seed": 7, "rules": {"target": 101}, "score": {"NS": 10, "EW": 0}, "hanging": 8}
    step = ask("new", **start)
    assert "error" not in step and ask("new", **through_gson(start)) == step
    move = {"state": step["state"], "seat": "S", "move": "hearts"}
    assert "error" not in ask("move", **move)
    assert ask("move", **through_gson(move)) == ask("move", **move)
    assert reason(ask("new", seed=7.5)) == "bad_request"


def test_why_gives_the_rulings_and_the_sum_and_a_view_the_earlier_rows():
    deal = replay(loads(RUFF)[0]).deal
    assert ask("why", state=state_of(deal), seat="S")["sum"] == []
    while deal.turn:
        deal.push(deal.legal_moves[0])
    state = ask("next_deal", state=state_of(deal))["state"]
    for_south, for_east = (ask("why", state=state, seat=seat, deal=1) for seat in "SE")
    lost = next(ruling for ruling in for_south["rulings"] if ruling["topic"] == "belot")
    assert lost["ruling"] == "South's belot in spades is lost."
    assert lost["causes"][-1] == "A ruff loses the belot." and lost not in for_east["rulings"]
    items = {row["item"]: row["points"] for row in for_east["sum"]}
    assert sum(items["cards"].values()) == 152 and items["declarations"] == {"NS": 20, "EW": 0}
    [row] = ask("view", state=state, seat=None)["rows"]
    assert (row["contract"], row["declarer"], row["points"]) == ("spades", "S", items["points"])
    assert ask("why", state=state, seat=None) == {"deal": 2, "rulings": [], "sum": []}
    assert reason(ask("why", state=state, seat="S", deal=3)) == "bad_request"


def test_the_first_dealer_is_drawn_on_request_and_a_seed_repeats_the_draw():
    def dealer(**fields):
        return ask("new", dealer="random", **fields)["events"]["spectator"][0]["dealer"]

    assert {dealer(seed=seed) for seed in range(40)} == {dealer() for _ in range(80)} == {*"SENW"}
    assert {dealer(seed=7) for _ in range(9)} == {dealer(seed=7)}
    assert reason(ask("new", dealer="anyone")) == "bad_request"
