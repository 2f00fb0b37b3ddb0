"""House rules that take a tracker's place, and words with no card."""

import json
import random
from pathlib import Path

import pytest
from attrs import frozen
from helpers import EXAMPLES, HANDS, lumpy_hands, random_move, rule_mixes, seeds, spades_by_south
from hypothesis import given
from refereeing import ask, reason

from belot_table import (
    BelotAnnounced,
    BelotError,
    BelotLost,
    BelotTracker,
    BonusAwarded,
    Deal,
    DeclarationAnnounced,
    DeclarationsCompared,
    DeclarationTracker,
    Event,
    IllegalMove,
    Listener,
    Match,
    NotationError,
    TrickWon,
    event_records,
    load,
    loads,
    replay,
)
from belot_table.bots import choose, load_bot
from belot_table.debug import explain
from belot_table.examples.house_rules import (
    BelotWithSecondCard,
    BoastingAnnuls,
    LateDeclarations,
    Rebelot,
    SameDealerAfterPass,
)
from belot_table.kernel import solve
from belot_table.render import html_page

# In HANDS, South holds the belot and a tierce to the king in spades, and West a tierce to the ten.
TIMING_RULES = [LateDeclarations, BoastingAnnuls, BelotWithSecondCard, Rebelot]


def played(moves, *house_rules, **options):
    deal = spades_by_south(house_rules=house_rules, **options)
    for move in moves.replace(" to ", "_to_").split():
        deal.push(move.replace("_", " "))
    return deal


def named(deal, name):
    return [event for event in deal.events if event.event == name]


def test_words_alone_are_refused_in_secret_by_both_profiles():
    for rules in ("arena", "classic"):
        deal = played("AD", rules=rules)
        refusals = deal.say("W", "tierce + belot")
        assert [(event.claim, event.reason) for event in refusals] == [
            ("tierce", "no_card"),
            ("belot", "no_card"),
        ]
        assert deal.turn == "N" and deal.view("S").events == played("AD").view("S").events


def test_words_are_a_move_that_is_saved_and_undone():
    match = Match(dealer="S", house_rules=[LateDeclarations])
    deal = match.next_deal(HANDS)
    for move in played("AD 7D JD(silent) W:(tierce_to_10)").moves:
        deal.push(str(move))
    restored = Match.restore(match.snapshot(), house_rules=[LateDeclarations])
    assert restored.events == deal.events == deal.fork().events
    assert deal.events[-1] == DeclarationAnnounced(1, "W", "tierce")
    assert str(deal.undo()) == "W:(tierce to T)"
    assert not named(deal, "declaration_announced")


def test_words_are_refused_in_the_auction_and_after_eight_times():
    with pytest.raises(IllegalMove, match="auction is not over"):
        Deal(seed=1).say("S", "tierce")
    deal = played("S:(belot) " * 8)
    assert deal.why_illegal("S:(belot)").reason == "too_many_words"
    assert deal.why_illegal("N:(belot)") is None
    with pytest.raises(NotationError, match="nothing is said"):
        deal.say("N", " ")


def test_a_declaration_is_never_announced_twice():
    deal = played("AD 7D JD(tierce) W:(tierce) 7S(silent)", LateDeclarations)
    assert named(deal, "declarations_compared")[0].points == (0, 20)


def test_a_late_four_cannot_share_a_card_where_the_rules_forbid_it():
    hands = {
        "S": "JC JD JH JS TS QS 7C 7D",
        "E": "8C TC KC 8D TD KD 7H 7S",
        "N": "9C QC AC 9D QD AD 8H 8S",
        "W": "9H TH QH KH AH 9S KS AS",
    }
    deal = Deal(hands, rules="arena,shared_cards=false", house_rules=[LateDeclarations])
    for move in ("clubs", "pass", "pass", "pass", "7D(tierce)"):
        deal.push(move)
    assert [event.reason for event in deal.say("S", "four")] == ["shared_card"]


