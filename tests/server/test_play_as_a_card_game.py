"""Play and Watch in a browser: moving cards, what happens without a tap, reviews and
breakpoints."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from serving import Player, add_game, client_of, table_of, text_of
from visiting import LAPTOP, NARROW, choose, tap

from belot_table import Match
from belot_table.advice import analysis
from belot_table.advice.marks import Mistake

HEARTS = ["hearts", "contra", "pass", "pass", "pass"]
# A timer of over a second never fires by itself. It is kept in `held`, for the test to run.
HOLD_LONG_TIMERS = """{
    window.held = [];
    const usual = setTimeout;
    window.setTimeout = (run, pause) => (pause > 1000 ? held.push(run) : usual(run, pause));
}"""
# Each animation is noted by what moves, and the place where it ends.
NOTE_MOTION = """{
    window.moved = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        moved.push(this.matches(".spot") ? "swept" : this.closest(".spot") ? "played" : "held");
        return animate.apply(this, given);
    };
    if (top === window) localStorage.setItem("belot-speed", "fast");
}"""


def moves_of(seed, cards, calls=HEARTS):
    deal = Match(seed=seed).next_deal()
    for call in calls:
        deal.push(call)
    for _ in range(cards):
        deal.push(deal.legal_moves[0])
    return deal


def test_a_hand_has_its_trumps_first_and_each_suit_in_the_contracts_order(tmp_path):
    for seed in range(1, 6):
        hand = table_of(Player(tmp_path, add_game(tmp_path, seed, moves=HEARTS)).page)["hands"]["S"]
        order = [rank + "H" for rank in "J9ATKQ87"]
        order += [rank + suit for suit in "CDS" for rank in "ATKQJ987"]
        assert hand == [card for card in order if card in hand]


def test_the_last_card_plays_itself_and_take_back_goes_to_the_last_choice(tmp_path):
    cards = next(n for n in range(28, 32) if moves_of(1, n).turn == "S")
    player = Player(tmp_path, add_game(tmp_path, 1, moves=map(str, moves_of(1, cards).moves)))
    [last] = player.match.deals[0].hands["S"]
    assert f'name="move" value="{last}" data-after' in player.page
    player.press(move=last)
    player.press(do="undo")
    assert len(player.match.deals[0].hands["S"]) == 2 and "data-after" not in player.page


def test_the_lobby_has_the_score_that_a_watcher_has_come_to(tmp_path):
    address = add_game(tmp_path, 3, ["novice", "club"] * 2, "arena,target=11")
    client = client_of(tmp_path)
    client.post(address, data={"do": "card+1"})
    assert "NS 0 : EW 0 Watch · Deal 1" in text_of(client.get("/watch").text)
    while 'value="run" data-after' in (page := client.post(address, data={"do": "run"}).text):
        continue
    score = re.search(r"win the match, (NS \d+ : EW \d+)", text_of(page))[1]
    assert f"{score} Watch · Finished" in text_of(client.get("/watch").text)


def test_a_review_of_an_earlier_deal_leads_to_the_mistake_and_the_better_card(
    tmp_path, monkeypatch
):
    deal = moves_of(1, 32)
    seq, lead = next((n, e) for n, e in enumerate(deal.events) if e.event == "card_played")
    better = next(card for card in deal.dealt["S"] if card != lead.card)
    mark = Mistake(1, seq, 1, lead.seat, lead.card, 0, None, 2.0, better)
    monkeypatch.setattr(analysis, "all_marks", lambda deal: [mark])
    player = Player(tmp_path, add_game(tmp_path, 1, moves=map(str, deal.moves)))
    assert "♥ S ×2" in player.press(do="next")
    assert f"where {better.pretty} was better" in player.wait_for("review")
    address = re.search('data-viewer="(.*?)" data-position="#event=(.*?)"', player.answer)
    assert int(address[2]) == seq
    viewer = player.client.post(address[1]).text
    assert f'"better":"{better}"' in viewer and '"label":"mistake"' in viewer
    assert player.client.post(player.address, data={"review": "2"}).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_are_dealt_fly_and_are_swept_unless_the_reader_wants_no_motion(visit, server, motion):
    seed = 500 + (motion == "reduce")
    moves = map(str, moves_of(seed, 2).moves)
    with visit(NARROW, "/") as page:
        page.emulate_media(reduced_motion=motion)
        page.add_init_script(NOTE_MOTION)
        page.goto(add_game(server.folder, seed, moves=moves))
        expect(page.locator("#contract")).to_have_text("♥ South ×2")
        expect(page.locator(".pile")).to_have_text("1")
        expect(page.locator(".spot .winner")).to_have_count(0)
        expect(page.locator("[name=speed][value=fast]")).to_be_checked()
        moved = set(page.evaluate("moved")) - {"swept"}
        assert moved == (set() if motion == "reduce" else {"held", "played"})
        assert ("swept" in page.evaluate("moved")) == (motion != "reduce")
        for card in page.locator("#seat-S .card").all():
            rank = card.get_attribute("data-card")[0]
            pips = {"7": 7, "8": 8, "9": 9, "T": 10}.get(rank, 0)
            assert card.locator(".pip").count() == pips
            assert bool(card.locator(".skin").count()) == (rank in "JQK")


@pytest.mark.slow
def test_a_passed_deal_moves_on_and_the_new_one_has_the_table_in_view(visit, server):
    with visit(NARROW, add_game(server.folder, 502, moves=["pass"] * 4)) as page:
        choose(page, speed="fast")
        expect(page.locator("#scoreboard")).to_contain_text("Deal 2")
        expect(page.locator("#table")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_passed_deal_waits_while_its_review_is_open(visit, server):
    with visit(NARROW, "/play") as page:
        page.add_init_script(HOLD_LONG_TIMERS)
        page.goto(urljoin(page.url, add_game(server.folder, 497, moves=["pass"] * 4)))
        # This server compiles no adviser, so the review is made up.
        review = '<div id="reviewed" data-part="always"><h2>No mistakes</h2></div>'
        page.route(page.url, lambda route: route.fulfill(body=review), times=1)
        page.tap("#review")
        expect(page.locator("#reviewed h2")).to_be_visible()
        assert page.evaluate("async () => (await Promise.all(held.map((run) => run()))).length")
        expect(page.locator("#scoreboard")).to_contain_text("Deal 1")
        page.wait_for_timeout(500)  # an earlier tap would be taken for a double one
        tap(page, "next")
        expect(page.locator("#scoreboard")).to_contain_text("Deal 2")


@pytest.mark.slow
def test_a_tap_before_the_script_has_loaded_does_not_leave_the_page(visit, server):
    with visit(NARROW, "/play") as page:
        page.route("**/start.js", lambda route: route.fulfill(content_type="text/javascript"))
        for address, button in (
            (add_game(server.folder, 495), "call-pass"),
            (add_game(server.folder, 496, ["club"] * 4), "stop-1"),
            ("/sheet", "write"),
        ):
            page.goto(urljoin(page.url, address))
            tap(page, button)
            page.wait_for_timeout(200)
            expect(page.locator("header nav")).to_be_visible()


@pytest.mark.slow
def test_an_unticked_belot_stays_unticked_and_the_declarations_are_one_tap_away(visit, server):
    def fits(deal):
        hand, compared = deal.hands["S"], moves_of(seed, 4).events
        declares = any(getattr(event, "declarations", ()) for event in compared)
        return {"KH", "QH"} <= set(hand) and declares

    seed = next(n for n in range(600, 900) if (seed := n) and fits(moves_of(n, 0)))
    with visit(NARROW, add_game(server.folder, seed, moves=HEARTS)) as page:
        choose(page, speed="fast")
        page.uncheck("[name=say][value=belot]")
        page.locator("#seat-S button").last.tap()
        page.tap("#announced summary")
        expect(page.locator("#announced p").first).to_be_in_viewport(ratio=1)
        expect(page.locator(".pile")).to_have_count(1)
        tap(page, "undo")
        expect(page.locator("#seat-S button")).to_have_count(8)
        expect(page.locator("[name=say][value=belot]")).not_to_be_checked()


@pytest.mark.slow
def test_the_end_of_a_match_covers_the_table_and_a_profile_leaves_a_typed_target(visit, server):
    deal = next(
        d
        for n in range(503, 599)
        if not any((d := moves_of(seed := n, 32)).result.cause.capot) and d.result.points.NS
    )
    address = add_game(server.folder, seed, rules="arena,target=11", moves=map(str, deal.moves))
    with visit(NARROW, address) as page:
        expect(page.locator("#ending strong")).to_have_text("You have won the match!")
        expect(page.locator("#ending strong")).to_be_in_viewport(ratio=1)
        page.tap("#actions .primary")
        page.tap(".options summary")
        page.fill("[name=target]", "201")
        page.tap("[data-profile]:text('classic')")
        expect(page.locator("[data-profile][aria-pressed=true]")).to_have_text("classic")
        expect(page.locator("[name=target]")).to_have_value("201")


@pytest.mark.slow
def test_watch_stops_at_a_tapped_breakpoint_with_the_timeline_beside_the_table(visit, server):
    with visit(LAPTOP, add_game(server.folder, 499, ["club"] * 4)) as page:
        page.get_by_role("button", name="The comparison").click()
        expect(page.locator("#breakpoints [aria-pressed=true]")).to_have_count(1)
        page.click("#run")
        expect(page.locator("#status")).to_contain_text("Stopped at the breakpoint: The comparison")
        current = page.locator("#diagram .point[aria-current=true]")
        expect(current).to_contain_text(re.compile("declarations", re.IGNORECASE))
        for part in (current, page.locator("#table")):
            expect(part).to_be_in_viewport(ratio=0.99)
        page.locator("#diagram .point:visible", has_text="wins trick 1").click()
        expect(page.locator("#status h1")).to_contain_text("wins trick 1")
        expect(page.locator("#machine")).to_be_hidden()
        page.check("#programmers")
        expect(page.locator("#diagram .heads")).to_contain_text("BelotTracker")
        expect(page.locator("#machine")).to_be_visible()
