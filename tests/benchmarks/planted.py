"""The share of planted faults that `belot check-rules` finds, alone and three at once.

Give a part of a fault's name to plant only those; `-v` prints each finding.
"""

import random
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from drawn_once import draw_once
from mutants import MUTANTS, Mutant

from belot_table.verdicts.questions.verdict import check_rules


def measure(label, groups, **kind):
    tally = Counter()
    for names in groups:
        verdict = check_rules(Mutant(*names, **kind))
        wanted = Counter(MUTANTS[name][0] for name in names)
        found = Counter(finding.example.question for finding in verdict.findings)
        marks = {
            "found": not wanted - found,
            "under no other question": found.keys() <= wanted.keys(),
            "once each": found == wanted,
            "not taken for an option": str(verdict.rules) == "arena" and not verdict.stopped,
        }
        tally.update(mark for mark, holds in marks.items() if holds)
        if "-v" in sys.argv or not all(marks.values()):
            print("ok  " if all(marks.values()) else "MISS", *names, verdict.rules, sep=" | ")
            for each in verdict.findings:
                print(f"     {each.figure}: {each.when} ({each.count}, right in {each.sound})")
    print(f"{label}, of {len(groups)}: {dict(tally)}", flush=True)


draw_once()
parts = [each for each in sys.argv[1:] if each != "-v"]
chosen = [
    name for name in MUTANTS if not parts or any(p in name or p in MUTANTS[name][:1] for p in parts)
]
measure("alone", [[name] for name in chosen])
if not parts:
    chance, by_type = random.Random(0), {}
    for name, (question, *_) in MUTANTS.items():
        by_type.setdefault(question, []).append(name)
    threes = [list(map(chance.choice, chance.sample([*by_type.values()], 3))) for _ in range(8)]
    measure("three at once", threes)
    measure("three at once, playing each deal from its start", threes, from_the_start=True)
