"""The processor seconds of a first use, with nothing compiled.

`python tests/benchmarks/first_use.py [OTHER]` compares with another checkout, in turns.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

USES = {
    "the solver": "kernel.contract_values(Deal(seed=1))",
    "a hint": "debug.hint(Deal(seed=1))",
    "master": "bots.load_bot('master')",
}
TIMED = """
import time, numba
from belot_table import Deal, bots, debug, kernel
start = time.process_time()
{}
print(time.process_time() - start)
"""


def cold(checkout, use):
    with tempfile.TemporaryDirectory() as folder:
        ignored = shutil.ignore_patterns("*.compiled", "*.nb[ic]")
        shutil.copytree(Path(checkout, "belot_table"), Path(folder, "belot_table"), ignore=ignored)
        environment = {**os.environ, "NUMBA_CACHE_DIR": folder, "PYTHONPATH": folder}
        command = [sys.executable, "-c", TIMED.format(use)]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    return float(done.stdout)


for name, use in USES.items():
    ours, *other = (cold(each, use) for each in (Path(__file__).parents[2], *sys.argv[1:2]))
    beside = "".join(f", against {each:.1f} s, a ratio of {ours / each:.2f}" for each in other)
    print(f"{name}: {ours:.1f} s{beside}", flush=True)
