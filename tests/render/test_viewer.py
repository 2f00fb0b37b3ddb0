"""The HTML viewer, in a real browser."""

import itertools
import json
import random
import re
from pathlib import Path

import pytest
from attrs import evolve
from browsing import chromium
from helpers import RUFF, SCENARIOS, named, random_move, spades_by_south
from late_deal import late_deal

import belot_table
from belot_table import Card, Match, Seat, load, loads, record, replay
from belot_table.render.html.failures import Difference
from belot_table.render.html.viewer import _page, html_page, notebook_html
from belot_table.scenario.explanations.narration import narrate
from belot_table.scenario.explanations.rulings import Explanation, explain
from belot_table.support.language import speaking
from belot_table.table.inspection import phases_of
from belot_table.table.machine import arrows

pytestmark = pytest.mark.slow
PHONE, LAPTOP = (390, 664), (1366, 657)
MEMORY = """\
partial: true
dealer: W
contract: hearts by S
hands: {S: AS 7D, E: QH KH}
declared: {S: tierce, N: tierce}
tricks: ["S:AC KH ? 7C", ..., "? 9S ? ?"]
"""
TOTALS = "contract: hearts by S\ntotals: {cards: {NS: 100}, declarations: {EW: 50}}\n"
HOSTILE = '</script></title><img src=x onerror=alert(1)> {{ 7*7 }} <!-- "Белот" &amp;'


