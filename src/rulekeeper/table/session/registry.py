"""All the tables of one server: setting them up, finding them, and putting them away."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import msgspec

from rulekeeper.documents.records import match_of
from rulekeeper.documents.saved_campaigns import SavedCampaign, campaign_file
from rulekeeper.documents.scenarios import document_of
from rulekeeper.engine.match import Match
from rulekeeper.engine.records import Record, read_record, record_file, record_lines
from rulekeeper.games import load_game
from rulekeeper.memo import memo
from rulekeeper.table.errors import NotFoundError, UninvitedError
from rulekeeper.table.session import autoplay, memory, travel
from rulekeeper.table.session.runner import Runner, write_of
from rulekeeper.table.session.seating import Seat, Seating
from rulekeeper.table.session.sharing import Turns
from rulekeeper.table.session.table import CHAT_KEPT, Message, Table
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store

IDLE_SECONDS = 600
_FALL_BEFORE_GIVING_BACK = 4
"""Memory is given back once the open tables are so many times fewer than they were."""
_EARLIER_KEPT_OPEN = 4
T = TypeVar("T")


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


def _why_closed(record: Record, seating: Seating) -> str:
    damage = record.damage
    if not damage and len(record.entries) < seating.entries:
        damage = "The saved game's last lines are lost, so it opens at its last whole action."
    if damage and not record.obstacle:
        return f"{damage} It is left untouched; to play on, branch from its replay."
    return record.obstacle


def _decoded(content: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


class Registry:
    def __init__(self, store: Store, watchdog: Watchdog) -> None:
        self.store, self.watchdog = store, watchdog
        self.turns = Turns(watchdog)
        self._runners: dict[str, Runner] = {}
        self._games_by_token: dict[str, str] = {}
        self._opening: dict[str, asyncio.Lock] = {}
        self._earlier = memo(_EARLIER_KEPT_OPEN)(self._load_earlier)

    async def add(self, set_up: Callable[[], Table]) -> Runner:
        def saved() -> Table:
            table = set_up()
            autoplay.run_on(table)
            self.store.save(write_of(table, links_changed=True))
            table.new_earlier = {}
            return table

        return self._opened(await self.watchdog.run(saved))

    async def runner(self, key: str) -> Runner:
        if key not in self._runners:
            try:
                async with self._opening.setdefault(key, asyncio.Lock()):
                    if key not in self._runners:
                        self._opened(await self.watchdog.run(lambda: self._load(key)))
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

    def earlier_games(self, key: str, before: float = float("inf")) -> dict[int, list[bytes]]:
        numbers = self.store.earlier_numbers(key)
        return {n: self.store.earlier_lines(key, n) for n in numbers if n < before}

    def chapter_of(self, key: str) -> str:
        stored = self.store.title_and_seating(key)
        seating = _decoded(stored[1], Seating) if stored else None
        return seating.chapter if seating else ""

    def whole_file(self, key: str) -> bytes:
        """A game's record; or, for a campaign, those of all its games."""
        with self.store.unchanging():
            record, earlier = self._whole_record(key), self.earlier_games(key)
        is_campaign = earlier or self.chapter_of(key)
        return campaign_file(SavedCampaign(record, earlier)) if is_campaign else record

    def _whole_record(self, key: str) -> bytes:
        """With its title and seats, but no links. It needs no rule, so a damaged game goes too."""
        stored, lines = self.store.title_and_seating(key), self.store.lines(key)
        if stored is None or not lines:
            raise NotFoundError("There is no such game.")
        opening = travel.opening_with(lines[0], stored[0], _decoded(stored[1], Seating))
        return record_file([opening, *lines[1:]])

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

    def _load_earlier(self, key: str, number: int) -> Table:
        if not (lines := self.store.earlier_lines(key, number)):
            raise NotFoundError("That game of the campaign is not kept here.")
        record = read_record(f"game {number} of the campaign", lines, load_game)
        match = match_of(record)
        table = Table(key, travel.title_in(record), match, travel.seating_in(record, match))
        table.closed = record.obstacle
        return table

    def _load(self, key: str) -> Table:
        stored = self.store.title_and_seating(key)
        if stored is None:
            raise NotFoundError("There is no such game.")
        record = read_record("the saved game", self.store.lines(key), load_game)
        match, seating = match_of(record), _decoded(stored[1], Seating)
        table = Table(key, stored[0], match, seating or travel.seating_in(record, match))
        said = (_decoded(row, Message) for row in self.store.chat(key, CHAT_KEPT))
        table.chat = [message for message in said if message]
        table.undone, table.closed = record.undone, _why_closed(record, table.seating)
        if seating is None:
            table.chat = [message for message in table.chat if not message.private]
            table.note("This game's seats were damaged, so each has a new link.")
            self.store.save(write_of(table, links_changed=True))
        return table
