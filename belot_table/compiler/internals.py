"""Every use of Numba beyond `numba`, `numba.types` and `numba.extending`.

A release of Numba may change any of it. Then the code is compiled without these aids, and not kept.
"""

import contextlib
import pickle
import sys
from collections.abc import Iterator
from typing import Any

import llvmlite
import numba


class Changed(Exception):
    """Numba's internals are not those that this module knows."""


@contextlib.contextmanager
def _internals() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a changed interface can raise anything
        raise Changed(
            f"The result can't be kept with Numba {numba.__version__}"
            f" ({type(error).__name__}: {error}). Upgrade belot-table, or use an earlier Numba."
        ) from error


def _if_known(**options: bool) -> dict[str, bool]:
    """Numba refuses an option that it does not know, and the code is right without these."""
    with contextlib.suppress(Changed), _internals():
        from numba.core.cpu import CPUTargetOptions

        return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}
    return {}


# Compiled code never allocates, so it needs no reference counts. It divides only by constants
# and counts, so it needs no check for zero.
OPTIONS: dict[str, Any] = {"error_model": "numpy", **_if_known(_nrt=False, no_cfunc_wrapper=True)}
CALLED = OPTIONS | _if_known(forceinline=False)
INLINED = OPTIONS | _if_known(forceinline=True)
WRAPS_FOR_C = "no_cfunc_wrapper" not in OPTIONS


def has_bit_deposit(context: Any) -> bool:
    """Whether the processor that is compiled for is known to have x86's `pdep`."""
    with contextlib.suppress(Changed), _internals():
        return "+bmi2" in context.codegen().magic_tuple()[2].split(",")
    return False


def target() -> str:
    """What machine code depends on, beside its source: the compiler, Python and the processor."""
    with _internals():
        from numba.core.compiler_lock import global_compiler_lock
        from numba.core.registry import cpu_target

        with global_compiler_lock:
            processor = cpu_target.target_context.codegen().magic_tuple()
    python = sys.implementation.cache_tag, getattr(sys, "abiflags", "")
    return repr((numba.__version__, llvmlite.__version__, python, processor))


def machine_code(dispatcher: Any) -> bytes:
    """Of a function that is compiled for one signature."""
    with _internals():
        from numba.core.compiler_lock import global_compiler_lock
        from numba.core.serialize import dumps

        [result] = dispatcher.overloads.values()
        if result.library.has_dynamic_globals:
            raise ValueError("the code holds addresses of this process")
        with global_compiler_lock:
            code: bytes = dumps(result._reduce())
    return code


def restored(dispatcher: Any, code: bytes) -> Any:
    """The dispatcher, which had compiled nothing, with that code as its only signature."""
    with _internals():
        from numba.core.compiler import CompileResult
        from numba.core.compiler_lock import global_compiler_lock

        with global_compiler_lock:
            context = dispatcher.targetctx
            context.refresh()
            dispatcher.add_overload(CompileResult._rebuild(context, *pickle.loads(code)))
            dispatcher.disable_compile()
    return dispatcher
