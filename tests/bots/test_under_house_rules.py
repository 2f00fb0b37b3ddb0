import json
import random

import pytest
from helpers import rule_mixes, run_belot, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from belot_table import Bid, Deal, HouseRule
from belot_table.bots import choose, knowledge, load_bot, sample_deals
from belot_table.bots.outside.protocol import RequestWriter


class Whims(HouseRule):
    """Forbids usual moves, passes too, and allows others."""

    def legal_calls(self, view):
        if len(view.bids) > 5:
            return ["pass"]
        return random.Random(str(view.hand)).sample(sorted({*view.legal_moves, *list(Bid)[:7]}), 2)

    def legal_cards(self, view):
        return view.hand[-3:]


def whimsical(seed, rules, moves):
    deal, chance = Deal(seed=seed, rules=rules, house_rules=[Whims]), random.Random(seed)
    while deal.turn and len(deal.moves) < moves:
        deal.push(chance.choice(deal.legal_moves))
    return deal


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "novice", "club", "expert", "master"])
@settings(max_examples=12)
@given(seeds, rule_mixes, st.sampled_from([(), (Whims,)]))
def test_a_built_in_bot_stays_legal(name, seed, rules, house_rules):
    deal, bot = Deal(seed=seed, rules=rules, house_rules=house_rules), load_bot(name, seed=seed)
    while deal.turn:
        move = choose(bot, deal)
        assert move in deal.legal_moves
        deal.push(move)


def test_club_names_no_contract_over_a_contra_that_closes_the_bidding():
    for seed in range(60):
        deal = Deal(seed=seed, rules="overcall_contra=false")
        deal.bid("clubs")
        deal.bid("contra")
        assert choose(load_bot("club"), deal) in ("pass", "recontra")


@pytest.mark.slow
@settings(max_examples=60)
@given(seeds, rule_mixes, st.integers(0, 36))
def test_the_true_deal_stays_possible_and_samples_reach_the_position(seed, rules, moves):
    deal = whimsical(seed, rules, moves)
    view = deal.view(deal.turn or "S")
    known = knowledge(view)
    assert all(set(hand) <= set(known.possible[seat]) for seat, hand in deal.hands.items())
    for sample in sample_deals(view, 1) + sample_deals(view, 1, house_rules=[Whims]):
        assert (sample.trick, sample.legal_moves) == (deal.trick, deal.legal_moves)


@pytest.mark.slow
@settings(max_examples=20)
@given(seeds, st.integers(0, 5) | st.integers(10, 30))
def test_a_served_bot_is_told_and_moves_as_at_the_table(seed, moves):
    deal = whimsical(seed, "capot_cancels_contra=wholly", moves)
    if deal.turn:
        request = RequestWriter().request(deal.view(deal.turn), seed)
        told = json.loads(request)["view"]
        assert (told["house_rules"], told["usual_duties"]) == (["Whims"], False)
        answer = json.loads(run_belot("bot", "club", input=request).stdout)
        assert answer == {"move": choose(load_bot("club", seed=seed), deal)}


def test_a_request_without_the_later_keys_is_served():
    deal = Deal(seed=3)
    request = json.loads(RequestWriter().request(deal.view(deal.turn), 0))
    del request["view"]["house_rules"], request["view"]["usual_duties"]
    request["view"]["rules"] = {"belot_on_ruff": "lost", "target": 151}
    answer = json.loads(run_belot("bot", "club", input=json.dumps(request)).stdout)
    assert answer == {"move": choose(load_bot("club"), deal)}


@pytest.mark.slow
def test_the_environment_plays_under_it():
    from belot_table.rl import env

    table = env(house_rules=[Whims])
    table.reset(seed=1)
    for _ in table.agent_iter():
        seen, _, over, *_ = table.last()
        assert over or seen["action_mask"].sum() <= 3
        table.step(None if over else int(seen["action_mask"].argmax()))
    assert table.unwrapped.deal.result
