"""The main paths in Firefox. Playwright drives only its own build, so this uses Marionette."""

import socket

import pytest
from browsing import program_named
from helpers import RUFF
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from serving import add_game

from belot_table import loads
from belot_table.render import html_page

pytestmark = pytest.mark.slow


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def firefox(server, tmp_path_factory):
    # Whatever Firefox asks of other hosts by itself goes to a closed port on loopback.
    proxy = {"type": 1, "socks": "127.0.0.1", "socks_port": free_port(), "failover_direct": False}
    folder = tmp_path_factory.mktemp("firefox")
    browser = Marionette(
        bin=program_named("firefox-esr", "firefox"),
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        prefs={f"network.proxy.{name}": value for name, value in proxy.items()},
    )
    browser.start_session()
    browser.timeout.implicit = 30
    browser.navigate(server.address)
    yield browser
    browser.cleanup()


def click(firefox, *selectors):
    for selector in selectors:
        element = firefox.find_element(By.CSS_SELECTOR, selector)
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
        element.click()


def wait_for(firefox, selector, text):
    script = "return document.querySelector(arguments[0])?.textContent ?? ''"
    Wait(firefox, 30).until(lambda _: text in firefox.execute_script(script, [selector]))


def test_a_deal_is_written_on_the_sheet_and_opened_in_ask(firefox):
    click(firefox, "nav [href='/sheet']")
    wait_for(firefox, "#dealers", "Whose deal")
    click(firefox, "[name=contract][value=hearts]", "[name=declarer][value=NS]")
    click(firefox, *(f"[data-digit='{digit}']" for digit in "100"))
    click(firefox, "#write", "#row-0-0", "#dispute")
    wait_for(firefox, "#verdict", "We 10 : They 6 is written.")
    click(firefox, "[name=mode][value=cards]", "#pick-AS")
    wait_for(firefox, "#seat-S", "A♠")


def test_a_card_is_played_and_the_bots_answer(firefox, server):
    address = add_game(server.folder, 9, moves=["hearts", "pass", "pass", "pass"])
    firefox.navigate(f"http://127.0.0.1:{server.port}{address}")
    click(firefox, "#seat-S button:last-child")
    Wait(firefox, 30).until(lambda _: len(server.moves(address)) >= 6)


def test_the_viewer_opens_from_a_file_and_steps(firefox, tmp_path):
    (tmp_path / "deal.html").write_text(html_page(*loads(RUFF)), encoding="utf-8")
    firefox.navigate((tmp_path / "deal.html").as_uri())
    wait_for(firefox, "#heads", "South's belot in spades is lost.")
    click(firefox, "[data-step=edge][data-by='-1']")
    wait_for(firefox, "#now", "South deals")
