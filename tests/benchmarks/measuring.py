"""What the benchmarks share: repeated runs, and figures with their intervals."""

import math
import os
import statistics
import subprocess
import sys
import time

BELOT = [sys.executable, "-m", "belot_table"]
_STUDENT_95 = {2: 12.71, 3: 4.30, 4: 3.18, 5: 2.78, 6: 2.57, 7: 2.45, 8: 2.36, 9: 2.31, 10: 2.26}


def figure(values, digits=2):
    """The mean of repeated measurements, with its 95% interval."""
    mean = statistics.mean(values)
    half = _STUDENT_95.get(len(values), 2.1) * statistics.stdev(values) / math.sqrt(len(values))
    return f"{mean:,.{digits}f} ± {half:,.{digits}f}"


def report(label, values, digits=2, unit=""):
    print(f"{label}: {figure(values, digits)}{unit}", flush=True)


def report_runs(label, runs):
    """Prints the time and the greatest memory of repeated runs of `whole_process`."""
    times, megabytes = zip(*runs, strict=True)
    print(f"{label}: {figure(times)} s, {max(megabytes):.0f} MB", flush=True)


def report_pairs(label, other, pairs, digits=0):
    """Prints our measurements beside those of `other`, and their ratio."""
    ours, theirs = (figure(each, digits) for each in zip(*pairs, strict=True))
    ratio = figure([a / b for a, b in pairs])
    print(f"{label}: {ours} | {other}: {theirs} | {ratio}", flush=True)


def compare(label, ours, other, theirs, rounds=7, digits=0):
    """Runs two measurements in turn, so that a drift in the machine's speed touches both."""
    report_pairs(label, other, [(ours(), theirs()) for _ in range(rounds)], digits)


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
