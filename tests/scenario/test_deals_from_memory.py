from pathlib import Path

import memories
import pytest
from helpers import DECK, HANDS, seeds
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from belot_table import ScenarioError, dumps, loads
from belot_table.debug import possible
from belot_table.scenario.partial.results import Results

TIERCES = """
contract: hearts by S
hands: {S: JH QH KH AS TS 7D 8C 7C}
declared: {S: tierce to K, E: tierce}
"""


def ruled(text):
    return possible(loads(f"partial: true\n{text}")[0])


def told(found):
    return " ".join(map(str, found.explanations))


def test_a_tierce_to_the_king_of_trumps_loses_only_to_one_to_the_ace():
    found = ruled(TIERCES)
    assert (found.declarations, found.points) == ([(20, 0), (0, 20)], None)
    assert found.questions[0] == "Was East's tierce to the ace?"
    assert "The classic rules rule otherwise." in told(found) and "NS 0 : EW 0" in told(found)


def test_a_card_in_my_hand_is_in_nobody_elses_sequence():
    found = ruled(TIERCES.replace("AS TS 7D 8C", "AS TS QD QC"))
    assert found.declarations == [(20, 0)]


def test_a_hundred_in_cards_under_contra_loses_to_their_fifty_unless_we_have_the_belot():
    text = "contract: hearts by S contra\ndeclared: {E: петдесет}\ntotals: {cards: {NS: 100}"
    assert ruled(text + "}").points == [(46, 0), (0, 42), (0, 46)]
    assert ruled(text + ", belots: {NS: 0}}").points == [(0, 42), (0, 46)]
    assert ruled(text + ", belots: {NS: 0, EW: 0}}").points == [(0, 42)]


def test_ruffing_with_the_king_loses_the_belot_unless_the_queen_went_before():
    text = "contract: hearts\nhands: {S: KH QH}\ntricks:\n- E:AC ? ? KH\n"
    found = ruled(text)
    assert found.belots == [(20, 0), (0, 0)] and "Who dealt?" in found.questions
    assert "Had South played Q♥ before K♥?" in ruled(text + "dealer: N").questions
    for first in (text + "dealer: S", text + "- ...\n- S:QH"):
        assert ruled(first).belots == [(0, 0)]
        assert "classic rules rule otherwise. Belots score NS 20" in told(ruled(first))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoken", "results"),
    [
        ("каре валета", [(200, 0)]),
        ("four nines + tierce", [(170, 0)]),
        ("150", [(150, 0)]),
        ("сто", [(100, 0)]),
        ("терца до поп купа", [(0, 20)]),
        ("a tierce to the ace in hearts", [(0, 0)]),
    ],
)
def test_declarations_are_taken_as_they_were_spoken(spoken, results):
    rival = "tierce to A in spades" if "валета" not in spoken else "tierce to 9"
    assert ruled(f"contract: clubs\ndeclared:\n  S: {spoken}\n  E: {rival}").declarations == results


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("hands: {S: QH}\ndeclared: {E: tierce to KH}", ["South holds Q♥", "East's tierce"]),
        ("hands: {E: 7C AS}\ndealer: W\ntricks: [AC 7D]", ["East can't play 7♦", "East held 7♣"]),
        ("declared: {S: four jacks, N: quinte}", ["South's four of J", "North's quinte"]),
        ("tricks: [AC 7C, 'E:AC']", ["A♣ 7♣", "E: A♣"]),
        ("totals: {cards: {NS: 170}}", ["add up to 162"]),
        ("declared: {S: tierce + tierce + tierce}", ["so many declarations"]),
        ("declared: {S: tierce, NS: quarte}", ["a seat and its team"]),
        ("hands: {S: JC}\ndeclared: {вие: 4 валета}", ["South holds J♣", "'4 валета'"]),
        ("declared: {S: терца}\ntotals: {declarations: {NS: 50}}", ["терца", "score NS 50"]),
        ("declared: none\ndealer: W\ntricks: [7C(tierce)]", ["nobody declared", "7♣(tierce)"]),
        ("declared: {S: belot}\ntotals: {belots: {EW: 20}}", ["South's belot", "score EW 20"]),
        ("hands: {S: JH AS}\ntotals: {cards: {NS: 10}}", ["South holds J♥", "are NS 10"]),
        ("declared: {S: 100 to A, E: four queens}", ["'100 to A'", "'four queens'"]),
        ("hands: {E: JH}\ntotals: {capot: NS}", ["East holds J♥", "NS take every trick"]),
        ("rules: classic\nhands: {S: KH QH}\ntotals: {belots: {NS: 0}}", ["nobody kept silent"]),
    ],
)
def test_memories_that_no_deal_fits_get_the_facts_that_conflict(text, facts):
    with pytest.raises(ScenarioError) as error:
        ruled(f"contract: hearts by S\n{text}")
    assert all(fact in str(error.value) for fact in facts) and "A♠" not in str(error.value)


