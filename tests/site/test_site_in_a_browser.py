"""The static site on a phone, from its first visit to an update. A start is dear, so it is one
test, whose steps are the functions above it."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browsing import chromium, one_ruling_at_the_end
from helpers import RUFF, SCENARIOS, random_deal
from hosting import PHONE, hosting, runtime, wait_for_bytecode, wait_for_python
from playwright.sync_api import expect

from belot_table import dumps
from belot_table.web.site import build

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)
CITATION = re.compile(r" \([a-z_]+(: \w+)?\)")
MEMORIES = [
    "partial: true\ncontract: hearts by S\ndeclared: {S: tierce to K, E: tierce}",
    "partial: true\ncontract: spades\nhands:\t{S: KS QS}\ntricks: [AD ? JD S:KS]",
    "по_памет: да\nигра: купа от нас\nобявени: {Юг: кварта 50}\nсборове: {карти: {ние: 50+10}}",
]
RULINGS = """async (bodies) => {
    const script = document.querySelector("[data-runtime]");
    const { server } = await import(new URL("page.js", script.src));
    const found = [];
    for (const body of bodies) {
        const response = await server.fetch("/ask/ruling", { body: new URLSearchParams(body) });
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        const text = (note) => [...note.children].map((line) => line.textContent).join(" ");
        found.push([...page.querySelectorAll(".note")].map(text));
    }
    return found;
}"""

# While `held` is in the tab's storage, the referee never gets to start. The worker that makes the
# bytecode takes long, so it starts only while `compiles` is there, in the step that waits for it.
HOLDING = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...message) {
    const isHeld = sessionStorage.held || (message[0].compile && !sessionStorage.compiles);
    if (!isHeld) post.apply(this, message);
};
if (navigator.storage) navigator.storage.persist = async () => (window.askedToPersist = true);"""
CUT_NEXT_CONNECTION = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...given);
    };
}"""


def tap(page, *selectors):
    for selector in selectors:
        page.tap(selector)


def publish_as_git_and_a_host_may(folder):
    """Give the text files CRLF line ends, and add to each page."""
    for file in folder.rglob("*.*"):
        if file.is_file() and b"\0" not in (content := file.read_bytes()):
            if file.suffix == ".html":
                content = content.replace(b"</body>", b"<!-- Served by a host -->\n</body>")
            file.write_bytes(content.replace(b"\n", b"\r\n"))


def write_points(page, ours, theirs):
    tap(page, "[name=kind][value=written]")
    page.fill("[name=written_NS]", ours)
    page.fill("[name=written_EW]", theirs)
    tap(page, "#write")


def use_sheet_and_ask_before_python_is_up(page, home):
    """Python then starts in a browser whose IndexedDB is out of reach."""
    page.goto(f"{home}licences.txt")
    page.evaluate("sessionStorage.held = true")
    page.goto(home)
    expect(page.locator("main")).to_contain_text("На iPhone")
    expect(page.locator("#offline-ready")).to_be_visible()
    assert page.evaluate("askedToPersist")
    tap(page, "nav [href='#/sheet']", "[name=contract][value=all-trumps]")
    tap(page, "[name=declarer][value=NS]", "[name=doubling][value=recontra]")
    tap(page, "[name=capot][value=NS]", "[data-add][value='50']", "#write", "#pass")
    expect(page.locator("#stored-count")).to_have_text("2")
    page.goto(f"{home}#/ask?mode=totals&contract=hearts&declarer=S&cards_NS=100")
    for language in ("en", "bg"):
        expect(page.locator("[name=cards_NS]")).to_have_value("100")
        tap(page, ".language")
        expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#loading")).to_be_visible()
    page.evaluate("delete sessionStorage.held")
    with page.expect_worker() as started:
        page.reload()
    worker = started.value
    worker.evaluate("() => { indexedDB.open = () => { throw new Error('out of reach'); }; }")
    wait_for_python(page)
    expect(page.locator("#verdict")).to_contain_text("С-Ю 10 : И-З 6")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "#clear", "nav [href='#/sheet']")
    expect(page.locator("button.line b")).to_have_text(["160", "0"] * 2)
    tap(page, "nav [href='#/play']")
    expect(page.locator("#trouble")).to_contain_text("Няма достъп до игрите")
    worker.evaluate("delete indexedDB.open")
    tap(page, "nav [href='#/play']")
    expect(page.locator("#start")).to_be_visible()
    tap(page, "nav [href='#/sheet']")


def lose_the_cache_and_visit_again(page):
    page.evaluate("async () => Promise.all((await caches.keys()).map((n) => caches.delete(n)))")
    page.evaluate("sessionStorage.compiles = true")
    page.reload()
    expect(page.locator("#offline-ready")).to_be_visible()
    wait_for_bytecode(page)
    page.evaluate("delete sessionStorage.compiles")


def finish_the_match(page):
    write_points(page, "16", "")
    expect(page.locator(".tally")).to_have_text(["1", "0"])
    with page.expect_download() as download:
        tap(page, "#yaml")
    assert "written: {NS: 16}" in download.value.path().read_text(encoding="utf-8")


def settle_a_ruffed_belot(page):
    """Returns its link."""
    tap(page, "nav [href='#/ask']")
    with one_ruling_at_the_end(page):
        tap(page, "[name=mode][value=cards]")
        tap(page, "[name=contract][value=spades]", "[name=dealer][value=S]", "#pick-KS", "#pick-QS")
        tap(page, "#aim-tricks", "#pick-AD", "#pick-7D", "#pick-JD", "#pick-KS")
    expect(page.locator("#verdict")).to_contain_text("Юг губи белота на пика.")
    tap(page, "#view")
    expect(page.frame_locator("#viewer iframe").locator("#heads")).to_contain_text("Белоти")
    page.reload()
    expect(page.frame_locator("#viewer iframe").locator("#heads")).to_contain_text("Белоти")
    tap(page, "#viewer button")
    page.evaluate("() => { navigator.share = async ({ url }) => { window.sent = url; }; }")
    tap(page, "#link")
    link = page.evaluate("sent")
    tap(page, "[data-profile]:text('Класика')", "#link")
    assert "belot_on_ruff" not in link and "belot_on_ruff=counts" in page.evaluate("sent")
    return link


def play_a_deal(page):
    tap(page, "nav [href='#/play']")
    expect(page.locator("#left-out")).to_be_visible()
    expect(page.locator("[name=ours]")).to_have_count(3)
    tap(page, "#start")
    page.wait_for_selector("#game")
    page.workers[0].evaluate(CUT_NEXT_CONNECTION)
    turn = "#next, #status h1.mine"
    while page.wait_for_selector(turn).get_attribute("id") != "next":
        version = page.input_value("[name=version]")
        bids = page.locator("#call-all-trumps[aria-disabled=false]").count()
        move = "#call-all-trumps" if bids else "#call-pass, #seat-S button:not(.dimmed)"
        # The last card plays itself, and may be gone by now.
        page.evaluate("(move) => document.querySelector(move)?.click()", move)
        expect(page.locator("[name=version]")).not_to_have_value(version)
    expect(page.locator("#status")).to_contain_text("Пише се")


def follow_links(page, link):
    page.evaluate("sessionStorage.clear(), localStorage.removeItem('belot-ask')")
    page.goto(link)
    expect(page.locator("#verdict")).to_contain_text("Юг губи белота на пика.")
    title = "<img src=x onerror=alert(1)>"
    text = RUFF.replace("South ruffs with the king", title)
    page.goto(f"{link.partition('?')[0]}?{urlencode({'mode': 'text', 'text': text})}")
    expect(page.locator("#ruling")).to_contain_text(title)
    page.goto(f"{link}&text={'x' * 8000}")
    expect(page.locator("#trouble")).to_contain_text("твърде дълго за връзка")


def compare_rulings(page, belot):
    texts = [each.read_text("utf-8") for each in sorted(SCENARIOS.rglob("*.yaml"))]
    texts = [each for each in texts if not re.search("^(---|house_rules)", each, re.M)] + MEMORIES
    profiles = ("arena", "classic")
    texts += [dumps(random_deal(n, profiles[n & 1])) for n in range(200 - len(texts))]
    shown = page.evaluate(RULINGS, [urlencode({"mode": "text", "text": each}) for each in texts])
    for text, lines in zip(texts, shown, strict=True):
        Path("one.yaml").write_text(text, encoding="utf-8")
        (answer,) = belot("why", "one.yaml", "--json", "--lang", "bg").lines
        rulings = [CITATION.sub("", each) for each in answer["explanations"]]
        assert [each for each in rulings if each not in lines] == [], text
    assert len(texts) >= 200


def take_the_update(page, other):
    old = page.get_attribute("[data-runtime]", "src")
    tap(page, "nav [href='#/sheet']", "#next")
    expect(page.locator("#write")).to_be_visible()
    page.evaluate("sessionStorage.held = true")
    page.reload()
    expect(page.locator("#update")).to_be_visible()
    # Python is held back, and the evening shows all the same.
    expect(page.locator(".tally")).to_have_text(["1", "0"])
    expect(page.locator("#match-0 summary")).to_contain_text("176")
    assert page.get_attribute("[data-runtime]", "src") == old
    write_points(page, "10", "6")
    write_points(page, "0", "26")
    page.evaluate("delete sessionStorage.held")
    tap(page, "#update")
    for each in (page, other):
        expect(each.locator("[data-runtime]")).not_to_have_attribute("src", old)
    other.close()
    expect(page.locator("#row-1-1 b")).to_have_text(["10", "32"])
    kept = json.dumps(page.evaluate("caches.keys()"))
    assert old.partition("/")[0] not in kept


def test_a_phone_uses_the_site_with_no_network_and_keeps_all_through_an_update(belot, monkeypatch):
    assert belot("site", "-o", "www/belot", "--runtime", runtime()).exit_code == 0
    publish_as_git_and_a_host_may(Path("www/belot"))
    errors, requests = [], []
    with chromium() as browser, browser.new_context(**PHONE, locale="bg-BG") as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Security Policy" in line.text and errors.append(line))
        context.on("request", lambda request: requests.append(request.url))
        # The bots' pauses are for people to follow.
        context.add_init_script(
            "const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, Math.min(ms, 20));"
            "let now = 0;"
            "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => (now += 500) });"
        )
        context.add_init_script(HOLDING)
        page = context.new_page()
        with hosting(Path("www")) as port:
            home = f"http://127.0.0.1:{port}/belot/"
            use_sheet_and_ask_before_python_is_up(page, home)
            lose_the_cache_and_visit_again(page)

        context.set_offline(True)
        page.reload()
        wait_for_python(page)
        finish_the_match(page)
        link = settle_a_ruffed_belot(page)
        play_a_deal(page)
        game, other = page.url, context.new_page()
        other.goto(game)
        expect(other.locator("#status")).to_contain_text("Пише се")
        follow_links(page, link)
        compare_rulings(page, belot)

        context.set_offline(False)
        archive = next(Path("www/belot").glob("belot-*/app.zip")).read_bytes()
        monkeypatch.setattr(build, "app_archive", lambda: archive + b"another version")
        build.write_site(Path("www/belot"), runtime())
        with hosting(Path("www"), port):
            page.goto(game)
            take_the_update(page, other)
        page.goto(game)
        expect(page.locator("#status")).to_contain_text("Пише се")
        tap(page, "nav [href='#/sheet']")
        expect(page.locator(".tally")).to_have_text(["1", "0"])
    assert errors == []
    assert [url for url in requests if not url.removeprefix("blob:").startswith(home[:-6])] == []
