"""Rulings that need two rules or options to meet, or a whole table of figures."""

import pytest
from helpers import SCENARIOS, deal_with, named, played, random_deal, rule_mixes, seeds
from hypothesis import given

from belot_table import Bid, Deal, Pair, Rules, Team, load, loads, replay
from belot_table.rules.options import options_of
from belot_table.table.sheet import TeamTotals, write_sheet


def sketched(text):
    return replay(loads(f"sketch: true\n{text}")[0]).events


def said(events, seat="S"):
    """What a seat's cards set off, in short."""
    fields = ("kind", "claim", "reason")
    return [
        " ".join([event.event, *(getattr(event, f) for f in fields if hasattr(event, f))])
        for event in events
        if event.event.startswith(("declaration_", "belot", "claim")) and event.seat == seat
    ]


@pytest.mark.parametrize("declarer", range(4))
def test_whoever_bids_only_the_other_team_doubles_and_only_theirs_redoubles(declarer):
    deal = played(Deal(seed=1).dealt, "pass " * declarer + "all-trumps")
    assert deal.legal_moves == ("pass", "contra")
    for call, offered in [("pass", ()), ("pass", ("contra",)), ("contra", ("recontra",))]:
        deal.bid(call)
        assert deal.legal_moves == ("pass", *offered)
    for call, offered in [("pass", ()), ("pass", ("recontra",)), ("recontra", ())]:
        deal.bid(call)
        assert deal.legal_moves == ("pass", *offered)


@pytest.mark.parametrize(
    ("contract", "last_down", "first_up"),
    [
        *((suit, (96, 66), (97, 65)) for suit in ("clubs", "diamonds", "hearts", "spades")),
        ("no-trumps", (144, 116), (146, 114)),
        ("all-trumps", (144, 114), (145, 113)),
    ],
)
def test_each_contract_rounds_up_from_its_own_digit(contract, last_down, first_up):
    def written(raw):
        return sheet_of(contract, 1, raw, (5, 3), Rules()).points.NS

    tens = last_down[0] // 10
    assert (written(last_down), written(first_up)) == (tens, tens + 1)


