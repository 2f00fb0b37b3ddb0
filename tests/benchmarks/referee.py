"""What a move costs `belot referee`, and its memory. An argument gives the number of moves."""

import itertools
import json
import random
import statistics
import subprocess
import sys
import time

import psutil
from measuring import BELOT, report

from belot_table import Match
from belot_table.bots import choose, load_bot

COUNT = int(sys.argv[1]) if sys.argv[1:] else 100_000
LATE = 8
"""A move is late from this deal of a match on."""
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def ask(referee, request):
    print(json.dumps(request), file=referee.stdin, flush=True)
    answer = json.loads(referee.stdout.readline())
    assert "error" not in answer, answer
    return answer


def moves(referee):
    """Plays match after match. Gives each move's request, its deal's number, and its seconds."""
    chance = random.Random(0)
    while True:
        step, number = ask(referee, {"type": "new", "seed": chance.getrandbits(32)}), 1
        deal = Match.restore(step["state"]).deals[-1]
        while not step["winner"]:
            if not step["turn"]:
                step = ask(referee, {"type": "next_deal", "state": step["state"]})
                deal, number = Match.restore(step["state"]).deals[-1], number + 1
            move = choose(load_bot("novice", seed=chance.getrandbits(32)), deal)
            deal.push(move)
            request = {"type": "move", "state": step["state"], "seat": step["turn"], "move": move}
            start = time.perf_counter()
            step = ask(referee, request)
            yield request, number, time.perf_counter() - start


def in_a_new_process(request):
    start = time.perf_counter()
    with subprocess.Popen([*BELOT, "referee"], **PIPES) as referee:
        ask(referee, request)
        return time.perf_counter() - start


with subprocess.Popen([*BELOT, "referee"], **PIPES) as referee:
    process, played = psutil.Process(referee.pid), moves(referee)
    kept, fresh, megabytes = [], [], []
    for _ in range(10):
        late = []
        for request, number, seconds in itertools.islice(played, COUNT // 10):
            if number >= LATE:
                late.append(seconds)
                last = request
        kept.append(statistics.median(late))
        fresh.append(in_a_new_process(last))
        megabytes.append(process.memory_info().rss / 2**20)

report("`belot referee`, a move late in a match", [1000 * each for each in kept], 1, " ms")
report("The same move in a new process", [1000 * each for each in fresh], 0, " ms")
print(f"`belot referee` after {COUNT // 10:,} and {COUNT:,} moves: ", end="")
print(f"{megabytes[0]:.1f} and {megabytes[-1]:.1f} MB")
