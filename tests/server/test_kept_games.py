"""The games' database: what a release stored, and what is damaged, newer or locked."""

import contextlib
import json
import shutil
import sqlite3

import pytest
from helpers import ROOT
from serving import Player, add_game, client_of, fields_in, table_of, text_of

from belot_table.web.server import store
from belot_table.web.server.store import Store, StoreError

PROMISES = ROOT / "tests" / "promises"
RELEASED = json.loads((PROMISES / "games.json").read_text())
"""By address, what release aaf693e showed of each game that it wrote into games.db."""


def sql(folder, statement, *values):
    with contextlib.closing(sqlite3.connect(folder / "games.db")) as db, db:
        db.text_factory = bytes
        return db.execute(statement, values).fetchall()


@pytest.fixture
def released(tmp_path):
    shutil.copy(PROMISES / "games.db", tmp_path)
    return tmp_path


def test_the_games_of_release_0_2_open_whole_and_unchanged(released):
    rows, client = sql(released, "SELECT * FROM games"), client_of(released)
    assert sql(released, "SELECT * FROM games") == rows
    assert sql(released, "PRAGMA user_version") == [(1,)]
    lobby = client.get("/play").text
    assert "Set aside" not in lobby
    matches = {f"/{game.kind}/{game.id}": game.match() for game in Store(released).contents()[0]}
    assert matches.keys() == RELEASED.keys()
    for address, match in matches.items():
        assert f'href="{address}"' in lobby
        table = table_of(client.get(address).text)
        hands, tricks = table.get("hands", {}), list(table.get("tricks", {}).values())
        released_hands = {s: sorted(h.split()) for s, h in RELEASED[address]["hands"].items()}
        assert RELEASED[address] | {"hands": released_hands} == {
            "scores": [list(deal.result.score) for deal in match.deals if deal.result],
            "winner": match.winner,
            "hands": {s: sorted(card or "?" for card in hands.get(s, ())) for s in "SENW"},
            "trick": dict(tricks[-1]["cards"]) if tricks else {},
        }


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/play/23cd564202cd", "/play/e42ce3f66cda"])
def test_a_played_game_of_release_0_2_plays_on(released, address):
    player = Player(released, address)
    before = player.match
    while len(player.match.deals) == len(before.deals):
        player.step()
    assert player.match.events[: len(before.events)] == before.events


def test_a_watched_game_of_release_0_2_runs_on_to_its_breakpoint(released):
    client, page = client_of(released), "data-after"
    while "data-after" in page:
        page = client.post("/watch/5bd66914cb0e", data={"do": "run"}).text
    assert "Stopped at the breakpoint" in text_of(page, "status")
    assert len(Store(released).game("5bd66914cb0e").moves) > 2


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields).encode()


DAMAGED, UNKNOWN, UNPLAYABLE = "record is damaged", "does not know", "can't be played again"
HARMS = {
    "cut short": (lambda text: text[:40], DAMAGED),
    "not UTF-8": (lambda text: b"\xff" + text, DAMAGED),
    "null": (lambda text: None, DAMAGED),
    "a list": (lambda text: b"[]", DAMAGED),
    "nested deeply": (lambda text: b"[" * 100_000, DAMAGED),
    "no seed": (lambda text: text.replace(b'"seed": 2,', b""), DAMAGED),
    "no cursor": (lambda text: text.replace(b'"seq": 0,', b""), DAMAGED),
    "a null seed": (changed(seed=None), DAMAGED),
    "another's id": (changed(id=f"{1:012x}"), DAMAGED),
    "another version": (changed(version=7), DAMAGED),
    "three seats": (changed(bots=[None, "novice", "novice"]), DAMAGED),
    "two players": (changed(bots=[None, "novice"] * 2), DAMAGED),
    "no deal": (changed(moves=[]), DAMAGED),
    "a number for a move": (changed(moves=[[7]]), DAMAGED),
    "a new field": (changed(**{"<i>clock": 3}), f"'<i>clock', which this version {UNKNOWN}"),
    "a new format": (changed(format=3), UNKNOWN),
    "no house rules in their format": (changed(format=2), DAMAGED),
    "a new rule": (changed(rules="arena,jokers=true"), UNKNOWN),
    "a new bot": (changed(bots=[None, "novice", "oracle", "novice"]), UNKNOWN),
    "a new breakpoint": (changed(breakpoints=["joker_played"]), UNKNOWN),
    "an illegal move": (changed(moves=[["hearts", "clubs"]]), UNPLAYABLE),
    "an unreadable move": (changed(moves=[["jokers"]]), UNPLAYABLE),
    "a deal left open": (changed(moves=[["pass"], []]), UNPLAYABLE),
}


