"""The Sheet in a real browser, with a silent server, reloads, two tabs and double taps."""

import pytest
from playwright.sync_api import expect
from visiting import NARROW, choose, enter_written, silent_server, tap

pytestmark = pytest.mark.slow


@pytest.fixture
def page(visit):
    with visit(NARROW, "/sheet") as page:
        expect(page.locator("#dealer-S")).to_be_visible()
        yield page


def expect_scores(page, *scores):
    """Wait until the sheet has just these running scores, and nothing is on its way."""
    figures = [str(points) for score in scores for points in score]
    expect(page.locator("button.line b")).to_have_text(figures)
    expect(page.locator("#sheet")).to_have_attribute("aria-busy", "false")
    assert page.locator("button.line b").all_text_contents() == figures


def expect_notice(page):
    expect(page.locator("#stored")).to_be_visible()


def test_deals_in_two_tabs_are_each_written_once_when_the_server_is_back(page):
    other = page.context.new_page()
    other.goto("/sheet")
    expect(other.locator("#dealer-S")).to_be_visible()
    with silent_server(page.context):
        for tab, points in ((page, (10, 6)), (other, (0, 26)), (page, (16, 0))):
            tab.bring_to_front()
            enter_written(tab, *points)
        expect(page.locator("#stored-count")).to_have_text("3")
    for tab in (page, other):
        expect_scores(tab, (10, 6), (10, 32), (26, 32))
        expect(tab.locator("#stored")).to_be_hidden()


def test_taps_outlast_a_reload_in_their_order_and_a_download_waits_for_them(page):
    page.on("dialog", lambda dialog: dialog.accept())
    enter_written(page, 0, 26)
    with page.expect_download() as download, silent_server(page.context):
        tap(page, "clear")
        expect_notice(page)
        enter_written(page, 10, 6)
        tap(page, "pass")
        page.reload()
        expect_notice(page)
        enter_written(page, 16, 0)
        tap(page, "yaml")
    expect_scores(page, (10, 6), (10, 6), (26, 6))
    assert "written: {NS: 16, EW: 0}" in download.value.path().read_text(encoding="utf-8")


def test_a_refused_deal_comes_back_in_its_turn_and_not_over_what_is_being_typed(page):
    with silent_server(page.context):
        enter_written(page, 1, 6)
        enter_written(page, 0, 26)
        page.fill("[name=written_NS]", "16")
    expect(page.locator("#stored-question")).to_be_visible()
    expect(page.locator("[name=written_NS]")).to_have_value("16")
    tap(page, "write")
    expect(page.locator("#trouble-writing")).to_contain_text("No deal could give")
    page.reload()
    expect(page.locator("[name=written_NS]")).to_have_value("1")
    enter_written(page, 10, 6)
    expect_scores(page, (10, 6), (10, 32), (26, 32))
    enter_written(page, 3, 3)
    tap(page, "cancel")
    page.reload()
    expect_scores(page, (10, 6), (10, 32), (26, 32))
    expect(page.locator("#cancel")).to_be_hidden()


def test_a_deal_that_waited_past_the_end_of_the_match_goes_into_the_next(page):
    enter_written(page, 149, 1)
    tap(page, "keep")
    with silent_server(page.context):
        enter_written(page, 10, 6)
        enter_written(page, 0, 26)
    expect(page.locator("#trouble-writing")).to_contain_text("The match was over")
    tap(page, "next")
    expect_scores(page, (149, 1), (159, 7), (0, 26))
    expect(page.locator("[name=written_EW]")).to_have_value("")


def test_a_double_tap_counts_once_and_redo_brings_a_row_back(page):
    enter_written(page, 10, 6)
    page.fill("[name=written_NS]", "16")
    page.dblclick("#write")
    page.dblclick("#pass")
    expect_scores(page, (10, 6), (26, 6), (26, 6))
    page.dblclick("#undo")
    expect_scores(page, (10, 6), (26, 6))
    tap(page, "undo")
    expect(page.locator("#stepped")).to_have_text("Taken back: deal 2 (We 16 : They 0).Redo")
    tap(page, "redo")
    expect_scores(page, (10, 6), (26, 6))


def test_the_second_half_of_a_double_tap_presses_nothing_that_moved_under_the_finger(page):
    enter_written(page, 10, 6)
    taps = """(ids) => {
        const tap = { bubbles: true, cancelable: true, detail: 1, clientX: 80, clientY: 300 };
        for (const id of ids) window[id].dispatchEvent(new MouseEvent("click", tap));
    }"""
    page.evaluate(taps, ["undo", "pass"])
    expect_scores(page)


def test_a_correction_never_lands_on_another_row(page):
    enter_written(page, 10, 6)
    enter_written(page, 0, 26)
    tap(page, "row-0-0 correct")
    expect(page.locator("#correcting")).to_have_text("Match 1, deal 1")
    other = page.context.new_page()
    other.goto("/sheet")
    tap(other, "row-0-0 remove")
    expect_scores(page, (0, 26))
    enter_written(page, 16, 0)
    expect(page.locator("#trouble-writing")).to_contain_text("no longer on the sheet")
    expect_scores(page, (0, 26))


def test_a_deal_that_the_browser_cant_store_stays_in_the_form(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    enter_written(page, 10, 6)
    expect(page.locator("#trouble")).to_contain_text("could not store")
    expect(page.locator("[name=written_NS]")).to_have_value("10")


def test_penalties_leave_what_hangs_and_a_new_target_leaves_the_match(page):
    page.tap("[name=kind][value=written]")
    page.fill("[name=hanging]", "8")
    enter_written(page, 0, 8)
    enter_written(page, 0, 10)
    tap(page, "as-penalty")
    choose(page, kind="penalty")
    page.fill("[name=penalty_NS]", "5")
    tap(page, "negate write")
    expect_scores(page, (0, 8), (0, 18), (-5, 18))
    expect(page.locator("#standing")).to_contain_text("8 points hang.")
    enter_written(page, 159, 1)
    tap(page, "keep")
    expect(page.locator(".tally")).to_have_text(["1", "0"])
    page.tap("summary:text('Names and rules')")
    page.tap("summary:text('Change single rules')")
    page.fill("[name=target]", "201")
    page.locator("[name=target]").blur()
    expect(page.locator("#kept-rules")).to_contain_text("for the next match")
    expect(page.locator(".tally")).to_have_text(["1", "0"])


def test_the_answer_about_a_capot_is_stored_like_any_deal(page):
    enter_written(page, 140, 100)
    tap(page, "keep")
    enter_written(page, 25, 0)
    expect(page.locator("#trouble-writing")).to_contain_text("Was it a capot?")
    with silent_server(page.context):
        tap(page, "was-capot")
        page.reload()
    expect_scores(page, (140, 100), (165, 100))
    expect(page.locator("button.line").last).to_contain_text("capot")


def test_a_pass_or_a_penalty_waits_behind_a_deal_that_has_a_question(page):
    enter_written(page, 140, 20)
    expect(page.locator("#keep")).to_be_visible()
    tap(page, "pass")
    expect(page.locator("#stored-count")).to_have_text("1")
    expect(page.locator("[name=written_NS]")).to_have_value("140")
    choose(page, kind="penalty")
    page.fill("[name=penalty_EW]", "-10")
    tap(page, "write")
    expect(page.locator("#stored-count")).to_have_text("2")
    with page.expect_event("dialog") as asked:
        page.on("dialog", lambda dialog: dialog.dismiss())
        tap(page, "yaml")
    assert "still waits" in asked.value.message
    tap(page, "keep")
    expect_scores(page, (140, 20), (140, 20), (140, 10))
