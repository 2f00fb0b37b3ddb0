"""Start-up, and time and memory for a large file. An argument gives its number of scenarios."""

import sys
import tempfile
from pathlib import Path

from measuring import report_runs, whole_process

from belot_table import Deal, save
from belot_table.bots import choose, load_bot

COUNT = int(sys.argv[1]) if sys.argv[1:] else 500


def played(seed):
    deal, bot = Deal(seed=seed), load_bot("random", seed=seed)
    deal.bid(deal.legal_moves[1 + seed % 6])
    while deal.turn:
        deal.push(choose(bot, deal))
    return deal


def measure(label, file, rounds):
    report_runs(label, [whole_process("replay", file) for _ in range(rounds)])


with tempfile.TemporaryDirectory() as folder:
    deals = [*map(played, range(100))]
    save(file := Path(folder, "deal.yaml"), deals[0])
    measure("`belot replay` of one scenario", file, 4)
    for name, between in (("deals.yaml", "---\n"), ("deals.jsonl", "")):
        save(file := Path(folder, name), *deals)
        hundred = file.read_text() + between
        # In pieces, since a child's peak memory starts from its parent's.
        with file.open("w") as stream:
            stream.writelines([hundred] * (COUNT // 100))
        measure(f"`belot replay` of {COUNT:,} scenarios in `{file.suffix}`", file, 3)
