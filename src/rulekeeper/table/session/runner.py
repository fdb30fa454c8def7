"""A table in a running server: one change at a time, saved before anyone hears of it."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rulings import IllegalError
from rulekeeper.engine.steps import State
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.session import autoplay
from rulekeeper.table.session.saved import write_of
from rulekeeper.table.session.sharing import Turns
from rulekeeper.table.session.table import Table
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store

# A bot that decides sooner than this, and unseen, never shows as having been asked.
_QUICK_SECONDS = 0.15
_SEARCH_SECONDS = 2.0
"""Bots that search think one at a time, for up to so long."""
_QUICK_BOTS = ("tactician", "beginner", "random")
_UNWATCHED_SECONDS = 5
_MOST_PINGS = 8


@dataclass(eq=False)
class Listener:
    """One open page. It is only ever marked out of date, so a slow reader piles nothing up."""

    seat: str
    outdated: asyncio.Event = field(default_factory=asyncio.Event)
    pings: list[dict[str, Any]] = field(default_factory=list)


class Runner:
    def __init__(self, table: Table, store: Store, watchdog: Watchdog, turns: Turns) -> None:
        self.table = table
        self.listeners: set[Listener] = set()
        self.fault = ""
        """Why the bots have stopped, if they have."""
        self.deadline: float | None = None
        self.is_shut = False
        self.last_asked = time.monotonic()
        """When a request last came for it."""
        self._store, self._watchdog, self._turns = store, watchdog, turns
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._driver: asyncio.Task[None] | None = None
        self._shown_at, self._to_follow = 0.0, 0.0

    async def change(self, edit: Callable[[Table], object], command: str = "") -> None:
        """Edits a draft, saves it, and only then makes it the table. A command acts once."""
        await asyncio.shield(self._change(edit, command))
        self.fault = ""
        self.wake()

    async def _change(self, edit: Callable[[Table], object], command: str = "") -> None:
        async with self._lock:
            if self.is_shut:
                raise NotFoundError("This game has been closed.")
            before = self.table
            self.table = await self._watchdog.run(partial(self._saved, edit, command))
        entries = self.table.match.entries[len(before.match.entries) :]
        if seconds := autoplay.seconds_to_follow(
            [e for n in entries for e in n.events if not e.only]
        ):
            self._shown_at, self._to_follow = time.monotonic(), seconds
        self._changed.set()

    def _saved(self, edit: Callable[[Table], object], command: str) -> Table:
        if command and self._store.has_done(self.table.id, command):
            return self.table
        draft = self.table.draft()
        edit(draft)
        links_changed = draft.seating.tokens() != self.table.seating.tokens()
        self._store.save(write_of(draft, links_changed, command))
        draft.new_earlier = {}
        return draft

    def notify(self) -> None:
        for listener in self.listeners:
            listener.outdated.set()

    def ping(self, audience: list[str], ping: dict[str, Any]) -> None:
        for listener in self.listeners:
            if listener.seat in audience:
                listener.pings = [*listener.pings[1 - _MOST_PINGS :], ping]
                listener.outdated.set()

    def wake(self) -> None:
        """Lets bots and timers run, and tells the pages."""
        if self.is_busy or self.fault or self.is_shut:
            self._changed.set()
            self.notify()
        else:
            self._driver = asyncio.create_task(self._drive())

    @property
    def present(self) -> set[str]:
        """The seats that have a page open."""
        return {listener.seat for listener in self.listeners}

    @property
    def is_busy(self) -> bool:
        return self._driver is not None and not self._driver.done()

    async def shut(self) -> None:
        async with self._lock:
            self.is_shut = True
        if self._driver:
            self._driver.cancel()
        self.notify()

    async def _drive(self) -> None:
        try:
            while await self._next():
                pass
        except (RefusedError, IllegalError, BadInputError) as error:
            self.fault = f"{error} The game is kept at its last action."
        self.notify()

    async def _next(self) -> bool:
        table = self.table
        if table.seating.paused:
            return False
        limit = autoplay.time_limit(table)
        self.deadline = None if limit is None else self.deadline or time.monotonic() + limit
        if due := autoplay.bot_due(table):
            began = time.monotonic()
            await self._bot_moves(table, partial(autoplay.think, table, *due), due[1])
            await self._rest_if_unwatched(time.monotonic() - began)
        elif self.deadline is not None:
            self.notify()
            if await self._undisturbed_until(self.deadline):
                await self._unless_moved(table.state, autoplay.lapse)
        else:
            return False
        return True

    async def _rest_if_unwatched(self, worked: float) -> None:
        if not self.listeners and time.monotonic() - self.last_asked > _UNWATCHED_SECONDS:
            await self._undisturbed_until(self._turns.rest_after(min(worked, _SEARCH_SECONDS)))

    async def _bot_moves(
        self, table: Table, think: Callable[[], autoplay.BotMove], bot: str
    ) -> None:
        owner = table.id if bot in _QUICK_BOTS else bot
        slow = asyncio.get_running_loop().call_later(_QUICK_SECONDS, self.notify)
        try:
            move = await self._turns.run(think, owner, f"The {bot} bot", _SEARCH_SECONDS)
        finally:
            slow.cancel()
        if any(event.text and not event.only for event in move.events):
            self.notify()
            while not await self._undisturbed_until(
                self._shown_at + self._to_follow * self.table.seating.pace * bool(self.listeners)
            ):
                pass

        def play(draft: Table) -> None:
            if autoplay.bot_due(draft):
                autoplay.play_bot(draft, move)

        await self._unless_moved(table.state, play)

    async def _unless_moved(self, state: State[Any], edit: Callable[[Table], None]) -> None:
        def edit_if_unmoved(draft: Table) -> None:
            if draft.state is state:
                edit(draft)

        await asyncio.shield(self._change(edit_if_unmoved))

    async def _undisturbed_until(self, moment: float) -> bool:
        self._changed.clear()
        if moment > time.monotonic():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), moment - time.monotonic())
        return not self._changed.is_set()
