"""Start-up, and time and memory for a large file."""

import tempfile
from pathlib import Path

from measuring import report, whole_process

from belot_table import Deal, dumps
from belot_table.bots import choose, load_bot


def played(seed):
    deal, bot = Deal(seed=seed), load_bot("random", seed=seed)
    deal.bid(deal.legal_moves[1 + seed % 6])
    while deal.turn:
        deal.push(choose(bot, deal))
    return deal


with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "deals.yaml")
    for size, rounds in ((1, 10), (1000, 3), (10_000, 3)):
        file.write_text("---\n".join(dumps(played(seed)) for seed in range(size)))
        runs = [whole_process("replay", file) for _ in range(rounds)]
        report(f"{size} scenarios, seconds", [seconds for seconds, _ in runs])
        report(f"{size} scenarios, MB", [megabytes for _, megabytes in runs], 0)
