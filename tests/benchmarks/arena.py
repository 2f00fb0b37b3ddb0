"""Workers, storage, outside bots, memory and start-up."""

import shlex
import sys
import tempfile
from pathlib import Path

from measuring import report, report_runs, whole_process

import belot_table
from belot_table.arena import play_match, tally


def rate(bot, games, **options):
    results = play_match(bot, bot, games=games, **options)
    return results.played_deals / results.seconds


def stored(bot, games):
    with tempfile.TemporaryDirectory() as folder:
        return rate(bot, games, out=Path(folder, "run.db"))


def outside_moves():
    """Only the outside bot's moves count, but the time is the whole match's."""
    script = Path(belot_table.__file__).parent / "examples" / "line_bot.py"
    results = play_match(f"cmd:{shlex.join([sys.executable, str(script)])}", "novice", games=16)
    return results._both(tally.MOVES)[0] / results.seconds


def main():
    # A child's peak counts its parent's memory too, so this process loads no kernel until later.
    short = [whole_process("match", "random", "random", "--games", 2) for _ in range(3)]
    report_runs("`belot match` of two games", short)
    _, megabytes = whole_process("match", "random", "random", "--games", 200_000)
    print(f"`belot match` of 200,000 games: {megabytes:.0f} MB")
    ratios = [rate("random", 100_000, jobs=2) / rate("random", 50_000) for _ in range(3)]
    report("A match with two workers", ratios, unit=" times as fast")
    ratios = [stored("random", 30_000) / rate("random", 30_000) for _ in range(4)]
    report("A match with `--out`", ratios, unit=" times as fast")
    report(
        "A bot in another process that answers at once",
        [outside_moves() for _ in range(4)],
        0,
        " moves/s",
    )


if __name__ == "__main__":
    main()
