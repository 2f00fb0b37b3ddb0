"""`belot serve --house-rule`: Play, Watch and Ask under the rules that the command line loaded."""

import json
import re
import sqlite3

import pytest
from late_deal import HANDS
from serving import Player, add_game, client_of, fields_in, table_of, text_of

from belot_table import BelotError, Match, loads
from belot_table.table.match import shuffled_hands

EXAMPLES = "belot_table.examples.house_rules:"
LATE, BOASTING, SECOND, REBELOT = (
    EXAMPLES + name
    for name in ("LateDeclarations", "BoastingAnnuls", "BelotWithSecondCard", "Rebelot")
)
AUCTION = ("hearts", "pass", "pass", "pass")
RULES = """
from attrs import frozen
from belot_table import Event, Listener, Seat

@frozen
class TrickBegun(Event):
    seat: Seat

class Noting(Listener):
    def on_trick_won(self, event):
        yield TrickBegun(event.seat)

class Broken(Listener):
    held = ()

    def on_cards_dealt(self, event):
        self.held += event.cards

    def on_card_played(self, event):
        if event.seat == "E":
            raise ValueError(f"no good: {self.held} {event.card.pretty}")
"""


@pytest.fixture(autouse=True)
def known_hands(monkeypatch):
    """South leads, and has the belot in hearts and a tierce in clubs."""
    dealt = Match().next_deal(HANDS).dealt
    monkeypatch.setattr(f"{Match.__module__}.{shuffled_hands.__name__}", lambda *_: dealt)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(RULES)
    return f"{tmp_path / 'own.py'}:"


def seated(folder, *rules):
    address = add_game(folder, 1, moves=AUCTION, house_rules=rules)
    return Player(folder, address, rules)


def events(player, name):
    return [event for event in player.match.events if event.event == name]


def boxes(player):
    return fields_in(player.page).getlist("say")


def record(folder):
    db = sqlite3.connect(folder / "games.db")
    [(text,)] = db.execute("SELECT game FROM games").fetchall()
    db.close()
    return json.loads(text)


def start(client, kind="play", **fields):
    form = {"id": "0" * 12, "ours": "novice", "theirs": "novice", **fields}
    return client.post(f"/{kind}", data=form).location


def test_a_game_names_its_rules_and_opens_only_with_them(tmp_path):
    address = start(client_of(tmp_path, house_rules=[SECOND]))
    kept = record(tmp_path)
    assert (kept["format"], list(kept["house_rules"])) == (2, ["BelotWithSecondCard"])
    for others in ([], [REBELOT]):
        client = client_of(tmp_path, house_rules=others)
        answer = client.post(address, data={"version": 0, "move": "pass"})
        assert answer.status_code == 409
        for page in (answer.text, client.get("/play").text):
            assert f"belot serve --house-rule {SECOND}" in text_of(page)
    assert record(tmp_path) == kept
    page = client_of(tmp_path, house_rules=[LATE, SECOND]).get(address).text
    assert "House rule: BelotWithSecondCard" in text_of(page)
    assert "LateDeclarations" not in page


def test_a_form_only_chooses_among_the_loaded_rules(tmp_path, own):
    client = client_of(tmp_path, house_rules=[SECOND])
    wishes = {"house_rules": own + "Noting", "house_rule_Noting": "on"}
    start(client, house_rule_BelotWithSecondCard="off", **wishes)
    assert record(tmp_path).keys().isdisjoint({"format", "house_rules"})


def test_rules_that_cannot_serve_together_are_refused_at_the_start(tmp_path):
    for rules, cause in (([SECOND, SECOND], "two house rules"), ([SECOND, REBELOT], "place of")):
        with pytest.raises(BelotError, match=cause):
            client_of(tmp_path, house_rules=rules)


def test_a_game_tells_that_its_rule_was_edited(tmp_path, own):
    address = start(client_of(tmp_path, house_rules=[own + "Noting"]))
    for text, changed in ((RULES, False), (RULES + "\nEDITED = True\n", True)):
        (tmp_path / "own.py").write_text(text)
        page = client_of(tmp_path, house_rules=[own + "Noting"]).get(address).text
        assert ("The code of Noting has changed" in page) == changed


def test_a_late_declaration_is_offered_kept_and_taken_back(tmp_path):
    player = seated(tmp_path, LATE)
    assert 'name="speak"' not in player.page
    player.press(move="AD", say=[])
    assert 'name="speak" value="tierce"' in player.page
    assert "data-after" not in player.page
    player.press(speak="tierce")
    assert [event.seat for event in events(player, "declaration_announced")] == ["S"]
    assert record(tmp_path)["moves"][0][-2:] == ["AD(silent)", "S:(tierce)"]
    assert 'name="speak"' not in player.page and "data-after" in player.page
    player.press(do="bot")
    player.press(do="undo")
    assert record(tmp_path)["moves"][0][-1] == "AD(silent)"