def test_a_subclass_may_hear_the_cards_for_itself():
    class AtTheQueen(BelotTracker):
        def on_card_played(self, event):
            if event.card == "QS":
                yield BelotAnnounced(event.trick, event.seat, event.card.suit)
            if event.card == "KH":
                yield BelotLost(event.trick, event.seat, "hearts", "ruffed")

    deal = played("AD 7D JD KS QS 8S AS 9S", AtTheQueen)
    while deal.turn:
        deal.play(deal.legal_moves[0])
    assert deal.result.belots == (20, 0)
    [ruling, _lost] = [item for item in explain(deal) if item.topic == "belot"]
    assert "Q♠, in trick 2" in str(ruling) and "AtTheQueen" in str(ruling)
    assert "AtTheQueen" in html_page(deal)


def test_an_announcement_of_a_subclass_is_compared_with_its_cards():
    class OnlyWest(DeclarationTracker):
        def on_card_played(self, event):
            if event.card == "JD":
                yield DeclarationAnnounced(1, "W", "tierce")

    [compared] = named(played("AD 7D JD 7S", OnlyWest), "declarations_compared")
    assert compared.points == (0, 20) and compared.declarations[0].cards == ("8H", "9H", "TH")


def test_a_subclass_may_give_the_comparison_itself():
    class WestWins(DeclarationTracker):
        def on_trick_won(self, event):
            shown = {"seat": "W", "kind": "tierce", "cards": ["8H", "9H", "TH"], "counts": True}
            if event.trick == 1:
                yield DeclarationsCompared(1, [shown], {"NS": 0, "EW": 20}, ["unopposed"])

    deal = played("AD 7D JD 7S", WestWins)
    [compared] = named(deal, "declarations_compared")
    assert compared.points == (0, 20) and "WestWins" in str(explain(deal)[-1])


def test_a_subclass_decides_which_declaration_wins_and_when():
    class EarlierWinsAfterTwoTricks(DeclarationTracker):
        def stronger(self, earlier, later):
            return earlier

        def compares_after(self, trick):
            return trick == 2

    deal = played("AD 7D JD 7S AC 8C KC QC", EarlierWinsAfterTwoTricks)
    [compared] = named(deal, "declarations_compared")
    assert (compared.trick, compared.points, compared.decided_by) == (2, (0, 20), ("house_rule",))
    assert "top card" not in str(explain(deal)[-1])


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (BelotAnnounced(1, "S", "spades"), "subclass BelotTracker"),
        (DeclarationAnnounced(1, "S", "tierce"), "subclass DeclarationTracker"),
        (TrickWon(1, "S", 100), "subclass HouseRule"),
    ],
)
def test_a_plain_listener_is_told_which_class_to_subclass(answer, advice):
    class Meddler(Listener):
        def on_card_played(self, event):
            yield answer

    deal = played("", Meddler)
    with pytest.raises(BelotError, match=advice):
        deal.play("AD")
    assert deal.events == played("").events


def test_two_rules_cannot_take_one_place_but_may_be_joined():
    with pytest.raises(BelotError, match=r"class Both\(LateDeclarations, BoastingAnnuls\)"):
        played("", LateDeclarations, BoastingAnnuls)

    class Both(LateDeclarations, BoastingAnnuls):
        pass

    deal = played("AD 7D JD(silent) W:(tierce) 7S(tierce_to_K)", Both)
    assert named(deal, "declarations_compared")[0].points == (0, 20)


def test_a_subclass_of_a_bonus_is_scored_as_one():
    @frozen
    class Tip(BonusAwarded):
        pass

    class Tipper(Listener):
        def on_contract_set(self, event):
            yield Tip("E", 10, "a tip")

    deal = played("", Tipper)
    while deal.turn:
        deal.play(deal.legal_moves[0])
    assert deal.result.cause.house == (0, 10)


