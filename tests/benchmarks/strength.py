"""The strength and cost of the built-in bots, and what each part is worth. It prints Markdown.

Give the names of the tables wanted, or none for all. No seed here was used for tuning.
"""

import math
import os
import sys
import time

import numpy as np
from measuring import report

from belot_table import Match
from belot_table.arena import play_match
from belot_table.bots import choose, load_bot
from belot_table.bots.codes import CLUB, EXPERT, MASTER, declaration
from belot_table.bots.compiled_bot import CompiledPolicy
from belot_table.bots.master import metropolis, playouts, winning
from belot_table.bots.master.workspace import new_workspace
from belot_table.bots.view_state import read_view
from belot_table.notation.cards import mask_of

SEED = 2027
ELO_A_CHANCE = 1600 / math.log(10)  # the slope of Elo at even chances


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
    _rates(
        ("master", "expert", 2000),
        ("master+club", "expert+club", 1000),
        ("master", "club:always=doubles", 500),
        ("master", "club:always=overbids", 800),
        ("master:effort=0", "expert:effort=0", 20_000),
        ("master:effort=0+club", "expert:effort=0+club", 10_000),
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


def master_network():
    alone, plain = "master:effort=0", "expert:effort=0"
    for a, b in [
        (f"bid={alone},play={plain}", plain),
        (f"bid={plain},play={alone}", plain),
        (alone, f"{alone},without=doubling"),
        (f"{alone},without=doubling", "club:always=overbids"),
        (alone, "club:always=overbids"),
    ]:
        print(f"| `{a}` | `{b}` | {worth(play(a, b, 40_000))} |", flush=True)


def _add_chances(turn, workspace, samples, chances):
    """Add up the chance to win after each legal card, less a constant."""
    objective = winning.match_objective(
        workspace.chances, turn.public, turn.public.auction.multiplier, 0
    )
    for number in range(samples):
        metropolis.draw(workspace, turn, number, turn.seed)
        playouts.try_cards(workspace, turn, turn.legal, objective)
        for card in range(32):
            chances[card] += objective.slope * workspace.utilities[card] / samples
    return samples


JUDGE = CompiledPolicy(_add_chances, "the judge", new_workspace)


def _judge(deal, card, others, gains):
    """Add what `card` gains over each other bot's, on samples that none of them has seen."""
    cards = {name: choose(bot, deal) for name, bot in others.items()}
    if set(cards.values()) != {card}:
        turn = read_view(deal.view(deal.turn), seed=SEED + len(deal.moves))
        chances = np.zeros(32)
        JUDGE(turn._replace(bot=MASTER, legal=mask_of({card, *cards.values()})), 192, chances)
        for name, other in cards.items():
            gains[name][-1] += chances[card.code] - chances[other.code]


def master_cards(games=100):
    """Too few whole games fit to tell these parts apart, so `master` judges each changed card."""
    parts = [part for part in declaration(MASTER).without if part not in ("doubling", "solver")]
    names = ["effort=0", "effort=2", *(f"without={part}" for part in parts)]
    gains, means, slowest = {name: [] for name in names}, [], 0
    for game in range(games):
        match, times = Match(seed=SEED, game=game, rules=("arena", "classic")[game & 1]), []
        bot = load_bot("master", seed=game)
        others = {name: load_bot(f"master:{name}", seed=game) for name in names}
        for each in gains.values():
            each.append(0)
        while match.winner is None:
            deal = match.next_deal()
            while deal.turn:
                start = time.process_time()
                move = choose(bot, deal)
                if deal.contract:
                    times.append(1000 * (time.process_time() - start))
                    _judge(deal, move, others, gains)
                deal.push(move)
        means.append(sum(times) / len(times))
        slowest = max(slowest, *times)
    for name, each in gains.items():
        report(f"Elo over {name}", [ELO_A_CHANCE * both_teams / 2 for both_teams in each], 0)
    report(f"ms a card at the table, and {slowest:.0f} at most", means)


def master_solver():
    """In whole games, since the judge above leans on the solver itself."""
    print(f"| `solver` | {worth(play('master', 'master:without=solver', 1500))} |")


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
    report("`club`, played deals a second", speeds, 0)
    for bot, games, rounds in (("expert:effort=0", 600, 7), ("expert", 2, 7), ("master", 2, 4)):
        times = [1e6 * run.seconds / run.played_deals / 32 for run in runs(bot, games, rounds)]
        report(f"`{bot}`, µs a card", times, int("=" in bot))


if __name__ == "__main__":
    of_master = master, master_network, master_cards, master_solver
    every = strength, club, expert, *of_master, doubling, effort, cost
    tables = {table.__name__: table for table in every}
    for name in sys.argv[1:] or tables:
        print(f"\n{name}")
        tables[name]()
