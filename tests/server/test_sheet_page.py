"""Sheet: an evening's score, kept by the browser and scored by the table."""

import html
import json
import random
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from helpers import ROOT, seeds
from hypothesis import given, settings
from playwright.sync_api import expect
from serving import client_of, text_of
from visiting import NARROW, choose, tap

from belot_table import loads, replay
from belot_table.web.server.evening import Evening

HEARTS = {"kind": "totals", "contract": "hearts", "declarer": "NS"}
CAPOT = {
    "kind": "totals",
    "contract": "all-trumps",
    "declarer": "NS",
    "doubling": "recontra",
    "capot": "NS",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return client_of(tmp_path_factory.mktemp("games"))


class Scorer:
    def __init__(self, client, evening=""):
        self.client, self.evening = client, evening

    def do(self, action, **fields):
        self.page = self.client.post(
            "/sheet", data={"evening": self.evening, "do": action, **fields}
        ).text
        if changed := re.search('id="changed" value="(.*?)"', self.page):
            self.evening = html.unescape(changed[1])
        return text_of(self.page)

    def write(self, ours, theirs, action="write", **more):
        return self.do(action, kind="written", written_NS=ours, written_EW=theirs, **more)

    @property
    def scores(self):
        matches = Evening.read(self.evening).matches
        return [tuple(match.score) for match in matches if match.last_deal]

    @property
    def tally(self):
        return [int(won) for won in re.findall(r'class="tally"[^>]*>(\d+)', self.page)]

    def download(self):
        return self.client.post("/sheet/evening.yaml", data={"evening": self.evening})


def test_what_hangs_is_shown_and_goes_to_the_next_winners(client):
    scorer = Scorer(client)
    assert "8 points hang." in scorer.do("write", **HEARTS, cards_NS="81")
    assert "8 points hang." in scorer.do("pass")
    scorer.do("write", **HEARTS, cards_EW="62", declarations_NS="20+50", belots_EW="20")
    assert scorer.scores == [(17 + 8, 8 + 8)]


def test_a_capot_plays_on_and_the_next_deal_ends_the_match(client):
    scorer = Scorer(client)
    told = scorer.do("write", **CAPOT, declarations_NS="50")
    assert "The match goes on at We 160 : They 0." in told and "capot" in told
    told = scorer.do("write", **HEARTS, cards_NS="100")
    assert "We win the match" in told and scorer.tally == [1, 0]
    assert "was over before this deal" in scorer.do("pass")


def test_a_pair_that_no_deal_gives_is_written_only_when_the_players_insist(client):
    scorer = Scorer(client)
    assert "No deal could give We 3 : They 3. Keep it" in scorer.write("3", "3")
    assert scorer.scores == []
    assert "No deal could give" in scorer.write("3", "3", "keep")
    assert scorer.scores == [(3, 3)]


def test_rows_after_a_corrected_end_are_kept_and_count_again_when_it_is_undone(client):
    scorer = Scorer(client)
    for _ in range(3):
        scorer.write("10", "6")
    assert scorer.write("160", "0", "keep", place="0-0", capot="none").count("Not counted.") == 2
    (scenario,) = loads(scorer.download().text)
    assert len(scenario.deals) == 1 and len(scenario.meta["not_counted"]) == 2
    scorer.do("remove:0-0")
    assert scorer.scores == [(20, 12)]


def test_the_deal_goes_round_through_passes_and_into_the_next_match(client):
    scorer = Scorer(client)
    scorer.do("pass")
    assert 'aria-pressed="true"' not in scorer.page
    scorer.do("dealer:N")
    scorer.do("pass")
    scorer.do("match")
    scorer.do("pass")
    assert re.findall(r'dealer:(.)" aria-pressed="true"', scorer.page) == ["S"]
    assert [each.dealer for each in loads(scorer.download().text)] == ["E", "W"]


def test_a_match_keeps_its_rules_and_its_win_when_the_next_one_gets_others(client):
    scorer = Scorer(client)
    scorer.write("160", "0", "keep", capot="none")
    told = scorer.do("set", target="201")
    assert scorer.tally == [1, 0] and "Your choice is for the next match" in told
    scorer.do("match")
    scorer.write("160", "0", "keep", capot="none")
    assert scorer.tally == [1, 0]
    scorer.do("set", target="101")
    assert scorer.tally == [1, 0]
    assert [each.rules.target for each in loads(scorer.download().text)] == [151, 201]
    scorer.do("rescore")
    assert scorer.tally == [2, 0]


@pytest.mark.parametrize(
    ("action", "fields", "points"),
    [
        ("write", {"kind": "penalty", "penalty_NS": "10"}, 10),
        ("write", {"kind": "penalty", "penalty_NS": "-30"}, -30),
        ("write", {"kind": "penalty", "penalty_NS": "− 5"}, -5),
        ("penalty", {"kind": "written", "written_NS": "10"}, 10),
    ],
)
def test_a_penalty_leaves_the_hanging_points_and_the_dealer(client, action, fields, points):
    scorer = Scorer(client)
    scorer.do("dealer:S")
    scorer.do("write", **HEARTS, cards_NS="81")
    scorer.do(action, **fields)
    assert "8 points hang." in text_of(scorer.page, "standing")
    assert re.findall(r'dealer:(.)" aria-pressed="true"', scorer.page) == ["E"]
    assert scorer.scores == [(points, 8)]
    scorer.do("write", **HEARTS, cards_NS="100")
    assert scorer.scores == [(points + 10 + 8, 8 + 6)]
    _before, after = loads(scorer.download().text)
    assert (replay(after).match.score, after.dealer) == (scorer.scores[0], "E")
    assert after.meta == {"penalties_before": [{"NS": points, "EW": 0}]}
    scorer.do("open:0-2")
    link = html.unescape(re.search(r'href="/ask#\?(.*?)"', scorer.page)[1])
    ruling = client.post("/ask/ruling", data=dict(parse_qsl(link))).text
    assert f"Score {points + 18} 14" in text_of(ruling)


def test_only_a_deal_ends_the_match_and_a_last_penalty_is_in_the_download(client):
    scorer = Scorer(client)
    scorer.write("145", "0", "keep")
    assert "win the match" not in scorer.do("write", kind="penalty", penalty_NS="10")
    assert loads(scorer.download().text)[0].meta == {"penalties_after": [{"NS": 10, "EW": 0}]}
    assert "We win the match" in scorer.write("10", "6")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "totals", "cards_NS": "100"}, "Choose the contract"),
        (HEARTS, "Give one team's points"),
        (HEARTS | {"cards_NS": "163"}, "162"),
        (HEARTS | {"cards_NS": "<b>"}, "<b>"),
        ({"kind": "written"}, "Give the points"),
        ({"kind": "penalty"}, "Give the points"),
        ({"kind": "penalty", "penalty_NS": "--1"}, "not a whole number"),
        ({"kind": "written", "written_NS": "16", "place": "3-0"}, "no longer on the sheet"),
    ],
)
def test_a_bad_row_says_why_and_changes_nothing(client, fields, cause):
    scorer = Scorer(client)
    assert cause in scorer.do("write", **fields)
    assert scorer.evening == "" and "<b>" not in scorer.page


