"""What the benchmarks share: repeated runs, and figures with their intervals."""

import math
import os
import statistics
import subprocess
import sys
import time

BELOT = [sys.executable, "-m", "belot_table"]
_STUDENT_95 = {2: 12.71, 3: 4.30, 4: 3.18, 5: 2.78, 6: 2.57, 7: 2.45, 8: 2.36, 9: 2.31, 10: 2.26}


def report(label, values, digits=2):
    """Prints the mean of repeated measurements with its 95% interval."""
    mean = statistics.mean(values)
    half = _STUDENT_95.get(len(values), 2.1) * statistics.stdev(values) / math.sqrt(len(values))
    print(f"{label}: {mean:,.{digits}f} ± {half:,.{digits}f}", flush=True)


def compare(label, ours, theirs, rounds=7, digits=0, names=("first", "second")):
    """Runs two measurements in turn, so that a drift in the machine's speed touches both."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    report(f"{label}, {names[0]}", [a for a, _ in pairs], digits)
    report(f"{label}, {names[1]}", [b for _, b in pairs], digits)
    report(f"{label}, ratio", [a / b for a, b in pairs])


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def whole_process(*arguments):
    """The wall seconds and peak megabytes of one `belot` command."""
    start = time.perf_counter()
    process = subprocess.Popen([*BELOT, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024
