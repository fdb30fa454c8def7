"""The store's small things, each of a kind: the library's rules, cards, warbands and pictures.

A deleted one stays under another kind, so that it can be restored.
"""

import sqlite3
import time
from collections.abc import Collection
from typing import NamedTuple

from rulekeeper.table.storage.store import Store


class Stored(NamedTuple):
    id: str
    game: str
    content: bytes


def of_game(store: Store, kind: str, game: str) -> list[Stored]:
    """The latest first."""
    query = "SELECT id, game, content FROM documents WHERE kind = ? AND game = ?"
    return [Stored(*row) for row in store.rows(f"{query} ORDER BY updated DESC", kind, game)]


def find(store: Store, kind: str, key: str) -> Stored | None:
    query = "SELECT id, game, content FROM documents WHERE kind = ? AND id = ?"
    return next((Stored(*row) for row in store.rows(query, kind, key)), None)


def ids_used(store: Store, kind: str) -> set[str]:
    """Those of the deleted too."""
    rows = store.rows("SELECT id FROM documents WHERE kind IN (?, ?)", kind, f"deleted-{kind}")
    return {key for (key,) in rows}


def put(db: sqlite3.Connection, kind: str, stored: Stored) -> None:
    db.execute(
        "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)", (kind, *stored, time.time())
    )


def add_to_game(store: Store, kind: str, new: Stored, in_use: Collection[str]) -> None:
    """For one whose `game` is a saved game. Those that are unused, or whose game is gone, go."""

    def work(db: sqlite3.Connection) -> None:
        rows = db.execute("SELECT id FROM documents WHERE kind = ? AND game = ?", (kind, new.game))
        unused = [(kind, key) for (key,) in rows if key not in in_use]
        db.executemany("DELETE FROM documents WHERE kind = ? AND id = ?", unused)
        db.execute(
            "DELETE FROM documents WHERE kind = ? AND game NOT IN (SELECT id FROM games)", (kind,)
        )
        put(db, kind, new)

    store.write(work)


def delete(store: Store, kind: str, key: str) -> None:
    query = "UPDATE OR REPLACE documents SET kind = ? WHERE kind = ? AND id = ?"
    store.write(lambda db: db.execute(query, (f"deleted-{kind}", kind, key)))


def restore(store: Store, kind: str, key: str) -> None:
    """Unless an open tab has saved it again meanwhile."""
    query = "UPDATE OR IGNORE documents SET kind = ? WHERE kind = ? AND id = ?"
    store.write(lambda db: db.execute(query, (kind, f"deleted-{kind}", key)))
