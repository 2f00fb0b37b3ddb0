"""Rows of 64 floats, which compiled code keeps in the processor's vector registers.

The functions say in NumPy what they do, and the rest teaches Numba the same. Nothing is fused or
reordered, so every processor gives the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 64
Floats = npt.NDArray[np.float32]


def row(matrix: Floats, number: int) -> Floats:
    copied: Floats = matrix[number].copy()
    return copied


def put(matrix: Floats, number: int, vector: Floats) -> None:
    matrix[number] = vector


def filled(value: Any) -> Floats:
    return np.full(WIDTH, value, np.float32)


def where_positive(gate: Floats, vector: Floats) -> Floats:
    return np.where(gate > 0, vector, np.float32(0))


def positive_places(vector: Floats, start: int) -> int:
    """A mask of the positive ones among the 32 places from `start`."""
    return sum(1 << place for place in range(32) if vector[start + place] > 0)


def total(vector: Floats) -> float:
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("belot_vector")


_VECTOR = _VectorType()
_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)
_INT = ir.IntType(64)
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [values[1]])


def _lanes(builder: Any, vector: Any, places: list[int]) -> Any:
    chosen = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, chosen)


@intrinsic
def _row(_: Any, matrix: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _VECTOR(matrix, types.int64), emit


@intrinsic
def _put(_: Any, matrix: Any, number: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    return types.none(matrix, types.int64, _VECTOR), emit


@intrinsic
def _filled(_: Any, value: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _lanes(builder, builder.insert_element(_ZEROS, values[0], _INT(0)), [0] * WIDTH)

    return _VECTOR(types.float32), emit


@intrinsic
def _where_positive(_: Any, gate: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _ZEROS), values[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), emit


@intrinsic
def _positive_places(_: Any, vector: Any, start: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        mask = builder.bitcast(builder.fcmp_ordered(">", values[0], _ZEROS), _INT)
        return builder.and_(builder.lshr(mask, values[1]), _INT((1 << 32) - 1))

    return types.int64(_VECTOR, types.int64), emit


@intrinsic
def _total(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        vector, half = values[0], WIDTH // 2
        while half:
            low, high = [*range(half)], [*range(half, 2 * half)]
            vector = builder.fadd(_lanes(builder, vector, low), _lanes(builder, vector, high))
            half //= 2
        return builder.extract_element(vector, _INT(0))

    return types.float32(_VECTOR), emit


@intrinsic
def _add(_: Any, a: Any, b: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.fadd(*values)


@intrinsic
def _multiply(_: Any, a: Any, b: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.fmul(*values)


COMPILED: dict[Callable[..., object], Callable[..., object]] = {
    row: lambda matrix, number: _row(matrix, number),
    put: lambda matrix, number, vector: _put(matrix, number, vector),
    filled: lambda value: _filled(value),
    where_positive: lambda gate, vector: _where_positive(gate, vector),
    positive_places: lambda vector, start: _positive_places(vector, start),
    total: lambda vector: _total(vector),
}


def _teach_operator(function: object, compiled: Callable[..., object]) -> None:
    teach = overload(function, jit_options={"_nrt": False, "forceinline": True}, strict=False)
    teach(lambda a, b: compiled if a == b == _VECTOR else None)


_teach_operator(operator.add, lambda a, b: _add(a, b))
_teach_operator(operator.iadd, lambda a, b: _add(a, b))
_teach_operator(operator.mul, lambda a, b: _multiply(a, b))
