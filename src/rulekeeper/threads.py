"""Looks into a thread that takes long, and stops it."""

import ctypes
import sys
import traceback


def places_in(thread: int) -> list[tuple[str, str]]:
    """The modules and lines that it is in, the innermost first."""
    top = sys._current_frames().get(thread)
    return [
        (frame.f_globals.get("__name__", ""), f"{frame.f_code.co_filename}, line {line}")
        for frame, line in (traceback.walk_stack(top) if top else ())
    ]


def is_compiling(thread: int) -> bool:
    """Or waiting for another to. On a slow machine that takes minutes, and is no fault."""
    return any(module.startswith("numba.") for module, _ in places_in(thread))


def interrupt(thread: int, error: type[BaseException]) -> None:
    """The error is raised in that thread, once it next runs Python code."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
