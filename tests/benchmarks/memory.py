"""Memories, checked and timed: `python tests/benchmarks/memory.py [FIRST LAST [EFFORT]]`."""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
import memories

first, last = map(int, sys.argv[1:3] or (0, 1000))
effort = float(*sys.argv[3:] or [1])
seconds, faults, listed, confirmed, without_a_deal = [], [], 0, 0, 0
for seed in range(first, last):
    start = time.process_time()
    try:
        results, shown = memories.check(seed, effort)
    except Exception as error:
        faults.append(seed)
        print(f"seed {seed}: {error!r}", flush=True)
        continue
    seconds.append(time.process_time() - start)
    listed, confirmed = listed + len(results), confirmed + len(shown)
    without_a_deal += not shown
median, *_, p99 = statistics.quantiles(seconds, n=100)[49:]
print(f"{last - first:,} memories: {len(faults)} faults, {without_a_deal} with no whole deal")
print(f"{listed:,} results, {listed - confirmed:,} unconfirmed")
print(f"seconds: median {median:.3f}, 99th percentile {p99:.2f}, most {max(seconds):.1f}")
sys.exit(bool(faults))