@pytest.mark.slow
@settings(max_examples=30)
@given(seeds)
@example(507799)  # a tierce that ends at a card which a four has taken
def test_the_true_result_is_listed_and_each_example_fits(seed):
    listed, confirmed = memories.check(seed)
    assert listed and confirmed


@pytest.mark.slow
@settings(max_examples=25)
@given(seeds)
def test_with_few_cards_unknown_the_list_is_that_of_brute_force(seed):
    deal = memories.real_deal(seed)
    scenario = memories.few_forgotten(deal, seed)
    found = possible(scenario)
    expected = memories.by_brute_force(scenario, deal)
    assert {figure: set(getattr(found, figure)) for figure in expected} == expected


@pytest.mark.slow
@settings(max_examples=12)
@given(seeds, st.sampled_from([0.2, 0.4, 0.6]))
def test_one_more_true_fact_never_adds_a_result(seed, forgotten):
    deal = memories.real_deal(seed)
    # Two facts take back what was taken for granted: a ruff with a belot that is in `declared`,
    # and a declaration that is named too late.
    assume(not memories.named_too_late(deal))
    less, more = (
        memories.Recollection(deal, seed, share, names_belots=False).scenario()
        for share in (forgotten, forgotten - 0.1)
    )
    less, more = (Results(each, each.deals[0].memory).settle() for each in (less, more))
    for figure in memories.FIGURES:
        if (before := less.possible(figure)) is not None:
            assert getattr(deal.result, figure) in more.possible(figure)
            assert set(more.possible(figure)) <= set(before)


WHOLE_HANDS = "\n".join(f"  {seat}: {cards}" for seat, cards in HANDS.items())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "figure", "results"),
    [
        # 60 and the quarte make 110, against 102.
        (
            "declared: {N: 50 кварта}\ntotals: {cards: {NS: 60}, belots: {NS: 0, EW: 0}}",
            "points",
            [(11, 10)],
        ),
        ("declared: {S: tierce, N: tierce + tierce, W: квинта 100}", "declarations", [(0, 100)]),
        ("declared: {NS: три терци, EW: 2 по 50}", "declarations", [(0, 100)]),
        ("declared: {S: [9♠, 10♠, J♠], E: 9-10-J♥}", "declarations", [(0, 20)]),
        ("declared: {S: квинта от 7 спатия}\nhands: {S: QC}", "declarations", [(100, 0)]),
        ("totals: {declarations: {EW: 50+20}}", "declarations", [(0, 70)]),
        ("totals: {declarations: {EW: 0}}", "declarations", None),
        ("totals: {belots: {NS: 0}}", "belots", [(0, 0), (0, 20)]),
        (
            "declared: none\ntotals: {cards: {EW: 0}, belots: {NS: 0, EW: 0}}",
            "points",
            [(25, 0), (16, 0)],
        ),
        (
            "declared: none\ntotals: {cards: {EW: 0}, belots: {NS: 0, EW: 0}, capot: никой}",
            "points",
            [(16, 0)],
        ),
        ("declared: {S: 100 до поп, E: сто до дама}", "declarations", [(100, 0)]),
        ("rules: classic\nhands: {S: KH QH}\ndeclared: {S: silent}", "belots", [(20, 0), (0, 0)]),
        ("rules: classic\ndeclared: {S: каре валета + терца до поп}", "declarations", [(200, 0)]),
        ("declared: {вие: белот}", "belots", [(0, 20)]),
        ("declared: {E: belot}\ntricks: ['S:AD KH']", "belots", [(0, 0), (0, 20)]),
        ("dealer: W\ntricks: [KH(belot)]", "belots", [(20, 0)]),
        ("dealer: W\nhands: {E: QH}\ntricks: [KH(belot)]", "belots", [(0, 0)]),
    ],
)
def test_each_fact_counts_and_nothing_else_is_assumed(text, figure, results):
    assert getattr(ruled(f"contract: hearts by S\n{text}"), figure) == results


