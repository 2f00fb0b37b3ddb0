"""The real command and a real browser: a phone by touch, and a laptop by keyboard alone."""

import re

import pytest
from browsing import one_ruling_at_the_end
from helpers import RUFF, SCENARIOS
from playwright.sync_api import expect
from serving import add_game, before_a_sure_hand
from visiting import LAPTOP, NARROW, PHONE, choose

from belot_table import Match, loads

pytestmark = pytest.mark.slow


def tab_to(page, selector):
    for _ in range(120):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def key(page, selector, name="Enter"):
    page.wait_for_selector(selector, state="attached")
    tab_to(page, selector)
    # In Play, anything quicker counts as a double tap.
    page.keyboard.press(name, delay=450 if "/play/" in page.url else 0)


def test_a_phone_taps_in_a_dispute_and_sends_it_on(visit):
    with visit(PHONE) as page:
        page.tap(".home a[href='/ask']")
        choose(page, mode="cards", contract="spades", declarer="S", dealer="S")
        for button in (
            "pick-KS",
            "pick-QS",
            "aim-tricks",
            "pick-AD",
            "pick-7D",
            "pick-JD",
            "pick-KS",
        ):
            page.tap(f"#{button}")
        expect(page.locator("#ruling")).to_contain_text("South's belot in spades is lost.")
        expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
        page.tap("[data-profile]:text('classic')")
        expect(page.locator("#ruling")).to_contain_text("South's belot in spades scores.")
        page.tap(".language")
        expect(page.locator("#ruling")).to_contain_text("Белоти")
        with page.expect_download() as download:
            page.tap("#yaml")
        (scenario,) = loads(download.value.path().read_text(encoding="utf-8"))
        assert str(scenario.rules) == "classic"
        page.tap("[name=mode][value=text]")
        named = {
            "name": "deal.yaml",
            "mimeType": "text/plain",
            "buffer": b"rules: arena\n" + RUFF.encode(),
        }
        page.set_input_files("#file", named)
        expect(page.locator("[data-profile]:text('Арена')")).to_have_attribute(
            "aria-pressed", "true"
        )


def test_a_phone_plays_through_a_double_tap_and_a_restart(visit, server):
    address = add_game(server.folder, 1, moves=["hearts", "pass", "pass", "pass"])
    with visit(PHONE, address) as page:
        expect(page.locator("#undo")).to_be_in_viewport()
        box = page.locator("#seat-S button").nth(3).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 10, box["y"] + 20)
        expect(page.locator("#spot-E .card")).to_be_visible()
        server.stop()
        expect(page.locator("#trouble")).to_contain_text("does not answer")
        server.start()
        expect(page.locator("#status h1")).to_have_text("Play a card")
        expect(page.locator("#trouble")).to_be_hidden()
        expect(page.locator("#seat-S button")).to_have_count(7)
        page.tap("#undo")
        expect(page.locator("#seat-S button")).to_have_count(8)
        assert len(server.moves(address)) == 4


