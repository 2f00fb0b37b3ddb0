"""What "no difference" covers, and that a fault stays one fault."""

import itertools
from random import Random

import pytest
from mutants import Mutant, random_mix, source

from belot_table import BelotError, Deal
from belot_table.checker.questions.generator import bonuses, play, scores, totals
from belot_table.checker.questions.verdict import check_rules
from belot_table.rules import declarations
from belot_table.rules.options import ARENA, OPTIONS, options_of
from belot_table.table.notation.cards import CARDS

slow = pytest.mark.slow


def found(verdict):
    return {(each.example.question, each.figure) for each in verdict.findings}


@slow
def test_every_card_total_is_asked_from_a_real_deal_with_and_without_contra():
    rng, asked = Random(0), {}
    for question in scores.each_plain_total(rng, totals.plain_deals(rng), options_of(ARENA)):
        q = question.message()
        team = "NS" if q["declarer"] in "NS" else "EW"
        kind = q["contract"] if "trumps" in q["contract"] else "suit"
        if not q["capot"]:
            asked.setdefault((kind, q["multiplier"]), set()).add(q["cards"][team])
        if q["multiplier"] == 1:
            script = q["deal"]
            deal = Deal(script["hands"], dealer=script["dealer"], rules="must_undertrump=true")
            for move in itertools.chain(script["bids"], *script["tricks"]):
                deal.push(move)
            sheet = deal.result.cause
            assert q["cards"]["NS"] == sheet.cards.NS + sheet.last_ten.NS
            assert not any((*sheet.declarations, *sheet.belots))
    # No card is worth 1. In all trumps the least are the queen's 3 and the king's 4.
    kinds = {"suit": (162, {1}), "no-trumps": (130, {1}), "all-trumps": (258, {1, 2, 5})}
    for (kind, (whole, never)), multiplier in itertools.product(kinds.items(), (1, 2)):
        possible = {n for n in range(whole + 1) if not never & {n, whole - n}}
        assert asked[kind, multiplier] == possible


def test_every_card_is_valued_among_worthless_ones_in_every_contract():
    valued = set()
    for q in (each.message() for each in play.trick_questions(Random(0), Random(1))):
        first, *others = (laid["card"] for laid in q["trick"])
        if all(card.rank in "78" for card in others):
            valued.add((q["contract"], first))
    assert len(valued) == 6 * len(CARDS)


def test_every_sequence_meets_every_other():
    met = set()
    for question in bonuses.bonus_questions(Random(1), Random(0)):
        runs = [declarations.runs_in(hand) for hand in question.position.hands]
        sides = [[*declarations.each_of((0, runs[team] | runs[team + 2]))] for team in (0, 1)]
        if len(sides[0]) == len(sides[1]) == 1:
            met.add(frozenset((run.bit_count(), (run.bit_length() - 1) % 8) for [run] in sides))
    assert len(met) == 21 * 22 // 2  # there are 6 tierces, 5 quartes, and so on to one of eight


@slow
def test_faults_in_a_few_totals_in_card_values_and_in_the_last_ten_are_all_found(ask_only):
    ask_only("trick", "deal", "score")
    faults = "a few points are one", "a plain jack is worthless", "no last ten"
    verdict = check_rules(Mutant(*faults, only=("trick", "deal", "score")))
    assert found(verdict) == {("score", "points"), ("trick", "points"), ("deal", "cards")}


@slow
def test_a_lost_last_ten_breeds_no_fault_and_decides_no_option_in_a_program_that_plays_the_deal(
    ask_only,
):
    ask_only("deal", "score")
    rules = ARENA.replace(rounding="higher_up")
    program = Mutant("no last ten", rules=rules, from_the_start=True, only=("deal", "score"))
    verdict = check_rules(program)
    assert (found(verdict), verdict.rules) == ({("deal", "cards")}, ARENA)
    assert "rounding" in verdict.undecided
    assert "score questions (the score), which an earlier difference hides" in verdict.untested


def edited(program, old, new, rules):
    text = source(rules=rules)
    assert text.count(old) == 1
    exec(text.replace(old, new), program.code)
    return program


@slow
def test_letting_the_shorter_run_win_does_not_hide_that_trumps_break_no_tie(ask_only):
    ask_only("bonuses")
    rules = ARENA.replace(trump_breaks_tie=False)
    longer, shorter = "best = {team: max(held[team],", "best = {team: max(map(flip, held[team]),"
    program = edited(Mutant(only=["bonuses"]), longer, shorter, rules)
    program.code["flip"] = lambda d: d if d[0] else (0, -d[1], *d[2:])
    verdict = check_rules(program)
    assert found(verdict) == {("bonuses", "declarations")}
    assert not verdict.rules.trump_breaks_tie and "trump_breaks_tie" not in verdict.undecided


@slow
def test_a_baseline_passes_once_a_fault_that_may_hide_an_option_is_mended(ask_only):
    ask_only("score")
    rules, inside = ARENA.replace(round_after_contra=True), '    if outcome == "inside":'
    fault = f'    pot += q["multiplier"] > 1 and q["contract"] == "all-trumps"\n{inside}'
    faulty = check_rules(edited(Mutant(only=["score"]), inside, fault, rules))
    assert faulty.findings
    assert faulty.rules.round_after_contra or "round_after_contra" in faulty.undecided
    mended = check_rules(Mutant(rules=rules, only=["score"]), accepted=faulty.baseline())
    assert (mended.findings, mended.lost, mended.rules) == ((), (), rules)


@slow
@pytest.mark.parametrize("fault", ["capot is 140", "both over play on"])
def test_a_fault_does_not_hide_that_a_capot_can_end_the_match(fault, ask_only):
    ask_only("score")
    rules = ARENA.replace(capot_can_end_match=True)
    verdict = check_rules(Mutant(fault, rules=rules, only=["score"]))
    assert (verdict.rules, len(found(verdict))) == (rules, 1)


@slow
def test_a_sound_program_under_a_random_mix_is_not_blamed():
    rules = random_mix(1)
    verdict = check_rules(Mutant(rules=rules))
    assert (verdict.findings, verdict.stopped, verdict.untested) == ((), "", ())
    for name in OPTIONS.keys() - verdict.undecided:
        assert getattr(verdict.rules, name) == getattr(rules, name)


@slow
def test_a_program_is_not_blamed_for_what_it_says_it_lacks():
    program = Mutant("no recontra", "recontra is three", "own points doubled", "four nines are 100")
    program.greeting = {"lacks": ["contra", "declarations"]}
    verdict = check_rules(program)
    assert not verdict.findings
    for name in ("contra", "recontra", "declarations"):
        assert f"{name}, which the program lacks" in verdict.untested
    assert any(text.startswith("deal questions") for text in verdict.untested)


@pytest.mark.parametrize(
    ("greeting", "told"),
    [
        ({"lacks": ["kontra"]}, "`lacks` .* unknown word .kontra.; use contra"),
        ({"asks": [{}]}, "`asks` .* unknown word"),
        ({"asks": "deal"}, "give a list"),
    ],
)
def test_a_greeting_that_cannot_be_read_is_refused(greeting, told):
    program = Mutant()
    program.greeting = greeting
    with pytest.raises(BelotError, match=told):
        check_rules(program)
