"""`belot why --fit` on 1,500 and 6,000 deals of random play, with the moves offered.

Give other numbers of deals, or `--against CHECKOUT` to time 1,500 under both in turn.
"""

import functools
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import BELOT, compare, report_runs, whole_process

from belot_table import Deal


def exported(seed):
    deal, chance, legal = Deal(seed=seed, rules="classic"), random.Random(seed), []
    while deal.turn:
        legal.append(" ".join(deal.legal_moves))
        passes = not deal.contract and chance.random() < 0.75
        deal.push("pass" if passes else chance.choice(deal.legal_moves))
    moves = list(map(str, deal.moves))
    calls = len(moves) - 32 * bool(deal.contract)
    figures = ("declarations", "belots", "points", "score")
    return {
        "hands": {seat: " ".join(cards) for seat, cards in deal.dealt.items()},
        "bids": moves[:calls],
        "tricks": [" ".join(moves[start : start + 4]) for start in range(calls, len(moves), 4)],
        "expect": {key: getattr(deal.result, key)._asdict() for key in figures} | {"legal": legal},
    }


def cpu_seconds(checkout, file):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [*BELOT, "why", file.name, "--fit"]
    subprocess.run(command, cwd=file.parent, env=environment, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def export(folder, deals):
    file = Path(folder, "export.jsonl")
    file.write_text("".join(json.dumps(exported(seed)) + "\n" for seed in range(deals)))
    return file


with tempfile.TemporaryDirectory() as folder:
    if sys.argv[1:2] == ["--against"]:
        file, checkouts = export(folder, 1500), (Path(__file__).parents[2], Path(sys.argv[2]))
        ours, theirs = (functools.partial(cpu_seconds, each, file) for each in checkouts)
        compare("Processor seconds for 1,500 deals", ours, sys.argv[2], theirs, rounds=3, digits=1)
        sys.exit()
    for deals in map(int, sys.argv[1:] or (1500, 6000)):
        file = export(folder, deals)
        runs = [whole_process("why", file, "--fit") for _ in range(3 if deals < 5000 else 2)]
        report_runs(f"Checking {deals:,} exported deals", runs)