@pytest.mark.parametrize("size", [100_001, 6_000_000])
def test_a_paste_past_the_limit_names_the_limit_and_the_page_goes_on(visit, size):
    with visit(PHONE, "/ask") as page:
        page.tap("[name=mode][value=text]")
        page.fill("#text", (SCENARIOS / "belot" / "a-ruff-loses-the-belot.yaml").read_text("utf-8"))
        expect(page.locator("#ruling")).to_contain_text("is lost")
        # Hidden, since laying out so much text would take the browser long.
        paste = """(text, size) => {
            Object.assign(text, { hidden: true, value: text.value.padEnd(size, "я") });
            text.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
        page.eval_on_selector("#text", paste, size)
        expect(page.locator("#error-text")).to_contain_text("takes 100,000 characters")
        expect(page.locator("#ruling")).not_to_contain_text("is lost")
        page.tap("[name=mode][value=totals]")
        page.tap("[name=contract][value=hearts]")
        page.tap("[name=declarer][value=NS]")
        page.fill("[name=cards_NS]", "100")
        expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6")
        page.reload()
        expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6")
        page.eval_on_selector("[name=cards_NS]", paste, 2**20)
        expect(page.locator("#trouble")).to_contain_text("too much to send")


def test_a_keyboard_asks_plays_and_watches(visit, server):
    with visit(LAPTOP) as page:
        key(page, "nav [href='/ask']")
        with one_ruling_at_the_end(page):
            key(page, "[name=mode]", "ArrowLeft")
            page.keyboard.press("ArrowLeft")
            key(page, "#pick-AS", "ArrowDown")
            page.keyboard.press("Enter")
            expect(page.locator("#seat-S [data-card=AH]")).to_be_visible()
            expect(page.locator("#pick-AH")).to_be_focused()
            key(page, "[name=mode]", "ArrowLeft")
        key(page, "[name=contract]", "ArrowRight")
        key(page, "[name=declarer]", "ArrowRight")
        tab_to(page, "[name=cards_NS]")
        page.keyboard.type("1000\n")
        expect(page.locator("#error-totals")).to_be_visible()
        page.keyboard.press("Backspace")
        expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6 is written.")

        address = add_game(server.folder, 2, moves=["clubs", "hearts", "pass", "pass"])
        page.goto(address)
        key(page, "#call-diamonds")
        expect(page.locator("#answer")).to_contain_text("must be higher than hearts")
        key(page, "#call-pass")
        expect(page.locator("#seat-S button").first).to_be_focused()
        expect(page.locator("#table")).to_be_in_viewport(ratio=1)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator("#spot-S .card")).to_be_visible()

        key(page, "nav [href='/watch']")
        key(page, "#start")
        key(page, "#programmers", "Space")
        tab_to(page, "#breakpoint")
        page.keyboard.type("first_trick\n")
        key(page, "[name=unbreak]", "Shift")
        key(page, "#run")
        expect(page.locator("#status")).to_contain_text("Stopped at the breakpoint")
        expect(page.locator("#machine .lit")).to_have_attribute("data-phase", "first_trick")


def test_a_narrow_phone_lays_the_hand_down_in_bulgarian(visit, server):
    seed, moves = before_a_sure_hand()
    address = add_game(server.folder, seed, moves=moves)
    with visit(NARROW, address) as page:
        page.tap(".language")
        expect(page.locator("#lay-down")).to_have_text("Свалям картите")
        page.tap("#lay-down")
        expect(page.locator("#record")).to_contain_text("Юг сваля картите")
        assert server.moves(address)[: len(moves) + 1] == [*moves, "lay down"]


def played_out(seed, calls, cards=32):
    deal = Match(seed=seed).next_deal()
    for call in calls.split():
        deal.push(call)
    for _ in range(cards):
        deal.push(deal.legal_moves[0])
    return deal


def test_a_deals_result_with_its_contra_and_comparison_is_on_the_first_screen(visit, server):
    calls = "hearts contra pass pass pass"
    seed = next(n for n in range(20, 99) if any(played_out(n, calls).result.declarations))
    address = add_game(server.folder, seed, moves=map(str, played_out(seed, calls).moves))
    with visit(NARROW, address) as page:
        for text in ("under contra", "Declarations score", "is written"):
            expect(page.locator("#status")).to_contain_text(text)
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        expect(page.locator("#table .card.winner")).to_be_in_viewport()


def test_the_trick_before_names_its_winner_and_a_hint_leaves_the_hand_in_view(visit, server):
    calls = "hearts pass pass pass"
    seed = next(n for n in range(300, 399) if played_out(n, calls, 6).turn == "S")
    deal = played_out(seed, calls, 6)
    winner = next(each for each in deal.events if each.event == "trick_won").seat.full_name
    with visit(NARROW, add_game(server.folder, seed, moves=map(str, deal.moves))) as page:
        page.tap("#last-trick summary")
        expect(page.locator("#last-trick .card")).to_have_count(4)
        expect(page.get_by_text(f"{winner} took it.")).to_be_in_viewport(ratio=1)
        long = "<div id=answer data-part><div class=note>" + "<p>A line of a hint.</p>" * 30
        page.route("**/play/*", lambda route: route.fulfill(body=long))
        page.tap("#hint")
        expect(page.locator("#answer p").first).to_be_in_viewport()
        expect(page.locator("#seat-S .hand")).to_be_in_viewport(ratio=1)


def test_a_second_tab_catches_up_and_the_lobby_tells_games_apart(visit, server):
    address = add_game(server.folder, 7, rules="classic", moves=["hearts", "pass", "pass", "pass"])
    with visit(PHONE, address) as page:
        other = page.context.new_page()
        other.goto(address)
        other.locator("#seat-S button").first.tap(position={"x": 8, "y": 20})
        expect(other.locator("#seat-S button")).to_have_count(7)
        other.close()
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#seat-S button")).to_have_count(7)
        page.goto("/play?lang=bg")
        entry = page.locator(f"a[href='{address}']")
        expect(entry).to_contain_text(re.compile(r"0 : .*0.*\d{4}-\d\d-\d\d.*новак.*Класика", re.S))
        assert not re.search("[a-z]", page.inner_text("main"))


def test_a_match_that_was_watched_to_its_end_starts_again(visit, server):
    address = add_game(server.folder, 8, ["novice", "random"] * 2, rules="arena,target=11")
    with visit(NARROW, address) as page:
        page.tap("#run")
        expect(page.locator("#new")).to_have_attribute("href", "/watch")
        page.tap("#again")
        expect(page.locator("#status")).to_contain_text("West deals")
        expect(page.locator("#run")).to_be_visible()


def test_the_token_moves_into_a_cookie_and_nothing_opens_without_it(visit, server):
    with visit(PHONE) as page:
        assert "token=" in server.address and "token" not in page.url
        page.tap("nav [href='/sheet']")
        expect(page.locator("#dealer-S")).to_be_visible()
        page.context.clear_cookies()
        refused = page.request.get("/sheet")
        assert refused.status == 403 and "with its token" in refused.text()
        assert page.request.get("/sheet?token=" + "0" * 32).status == 403


def test_a_first_visit_speaks_the_browsers_language(visit):
    with visit(NARROW | {"locale": "bg-BG"}) as page:
        expect(page.locator("nav")).to_contain_text("Тефтер")
        page.tap(".language")
        expect(page.locator("nav")).to_contain_text("Sheet")
