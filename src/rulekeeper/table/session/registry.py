"""All the tables of one server: setting them up, finding them, and putting them away."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rulekeeper.documents.records import match_of
from rulekeeper.documents.scenarios import document_of
from rulekeeper.engine.match import Match
from rulekeeper.engine.records import Record, record_lines
from rulekeeper.memo import memo
from rulekeeper.table.errors import UninvitedError
from rulekeeper.table.session import autoplay, memory, saved, travel
from rulekeeper.table.session.runner import Runner
from rulekeeper.table.session.saved import write_of
from rulekeeper.table.session.seating import Seat, Seating
from rulekeeper.table.session.sharing import Turns
from rulekeeper.table.session.table import Table
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store

IDLE_SECONDS = 600
_FALL_BEFORE_GIVING_BACK = 4
"""Memory is given back once the open tables are so many times fewer than they were."""
_EARLIER_KEPT_OPEN = 4


def new_table(title: str, match: Match, seating: Seating, seeded: bool = True) -> Table:
    table = Table(secrets.token_hex(8), title, match, seating)
    seed = match.seed if seeded else None
    table.new_lines = list(record_lines(document_of(match.scenario), seed, match.entries))
    return table


def table_of_record(record: Record, earlier: Mapping[int, Sequence[bytes]] | None = None) -> Table:
    """An imported game: as it was left, with new links, and waiting for its players."""
    match = match_of(record)
    title = travel.title_in(record) or match.scenario.title
    table = new_table(title, match, travel.seating_in(record, match), record.seed is not None)
    table.closed = record.obstacle
    table.new_earlier = {n: lines for n, lines in (earlier or {}).items() if n < table.number}
    return table


class Registry:
    def __init__(self, store: Store, watchdog: Watchdog) -> None:
        self.store, self.watchdog = store, watchdog
        self.turns = Turns(watchdog)
        self._runners: dict[str, Runner] = {}
        self._games_by_token: dict[str, str] = {}
        self._opening: dict[str, asyncio.Lock] = {}
        self._earlier = memo(_EARLIER_KEPT_OPEN)(partial(saved.earlier_table, store))

    async def add(self, set_up: Callable[[], Table]) -> Runner:
        def stored() -> Table:
            table = set_up()
            autoplay.run_on(table)
            self.store.save(write_of(table, links_changed=True))
            table.new_earlier = {}
            return table

        return self._opened(await self.watchdog.run(stored))

    async def runner(self, key: str) -> Runner:
        if key not in self._runners:
            try:
                async with self._opening.setdefault(key, asyncio.Lock()):
                    if key not in self._runners:
                        self._opened(
                            await self.watchdog.run(lambda: saved.table_of(self.store, key))
                        )
            finally:
                self._opening.pop(key, None)
        self._runners[key].last_asked = time.monotonic()
        return self._runners[key]

    async def seat_of(self, token: str) -> tuple[Runner, Seat]:
        key = self._games_by_token.get(token) or await asyncio.to_thread(self.store.game_of, token)
        if key:
            runner = await self.runner(key)
            for seat in runner.table.seating.seats.values():
                if secrets.compare_digest(seat.token, token):
                    self._games_by_token[token] = key
                    return runner, seat
        raise UninvitedError("This link does not work, or no longer does. Ask the host for one.")

    async def delete(self, key: str) -> None:
        # A page that is shut out asks for its game again at once, and must not open it anew.
        async with self._opening.setdefault(key, asyncio.Lock()):
            await self._put_away(key)
            await asyncio.to_thread(self.store.delete_game, key)
        self._opening.pop(key, None)

    async def close(self) -> None:
        for key in list(self._runners):
            await self._put_away(key)

    def game_at(self, table: Table, number: int) -> Table:
        """One of a campaign's games, to look back on. 0 is the one at hand."""
        return table if number in (0, table.number) else self._earlier(table.id, number)

    async def _put_away(self, key: str) -> None:
        if key in self._runners:
            await self._runners[key].shut()
            self._forget(key)

    def _forget(self, key: str) -> None:
        self._runners.pop(key, None)
        self._games_by_token = {t: k for t, k in self._games_by_token.items() if k != key}

    async def put_away_idle_tables(self) -> None:
        """Runs for as long as the server does.

        A table is loaded again when it is next asked for.
        """
        most = 0
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            most = max(most, len(self._runners))
            self._forget_the_idle()
            if len(self._runners) * _FALL_BEFORE_GIVING_BACK < most:
                most = 0
                await asyncio.to_thread(memory.give_back)

    def _forget_the_idle(self) -> None:
        now = time.monotonic()
        for key, runner in list(self._runners.items()):
            if runner.listeners:
                runner.last_asked = now
            elif not runner.is_busy and now - runner.last_asked > IDLE_SECONDS:
                self._forget(key)

    def _opened(self, table: Table) -> Runner:
        # A request that raced another to load the game must not open a second copy of it.
        runner = Runner(table, self.store, self.watchdog, self.turns)
        return self._runners.setdefault(table.id, runner)
