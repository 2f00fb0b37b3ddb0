"""Teaches Numba `rules.bits`: its tables become constants, and its functions instructions."""

import hashlib
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model, typeof_impl

from ..rules import bits

_INT = ir.IntType(64)
_UNARY, _BINARY = types.int64(types.int64), types.int64(types.int64, types.int64)
KNOWN: set[object] = set()
"""The functions that Numba has been told how to compile."""


def teach(function: Any, signature_of: Callable[..., Any], *kinds: Any) -> Any:
    """Decorates what emits the function's instructions, for these `kinds` of argument or any."""
    KNOWN.add(function)
    members = {"key": function, "generic": lambda _, arguments, __: signature_of(*arguments)}
    template = type("Template", (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))
    return lower_builtin(function, *kinds or [types.VarArg(types.Any)])


class _TableType(types.Type):
    """Each table is a type of its own, so a look-up needs no pointer, length or reference count."""

    def __init__(self, table: bits.Table) -> None:
        self.table = table
        super().__init__(f"table_{hashlib.sha256(repr(table).encode()).hexdigest()[:16]}")


register_model(_TableType)(models.OpaqueModel)
typeof_impl.register(bits.Table)(lambda table, _: _TableType(table))
lower_constant(_TableType)(lambda context, *_: context.get_dummy_value())


def _item_signature(table: Any, index: Any) -> Any:
    return types.int64(table, types.int64) if isinstance(table, _TableType) else None


@teach(operator.getitem, _item_signature, _TableType, types.Integer)
def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, index = signature.args[0], arguments[1]
    widest = max(map(abs, table.table)).bit_length()
    cell = ir.IntType(next(width for width in (8, 16, 32, 64) if widest < width))
    constant = builder.module.globals.get(table.name)
    if constant is None:
        values = ir.Constant(ir.ArrayType(cell, len(table.table)), list(table.table))
        constant = cgutils.global_constant(builder.module, table.name, values)
    return builder.sext(builder.load(builder.gep(constant, [_INT(0), index], inbounds=True)), _INT)


@teach(bits.count, lambda _: _UNARY)
def _count(_: Any, builder: Any, __: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@teach(bits.lowest, lambda _: _UNARY)
def _lowest(_: Any, builder: Any, __: Any, values: Any) -> Any:
    return builder.cttz(values[0], cgutils.false_bit)


@teach(bits.highest, lambda _: _UNARY)
def _highest(_: Any, builder: Any, __: Any, values: Any) -> Any:
    return builder.sub(_INT(63), builder.ctlz(values[0], cgutils.false_bit))


@teach(bits.times, lambda *_: _BINARY)
def _times(_: Any, builder: Any, __: Any, values: Any) -> Any:
    # Numba's own signed product tells LLVM that it never overflows.
    return builder.and_(builder.mul(*values), _INT(bits.WORD))


@teach(bits.nth, lambda *_: _BINARY)
def _nth(context: Any, builder: Any, _: Any, values: Any) -> Any:
    mask, n = values
    if "+bmi2" in context.codegen().magic_tuple()[2].split(","):
        signature = ir.FunctionType(_INT, [_INT, _INT])
        deposit = cgutils.get_or_insert_function(builder.module, signature, "llvm.x86.bmi.pdep.64")
        mask = builder.call(deposit, [builder.shl(_INT(1), n), mask])
    else:
        for passed in range(8):  # no hand or auction offers more than nine choices
            without_lowest = builder.and_(mask, builder.sub(mask, _INT(1)))
            mask = builder.select(builder.icmp_signed(">", n, _INT(passed)), without_lowest, mask)
    return builder.cttz(mask, cgutils.false_bit)