@pytest.mark.parametrize(("harm", "cause"), HARMS.values(), ids=HARMS)
def test_a_game_that_cant_be_read_is_set_aside_and_kept(tmp_path, harm, cause):
    sound, hurt, client = add_game(tmp_path, 1), add_game(tmp_path, 2), client_of(tmp_path)
    assert client.get(hurt).status_code == 200
    name, write = hurt[-12:], "UPDATE games SET game = CAST(? AS TEXT) WHERE id = ?"
    [(text,)] = sql(tmp_path, "SELECT game FROM games WHERE id = ?", name)
    sql(tmp_path, write, harm(text), name)
    rows = sql(tmp_path, "SELECT * FROM games")
    for lobby in ("/play", "/watch"):
        page = client.get(lobby).text
        assert f'href="{sound}"' in page
        assert f'href="{hurt}"' not in page
        assert name in text_of(page, "aside")
        assert cause in text_of(page, "aside")
    for answer in (client.get(hurt), client.post(hurt, data={"version": 0, "move": "pass"})):
        assert answer.status_code == 409
        assert cause in text_of(answer.text)
    assert sql(tmp_path, "SELECT * FROM games") == rows
    sql(tmp_path, write, text, name)
    assert client.get(hurt).status_code == 200


def test_a_game_that_is_set_aside_takes_no_place_and_may_be_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 1)
    hurt, client = add_game(tmp_path, 1), client_of(tmp_path)
    sql(tmp_path, "UPDATE games SET game = '{'")
    assert client.post("/play", data=fields_in(client.get("/play").text)).status_code == 303
    assert f'action="{hurt}/remove"' in client.get("/play").text
    assert "Set aside" not in client.post(f"{hurt}/remove", follow_redirects=True).text


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        ("PRAGMA user_version = 2", "have format 2, and this version reads up to 1. Upgrade"),
        ("PRAGMA application_id = 7", "is a database of another kind"),
        ("ALTER TABLE games DROP COLUMN game", "no such column"),
        (None, "is damaged, and is left as it is"),
    ],
)
def test_a_file_that_cant_be_used_is_refused_and_left_as_it_is(belot, released, harm, message):
    file = released / "games.db"
    sql(released, harm) if harm else file.write_bytes(file.read_bytes()[100:])
    before = file.read_bytes()
    with pytest.raises(StoreError):  # or the command would serve for ever
        Store(released)
    done = belot("serve", "--no-browser", "--port", "0", "--folder", str(released))
    assert done.exit_code == 2
    assert message in done.stderr
    assert file.read_bytes() == before


def test_a_running_server_leaves_a_file_that_a_newer_one_took_over(tmp_path):
    address, client = add_game(tmp_path, 1), client_of(tmp_path)
    sql(tmp_path, "PRAGMA user_version = 2")
    assert "Upgrade belot-table" in client.post(f"{address}/remove").text
    assert sql(tmp_path, "SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"])
def test_a_locked_file_says_so_and_the_move_can_be_repeated(tmp_path, monkeypatch, lock):
    monkeypatch.setattr(store, "_PATIENCE", 0.01)
    player = Player(tmp_path, add_game(tmp_path, 1))
    with contextlib.closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.execute(f"BEGIN {lock}")
        told = player.press(move="hearts")
    assert "Another program has locked" in told
    assert "--folder" not in told
    player.press(move="hearts")
    assert list(map(str, player.match.deals[0].moves)) == ["hearts"]
