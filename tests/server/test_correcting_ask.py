"""Ask on a narrow phone, with the mistakes that players make."""

import pytest
from browsing import hold_rulings, one_ruling_at_the_end
from helpers import ROOT, RUFF
from playwright.sync_api import expect
from visiting import NARROW, choose, silent_server, tap

from belot_table import load, loads, replay

pytestmark = pytest.mark.slow
EXAMPLE = ROOT / "belot_table" / "examples" / "deal.yaml"


@pytest.fixture
def page(visit):
    with visit(NARROW, "/ask") as page:
        choose(page, mode="cards")
        yield page


def pick(page, cards):
    tap(page, " ".join(f"pick-{card}" for card in cards.split()))


def settled(page, part="#ruling"):
    expect(page.locator("#ask")).to_have_attribute("aria-busy", "false")
    return page.inner_text(part)


def test_a_wrong_card_in_the_first_of_three_tricks_is_replaced_and_comes_back(page):
    hold_rulings(page)
    tap(page, "aim-tricks")
    pick(page, "7C 8C 9C TC 7D 8D 9D TD 7H 8H 9H TH")
    expect(page.locator(".trick > b")).to_have_text(["1", "2", "3", "4"])
    tap(page, "played-1 pick-AC")
    expect(page.locator("#played-1")).to_have_text("A♣")
    expect(page.locator("#played-11")).to_have_text("10♥")
    tap(page, "undo")
    expect(page.locator("#played-1")).to_have_text("8♣")
    tap(page, "undo")
    expect(page.locator("#played-11")).to_have_count(0)
    tap(page, "redo")
    expect(page.locator("#played-11")).to_have_text("10♥")


def test_a_belot_that_is_named_beside_a_ruff_with_its_king_is_lost(page):
    with one_ruling_at_the_end(page):
        choose(page, contract="spades")
        pick(page, "KS")
        tap(page, "aim-tricks")
        pick(page, "AD 7D JD KS")
        tap(page, "declare-belot")
        expect(page.locator(".said")).to_have_count(1)
    settled(page)
    assert "is lost" in (told := page.inner_text("#verdict")) or "Who dealt?" in told


def test_nobody_had_a_belot(page):
    with one_ruling_at_the_end(page):
        choose(page, contract="hearts", declarer="S")
        page.fill("[name=cards_NS]", "100")
        tap(page, "undeclared")
    expect(page.locator("#verdict")).to_contain_text("What is written may be")
    tap(page, "no-belot")
    expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6 is written.")


def test_declarations_stay_through_another_mode_another_page_and_another_tab(page):
    with one_ruling_at_the_end(page):
        choose(page, contract="hearts")
        tap(page, "declare-quarte")
        choose(page, mode="totals", declarer="NS")
        page.fill("[name=cards_NS]", "100")
    expect(page.locator("#ruling")).to_contain_text("NS 15 : EW 6 is written.")
    page.tap("nav [href='/sheet']")
    other = page.context.new_page()
    other.goto("/ask")
    expect(other.locator(".said")).to_contain_text("quarte")


def test_a_true_fact_leaves_a_whole_deal_its_ruling_and_its_sheet(page):
    deal = replay(load(EXAMPLE)[0]).deal
    with one_ruling_at_the_end(page):
        choose(page, contract="spades", declarer="S", dealer="S")
        tap(page, "aim-tricks")
        pick(page, " ".join(move.action for move in deal.moves[-32:]))
    expect(page.locator("#ruling .sheet")).to_be_visible()
    whole = settled(page)
    page.fill("[name=cards_NS]", str(deal.result.cause.cards.NS + deal.result.cause.last_ten.NS))
    assert settled(page) == whole


def test_the_rules_stay_through_a_paste_and_an_edit_and_a_file_asks_first(page):
    page.tap("[data-profile]:text('classic')")
    choose(page, mode="text")
    for text in (RUFF, RUFF + "# an edit\n"):
        page.fill("#text", text)
        assert "South's belot in spades scores" in settled(page)
    page.fill("#text", "rules: arena\n" + RUFF)
    expect(page.locator("#own-rules")).to_contain_text("names its own rules")
    page.tap("[data-profile]:text('classic')")
    page.fill("#text", "rules: arena\n" + RUFF + "# an edit\n")
    assert "South's belot in spades scores" in settled(page)
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.set_input_files("#file", EXAMPLE)
    assert "in place of the text" in asked.value.message
    assert "an edit" in page.input_value("#text")


def test_whose_declaration_counts_is_on_the_first_screen_with_its_reason_and_question(page):
    with one_ruling_at_the_end(page):
        choose(page, contract="hearts")
        tap(page, "declare-tierce declare-tierce")
        page.select_option("#rank-of-0", "K")
        page.select_option("#seat-of-1", "E")
    lines = page.locator("#verdict > p")
    expect(lines).to_contain_text(["Declarations may score", "East's tierce"])
    page.evaluate("scrollTo(0, 0)")
    expect(lines.last).to_be_in_viewport(ratio=1)
    expect(page.locator("#ruling .note").first).to_contain_text("Declarations")


