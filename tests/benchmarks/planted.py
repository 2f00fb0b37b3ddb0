"""The share of planted faults that `belot check-rules` finds, alone and three at once.

Give a part of a fault's name to plant only those; `-v` prints each finding. `--options` plants
each beside each option of its stage, and `--sound` checks sound programs under random mixes.
"""

import itertools
import random
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from drawn_once import draw_once
from mutants import MUTANTS, Mutant, random_mix

from belot_table.checker.questions.verdict import check_rules
from belot_table.rules.options import ARENA, OPTIONS

ASKED_IN = {
    "AUCTION": "calls",
    "PLAY": "cards",
    "BONUSES": "bonuses",
    "SCORE": "score",
    "MATCH": "score",
}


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
                print(f"     {each.figure}: {each.when} ({each.count}, right in {each.correct})")
    print(f"{label}, of {len(groups)}: {dict(tally)}", flush=True)


def beside_options(names):
    """An option is hidden if the verdict gives it another value. It may be left undecided."""
    tally = Counter()
    for name, option in itertools.product(names, OPTIONS.values()):
        kind = MUTANTS[name][0]
        for value in option.choices if ASKED_IN[option.stage.name] == kind else ():
            if (rules := ARENA.replace(**{option.name: value})) != ARENA:
                verdict = check_rules(Mutant(name, rules=rules, only=[kind]))
                mark = "kept" if is_read(verdict, rules) else "MISREAD"
                mark = "undecided" if mark == "kept" and option.name in verdict.undecided else mark
                tally[mark] += 1
                print(
                    mark, name, rules, verdict.rules, len(verdict.findings), sep=" | ", flush=True
                )
    print(dict(tally))


def is_read(verdict, rules):
    decided = OPTIONS.keys() - verdict.undecided
    return all(getattr(verdict.rules, name) == getattr(rules, name) for name in decided)


def sound_programs():
    for seed in range(20):
        rules, plays = random_mix(seed), bool(seed % 2)
        verdict = check_rules(Mutant(rules=rules, from_the_start=plays))
        cleared = is_read(verdict, rules) and not verdict.findings and not verdict.stopped
        print("ok  " if cleared else "MISS", rules, f"from the start: {plays}", flush=True)


draw_once()
parts = [each for each in sys.argv[1:] if not each.startswith("-")]
chosen = [
    name for name in MUTANTS if not parts or any(p in name or p in MUTANTS[name][:1] for p in parts)
]
if "--sound" in sys.argv or "--options" in sys.argv:
    sys.exit(sound_programs() if "--sound" in sys.argv else beside_options(chosen))
measure("alone", [[name] for name in chosen])
if not parts:
    chance, by_type = random.Random(0), {}
    for name, (question, *_) in MUTANTS.items():
        by_type.setdefault(question, []).append(name)
    threes = [list(map(chance.choice, chance.sample([*by_type.values()], 3))) for _ in range(8)]
    measure("three at once", threes)
    measure("three at once, playing each deal from its start", threes, from_the_start=True)
