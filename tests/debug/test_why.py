import random
import re
from pathlib import Path

import attrs
import pytest
from helpers import RUFF, SCENARIOS, named, random_deal, rule_mixes, seeds
from hypothesis import given, settings

from belot_table import Rules, dumps, load, loads, record, replay
from belot_table.checker.fitting.fixes import passing
from belot_table.checker.fitting.rule_sets import places_of
from belot_table.debug import diff, explain, fit_rules, fixes
from belot_table.rules.options import OPTIONS


def told(text, topic):
    return " ".join(str(each) for each in explain(replay(loads(text)[0])) if each.topic == topic)


def test_a_lost_belot_is_explained_with_its_causes_and_its_option():
    (lost,) = [each for each in explain(replay(loads(RUFF)[0])) if each.topic == "belot"]
    assert lost.seen_by == ("S",)
    for words in ("held K♠ and Q♠", "trick 1, on a diamond lead", "belot_on_ruff: lost"):
        assert words in str(lost)


@pytest.mark.parametrize(
    ("south", "east", "rules", "words"),
    [
        ("QC QD QH QS", "7C 8C 9C TC JC", "arena", "A four beats a sequence, so NS win"),
        ("7S 8S 9S", "7C 8C 9C TC", "arena", "50 points beat 20, so EW win"),
        ("8S 9S TS", "7C 8C 9C", "arena", "worth 20. The top card 10♠ is above 9♣, so NS"),
        ("7S 8S 9S", "7H 8H 9H", "arena", "(trump_breaks_tie: true), so EW win"),
        ("7S 8S 9S", "7H 8H 9H", "arena,trump_breaks_tie=no", "false). Nothing separates"),
        ("QC QD QH QS", "AC AD AH AS", "arena", "(rank_breaks_fours: false). Nothing"),
        ("7S 8S 9S TS JS QS", "TC JC QC KC AC", "arena,longer_run_wins=yes", "true), so NS"),
    ],
)
def test_the_comparison_is_explained_line_by_line(south, east, rules, words):
    text = f"sketch: true\nrules: {rules}\nhands: {{S: {south}, E: {east}}}\ncontract: hearts by S"
    assert words in told(text + "\ntricks: [7D 8D 9D TD]", "comparison")


def test_every_ruling_of_the_rulebook_has_an_explanation_at_its_event():
    rulings = {
        "belot_lost",
        "belot_announced",
        "claim_refused",
        "declarations_compared",
        "declaration_announced",
        "declaration_withheld",
        "deal_scored",
        "match_won",
    }
    for scenario in load(SCENARIOS):
        result = replay(scenario)
        explained = {each.seq for each in explain(result)}
        assert {seq for seq, e in enumerate(result.events) if e.event in rulings} <= explained
        assert bool(result.illegal) == any(each.topic == "illegal" for each in explain(result))


def test_a_lost_belot_is_said_to_change_the_outcome_just_when_it_does():
    answers = set()
    for deal in (random_deal(seed, talk=0) for seed in range(500)):
        if [event.reason for event in named(deal.events, "belot_lost")] == ["ruffed"]:
            kept = replay(record(deal), rules="arena,belot_on_ruff=counts").deal
            said = any(each.topic == "swing" and "belot" in each.ruling for each in explain(deal))
            assert said == (kept.result.outcome != deal.result.outcome)
            answers.add(said)
    assert answers == {True, False}


def test_a_match_that_goes_on_past_the_target_says_why():
    games = map(replay, load(SCENARIOS / "match"))
    causes = {e.causes for game in games for e in explain(game) if "goes on" in e.ruling}
    assert causes == {
        ("A capot can't end the match (capot_can_end_match: false).",),
        ("The scores are level.",),
    }


def test_the_rounding_cites_each_option_that_changed_it():
    rounding = (e for s in load(SCENARIOS) for e in explain(replay(s)) if e.topic == "rounding")
    cited = {
        c
        for each in rounding
        for cause in each.causes
        for c in re.findall(r"\((\w+: \w+)\)", cause)
    }
    scoring = (each for each in OPTIONS.values() if each.stage == "score")
    assert cited == {
        f"{each.name}: {value}".lower() for each in scoring for value in each.choices[1:]
    }


def test_scenarios_that_pass_under_rules_of_their_own_are_no_failure(belot):
    assert belot("why", SCENARIOS / "options" / "rounding.yaml").exit_code == 0


def test_the_defenders_declaration_is_said_to_change_the_outcome():
    swings = [
        str(each) for s in load(SCENARIOS) for each in explain(replay(s)) if each.topic == "swing"
    ]
    assert any(
        "declarations of 50" in s and "100 against 62: made, not inside" in s for s in swings
    )


def test_fixes_are_the_smallest_sets_of_options():
    kept = "expect: {belots: {NS: 20, EW: 0}}\n"
    assert fixes(loads(RUFF + kept)[0]) == [{"belot_on_ruff": "counts"}]
    both = "rules: classic\nexpect: {belots: {NS: 0}, declarations: {NS: 20}}"
    assert fixes(loads(RUFF + both)[0]) == [
        {"belot_on_ruff": "lost", "compare_after": "first_trick"}
    ]
    assert fixes(loads(RUFF)[0]) == fixes(loads(RUFF + kept.replace("20", "40"))[0]) == []


