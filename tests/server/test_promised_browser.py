"""What release 0.3 stored in a browser, and the links that it sent, open whole.

promises/browser.json has them, with what that release showed for each.
"""

import json

import pytest
from helpers import ROOT
from playwright.sync_api import expect
from visiting import PHONE, tap

pytestmark = pytest.mark.slow
PROMISED = json.loads((ROOT / "tests" / "promises" / "browser.json").read_text(encoding="utf-8"))


def test_a_stored_sheet_with_its_history_a_stored_question_and_links_open_whole(visit):
    with visit(PHONE) as page:
        page.evaluate("(stored) => { Object.assign(localStorage, stored); }", PROMISED["storage"])
        page.goto("/sheet")
        figures = [str(points) for row in PROMISED["sheet"]["rows"] for points in row]
        expect(page.locator("button.line b")).to_have_text(figures)
        expect(page.locator(".tally")).to_have_text(PROMISED["sheet"]["tally"])
        expect(page.locator("#dealers [aria-pressed=true]")).to_have_id(PROMISED["sheet"]["dealer"])
        expect(page.locator("#called-heads-NS")).to_have_text("Иво и Ани")
        tap(page, "undo")
        expect(page.locator("button.line b")).to_have_text(figures[:-2])

        # The stored question is that of the last link.
        page.goto("/ask")
        expect_answer(page, PROMISED["links"][-1])
        for link in PROMISED["links"]:
            page.goto("/")
            page.goto("/ask" + link["fragment"])
            expect_answer(page, link)


def expect_answer(page, link):
    expect(page.locator("#verdict")).to_contain_text(link["verdict"])
    expect(page.locator("#in-force")).to_have_text(link["rules"])
