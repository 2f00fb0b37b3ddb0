"""A small network that scores moves. It treats the four suits alike, with the same weights.

Each fact about a position is a row of the weights. A suit's facts and the common ones are summed
into that suit's layer. The four layers are pooled into an embedding of the whole position, and each
suit's head reads its own layer beside that embedding. A move's score comes from its suits' heads.
"""

import math
from typing import NamedTuple

from attrs import define

from ...kernel.inlining import not_inlined
from ...kernel.state import Cells, cells
from ...kernel.vectors import Floats, of_width, positive_places, put, total, where_positive
from ...rules.bits import lowest
from ..weights import stored_width
from . import WEIGHTS

WIDTH = stored_width(WEIGHTS)
row, filled = of_width(WIDTH)
MOST_FACTS, MOST_MOVES = 16, 9

# The three dense blocks of the weights. Each has a row for each input, and one of biases.
TO_EMBEDDING, EMBEDDING_TO_HEAD, SUIT_TO_HEAD = (n * (WIDTH + 1) for n in range(3))

# The rows of `Net.layers`
SUITS, HEADS, POOLED, EMBEDDING, SCORES, CHANCES, LAYERS = 0, 4, 8, 9, 10, 11, 12


@define
class Inputs:
    """A position, as numbers of rows of the weights."""

    dense: int = 0  # where the dense rows start
    common_count: int = 0
    suit_count: int = 0
    move_count: int = 0
    common: Cells = cells(MOST_FACTS)
    by_suit: Cells = cells(4 * MOST_FACTS)
    moves: Cells = cells(MOST_MOVES)
    move_suits: Cells = cells(MOST_MOVES)
    move_rows: Cells = cells(2 * MOST_MOVES)


class Net(NamedTuple):
    weights: Floats
    layers: Floats
    inputs: Inputs


def start(inputs: Inputs, dense: int, common: int, by_suit: int) -> None:
    inputs.dense, inputs.common_count, inputs.suit_count = dense, common, by_suit
    inputs.move_count = 0


def add_move(inputs: Inputs, move: int, suits: int, first_row: int, second_row: int) -> None:
    number = inputs.move_count
    inputs.moves[number], inputs.move_suits[number], inputs.move_count = move, suits, number + 1
    inputs.move_rows[2 * number], inputs.move_rows[2 * number + 1] = first_row, second_row


def wanted_suits(net: Net) -> int:
    suits = 0
    for number in range(net.inputs.move_count):
        suits |= net.inputs.move_suits[number]
    return suits


def move_weights(net: Net, number: int) -> Floats:
    rows = net.inputs.move_rows
    return row(net.weights, rows[2 * number]) + row(net.weights, rows[2 * number + 1])


def move_heads(net: Net, number: int) -> Floats:
    heads, suits = filled(0.0), net.inputs.move_suits[number]
    while suits:
        heads += row(net.layers, HEADS + lowest(suits))
        suits &= suits - 1
    return heads


def _dense(net: Net, layer: int, block: int) -> Floats:
    first = net.inputs.dense + block
    result = row(net.weights, first + WIDTH)
    for word in range(0, WIDTH, 32):
        places = positive_places(row(net.layers, layer), word)
        while places:
            place = word + lowest(places)
            places &= places - 1
            result += row(net.weights, first + place) * filled(net.layers[layer, place])
    return result


def _keep(net: Net, layer: int, sums: Floats) -> None:
    put(net.layers, layer, where_positive(sums, sums))


@not_inlined
def evaluate(net: Net) -> int:
    """Score the moves. Returns the number of the best."""
    inputs, common, pooled = net.inputs, filled(0.0), filled(0.0)
    for fact in range(inputs.common_count):
        common += row(net.weights, inputs.common[fact])
    for suit in range(4):
        sums = common + filled(0.0)
        for fact in range(inputs.suit_count):
            sums += row(net.weights, inputs.by_suit[MOST_FACTS * suit + fact])
        _keep(net, SUITS + suit, sums)
        pooled += row(net.layers, SUITS + suit)
    put(net.layers, POOLED, pooled)
    _keep(net, EMBEDDING, _dense(net, POOLED, TO_EMBEDDING))
    embedding, suits = _dense(net, EMBEDDING, EMBEDDING_TO_HEAD), wanted_suits(net)
    while suits:
        suit = lowest(suits)
        suits &= suits - 1
        _keep(net, HEADS + suit, embedding + _dense(net, SUITS + suit, SUIT_TO_HEAD))
    best = 0
    for number in range(inputs.move_count):
        net.layers[SCORES, number] = total(move_weights(net, number) * move_heads(net, number))
        if net.layers[SCORES, number] > net.layers[SCORES, best]:
            best = number
    return best


def find_chances(net: Net, best: int, sharpness: float) -> None:
    """Turn the scores into chances that add up to one."""
    layers, moves, whole = net.layers, net.inputs.move_count, 0.0
    for number in range(moves):
        gap = layers[SCORES, number] - layers[SCORES, best]
        layers[CHANCES, number] = math.exp(max(-30.0, sharpness * gap))
        whole += layers[CHANCES, number]
    for number in range(moves):
        layers[CHANCES, number] /= whole
