"""`belot simulate`: its deals, its figures and its refusals."""

import itertools
import json
import random
import shlex
import signal
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from helpers import BELOT, EXAMPLES, HANDS, ROOT, rule_mixes, seeds, wait_until
from hypothesis import given, settings

from belot_table import BelotError, loads, replay
from belot_table.arena import simulate
from belot_table.arena.simulation.intervals import count_figure, points_figure, share_figure
from belot_table.arena.simulation.question import hands_of_deal
from belot_table.arena.simulation.run import Simulation, question_of
from belot_table.arena.simulation.uniform_deals import KnownCards, deals_that_fit
from belot_table.render.simulation_figures import verdict

pytestmark = pytest.mark.usefixtures("belot")
HOUSE = "belot_table.examples.house_rules"
PATTERNS = [
    "deal_started dealer=S|N",
    "cards_dealt seat=E cards=JH|9H",
    "cards_dealt cards!=7C",
    "bid_made bid=contra",
    "bid_made seat=W bid!=pass seq<8",
    "contract_set contract=all-trumps declarer=S multiplier=1",
    "card_played trick>=7 seat=N card=AS|TS",
    "declaration_announced kind=tierce|four seat=S",
    "declaration_withheld",
    "belot_announced suit=hearts trick>2",
    "belot_lost reason=ruffed",
    "belot_lost reason=discarded seq>30",
    "trick_won points>=30 seat=E",
    "declarations_compared decided_by=top_card",
    "declarations_compared decided_by=unopposed,unopposed",
    "declarations_compared points.EW>20 trick=1",
    "declarations_compared kind=tierce counts=false seat=S|E",
    "declarations_compared cards=JH",
    "deal_scored outcome=inside raw.NS>100 seq>58",
    "deal_scored declarations.NS=20 belots.EW>0",
    "deal_scored hanging>0 points.EW<9 score.NS>=130",
    "deal_scored capot=NS|EW",
    "hand seat=defenders trumps=1 aces!=0",
    "first_five seat=NS cards=JH,9H|AS",
    "team seat=dealer tricks>=5 margin>20 declarations=20 belots=0",
    "play trick=8 wins=true seat=defenders",
    "play manner=ruffed place=4",
    "match_won team=NS score.EW<100",
]


def sketch(text):
    return loads(f"{{sketch: true, {text}}}")[0]


def figures(arms):
    return [arm.as_json() | {"seconds": 0} for arm in arms]


def holds(figure, truth):
    """Tell whether the truth is within twice the interval, which chance alone hardly ever
    misses."""
    return 2 * figure.low - figure.mean <= truth <= 2 * figure.high - figure.mean


@pytest.mark.slow
def test_the_open_cards_are_dealt_with_their_exact_chances():
    belots = ["belot_announced", "belot_lost"]
    [arm] = simulate(sketch("contract: hearts by S"), deals=60_000, count=belots)
    assert sum(arm.counts[text].share.mean for text in belots) == pytest.approx(7 / 31, abs=0.005)
    jacks, fourth = (
        sketch("hands: {S: JC JD JH 7C 8D}, contract: hearts by S"),
        "cards_dealt seat=S cards=JS",
    )
    [arm] = simulate(jacks, deals=60_000, count=[fourth, f"{fourth} seq<5"])
    assert holds(arm.counts[fourth].share, 1 / 9) and arm.counts[f"{fourth} seq<5"].share.mean == 0


