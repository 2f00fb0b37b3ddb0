"""Start-up, and time and memory for a large file."""

import tempfile
from pathlib import Path

from measuring import report, whole_process

from belot_table import Deal, save
from belot_table.bots import choose, load_bot


def played(seed):
    deal, bot = Deal(seed=seed), load_bot("random", seed=seed)
    deal.bid(deal.legal_moves[1 + seed % 6])
    while deal.turn:
        deal.push(choose(bot, deal))
    return deal


def measure(label, file, rounds):
    runs = [whole_process("replay", file) for _ in range(rounds)]
    report(f"{label}, seconds", [seconds for seconds, _ in runs])
    report(f"{label}, MB", [megabytes for _, megabytes in runs], 0)


with tempfile.TemporaryDirectory() as folder:
    for name, between in (("deals.yaml", "---\n"), ("deals.jsonl", "")):
        file = Path(folder, name)
        save(file, *map(played, range(1000)))
        thousand = file.read_text() + between
        save(file, played(0))
        measure(f"{name}, 1 scenario", file, 10)
        for copies in (10, 64 * 2**20 // len(thousand)):
            # In pieces, since a child's peak memory starts from its parent's.
            with file.open("w") as stream:
                stream.writelines([thousand] * copies)
            measure(f"{name}, {copies},000 scenarios", file, 3)
