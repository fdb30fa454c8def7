"""SQLite in the user's data folder. A write is on the disk before it returns."""

import secrets
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from rulekeeper.table.errors import NotFoundError, NotSavedError
from rulekeeper.table.storage.database import JOURNAL, is_damage, open_database

DAYS_IN_BIN = 30
Binnable: TypeAlias = Literal["games", "scenarios"]
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_CANTOPEN")
_DAMAGED = "The file of saved games is damaged. Start Rulekeeper again: it rescues what is whole."
_IN_BIN = "IN (SELECT id FROM bin WHERE kind = '{}')"
_GAME_IN_BIN, _SCENARIO_IN_BIN = _IN_BIN.format("games"), _IN_BIN.format("scenarios")

_IS_EARLIER = "instr(id, '.') AND substr(id, 1, instr(id, '.') - 1) IN (SELECT id FROM games)"
"""A campaign's earlier games have its id, a dot and their number, and are reached through it."""
_DELETE_GAME = "DELETE FROM games WHERE id = :id OR id GLOB :id || '.*'"


class _NoRoomError(NotSavedError):
    pass


class Listed(NamedTuple):
    id: str
    title: str
    game: str
    status: str
    updated: float


class Write(NamedTuple):
    """All that one command changes in a game. It is saved whole or not at all."""

    listed: Listed
    seating: bytes
    lines: Sequence[bytes] = ()
    chat: Sequence[bytes] = ()
    tokens: Sequence[str] | None = None
    command: str = ""
    earlier: Mapping[int, Sequence[bytes]] = {}
    """The records of a campaign's earlier games. With any, `lines` replace the game's own."""


@dataclass
class _Waiting:
    write: Write
    is_saved: bool = False


def _insert(db: sqlite3.Connection, write: Write) -> None:
    game = write.listed.id
    db.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
        " (title, status, updated, seating) ="
        " (excluded.title, excluded.status, excluded.updated, excluded.seating)",
        (*write.listed._replace(updated=time.time()), write.seating),
    )
    if write.earlier:
        db.execute("DELETE FROM lines WHERE game = ?", (game,))
    for number, lines in write.earlier.items():
        _insert(db, Write(write.listed._replace(id=f"{game}.{number}"), b"", lines))
    db.executemany(
        "INSERT INTO lines SELECT :game, coalesce(max(number), 0) + 1, :line"
        " FROM lines WHERE game = :game",
        [{"game": game, "line": line} for line in write.lines],
    )
    db.executemany("INSERT INTO chat VALUES (?, ?)", [(game, m) for m in write.chat])
    if write.tokens is not None:
        db.execute("DELETE FROM tokens WHERE game = ?", (game,))
        db.executemany("INSERT INTO tokens VALUES (?, ?)", [(t, game) for t in write.tokens])
    if write.command:
        db.execute("INSERT INTO commands VALUES (?, ?)", (game, write.command))


