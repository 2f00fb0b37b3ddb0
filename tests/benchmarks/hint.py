"""The time of a hint for a call, in a running program and as a command."""

import tempfile
import time
from pathlib import Path

from measuring import report, whole_process

from belot_table import Deal
from belot_table.debug import hint


def seconds(seed):
    start = time.perf_counter()
    hint(Deal(seed=seed))
    return time.perf_counter() - start


seconds(0)  # compiles
report("a first call, in a running program, seconds", [seconds(seed) for seed in range(10)])
with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "five.yaml")
    file.write_text("{dealer: N, hands: {S: JH 9H AH 7H AS}, bids: pass}")
    report("the command, seconds", [whole_process("hint", file)[0] for _ in range(10)])
