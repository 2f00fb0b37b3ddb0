"""The environments beside colver's, in processor time, and a dataset. Needs `colver`."""

import random
import tempfile
import time

import colver
import numpy as np
from measuring import compare, report, report_runs, whole_process

from belot_table.rl import batch_env, env

TABLES, STEPS = 1024, 200
clock = time.process_time
chance = np.random.default_rng(0)


def batch_steps(opponents=None):
    """The choice of moves, a learner's work, is off the clock."""
    tables, spent = batch_env(TABLES, opponents=opponents), 0.0
    step = tables.reset()
    for _ in range(STEPS):
        actions = (chance.integers(1, 100, step.action_mask.shape) * step.action_mask).argmax(1)
        start = clock()
        step = tables.step(actions)
        spent += clock() - start
    return TABLES * STEPS / spent


def colver_steps(steps=20_000):
    """Its moves are on the clock, so they are chosen in the cheapest way."""
    table, start = colver.Env(), clock()
    _, legal = table.reset()
    for number in range(steps):
        _, _, done, legal = table.step(legal[number % len(legal)])
        if done:
            _, legal = table.reset()
    return steps / (clock() - start)


def env_steps(deals=50):
    table, steps, start = env(), 0, clock()
    for _ in range(deals):
        table.reset()
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            table.step(None if over else random.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps / (clock() - start)


def dataset():
    with tempfile.TemporaryDirectory() as folder:
        return whole_process("dataset", "--match", "club", "club", "--games", 2600, "-o", folder)


# This comes first, since a child process starts with its parent's peak.
dataset()  # compiles
report_runs("`belot dataset` of 2,600 games", [dataset() for _ in range(3)])
batch_env(1).reset()
compare("Learning steps a second in `batch_env`", batch_steps, "colver", colver_steps)
clubs = dict.fromkeys("ENW", "club")
report(
    "`batch_env` with `club` in three seats", [batch_steps(clubs) for _ in range(7)], 0, " steps/s"
)
report("PettingZoo's `env`", [env_steps() for _ in range(7)], 0, " steps/s")
