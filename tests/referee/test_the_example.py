"""The Node.js code that the manual offers, on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT
from refereeing import npm_package

from belot_table import load, replay

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    for file in (ROOT / "docs" / "examples" / "websockets").glob("*.mjs"):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def server(request):
    shutil.copytree(npm_package("ws"), "node_modules/ws")
    command = ["node", "server.mjs", "0", "20", getattr(request, "param", "10000")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("ws://127.0.0.1:")
            yield process
        finally:
            process.kill()


def node(*arguments):
    command = ["node", *arguments]
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, timeout=120, check=True
    ).stdout


def test_four_clients_finish_a_match_while_a_bot_stands_in_for_one(server):
    players = node("players.mjs", server.address)
    assert server.wait(60) == 0
    assert players.index("W drops out") < players.index("W comes back")
    assert re.search(r"The bot moves for W: \w[CDHS]$", server.stdout.read(), re.M)
    result = replay(*load("match.json"))
    match = result.match
    assert result.ok and max(match.score) >= 151
    for seat in "SENW":
        assert f"{seat} sees {match.winner} win, {match.score.NS} : {match.score.EW}." in players


CLIENT = """
import { on, once } from "node:events";
import { WebSocket } from "ws";
const connect = (path) => new WebSocket(`${process.argv[2]}/${path}`);
const south = connect("S");
const messages = on(south, "message");
const next = async () => console.log(String((await messages.next()).value[0]));
await next();
await next();
for (const path of ["S", "S?token=wrong", "X"])
  console.log((await once(connect(path), "close"))[0]);
for (const move of ["rubbish", "E:pass", "pass"]) {
  south.send(move);
  await next();
}
south.close();
"""


def test_a_client_gets_only_its_own_seat_and_its_own_cards(server):
    Path("client.mjs").write_text(CLIENT)
    lines = node("client.mjs", server.address).splitlines()
    _token, first, *closed, rubbish, for_east, passed = map(json.loads, lines)
    assert closed == [1008] * 3
    assert rubbish["error"]["reason"] == for_east["error"]["reason"] == "bad_move"
    assert (first["turn"], passed["turn"]) == ("S", "E")
    cards = set(re.findall(r"\b[789TJQKA][CDHS]\b", "".join(lines[1:])))
    assert cards == set(first["view"]["hand"]) and len(cards) == 5


SILENT_SOUTH = """
import { on, once } from "node:events";
import { WebSocket } from "ws";
const south = new WebSocket(`${process.argv[2]}/S`);
await once(south, "message");
south.pause(); // like a phone with no signal, it neither answers nor closes
const east = new WebSocket(`${process.argv[2]}/E`);
for await (const [message] of on(east, "message")) if (JSON.parse(message).turn === "E") break;
process.exit();
"""


@pytest.mark.parametrize("server", ["400"], indirect=True)
def test_a_bot_stands_in_for_a_client_that_falls_silent_without_closing(server):
    Path("client.mjs").write_text(SILENT_SOUTH)
    node("client.mjs", server.address)
    assert server.stdout.readline().startswith("The bot moves for S: ")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_sample_of_the_manual_runs():
    page = (ROOT / "docs" / "guides" / "referee-an-app.md").read_text(encoding="utf-8")
    Path("app.mjs").write_text(re.search(r"^```js\n(.*?)^```$", page, re.M | re.S)[1])
    assert node("app.mjs") == re.search(r"^```text\n(.*?)^```$", page, re.M | re.S)[1]
