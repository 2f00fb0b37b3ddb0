"""Compiles plain Python functions with Numba, into a disk cache that never goes stale."""

import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

import numba
import numpy as np
import numpy.typing as npt
from numba.core import event
from numba.extending import register_jitable

from ..errors import BelotError
from . import caching, inlining, primitives, records, vectors
from .primitives import KNOWN

Numbers = npt.NDArray[np.int64]
_P = ParamSpec("_P")
_R = TypeVar("_R")

# Compiled code never allocates, so it needs no reference counts. It divides only by constants
# and counts, so it needs no check for zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_registering = threading.Lock()
_COMPILER = (sys.modules[__name__], caching, inlining, primitives, records, vectors)


def recursive(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For a function that calls itself, which Numba can compile only as a dispatcher."""
    KNOWN.add(function)
    dispatcher: Callable[_P, _R] = numba.njit(**_OPTIONS)(function)
    return dispatcher


def spliced(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For an outer function with one caller. It is compiled only as a part of that caller, since
    Numba optimises all that a function reaches once more for each function above it."""
    KNOWN.add(function)
    dispatcher: Callable[_P, _R] = numba.njit(inline="always", **_OPTIONS)(function)
    # Numba's cache key has a pickle of the entry's closure, and neither a dispatcher nor a nested
    # function pickles the same in every process. A name does, and `fingerprint` covers the rest.
    vars(dispatcher)["__reduce_ex__"] = lambda _: (str, (function.__qualname__,))
    return dispatcher


class Compiled(Generic[_P, _R]):
    """An entry from Python into compiled code. Every function that it calls is compiled with it."""

    def __init__(self, function: Callable[_P, _R], name: str) -> None:
        self._function = function
        self._name = name
        self._loaded: Callable[_P, _R] | None = None

    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R:
        if self._loaded is None:
            self._loaded = interruptibly(self._load, arguments)
        return self._loaded(*arguments, **keywords)

    def _load(self, arguments: tuple[object, ...]) -> Callable[_P, _R]:
        if numba.config.DISABLE_JIT:
            raise BelotError(f"{self._name} must be compiled; unset NUMBA_DISABLE_JIT")
        entry = self._function
        assert isinstance(entry, FunctionType)
        functions = caching.reachable(entry)
        with _registering:
            for function in set(functions) - KNOWN:
                register_jitable(
                    inline="always" if function in inlining.EXPANDED else "never",
                    forceinline=function not in inlining.CALLED,
                    **_OPTIONS,
                )(function)
                KNOWN.add(function)
        # Numba checks only the entry's own file for changes, but it names the cache after the
        # function. So the name carries a fingerprint of all that goes into the code.
        named = FunctionType(entry.__code__, entry.__globals__, closure=entry.__closure__)
        digest = caching.fingerprint(functions, arguments, _COMPILER)
        named.__qualname__ = f"{entry.__name__}_{digest}"
        dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(named)
        advice = "This happens once."
        try:
            dispatcher._cache = caching.Cache(named)  # as `enable_caching` does with Numba's own
        except RuntimeError:  # no folder can be written
            advice = caching.ADVICE
        with event.install_listener("numba:compile", _Notice(f"Compiling {self._name}. {advice}")):
            dispatcher.compile(tuple(map(numba.typeof, arguments)))
        dispatcher.disable_compile()
        loaded: Callable[_P, _R] = dispatcher
        return loaded


class _Notice(event.Listener):
    """Speaks when Numba starts compiling, which it does only if the cache has nothing."""

    def __init__(self, message: str) -> None:
        self._message = message

    def on_start(self, _: object) -> None:
        if self._message:
            logging.getLogger(caching.PACKAGE).warning(self._message)
        self._message = ""

    def on_end(self, _: object) -> None:
        pass


def interruptibly(work: Callable[..., _R], *arguments: object) -> _R:
    """Wait for another thread to do the work: neither LLVM nor compiled code stops for Ctrl-C."""
    result: Future[_R] = Future()

    def run() -> None:
        try:
            result.set_result(work(*arguments))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result()
