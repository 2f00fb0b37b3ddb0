"""Time to complete or refuse sketches: random scripts in which players often fail to follow."""

import random
import statistics
import time

from belot_table import Bid, ScenarioError, loads

DECK = [rank + suit for suit in "CDHS" for rank in "789TJQKA"]


def sketch(chance):
    left, lines = chance.sample(DECK, 32), []
    for _ in range(chance.randint(1, 6)):
        trick = [left.pop()]
        for _ in range(3):
            following = [card for card in left if card[1] == trick[0][1]]
            trick.append(following[0] if following and chance.random() < 0.6 else left[0])
            left.remove(trick[-1])
        lines.append(" ".join(trick))
    hands = {seat: [left.pop() for _ in range(chance.choice([0, 0, 1, 2]))] for seat in "SENW"}
    contract = chance.choice(list(Bid)[:6])
    return f"sketch: true\ncontract: {contract} by S\nhands: {hands}\ntricks: {lines}"


COMPLETING, REFUSING = "Completing a sketch", "Refusing an impossible sketch"
times = {COMPLETING: [], REFUSING: []}
for seed in range(1000):
    text, kind = sketch(random.Random(seed)), COMPLETING
    start = time.perf_counter()
    try:
        loads(text)
    except ScenarioError:
        kind = REFUSING
    times[kind].append(1000 * (time.perf_counter() - start))
for label, each in times.items():
    print(f"{label}: median {statistics.median(each):.1f} ms, at most {max(each):.0f} ms")