def test_a_teams_name_stays_text_on_the_page_and_in_the_file(client):
    scorer, name = Scorer(client), "<i>{x}\": 'й #"
    scorer.do("set", name_NS=name)
    scorer.do("write", **HEARTS, cards_NS="100")
    assert f"{name} bid hearts" in scorer.do("open:0-0") and "<i>" not in scorer.page
    assert name in loads(scorer.download().text)[0].title


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"format": 2, "matches": [{}]}',
        '{"matches": []}',
        '{"matches": [{"rows": [7]}]}',
    ],
)
def test_a_sheet_that_cant_be_read_is_left_alone_until_a_new_evening(client, text):
    scorer = Scorer(client, text)
    assert "can't be read" in scorer.do("look") == scorer.do("pass")
    assert scorer.evening == text
    scorer.do("clear")
    assert Evening.read(scorer.evening) == Evening()


def test_a_stored_evening_opens_whole(client):
    scorer = Scorer(client, (ROOT / "tests" / "promises" / "evening.json").read_text("utf-8"))
    scorer.do("look")
    assert scorer.tally == [1, 0] and "Not counted" not in scorer.page
    assert scorer.scores == [(170, 6), (8, 8)]
    assert json.loads(Evening.read(scorer.evening).text()) == json.loads(scorer.evening)


