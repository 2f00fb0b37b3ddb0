"""In Bulgarian a player meets no English, and with large text no label is cut off."""

import json
import re

import pytest
from playwright.sync_api import expect
from serving import Player, add_game, client_of, text_of
from visiting import NARROW, choose, enter_written, tap

BULGARIAN = NARROW | {"locale": "bg-BG"}
NAMES = {"Belot", "Table", "EN", "YAML", "JSON"}
CUT_OFF = """() => [...document.querySelectorAll("header, a, button, summary, label > span")]
    .filter((box) => box.clientWidth && !box.matches(".card, .timeline *"))
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || box.getBoundingClientRect().right > innerWidth)
    .map((box) => box.innerText)"""


def english_in(text):
    return set(re.findall("[A-Za-z]{2,}", text)) - NAMES


def test_a_whole_deal_of_play_and_a_whole_match_of_watch(tmp_path):
    player = Player(tmp_path, add_game(tmp_path, 160, moves=["all-trumps"]))
    player.client.set_cookie("belot_lang", "bg")
    assert not english_in(player.press(move="contra") + player.press(move="7C"))
    while not player.match.deals[0].result:
        assert not english_in(player.step())
    address = add_game(tmp_path, 7, ["random", "club"] * 2, "arena,target=101")
    page = ""
    while 'id="new"' not in page:
        page = player.client.post(address, data={"do": "deal+1"}).text
        step_back = player.client.post(address, data={"do": "event-1"}).text
        for shown in (page, step_back):
            assert not english_in(text_of(re.sub("<code class=.code.>.*?</code>", "", shown)))
        trace = json.loads(re.search("data-trace='(.*?)'", step_back)[1])
        assert not english_in(" ".join(frame["text"] for frame in trace["frames"]))
        player.client.post(address, data={"do": "event+1"})


@pytest.mark.parametrize(
    "form",
    [
        {"mode": "text", "text": "а: ["},
        {"mode": "text", "text": '{"а": 1 2}'},
        {"mode": "totals", "cards_NS": "162"},
        {"mode": "totals", "cards_NS": "ъ"},
        {"mode": "totals", "cards_NS": "100", "belots_EW": "30"},
        {"mode": "totals", "target": "0"},
        {"mode": "cards", "hand_E": "KH KS KD KC", "declared_kind": "tierce"},
    ],
)
def test_bad_input_in_ask(tmp_path, form):
    client = client_of(tmp_path)
    client.set_cookie("belot_lang", "bg")
    row = {"declared_seat": "S", "declared_rank": "K", "declared_suit": ""}
    page = client.post("/ask/ruling", data={"contract": "hearts", "declarer": "NS"} | row | form)
    assert text_of(page.text, "verdict") and not english_in(text_of(page.text))


@pytest.mark.slow
def test_each_page_on_the_smallest_phone_with_large_text(visit, server):
    def check():
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert not english_in(page.inner_text("body"))
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    with visit(BULGARIAN, "/") as page:
        page.context.new_cdp_session(page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": 24}}
        )
        for address in ("/", "/play", add_game(server.folder, 498), "/sheet"):
            page.goto(address)
            check()
        enter_written(page, 3, 3)
        expect(page.locator("#keep")).to_be_visible()
        check()
        page.goto("/ask")
        for mode in ("declarations", "belot", "totals", "cards", "text"):
            choose(page, mode=mode)
            check()
        page.goto(add_game(server.folder, 497, ["club"] * 4))
        tap(page, "stop-2 run")
        expect(page.locator("#status .lost")).to_be_visible()
        check()
