"""The network's backward pass."""

from ...kernel.inlining import not_inlined
from ...kernel.vectors import (
    WIDTH,
    Floats,
    filled,
    positive_places,
    put,
    row,
    total,
    where_positive,
)
from ...rules.bits import lowest
from ..policies import network
from ..policies.network import HEADS, PICTURE, POOLED, SCORES, SUITS, Net


def _add(matrix: Floats, number: int, vector: Floats) -> None:
    put(matrix, number, row(matrix, number) + vector)


def _through_dense(net: Net, slopes: Net, layer: int, block: int, slope: Floats) -> None:
    first = net.inputs[network.DENSE] + block
    _add(slopes.weights, first + WIDTH, slope)
    for half in (0, 32):
        places = positive_places(row(net.layers, layer), half)
        while places:
            place = half + lowest(places)
            places &= places - 1
            _add(slopes.weights, first + place, slope * filled(net.layers[layer, place]))
            slopes.layers[layer, place] += total(slope * row(net.weights, first + place))


def _before_cut(net: Net, slopes: Net, layer: int) -> Floats:
    return where_positive(row(net.layers, layer), row(slopes.layers, layer))


@not_inlined
def add_slopes(net: Net, slopes: Net) -> None:
    """From the slopes of the scores of an evaluated `net`, add those of its weights."""
    inputs = net.inputs
    for layer in range(SCORES):
        put(slopes.layers, layer, filled(0.0))
    for number in range(inputs[network.MOVE_COUNT]):
        cell, slope = network.MOVES + 4 * number, filled(slopes.layers[SCORES, number])
        for place in (2, 3):
            _add(slopes.weights, inputs[cell + place], slope * network.move_heads(net, number))
        for suit in range(4):
            if inputs[cell + 1] >> suit & 1:
                _add(slopes.layers, HEADS + suit, slope * network.move_weights(net, number))
    heads = filled(0.0)
    for suit in range(4):
        if network.wanted_suits(net) >> suit & 1:
            slope = _before_cut(net, slopes, HEADS + suit)
            _through_dense(net, slopes, SUITS + suit, network.SUIT_TO_HEAD, slope)
            heads += slope
    _through_dense(net, slopes, PICTURE, network.PICTURE_TO_HEAD, heads)
    _through_dense(net, slopes, POOLED, network.TO_PICTURE, _before_cut(net, slopes, PICTURE))
    common = filled(0.0)
    for suit in range(4):
        _add(slopes.layers, SUITS + suit, row(slopes.layers, POOLED))
        slope = _before_cut(net, slopes, SUITS + suit)
        common += slope
        for fact in range(inputs[network.SUIT_COUNT]):
            _add(slopes.weights, inputs[network.BY_SUIT + network.MOST_FACTS * suit + fact], slope)
    for fact in range(inputs[network.COMMON_COUNT]):
        _add(slopes.weights, inputs[network.COMMON + fact], common)