def _insert_all(batch: Sequence[_Waiting], db: sqlite3.Connection) -> None:
    for each in batch:
        _insert(db, each.write)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._waiting: deque[_Waiting] = deque()
        self._db = open_database(folder / "rulekeeper.sqlite")
        self._try_emptying_bin(time.time() - DAYS_IN_BIN * 24 * 60 * 60)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            if is_damage(error):
                raise NotSavedError(f"That has not happened. {_DAMAGED}") from error
            failed = f"That could not be saved ({error}), so it has not happened."
            if getattr(error, "sqlite_errorname", "") in _NO_ROOM:
                advice = "The host can make room on the disk, or delete a saved game."
                raise _NoRoomError(f"{failed} {advice}") from error
            raise NotSavedError(f"{failed} Check the host's disk, and try again.") from error

    def write(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """One transaction. If it finds the disk full, the bin is emptied and it is tried again."""
        try:
            with self._transaction() as db:
                work(db)
        except _NoRoomError:
            self._try_emptying_bin(float("inf"))
            with self._transaction() as db:
                work(db)

    def _delete(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Even deleting needs room for a journal, so on a full disk that is kept in memory."""
        with self._lock:
            try:
                with self._transaction() as db:
                    work(db)
            except _NoRoomError:
                self._db.execute("PRAGMA journal_mode = MEMORY")
                try:
                    with self._transaction() as db:
                        work(db)
                finally:
                    self._db.execute(JOURNAL)

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """For several reads that must agree."""
        with self._lock:
            yield

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise NotSavedError(_DAMAGED) if is_damage(error) else error from None

    def _setting(self, name: str) -> str:
        rows = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else ""

    def secret(self, name: str) -> str:
        """Made on first use, and the same ever after."""
        if not self._setting(name):
            row = (name, secrets.token_urlsafe(24))
            self.write(lambda db: db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", row))
        return self._setting(name)

    def notice(self) -> str:
        """What the host has yet to read about damage to the file."""
        return self._setting("notice")

    def dismiss_notice(self) -> None:
        self._delete(lambda db: db.execute("DELETE FROM settings WHERE name = 'notice'"))

    def save(self, write: Write) -> None:
        """Writes that wait for the disk together share one transaction, and so its syncs."""
        mine = _Waiting(write)
        self._waiting.append(mine)
        with self._lock:
            batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
            if len(batch) > 1:
                # If they fail together, each tries again alone and has its own answer.
                with suppress(NotSavedError):
                    self.write(partial(_insert_all, batch))
                    for each in batch:
                        each.is_saved = True
            if not mine.is_saved:
                self.write(lambda db: _insert(db, write))

    def has_done(self, game: str, command: str) -> bool:
        return bool(self.rows("SELECT 1 FROM commands WHERE game = ? AND id = ?", game, command))

    def games(self, deleted: bool = False) -> list[Listed]:
        query = (
            "SELECT id, title, game, status, updated FROM games"
            f" WHERE id {'' if deleted else 'NOT'} {_GAME_IN_BIN} AND NOT ({_IS_EARLIER})"
            " ORDER BY updated DESC"
        )
        return [Listed(*row) for row in self.rows(query)]

    def title_and_seating(self, game: str) -> tuple[str, bytes] | None:
        query = f"SELECT title, seating FROM games WHERE id = ? AND id NOT {_GAME_IN_BIN}"
        return next(iter(self.rows(f"{query} AND NOT ({_IS_EARLIER})", game)), None)

    def earlier_numbers(self, game: str) -> list[int]:
        rows = self.rows("SELECT id FROM games WHERE id GLOB ?", f"{game}.*")
        return sorted(int(key.rpartition(".")[2]) for (key,) in rows)

    def earlier_lines(self, game: str, number: int) -> list[bytes]:
        return self.lines(f"{game}.{number}")

    def lines(self, game: str) -> list[bytes]:
        query = "SELECT CAST(line AS BLOB) FROM lines WHERE game = ? ORDER BY number"
        return [row[0] for row in self.rows(query, game)]

    def chat(self, game: str, most: int) -> list[bytes]:
        query = "SELECT message FROM chat WHERE game = ? ORDER BY rowid DESC LIMIT ?"
        return [row[0] for row in reversed(self.rows(query, game, most))]

    def game_of(self, token: str) -> str | None:
        rows = self.rows(
            f"SELECT game FROM tokens WHERE token = ? AND game NOT {_GAME_IN_BIN}", token
        )
        return rows[0][0] if rows else None

    def delete_game(self, game: str) -> None:
        """Into the bin; or, with no room even to note that, for good."""
        try:
            self._put_in_bin("games", game)
        except _NoRoomError:
            self._delete(lambda db: db.execute(_DELETE_GAME, {"id": game}))

    def save_scenario(self, key: str, game: str, content: bytes) -> None:
        def work(db: sqlite3.Connection) -> None:
            db.execute("INSERT OR REPLACE INTO scenarios VALUES (?, ?, ?)", (key, game, content))
            db.execute("DELETE FROM bin WHERE kind = 'scenarios' AND id = ?", (key,))

        self.write(work)

    def scenario_ids(self, game: str) -> list[str]:
        query = f"SELECT id FROM scenarios WHERE game = ? AND id NOT {_SCENARIO_IN_BIN}"
        return [row[0] for row in self.rows(f"{query} ORDER BY rowid", game)]

    def scenario(self, key: str) -> bytes | None:
        query = f"SELECT content FROM scenarios WHERE id = ? AND id NOT {_SCENARIO_IN_BIN}"
        rows = self.rows(query, key)
        return rows[0][0] if rows else None

    def deleted_scenarios(self) -> list[tuple[str, bytes]]:
        """Each one's id and content."""
        return self.rows(f"SELECT id, content FROM scenarios WHERE id {_SCENARIO_IN_BIN}")

    def delete_scenario(self, key: str) -> None:
        self._put_in_bin("scenarios", key)

    def _put_in_bin(self, kind: Binnable, key: str) -> None:
        query = f"INSERT OR IGNORE INTO bin SELECT ?, id, ? FROM {kind} WHERE id = ?"
        self._delete(lambda db: db.execute(query, (kind, time.time(), key)))

    def restore(self, kind: Binnable, key: str) -> None:
        if not self.rows(f"SELECT 1 FROM {kind} WHERE id = ?", key):
            raise NotFoundError("That is gone for good: it was deleted long ago, or to make room.")
        self._delete(
            lambda db: db.execute("DELETE FROM bin WHERE (kind, id) = (?, ?)", (kind, key))
        )

    def empty_bin(self, before: float = float("inf")) -> None:
        def work(db: sqlite3.Connection) -> None:
            old = "SELECT id FROM bin WHERE kind = ? AND deleted < ?"
            games = db.execute(old, ("games", before)).fetchall()
            db.executemany(_DELETE_GAME, [{"id": key} for (key,) in games])
            db.execute(f"DELETE FROM scenarios WHERE id IN ({old})", ("scenarios", before))
            db.execute("DELETE FROM bin WHERE deleted < ?", (before,))

        if self.rows("SELECT 1 FROM bin WHERE deleted < ?", before):
            self._delete(work)

    def _try_emptying_bin(self, before: float) -> None:
        """In passing, so a failure must not hide what was being done."""
        with suppress(NotSavedError):
            self.empty_bin(before)