def test_a_secret_event_of_ones_own_is_explained_to_its_seat_alone():
    @frozen
    class Winked(Event):
        secret = True
        seat: str

    class Winks(Listener):
        def on_spoken(self, event):
            yield Winked(event.seat)

    [ruling] = explain(played("N:(silent)", Winks))
    assert ruling.seen_by == ("N",) and "winked seat=N" in ruling.ruling


def test_bonuses_are_printed_under_their_own_trick(belot):
    Path("rule.py").write_text(
        "from belot_table import *\n"
        "class First(Listener):\n"
        "    def on_trick_won(self, event):\n"
        "        if event.trick == 1:\n"
        "            yield BonusAwarded(event.seat, 10, 'the first trick')\n"
    )
    deal = "{sketch: true, contract: hearts by S, tricks: [AC 7C 8C 9C, AD 7D 8D 9D]}"
    text = belot("replay", "-", "--house-rule", "rule.py:First", input=deal).stdout
    assert text.index("Trick 1") < text.index("the first trick") < text.index("Trick 2")


BROKEN = """\
from belot_table import BelotTracker


class Broken(BelotTracker):
    def settles(self, plays):
        return plays[1].trick > 1
"""


def test_an_error_names_its_line_event_and_card_and_can_be_repeated(belot):
    Path("rule.py").write_text(BROKEN)
    with pytest.raises(BelotError) as raised:
        played("AD 7D JD KS", "rule.py:Broken")
    for part in ("Broken.settles", "IndexError", "rule.py:6", "card_played", "KS, in trick 1"):
        assert part in str(raised.value)
    assert "AS" not in str(raised.value)  # only the note shows the hands
    scenario = raised.value.__notes__[-1].splitlines()[-1]
    again = belot("replay", "-", "--house-rule", "rule.py:Broken", input=scenario)
    assert again.exit_code == 2 and str(raised.value) in again.stderr and scenario in again.stderr


def test_the_same_seat_deals_again_in_a_match_and_after_a_restore():
    match = Match(seed=1, house_rules=[SameDealerAfterPass])
    deal = match.next_deal()
    for _ in range(4):
        deal.bid("pass")
    match = Match.restore(match.snapshot(), house_rules=[SameDealerAfterPass])
    deal, bot = match.next_deal(), load_bot("random")
    deal.bid("hearts")
    while deal.turn:
        deal.push(choose(bot, deal))
    assert (deal.dealer, match.next_deal().dealer) == ("W", "S")


def test_the_referee_takes_words_from_any_seat():
    rules = (LateDeclarations,)
    step = ask("new", rules, dealer="S", hands=HANDS)
    assert (
        reason(ask("move", rules, state=step["state"], seat="W", move="(tierce)")) == "wrong_phase"
    )
    for move in played("AD 7D JD(silent)").moves:
        step = ask("move", rules, state=step["state"], seat=step["turn"], move=str(move))
    wrong = ask("move", rules, state=step["state"], seat="W", move="(quinte)")
    assert [viewer for viewer, events in wrong["events"].items() if events] == ["W"]
    step = ask("move", rules, state=wrong["state"], seat="W", move="(tierce)")
    assert step["turn"] == "S" and step["events"]["N"][0]["event"] == "declaration_announced"


def test_a_view_offers_what_a_timing_rule_may_still_take():
    deal = played("AD 7D JD KS", BelotWithSecondCard)
    assert deal.view("S").announcements["QS"] == ("belot",)
    assert played("AD 7D JD KS").view("S").announcements["QS"] == ()


def test_a_hand_is_not_laid_down_while_a_house_rule_may_decide_anothers_belot():
    text = """
    {sketch: true, contract: hearts by S, hands: {S: JH 9H AH TH 8H 7H AC AD},
     tricks: [AC 7C 8C 9C, lay down]}"""
    [scenario] = loads(text)
    assert replay(scenario, house_rules=[LateDeclarations]).illegal is None
    assert replay(scenario, house_rules=[Rebelot]).illegal.reason == "house_rule"


