"""The HTML viewer, in a real browser."""

import itertools
import os
import random
import shutil

import pytest
from helpers import RUFF, SCENARIOS, named, random_move, spades_by_south
from playwright.sync_api import sync_playwright

from belot_table import Match, Seat, load, loads, replay
from belot_table.debug.explanations import Explanation, explain
from belot_table.debug.narration import narrate
from belot_table.render.page import _page, html_page, notebook_html
from belot_table.table.inspection import phases_of
from belot_table.table.machine import arrows

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
HOSTILE = '</script></title><img src=x onerror=alert(1)> {{ 7*7 }} <!-- "Белот" &amp;'


def with_notes(games, *notes):
    return _page(games, lambda _: notes, in_notebook=False)


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(10_000)
        yield page
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. It may raise no error, and ask for nothing but itself."""
    opened, requests, errors = [], [], []
    listeners = {
        "request": lambda request: requests.append(request.url.partition("#")[0]),
        "console": lambda message: errors.append(message.text),
        "pageerror": lambda error: errors.append(str(error)),
    }

    def show(html, position="", width=1400):
        file = tmp_path / f"{len(opened)}.html"
        file.write_text(html, encoding="utf-8")
        opened.append(file.as_uri())
        tab.set_viewport_size({"width": width, "height": 860})
        tab.goto(file.as_uri() + position)
        return tab

    for name, listener in listeners.items():
        tab.on(name, listener)
    yield show
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert errors == []
    assert set(requests) == set(opened)


def ruff(text=RUFF):
    return replay(loads(text)[0])


def long_match(deals):
    match, chance = Match(seed=1, rules="arena,target=100000"), random.Random(1)
    for _ in range(deals):
        deal = match.next_deal()
        while deal.turn:
            deal.push(random_move(deal, chance))
    return match


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def cards(page, selector):
    faces = page.locator(f"{selector} [data-card]")
    return faces.evaluate_all("faces => faces.map(face => face.dataset.card)")


def now(page):
    return page.text_content("#timeline [aria-current=true] .number + span")


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return now(page)


def lit(page):
    (state,) = texts(page, "#machine .lit .name")
    return state


def test_the_keys_step_by_event_card_and_trick(show):
    page = show(html_page(ruff()))
    assert after(page, "ArrowLeft") == "South deals"
    assert after(page, "ArrowRight").startswith("East is dealt")
    assert after(page, "Shift+ArrowRight") == "East plays A♦"
    assert after(page, "ArrowDown").startswith("South wins trick 1")
    assert after(page, "Shift+ArrowLeft") == "South plays K♠"
    assert after(page, "End") == "South is to move"
    assert after(page, "ArrowUp").startswith("South wins trick 2")
    assert after(page, "Home") == "South deals"


def test_the_buttons_and_the_timeline_step_too(show):
    page = show(html_page(ruff()))
    page.get_by_label("Next trick").click()
    assert cards(page, ".spot") == ["KS", "AD", "7D", "JD"]
    assert page.locator("#spot-S .winner").count() == 1
    page.locator("#timeline").get_by_text("South says spades").click()
    assert texts(page, "#auction td") == ["", "pass", "pass", "pass", "♠"]
    assert len(cards(page, ".hand")) == 20


def test_each_frame_lights_the_machines_state(show):
    deal = spades_by_south()
    while deal.turn:
        deal.push(deal.legal_moves[0])
    page = show(html_page(deal))
    states = page.evaluate(
        """() => [...document.querySelectorAll("#timeline button")].map(row => {
            row.click();
            return document.querySelector("#machine .lit").dataset.phase;
        })"""
    )
    assert states == [*phases_of(deal), "finished"]
    assert len(set(states)) == 6
    assert page.locator("#machine .arrow").count() == len(arrows())
    assert texts(page, "#sheet tr:last-child td") == list(map(str, deal.result.score))
    assert str(deal.result.outcome) in page.text_content("#sums")


def test_a_lost_belot_is_marked_on_its_card_and_explained(show):
    game = replay(load(SCENARIOS / "belot" / "a-ruff-loses-the-belot.yaml")[0])
    (lost,) = named(game.events, "belot_lost")
    page = show(html_page(game), f"#card={lost.cause.card}")
    assert cards(page, f"#spot-{lost.seat}") == [lost.cause.card]
    page.locator(f"#spot-{lost.seat}").get_by_text("belot lost").click()
    assert now(page) == narrate(lost)
    assert "A ruff loses the belot (belot_on_ruff: lost)." in page.text_content("#notes")


def test_a_seat_sees_its_own_cards_and_secrets_only(show):
    game = ruff()
    page = show(html_page(game), "#card=KS")
    for seat in Seat:
        page.click(f"[data-view={seat}]")
        after(page, "End")
        events = game.seen_by(seat)
        assert sorted(cards(page, ".hand")) == sorted(game.deal.hands[seat])
        assert page.locator(".back").count() == 18
        assert texts(page, "#timeline .number") == [*map(str, range(len(events))), ""]
        assert texts(page, "#timeline .number + span")[:-1] == list(map(narrate, events))
        assert ("belot" in page.inner_html("main")) == (seat is Seat.S)


def test_leaving_a_secret_for_another_seat_falls_back_to_what_it_saw(show):
    page = show(html_page(ruff()), "#card=KS&seat=S")
    page.locator("#spot-S").get_by_text("belot lost").click()
    assert after(page, "v") == "South announces a tierce"
    assert texts(page, "#spot-S .tag") == ["tierce"]


def test_the_address_keeps_the_position(show):
    page = show(html_page(ruff()), "#seat=W&card=7D")
    assert after(page, "ArrowRight") == "West plays J♦"
    assert page.evaluate("location.hash") == "#seat=W&card=JD"
    said = after(page, "ArrowDown")
    page.reload()
    assert (now(page), page.text_content("[aria-pressed=true]")) == (said, "West")
    page = show(html_page(ruff()), "#game=9&deal=-1&seat=Q&card=ZZ&event=1e9")
    assert now(page) == "South deals"


def test_a_mistake_has_its_own_colour_and_its_own_audience(show):
    game = ruff()
    seq = game.events.index(named(game.events, "card_played")[3])
    mistake = Explanation("mistake", 1, seq, "The seven was enough.", (), (Seat.S,))
    page = show(with_notes([game], *explain(game), mistake), "#card=KS")
    assert texts(page, ".note.mistake") == ["The seven was enough."]
    assert texts(page, "#spot-S .tag.mistake") == ["mistake"]
    assert texts(page, "#timeline .mistake .number") == [str(seq)]
    colour = "tag => getComputedStyle(tag).backgroundColor"
    assert len({page.eval_on_selector(f".tag.{tone}", colour) for tone in ("mistake", "lost")}) == 2
    page.click("[data-view=N]")
    assert page.locator(".mistake").count() == 0


def test_a_public_note_on_a_secret_event_is_read_at_the_event_before(show):
    game = ruff()
    seq = game.events.index(named(game.events, "belot_lost")[0])
    note = Explanation("belot", 1, seq, "For everyone.")
    page = show(with_notes([game], note), "#card=KS&seat=E")
    assert after(page, "ArrowRight") == "South announces a tierce"
    assert texts(page, ".note") == ["For everyone."]


def test_an_illegal_move_and_failures_are_shown_to_those_who_may_know(show):
    game = ruff(RUFF.replace("KS(belot)", "7C") + "expect: {outcome: made}\n")
    page = show(html_page(game), "#event=end")
    assert now(page) == "South's 7♣ is refused"
    assert texts(page, "#notes .note") == [str(game.illegal)]
    assert "outcome fails" in page.text_content("#alerts")
    page.click("[data-view=S]")
    assert texts(page, "#alerts p") == [str(game.illegal)]
    page.click("[data-view=E]")
    assert texts(page, "#alerts p") == ["South's 7♣ is refused."]
    assert texts(page, "#notes .note") == []


def test_titles_and_notes_stay_text(show):
    hostile = ruff(RUFF.replace("South ruffs with the king", f"'{HOSTILE}'"))
    note = Explanation(HOSTILE, 1, 0, HOSTILE, (HOSTILE,))
    page = show(with_notes([hostile, ruff()], note))
    assert page.title() == page.text_content("h1") == HOSTILE
    assert texts(page, "#notes .note > *") == [HOSTILE, HOSTILE]
    assert texts(page, "option") == [HOSTILE, "South ruffs with the king"]
    assert page.locator("img").count() == 0
    page.select_option("#games", index=1)
    assert page.text_content("h1") == "South ruffs with the king"
    assert page.evaluate("location.hash") == "#game=2&event=0"


def test_the_page_forbids_itself_the_network(show):
    page = show(html_page(ruff()))
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    directives = [directive.split() for directive in policy.split(";")]
    assert ["default-src", "'none'"] in directives
    sources = itertools.chain.from_iterable(sources for _, *sources in directives)
    assert all(source.startswith(("'none'", "'sha256-")) for source in sources)


def test_a_match_shows_each_of_its_deals(show):
    match = long_match(3)
    page = show(html_page(match))
    assert page.locator("#deals button").count() == 3
    assert after(page, "End", "ArrowRight") == "South deals"
    assert texts(page, "#sheet td") == list(map(str, match.deals[1].score))
    assert texts(page, "#timeline .number")[0] == str(len(match.deals[0].events))
    assert after(page, "]") == "East deals"
    page.locator("#deals button").first.click()
    assert now(page) == "West deals"


@pytest.mark.parametrize("width", [320, 390, 830, 1200])
def test_nothing_scrolls_sideways(show, width):
    wordy = ruff(RUFF.replace("South ruffs with the king", "Белот" * 40))
    for position in ("#card=KS", "#game=2&deal=8&event=end"):
        page = show(html_page(wordy, long_match(8)), position, width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_notebook_frame_opens_where_the_deal_stands(show):
    deal = spades_by_south()
    deal.play("AD")
    page = show(f"<!doctype html><meta charset=utf-8>{notebook_html(deal)}")
    cell = page.frame_locator("iframe")
    assert cell.locator("#now").text_content() == "North is to move"
    assert cards(cell, "#spot-E") == ["AD"]
    cell.get_by_label("Previous card").click()
    assert cell.locator("#now").text_content().startswith("East plays A♦")
    assert page.locator("#now").count() == 0


def test_a_page_grows_in_step_with_its_match():
    ten, twenty = (len(html_page(long_match(deals)).encode()) for deals in (10, 20))
    assert twenty < min(2.1 * ten, 500_000)


def test_nothing_to_show_is_refused():
    with pytest.raises(TypeError, match="at least one"):
        html_page()
    with pytest.raises(ValueError, match="no deal to show"):
        html_page(Match())
    with pytest.raises(ValueError, match="seq 999"):
        with_notes([ruff()], Explanation("mistake", 1, 999, "Too far."))
