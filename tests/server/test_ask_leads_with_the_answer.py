"""Ask's bar: the ruling with its reason, or the question with the buttons that answer it."""

import re
from urllib.parse import urlencode

import pytest
from helpers import ROOT, RUFF
from playwright.sync_api import expect
from serving import client_of, text_of
from visiting import NARROW, choose, tap

from belot_table import load, replay

EXAMPLE = replay(load(ROOT / "belot_table" / "examples" / "deal.yaml")[0]).deal


@pytest.fixture(scope="module")
def bar(tmp_path_factory):
    client = client_of(tmp_path_factory.mktemp("games"))
    return lambda **form: text_of(client.post("/ask/ruling", data=form).text, "verdict")


def declared(*rows):
    columns = zip(*(row.split(",") for row in rows), strict=True)
    names = ("seat", "kind", "rank", "suit")
    return {f"declared_{name}": [*column] for name, column in zip(names, columns, strict=True)}


@pytest.mark.parametrize(
    ("facts", "answer"),
    [
        ("hearts led yes", "The belot scores 20."),
        ("hearts followed no", "The belot is lost. A belot counts only if it is announced"),
        ("hearts thrown yes", "The belot is lost. A ruff loses the belot."),
        ("all-trumps thrown yes", "The belot is lost. In all trumps"),
        ("all-trumps followed yes", "The belot scores 20."),
        ("no-trumps led yes", "There is no belot."),
        ("hearts led ?", "Was the belot announced with that card? Yes No"),
    ],
)
def test_a_belot_is_ruled_from_three_facts(bar, facts, answer):
    form = dict(zip(("contract", "belot_played", "belot_said"), facts.split(), strict=True))
    assert bar(mode="belot", **form).startswith(answer)


def test_a_ruff_keeps_the_belot_where_the_rules_say_so(bar):
    form = {"contract": "clubs", "belot_played": "thrown", "belot_said": "yes"}
    assert bar(mode="belot", belot_on_ruff="counts", **form).startswith("The belot scores 20.")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["S,quarte,,", "E,tierce,,"], "South's quarte beats East's tierce: it is worth more"),
        (["S,quinte,,", "E,four,Q,"], "beats South's quinte: a four beats a sequence."),
        (["S,tierce,J,hearts", "E,tierce,J,"], "it is as high, and in trumps."),
        (["S,tierce,9,clubs", "E,tierce,9,spades"], "are equal, so neither side scores."),
        (["S,tierce,,", "N,quarte,,"], "Only NS have declared"),
    ],
)
def test_declarations_are_explained_with_no_card_that_nobody_entered(bar, rows, reason):
    answer = bar(mode="declarations", contract="hearts", **declared(*rows))
    assert reason in answer and not re.search("[♣♦♥♠]", answer)


@pytest.mark.parametrize(("rank", "points"), [("J", 200), ("9", 150), ("T", 100), ("A", 100)])
def test_a_four_with_its_rank_is_no_sequence_of_four(bar, rank, points):
    answer = bar(mode="declarations", **declared(f"S,four,{rank},"))
    assert answer.startswith(f"Declarations score NS {points} : EW 0.")


def test_32_cards_with_no_seat_ask_for_the_dealer(bar):
    cards = [move.action for move in EXAMPLE.moves[-32:]]
    tricks = [" ".join(cards[start : start + 4]) for start in range(0, 32, 4)]
    answer = bar(mode="cards", contract="spades", declarer="S", trick=tricks, leader=[""] * 8)
    assert "Who dealt? South East North West" in answer


@pytest.mark.parametrize(
    ("dealer", "answer"),
    [("W", "In trick 1, East can't play 7♦"), ("", "In the trick A♣ 7♦ 8♣ 9♣, 7♦ can't be played")],
)
def test_an_illegal_card_names_its_trick_and_the_card_that_forbids_it(bar, dealer, answer):
    form = {"trick": ["AC 7D 8C 9C", "TC JC"], "leader": ["", ""], "dealer": dealer}
    assert re.match(
        f"{answer}: clubs were led.* held J♣", bar(mode="cards", contract="hearts", **form)
    )


def test_totals_lead_with_what_is_written_and_what_hangs_beside_a_named_quarte(bar):
    form = {"mode": "totals", "contract": "hearts", "declarer": "NS", "cards_NS": "56"}
    assert bar(**form, **declared("S,quarte,,")).startswith("NS 0 : EW 10 is written. 11 points")
    assert "Did one team take every trick? NS EW No capot" in bar(**form | {"cards_NS": "162"})


def test_a_pasted_match_names_the_deal_that_fails(bar):
    deal = "- {contract: hearts by S, totals: {cards: {NS: 100}}, expect: {points: {NS: %d}}}\n"
    answer = bar(mode="text", text="deals:\n" + deal % 10 + deal % 11 + deal % 10)
    assert answer.startswith("Deal 2 does not end as the scenario expects. Expected: NS 11")


@pytest.mark.slow
def test_the_page_opens_with_its_questions_and_the_bar_asks_until_it_can_rule(visit):
    with visit(NARROW, "/ask") as page:
        expect(page.locator("#ask .panel:visible")).to_have_count(0)
        page.get_by_label("Whose declaration counts?").tap()
        tap(page, "declare-tierce declare-four")
        expect(page.locator("#rank-of-0 option")).to_have_text(["up to?", *"AKQJ", "10", "9"])
        expect(page.locator("#rank-of-1 option")).to_have_text(["of?", *"AKQJ", "10", "9"])
        expect(page.locator(".deck, [name=cards_NS]").locator("visible=true")).to_have_count(0)
        tap(page, "undo")
        expect(page.locator(".said")).to_have_count(1)
        tap(page, "declare-tierce")
        page.select_option("#rank-of-0", "K")
        expect(page.locator("#verdict .first")).to_contain_text("East's tierce")
        page.tap("#replies [value=A]")
        reason = "East's tierce to the A beats South's tierce to the K: its top card is higher."
        expect(page.locator("#verdict > p")).to_have_text(
            ["Declarations score NS 0 : EW 20.", reason]
        )
        for part in ("#verdict", "#rank-of-1", "#undo"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollY") == 0


@pytest.mark.slow
def test_a_ruff_in_the_first_trick_asks_for_the_dealer_and_the_steps_outlast_a_reload(visit):
    form = {"mode": "cards", "contract": "spades", "hand_S": "KS QS", "trick": "AD 7D JD KS"}
    with visit(NARROW, "/ask#?" + urlencode(form | {"leader": ""})) as page:
        expect(page.locator("#verdict .first")).to_have_text("Who dealt?")
        page.tap("#replies [value=S]")
        expect(page.locator("#verdict")).to_contain_text("is lost. A ruff loses the belot.")
        choose(page, mode="text")
        page.fill("#text", RUFF)
        expect(page.locator("#verdict .first")).to_have_text("South's belot in spades is lost.")
        tap(page, "view")
        viewer = page.frame_locator("#viewer iframe")
        viewer.locator("[data-step=edge][data-by='-1']").press("Enter")
        page.wait_for_function("() => sessionStorage['belot-viewer'].includes('event=0')")
        page.reload()
        expect(viewer.locator("#now")).to_have_text("South deals")
        page.tap("#viewer button")
        expect(page.locator("#text")).to_be_visible()