def test_taps_wait_while_the_server_is_silent(page):
    hold_rulings(page)
    page.route("**/ask/*", lambda route: route.abort())
    pick(page, "AS KS QS")
    expect(page.locator("#trouble")).to_contain_text("your taps wait")
    page.unroute("**/ask/*")
    expect(page.locator("#seat-S [data-card]")).to_have_count(3)
    expect(page.locator("#trouble")).to_be_hidden()


@pytest.mark.parametrize("number", ["0", "-1", "1.5", "x"])
def test_a_bad_number_in_a_hidden_field_stops_nothing(page, number):
    choose(page, mode="text")
    page.fill("#text", f"{RUFF}---\n{RUFF}")
    page.fill("[name=number]", number)
    choose(page, mode="cards")
    hold_rulings(page)
    pick(page, "AS")
    expect(page.locator("#seat-S [data-card=AS]")).to_be_visible()


def test_red_suits_are_red_and_a_downloaded_page_opens_from_its_file(page, tmp_path):
    colour = "(sign) => getComputedStyle(sign).color.match(/\\d+/g).map(Number)"
    red, green, _blue = page.eval_on_selector("[name=contract][value=hearts] + span span", colour)
    assert red > 2 * green
    choose(page, mode="text")
    page.fill("#text", RUFF)
    with page.expect_download() as download:
        tap(page, "html")
    download.value.save_as(tmp_path / "deal.html")
    other = page.context.new_page()
    other.goto((tmp_path / "deal.html").as_uri())
    expect(other.locator("#heads")).to_contain_text("South's belot in spades is lost.")


def test_a_download_waits_behind_a_card_while_the_server_is_silent(page):
    pick(page, "AS")
    settled(page)
    with page.expect_download() as download, silent_server(page.context):
        pick(page, "KS")
        tap(page, "yaml")
        expect(page.locator("#trouble")).to_contain_text("your taps wait")
    (scenario,) = loads(download.value.path().read_text(encoding="utf-8"))
    assert {card for _seat, card in scenario.deals[0].memory.hands} == {"AS", "KS"}
    expect(page.locator("#seat-S [data-card]")).to_have_count(2)


def test_a_link_and_all_that_is_entered_while_it_loads_outlast_reloads(page):
    page.goto("/sheet")
    with silent_server(page.context):
        page.goto("/ask#?mode=cards&contract=hearts&hand_S=KH+QH")
        expect(page.locator("[name=contract][value=hearts]")).to_be_checked()
        page.reload()
        choose(page, declarer="S")
        page.fill("[name=cards_NS]", "100")
        pick(page, "AS 7D")
        tap(page, "undo")
        page.tap(".language")
        expect(page.locator("nav")).to_contain_text("Тефтер")
    expect(page.locator("#seat-S [data-card]")).to_have_count(3)
    settled(page)
    assert page.input_value("[name=hand_S]") == "KH QH AS"
    assert page.input_value("[name=cards_NS]") == "100"
    expect(page.locator("[name=declarer][value=S]")).to_be_checked()


def test_a_double_tap_removes_one_declaration_and_undo_brings_it_back(page):
    kinds = page.locator(".said b")
    with one_ruling_at_the_end(page):
        choose(page, mode="totals")
        tap(page, "declare-tierce declare-quarte declare-belot")
        expect(kinds).to_have_count(3)
        page.locator("[name=undeclare]").first.dblclick(delay=60)
    settled(page)
    expect(kinds).to_have_text(["quarte", "belot"])
    with silent_server(page.context):
        for _ in range(2):
            page.locator("[name=undeclare]").first.tap()
    settled(page)
    expect(kinds).to_have_text(["belot"])
    tap(page, "undo")
    expect(kinds).to_have_text(["quarte", "belot"])


def test_a_scenarios_rules_end_with_it_and_the_answer_names_the_rules(page):
    in_force = page.locator("#in-force")
    with one_ruling_at_the_end(page):
        choose(page, contract="hearts", declarer="S", mode="text")
    page.fill("#text", "rules: classic\n" + RUFF)
    expect(in_force).to_have_text("Rules: classic")
    expect(in_force).to_be_in_viewport(ratio=1)
    page.tap("[data-profile]:text('arena')")
    expect(page.locator("#own-rules")).to_contain_text("You have chosen other rules")
    page.fill("#text", "rules: classic\nbids: pass pass pass pass")
    expect(page.locator("#verdict")).to_contain_text("All four pass")
    expect(in_force).to_have_text("Rules: classic")
    choose(page, mode="totals")
    page.fill("[name=cards_NS]", "100")
    expect(in_force).to_have_text("Rules: arena")
    expect(page.locator("[data-profile]:text('arena')")).to_have_attribute("aria-pressed", "true")
