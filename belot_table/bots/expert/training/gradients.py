"""The network's backward pass."""

from ....kernel.inlining import not_inlined
from ....kernel.vectors import Floats, positive_places, put, total, where_positive
from ....rules.bits import lowest
from .. import network
from ..network import EMBEDDING, HEADS, POOLED, SCORES, SUITS, WIDTH, Net, filled, row


def _add(matrix: Floats, number: int, vector: Floats) -> None:
    put(matrix, number, row(matrix, number) + vector)


def _through_dense(net: Net, gradients: Net, layer: int, block: int, slope: Floats) -> None:
    first = net.inputs.dense + block
    _add(gradients.weights, first + WIDTH, slope)
    for word in range(0, WIDTH, 32):
        places = positive_places(row(net.layers, layer), word)
        while places:
            place = word + lowest(places)
            places &= places - 1
            _add(gradients.weights, first + place, slope * filled(net.layers[layer, place]))
            gradients.layers[layer, place] += total(slope * row(net.weights, first + place))


def _before_cut(net: Net, gradients: Net, layer: int) -> Floats:
    return where_positive(row(net.layers, layer), row(gradients.layers, layer))


@not_inlined
def add_gradients(net: Net, gradients: Net) -> None:
    """From the gradients of the scores of an evaluated `net`, add those of its weights."""
    inputs = net.inputs
    for layer in range(SCORES):
        put(gradients.layers, layer, filled(0.0))
    for number in range(inputs.move_count):
        slope = filled(gradients.layers[SCORES, number])
        by_heads = slope * network.move_heads(net, number)
        for place in range(2 * number, 2 * number + 2):
            _add(gradients.weights, inputs.move_rows[place], by_heads)
        for suit in range(4):
            if inputs.move_suits[number] >> suit & 1:
                _add(gradients.layers, HEADS + suit, slope * network.move_weights(net, number))
    heads = filled(0.0)
    for suit in range(4):
        if network.wanted_suits(net) >> suit & 1:
            slope = _before_cut(net, gradients, HEADS + suit)
            _through_dense(net, gradients, SUITS + suit, network.SUIT_TO_HEAD, slope)
            heads += slope
    _through_dense(net, gradients, EMBEDDING, network.EMBEDDING_TO_HEAD, heads)
    slope = _before_cut(net, gradients, EMBEDDING)
    _through_dense(net, gradients, POOLED, network.TO_EMBEDDING, slope)
    common = filled(0.0)
    for suit in range(4):
        _add(gradients.layers, SUITS + suit, row(gradients.layers, POOLED))
        slope = _before_cut(net, gradients, SUITS + suit)
        common += slope
        for fact in range(inputs.suit_count):
            _add(gradients.weights, inputs.by_suit[network.MOST_FACTS * suit + fact], slope)
    for fact in range(inputs.common_count):
        _add(gradients.weights, inputs.common[fact], common)