def test_typed_words_are_ruled_on_or_refused_with_their_cause(tmp_path):
    player = seated(tmp_path, LATE)
    assert "tierse" in player.press(do="speak", words="tierse")
    assert "nothing is said" in player.press(do="speak", words="")
    player.press(do="speak", words="tierce")
    assert "it is said with no card" in text_of(player.page, "status")
    [tag] = table_of(player.page)["tags"]
    assert (tag["seat"], "card" in tag) == ("S", False)


def test_the_belot_is_offered_with_the_card_that_settles_it(tmp_path):
    player = seated(tmp_path, REBELOT)
    assert "belot" not in boxes(player)
    player.press(move="KH", say=[])  # The tierce is withheld, but the belot is not.
    while "QH" not in player.match.deals[-1].legal_moves:
        player.step()
    assert boxes(player) == ["belot"]
    player.press(move="QH")
    assert [event.seat for event in events(player, "belot_announced")] == ["S"]


def test_a_ticked_declaration_is_no_boast(tmp_path):
    player = seated(tmp_path, BOASTING)
    player.press(move="KH", say=[words for words in boxes(player) if words != "belot"])
    assert record(tmp_path)["moves"][0][-1] == "KH(tierce+silent)"
    assert not events(player, "declaration_annulled")


def test_what_cannot_follow_a_rule_says_so(tmp_path):
    player = seated(tmp_path, SECOND)
    assert 'id="hint"' not in player.page
    for action in ("hint", "review"):
        assert "can't follow a house rule" in player.wait_for(action)
    assert "scores without BelotWithSecondCard" in text_of(player.client.get("/sheet").text)
    memory = {"mode": "cards", "contract": "hearts", "declarer": "S", "hand_S": "KH QH"}
    refused = player.client.post("/ask/ruling", data=memory).text
    assert "from memory can't follow" in text_of(refused, "verdict")
    totals = player.client.post("/ask/ruling", data=memory | {"mode": "totals", "cards_NS": 100})
    assert "BelotWithSecondCard could not be applied" in text_of(totals.text, "verdict")


def test_a_rules_error_shows_a_player_no_other_hand(tmp_path, own, caplog):
    player = seated(tmp_path, own + "Broken")
    player.press(move="AD")
    told = player.press(do="bot")
    assert "ValueError: no good" in told and "own.py:" in told
    assert set(re.findall(r"\b[7-9TJQKA][CDHS]\b", told)) == set(HANDS["S"].split())
    assert "♦" not in told and "data-after" not in player.answer
    assert HANDS["E"] in caplog.text


def test_watch_stops_at_an_own_event_and_comes_up_to_an_error(tmp_path, own):
    for name, expected in (("Noting", "Stopped at the breakpoint"), ("Broken", "no good")):
        rules, folder = [own + name], tmp_path / name
        address = add_game(folder, 1, ["novice"] * 4, moves=AUCTION, house_rules=rules)
        client = client_of(folder, house_rules=rules)
        assert '<option value="trick_begun">' in client.get(address).text
        client.post(address, data={"do": "break", "breakpoint": "trick_begun"})
        page = client.post(address, data={"do": "run"}).text
        while "getting ready" in page:
            page = client.post(address, data={"do": "run"}).text
        if name == "Broken":  # The first run ends at the last event before the error.
            page = client.post(address, data={"do": "run"}).text
        assert expected in text_of(page, "status")
        assert table_of(page)["tricks"]


def test_watch_runs_on_from_a_listeners_call_and_shows_the_rules_state(tmp_path):
    address = add_game(tmp_path, 1, ["novice"] * 4, moves=AUCTION, house_rules=[SECOND])
    client, stops = client_of(tmp_path, house_rules=[SECOND]), []
    client.post(address, data={"do": "break", "breakpoint": "BelotWithSecondCard.open_belots"})
    while len(stops) < 2:
        page = client.post(address, data={"do": "run"}).text
        stops += [] if "getting ready" in page else [page]
    assert "open_belots {hearts: S}" in text_of(stops[0], "listeners")
    assert "open_belots {}" in text_of(stops[1], "listeners")


def test_ask_rules_by_the_house_rules_that_it_names(tmp_path):
    client = client_of(tmp_path, house_rules=[LATE, SECOND])
    text = json.dumps({"contract": "hearts by S", "hands": HANDS, "tricks": ["KH"]})

    def ask(text, address="ruling", **fields):
        return client.post(f"/ask/{address}", data={"mode": "text", "text": text, **fields}).text

    def naming(name):
        return json.dumps(json.loads(text) | {"house_rules": [name]})

    scores = "belot in hearts scores"
    assert scores not in ask(text)
    assert "House rules: LateDeclarations, BelotWithSecondCard" in ask(text)
    assert loads(ask(text, "deal.yaml"))[0].house_rules[1] == "BelotWithSecondCard"
    assert scores in ask(text, house_rule_BelotWithSecondCard="off")
    assert scores in ask(naming("LateDeclarations"))
    assert "has not loaded" in text_of(ask(naming(REBELOT)), "error-text")
