"""The environments beside colver's, and a dataset, in processor time. Needs `colver`."""

import os
import random
import subprocess
import tempfile
import time

import colver
import numpy as np
from measuring import BELOT, compare, report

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


def array_writes():
    """The limit: filling new arrays like those of a step."""
    shapes = batch_env(TABLES).reset()
    start = clock()
    for _ in range(STEPS):
        shapes = [np.full_like(each, 1) for each in shapes]
    return TABLES * STEPS / (clock() - start)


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
    """The processor seconds and peak megabytes of the whole command, and its decisions."""
    with tempfile.TemporaryDirectory() as folder:
        words = ["dataset", "--match", "club", "club", "--games", "2600", "-o", folder]
        _, status, usage = os.wait4(subprocess.Popen([*BELOT, *words]).pid, 0)
        assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


batch_env(1).reset()
compare("`batch_env`, steps a second", batch_steps, colver_steps)
clubs = dict.fromkeys("ENW", "club")
report(
    "`batch_env` with `club` in three seats, steps a second",
    [batch_steps(clubs) for _ in range(7)],
    0,
)
report("`env`, steps a second", [env_steps() for _ in range(7)], 0)
seconds, megabytes = zip(*(dataset() for _ in range(3)), strict=True)
report("`belot dataset` of 2,600 games of `club`, s", seconds, 1)
report("`belot dataset` of 2,600 games of `club`, MB", megabytes, 0)
