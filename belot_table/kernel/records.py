"""An attrs class as a NumPy record, whose fields compiled code reads and sets by the same names.

The defaults give the layout. A field is an integer, a list of them, a named tuple or such a class.
"""

import functools
from copy import deepcopy
from typing import Any, TypeVar

import attrs
import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model, typeof_impl

from .primitives import teach

_T = TypeVar("_T")


class _Record(np.void):  # type: ignore[misc]
    declared: type


class _Records(np.ndarray[Any, Any]):
    pass


def _fields(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {**value._asdict()}


def _layout(value: Any) -> Any:
    if isinstance(value, int | list):
        return np.int64, np.shape(value)
    return [(name, _layout(each)) for name, each in _fields(value).items()]


def _plain(value: Any) -> Any:
    return value if isinstance(value, int | list) else tuple(map(_plain, _fields(value).values()))


@functools.cache
def _dtype(declared: type) -> Any:
    scalar = type(declared.__name__, (_Record,), {"declared": declared})
    return np.dtype((scalar, _layout(declared())))


def records(value: Any, count: int) -> Any:
    """An array of copies. From Python, their fields are read as `array["public"]["score"]`."""
    return np.array([_plain(value)], _dtype(value.__class__)).repeat(count).view(_Records)


def record(value: _T) -> _T:
    """A copy to give to compiled code."""
    packed: _T = records(value, 1)[0]
    return packed


def copy(source: _T, target: _T) -> None:
    for name, value in _fields(source).items():
        setattr(target, name, deepcopy(value))


class _RecordType(types.Record):
    """Numba's own type for the dtype would make records of the named tuples as well."""

    def __init__(self, declared: type) -> None:
        self.declared = declared
        fields = [
            (name, {"type": _type_of(value), "offset": self.dtype.fields[name][1]})
            for name, value in _fields(declared()).items()
        ]
        super().__init__(fields, self.dtype.itemsize, aligned=True)

    @property
    def dtype(self) -> Any:
        return _dtype(self.declared)


def _type_of(value: Any) -> Any:
    if isinstance(value, list):
        return types.NestedArray(types.int64, (len(value),))
    return _RecordType(type(value)) if attrs.has(type(value)) else numba.typeof(value)


register_model(_RecordType)(models.RecordModel)
typeof_impl.register(_Record)(lambda value, _: _RecordType(value.declared))
typeof_impl.register(_Records)(
    lambda array, _: types.Array(
        _RecordType(array.dtype.type.declared), array.ndim, "C" if array.flags.c_contiguous else "A"
    )
)


@teach(copy, lambda source, target: types.none(source, source))
def _copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, values[1], values[0], cgutils.intp_t(signature.args[0].size), 1)
    return context.get_dummy_value()
