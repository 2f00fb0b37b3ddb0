import random

import pytest
from helpers import DECK, named, random_deal, rule_mixes, seeds, with_other_hidden_cards
from hypothesis import assume, given
from hypothesis import strategies as st

from belot_table import Bid, IllegalMove, Match, Rules, dumps, loads, replay
from belot_table.bots import choose, load_bot

pytestmark = pytest.mark.slow

lengths = st.integers(0, 45)


def state(deal):
    return deal.phase, deal.turn, deal.hands, deal.events, deal.moves, [*map(deal.view, "SENW")]


@given(seeds, rule_mixes, lengths)
def test_cards_are_conserved(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    played = [event.card for event in named(deal.events, "card_played")]
    held = [card for hand in deal.hands.values() for card in hand]
    undealt = [] if deal.contract else [card for hand in deal.dealt.values() for card in hand[5:]]
    assert sorted(played + held + undealt) == sorted(DECK)


@given(seeds, rule_mixes)
def test_totals_add_up(seed, rules):
    deal = random_deal(seed, rules)
    assume(deal.contract)
    result, contract = deal.result, deal.contract
    capot = len({event.seat.team for event in named(deal.events, "trick_won")}) == 1
    no_trumps = contract.contract == "no-trumps"
    base = {"no-trumps": 260, "all-trumps": 258}.get(contract.contract, 162)
    for_capot = capot * (180 if no_trumps and rules.no_trumps_doubles_capot else 90)
    bonuses = sum(result.declarations) + sum(result.belots)
    assert sum(result.raw) == base + for_capot + bonuses
    assert sum(result.belots) == 20 * len(named(deal.events, "belot_announced"))
    assert len(named(deal.events, "declarations_compared")) == (contract.contract != "no-trumps")

    undoubled = result.outcome == "hanging" and rules.doubled_tie == "undoubled"
    times = 1 if undoubled or (capot and rules.capot_cancels_contra) else contract.multiplier
    pot = round(base * times / 10) if rules.round_after_contra else round(base / 10) * times
    pot += bonuses // 10 * (times if rules.contra_multiplies_declarations else 1)
    pot += for_capot // 10 * (times if rules.contra_multiplies_capot else 1)
    # Two totals that each go to the nearest ten may gain or lose a point between them.
    slack = rules.rounding == "nearest" and times == 1 and result.outcome != "inside"
    assert abs(sum(result.points) + result.hanging - pot - deal.hanging) <= slack
    assert result.score == (deal.score.NS + result.points.NS, deal.score.EW + result.points.EW)


@given(seeds, rule_mixes, lengths)
def test_undo_is_exact(seed, rules, moves):
    # Each undo plays the deal again, so many in a row would cost much and show no more.
    deal, earlier = random_deal(seed, rules, moves + 5), random_deal(seed, rules, moves)
    while len(deal.moves) > len(earlier.moves):
        deal.undo()
    assert state(deal) == state(earlier)


@given(seeds, rule_mixes, lengths)
def test_a_fork_is_exact_and_independent(seed, rules, moves):
    deal, whole = random_deal(seed, rules, moves), random_deal(seed, rules)
    before, twin = state(deal), deal.fork()
    for each in (twin, deal):
        assert state(each) == before
        for move in whole.moves[moves:]:
            each.push(move)
        assert state(each) == state(whole)


@given(seeds, rule_mixes, lengths)
def test_a_move_is_either_listed_or_refused_without_a_trace(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    before = state(deal)
    for move in [*DECK, *Bid]:
        assert (deal.why_illegal(move) is None) == (move in deal.legal_moves)
        if move not in deal.legal_moves:
            try:
                deal.push(move)
            except IllegalMove as refused:
                assert refused.legal == deal.legal_moves
    assert state(deal) == before


@given(seeds, rule_mixes, lengths)
def test_write_then_replay_is_the_identity(seed, rules, moves):
    deal = random_deal(seed, rules, moves)
    (scenario,) = loads(dumps(deal))
    result = replay(scenario)
    assert result.ok and result.events == deal.events
    assert loads(dumps(scenario)) == [scenario]


@given(seeds, rule_mixes)
def test_a_whole_match_replays_to_the_same_events(seed, rules):
    match, bot = Match(seed=seed, rules=rules.replace(target=40)), load_bot("random", seed=seed)
    while not match.winner:
        deal = match.next_deal()
        while deal.turn:
            deal.push(choose(bot, deal))
    result = replay(loads(dumps(match))[0])
    assert result.ok and result.events == match.events


@given(rule_mixes)
def test_rules_read_back_from_their_text(rules):
    assert Rules.parse(str(rules)) == rules


@given(seeds, rule_mixes, st.integers(0, 38), st.sampled_from("SENW"))
def test_a_view_before_the_comparison_does_not_depend_on_hidden_cards(seed, rules, moves, seat):
    deal, chance = random_deal(seed, rules, moves), random.Random(seed)
    while named(deal.events, "declarations_compared"):
        deal.undo()
    for twin in with_other_hidden_cards(deal, seat, chance):
        assert twin.view(seat) == deal.view(seat)
