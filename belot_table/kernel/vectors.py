"""Rows of floats, which compiled code keeps in the processor's vector registers.

The functions say in NumPy what they do, and the rest teaches Numba the same. Nothing is fused or
reordered, so every processor gives the same bits.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from .primitives import replace

Floats = npt.NDArray[np.float32]


def aligned(rows: int, width: int) -> Floats:
    """Rows of zeros that start at a cache line, which makes vector loads much faster."""
    room = np.zeros(rows * width + 16, np.float32)
    skip = -room.ctypes.data % 64 // 4
    return room[skip : skip + rows * width].reshape(rows, width)


@functools.cache
def of_width(width: int) -> tuple[Callable[[Floats, int], Floats], Callable[[Any], Floats]]:
    """`row` and `filled`, the two functions that make a vector, for matrices of this width."""
    if width < 32 or width & width - 1:
        raise ValueError(f"the width is {width}; give a power of two from 32 up")
    kind = _VectorType(width)

    def row(matrix: Floats, number: int) -> Floats:
        copied: Floats = matrix[number, :width].copy()
        return copied

    def filled(value: Any) -> Floats:
        return np.full(width, value, np.float32)

    @intrinsic
    def _row(_: Any, matrix: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return builder.load(_address(context, builder, matrix, kind, values), align=4)

        return kind(matrix, types.int64), emit

    @intrinsic
    def _filled(_: Any, value: Any) -> Any:
        def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
            first = builder.insert_element(kind.lanes()(None), values[0], _INT(0))
            return _lanes(builder, first, [0] * width)

        return kind(types.float32), emit

    replace(row, lambda matrix, number: _row(matrix, number))
    replace(filled, lambda value: _filled(value))
    return row, filled


def put(matrix: Floats, number: int, vector: Floats) -> None:
    matrix[number] = vector


def where_positive(gate: Floats, vector: Floats) -> Floats:
    return np.where(gate > 0, vector, np.float32(0))


def positive_places(vector: Floats, start: int) -> int:
    """A mask of the positive ones among the 32 places from `start`, a multiple of 32."""
    return sum(1 << place for place in range(32) if vector[start + place] > 0)


def total(vector: Floats) -> float:
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])


class _VectorType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"belot_vector_{width}")

    def lanes(self) -> Any:
        return ir.VectorType(ir.FloatType(), self.width)


_INT = ir.IntType(64)
register_model(_VectorType)(lambda each, kind: models.PrimitiveModel(each, kind, kind.lanes()))


def _address(context: Any, builder: Any, matrix: Any, kind: Any, values: Any) -> Any:
    data = context.make_array(matrix)(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, kind.lanes().as_pointer()), [values[1]])


def _lanes(builder: Any, vector: Any, places: list[int]) -> Any:
    chosen = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, chosen)


@intrinsic
def _put(_: Any, matrix: Any, number: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, matrix, vector, values), align=4)
        return context.get_dummy_value()

    return types.none(matrix, types.int64, vector), emit


@intrinsic
def _where_positive(_: Any, gate: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        zeros = gate.lanes()(None)
        return builder.select(builder.fcmp_ordered(">", values[0], zeros), values[1], zeros)

    return gate(gate, gate), emit


@intrinsic
def _positive_places(_: Any, vector: Any, start: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        positive = builder.fcmp_ordered(">", values[0], vector.lanes()(None))
        words = builder.bitcast(positive, ir.VectorType(ir.IntType(32), vector.width // 32))
        return builder.zext(builder.extract_element(words, builder.lshr(values[1], _INT(5))), _INT)

    return types.int64(vector, types.int64), emit


@intrinsic
def _total(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        sums, half = values[0], vector.width // 2
        while half:
            low, high = [*range(half)], [*range(half, 2 * half)]
            sums = builder.fadd(_lanes(builder, sums, low), _lanes(builder, sums, high))
            half //= 2
        return builder.extract_element(sums, _INT(0))

    return types.float32(vector), emit


@intrinsic
def _add(_: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda _, builder, __, values: builder.fadd(*values)


@intrinsic
def _multiply(_: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda _, builder, __, values: builder.fmul(*values)


def _teach_operator(function: object, compiled: Callable[..., object]) -> None:
    teach = overload(function, jit_options={"_nrt": False, "forceinline": True}, strict=False)
    teach(lambda a, b: compiled if a == b and isinstance(a, _VectorType) else None)


replace(put, lambda matrix, number, vector: _put(matrix, number, vector))
replace(where_positive, lambda gate, vector: _where_positive(gate, vector))
replace(positive_places, lambda vector, start: _positive_places(vector, start))
replace(total, lambda vector: _total(vector))
_teach_operator(operator.add, lambda a, b: _add(a, b))
_teach_operator(operator.iadd, lambda a, b: _add(a, b))
_teach_operator(operator.mul, lambda a, b: _multiply(a, b))