def test_a_silent_claimer_loses_the_belot_whichever_card_settles_it():
    text = """
    {sketch: true, contract: hearts by S, hands: {S: JH 9H AH TH KH QH AC AD},
     tricks: [AC 7C 8C 9C, lay down(silent)]}"""
    assert replay(*loads(text), house_rules=[BelotWithSecondCard]).deal.result.belots == (0, 0)


def test_the_solver_says_that_it_cannot_follow_a_timing_rule():
    with pytest.raises(BelotError, match="can't follow the house rule Rebelot"):
        solve(played("AD", Rebelot))


def talkative_deal(seed, rules, house_rules):
    chance = random.Random(seed)
    deal = Deal(lumpy_hands(chance), rules=rules, house_rules=house_rules)
    deal.bid(chance.choice(["hearts", "all-trumps", "no-trumps"]))
    while deal.turn:
        words = f"{chance.choice('SENW')}:({chance.choice(['tierce', 'quarte', 'four', 'belot'])})"
        if chance.random() < 0.3 and not deal.why_illegal(words):
            deal.push(words)
        deal.push(random_move(deal, chance, talk=0.4))
    return deal


@given(seeds, rule_mixes)
def test_a_subclass_that_overrides_nothing_changes_nothing(seed, rules):
    same = [type("Same", (BelotTracker,), {}), type("Alike", (DeclarationTracker,), {})]
    assert talkative_deal(seed, rules, same).events == talkative_deal(seed, rules, []).events


@given(seeds, rule_mixes)
def test_under_each_timing_rule_a_belot_is_settled_once_and_no_declaration_is_doubled(seed, rules):
    rule = TIMING_RULES[seed % len(TIMING_RULES)]
    deal = talkative_deal(seed, rules, [rule])
    trumps = {"all-trumps": "CDHS", "hearts": "H", "no-trumps": ""}.get(deal.contract.contract)
    if trumps is None:  # somebody bid higher
        trumps = deal.contract.contract[0].upper()
    held = [
        (seat, suit)
        for seat, hand in deal.dealt.items()
        for suit in trumps
        if {f"K{suit}", f"Q{suit}"} <= set(hand)
    ]
    settled = named(deal, "belot_announced") + named(deal, "belot_lost")
    assert sorted((event.seat, event.suit[0].upper()) for event in settled) == sorted(held)
    for compared in named(deal, "declarations_compared"):
        for is_four in (True, False):
            shown = [item for item in compared.declarations if (item.kind == "four") == is_four]
            cards = [card for item in shown for card in item.cards]
            assert len(cards) == len(set(cards))
    assert json.dumps(list(event_records(deal.events))) and explain(deal)


@pytest.mark.slow
@pytest.mark.parametrize("rule", TIMING_RULES)
def test_the_built_in_bots_play_under_a_timing_rule(rule):
    for seed, name in enumerate(["club", "expert:effort=1", "master:effort=1"] * 2):
        bot, chance = load_bot(name), random.Random(seed)
        deal = Deal(lumpy_hands(chance), house_rules=[rule])
        deal.bid("all-trumps")
        while deal.turn:
            is_first_trick = deal.contract and len(deal.hands[deal.turn]) == 8
            deal.push(random_move(deal, chance, talk=0.7) if is_first_trick else choose(bot, deal))
        assert deal.result


@pytest.mark.parametrize("rule", [*TIMING_RULES, SameDealerAfterPass])
def test_each_included_rule_passes_its_scenarios_and_the_usual_rules_do_not(rule):
    scenarios = load(EXAMPLES / "timing" / f"{rule.__name__}.yaml")
    for scenario in scenarios:
        assert replay(scenario, house_rules=[rule]).failures == ()
    assert not replay(scenarios[0], house_rules=[type(rule.__name__, (Listener,), {})]).ok
