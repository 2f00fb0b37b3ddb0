"""An outside bot for tests: `faulty_bot.py FAULT MOVES` goes wrong after that many good moves."""

import json
import os
import subprocess
import sys
import time

fault, good_moves = sys.argv[1], int(sys.argv[2])
with open("pids", "a") as file:  # noqa: PTH123
    print(os.getpid(), file=file)

for number, line in enumerate(sys.stdin):
    message = json.loads(line)
    answer = {"name": "faulty"} if number == 0 else {"move": message["legal"][-1]}
    if fault == "memory" and number:
        view = message["view"]
        with open("sights", "a") as file:  # noqa: PTH123
            print(os.getpid(), view["seat"], file=file)
    elif number > good_moves:
        print("last words \x1b[2J\x00\u2028", file=sys.stderr, flush=True)
        if fault == "crash":
            sys.exit(3)
        if fault == "timeout":
            with open("pids", "a") as file:  # noqa: PTH123
                print(subprocess.Popen(["sleep", "60"]).pid, file=file)
            time.sleep(60)
        while fault == "flood":
            sys.stdout.write("x" * 10_000)
        if fault == "noisy":
            sys.stderr.write("x" * 200_000)
        answer = {"rubbish": ["KH"], "illegal": {"move": "recontra"}}.get(fault, answer)
    print(json.dumps(answer), flush=True)

if fault == "stays":
    time.sleep(60)