@pytest.mark.parametrize(
    ("tricks", "results"),
    [
        ("tricks: ['S:AC(silent)']", [(20, 0), (0, 20)]),
        ("dealer: W\ntricks: ['S:AC(silent)']", [(0, 20)]),
        ("dealer: W\ntricks: ['? ? ? ?', '...', 'S:JS(tierce)']", [(20, 0), (0, 20)]),
        ("dealer: W\ntricks: ['S:AC(quarte)']", [(0, 20)]),
    ],
)
def test_souths_tierce_gives_way_to_wests_if_it_may_not_have_been_said(tricks, results):
    assert ruled(f"contract: clubs\nhands:\n{WHOLE_HANDS}\n{tricks}").declarations == results


@pytest.mark.slow
def test_an_unfinished_auction_rules_out_the_contracts_below_it():
    text = "declared: {S: tierce to 9 in hearts, E: tierce to 9 in spades}\nbids: "
    assert ruled(text + "hearts").declarations == [(20, 0), (0, 0), (0, 20)]
    assert ruled(text + "spades").declarations == [(0, 0), (0, 20)]


def test_the_tierce_that_was_named_is_the_one_that_is_shown():
    found = ruled("contract: hearts\nhands: {E: 7C 8C 9C 7D 8D 9D JD}\ndeclared: {E: терца каро}")
    assert "7♦ 8♦ 9♦" in told(found) and "7♣" not in told(found)


@pytest.mark.slow
def test_a_quarte_that_is_named_in_the_second_trick_may_not_count():
    tricks = "dealer: W\ntricks: ['? ? ? ?', 'S:7D(quarte)']"
    found = ruled(f"contract: hearts\ndeclared: {{S: quarte, E: tierce}}\n{tricks}")
    assert found.declarations == [(50, 0), (0, 20)]
    assert "said with 7♦ announced in the first trick?" in found.questions[0]


def test_only_passes_can_follow_a_recontra_in_all_trumps():
    text = (
        "dealer: W\ndeclared: none\ntotals: {cards: {NS: 100}, belots: {NS: 0, EW: 0}}\nbids: AT X"
    )
    assert ruled(f"{text} XX").points == [(0, 104)]
    assert ruled(text).questions == ["How did the auction end?"]


def test_the_whole_play_without_a_dealer_gives_the_declarations_of_either_team():
    hands = {seat: DECK[8 * n : 8 * n + 8] for n, seat in enumerate("SENW")}
    tricks = [" ".join(cards) for cards in zip(*hands.values(), strict=True)]
    assert ruled(f"contract: clubs\ntricks: {tricks}").declarations == [(200, 0), (0, 200)]


def test_four_belots_of_four_seats_are_two_a_team():
    found = ruled("contract: AT\ndeclared: {S: belot, E: belot, N: belot, W: belot}")
    assert found.belots == [(40, 40)]


def test_the_score_before_the_deal_tells_who_wins_the_match():
    text = "contract: hearts by S\nscore: {NS: 140}\ndeclared: none\ntotals: {cards: {NS: %d}}"
    assert "NS win the match." in told(ruled(text % 120))
    assert "NS may win the match" in told(ruled(text % 100))
    assert "the match" not in told(ruled(text % 40))


