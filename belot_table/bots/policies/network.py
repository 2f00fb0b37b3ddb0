"""A small network that scores moves. It treats the four suits alike, with the same weights.

Each fact about a position is a row of the weights. A suit's facts and the common ones are summed
into that suit's layer. The four layers are pooled into a picture of the whole position, and each
suit's head reads its own layer beside that picture. A move's score comes from its suits' heads.
"""

import math
from typing import NamedTuple

from ...kernel.inlining import not_inlined
from ...kernel.ledger import Cells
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

# The cells of `Net.inputs`: where the dense rows start, the numbers of common facts, of facts for
# each suit and of moves, and then those lists. A move is itself, its suits, and two rows.
DENSE, COMMON_COUNT, SUIT_COUNT, MOVE_COUNT = range(4)
MOST_FACTS, MOST_MOVES = 16, 9
COMMON = 4
BY_SUIT = COMMON + MOST_FACTS
MOVES = BY_SUIT + 4 * MOST_FACTS
INPUTS = MOVES + 4 * MOST_MOVES

# The three dense blocks of the weights. Each has a row for each input, and one of biases.
TO_PICTURE, PICTURE_TO_HEAD, SUIT_TO_HEAD, DENSE_ROWS = (n * (WIDTH + 1) for n in range(4))

# The rows of `Net.layers`
SUITS, HEADS, POOLED, PICTURE, SCORES, CHANCES, LAYERS = 0, 4, 8, 9, 10, 11, 12


class Net(NamedTuple):
    weights: Floats
    layers: Floats
    inputs: Cells


def start(net: Net, dense: int, common: int, by_suit: int) -> None:
    inputs = net.inputs
    inputs[DENSE], inputs[COMMON_COUNT], inputs[SUIT_COUNT] = dense, common, by_suit
    inputs[MOVE_COUNT] = 0


def add_move(net: Net, move: int, suits: int, first_row: int, second_row: int) -> None:
    inputs = net.inputs
    cell = MOVES + 4 * inputs[MOVE_COUNT]
    inputs[cell], inputs[cell + 1] = move, suits
    inputs[cell + 2], inputs[cell + 3] = first_row, second_row
    inputs[MOVE_COUNT] += 1


def move_at(net: Net, number: int) -> int:
    return net.inputs[MOVES + 4 * number]


def wanted_suits(net: Net) -> int:
    suits = 0
    for number in range(net.inputs[MOVE_COUNT]):
        suits |= net.inputs[MOVES + 4 * number + 1]
    return suits


def move_weights(net: Net, number: int) -> Floats:
    cell = MOVES + 4 * number
    return row(net.weights, net.inputs[cell + 2]) + row(net.weights, net.inputs[cell + 3])


def move_heads(net: Net, number: int) -> Floats:
    heads, suits = filled(0.0), net.inputs[MOVES + 4 * number + 1]
    while suits:
        heads += row(net.layers, HEADS + lowest(suits))
        suits &= suits - 1
    return heads


def _dense(net: Net, layer: int, block: int) -> Floats:
    first = net.inputs[DENSE] + block
    result = row(net.weights, first + WIDTH)
    for half in (0, 32):
        places = positive_places(row(net.layers, layer), half)
        while places:
            place = half + lowest(places)
            places &= places - 1
            result += row(net.weights, first + place) * filled(net.layers[layer, place])
    return result


def _keep(net: Net, layer: int, sums: Floats) -> None:
    put(net.layers, layer, where_positive(sums, sums))


@not_inlined
def evaluate(net: Net) -> int:
    """Score the moves. Returns the number of the best."""
    inputs, common, pooled = net.inputs, filled(0.0), filled(0.0)
    for fact in range(inputs[COMMON_COUNT]):
        common += row(net.weights, inputs[COMMON + fact])
    for suit in range(4):
        sums = common + filled(0.0)
        for fact in range(inputs[SUIT_COUNT]):
            sums += row(net.weights, inputs[BY_SUIT + MOST_FACTS * suit + fact])
        _keep(net, SUITS + suit, sums)
        pooled += row(net.layers, SUITS + suit)
    put(net.layers, POOLED, pooled)
    _keep(net, PICTURE, _dense(net, POOLED, TO_PICTURE))
    picture, suits = _dense(net, PICTURE, PICTURE_TO_HEAD), wanted_suits(net)
    while suits:
        suit = lowest(suits)
        suits &= suits - 1
        _keep(net, HEADS + suit, picture + _dense(net, SUITS + suit, SUIT_TO_HEAD))
    best = 0
    for number in range(inputs[MOVE_COUNT]):
        net.layers[SCORES, number] = total(move_weights(net, number) * move_heads(net, number))
        if net.layers[SCORES, number] > net.layers[SCORES, best]:
            best = number
    return best


def find_chances(net: Net, best: int, sharpness: float) -> None:
    """Turn the scores into chances that add up to one."""
    layers, moves, whole = net.layers, net.inputs[MOVE_COUNT], 0.0
    for number in range(moves):
        gap = layers[SCORES, number] - layers[SCORES, best]
        layers[CHANCES, number] = math.exp(max(-30.0, sharpness * gap))
        whole += layers[CHANCES, number]
    for number in range(moves):
        layers[CHANCES, number] /= whole
