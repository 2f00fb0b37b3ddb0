from pathlib import Path

import pytest

from belot_table import BelotError, dumps, load, loads, replay
from belot_table.debug import diff, find
from belot_table.examples import house_rules as examples

EXAMPLES = examples.__name__
ARENA_TWICE = ("arena", "arena")


def found(*patterns, **options):
    (scenario,) = loads(dumps(next(find(*patterns, budget=500, **options))))
    return scenario


def test_a_difference_is_written_for_side_a_and_told_in_a_line(belot):
    rule = "--with", f"{EXAMPLES}:SameDealerAfterPass"
    result = belot("find", "--diff", *ARENA_TWICE, *rule, "-o", "a.yaml")
    assert result.exit_code == 0 and "The next dealer. Under arena: " in result.stderr
    (scenario,) = load("a.yaml")
    assert [str(move) for move in replay(scenario).deal.moves] == ["pass"] * 4
    assert belot("replay", "a.yaml").exit_code == 0
    assert belot("diff", "a.yaml", *ARENA_TWICE, *rule).exit_code == 1


def test_a_late_declaration_needs_one_silent_card_and_its_words():
    rule = [examples.LateDeclarations]
    scenario = found("declaration_announced", diff=ARENA_TWICE, right_with=rule)
    *_calls, card, words = replay(scenario).deal.moves
    assert len(_calls) == 4 and card.claims == ("silent",) and len(words.claims) == 1
    first = diff(scenario, *ARENA_TWICE, right_with=rule).differences[0]
    assert first.right[0].decision.event == "declaration_announced"


def test_a_move_that_only_side_b_allows_is_expected_to_be_refused():
    result = replay(found(diff=ARENA_TWICE, right_with=[examples.NoRaiseOnTrumpLead]))
    assert result.ok and result.illegal.reason == "must_raise"


def test_an_empty_comparison_at_another_time_is_no_find():
    scenario = found(diff=("arena", "arena,compare_after=last_trick"))
    assert replay(scenario).events[-1].declarations


def test_sides_that_agree_give_nothing(belot):
    Path("same.py").write_text("from belot_table import HouseRule\nclass Same(HouseRule): pass")
    arguments = "--diff", *ARENA_TWICE, "--with", "same.py:Same", "--budget", 10, "-o", "a.yaml"
    result = belot("find", *arguments)
    assert result.exit_code == 1 and "under arena and arena with Same" in result.stderr


def test_words_with_no_card_and_a_rules_own_event_are_found():
    assert len(replay(found("claim_refused reason=no_card")).deal.trick) == 0
    rule = [f"{EXAMPLES}:BoastingAnnuls"]
    result = replay(found("declaration_annulled", house_rules=rule), house_rules=rule)
    assert result.ok and "declaration_annulled" in [event.event for event in result.events]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give a PATTERN"),
        (("--diff", *ARENA_TWICE), "both sides are arena"),
        (("--diff", "arena", "classic", "--rules", "classic"), "leave out --rules"),
        (("belot_lost", "--with", f"{EXAMPLES}:Rebelot"), "add --diff"),
    ],
)
def test_a_search_without_a_clear_aim_is_refused(belot, arguments, message):
    result = belot("find", *arguments, "-o", "a.yaml")
    assert result.exit_code == 2 and message in result.stderr


def test_one_rule_set_is_no_pair():
    with pytest.raises(BelotError, match="two rule sets"):
        find(diff="classic")
