"""How the kernels are compiled: on first use, and kept on disk wherever that can be done."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])
_jit: Any = numba.njit


def kernel(function: F) -> F:
    """A function that Python calls."""
    options = {"error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(F, _jit(cache=True, **options)(function))
    except RuntimeError:
        # Neither the install folder nor the user's cache folder can be written.
        return cast(F, _jit(**options)(function))


def inner(function: F) -> F:
    """A function that only kernels call, and that allocates nothing.

    Leaving out the wrappers and the counting of references halves the time to compile and to run.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, _jit(error_model="numpy", **options)(function))


def allocating(function: F) -> F:
    """A function that only kernels call, and that makes arrays or lists."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _jit(error_model="numpy", **options)(function))
