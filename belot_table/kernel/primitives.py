"""Teaches Numba `rules.bits`: its tables become constants, and its functions instructions."""

import hashlib
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    overload,
    register_model,
    type_callable,
    typeof_impl,
)

from ..rules import bits

_INT = ir.IntType(64)
# Compiled code never allocates, so it needs no reference counts. It divides only by constants
# and counts, so it needs no check for zero.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
KNOWN: set[object] = set()
"""The functions that Numba has been told how to compile."""


def replace(function: object, compiled: object) -> None:
    KNOWN.add(function)
    overload(function, jit_options={**OPTIONS, "forceinline": True}, strict=False)(
        lambda *_: compiled
    )


class _TableType(types.Type):
    """Each table is a type of its own, so a look-up needs no pointer, length or reference count."""

    def __init__(self, table: bits.Table) -> None:
        self.table = table
        super().__init__(f"table_{hashlib.sha256(repr(table).encode()).hexdigest()[:16]}")


register_model(_TableType)(models.OpaqueModel)
typeof_impl.register(bits.Table)(lambda table, _: _TableType(table))
lower_constant(_TableType)(lambda context, *_: context.get_dummy_value())


@type_callable(operator.getitem)
def _item_type(_: Any) -> Any:
    return lambda table, index: types.int64 if isinstance(table, _TableType) else None


@lower_builtin(operator.getitem, _TableType, types.Any)
def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, index_type = signature.args
    widest = max(map(abs, table.table)).bit_length()
    cell = ir.IntType(next(width for width in (8, 16, 32, 64) if widest < width))
    constant = builder.module.globals.get(table.name)
    if constant is None:
        values = ir.Constant(ir.ArrayType(cell, len(table.table)), list(table.table))
        constant = cgutils.global_constant(builder.module, table.name, values)
    index = context.cast(builder, arguments[1], index_type, types.int64)
    return builder.sext(builder.load(builder.gep(constant, [_INT(0), index], inbounds=True)), _INT)


@intrinsic
def _count(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def _lowest(_: Any, mask: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@intrinsic
def _highest(_: Any, mask: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.sub(_INT(63), builder.ctlz(values[0], cgutils.false_bit))

    return types.int64(types.int64), emit


@intrinsic
def _times(_: Any, a: Any, b: Any) -> Any:
    # Numba's own signed product tells LLVM that it never overflows.
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.and_(builder.mul(*values), _INT(bits.WORD))

    return types.int64(types.int64, types.int64), emit


@intrinsic
def _nth(_: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        mask, n = values
        if "+bmi2" in context.codegen().magic_tuple()[2].split(","):
            signature = ir.FunctionType(_INT, [_INT, _INT])
            deposit = cgutils.get_or_insert_function(
                builder.module, signature, "llvm.x86.bmi.pdep.64"
            )
            mask = builder.call(deposit, [builder.shl(_INT(1), n), mask])
        else:
            # No hand or auction offers more than nine choices.
            for passed in range(8):
                without_lowest = builder.and_(mask, builder.sub(mask, _INT(1)))
                mask = builder.select(
                    builder.icmp_signed(">", n, _INT(passed)), without_lowest, mask
                )
        return builder.cttz(mask, cgutils.false_bit)

    return types.int64(types.int64, types.int64), emit


replace(bits.count, lambda mask: _count(mask))
replace(bits.lowest, lambda mask: _lowest(mask))
replace(bits.highest, lambda mask: _highest(mask))
replace(bits.nth, lambda mask, n: _nth(mask, n))
replace(bits.times, lambda a, b: _times(a, b))
