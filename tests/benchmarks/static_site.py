"""The static site in Chromium on loopback. NODE_PATH must name a folder with npm's `pyodide`.

Chromium's own throttling spares workers, where Python runs. So to slow the processor four times,
the browser's processes are stopped for three quarters of every 20 ms.
"""

import contextlib
import gzip
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from measuring import report

sys.path.insert(0, str(Path(__file__).parents[1]))
from browsing import chromium
from hosting import PHONE, hosting, runtime, wait_for_bytecode, wait_for_python

from belot_table.web.site.build import write_site

UNTIL_UP = """() => new Promise((resolve) => {
    const look = () => (document.getElementById("loading")?.hidden
        ? resolve(performance.now() / 1000) : setTimeout(look, 10));
    look();
})"""
TAP = """([button, part]) => new Promise((resolve) => {
    const [start, place] = [performance.now(), document.querySelector(part)];
    const painted = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(painted).observe(place, { childList: true, subtree: true });
    document.querySelector(button).click();
})"""


@contextlib.contextmanager
def slowed():
    done = threading.Event()

    def stutter():
        while not done.is_set():
            own = [each for each in psutil.Process().children(True) if "chrom" in each.name()]
            for _ in range(25):
                for act, seconds in (
                    (psutil.Process.suspend, 0.015),
                    (psutil.Process.resume, 0.005),
                ):
                    for each in own:
                        with contextlib.suppress(psutil.NoSuchProcess):
                            act(each)
                    time.sleep(seconds)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def taps(page, home):
    def tap(button, part):
        page.wait_for_selector(button)
        page.wait_for_timeout(450)
        return page.evaluate(TAP, [button, part])

    found = {}
    page.goto(f"{home}#/sheet")
    page.wait_for_selector("#dealer-S")
    found["Sheet"] = []
    for cards in range(70, 81):
        page.click("[name=contract][value=hearts]")
        page.click("[name=declarer][value=NS]")
        page.fill("[name=cards_NS]", str(cards if cards & 1 else 162 - cards))
        found["Sheet"].append(tap("#write", "#papers"))
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#clear")
    page.goto(f"{home}#/ask?mode=cards&contract=spades&dealer=S&aimed=tricks")
    cards = ("AD", "7D", "JD", "KS", "AC", "8C", "KC", "QC", "7C", "JC", "TC")
    found["Ask"] = [tap(f"#pick-{card}", "#picker") for card in cards]
    page.goto(f"{home}#/play")
    page.click("#start")
    found["Play"] = []
    while len(found["Play"]) < 7:
        page.wait_for_selector("#next, h1.mine")
        button = "#next, #call-pass, #seat-S button:not(.dimmed)"
        found["Play"].append(tap(button, "#scoreboard"))
    return found


with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    write_site(Path(folder), runtime())
    files = [each.read_bytes() for each in Path(folder).rglob("*") if each.is_file()]
    packed, whole = sum(map(len, map(gzip.compress, files))), sum(map(len, files))
    print(f"The static site: {whole / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")
    context = browser.new_context(**PHONE)
    context.set_default_timeout(120_000)
    page = context.new_page()
    with hosting(folder) as port:
        home = f"http://127.0.0.1:{port}/"
        page.goto(home)
        print(f"The site's first start: {page.evaluate(UNTIL_UP):.1f} s")
        wait_for_bytecode(page)
    context.set_offline(True)
    for speed, slowing in (("", contextlib.nullcontext), (", slowed", slowed)):
        with slowing():
            starts = []
            for _ in range(3 if speed else 5):
                page.close()
                page = context.new_page()
                page.goto(home)
                starts.append(page.evaluate(UNTIL_UP))
                wait_for_python(page)
            report(f"A later start, offline{speed}", starts, 1, " s")
            medians = (f"{n} {statistics.median(ms):.0f} ms" for n, ms in taps(page, home).items())
            print(f"Median response to a tap{speed}: {', '.join(medians)}", flush=True)
