"""The time of a hint, in a running program and as a command."""

import tempfile
from pathlib import Path

from measuring import report, report_runs, seconds, whole_process

from belot_table import Deal
from belot_table.debug import hint

hint(Deal(seed=0))  # compiles
times = [seconds(hint, Deal(seed=seed)) for seed in range(10)]
report("`hint()` for a bid", times, unit=" s")
leads = [Deal(seed=seed) for seed in range(10)]
for number, deal in enumerate(leads):
    for call in (("hearts", "all-trumps")[number & 1], "pass", "pass", "pass"):
        deal.push(call)
report("`hint()` for an opening lead", [seconds(hint, deal) for deal in leads], unit=" s")
with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "five.yaml")
    file.write_text("{dealer: N, hands: {S: JH 9H AH 7H AS}, bids: pass}")
    report_runs("`belot hint` for a bid", [whole_process("hint", file) for _ in range(3)])
