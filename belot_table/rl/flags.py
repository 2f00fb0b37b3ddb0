"""A set of bits as a run of zeros and ones in an array: by NumPy, or compiled as one store."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types

from ..kernel.primitives import teach

Row = npt.NDArray[Any]
_LANE = ir.IntType(32)


@functools.lru_cache(maxsize=4096)  # most sets outlast a move
def _flags(bits: int, width: int, kind: Any) -> Row:
    octets = np.frombuffer(bits.to_bytes(4, "little"), np.uint8)
    return np.unpackbits(octets, count=width, bitorder="little").astype(kind)


def writer(width: int) -> Callable[[Row, int, int], None]:
    """For sets of `width` bits, at most 32, and contiguous rows."""

    def put(row: Row, start: int, bits: int) -> None:
        row[start : start + width] = _flags(bits, width, row.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row, start, bits = values
        lanes = ir.VectorType(_LANE, width)
        cells = ir.VectorType(context.get_data_type(signature.args[0].dtype), width)
        first = builder.insert_element(lanes(None), builder.trunc(bits, _LANE), _LANE(0))
        everywhere = builder.shuffle_vector(first, first, lanes(None))
        own = builder.and_(everywhere, lanes([1 << place for place in range(width)]))
        is_set = builder.icmp_unsigned("!=", own, lanes(None))
        flags = builder.select(is_set, cells([1] * width), cells(None))
        data = context.make_array(signature.args[0])(context, builder, row).data
        address = builder.bitcast(builder.gep(data, [start]), cells.as_pointer())
        builder.store(flags, address, align=1)
        return context.get_dummy_value()

    teach(put, lambda row, *_: types.none(row, types.int64, types.int64))(emit)
    return put
