"""Gives up on a game in which a bot or a rule never returns."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeAlias, TypeVar

T = TypeVar("T")
MOST_SECONDS = 60
"""For one decision or roll. A whole game may take any time."""
TICK_SECONDS = 0.25

Tick: TypeAlias = Callable[[], object]
"""Called again and again during a wait, which it ends by raising."""


class StuckError(Exception):
    """One decision or roll has taken too long."""


def watched(work: Callable[[], T], progress: Callable[[], object], tick: Tick) -> T:
    """Raises `StuckError` if `progress` stays the same for too long.

    The work has a thread of its own, since one that is blocked cannot be interrupted.
    """
    done: Future[T] = Future()

    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    # Ticks are counted, not the clock read, so that a laptop may sleep in mid-game.
    last, ticks = progress(), 0
    try:
        while not wait([done], TICK_SECONDS).done:
            tick()
            now, places = progress(), _places_in(thread)
            is_compiling = any(module.startswith("numba.") for module, _ in places)
            last, ticks = now, ticks + 1 if now == last and not is_compiling else 0
            if ticks * TICK_SECONDS >= MOST_SECONDS:
                raise StuckError(f"went on for {MOST_SECONDS} s without an answer{_where(places)}")
    finally:
        if not done.done():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
            )
    return done.result()


def _places_in(thread: threading.Thread) -> list[tuple[str, str]]:
    """The modules and lines that a thread is in, the innermost first."""
    top = sys._current_frames().get(thread.ident or 0)
    return [
        (frame.f_globals.get("__name__", ""), f"{frame.f_code.co_filename}, line {line}")
        for frame, line in (traceback.walk_stack(top) if top else ())
    ]


def _where(places: list[tuple[str, str]]) -> str:
    """The innermost line of the user's own."""
    ours = {"rulekeeper", *sys.stdlib_module_names}
    return next((f" ({at})" for module, at in places if module.partition(".")[0] not in ours), "")
