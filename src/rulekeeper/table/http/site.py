"""What the routes share, and how a route runs rules."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from rulekeeper.table.errors import TooFastError
from rulekeeper.table.http.replies import as_json
from rulekeeper.table.session.registry import Registry
from rulekeeper.table.storage.store import Store
from rulekeeper.table.storage.studies import StudyRunner

T = TypeVar("T")

SEAT_RATE, CHAT_RATE, OPEN_RATE = (60, 240), (1, 12), (20, 300)
"""Requests a second, and at once."""
MOST_RULINGS_AT_ONCE = 2


class Rate:
    """A token bucket for each caller."""

    _MOST_CALLERS = 10_000

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, caller: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        if len(self._buckets) >= self._MOST_CALLERS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise TooFastError("That is too much at once. Wait a moment, and try again.")


@dataclass
class Site:
    """All that the routes share."""

    registry: Registry
    studies: StudyRunner
    secret: str
    url: str | None = None
    """The address by which friends reach this server, if they can."""
    other_urls: Sequence[str] = ()
    """This machine's other addresses, in case that one is the wrong guess."""
    seat_rate: Rate = field(default_factory=lambda: Rate(*SEAT_RATE))
    chat_rate: Rate = field(default_factory=lambda: Rate(*CHAT_RATE))
    open_rate: Rate = field(default_factory=lambda: Rate(*OPEN_RATE))
    asking: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(MOST_RULINGS_AT_ONCE)
    )
    """Anyone may ask for a ruling, so rulings must not take every thread from the tables."""

    def base(self, request: Request) -> str:
        wanted = request.query_params.get("address", "")
        if wanted in self.other_urls:
            return wanted
        return self.url or str(request.base_url).rstrip("/")

    def is_host(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.secret.encode())

    async def run(self, work: Callable[[], T]) -> T:
        return await self.registry.watchdog.run(work)

    async def answer(self, work: Callable[[], object]) -> Response:
        return await self.run(lambda: as_json(work()))


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]


async def store_of(site: TheSite) -> Store:
    return site.registry.store


TheStore = Annotated[Store, Depends(store_of)]


def watched(route: Callable[..., object]) -> Callable[..., Awaitable[Response]]:
    """For a route that runs rules: it runs under the watchdog, and its answer is sent as JSON."""

    async def run(_site: Site, **given: Any) -> Response:
        return await _site.answer(partial(route, **given))

    # FastAPI reads these. Through `functools.wraps`, it would take this for the plain function.
    site = Parameter("_site", Parameter.KEYWORD_ONLY, annotation=TheSite)
    run.__signature__ = Signature([*signature(route).parameters.values(), site])  # type: ignore[attr-defined]
    run.__name__, run.__doc__ = route.__name__, route.__doc__
    return run