def with_notes(games, *notes):
    return _page(games, lambda _: notes, in_notebook=False)


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(10_000)
        yield page


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. It may raise no error, and ask for nothing but itself."""
    opened, requests, errors = [], [], []
    listeners = {
        "request": lambda request: requests.append(request.url.partition("#")[0]),
        "console": lambda message: errors.append(message.text),
        "pageerror": lambda error: errors.append(str(error)),
    }

    def show(html, position="", size=(1400, 860)):
        file = tmp_path / f"{len(opened)}.html"
        file.write_text(html, encoding="utf-8")
        opened.append(file.as_uri())
        tab.set_viewport_size({"width": size[0], "height": size[1]})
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
    return page.text_content("#timeline [aria-current=true] .text")


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return now(page)


def visit(page, position):
    page.evaluate(
        """position => new Promise(done => {
            addEventListener("hashchange", done, {once: true});
            location.hash = position;
        })""",
        position,
    )


def on_screen(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def sheet(page):
    cells = texts(page, "#sheet th, #sheet td")
    return {cells[n]: cells[n + 1 : n + 3] for n in range(0, len(cells), 3)}


def whole_deal(text=""):
    """The README's dispute, in which South's lost belot changes the outcome."""
    example = Path(belot_table.__file__).with_name("examples") / "deal.yaml"
    return ruff(example.read_text(encoding="utf-8").partition("\nexpect:")[0] + "\n" + text)


def test_the_keys_step_by_event_card_and_trick(show):
    page = show(html_page(ruff()), "#event=0")
    assert after(page, "ArrowLeft") == "South deals"
    assert after(page, "ArrowRight").startswith("East is dealt")
    assert after(page, "Shift+ArrowRight") == "East plays A♦"
    assert after(page, "ArrowDown").startswith("South wins trick 1")
    assert after(page, "Shift+ArrowLeft") == "South plays K♠"
    assert after(page, "End") == "South is to move"
    assert after(page, "ArrowUp").startswith("South wins trick 2")
    assert after(page, "Home") == "South deals"


def test_the_buttons_and_the_timeline_step_too(show):
    page = show(html_page(ruff()), "#event=0")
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
    assert "A ruff loses the belot." in page.text_content("#notes")


def test_a_seat_sees_its_own_cards_and_secrets_only(show):
    game = ruff()
    page = show(html_page(game), "#card=KS")
    page.check("#programmers")
    for seat in Seat:
        page.click(f"[data-view={seat}]")
        after(page, "End")
        events = game.seen_by(seat)
        assert sorted(cards(page, ".hand")) == sorted(game.deal.hands[seat])
        assert page.locator(".back").count() == 18
        assert texts(page, "#timeline code") == [*map(str, range(len(events))), " "]
        assert texts(page, "#timeline .text")[:-1] == list(map(narrate, events))
        told = page.text_content("main").replace(page.text_content("#key"), "")
        assert ("belot" in told) == (seat is Seat.S)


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


def test_a_mistake_has_its_own_colour_and_its_own_audience(show):
    game = ruff()
    seq = game.events.index(named(game.events, "card_played")[3])
    mistake = Explanation("mistake", 1, seq, "The seven was enough.", (), (Seat.S,))
    page = show(with_notes([game], *explain(game), mistake), "#card=KS")
    assert texts(page, ".note.mistake") == ["The seven was enough."]
    assert texts(page, "#spot-S .tag.mistake") == ["mistake"]
    assert texts(page, "#timeline .mistake") == ["South plays K♠"]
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
    assert texts(page, "#notes .note") == ["For everyone."]


def test_an_illegal_move_and_failures_are_shown_to_those_who_may_know(show):
    game = ruff(RUFF.replace("KS(belot)", "7C") + "expect: {outcome: made}\n")
    page = show(html_page(game), "#event=end")
    assert now(page) == "South's 7♣ is refused"
    reason = str(game.illegal).replace(" (must_trump)", "").replace("7C", "7♣")
    assert texts(page, "#notes strong")[0] == reason
    assert cards(page, ".hand:has(.raised)") == cards(page, "#seat-S")
    page.click("[data-view=S]")
    assert texts(page, ".head") == [reason]
    page.click("[data-view=E]")
    assert texts(page, ".head") == ["South's 7♣ is refused."]
    assert texts(page, "#notes .note") == []


def test_titles_and_notes_stay_text(show):
    hostile = ruff(RUFF.replace("South ruffs with the king", f"'{HOSTILE}'"))
    note = Explanation(HOSTILE, 1, 0, HOSTILE, (HOSTILE,))
    page = show(with_notes([hostile, ruff()], note), "#event=0")
    assert page.title() == page.text_content("h1") == HOSTILE
    assert texts(page, "#notes .note > *") == [HOSTILE, HOSTILE]
    assert texts(page, "option") == [HOSTILE, "South ruffs with the king"]
    assert page.locator("img").count() == 0
    page.select_option("#games", index=1)
    assert page.text_content("h1") == "South ruffs with the king"
    assert page.evaluate("location.hash") == "#game=2&event=end"


def test_the_page_forbids_itself_the_network(show):
    page = show(html_page(ruff()))
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    directives = [directive.split() for directive in policy.split(";")]
    assert ["default-src", "'none'"] in directives
    sources = itertools.chain.from_iterable(sources for _, *sources in directives)
    assert all(source.startswith(("'none'", "'sha256-")) for source in sources)


def test_a_match_shows_each_of_its_deals(show):
    match = long_match(3)
    page = show(html_page(match), "#deal=1")
    page.check("#programmers")
    assert page.locator("#deals button").count() == 3
    assert after(page, "End", "ArrowRight") == "South deals"
    assert texts(page, "#sheet td") == list(map(str, match.deals[1].score))
    assert texts(page, "#timeline code")[0] == str(len(match.deals[0].events))
    assert after(page, "]") == "East deals"
    page.locator("#deals button").first.click()
    assert now(page) == "West deals"


@pytest.fixture(scope="module")
def crowded_page():
    wordy = ruff(RUFF.replace("South ruffs with the king", "Белот" * 40))
    return html_page(wordy, long_match(8))


@pytest.mark.parametrize("width", [320, 390, 830, 1200])
def test_nothing_scrolls_sideways(show, crowded_page, width):
    for position in ("#card=KS", "#game=2&deal=8&event=end"):
        page = show(crowded_page, position, (width, 860))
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


def test_a_seat_is_told_nothing_before_it_happens(show):
    game = whole_deal()
    page = show(html_page(game, long_match(3)), "#seat=S&card=AD")
    assert page.title() == page.text_content("h1") == "A deal"
    assert texts(page, "option") == ["Game 1", "Game 2"]
    assert texts(page, "#timeline .text")[-1] == "East plays A♦"
    assert texts(page, ".head") == []
    assert "7♦" not in page.inner_text("body")
    after(page, "ArrowDown")
    assert texts(page, ".head") == ["South's belot in spades is lost."]
    visit(page, "game=2&deal=2&seat=S")
    assert len(texts(page, "#deals button")) == 2
    assert texts(page, "#deals button")[1] == "Deal 2 · biddingin play"


def test_a_phone_opens_on_the_ruling_and_the_score_and_each_leads_to_its_card(show):
    game = whole_deal()
    page = show(html_page(game), size=PHONE)
    points = "NS {} : EW {} is written.".format(*game.deal.result.points)
    lost, score = "South's belot in spades is lost.", page.locator(".head", has_text=points)
    assert texts(page, ".head")[0] == lost and score.count() == 1
    assert on_screen(page, "#ruling")
    assert cards(page, "#spot-S") == ["KS"]
    score.click()
    assert now(page) == narrate(game.deal.result)
    page.locator(".head", has_text=lost).click()
    assert cards(page, "#spot-S") == ["KS"]
    assert on_screen(page, "#table") and on_screen(page, "#notes")


def test_an_illegal_card_in_a_match_is_one_banner_that_leads_to_it(show):
    match = long_match(4)
    scenario = record(match)
    script = scenario.deals[1]
    *steps, last = script.steps
    wrong = evolve(script, steps=(*steps, evolve(last, move=steps[-1].move)))
    game = replay(evolve(scenario, deals=(scenario.deals[0], wrong, *scenario.deals[2:])))
    assert len(game.failures) > 5
    page = show(html_page(game), "#deal=1")
    (banner,) = texts(page, ".is-failure")
    assert banner.startswith("Deal 2 · The script does not expect")
    page.click(".is-failure")
    assert now(page).endswith(f"{game.illegal.move.pretty} is refused")
    assert f"{len(game.failures) - 1} more expectations fail" in page.text_content("#notes")


def test_each_cause_of_failure_has_a_banner_and_the_sums_go_with_it(show):
    expect = (
        "expect: {belots: {NS: 20}, raw: {NS: 1}, points: {NS: 1}, never: [card_played card=AD]}"
    )
    page = show(html_page(whole_deal(expect)))
    assert texts(page, ".is-failure strong") == [
        "The script expects this never to happen.",
        "The script expects other points for belots.",
    ]
    assert now(page) == "East plays A♦"
    page.locator(".is-failure").last.click()
    assert cards(page, "#spot-S") == ["KS"]
    assert "2 more expectations fail with it." in page.text_content("#notes")


def test_a_wrong_score_that_a_match_carries_on_is_one_banner(show):
    scenario = record(long_match(4))
    game = replay(evolve(scenario, score=scenario.score._replace(NS=7)))
    assert len(game.failures) > 1
    assert len(texts(show(html_page(game)), ".is-failure")) == 1


def test_a_link_takes_any_typed_form(show):
    page = show(html_page(whole_deal("players: {W: Иво}")))
    seats = {"South": "S", "Юг": "S", "с": "N", "Е": "E", "иво": "W", "*": "*"}
    for form, seat in seats.items():
        visit(page, f"seat={form}")
        assert page.get_attribute("[aria-pressed=true]", "data-view") == seat, form
    for form in (
        "10H",
        "th",
        "♥10",
        "Вале♥",
        "поп пика",
        "king of clubs",
        "купена дама",
        "7s",
        "Дп",
    ):
        visit(page, f"card={form}")
        assert now(page).endswith(f"plays {Card(form).pretty}"), form


def test_a_link_that_cannot_be_read_says_so_and_shows_no_hand(show):
    page = show(html_page(ruff()))
    parts = ["seat=Sotuh", "sat=S", "seat=constructor", "card=Вк", "card=AS", "card=<b>", "seat"]
    for part in (*parts, "deal=-1", "game=9", "event=1e9", "event=900"):
        visit(page, part)
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#bad-link strong").endswith(f" {part}")
        assert page.locator(".card:visible").count() == 0
        assert "king" not in page.title() + page.inner_text("body")
    page.click("[data-view=E]")
    assert len(cards(page, ".hand")) == 5 and page.is_hidden("#bad-link")


def test_a_double_click_in_the_strip_opens_that_deal(show):
    match = long_match(14)
    page = show(html_page(match), size=(800, 657))
    for number in (5, 9, 13):
        page.locator("#deals button").nth(number - 1).dblclick(delay=20)
        assert f"deal={number}&" in page.evaluate("location.hash")
    assert page.text_content("#strip h2") == "Score after each deal"
    last = texts(page, "#deals button")[-1]
    assert last.startswith("Deal 14") and last.endswith("NS {} : EW {}".format(*match.score))


def test_a_laptop_has_the_table_controls_and_explanation_together(show):
    page = show(html_page(whole_deal(), long_match(3)), size=LAPTOP)
    for position in ("game=1&card=KS", "game=1", "game=2&deal=2&event=end"):
        visit(page, position)
        for _ in range(2):
            assert all(on_screen(page, part) for part in ("#table", "#controls", "#explanation"))
            page.locator(".is-figure").first.click()


def test_the_sheet_has_all_that_is_known_so_far_by_team(show):
    page = show(html_page(ruff(RUFF + "rules: classic\n")), "#card=KS")
    assert texts(page, "#teams th") == ["NS", "EW"]
    after(page, "ArrowDown")
    assert sheet(page) == {
        "Score before": ["0", "0"],
        "Tricks": ["1", "0"],
        "Cards": ["17", "0"],
        "Declarations": ["tierce", "tierce"],
        "Belots": ["20", "0"],
    }
    deal = spades_by_south()
    while deal.turn:
        deal.push(deal.legal_moves[0])
    page = show(html_page(deal))
    page.click(".head.declaration")
    assert sheet(page)["Declarations"] == ["20", "0"]
    assert "Written" not in sheet(page)


def test_event_names_and_options_wait_for_the_switch(show):
    page = show(html_page(ruff(RUFF + "rules: arena,longer_run_wins=true\n")))
    assert "_" not in page.inner_text("body")
    page.get_by_label("For programmers").check()
    for code in ("belot_lost", "(belot_on_ruff: lost)", "longer_run_wins=true", "first_trick"):
        assert code in page.inner_text("body")


FAINTEST = """() => {
    const light = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(n => n / 255).map(
            c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ground = node => {
        if (node.matches("text.name")) return getComputedStyle(node.previousElementSibling).fill;
        const paint = getComputedStyle(node).backgroundColor;
        return paint.startsWith("rgba") ? ground(node.parentElement) : paint;
    };
    const nodes = [...document.querySelectorAll("body *")];
    const written = nodes.filter(node => node.checkVisibility() &&
        [...node.childNodes].some(each => each.nodeType === Node.TEXT_NODE && each.data.trim()));
    return written.map(node => {
        const style = getComputedStyle(node);
        const ratio = light(node.matches("text") ? style.fill : style.color) / light(ground(node));
        return [Math.max(ratio, 1 / ratio), node.outerHTML];
    }).sort((a, b) => a[0] - b[0])[0];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_the_contrast_of_wcag_aa(show, scheme):
    game = whole_deal("expect: {points: {NS: 1}}")
    seq = game.events.index(named(game.events, "card_played")[3])
    mistake = Explanation("mistake", 1, seq, "The 7♥ was enough.")
    games = [game, ruff(RUFF + "rules: classic"), long_match(2)]
    page = show(_page(games, lambda each: [*explain(each), mistake], in_notebook=False))
    page.emulate_media(color_scheme=scheme)
    page.check("#programmers")
    for position in ("card=KS", "listeners=on", "game=2", "game=3&event=7", "seat=?"):
        visit(page, position)
        ratio, where = page.evaluate(FAINTEST)
        assert ratio >= 4.5, where
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="light")
    assert (int(paper[4:].partition(",")[0]) < 128) == (scheme == "dark")


def test_a_deal_from_memory_has_its_rulings_and_no_made_up_card(show, belot):
    Path("memory.yaml").write_text(MEMORY)
    assert belot("view", "memory.yaml", "-o", "memory.html").exit_code == 0
    page = show(Path("memory.html").read_text(encoding="utf-8"))
    assert now(page) == "East plays K♥"
    assert "East's belot in hearts is lost." in page.text_content("#ruling")
    assert sheet(page)["Written"] == ["?", "?"]
    after(page, "Home")
    assert sorted(cards(page, ".hand")) == ["7C", "7D", "AC", "AS", "KH", "QH"]
    assert page.locator(".hand .back").count() == 26
    visit(page, "card=7C")
    assert cards(page, ".spot") == ["AC", "KH", "7C"]
    assert page.locator("#spot-N .back").count() == 1
    assert after(page, "ArrowRight") == "Who led this trick is not known"
    assert (cards(page, ".spot"), cards(page, "#loose")) == ([], ["9S"])
    visit(page, "seat=S&event=end")
    assert (cards(page, ".hand"), texts(page, ".head")) == (["AS", "7D"], [])
    refused = belot("view", "memory.yaml", "--analyze", "-o", "memory.html")
    assert refused.exit_code == 2 and "from memory" in refused.stderr


def test_a_deal_of_totals_opens_at_its_score_with_no_cards(show):
    page = show(html_page(*loads(TOTALS)))
    assert texts(page, ".is-figure strong") == ["NS 0 : EW 21 is written."]
    assert page.locator(".card").count() == 0 and page.is_hidden(".tricks")
    assert "Totals only" in page.text_content("#table")


def test_the_page_speaks_bulgarian_and_names_its_players(show):
    players = json.dumps({"S": "<б>Иво", "E": "Ана"}, ensure_ascii=False)
    with speaking("bg"):
        text = RUFF.replace("South ruffs with the king", "Спор") + f"players: {players}\n"
        page = show(html_page(ruff(text)))
    assert page.get_attribute("html", "lang") == "bg"
    assert texts(page, ".plate bdi") == ["<б>Иво", "Ана", "Север", "Запад"]
    assert texts(page, ".head")[0] == "<б>Иво губи белота на пика."
    latin = set(re.findall("[A-Za-z]{2,}", page.inner_text("body")))
    assert latin == {"Shift", "Home", "End"}


def test_a_page_of_many_marks_the_one_that_fails_and_says_what_it_expected(show):
    failing = loads(RUFF + "expect: {events: [belot_announced seat=S]}")
    tab = show(html_page(*loads(RUFF), *failing), "#game=2")
    assert ["✗" in each for each in tab.locator("#games option").all_inner_texts()] == [False, True]
    assert "1 of 2" in tab.inner_text("#failing")
    assert "Expected: belot_announced seat=S" in tab.inner_text("#heads")


def test_the_strip_of_deals_tells_what_hangs(show):
    deal = "{contract: hearts by S, totals: {cards: {NS: 81}}}"
    assert "16 points hang" in show(html_page(*loads(f"deals: [{deal}, {deal}]"))).inner_text(
        "#deals"
    )


def test_a_difference_is_where_its_page_opens(show):
    frame = notebook_html(replay(loads(RUFF)[0]), Difference("belots", "NS 20", "NS 0"))
    page = show(frame).frame_locator("iframe")
    assert "loses the belot" in page.locator("#now").inner_text()
    assert "Your program: NS 20" in page.locator("#notes").inner_text()


def test_long_names_are_whole_on_a_phone(show):
    names = "players: {S: Александра Петрова, E: Константин, N: Magdalena, W: Страхил Димитров}\n"
    tab = show(html_page(*loads(names + RUFF)), size=(320, 568))
    cut = "(e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 3"
    assert not any(each.evaluate(cut) for each in tab.locator(".plate bdi, #views button").all())


def test_without_scripts_the_page_still_gives_the_ruling(tab):
    with tab.context.browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(html_page(*loads(RUFF)))
        assert "South's belot in spades is lost." in page.inner_text("body")


def marked(page):
    return page.get_attribute(".point[aria-current=true]", "title")


def test_the_listeners_timeline_and_the_table_follow_each_other(show):
    page = show(html_page(late_deal()), "#card=KH")
    lanes = ["Machine", "LateDeclarations", "BelotWithSecondCard", "Scorekeeper", "JackBonus"]
    assert texts(page, ".heads b") == lanes
    assert marked(page) == "South plays K♥"
    page.keyboard.press("ArrowRight")
    assert marked(page) == "East plays 7♥"
    page.locator(".bar", has_text="South: belot").click()
    assert marked(page) == "South announces the belot in hearts"
    assert cards(page, "#spot-S") == ["QH"]
    assert "belots: [0, 0] → [20, 0]" in texts(page, "#details .change")
    page.locator("#details .jump").click()
    assert texts(page, "#details .heard .jump") == ["South announces the belot in hearts"]
    page.keyboard.press("ArrowDown")
    assert page.text_content(".point:focus") == page.text_content("#now") == marked(page)
    assert marked(page) == "South announces the belot in hearts"
    page.keyboard.press("l")
    assert page.is_hidden("#trace") and now(page) == "South announces the belot in hearts"
    assert page.evaluate("location.hash").endswith("&listeners=off")


def test_a_seats_timeline_has_no_secret_and_no_future(show):
    page = show(html_page(late_deal()), "#seat=E&card=9H", PHONE)
    assert marked(page) == "North plays 9♥"
    told = page.inner_text("#diagram") + page.inner_text("#details")
    for secret in ("belot", "says (", "South is dealt", "Q♥", "West plays", "card_counts"):
        assert secret not in told
    assert page.locator(".bar, .changed").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    visit(page, "seat=S&card=9H")
    assert texts(page, ".bar.settled") == ["South: tierce"]
    assert texts(page, ".bar.unsettled") == ["South: belot ♥"]


def test_an_answer_to_words_stands_at_its_seat_until_the_next_card(show):
    page = show(html_page(late_deal()), "#card=7H")
    assert texts(page, ".spot .tag") == []
    page.keyboard.press("ArrowRight")
    assert texts(page, ".spot .tag") == texts(page, "#spot-S .tag") == ["tierce"]
    visit(page, "card=9H")
    assert texts(page, ".spot .tag") == []
