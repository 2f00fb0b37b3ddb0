"""The kernel, the solver and the table, each beside its peer. Needs `pip install colver rlcard`."""

import random
import statistics

import colver
from measuring import compare, report, report_pairs, seconds
from rlcard.games.bridge.game import BridgeGame

from belot_table import Deal
from belot_table.arena import play_match
from belot_table.kernel import solve

SUITS = ["spades", "hearts", "diamonds", "clubs"]  # in colver's order, as are the ranks
RANKS = "789JQKTA"


def ours(engine, games):
    results = play_match(
        "random", "random", games=games, seed=random.getrandbits(32), engine=engine
    )
    return results.played_deals / results.seconds


def opened(seed, contract):
    deal = Deal(seed=seed)
    for call in (contract, "pass", "pass", "pass"):
        deal.bid(call)
    return deal


def in_colver(deal):
    hands = [
        [8 * SUITS.index(card.suit) + RANKS.index(card.rank) for card in cards]
        for cards in deal.dealt.values()
    ]
    env = colver.Env.deal_with_hands(3, hands)
    env.set_contract(SUITS.index(deal.contract.contract), 80, 0, 0)
    env.set_phase_playing()
    return env


def colver_rollouts():
    envs = [in_colver(opened(seed, SUITS[seed % 4])) for seed in range(100)]
    return 100 * 2500 / sum(seconds(env.rollout, 2500) for env in envs)


def bridge_deals():
    game = BridgeGame()

    def play():
        game.init_game()
        while not game.is_over():
            game.step(random.choice(game.judger.get_legal_actions()))

    return 400 / sum(seconds(play) for _ in range(400))


compare(
    "Random deals a second in the kernel", lambda: ours("kernel", 50_000), "colver", colver_rollouts
)
compare(
    "Random deals a second at the event table",
    lambda: ours("table", 30),
    "RLCard",
    bridge_deals,
    rounds=10,
)

solve(opened(0, "clubs"))
times = []
for seed in range(60):
    deal = opened(seed, SUITS[seed % 4])
    times.append((1000 * seconds(solve, deal), 1000 * seconds(in_colver(deal).solve_scores)))
# Single deals differ too much for their ratios to mean anything, so ten blocks are compared.
blocks = [[*map(statistics.mean, zip(*times[start::10], strict=True))] for start in range(10)]
report_pairs("Milliseconds to solve a suit contract", "colver", blocks, 1)
for contract in ("all-trumps", "no-trumps"):
    each = [1000 * solve(opened(seed, contract)).seconds for seed in range(40)]
    report(f"Solving {contract}", each, 1, " ms")