def test_every_deal_that_fits_is_equally_likely():
    # Six cards are open. South and East need two each, and North and West one.
    held = (0b111111 << 6, 0b111111 << 12, 0b1111111 << 18, 0b1111111 << 25)
    known = KnownCards(held, barred=(0b000111, 0b100000, 0, 0b001001))
    fitting = {
        takers
        for takers in itertools.permutations([0, 0, 1, 1, 2, 3])
        if not any(known.barred[seat] >> card & 1 for card, seat in enumerate(takers))
    }
    assert deals_that_fit(known) == len(fitting)
    seen, late = Counter(), Counter()
    for number in range(100 * len(fitting)):
        hands = list(hands_of_deal(known, 5, number).values())
        holder = {card.code: seat for seat, hand in enumerate(hands) for card in hand}
        seen[tuple(holder[card] for card in range(6))] += 1
        late.update(card for card in hands[0][5:] if card.code >= 6)
    assert seen.keys() == fitting and 60 < min(seen.values()) <= max(seen.values()) < 145
    assert all(n / seen.total() == pytest.approx(3 / 8, abs=0.04) for n in late.values())


def test_a_played_card_shows_what_its_seat_does_not_hold():
    ruffed = sketch("contract: hearts by S, tricks: [AC 7H]")
    clubs = "cards_dealt seat=E cards=7C|8C|9C|TC|JC|QC|KC"
    early = "cards_dealt seat=E cards=7H seq<5"
    [arm] = simulate(ruffed, deals=150, bot="random", count=[clubs, early], engine="table")
    assert arm.counts[clubs].share.mean == 0 and holds(arm.counts[early].share, 5 / 8)


@pytest.mark.slow
@settings(max_examples=5)
@given(seeds, rule_mixes)
def test_both_engines_give_the_same_figures(seed, rules):
    keywords = {"deals": 120, "seed": seed, "rules": rules, "count": PATTERNS, "versus": "classic"}
    start = sketch("score: {NS: 140, EW: 60}, hanging: 8, hands: {N: QC QD QH}")
    keywords |= {
        "bot": "bid=club,play=novice",
        "opponent": "random+novice",
        "by": ["multiplier", "belot_lost"],
    }
    keywords["mean"] = ["hanging", "team seat=declarers raw", "team seat=NS lead"]
    assert figures(simulate(start, **keywords, engine="kernel")) == figures(
        simulate(start, **keywords, engine="table")
    )


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["club", "expert:effort=1", "master:effort=1"])
def test_both_engines_try_and_keep_alike(bot):
    start = sketch("dealer: N, hands: {S: JC JD 9D AH TH}, bids: pass")
    keywords = {"try_": ["pass", "hearts"], "natural_calls": True, "unless": "belot_lost"}
    keywords["whole_match"] = bot == "club"
    in_kernel = simulate(start, deals=40, bot=bot, opponent="club", **keywords)
    at_table = simulate(start, deals=40, bot=bot, opponent="club", **keywords, engine="table")
    assert figures(in_kernel) == figures(at_table) and 0 < at_table[0].deals < 40


@pytest.mark.slow
def test_workers_change_no_figure():
    keywords = {"deals": 3000, "count": PATTERNS[:3], "given": "belot_lost", "versus": "classic"}
    assert figures(simulate(**keywords, jobs=2)) == figures(simulate(**keywords))


def test_a_pattern_on_a_hand_counts_each_seat_whose_cards_fit():
    expected = {
        "hand seat=S cards=KS,QS,AH": 1,
        "first_five seat=S cards=KS,QS,AH": 0,
        "hand cards!=KS|AD": 2,
        "hand seat=defenders trumps=2": 1,
        "hand seat=declarer spades>=4 aces=2": 1,
        "hand seat=EW": 2,
        "hand seat=leader cards=AD": 1,
        "team seat=defenders aces=1 trumps=3": 1,
        "play trick=1 rank=A place=1 trump=false wins=false ruffed=true seat=E": 1,
        "play trick=1 manner=ruffed wins=true seat=declarer": 1,
        "play wins=true": 8,
        "hand trump_ranks=J,K seat=S": 1,
        "hand trump_ranks=J,9": 0,
        "team last_ten=10": 1,
    }
    start = json.dumps({"hands": HANDS, "dealer": "S", "contract": "spades by S", "tricks": ["AD"]})
    means = {"team tricks": 8, "team seat=NS aces": 3, "first_five seat=S longest": 4}
    [arm] = simulate(start, deals=1, bot="novice", count=expected, mean=means, engine="table")
    assert {text: figure.mean for text, figure in arm.means.items()} == means
    assert {text: count.per_deal.mean for text, count in arm.counts.items()} == expected


