"""The real command and a real browser: a phone by touch, and a laptop by keyboard alone."""

import contextlib
import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from browsing import chromium
from helpers import SCENARIOS
from playwright.sync_api import expect
from serving import add_game, before_a_sure_hand

from belot_table import loads
from belot_table.server.store import Store

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
expect.set_options(timeout=30_000)


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--folder", str(self.folder)]
        command = [sys.executable, "-m", "belot_table", "serve", "--no-browser", *flags]
        env = os.environ | {"NUMBA_DISABLE_JIT": "1"}  # these pages must work without a compiler
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def moves(self, address):
        return Store(self.folder).game(address.rpartition("/")[2]).moves[-1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"))
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def visit(server):
    """A page may raise no error, ask nothing of another server, and be no wider than its window."""

    @contextlib.contextmanager
    def visit(device):
        home = f"http://127.0.0.1:{server.port}"
        with browser.new_context(**device, base_url=home, reduced_motion="reduce") as context:
            page, errors, requests = context.new_page(), [], []
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda line: "net::" in line.text or errors.append(line.text))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(server.address)
            yield page
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width <= device["viewport"]["width"]
        assert errors == []
        assert [url for url in requests if not url.startswith(home)] == []

    with chromium() as browser:
        yield visit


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
        for name, value in (("contract", "spades"), ("declarer", "S"), ("dealer", "S")):
            page.tap(f"[name={name}][value={value}]")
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
        page.set_input_files("#file", SCENARIOS / "belot" / "a-ruff-loses-the-belot.yaml")
        expect(page.locator("[data-profile]:text('arena')")).to_have_attribute(
            "aria-pressed", "true"
        )


def test_a_phone_plays_through_a_double_tap_and_a_restart(visit, server):
    address = add_game(server.folder, 1, moves=["hearts", "pass", "pass", "pass"])
    with visit(PHONE) as page:
        page.goto(address)
        expect(page.locator("#undo")).to_be_in_viewport()
        box = page.locator("#seat-S button").nth(3).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 10, box["y"] + 20)
        expect(page.locator("#spot-E .card")).to_be_visible()
        server.stop()
        expect(page.locator("#trouble")).to_contain_text("does not answer")
        server.start()
        expect(page.locator("#status")).to_have_text("Play a card")
        expect(page.locator("#seat-S button")).to_have_count(7)
        page.tap("#undo")
        expect(page.locator("#seat-S button")).to_have_count(8)
        assert len(server.moves(address)) == 4


@pytest.mark.parametrize("size", [100_001, 6_000_000])
def test_a_paste_past_the_limit_names_the_limit_and_the_page_goes_on(visit, size):
    with visit(PHONE) as page:
        page.goto("/ask")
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
        page.tap("[name=declarer][value=S]")
        page.fill("[name=cards_NS]", "100")
        expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6")
        page.reload()
        expect(page.locator("#verdict")).to_contain_text("NS 10 : EW 6")
        page.eval_on_selector("[name=cards_NS]", paste, 2**20)
        expect(page.locator("#trouble")).to_contain_text("too much to send")


def test_a_keyboard_asks_plays_and_watches(visit, server):
    with visit(LAPTOP) as page:
        key(page, "nav [href='/ask']")
        key(page, "#pick-AS", "ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator("#seat-S [data-card=AH]")).to_be_visible()
        expect(page.locator("#pick-AH")).to_be_focused()
        key(page, "[name=mode]", "ArrowRight")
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
        page.wait_for_selector("#breakpoint")
        tab_to(page, "#breakpoint")
        page.keyboard.type("first_trick\n")
        key(page, "[name=unbreak]", "Shift")
        key(page, "#run")
        expect(page.locator("#status")).to_contain_text("Stopped at the breakpoint")
        expect(page.locator("#machine .lit")).to_have_attribute("data-phase", "first_trick")


def test_a_narrow_phone_lays_the_hand_down_in_bulgarian(visit, server):
    seed, moves = before_a_sure_hand()
    address = add_game(server.folder, seed, moves=moves)
    with visit(PHONE | {"viewport": {"width": 320, "height": 568}}) as page:
        page.goto(address)
        page.tap(".language")
        expect(page.locator("#lay-down")).to_have_text("Свалям картите")
        page.tap("#lay-down")
        expect(page.locator("#record")).to_contain_text("Юг сваля картите")
        assert server.moves(address) == [*moves, "lay down"]