def test_the_answer_says_what_it_takes_for_granted():
    assert "taken to have announced all" in told(ruled("contract: hearts"))
    assert "taken to" not in told(ruled("contract: no trumps"))


def test_a_result_that_no_deal_was_found_for_is_marked():
    scenario = loads(f"partial: true{TIERCES}")[0]
    found = possible(scenario, effort=0)
    assert (20, 0) in found.declarations and "No whole deal that fits was found" in told(found)


@pytest.mark.parametrize("text", [TIERCES, "contract: all-trumps\nhands: {S: KH QH KS, E: QC}"])
def test_each_possible_result_has_a_deal_that_shows_it(text):
    found = ruled(text)
    results = [(f, pair) for f in ("declarations", "belots") for pair in getattr(found, f) or ()]
    assert len(results) > 3 and all(found.example(*each) for each in results)


def test_the_commands_rule_on_it_or_say_what_they_need(belot):
    Path("a.yaml").write_text(f"partial: true{TIERCES}tricks:\n- ? ? 7S\n")
    (line,) = belot("why", "a.yaml", "--json").lines
    assert line["possible"]["declarations"] == [{"NS": 20, "EW": 0}, {"NS": 0, "EW": 20}]
    for command in ("replay", "solve", "analyze"):
        result = belot(command, "a.yaml")
        assert result.exit_code == 2 and "9 of 32 cards known" in result.stderr


def test_a_teams_hundred_may_be_two_quartes():
    found = ruled(
        "contract: hearts by NS\ndeclared: {NS: 100, EW: 50}\n"
        "totals: {cards: {NS: 90}, belots: {NS: 0, EW: 0}}"
    )
    # 190 : 72 if ours count, 90 : 122 and inside if theirs does, and 90 : 72 if the best tie.
    assert {(19, 7), (0, 21)} <= {*found.points} and (100, 0) in found.declarations
    assert (0, 50) in found.declarations
    assert found.questions[0] == "Which declarations made NS's total of 100?"
    assert "A bare figure is taken as a total" in told(found)


@pytest.mark.parametrize(
    ("declared", "results"),
    [
        ("{S: 70}", [(70, 0)]),
        ("{ние: седемдесет, E: терца}", [(70, 0)]),
        ("{S: 40, E: 50}", [(0, 50)]),
        ("{S: 20}", [(20, 0)]),
        ("{S: сто и двайсет, E: терца}", [(120, 0)]),
        ("{S: 1 x 100, E: кварта}", [(100, 0)]),
        ("{S: две терци до 9 и до асо, E: терца до поп}", [(40, 0)]),
        ("{S: терца коз до поп, E: терца до поп}", [(20, 0)]),
        ("{S: four to K, E: quinte}", [(0, 100)]),
    ],
)
def test_what_is_declared_is_read_as_players_say_it(declared, results):
    text = f"partial: true\ncontract: hearts by S\ndeclared: {declared}"
    assert possible(*loads(text)).declarations == results
    assert loads(dumps(*loads(text))) == loads(text)


def test_a_total_stays_a_total_when_it_is_saved():
    text = "partial: true\ndeclared: {NS: 150 + belot, E: 100}"
    assert loads(dumps(*loads(text))) == loads(text)
    assert [each.points for each in loads(text)[0].deals[0].memory.declared_totals] == [150, 100]


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("{S: 30}", "make 30"),
        ("{S: 90}", "South can hold make 90"),
        ("{S: кварта и терца 70}", "may be the sum"),
        ("{NS: 100 (50 + 50)}", "may be the sum"),
        ("{S: 200, E: four jacks}", "South's total of 200|no deal fits"),
    ],
)
def test_a_total_that_is_impossible_or_may_be_said_twice_is_refused(declared, message):
    with pytest.raises(ScenarioError, match=message):
        ruled(f"contract: hearts by S\nhands: {{S: 7C 8D 7H 8S}}\ndeclared: {declared}")
