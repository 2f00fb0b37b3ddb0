import pytest
from helpers import HANDS, deal_with, played, random_deal, repeatable, rule_mixes, seeds
from hypothesis import given

from belot_table.arena import play_match
from belot_table.bots import BotError, choose, load_bot


def move_of(name, deal):
    return choose(load_bot(name), deal)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["club", "expert", "master"])
@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("JC JD JH JS 7C", "all-trumps"),
        ("JH 9H AH 7H 8S", "hearts"),
        ("AC AD AH TH 7S", "no-trumps"),
        ("7C 8D QH 7S 8S", "pass"),
    ],
)
def test_a_plain_hand_gets_its_natural_call(name, hand, call):
    assert move_of(name, deal_with(hand)) == call


def test_a_big_declaration_turns_club_from_no_trumps():
    deal = deal_with("AC AD AH AS TS")
    assert move_of("club:without=declarations", deal) == "no-trumps"
    assert move_of("club", deal) in ("clubs", "diamonds", "hearts", "spades", "all-trumps")


def test_club_doubles_with_a_four_but_not_in_no_trumps():
    hand = "QC QD QH QS 7C"
    assert move_of("club", deal_with(hand, "all-trumps", dealer="N")) == "contra"
    assert move_of("club", deal_with(hand, "no-trumps", dealer="N")) != "contra"


def test_club_ruffs_with_another_card_to_keep_its_belot():
    hands = HANDS | {"S": "KS QS JS 7H AC 7C 9C AH", "E": "AD TD 8D 8S 8C JC 7S KH"}
    assert (
        move_of("club", played(hands, "pass pass pass spades pass pass pass AD 7D JD", dealer="S"))
        == "JS"
    )


@pytest.mark.slow
@given(seeds, rule_mixes)
def test_club_loses_a_belot_only_when_every_legal_card_does(seed, rules):
    def loses(card):
        return any(event.event == "belot_lost" for event in deal.fork().play(card))

    deal = random_deal(seed, rules, talk=0)
    while deal.contract:
        deal.undo()
        if deal.contract and loses(move_of("club", deal)):
            assert all(map(loses, deal.legal_moves))


def test_club_draws_trumps_with_its_master():
    assert move_of("club", played(HANDS, "spades pass pass pass")) == "JS"


def test_club_cashes_a_master_in_no_trumps():
    deal = deal_with("AC TC KC 7D 8D 7H 8H 7S", "no-trumps pass pass pass")
    assert move_of("club", deal) in ("AC", "TC", "KC")


def test_club_feeds_its_partners_trick_and_starves_the_opponents():
    hands = {
        "S": "TC 7H 8H 9H 7S 8S 9S JS",
        "E": "7D 8D 9D TD 7C 8C TH TS",
        "N": "AD JD 9C JC QC JH QH QS",
        "W": "KD QD KC AC KH AH KS AS",
    }
    auction = "no-trumps pass pass pass"
    assert move_of("club", played(hands, auction, "8D AD QD", dealer="S")) == "TC"
    swapped = hands | {"N": hands["W"], "W": hands["N"]}
    assert move_of("club", played(swapped, auction, "8D QD AD", dealer="S")) != "TC"


@pytest.mark.slow
def test_each_bot_beats_the_one_below_it():
    assert play_match("club", "novice", games=4000).interval[0] > 0.9
    assert play_match("expert", "club", games=60).interval[0] > 0.6


@pytest.mark.slow
def test_expert_repeats_for_a_seed():
    first, second = (play_match("expert", "club", games=6, seed=5) for _ in range(2))
    assert repeatable(first) == repeatable(second)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("expert:efort=2", "did you mean effort"),
        ("expert:effort=1001", "0 to 1000"),
        ("club:without=gaurds", "did you mean guards"),
        ("novice:effort=2", "no settings"),
    ],
)
def test_a_wrong_setting_is_named(name, message):
    with pytest.raises(BotError, match=message):
        load_bot(name)
