"""Runs rules and bots off the event loop, so that one fault stays one fault."""

import asyncio
import logging
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.referee import RunawayError
from rulekeeper.engine.rules import house_rules
from rulekeeper.engine.rulings import IllegalError
from rulekeeper.games import GAMES
from rulekeeper.table.errors import FaultError, RefusedError
from rulekeeper.threads import interrupt, is_compiling

T = TypeVar("T")
MOST_SECONDS = 60
"""Time spent on compiling does not count."""
_LOOKS = 60
_log = logging.getLogger("rulekeeper")


class _Overrun(BaseException):
    """Not an `Exception`, so that a loop with a catch-all in it still stops."""


class Watchdog:
    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        self.seconds = seconds
        self._pool = ThreadPoolExecutor(32, "rules")

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[], T], who: str = "The referee") -> T:
        """Raises `FaultError`, naming the culprit, if the work fails or does not stop."""
        loop, job = asyncio.get_running_loop(), _Job()
        timer = loop.create_task(job.stop_after(self.seconds))
        try:
            return await loop.run_in_executor(self._pool, job.run, work, who)
        finally:
            timer.cancel()


class _Job:
    def __init__(self) -> None:
        self._thread: int | None = None
        self._lock = threading.Lock()

    def run(self, work: Callable[[], T], who: str) -> T:
        try:
            self._thread = threading.get_ident()
            try:
                return work()
            finally:
                with self._lock:
                    self._thread = None
        except (RefusedError, IllegalError, BadInputError):
            raise
        except (_Overrun, RunawayError) as error:
            place = f" ({error})" if str(error) else ""
            raise FaultError(f"{_culprit(error) or who} went on without end{place}.") from None
        except (Exception, SystemExit) as error:
            _log.exception("A fault at a table")
            # The message may quote a secret, so players get only its kind; the host's log has all.
            raise FaultError(f"{_culprit(error) or who} failed ({type(error).__name__}).") from None

    async def stop_after(self, seconds: float) -> None:
        looks = 0
        while looks < _LOOKS:
            await asyncio.sleep(seconds / _LOOKS)
            looks += (thread := self._thread) is not None and not is_compiling(thread)
        with self._lock:
            if self._thread is not None:
                interrupt(self._thread, _Overrun)


def _culprit(error: BaseException) -> str:
    """The innermost house rule that was running or, failing that, its file."""
    owners = {
        part.__code__: rule.id
        for game in GAMES
        for rule in house_rules(game).values()
        for _, part in rule.parts
        if hasattr(part, "__code__")
    }
    running = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)][::-1]
    if code := next((code for code in running if code in owners), None):
        return f"The house rule {owners[code]} ({Path(code.co_filename).name})"
    for file in [getattr(error, "file", ""), *(code.co_filename for code in running)]:
        if rules := sorted({rule for code, rule in owners.items() if code.co_filename == file}):
            return f"The house rule {' or '.join(rules)} ({Path(file).name})"
    return ""
