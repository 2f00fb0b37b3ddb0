"""The simulator's speed and memory. With `pip install endplay`, also a bridge dealer's speed."""

import importlib.util
import json
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from measuring import BELOT, compare, seconds, whole_process

from belot_table.arena import play_match, simulate

PATTERNS = [
    "belot_lost reason=ruffed",
    "declaration_announced kind=quinte",
    "deal_scored outcome=inside",
]


def simulated(deals=300_000, **keywords):
    return deals / seconds(lambda: simulate(deals=deals, **keywords))


def matched():
    results = play_match("club", "club", games=30_000)
    return results.deals / results.seconds


def with_tables():
    with tempfile.TemporaryDirectory() as folder:
        return simulated(100_000, tables=folder)


def through_json():
    """Record a match, replay it to JSON, and put its events into a database."""

    def belot(*words):
        return subprocess.run([*BELOT, *words], capture_output=True, check=True).stdout

    def work(folder):
        belot("match", "club", "club", "--games", "40", "--record", folder)
        games = map(json.loads, belot("replay", folder, "--json").splitlines())
        events = [(event["event"], json.dumps(event)) for game in games for event in game["events"]]
        database.execute("CREATE TABLE events (event, fields)")
        database.executemany("INSERT INTO events VALUES (?, ?)", events)

    with tempfile.TemporaryDirectory() as folder:
        database = sqlite3.connect(Path(folder, "events.db"))
        taken = seconds(work, folder)
        query = "SELECT count(*) FROM events WHERE event = 'deal_started'"
        return database.execute(query).fetchone()[0] / taken


def in_endplay(deals=10_000):
    """How often does some hand hold the king and queen of hearts? endplay plays no card for it."""
    from endplay.dealer import generate_deals

    def work():
        for deal in generate_deals(produce=deals):
            any("HK" in hand and "HQ" in hand for _player, hand in deal)

    return deals / seconds(work)


# This comes first, since a child process starts with its parent's peak.
for deals in (10**5, 10**7):
    _, megabytes = whole_process("simulate", "--deals", deals, "--count", PATTERNS[0])
    print(f"`belot simulate` of {deals:,} deals: {megabytes:.0f} MB")
simulate(deals=1000, count=PATTERNS)
play_match("club", "club", games=2)
compare(
    "Deals a second in `simulate`, counting three patterns",
    lambda: simulated(count=PATTERNS),
    "`belot match`",
    matched,
)
compare(
    "Deals a second in `simulate`, saving all events",
    with_tables,
    "through JSON",
    through_json,
    rounds=3,
)
if importlib.util.find_spec("endplay"):
    belots = ["belot_announced suit=hearts", "belot_lost suit=hearts"]
    compare(
        "Deals a second in `simulate`, counting belots",
        lambda: simulated(count=belots),
        "endplay",
        in_endplay,
        rounds=3,
    )