def sheet_of(contract, multiplier, raw, tricks, rules):
    cards = Pair(*(points // (2 if contract == "no-trumps" else 1) for points in raw))
    takings = TeamTotals(cards, Pair(), Pair(*tricks), Pair(), Pair(), Pair())
    return write_sheet(Bid(contract), Team.NS, multiplier, takings, 0, options_of(rules))


def test_only_a_capot_cancels_the_contra():
    rules = Rules(capot_cancels_contra=True)
    assert sheet_of("hearts", 2, (162, 0), (8, 0), rules).points == (25, 0)
    assert sheet_of("hearts", 2, (162, 0), (8, 0), Rules()).points == (50, 0)
    assert sheet_of("hearts", 2, (162, 0), (7, 1), rules).points == (32, 0)


@pytest.mark.parametrize(
    ("rules", "contract", "cards", "rulings"),
    [
        ("classic", "AT", "7C 8C 9C KH", ["belot_lost discarded"]),
        ("arena", "hearts", "7C AC 9C KH", ["belot_lost ruffed"]),
        ("arena", "hearts", "7C AC 9C KH(silent)", ["belot_lost ruffed"]),
        ("arena", "hearts", "7H 8H TH KH(silent+belot)", ["belot_announced"]),
        ("arena", "hearts", "7C AC 9C 8C(silent)", []),
    ],
)
def test_a_belot_is_refused_only_if_it_is_claimed(rules, contract, cards, rulings):
    text = f"rules: {rules}\ndealer: S\nhands: {{S: KH QH}}\ncontract: {contract} by S"
    assert said(sketched(f"{text}\ntricks:\n- {cards}")) == rulings


@pytest.mark.parametrize(
    ("words", "rulings"),
    [
        ("tierce", ["declaration_announced tierce", "declaration_withheld tierce"]),
        ("tierce+tierce", ["declaration_announced tierce"] * 2),
        (
            "tierce+tierce+tierce",
            ["claim_refused tierce not_held", *["declaration_announced tierce"] * 2],
        ),
    ],
)
def test_each_word_names_one_declaration_and_the_strongest_first(words, rulings):
    deal = deal_with("7C 8C 9C QD KD AD 7H 7S", "hearts pass pass pass", f"7C({words})")
    assert said(deal.events) == rulings
    for _ in range(3):
        deal.play(f"{deal.legal_moves[0]}(silent)")
    [compared] = named(deal.events, "declarations_compared")
    assert ("QD", "KD", "AD") in [each.cards for each in compared.declarations]


def test_a_word_after_the_first_trick_neither_announces_nor_withholds():
    text = "hands: {S: 7D 8D 9D}\ncontract: AT by S\ntricks:\n- JC(silent) 7C 8C QC\n- 7D"
    for word in ("silent", "belot"):
        assert [r for r in said(sketched(f"{text}({word})")) if "tierce" in r] == [
            "declaration_withheld tierce"
        ]


def test_a_late_word_is_judged_by_what_a_player_with_a_four_would_have_announced():
    text = "rules: classic\nhands: {S: JC JD JH JS 8D 9D TD}\ncontract: AT by S"
    rulings = said(sketched(f"{text}\ntricks:\n- JC 7C 8C QC\n- JD(tierce)"))
    assert rulings[-1] == "claim_refused tierce too_late"


def test_separate_contests_are_listed_with_the_fours_first():
    hands = "hands: {S: JC JD JH JS, E: 7C 8C 9C, N: QD KD AD}"
    rules = "rules: classic,compare_after=first_trick"
    events = sketched(f"{rules}\n{hands}\ncontract: AT by S\ntricks: [JH 7H 8H QH]")
    assert named(events, "declarations_compared")[0].decided_by == ("unopposed", "top_card")


@pytest.mark.slow
@given(seeds, rule_mixes)
def test_the_recorded_causes_add_up_to_the_rulings(seed, rules):
    deal = random_deal(seed, rules)
    for compared in named(deal.events, "declarations_compared"):
        scoring_teams = {
            each.seat.team
            for each in compared.declarations
            if each.counts and (each.kind, rules.comparison) != ("four", "runs_only")
        }
        assert {contest.winner for contest in compared.cause} - {None} == scoring_teams
    if sheet := deal.result.cause:
        raw = deal.result.raw
        for team in range(2):
            assert sheet.collected[team] == deal.hanging * (raw[team] > raw[1 - team])
            assert sheet.capot[team] == 90 * all(
                won.seat.team.code == team for won in named(deal.events, "trick_won")
            )


def test_nobody_collects_in_a_deal_that_hangs():
    deal = replay(load(SCENARIOS / "scoring" / "suit-106-106-hangs-11.yaml")[0]).deal
    assert (deal.result.cause.collected, deal.result.cause.pot.single) == ((0, 0), 0)


@pytest.mark.parametrize(
    ("hand", "card", "rules", "rulings"),
    [
        # An ace does not join a run to the seven of the next suit.
        ("QC KC AC 7D 8D 9D 7H 7S", "7H", "arena", ["announced tierce"] * 2),
        ("JC JD JH JS 7C 8C 9C AS", "AS", "arena", ["announced four", "announced tierce"]),
        ("JC JD JH JS 7C 8C 9C TC", "JH(quinte)", "classic", ["announced quinte", "withheld four"]),
        (
            "7C 9C JC 7D 9D JD 7H 9H",
            "7H(four+quinte)",
            "arena",
            ["four not_held", "quinte not_held"],
        ),
    ],
)
def test_what_a_first_card_announces_and_in_which_order(hand, card, rules, rulings):
    deal = deal_with(hand, "hearts pass pass pass", card, rules=rules)
    short = [
        each.removeprefix("declaration_").removeprefix("claim_refused ")
        for each in said(deal.events)
    ]
    assert short == rulings


def test_the_higher_of_two_fours_is_shown_first():
    deal = deal_with("9C 9D 9H 9S JC JD JH JS", "AT pass pass pass JC")
    for _ in range(3):
        deal.play(f"{deal.legal_moves[0]}(silent)")
    [compared] = named(deal.events, "declarations_compared")
    assert [each.points for each in compared.declarations] == [200, 150]


def test_each_belot_of_a_hand_is_pending_until_its_first_card():
    deal = deal_with("KC QC KD QD KH QH 7S 8S", "AT pass pass pass")
    assert [suit for suit, seat in deal._flow.belots.open_belots.items() if seat == "S"] == [
        "clubs",
        "diamonds",
        "hearts",
    ]
    assert named(deal.play("QD"), "belot_announced")[0].cause.manner == "led"
