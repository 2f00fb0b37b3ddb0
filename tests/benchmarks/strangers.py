"""`master` against an earlier release of itself and against plain players, and its cost.

    python tests/benchmarks/strangers.py FOLDER "OLD/bin/belot bot master" [TABLE=GAMES...]

The runs are stored in FOLDER, so a second call goes on from them, and naturalness.py can read them.
"""

import math
import sys
import time
from pathlib import Path

import numpy as np
from measuring import report
from strength import rate

from belot_table import Match
from belot_table.arena import play_match
from belot_table.bots import choose, load_bot

SEED = 2028
HELD_OUT = f"{Path(__file__).with_name('held_out.py')}:HeldOut"
GAMES = {"earlier": 500, "club": 300, "beside-club": 400, "held-out": 200, "cost": 10}


def _elo_gained(now, before):
    """The two runs are taken as independent, which widens the interval."""
    margins = [(high - low) / 2 for low, high in (now.elo_interval, before.elo_interval)]
    points = [run.points_interval[1] - run.points for run in (now, before)]
    elo = f"{now.elo - before.elo:+.0f} ± {math.hypot(*margins):.0f} Elo"
    return f"{elo}, {now.points - before.points:+.2f} ± {math.hypot(*points):.2f} points a deal"


def cost(games):
    """In processor time at the table, with `master` in all seats, and forced cards included."""
    by_game = []
    for game in range(games):
        match = Match(seed=SEED, game=game, rules=("arena", "classic")[game & 1])
        bot, times = load_bot("master", seed=game), []
        while match.winner is None:
            deal = match.next_deal()
            while deal.turn:
                start = time.process_time()
                move = choose(bot, deal)
                if deal.contract:
                    times.append(1000 * (time.process_time() - start))
                deal.push(move)
        by_game.append(times)
    report("ms a card", [np.mean(times) for times in by_game], 1)
    times = np.concatenate(by_game)
    print(f"{np.quantile(times, 0.99):.0f} ms at the 99th percentile of {len(times):,} cards")


def main(folder, command, *wanted):
    earlier = f"cmd:{command}"
    tables = {
        "earlier": [("master", earlier)],
        "club": [("master", "club")],
        "beside-club": [("master+club", f"{earlier} + club")],
        "held-out": [("master", HELD_OUT), (earlier, HELD_OUT)],
    }
    Path(folder).mkdir(exist_ok=True)
    for name, games in [each.split("=") for each in wanted] or GAMES.items():
        if name == "cost":
            cost(int(games))
            continue
        for rules in ("arena", "classic"):
            runs = []
            for number, teams in enumerate(tables[name]):
                out = Path(folder, f"{name}-{rules}-{number}.db")
                runs.append(play_match(*teams, games=int(games), seed=SEED, rules=rules, out=out))
            cells = [*map(rate, runs), *([_elo_gained(*runs)] if len(runs) > 1 else [])]
            print(f"| {name} | `{rules}` | {runs[0].games:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
