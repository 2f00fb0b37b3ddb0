"""What a screen needs of a view: its JSON, what may be said, and a spectator's."""

import json
import random

from helpers import (
    lumpy_hands,
    random_deal,
    random_move,
    rule_mixes,
    seeds,
    with_other_hidden_cards,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from belot_table import Claim, Match, Move
from belot_table.bots.outside.protocol import RequestWriter


@settings(max_examples=15)
@given(seeds, rule_mixes)
def test_a_view_says_what_each_card_would_announce(seed, rules):
    chance = random.Random(seed)
    deal = Match(rules=rules).next_deal(lumpy_hands(chance))
    while deal.turn:
        view = deal.view(deal.turn)
        assert list(view.announcements) == (list(view.legal_moves) if view.contract else [])
        for card, words in view.announcements.items():
            events = deal.fork().push(card)
            said = [getattr(e, "kind", Claim.BELOT) for e in events if "announced" in e.event]
            assert tuple(said) == words and deal.fork().push(Move(card, words)) == events
        deal.push(random_move(deal, chance))


@settings(max_examples=30)
@given(seeds, rule_mixes, st.integers(0, 40), st.sampled_from("SENW"))
def test_a_views_json_is_what_the_bot_protocol_sends(seed, rules, moves, seat):
    view = random_deal(seed, rules, moves).view(seat)
    assert view.as_json() == json.loads(RequestWriter().request(view, 0))["view"]


@settings(max_examples=30)
@given(seeds, rule_mixes, st.integers(0, 45))
def test_a_spectator_sees_just_what_all_four_seats_see(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    view = deal.view(None)
    assert (view.seat, view.hand, view.legal_moves) == (None, (), ())
    assert (view.announcements, view.can_lay_down, view.as_json()["seat"]) == ({}, False, None)
    assert view.events == tuple(e for e in deal.view("S").events if e in deal.view("E").events)


@settings(max_examples=30)
@given(seeds, rule_mixes, st.integers(0, 36), st.sampled_from("SENW"))
def test_nothing_on_a_screen_depends_on_hidden_cards(seed, rules, moves, seat):
    def screen(deal):
        view = deal.view(seat)
        return view.as_json(), view.announcements, view.can_lay_down, deal.view(None).as_json()

    deal = random_deal(seed, rules, moves)
    for twin in with_other_hidden_cards(deal, seat, random.Random(seed)):
        assert screen(twin) == screen(deal)
