"""The time of a hint, in a running program and as a command."""

import tempfile
from pathlib import Path

from measuring import report, seconds, whole_process

from belot_table import Deal
from belot_table.debug import hint

hint(Deal(seed=0))  # compiles
times = [seconds(hint, Deal(seed=seed)) for seed in range(10)]
report("A hint for a call in a running program, s", times)
leads = [Deal(seed=seed) for seed in range(10)]
for number, deal in enumerate(leads):
    for call in (("hearts", "all-trumps")[number & 1], "pass", "pass", "pass"):
        deal.push(call)
report("A hint for an opening lead in a running program, s", [seconds(hint, d) for d in leads])
with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "five.yaml")
    file.write_text("{dealer: N, hands: {S: JH 9H AH 7H AS}, bids: pass}")
    report(
        "A hint for a call by `belot hint`, s", [whole_process("hint", file)[0] for _ in range(3)]
    )
