"""Workers, storage, outside bots, memory and start-up."""

import os
import shlex
import sys
import tempfile
from pathlib import Path

from measuring import compare, report, whole_process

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
    results = play_match(f"cmd:{shlex.join([sys.executable, str(script)])}", "novice", games=40)
    return results._both(tally.MOVES)[0] / results.seconds


def start_up(bot):
    """The seconds of four short matches in turn, from an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        times = [whole_process("match", bot, "random", "--games", 2)[0] for _ in range(4)]
        del os.environ["NUMBA_CACHE_DIR"]
    return times


def main():
    for bot in ("random", "club", "expert"):
        starts = [start_up(bot) for _ in range(3)]
        report(f"{bot}, first command, seconds", [first for first, *_ in starts], 1)
        report(f"{bot}, later commands, seconds", [each for _, *later in starts for each in later])
    # A child's peak counts its parent's memory too, so this process loads no kernel until later.
    whole_process("match", "random", "random", "--games", 2)
    for games in (1000, 10**7):
        _, megabytes = whole_process("match", "random", "random", "--games", games)
        print(f"{games:,} games, MB: {megabytes:.0f}")
    for engine, games in (("kernel", 500_000), ("table", 500)):
        compare(
            f"two workers and one, {engine}",
            lambda games=games, engine=engine: rate("random", 2 * games, engine=engine, jobs=2),
            lambda games=games, engine=engine: rate("random", games, engine=engine),
        )
    compare("stored and not", lambda: stored("random", 400_000), lambda: rate("random", 400_000))
    report("outside bot, moves a second", [outside_moves() for _ in range(7)], 0)


if __name__ == "__main__":
    main()
