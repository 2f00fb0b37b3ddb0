"""The strength and cost of the built-in bots, and what each part is worth. It prints Markdown.

Give the names of the tables wanted, or none for all. No seed here was used for tuning.
"""

import math
import os
import sys

from measuring import report

from belot_table import Deal
from belot_table.arena import play_match
from belot_table.bots import choose, load_bot
from belot_table.bots.codes import CLUB, EXPERT, declaration

SEED = 2027


def play(a, b, games, rules="arena"):
    return play_match(a, b, games=games, seed=SEED, rules=rules, jobs=os.cpu_count())


def rate(results):
    return "{:.1%} ({:.1%} to {:.1%})".format(results.win_rate, *results.interval)


def worth(results, digits=2):
    low, high = results.elo_interval
    margin = results.points_interval[1] - results.points
    points = f"{results.points:+.{digits}f} ± {margin:.{digits}f}"
    return f"{results.elo:+.0f} ± {math.ceil((high - low) / 2)} | {points}"


def _rates(*matches):
    for a, b, games in matches:
        cells = [rate(play(a, b, games, rules)) for rules in ("arena", "classic")]
        print(f"| `{a}` | `{b}` | {games:,} | {' | '.join(cells)} |", flush=True)


def strength():
    _rates(
        ("club", "novice", 100_000),
        ("club", "club:always=doubles", 100_000),
        ("club", "club:always=overbids", 100_000),
        ("expert", "club", 3000),
        ("expert:effort=0", "club", 100_000),
        ("expert+club", "club", 1000),
        ("expert", "novice", 500),
        ("expert", "club:always=doubles", 500),
        ("expert", "club:always=overbids", 500),
    )


def master():
    """Its network alone. strangers.py has the whole bot."""
    _rates(
        ("master:effort=0", "club", 10_000),
        ("master:effort=0", "expert:effort=0", 10_000),
        ("master:effort=0", "club:always=doubles", 10_000),
        ("master:effort=0", "club:always=overbids", 10_000),
    )


def club():
    for part in declaration(CLUB).without:
        print(f"| `{part}` | {worth(play('club', f'club:without={part}', 400_000))} |", flush=True)


def expert():
    alone = "expert:effort=0"
    print(f"| learned bidding | {worth(play(alone, f'bid=club,play={alone}', 100_000))} |")
    print(f"| search | {worth(play('expert', alone, 1500))} |", flush=True)
    for part in declaration(EXPERT).without[1:]:
        print(f"| `{part}` | {worth(play('expert', f'expert:without={part}', 1500))} |", flush=True)


def master_cards(deals=600):
    """Whole games are too dear to tell these parts apart. So the same deals and contracts are
    played against `club` with each part and without it."""
    names = ["effort=0", *(f"without={part}" for part in ("strangers", "natural-cards"))]
    bots = [load_bot(name) for name in ("master", *(f"master:{each}" for each in names))]
    club, gains = load_bot("club"), {name: [] for name in names}

    def move(bot, deal):
        deal.push(choose(bot if deal.turn.team == "NS" else club, deal))

    def lead(bot, deal):
        while deal.turn:
            move(bot, deal)
        return (deal.result.points.NS - deal.result.points.EW) / deal.contract.multiplier

    for number in range(deals):
        rules, dealer = ("arena", "classic")[number >> 2 & 1], "SENW"[number & 3]
        deal = Deal(seed=SEED * deals + number, dealer=dealer, rules=rules)
        while deal.turn and not deal.contract:
            move(bots[0], deal)
        if deal.contract:
            whole, *others = (lead(bot, deal.fork()) for bot in bots)
            for name, other in zip(names, others, strict=True):
                gains[name].append(whole - other)
    for name, each in gains.items():
        report(f"Points a deal over {name}", each)


def doubling():
    for bot, games in (("club", 400_000), ("expert:effort=0", 400_000)):
        other = f"{bot}{',' if ':' in bot else ':'}without=doubling"
        cells = [worth(play(bot, other, games, rules), 3) for rules in ("arena", "classic")]
        print(f"| `{bot}` | {' | '.join(cells)} |", flush=True)


def effort():
    for level, games in ((4, 600), (8, 400)):
        other = f"expert:effort={level}"
        print(f"| `{other}` | {worth(play(other, 'expert', games))} |", flush=True)


def cost():
    def runs(bot, games, rounds):
        return [play_match(bot, bot, games=games, seed=SEED + n) for n in range(rounds)]

    speeds = [run.played_deals / run.seconds for run in runs("club", 6000, 7)]
    report("The bot `club`", speeds, 0, " deals/s")
    for bot, games, rounds in (("expert", 2, 7), ("master", 2, 4)):
        times = [1e6 * run.seconds / run.played_deals / 32 for run in runs(bot, games, rounds)]
        report(f"The bot `{bot}`", times, 0, " µs a card")


if __name__ == "__main__":
    every = strength, club, expert, master, master_cards, doubling, effort, cost
    tables = {table.__name__: table for table in every}
    for name in sys.argv[1:] or tables:
        print(f"\n{name}")
        tables[name]()
