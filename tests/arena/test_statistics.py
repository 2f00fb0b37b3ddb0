"""Simulations with known truths. Bounds allow for about three standard errors of each."""

import functools

import numpy as np
import pytest

from belot_table.arena import statistics
from belot_table.arena.statistics import Pairs, SequentialTest
from belot_table.arena.tournament import fit_ratings


def chances(rate, split):
    """A pair's outcomes at this win rate, with this share of the most splits that it allows."""
    splits = split * 2 * min(rate, 1 - rate)
    return [1 - rate - splits / 2, splits, rate - splits / 2]


@pytest.mark.slow
@pytest.mark.parametrize("size", [10, 50, 1000])
@pytest.mark.parametrize(("rate", "split"), [(0.5, 0.5), (0.52, 0.95), (0.7, 0.2), (0.97, 0.9)])
def test_the_interval_covers_the_true_win_rate(size, rate, split):
    interval = functools.cache(statistics.rate_interval)
    runs = np.random.default_rng(size).multinomial(size, chances(rate, split), 2000).tolist()
    covered = np.mean(
        [low <= rate <= high for low, high in (interval(Pairs(*run)) for run in runs)]
    )
    assert 0.93 <= covered <= (0.97 if size == 1000 else 1)


def test_clean_sweeps_keep_a_width_and_a_finite_elo():
    # With no split pair, the interval is Wilson's for 10 out of 10.
    assert statistics.rate_interval(Pairs(0, 0, 10)) == pytest.approx((0.7225, 1), abs=1e-4)
    assert statistics.rate_interval(Pairs(10, 0, 0)) == pytest.approx((0, 0.2775), abs=1e-4)
    low, high = statistics.elo_interval(Pairs(0, 0, 10))
    assert low < statistics.elo_estimate(Pairs(0, 0, 10)) < 1000 and high is None


def test_elo_and_superiority_by_hand():
    assert statistics.elo_estimate(Pairs(10, 60, 30)) == pytest.approx(70.4, abs=0.05)
    assert statistics.superiority(Pairs(40, 999, 60)) == pytest.approx(0.9772, abs=1e-4)
    assert statistics.superiority(Pairs(0, 5, 0)) == 0.5


@pytest.mark.parametrize("size", [5, 200])
def test_the_interval_covers_the_true_points_a_deal(size):
    chance, covered = np.random.default_rng(size), 0
    for _ in range(2000):
        deals = chance.integers(14, 34, size)
        lead = chance.normal(1.5 * deals, 12 * np.sqrt(deals))
        sums = (lead.sum(), deals.sum(), lead @ lead, lead @ deals, deals @ deals)
        low, high = statistics.ratio_interval(size, *sums)
        covered += low <= 1.5 <= high
    assert 0.925 <= covered / 2000 <= 0.97


@pytest.mark.slow
@pytest.mark.parametrize("split", [0.5, 0.9])
@pytest.mark.parametrize(("truth", "mistake"), [(0, "H1"), (40, "H0")])
def test_the_sequential_test_errs_about_one_time_in_twenty(truth, mistake, split):
    chance, verdicts = np.random.default_rng(truth), []
    verdict = functools.cache(SequentialTest(0, 40).verdict)
    for _ in range(1000):
        counts = [0, 0, 0]
        for outcome in chance.choice(3, 3000, p=chances(statistics.rate_of(truth), split)).tolist():
            counts[outcome] += 1
            if verdict(Pairs(*counts)):
                break
        verdicts.append(verdict(Pairs(*counts)))
    assert None not in verdicts
    assert 0.01 <= verdicts.count(mistake) / 1000 <= 0.07


@pytest.mark.slow
def test_ratings_cover_the_true_strengths():
    chance, truth, covered = np.random.default_rng(1), {"a": 120, "b": -20, "c": -100}, []
    elo = list(truth.values())
    for _ in range(300):
        pairs = {
            (i, j): Pairs(
                *chance.multinomial(200, chances(statistics.rate_of(elo[i] - elo[j]), 0.7))
            )
            for i, j in ((0, 1), (0, 2), (1, 2))
        }
        ratings = fit_ratings("abc", pairs)
        covered += [each.interval[0] <= truth[each.bot] <= each.interval[1] for each in ratings]
    assert 0.92 <= np.mean(covered) <= 0.98
