import numpy as np
import pytest
from helpers import HANDS, played

from belot_table.bots.policies import facts, network
from belot_table.bots.reading import read_view
from belot_table.bots.tools import aligned, new_net, shipped_weights
from belot_table.bots.training.course import first_weights, train
from belot_table.bots.training.gradients import add_slopes


def test_the_backward_pass_gives_the_slope_of_a_score():
    seen = read_view(played(HANDS, "spades pass pass pass").view("S"))
    weights = first_weights(1)
    net = new_net(weights)._replace(inputs=[0] * network.INPUTS)  # plain Python wants plain ints
    slopes = new_net(aligned(facts.ROWS))
    facts.describe_cards(net, seen.turn, seen.at)

    def score():
        network.evaluate(net)
        return float(net.layers[network.SCORES, 2])

    before = score()
    slopes.layers[network.SCORES, 2] = 1
    add_slopes(net, slopes)
    for row in np.argsort(-np.abs(slopes.weights).sum(axis=1))[:200:20]:
        kept, step = weights[row].copy(), 1e-3 * np.sign(slopes.weights[row])
        weights[row] += step
        assert score() - before == pytest.approx(slopes.weights[row] @ step, rel=0.1)
        weights[row] = kept


def test_training_follows_from_its_seed_and_fits_the_shipped_weights():
    first, second, other = first_weights(1), first_weights(1), first_weights(1)
    for weights, seed in ((first, 1), (second, 1), (other, 2)):
        assert list(train(weights, seed, 3)) == [1, 2, 3]
    assert np.array_equal(first, second) and not np.array_equal(first, other)
    assert np.isfinite(first).all() and first.shape == shipped_weights().shape
