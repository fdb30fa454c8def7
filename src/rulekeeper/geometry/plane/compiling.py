"""How the kernels are compiled: on first use, and kept on disk wherever that can be done."""

import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event, serialize
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])
NOTICE = "Compiling the skirmish's geometry. This takes some seconds, and is done only once."
_jit: Any = numba.njit
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_EDITION = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


class _Entries:
    """A kernel's files in numba's cache. What is damaged counts as missing, and is written again.

    Numba checks nothing that it reads, and garbled machine code would crash or answer wrongly.
    """

    def __init__(self, files: caching.IndexDataCacheFile) -> None:
        self._files: Any = files
        self.flush = files.flush

    def load(self, key: object) -> object:
        try:
            if stored := self._files.load(key):
                check, data = stored
                if zlib.crc32(data) == check:
                    return pickle.loads(data)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self._files.flush()
        return None

    def save(self, key: object, compiled: object) -> None:
        data = serialize.dumps(compiled)  # type: ignore[no-untyped-call]
        # On a full disk, say, the kernel still serves this process.
        with suppress(Exception):
            self._files.save(key, (zlib.crc32(data), data))


def kernel(function: F, **more: bool) -> F:
    """A function that Python calls."""
    # Numba files it by name, and would not notice a change in another module that it calls.
    function.__qualname__ += f"_{_EDITION:x}"
    try:
        compiled = _jit(cache=True, **_OPTIONS, **more)(function)
    except RuntimeError:
        # Neither the install folder nor the user's cache folder can be written.
        return cast(F, _jit(**_OPTIONS, **more)(function))
    if kept := getattr(compiled, "_cache", None):  # There is none under NUMBA_DISABLE_JIT.
        kept._cache_file = _Entries(kept._cache_file)
    return cast(F, compiled)


def slow_kernel(function: F) -> F:
    """One that may take seconds, so other tables' threads run meanwhile."""
    return kernel(function, nogil=True)


def inner(function: F) -> F:
    """A function that only kernels call, and that allocates nothing.

    Leaving out the wrappers and the counting of references halves the time to compile and to run.
    """
    return cast(F, _jit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """The same, for a busy loop: handing arrays to a call can cost more than the work in it."""
    return cast(
        F, _jit(no_cpython_wrapper=True, _nrt=False, forceinline=True, **_OPTIONS)(function)
    )


def allocating(function: F) -> F:
    """A function that only kernels call, and that makes arrays or lists."""
    return cast(F, _jit(no_cpython_wrapper=True, **_OPTIONS)(function))


@cache
def _give_notice() -> None:
    if sys.stderr and sys.stderr.isatty():
        print(NOTICE, file=sys.stderr, flush=True)


class _Herald(event.Listener):
    """Tells whoever waits at a terminal why. Loading a compiled kernel does not call it."""

    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"].py_func.__module__.startswith("rulekeeper."):
            _give_notice()

    def on_end(self, compiling: Any) -> None:
        """The work that follows shows that it is over."""


event.register("numba:compile", _Herald())  # type: ignore[no-untyped-call]
