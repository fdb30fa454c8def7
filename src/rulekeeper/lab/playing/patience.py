"""Gives up on a game in which a bot or a rule never returns."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeAlias, TypeVar

from rulekeeper.threads import interrupt, is_compiling, places_in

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

    (worker := threading.Thread(target=run, daemon=True)).start()
    thread = worker.ident or 0
    # Ticks are counted, not the clock read, so that a laptop may sleep in mid-game.
    last, ticks = progress(), 0
    try:
        while not wait([done], TICK_SECONDS).done:
            tick()
            now = progress()
            last, ticks = now, ticks + 1 if now == last and not is_compiling(thread) else 0
            if ticks * TICK_SECONDS >= MOST_SECONDS:
                raise StuckError(f"went on for {MOST_SECONDS} s without an answer{_where(thread)}")
    finally:
        if not done.done():
            interrupt(thread, SystemExit)
    return done.result()


def _where(thread: int) -> str:
    """The innermost line of the user's own."""
    ours, places = {"rulekeeper", *sys.stdlib_module_names}, places_in(thread)
    return next((f" ({at})" for module, at in places if module.partition(".")[0] not in ours), "")
