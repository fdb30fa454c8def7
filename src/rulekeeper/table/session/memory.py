"""Giving memory back to the system, once most tables have been put away."""

import ctypes
import gc
import platform

from rulekeeper.memo import forget_all


def give_back() -> None:
    forget_all()
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        # It keeps what has been freed, unless it is asked.
        ctypes.CDLL(None).malloc_trim(0)
