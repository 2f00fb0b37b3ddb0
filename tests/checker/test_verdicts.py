"""A program with planted faults is stood in for by house rules, whose games are exported."""

import functools
import json
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import named, random_move

from belot_table import Deal, HouseRule, ScenarioError, dumps, load, loads, replay
from belot_table.examples.house_rules import BelotStaysInside, NoRaiseOnTrumpLead

RULES = "classic,rounding=nearest,must_undertrump=true"


class NeverTheSevenFirst(HouseRule):
    def legal_cards(self, view):
        return [card for card in view.legal_moves if view.trick or card.rank != "7"] or view.hand


def exported(seed, faults):
    chance, legal = random.Random(seed), []
    deal = Deal(seed=seed, dealer="SENW"[seed % 4], rules=RULES, house_rules=faults)
    while deal.turn:
        legal.append(" ".join(deal.legal_moves))
        deal.push(random_move(deal, chance))
    cards = [event.card for event in named(deal.events, "card_played")]
    figures = ("declarations", "belots", "points", "score")
    return {
        "dealer": deal.dealer,
        "hands": {seat: list(hand) for seat, hand in deal.dealt.items()},
        "bids": [event.bid for event in named(deal.events, "bid_made")],
        "tricks": [cards[start : start + 4] for start in range(0, len(cards), 4)],
        "expect": {key: getattr(deal.result, key)._asdict() for key in figures} | {"legal": legal},
    }


@functools.cache
def export(*faults, seeds=range(70)):
    return "".join(json.dumps(exported(seed, faults)) + "\n" for seed in seeds)


def verdict(belot, text, *flags):
    Path("games.jsonl").write_text(text)
    result = belot("why", "games.jsonl", "--fit", "--json", *flags)
    return result.exit_code, result.lines[0]


def kept_belots(text):
    deals = (replay(scenario, rules=RULES) for scenario in loads(text))
    return sum(result.deal.result.outcome == "inside" and not result.ok for result in deals)


def test_a_correct_program_is_cleared_and_its_options_are_named(belot):
    status, found = verdict(belot, export())
    assert (status, found["differences"], found["fitting"]) == (0, [], 70)
    assert "rounding=nearest" in found["rules"] and "must_undertrump=true" in found["rules"]
    assert "compare_after" in found["undecided"] and "a second tie in a row" in found["untested"]
    assert found["checked"] == sum(bool(json.loads(g)["tricks"]) for g in export().splitlines())


@pytest.mark.slow
def test_a_fault_is_given_once_with_its_condition_and_drags_no_option(belot):
    text = export(BelotStaysInside)
    status, found = verdict(belot, text)
    (difference,) = found["differences"]
    assert (status, difference["figure"], difference["deals"]) == (1, "points", kept_belots(text))
    assert difference["when"] == "inside, and the declarers have a belot"
    assert found["rules"] == verdict(belot, export())[1]["rules"]


@pytest.mark.slow
def test_a_move_that_is_refused_does_not_hide_the_score(belot):
    _, found = verdict(belot, export(NoRaiseOnTrumpLead, BelotStaysInside))
    told = {each["figure"]: each["when"] for each in found["differences"] + found["behind"]}
    assert told.keys() == {"legal", "points"} and "a trump is led" in told["legal"]
    assert sum(each["deals"] for each in found["differences"]) == 70 - found["fitting"]


def test_a_program_that_is_too_strict_shows_only_in_the_moves_that_it_offers(belot):
    text = export(NeverTheSevenFirst, seeds=range(20))
    assert [(d["figure"], d["when"]) for d in verdict(belot, text)[1]["differences"]] == [
        ("legal", "a lead")
    ]
    assert verdict(belot, mended(text, lambda game: game["expect"].pop("legal")))[0] == 0


def test_each_deal_of_a_match_starts_from_the_programs_own_score(belot):
    deal = {"contract": "hearts by S", "totals": {"cards": {"NS": 100}}}
    scores = [(11, 6), (21, 12), (31, 18)]
    deals = [deal | {"expect": {"score": {"NS": ns, "EW": ew}}} for ns, ew in scores]
    _, found = verdict(belot, json.dumps({"deals": deals}))
    assert [(each["figure"], each["deals"]) for each in found["differences"]] == [("score", 1)]


