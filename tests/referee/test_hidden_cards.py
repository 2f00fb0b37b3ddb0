"""No answer that may go to a seat changes when the cards that it can't see lie elsewhere."""

import json
import random
import re
from itertools import islice

import pytest
from helpers import (
    DECK,
    random_deal,
    random_move,
    rule_mixes,
    seeds,
    spades_by_south,
    with_other_hidden_cards,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from refereeing import VIEWERS, ask, reason, state_of

from belot_table import Bid, HouseRule

CARD = re.compile(r"\b[789TJQKA][CDHS]\b")


def told(state, name, tries):
    """All that the viewer gets by looking, and by trying these moves."""
    seat = VIEWERS[name]
    answers = [ask("view", state=state, seat=seat), ask("next_deal", state=state).get("error")]
    answers.append(ask("why", state=state, seat=seat))
    for move in tries if seat else ():
        answer = ask("move", state=state, seat=seat, move=move)
        answers.append(answer.get("error", "accepted"))
    return answers


@pytest.mark.slow
@settings(max_examples=60)
@given(seeds, rule_mixes, st.integers(0, 38), st.sampled_from([*VIEWERS]))
def test_views_and_refusals_tell_nothing_of_another_hand(seed, rules, moves, name):
    deal, chance = random_deal(seed, rules, moves), random.Random(seed)
    tries = ["lay down", "pass", chance.choice([*Bid]), *chance.sample(DECK, 5)]
    tries += [*deal.legal_moves[:2], f"{deal.turn}:{chance.choice(DECK)}"]
    own = told(state_of(deal), name, tries)
    for twin in islice(with_other_hidden_cards(deal, VIEWERS[name], chance), 2):
        assert told(state_of(twin), name, tries) == own


@settings(max_examples=30)
@given(seeds, rule_mixes, st.integers(0, 38))
def test_a_step_names_no_card_that_its_viewer_has_not_seen(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    assume(deal.turn)
    move = random_move(deal, random.Random(seed), talk=0.5)
    step = ask("move", state=state_of(deal), seat=deal.turn, move=move)
    deal.push(move)
    comparisons = [event for event in deal.events if event.event == "declarations_compared"]
    shown = {card for each in comparisons for one in each.declarations for card in one.cards}
    for name, events in step["events"].items():
        hidden = {
            card
            for seat, cards in deal.dealt.items()
            for card in cards
            if (card in deal.hands[seat] and seat != name)
            or (not deal.contract and card in cards[5:])
        }
        assert not set(CARD.findall(json.dumps(events))) & hidden - shown
        secrets = ("cards_dealt", "belot_lost", "claim_refused", "declaration_withheld")
        assert all(event["seat"] == name for event in events if event["event"] in secrets)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "novice", "club", "expert", "master"])
@settings(max_examples=12)
@given(seeds, st.integers(0, 36))
def test_a_bots_move_follows_from_its_seats_view_alone(bot, seed, moves):
    """Each state here also has a key of its own."""
    deal = random_deal(seed, moves=moves)
    assume(deal.turn)
    answer = ask("bot", state=state_of(deal), bot=bot)
    assert answer["seat"] == deal.turn and answer["move"] in deal.legal_moves
    for twin in (deal, *islice(with_other_hidden_cards(deal, deal.turn, random.Random(seed)), 2)):
        assert ask("bot", state=state_of(twin), bot=bot) == answer


@settings(max_examples=20)
@given(seeds, rule_mixes, st.sampled_from([*VIEWERS]))
def test_why_tells_a_seat_of_no_other_seats_lost_bonus_or_refused_claim(seed, rules, name):
    deal = random_deal(seed, rules)
    answer = ask("why", state=state_of(deal), seat=VIEWERS[name])
    secrets = ("belot_lost", "declaration_withheld", "claim_refused")
    own = [event for event in deal.events if event.event in secrets and event.seat == name]
    told = re.findall(
        r"is lost\.|does not score\.|is refused\.",
        json.dumps([r["ruling"] for r in answer["rulings"]]),
    )
    assert len(told) == len(own)


def test_a_call_during_the_play_does_not_list_the_leaders_cards():
    answer = ask("move", state=state_of(spades_by_south()), seat="W", move="pass")
    assert reason(answer) == "wrong_phase" and not CARD.search(json.dumps(answer))


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": "spades;pass;pass;pass;7C"},
        {"moves": "spades;pass;pass;pass;pass"},
        {"hands": dict.fromkeys("SENW", "7C")},
        {"hands": dict.fromkeys("SENW", "")},
        {"hands": dict.fromkeys("SENW", "7C8C")},
    ],
)
def test_the_refusal_of_a_damaged_state_names_no_card(damage, caplog):
    state = state_of(spades_by_south())
    state["deals"][0] |= damage
    answer = ask("view", state=state, seat="W")
    assert reason(answer) == "bad_state" and not CARD.search(json.dumps(answer))
    assert answer["error"]["message"] in caplog.text


def test_a_state_that_comes_as_text_is_not_quoted():
    answer = ask("view", state=json.dumps(ask("new")["state"]["deals"][0]["hands"]), seat="W")
    assert answer["error"] == {"reason": "bad_request", "message": "`state` must be an object"}


def test_a_house_rules_error_keeps_the_next_hand_from_the_seat_that_moved(caplog):
    class NothingIsLegal(HouseRule):
        def legal_cards(self, view):
            return []

    step = ask("new", (NothingIsLegal,))
    for call in ("spades", "pass", "pass", "pass"):
        step = ask("move", (NothingIsLegal,), state=step["state"], seat=step["turn"], move=call)
    assert reason(step) == "house_rule_failed" and not CARD.search(json.dumps(step))
    assert "NothingIsLegal.legal_cards returned" in caplog.text