def test_only_a_suit_contract_has_trumps():
    keywords = {"count": ["hand trumps>=0", "play trump=true"], "mean": "hand trumps"}
    [arm] = simulate(
        "{contract: all-trumps by S}", deals=2, bot="novice", engine="table", **keywords
    )
    assert [count.share.mean for count in arm.counts.values()] == [0, 0]
    assert arm.means == {"hand trumps": None}


def test_the_parts_of_a_split_add_up_and_a_sure_capot_is_counted():
    start, capot = "{hands: {S: JH 9H AH TH KH QH 8H 7H}}", "deal_scored capot=NS"
    [arm] = simulate(start, deals=24, bot="random", count=capot, by="contract", engine="table")
    assert sum(part.deals for part in arm.by.values()) == 24
    keywords = {"deals": 5, "bot": "novice", "count": capot, "by": "contract", "engine": "table"}
    [arm] = simulate(start, try_="hearts", **keywords)
    assert arm.by["hearts"].counts[capot].share.mean == 1
    assert arm.stands.mean == arm.by["hearts"].share.mean


def test_a_whole_match_is_played_on_from_the_score():
    keywords = {"deals": 6, "bot": "novice", "whole_match": True, "engine": "table"}
    [ahead] = simulate("{score: {NS: 500, EW: 0}, rules: {target: 520}}", **keywords)
    [behind] = simulate("{score: {NS: 0, EW: 500}, rules: {target: 520}}", **keywords)
    assert (ahead.wins.mean, behind.wins.mean) == (1, 0)


def test_the_deal_goes_round_unless_a_dealer_or_a_move_is_given():
    def share(text, **keywords):
        Path("start.yaml").write_text(text)
        west = "deal_started dealer=W"
        arms = simulate("start.yaml", deals=8, bot="novice", count=west, engine="table", **keywords)
        return arms[0].counts[west].share.mean

    assert share("hands: {S: JC}") == 0.25
    assert share("{dealer: W}") == share("bids: pass") == share("hands: {S: JC}", try_="pass") == 1


def test_a_deal_that_leaves_nothing_open_has_an_exact_figure():
    [start] = loads(json.dumps({"hands": HANDS, "contract": "spades by S"}))
    [finished] = loads(json.dumps({"hands": HANDS, "contract": "spades by S", "finish": "novice"}))
    points = replay(finished).deal.result.points
    [arm] = simulate(start, deals=3, bot="novice", engine="table")
    assert arm.lead == (points.NS - points.EW,) * 3


def test_a_ruffed_belot_is_worth_points_only_where_the_ruff_keeps_it():
    start = sketch("contract: hearts by S, hands: {E: QH}, tricks: [AC KH]")
    keywords = {"deals": 60, "bot": "novice", "count": "belot_announced seat=E", "engine": "table"}
    lost, kept = simulate(start, versus="arena,belot_on_ruff=counts", **keywords)
    assert [arm.counts["belot_announced seat=E"].share.mean for arm in (lost, kept)] == [0, 1]
    [_, split] = simulate(start, versus="arena,belot_on_ruff=counts", by="outcome", **keywords)
    parts = [part.deals * part.difference.mean for part in split.by.values()]
    assert sum(parts) / 60 == pytest.approx(kept.difference.mean)
    assert kept.difference.high < 0 and kept.other_points.mean == 1
    assert kept.difference.mean == pytest.approx(kept.lead.mean - lost.lead.mean)