def mended(text, change):
    games = list(map(json.loads, text.splitlines()))
    for game in games:
        change(game)
    return "\n".join(map(json.dumps, games))


def clockwise(game):
    mirror = dict(zip("SENW", "SWNE", strict=True))
    game["hands"] = {mirror[seat]: hand for seat, hand in game["hands"].items()}
    game["dealer"] = mirror[game["dealer"]]


def swapped(game):
    for key in ("declarations", "belots", "points", "score"):
        game["expect"][key] = dict(zip(("EW", "NS"), game["expect"][key].values(), strict=True))


def by_seat(game):
    for trick in game["tricks"]:
        trick.sort(key=[card for hand in game["hands"].values() for card in hand].index)


@pytest.mark.parametrize(
    ("slip", "told"),
    [(clockwise, "N, E, S, W"), (swapped, "teams are swapped"), (by_seat, "listed by seat")],
)
def test_a_slip_of_the_export_is_named_in_place_of_its_failures(belot, slip, told):
    Path("games.jsonl").write_text(mended(export(seeds=range(15)), slip))
    result = belot("why", "games.jsonl")
    assert result.exit_code == 1 and told in result.stdout and len(result.stdout.splitlines()) < 6


@pytest.mark.slow
def test_accepted_differences_pass_and_new_ones_fail(belot):
    known = export(BelotStaysInside)
    assert verdict(belot, known, "--save-accepted", "known.yaml")[0] == 0
    status, found = verdict(belot, known, "--accept", "known.yaml")
    assert (status, found["differences"], len(found["accepted"])) == (0, [], 1)
    worse = export(NeverTheSevenFirst, seeds=range(20))
    assert verdict(belot, worse, "--accept", "known.yaml")[0] == 1
    other_option = '{"contract": "hearts by S", "totals": {"cards": {"NS": 85}}, '
    other_option += '"expect": {"points": {"NS": 8}}}'
    assert verdict(belot, other_option, "--accept", "known.yaml")[0] == 1


@pytest.mark.slow
def test_differences_are_written_as_scenarios_a_report_and_a_page(belot):
    files = ("--save-scenarios", "tests.yaml", "--junit", "report.xml", "-o", "verdict.html")
    verdict(belot, export(NoRaiseOnTrumpLead, BelotStaysInside), *files)
    scenarios = load("tests.yaml")
    assert len(scenarios) == 2 and all(replay(each).ok for each in scenarios)
    faults = [NoRaiseOnTrumpLead, BelotStaysInside]
    assert not any(replay(each, house_rules=faults).ok for each in scenarios)
    assert len(ElementTree.parse("report.xml").findall(".//failure")) == 2
    assert Path("verdict.html").read_text(encoding="utf-8").count("<iframe") == 2


def test_the_moves_offered_are_checked_saved_and_counted():
    text = "sketch: true\nhands: {S: 7H}\nbids: clubs contra\nexpect:\n  legal: "
    (scenario,) = loads(text + "[null, [X, pass, NT, AT, spades, hearts]]")
    (failure,) = replay(scenario).failures
    assert failure.key == "legal" and "diamonds" in failure.actual
    assert loads(dumps(scenario))[0].deals[0].expect == scenario.deals[0].expect
    for wrong, cause in (("[pass]", "1 entries for 2 calls"), ("[7H, pass]", "their order")):
        with pytest.raises(ScenarioError, match=cause):
            loads(text + wrong)


@pytest.mark.parametrize("cards", [0, 5])
def test_a_passed_deal_needs_five_cards_a_hand_or_none(cards):
    hands = {seat: hand[:cards] for seat, hand in Deal(seed=1).dealt.items()} if cards else None
    text = json.dumps({"hands": hands, "bids": ["pass"] * 4, "expect": {"outcome": "passed"}})
    assert replay(loads(dumps(loads(text)[0]))[0]).ok
    with pytest.raises(ScenarioError, match="eight"):
        loads(text.replace('"pass"', '"clubs"', 1))


def test_a_capot_of_41_under_contra_names_its_option(belot):
    deal = {"contract": "hearts by S contra", "totals": {"capot": "NS"}}
    status, found = verdict(belot, json.dumps(deal | {"expect": {"points": {"NS": 41}}}))
    assert (status, found["rules"]) == (0, "arena,contra_multiplies_capot=false")
    assert "capot_cancels_contra" not in found["undecided"]
