"""Who is let in, what is kept, and in which language."""

import re
import socket

import pytest
from serving import add_game, client_of, fields_in, text_of

from belot_table.web.server import store
from belot_table.web.server.guard import Guard, kept_token


@pytest.fixture
def client(tmp_path):
    return client_of(tmp_path)


def start(client, **fields):
    return client.post("/play", data=fields_in(client.get("/play").text).to_dict() | fields)


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("127.0.0.1", 200), ("[::1]:1", 200), ("elsewhere.test", 403)],
)
def test_only_its_own_names_are_answered(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:1", "null"])
def test_another_sites_form_is_refused(client, tmp_path, origin):
    address = add_game(tmp_path, 1)
    assert client.post(f"{address}/remove", headers={"Origin": origin}).status_code == 403
    assert client.get(address).status_code == 200
    client.post(f"{address}/remove", headers={"Origin": "http://localhost"})
    assert client.get(address).status_code == 404


def test_with_a_host_every_address_needs_the_token_once(tmp_path):
    token = kept_token(tmp_path)
    client = client_of(tmp_path, Guard(token, "127.0.0.2"))
    for address in ("/", "/static/table.js", "/ask?token=", "/?token=ключ"):
        assert client.get(address).status_code == 403
    assert client.get(f"/ask?token={token}").location == "/ask"
    assert client.get("/play").status_code == 200
    assert client.get(f"/?token={token}", headers={"Host": "elsewhere.test"}).status_code == 403
    assert kept_token(tmp_path) == token
    assert (tmp_path / "token").stat().st_mode & 0o077 == 0


def test_a_request_past_the_limit_is_refused(client):
    for address in ("/ask/ruling", "/ask/open"):
        assert client.post(address, data={"text": "x" * 2**20}).status_code == 413


@pytest.mark.parametrize("bot", ["cmd:true", "my_bot.py:MyBot", "expert:effort=1000", ""])
def test_only_a_built_in_bot_can_be_chosen(client, tmp_path, bot):
    assert "unknown bot" in text_of(start(client, theirs=bot).text)
    assert store.Store(tmp_path).contents()[0] == []


def test_a_new_game_has_the_seat_the_bots_and_the_rules_that_were_chosen(client, tmp_path):
    form = {"id": "0" * 12, "seat": "E", "ours": "novice", "theirs": "random", "target": "101"}
    assert start(client, **form).location == start(client, **form).location
    (game,) = store.Store(tmp_path).contents()[0]
    assert (game.bots, game.rules) == (["random", None, "random", "novice"], "arena,target=101")


def test_a_bad_target_keeps_the_rest_of_the_form(client):
    page = start(client, target="many", seat="W", belot_on_ruff="counts").text
    assert "must be a number from 1" in text_of(page, "error-rules")
    assert (fields_in(page)["seat"], fields_in(page)["belot_on_ruff"]) == ("W", "counts")


def test_past_the_limit_no_game_is_started_and_none_is_lost(client, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 2)
    kept = {start(client).location for _ in range(2)}
    assert "Remove one to start another" in start(client).text
    assert {f"/play/{game.id}" for game in store.Store(tmp_path).contents()[0]} == kept


def test_every_page_is_in_bulgarian_once_it_is_chosen(client, tmp_path):
    games = [add_game(tmp_path, 1), add_game(tmp_path, 2, ["novice"] * 4)]
    assert client.get("/ask?lang=bg").location == "/ask"
    names = {"Belot", "Table", "EN", "JavaScript", "YAML", "JSON", "arena", "classic"}
    names |= {"random", "novice", "club", "expert", "master"}
    for address in ("/", "/ask", "/play", "/watch", "/nowhere", *games):
        page = re.sub("(?s)<(svg|code).*?</\\1>", "", client.get(address).text)
        assert set(re.findall("[A-Za-z]{2,}", text_of(page))) <= names


def test_a_port_in_use_is_a_clear_error(belot, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = belot("serve", "--no-browser", "--port", port, "--folder", str(tmp_path))
    assert done.exit_code == 2
    assert "try another --port" in done.stderr