@settings(max_examples=8)
@given(seeds)
def test_the_download_replays_to_the_scores_on_the_page(client, seed):
    scorer, chance = Scorer(client), random.Random(seed)
    scorer.do("pass")
    for _ in range(14):
        row = {
            "kind": chance.choice(["totals", "totals", "written"]),
            "contract": chance.choice(["clubs", "no-trumps", "all-trumps"]),
            "declarer": chance.choice(["NS", "EW"]),
            "doubling": chance.choice(["", "contra", "recontra"]),
            "cards_EW": chance.choice([65, 81, 129, chance.randrange(130)]),
            "written_NS": chance.randrange(60),
            "place": chance.choice(["", "", "", "0-0"]),
        }
        if "win the match" in scorer.do(chance.choice(["keep"] * 5 + ["pass"]), **row):
            scorer.do("match")
    assert [replay(each).match.score for each in loads(scorer.download().text)] == scorer.scores


def write(page, **fields):
    rows = page.locator("button.line").count()
    for name, value in fields.items():
        if name.endswith(("_NS", "_EW")):
            page.fill(f"[name={name}]", value)
        else:
            choose(page, **{name: value})
    tap(page, "write")
    expect(page.locator("button.line")).to_have_count(rows + 1)


@pytest.mark.slow
def test_a_narrow_phone_keeps_two_matches_in_bulgarian_and_corrects_a_row(visit):
    with visit(NARROW | {"locale": "bg-BG"}, "/sheet") as page:
        expect(page.locator("#totals bdi")).to_have_text(["Ние", "Вие"])
        expect(page.locator("[name=written_NS]")).to_be_hidden()
        page.tap("[data-add][value='50']")
        write(page, **CAPOT)
        write(page, contract="hearts", declarer="EW", cards_EW="100")
        expect(page.locator(".tally")).to_have_text(["1", "0"])
        tap(page, "next")
        expect(page.locator("#write")).to_be_visible()
        write(page, kind="written", written_NS="16", written_EW="10")
        write(
            page,
            kind="totals",
            contract="no-trumps",
            declarer="NS",
            doubling="recontra",
            cards_NS="30",
        )
        tap(page, "row-1-0 correct")
        expect(page.locator("[name=written_NS]")).to_have_value("16")
        page.fill("[name=written_NS]", "0")
        page.fill("[name=written_EW]", "52")
        tap(page, "write")
        # Recontra in no trumps is worth 4 × 26.
        expect(page.locator("#row-1-1 b")).to_have_text(["0", "156"])
        expect(page.locator(".tally")).to_have_text(["1", "1"])
        tap(page, "undo")
        expect(page.locator("#row-1-1 b")).to_have_text(["16", "114"])

        other = page.context.new_page()
        other.goto("/sheet")
        tap(other, "row-1-0 remove")
        expect(page.locator("#row-1-0 b")).to_have_text(["0", "104"])
        other.close()
        with page.expect_download() as download:
            tap(page, "yaml")
        matches = loads(download.value.path().read_text(encoding="utf-8"))
        assert [replay(each).match.score for each in matches] == [(166, 10), (0, 104)]
        tap(page, "row-1-0")
        expect(page.locator("#opened")).to_contain_text("с реконтра")
        tap(page, "dispute")
        expect(page.locator("#verdict")).to_contain_text("104")


def at_140_to_100(client):
    scorer = Scorer(client)
    scorer.write("140", "100", "keep")
    return scorer


@pytest.mark.parametrize(("answer", "winner"), [("NS", None), ("none", "NS")])
def test_the_sheet_asks_if_a_row_that_would_win_was_a_capot(client, answer, winner):
    scorer = at_140_to_100(client)
    assert "Was it a capot? We may" in scorer.write("25", "0")
    assert scorer.scores == [(140, 100)]
    scorer.write("25", "0", f"write:{answer}")
    assert scorer.scores == [(165, 100)]
    assert Evening.read(scorer.evening).matches[0].winner == winner
    assert replay(*loads(scorer.download().text)).match.winner == winner


def test_it_asks_of_all_the_card_points_at_any_score_and_of_written_points_only_at_the_end(client):
    scorer = Scorer(client)
    assert "Was it a capot?" not in scorer.write("25", "0")
    assert "Was it a capot?" in scorer.do("write", **HEARTS, cards_NS="162")
    scorer.do("write:NS", **HEARTS, cards_NS="162")
    assert scorer.scores == [(50, 0)]