def test_another_target_is_a_fix():
    deal = next(
        deal
        for seed in range(99)
        if (deal := random_deal(seed, Rules(target=101))).winner and max(deal.result.score) < 151
    )
    assert fixes(attrs.evolve(record(deal), rules=Rules())) == [{"target": 101}]


@settings(max_examples=60)
@given(seeds, rule_mixes)
def test_the_quick_search_agrees_with_trying_each_mix(seed, rules):
    scenario, chance = record(random_deal(seed, rules)), random.Random(seed)
    ways = passing(scenario).allowed
    for _ in range(20):
        other = rules.replace(
            **{
                n: chance.choice(o.choices)
                for n, o in OPTIONS.items()
                if o.choices and chance.random() < 0.3
            }
        )
        found = any(way.holds(places_of(other), other.target) for way in ways)
        assert found == replay(scenario, rules=other).ok


@pytest.mark.slow
def test_many_games_give_away_a_house_rule_and_a_bug(belot):
    deals = [random_deal(seed, "arena,shared_cards=false") for seed in range(150)]
    texts = [dumps(attrs.evolve(record(deal), rules=Rules())) for deal in deals]
    bug = next(n for n, deal in enumerate(deals) if deal.contract)
    played = sum(bool(deal.contract) for deal in deals)
    texts[bug] = texts[bug].replace("raw: {NS: ", "raw: {NS: 1")
    Path("games.yaml").write_text("---\n".join(texts))
    fit = fit_rules(load("games.yaml"))
    assert fit.rules == Rules(shared_cards=False) and "compare_after" in fit.undecided
    assert fit.fit_no_rules == (load("games.yaml")[bug].place,)
    assert (
        f"{played - 1} of {played} played deals: arena,shared_cards=false"
        in belot("why", "games.yaml").stdout
    )
    assert len(belot("why", "games.yaml", "--json").lines) == 150
    assert belot("why", "games.yaml", "--fit", "--json").lines[0]["fitting"] == 149
    assert "No mix of the options" in belot("why", fit.fit_no_rules[0]).stdout


@pytest.mark.slow
def test_the_deals_that_fit_no_rules_give_away_what_they_share(belot):
    deals = [random_deal(seed) for seed in range(120)]
    buggy = [any(e.reason == "discarded" for e in named(d.events, "belot_lost")) for d in deals]
    texts = [
        dumps(deal).replace("raw: {NS: ", "raw: {NS: " + "1" * bug)
        for deal, bug in zip(deals, buggy, strict=True)
    ]
    Path("games.yaml").write_text("---\n".join(texts))
    [suspect] = fit_rules(load("games.yaml")).suspects
    assert attrs.astuple(suspect) == (("a belot on a discard",), sum(buggy), 0)
    assert (
        f"a belot on a discard (wrong in {sum(buggy)} deals)" in belot("why", "games.yaml").stdout
    )


def test_diff_gives_the_first_events_that_differ(belot):
    Path("deal.yaml").write_text(RUFF)
    result = belot("diff", "deal.yaml", "arena", "arena,belot_on_ruff=counts", "--json")
    (line,) = result.lines
    assert (result.exit_code, line["same"]) == (1, False)
    assert (line["left"]["event"], line["right"]["event"]) == ("claim_refused", "belot_announced")
    assert belot("diff", "deal.yaml", "arena", "arena,longer_run_wins=true").exit_code == 0
    assert belot("diff", "deal.yaml", "arena", "clasic").exit_code == 2


def test_diff_sees_a_log_that_ends_first():
    (scenario,) = loads(RUFF.replace("  - AC 8C KC QC\n", ""))
    found = diff(scenario, "arena", "arena,compare_after=last_trick")
    assert (found.left.event, found.right) == ("declarations_compared", None)


@pytest.mark.slow
def test_the_rules_that_are_named_fit_and_the_target_is_given_as_a_range(belot):
    arguments = ("--games", 24, "--seed", 5, "--set", "target=152", "--record", "games")
    belot("match", "novice", "random", *arguments)
    for file in Path("games").iterdir():
        file.write_text(re.sub("rules:.*\n", "", file.read_text()))
    result = belot("why", "games", "--fit", "--json")
    (fit,), games = result.lines, load("games")
    low, high = fit["targets"]
    assert (result.exit_code, fit["fitting"]) == (0, 24) and low <= 152 <= high
    for target, fits in ((low - 1, False), (low, True), (high, True), (high + 1, False)):
        rules = Rules.parse(fit["rules"]).replace(target=target)
        assert all(replay(game, rules=rules).ok for game in games) == fits
    told = belot("why", "games")
    assert told.exit_code == 1 and f"add --rules {fit['rules']}" in told.stdout


@pytest.mark.parametrize(("before", "winner"), [(160, "none"), (60, "NS")])
def test_an_odd_target_is_no_cure_for_a_match_that_ends_wrongly(before, winner):
    (made,) = load(SCENARIOS / "scoring" / "suit-82-80-is-made-though-written-8-8.yaml")
    script = dumps(made).partition("expect:")[0]
    (scenario,) = loads(f"{script}score: {{NS: {before}}}\nexpect: {{winner: {winner}}}")
    fit = fit_rules([scenario])
    assert (fixes(scenario), fit.rules.target, len(fit.fit_no_rules)) == ([], 151, 1)