def test_a_seat_that_withholds_loses_its_declarations_and_keeps_its_belot():
    start = sketch("contract: hearts by S, hands: {S: JC JD JH JS KH QH}, tricks: [KH]")
    count = ["declarations_compared points.NS>=200", "belot_announced seat=S"]
    arms = simulate(start, deals=20, bot="novice", count=count, withhold="S", engine="table")
    assert [[arm.counts[text].share.mean for text in count] for arm in arms] == [[1, 1], [0, 1]]


def test_a_tried_move_is_judged_for_the_team_that_makes_it():
    start = sketch("dealer: S, hands: {E: JC JD JH JS 9C}")
    question = question_of(start, bot="novice", try_=["no-trumps", "all-trumps"], engine="table")
    simulation = Simulation(question)
    simulation.run(40)
    assert verdict(simulation, simulation.arms()).startswith(
        "For EW, all-trumps is better than no-trumps"
    )


def test_a_house_rule_has_an_arm_of_its_own_and_its_events_are_counted(belot):
    Path("rule.py").write_text(
        "from attrs import frozen\nfrom belot_table import *\n"
        "@frozen\nclass Cheered(Event):\n    seat: Seat\n"
        "class Cheers(Listener):\n    def on_trick_won(self, event):\n"
        "        yield Cheered(event.seat)\n"
    )
    flags = "--deals", 10, "--bot", f"{EXAMPLES / 'my_bot.py'}:MyBot", "--count", "cheered"
    result = belot(
        "simulate", "{contract: clubs by E}", *flags, "--with", "rule.py:Cheers", "--json"
    )
    assert [line["arm"] for line in result.lines] == ["arena", "arena with Cheers"]
    assert [line["counts"]["cheered"]["per_deal"]["mean"] for line in result.lines] == [0, 8]
    assert "say nothing of the hidden cards" in result.stderr and "--given" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--given", "contract_set multiplier=4"], "none of the 20 deals meets --given"),
        (["--try", "contra"], "can't try contra: South can't call contra"),
        (["--try", "KH"], "the auction is not over"),
        (["{contract: hearts by S}", "--try", "KH"], "only some of the deals"),
        (["{contract: hearts by S, hands: {N: KH}}", "--try", "KH"], "not in hand"),
        (["{contract: hearts by S, hands: {E: 7D}, tricks: [AC]}", "--try", "7D"], "only some"),
        (["{hands: {S: JC, N: JC}}"], "dealt twice"),
        (["{contract: hearts by S, hands: {E: 8C}, tricks: [AC 7H]}"], "impossible"),
        (["{contract: hearts by S, totals: {cards: {NS: 90}}}"], "starts from cards"),
        (
            ["{contract: hearts by S, tricks: [AC]}", "--with", f"{HOUSE}:NoRaiseOnTrumpLead"],
            "legal",
        ),
        (["--count", "belot_lots"], "did you mean belot_lost"),
        (["--count", "hand harts>3"], "did you mean hearts"),
        (["hands: {S: JH}"], "needs braces"),
        (["--natural-calls"], "give `bids`"),
    ],
)
def test_a_question_without_an_answer_gets_no_figure(belot, words, message):
    result = belot("simulate", *words, "--deals", 20, "--bot", "novice", "--engine", "table")
    assert result.exit_code == 2 and message in result.stderr and not result.stdout


def test_the_kernel_refuses_what_it_cannot_play():
    with pytest.raises(BelotError, match="can't follow the house rule"):
        simulate(with_=f"{HOUSE}:Rebelot", engine="kernel")
    with pytest.raises(BelotError, match="announce all"):
        simulate(withhold="NS", engine="kernel")


def poisson_chances(mean):
    chance = 2.718281828459045**-mean
    for times in range(80):
        yield times, chance
        chance *= mean / (times + 1)


@pytest.mark.parametrize("expected", [0.02, 0.17, 0.5, 1, 2.5, 4, 9, 30])
def test_a_share_is_covered_however_rare_it_is(expected):
    deals = 10**6
    intervals = ((share_figure(times, deals), p) for times, p in poisson_chances(expected))
    assert sum(p for (_, low, high), p in intervals if low <= expected / deals <= high) >= 0.94


