"""The Sheet on the smallest phone: its keypad, and what stays in view."""

import pytest
from playwright.sync_api import expect
from visiting import NARROW, choose, silent_server, tap

pytestmark = pytest.mark.slow


@pytest.fixture
def page(visit):
    with visit(NARROW | {"locale": "bg-BG"}, "/sheet") as page:
        expect(page.locator("#totals strong")).to_have_text(["0", "0"])
        yield page


def type_in(page, digits):
    for digit in digits:
        page.tap(f"[data-digit='{digit}']")


def count(page, contract, declarer, cards):
    choose(page, contract=contract, declarer=declarer)
    type_in(page, cards)
    tap(page, "write")


def expect_totals(page, *totals):
    expect(page.locator("#totals strong")).to_have_text([*map(str, totals)])


def test_a_match_takes_only_the_contract_the_bidder_the_digits_and_write_and_no_scroll(page):
    count(page, "hearts", "EW", "81")
    for deal in range(1, 7):
        count(page, "all-trumps", "NS", "238")
        expect_totals(page, 8 + 8 + 24 * deal, 2 * deal)  # they wrote 8 in the tie, and collect 8
        for part in ("#totals strong", "button.line", "#write" if deal < 6 else "#next"):
            expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0


def test_the_keypad_adds_bonuses_and_inside_and_capot_stand_under_their_team(page):
    choose(page, contract="hearts", declarer="NS")
    type_in(page, "905")
    tap(page, "erase")
    expect(page.locator("[name=cards_EW]")).to_have_attribute("placeholder", "72")
    page.tap("[name=declarations_EW]")
    for key in ("[data-add][value='100']", "#erase", "#erase", "#erase", "[data-add=belots]"):
        page.tap(key)
    choose(page, doubling="recontra")
    choose(page, doubling="contra")
    tap(page, "write")
    expect_totals(page, 0, 2 * 18)
    choose(page, contract="clubs", declarer="EW", capot="NS")
    tap(page, "write")
    expect(page.locator("#row-0-1 > span")).to_contain_text(["♣", "капо", "вътре"])
    expect(page.locator("#row-0-0 > span:nth-child(2)")).to_contain_text("вътре")


def test_one_written_figure_suggests_the_other_and_what_hangs_is_added(page):
    count(page, "hearts", "NS", "81")
    choose(page, kind="written")
    type_in(page, "10")
    expect(page.locator("[data-pot] b")).to_have_text(["Вие 6", "Вие 16"])
    page.tap("[data-pot='26']")
    tap(page, "write")
    expect_totals(page, 10, 8 + 16 + 8)


def test_the_rows_the_mode_and_a_half_typed_deal_show_before_the_server_answers(page):
    count(page, "hearts", "NS", "100")
    expect(page.locator("#sheet")).to_have_attribute("aria-busy", "false")
    choose(page, kind="written")
    type_in(page, "1")
    page.goto("/")
    with silent_server(page.context):
        page.goto("/sheet")
        expect_totals(page, 10, 6)
        expect(page.locator("#row-0-0 b")).to_have_text(["10", "6"])
        type_in(page, "6")
        tap(page, "write")
    expect_totals(page, 26, 6)


def test_an_earlier_match_stays_open_through_a_correction_and_ask_keeps_the_names(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.tap("summary:text('Имена')")
    page.fill("[name=name_NS]", "Иво")
    page.locator("[name=name_NS]").blur()
    count(page, "hearts", "NS", "100")
    tap(page, "another")
    page.tap("#match-0 summary")
    tap(page, "row-0-0 correct")
    expect(page.locator("#correcting")).to_contain_text("1")
    tap(page, "erase erase write")
    expect(page.locator("#row-0-0 b")).to_have_text(["10", "6"])  # a 1 is no team's card points
    type_in(page, "120")  # the first digit replaces the refused figure
    tap(page, "write")
    expect(page.locator("#row-0-0 b")).to_have_text(["12", "4"])
    tap(page, "row-0-0 dispute")
    expect(page.locator("#verdict")).to_contain_text("„Иво“ 12 : „Вие“ 4")
