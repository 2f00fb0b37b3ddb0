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
from numba.extending import register_jitable

from ..errors import BelotError
from . import caching, fingerprints, inlining, internals, primitives, records, vectors
from .internals import CALLED, INLINED, OPTIONS
from .primitives import KNOWN

Numbers = npt.NDArray[np.int64]
_P = ParamSpec("_P")
_R = TypeVar("_R")

_log = logging.getLogger(fingerprints.PACKAGE)
_registering = threading.Lock()
_COMPILER = (sys.modules[__name__], fingerprints, inlining, internals, primitives, records, vectors)


def recursive(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For a function that calls itself, which Numba can compile only as a dispatcher."""
    KNOWN.add(function)
    dispatcher: Callable[_P, _R] = numba.njit(**OPTIONS)(function)
    return dispatcher


def spliced(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For an outer function with one caller. It is compiled only as a part of that caller, since
    Numba optimises all that a function reaches once more for each function above it."""
    KNOWN.add(function)
    dispatcher: Callable[_P, _R] = numba.njit(inline="always", **OPTIONS)(function)
    return dispatcher


class Compiled(Generic[_P, _R]):
    """An entry from Python into compiled code. Every function that it calls is compiled with it."""

    def __init__(self, function: Callable[_P, _R], name: str) -> None:
        self._function = function
        self._name = name
        self._loaded: Callable[_P, _R] | None = None
        self._loading = threading.Lock()

    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R:
        loaded = self._loaded or interruptibly(self._load_once, arguments)
        return loaded(*arguments, **keywords)

    def _load_once(self, arguments: tuple[object, ...]) -> Callable[_P, _R]:
        with self._loading:
            self._loaded = self._loaded or self._load(arguments)
            return self._loaded

    def _load(self, arguments: tuple[object, ...]) -> Callable[_P, _R]:
        if numba.config.DISABLE_JIT:
            raise BelotError(f"{self._name} must be compiled; unset NUMBA_DISABLE_JIT")
        entry = self._function
        assert isinstance(entry, FunctionType)
        functions = fingerprints.reachable(entry)
        with _registering:
            for function in set(functions) - KNOWN:
                register_jitable(
                    inline="always" if function in inlining.EXPANDED else "never",
                    **(CALLED if function in inlining.CALLED else INLINED),
                )(function)
                KNOWN.add(function)
        # Machine code is linked by name, and one entry may be compiled round many closures.
        named = FunctionType(entry.__code__, entry.__globals__, closure=entry.__closure__)
        digest = fingerprints.fingerprint(functions, arguments, _COMPILER)
        named.__qualname__ = f"{entry.__name__}_{digest}"
        loaded: Callable[_P, _R] = self._cached(named, tuple(map(numba.typeof, arguments)))
        return loaded

    def _cached(self, entry: FunctionType, signature: tuple[Any, ...]) -> Any:
        """The compile itself needs none of Numba's internals, so it works where the cache fails."""
        options, cache = {"nogil": True, **OPTIONS}, None
        try:
            cache = caching.Cache(entry.__qualname__, f"{signature} {internals.target()}")
            if code := cache.read():
                return internals.restored(numba.njit(**options)(entry), code)
            advice = "This happens once." if cache.folder else caching.ADVICE
        except internals.Changed as change:
            cache, advice = None, str(change)
        _log.warning(f"Compiling {self._name}. {advice}")
        dispatcher = numba.njit([signature], **options)(entry)
        if cache and cache.folder:
            try:
                cache.write(internals.machine_code(dispatcher))
            except internals.Changed as change:
                _log.warning(str(change))
            except OSError as error:
                _log.warning(f"Can't write to {cache.folder}: {error.strerror}. {caching.ADVICE}")
        return dispatcher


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
