"""How the tables share one interpreter.

A command runs at once. Drawing, previews and bots take turns, since threads that ran together
would all slow down, and the commands with them.
"""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from itertools import count
from typing import TypeVar
from weakref import WeakValueDictionary

from rulekeeper.table.session.watchdog import Watchdog

T = TypeVar("T")
TURN_SECONDS = 0.05
"""A job that takes longer goes on beside the next."""
_DRAWING_FIRST_SECONDS = 0.2
_UNWATCHED_REST = 4


class Turns:
    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._numbers, self._is_taken = count(), False
        self._owners: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._rest_until = 0.0

    async def draw(self, work: Callable[[], T]) -> T:
        """What has happened is shown ahead of any preview or bot that has not waited long."""
        return await self._in_turn(work, "The referee", time.monotonic() - _DRAWING_FIRST_SECONDS)

    async def run(
        self,
        work: Callable[[], T],
        owner: Hashable,
        who: str = "The referee",
        longest: float | None = None,
    ) -> T:
        """An owner, such as a seat, has one job under way, unless that outlasts `longest`."""
        async with self._owners.setdefault(owner, asyncio.Lock()):
            job = await _begun(self._in_turn(work, who, time.monotonic()), longest)
        return await job

    def rest_after(self, worked: float) -> float:
        """When bots that nobody watches may go on. All of them share a fifth of one core."""
        self._rest_until = max(time.monotonic(), self._rest_until) + _UNWATCHED_REST * worked
        return self._rest_until

    async def _in_turn(self, work: Callable[[], T], who: str, place: float) -> T:
        async with self._turn(place):
            job = await _begun(self._watchdog.run(work, who), TURN_SECONDS)
        return await job

    @asynccontextmanager
    async def _turn(self, place: float) -> AsyncIterator[None]:
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (place, next(self._numbers), called))
        if not self._is_taken:
            self._call_next()
        try:
            await called
            yield
        finally:
            if not called.cancelled():
                self._call_next()

    def _call_next(self) -> None:
        self._is_taken = False
        while self._waiting and not self._is_taken:
            called = heapq.heappop(self._waiting)[2]
            if not called.cancelled():
                called.set_result(None)
                self._is_taken = True


async def _begun(work: Awaitable[T], seconds: float | None) -> asyncio.Future[T]:
    """Waits until the work is done, or for so long."""
    job = asyncio.ensure_future(work)
    # If the caller is gone, nobody else would look at how the job ended.
    job.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([job], timeout=seconds)
    return job