@pytest.mark.parametrize(
    ("figure", "chances", "deals"),
    [
        (points_figure, {-26: 10, -8: 25, 0: 10, 4: 30, 16: 20, 52: 4, 140: 1}, 200),
        (points_figure, {0: 9950, 2: 40, 34: 7, -2: 3}, 500),  # the arms seldom part
        (points_figure, {0: 9999, 20: 1}, 500),
        (count_figure, {0: 980, 1: 15, 2: 4, 3: 1}, 300),
    ],
)
def test_a_mean_is_covered_in_about_95_samples_of_100(figure, chances, deals):
    truth = sum(value * weight for value, weight in chances.items()) / sum(chances.values())
    chance, covered = random.Random(1), 0
    for _ in range(200):
        _mean, low, high = figure(Counter(chance.choices([*chances], [*chances.values()], k=deals)))
        covered += low <= truth <= high
    assert covered >= 184


def test_the_interval_of_many_deals_is_two_standard_errors():
    _mean, low, high = points_figure({-10: 5000, 10: 5000})
    assert (low, high) == pytest.approx((-0.196, 0.196), abs=0.002)


def test_the_page_has_the_charts_and_examples_with_names_as_text(belot):
    Path("<b>.py").write_text((EXAMPLES / "my_bot.py").read_text())
    flags = "--bot", "<b>.py:MyBot", "--count", "belot_announced", "--count", "claim_refused"
    result = belot(
        "simulate", "--try", "hearts", "--try", "spades", "--deals", 30, *flags, "-o", "s.html"
    )
    page = Path("s.html").read_text(encoding="utf-8")
    assert result.exit_code == 0 and "&lt;b&gt;.py" in page and "<b>.py" not in page
    assert page.count("<svg width") == 3 and page.count("<iframe") == 1 and "never happened" in page


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="POSIX")
def test_ctrl_c_prints_the_figures_so_far_and_leaves_no_table():
    command = [*BELOT, "simulate", "--deals", "1000000000", "--json", "--tables", "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            wait_until(
                lambda: any(file.stat().st_size > 100 for file in Path().glob("out/.events*"))
            )
        finally:
            run.send_signal(signal.SIGINT)
        printed, errors = run.communicate(timeout=30)
    assert 0 < json.loads(printed)["deals"] < 10**9 and b"Stopped after" in errors
    assert run.returncode == 130 and not list(Path("out").iterdir())


@pytest.mark.slow
def test_the_commands_of_the_page_on_declarations_run(belot):
    page = (ROOT / "docs" / "reference" / "declarations.md").read_text(encoding="utf-8")
    commands = [shlex.split(line)[1:] for line in page.splitlines() if line.startswith("belot ")]
    assert len(commands) == 8
    for words in commands:
        fewer = int(words[words.index("--deals") + 1]) // 500
        assert "95% interval" in belot(*words, "--deals", fewer).stdout


@pytest.mark.parametrize(
    ("scenario", "moves", "condition", "is_biased"),
    [
        ("contract: hearts by E", ["AS", "7H"], "hand seat=declarer trump_ranks=J", False),
        ("contract: hearts by E", ["AS", "7H"], "team seat=declarers tricks>=5", True),
        ("", ["pass", "hearts"], "hand seat=S hearts>=3", False),
        ("", ["hearts", "pass"], "hand seat=S trumps>=3", True),
    ],
)
def test_a_verdict_warns_only_of_a_condition_that_the_tried_move_can_change(
    scenario, moves, condition, is_biased
):
    start = sketch(f"hands: {{S: AS 7H}}, {scenario}")
    simulation = Simulation(question_of(start, given=[condition], try_=moves))
    simulation.run(200)
    assert ("chosen by how they went" in verdict(simulation, simulation.arms())) == is_biased