def test_a_stored_row_in_doubt_is_settled_by_what_the_players_did_next(client):
    def written(ours, theirs):
        return {"kind": "written", "written_NS": ours, "written_EW": theirs}

    def evening(*matches):
        return json.dumps({"matches": [{"rows": rows} for rows in matches]})

    rows = [written("140", "100"), written("25", "0")]
    assert "unless We took every trick" in Scorer(client, evening(rows)).do("look")
    assert Evening.read(evening(rows)).matches[0].winner is None
    assert Evening.read(evening(rows, [])).matches[0].winner == "NS"
    went_on = Evening.read(evening([*rows, written("10", "6")])).matches[0]
    assert (went_on.winner, went_on.score) == ("NS", (175, 106))


def test_a_match_that_has_only_a_penalty_is_in_the_download(client):
    scorer = Scorer(client)
    scorer.write("10", "6")
    scorer.do("match")
    scorer.do("write", kind="penalty", penalty_EW="-7")
    (scenario,) = loads(scorer.download().text)
    assert scenario.meta["match_2"] == [{"kind": "penalty", "penalty_EW": "-7"}]


@pytest.mark.parametrize(
    ("fields", "score", "hanging"),
    [
        ({"written_NS": "10", "written_EW": "6"}, (10 + 8, 8 + 6), 0),
        ({"written_EW": "16"}, (0, 8 + 16 + 8), 0),
        ({"written_EW": "13", "hanging": "13"}, (0, 8 + 13), 8 + 13),
        ({"hanging": "32"}, (0, 8), 8 + 32),
    ],
)
def test_what_hangs_is_added_to_a_deal_that_is_only_written(client, fields, score, hanging):
    scorer = Scorer(client)
    scorer.do("write", **HEARTS, cards_NS="81")
    scorer.do("write", kind="written", adds_hanging="yes", **fields)
    result = replay(*loads(scorer.download().text))
    assert result.ok and scorer.scores == [score] == [result.match.score]
    assert result.match.hanging == hanging


def test_level_points_collect_what_hangs_only_once_the_winners_are_named(client):
    scorer = Scorer(client)
    scorer.do("write", **HEARTS, cards_NS="81")
    assert "Who won the deal" in scorer.write("8", "8", adds_hanging="yes")
    scorer.write("8", "8", "write:won-EW", adds_hanging="yes")
    assert scorer.scores == [(8, 8 + 8 + 8)]
    scorer.do("remove:0-0")
    assert scorer.scores == [(8, 8)]


@pytest.mark.parametrize(
    ("action", "fields", "change"),
    [
        ("write", HEARTS | {"cards_NS": "70"}, "deal 2 (♥, We 0 : They 16)"),
        ("write", {"kind": "penalty", "penalty_EW": "-5"}, "a penalty (We 0 : They -5)"),
        ("pass", {"place": "0-0"}, "the correction to deal 1 (pass)"),
        ("remove:0-0", {}, "the removal of deal 1 (♥, We 10 : They 6)"),
        ("dealer:N", {}, "the change of dealer"),
        ("set", {"name_NS": "Ani"}, "the change of names"),
        ("set", {"target": "201"}, "the change of rules"),
        ("match", {}, "the start of match 2"),
    ],
)
def test_undo_and_redo_name_the_change(client, action, fields, change):
    scorer = Scorer(client)
    scorer.do("write", **HEARTS, cards_NS="100")
    before = scorer.evening
    scorer.do(action, **fields)
    assert f"Made again: {change}." in scorer.do("redo", replaced=before)
    assert f"Taken back: {change}." in Scorer(client, before).do("undo", replaced=scorer.evening)


def test_a_downloaded_evening_expects_its_scores_and_replay_prints_them(client, belot):
    scorer = Scorer(client)
    scorer.do("write", **HEARTS, cards_NS="100")
    scorer.do("match")
    scorer.do("write", **HEARTS, cards_NS="70")
    Path("evening.yaml").write_text(text := scorer.download().text, encoding="utf-8")
    listed = belot("replay", "evening.yaml").stdout
    assert re.search("Match 1.*NS 10 : EW 6\n.*Match 2.*NS 0 : EW 16", listed)
    Path("evening.yaml").write_text(text.replace("NS: 100", "NS: 120"), encoding="utf-8")
    assert belot("replay", "evening.yaml").exit_code == 1
